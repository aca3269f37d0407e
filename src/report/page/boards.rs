//! Boards with numbered rows and columns, alone or side by side.

use anstyle::Style;

use super::{BAD, COLUMNS, FAINT, GOOD, PLAIN, Page, STRONG, padded};
use crate::engine::Frame;

/// One line of a drawing, in pieces.
type Strip = Vec<(Style, String)>;

/// The room for a row's number, before its left border.
const MARGIN: usize = 5;

impl Page {
    pub(super) fn board(&mut self, frame: &Frame) {
        for strip in draw(frame, None) {
            self.strip(&strip).end();
        }
    }

    /// Side by side where they fit, and otherwise one above the other.
    pub(super) fn boards(&mut self, expected: &Frame, actual: &Frame) {
        let titled = |title: &str, frame, other, style: Style| {
            let title = vec![(STRONG, format!("{:MARGIN$}  {title}", ""))];
            [vec![title], draw(frame, Some((other, style.bold().invert())))].concat()
        };
        let (left, right) =
            (titled("expected", expected, actual, GOOD), titled("actual", actual, expected, BAD));
        let width = |strip: &Strip| strip.iter().map(|(_, text)| text.chars().count()).sum::<usize>();
        let [left_width, right_width] =
            [&left, &right].map(|strips| strips.iter().map(width).max().unwrap_or(0));
        if left_width + right_width > COLUMNS || left.len() != right.len() {
            left.iter().chain(&right).for_each(|strip| _ = self.strip(strip).end());
            return;
        }
        for (left, right) in left.iter().zip(&right) {
            self.strip(left).put(PLAIN, padded("", left_width - width(left))).strip(right).end();
        }
    }

    fn strip(&mut self, strip: &Strip) -> &mut Self {
        strip.iter().fold(self, |page, (style, text)| page.put(*style, text))
    }
}

/// With `against`, the cells that differ from that frame are bracketed and styled.
fn draw(frame: &Frame, against: Option<(&Frame, Style)>) -> Vec<Strip> {
    let columns = frame.board.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let ruler = |digit: &dyn Fn(usize) -> String| {
        let digits: Vec<String> = (0..columns).map(digit).collect();
        vec![(FAINT, format!("{:MARGIN$}  {}", "", digits.join(" ")))]
    };
    let border = vec![(FAINT, format!("{:MARGIN$}+{}+", "", "-".repeat(2 * columns + 1)))];
    let mut strips = Vec::new();
    if columns > 10 {
        strips.push(ruler(&|column| if column < 10 { " ".into() } else { (column / 10 % 10).to_string() }));
    }
    strips.extend([ruler(&|column| (column % 10).to_string()), border.clone()]);
    let others: Vec<&str> = against.iter().flat_map(|(other, _)| other.rows()).collect();
    for (index, row) in frame.rows().enumerate() {
        let against = against.map(|(_, style)| (others.get(index).copied().unwrap_or_default(), style));
        if index < frame.board.len() {
            let number = (FAINT, format!("{index:>width$} |", width = MARGIN - 1));
            strips.push(
                [vec![number], cells(&padded(row, columns), against, true), vec![(FAINT, "|".into())]]
                    .concat(),
            );
            strips.extend((index + 1 == frame.board.len()).then(|| border.clone()));
        } else {
            strips.push([vec![(PLAIN, padded("", MARGIN + 1))], cells(row, against, false)].concat());
        }
    }
    strips
}

/// Cells with a space on each side. Brackets take the place of the spaces around a run of wrong ones.
fn cells(row: &str, against: Option<(&str, Style)>, mark_blanks: bool) -> Strip {
    let mut others = against.map(|(other, _)| other.chars().chain(std::iter::repeat(' ')));
    let style = against.map_or(PLAIN, |(_, style)| style);
    let mut strip = vec![(PLAIN, String::new())];
    let mut in_run = false;
    for cell in row.chars().map(Some).chain([None]) {
        let other = others.as_mut().and_then(Iterator::next);
        let is_wrong =
            cell.zip(other).is_some_and(|(cell, other)| cell != other && (mark_blanks || cell != ' '));
        match (in_run, is_wrong) {
            (false, true) => strip.push((style, "[".into())),
            (true, false) => {
                strip.last_mut().into_iter().for_each(|(_, text)| text.push(']'));
                strip.push((PLAIN, String::new()));
            }
            _ => strip.last_mut().into_iter().for_each(|(_, text)| text.push(' ')),
        }
        strip.last_mut().into_iter().for_each(|(_, text)| text.extend(cell));
        in_run = is_wrong;
    }
    strip
}
