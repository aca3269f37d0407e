//! Boards with numbered rows and columns, alone or side by side.

use anstyle::Style;

use super::{BAD, COLUMNS, FAINT, GOOD, PLAIN, Page, STRONG, padded};
use crate::engine::Frame;
use crate::text::clip;

/// One line of a drawing, in pieces.
type Strip = Vec<(Style, String)>;

/// The room for a row's number, before its left border.
const MARGIN: usize = 5;

/// How the cells of a row are set out, and so how wrong ones are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// With a space between them. Brackets replace the spaces around a run of wrong cells.
    Spread,
    /// Touching, where two spread boards would not fit. Carets go on a line below.
    Tight,
}

/// The other board of a pair, and the style for what differs from it.
type Against<'a> = Option<(&'a Frame, Style)>;

fn columns(frame: &Frame) -> usize {
    frame.board.iter().map(|row| row.chars().count()).max().unwrap_or(0)
}

fn spacing(frame: &Frame) -> Spacing {
    if 2 * (MARGIN + 2 * columns(frame) + 3) <= COLUMNS { Spacing::Spread } else { Spacing::Tight }
}

impl Page {
    pub(super) fn board(&mut self, frame: &Frame) {
        for strip in draw(frame, None, spacing(frame)).into_iter().chain(notes(frame, None)) {
            self.strip(&strip).end();
        }
    }

    /// Side by side where they fit, and otherwise one above the other.
    pub(super) fn boards(&mut self, expected: &Frame, actual: &Frame) {
        let sides = [("expected", expected, actual, GOOD), ("actual", actual, expected, BAD)];
        let [left, right] = sides.map(|(title, frame, other, style)| {
            let against = Some((other, style.bold().invert()));
            let title = vec![(STRONG, format!("{:MARGIN$}  {title}", ""))];
            let drawing = draw(frame, against, spacing(expected));
            [title].into_iter().chain(drawing).chain(notes(frame, against)).collect::<Vec<_>>()
        });
        let width = |strip: &Strip| strip.iter().map(|(_, text)| text.chars().count()).sum::<usize>();
        let [left_width, right_width] =
            [&left, &right].map(|strips| strips.iter().map(width).max().unwrap_or(0));
        if left_width + right_width > COLUMNS {
            left.iter().chain(&right).for_each(|strip| _ = self.strip(strip).end());
            return;
        }
        let blank = Strip::new();
        for index in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|strips| strips.get(index).unwrap_or(&blank));
            self.strip(left).put(PLAIN, padded("", left_width - width(left))).strip(right).end();
        }
    }

    fn strip(&mut self, strip: &Strip) -> &mut Self {
        strip.iter().fold(self, |page, (style, text)| page.put(*style, text))
    }
}

fn draw(frame: &Frame, against: Against, spacing: Spacing) -> Vec<Strip> {
    let (columns, gap) = (columns(frame), if spacing == Spacing::Spread { " " } else { "" });
    let ruler = |digit: &dyn Fn(usize) -> String| {
        let digits: Vec<String> = (0..columns).map(digit).collect();
        vec![(FAINT, format!("{:MARGIN$} {gap}{}", "", digits.join(gap)))]
    };
    let border =
        vec![(FAINT, format!("{:MARGIN$}+{}+", "", "-".repeat(columns + gap.len() * (columns + 1))))];
    let mut strips = Vec::new();
    if columns > 10 {
        strips.push(ruler(&|column| if column < 10 { " ".into() } else { (column / 10 % 10).to_string() }));
    }
    strips.extend([ruler(&|column| (column % 10).to_string()), border.clone()]);
    let style = against.map_or(PLAIN, |(_, style)| style);
    let others: Option<Vec<&str>> = against.map(|(other, _)| other.rows().collect());
    for (index, row) in frame.rows().enumerate() {
        let on_board = index < frame.board.len();
        let row: Vec<char> = padded(row, if on_board { columns } else { 0 }).chars().collect();
        let mut other = others.as_ref().map(|others| others.get(index).copied().unwrap_or_default().chars());
        // Under the board, a blank is only the way to something else.
        let is_wrong = |&cell: &char| {
            other.as_mut().is_some_and(|other| other.next().unwrap_or(' ') != cell)
                && (on_board || cell != ' ')
        };
        let wrong: Vec<bool> = row.iter().map(is_wrong).collect();
        let cells =
            if spacing == Spacing::Spread { spread(&row, &wrong, style) } else { tight(&row, &wrong, style) };
        let edges = if on_board {
            [format!("{index:>width$} |", width = MARGIN - 1), "|".into()]
        } else {
            [padded("", MARGIN + 1), String::new()]
        };
        let [left, right] = edges.map(|edge| vec![(FAINT, edge)]);
        strips.push(left.into_iter().chain(cells).chain(right).collect());
        if spacing == Spacing::Tight && wrong.contains(&true) {
            let carets = wrong.iter().map(|&wrong| if wrong { '^' } else { ' ' });
            strips.push(vec![(STRONG, padded("", MARGIN + 1).chars().chain(carets).collect())]);
        }
        strips.extend((index + 1 == frame.board.len()).then(|| border.clone()));
    }
    strips
}

fn spread(row: &[char], wrong: &[bool], style: Style) -> Strip {
    let (mut strip, mut text, mut in_brackets) = (Vec::new(), String::new(), false);
    for (cell, is_wrong) in
        row.iter().zip(wrong).map(|(&cell, &wrong)| (Some(cell), wrong)).chain([(None, false)])
    {
        match (in_brackets, is_wrong) {
            (false, true) => strip.push((PLAIN, std::mem::replace(&mut text, "[".into()))),
            (true, false) => strip.push((style, std::mem::take(&mut text) + "]")),
            _ => text.push(' '),
        }
        in_brackets = is_wrong;
        text.extend(cell);
    }
    strip.push((PLAIN, text));
    strip
}

fn tight(row: &[char], wrong: &[bool], style: Style) -> Strip {
    let mut cells = row.iter();
    let piece = |run: &[bool]| (if run[0] { style } else { PLAIN }, cells.by_ref().take(run.len()).collect());
    wrong.chunk_by(bool::eq).map(piece).collect()
}

/// The frame's lines of text. Those that the other frame lacks are in brackets.
fn notes(frame: &Frame, against: Against) -> Vec<Strip> {
    let note = |note: &String| {
        let text = clip(note, COLUMNS - MARGIN - 2);
        match against.filter(|(other, _)| !other.notes.contains(note)) {
            Some((_, style)) => vec![(PLAIN, padded("", MARGIN)), (style, format!("[{text}]"))],
            None => vec![(PLAIN, format!("{:MARGIN$} {text}", ""))],
        }
    };
    frame.notes.iter().map(note).collect()
}
