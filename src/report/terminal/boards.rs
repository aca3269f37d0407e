//! Boards with numbered rows and columns, alone or side by side.

use std::collections::BTreeSet;
use std::ops::Range;

use anstyle::Style;

use super::{BAD, COLUMNS, FAINT, GOOD, PLAIN, STRONG, TextBuffer, padded};
use crate::base::text::clip;
use crate::engine::Frame;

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

/// The other board of a pair, and the colour for what differs from it.
type Against<'a> = Option<(&'a Frame, Style)>;

/// One of the boards of a drawing.
#[derive(Clone, Copy)]
pub(super) struct Panel<'a> {
    pub title: &'a str,
    pub frame: &'a Frame,
    pub against: Against<'a>,
}

/// The part of a board that is drawn. An edge of the board is solid, and a cut is dotted or left open.
pub(super) struct View {
    /// `None` for all of them. The rows below the board are always drawn.
    pub rows: Option<BTreeSet<usize>>,
    pub columns: Range<usize>,
}

impl View {
    pub fn of(frames: &[&Frame]) -> Self {
        Self { rows: None, columns: 0..frames.iter().map(|frame| columns(frame)).max().unwrap_or(0) }
    }

    fn has(&self, row: usize) -> bool {
        self.rows.as_ref().is_none_or(|rows| rows.contains(&row))
    }
}

pub(super) fn columns(frame: &Frame) -> usize {
    frame.board.iter().map(|row| row.chars().count()).max().unwrap_or(0)
}

impl TextBuffer {
    pub(super) fn board(&mut self, frame: &Frame) {
        self.panels(&[Panel { title: "", frame, against: None }], &View::of(&[frame]));
    }

    pub(super) fn boards(&mut self, expected: &Frame, actual: &Frame) {
        let panels = [
            Panel { title: "expected", frame: expected, against: Some((actual, GOOD)) },
            Panel { title: "actual", frame: actual, against: Some((expected, BAD)) },
        ];
        self.panels(&panels, &View::of(&[expected, actual]));
    }

    /// Side by side where they fit. Otherwise the first goes above the rest.
    pub(super) fn panels(&mut self, panels: &[Panel], view: &View) {
        let fits_spread = panels.len().max(2) * (MARGIN + 2 * view.columns.len() + 3) <= COLUMNS;
        let spacing = if fits_spread { Spacing::Spread } else { Spacing::Tight };
        // The boards stay level, although only some have a line of carets under a row.
        let is_marked =
            |row: usize| panels.iter().any(|panel| wrong_cells(panel, row, view).1.contains(&true));
        let width = |strip: &Strip| strip.iter().map(|(_, text)| text.chars().count()).sum::<usize>();
        let draw_all = |room: usize| {
            let with_notes = |panel| [draw(panel, view, spacing, &is_marked), notes(panel, room)].concat();
            let drawings: Vec<Vec<Strip>> = panels.iter().map(with_notes).collect();
            let widths: Vec<usize> =
                drawings.iter().map(|strips| strips.iter().map(width).max().unwrap_or(0)).collect();
            (drawings, widths)
        };
        let (mut drawings, mut widths) = draw_all(COLUMNS);
        // Long notes are wrapped before the boards are parted.
        if widths.iter().sum::<usize>() > COLUMNS {
            (drawings, widths) = draw_all(COLUMNS / panels.len());
        }
        if panels.len() > 1 && widths.iter().sum::<usize>() > COLUMNS {
            self.panels(&panels[..1], view);
            return self.panels(&panels[1..], view);
        }
        let blank = Strip::new();
        for index in 0..drawings.iter().map(Vec::len).max().unwrap_or(0) {
            for (strips, room) in drawings.iter().zip(&widths) {
                let strip = strips.get(index).unwrap_or(&blank);
                self.strip(strip).put(PLAIN, padded("", room - width(strip)));
            }
            self.end();
        }
    }

    fn strip(&mut self, strip: &Strip) -> &mut Self {
        strip.iter().fold(self, |out, (style, text)| out.put(*style, text))
    }
}

/// The cells of a row that are in view, and which of them differ from the other board's.
fn wrong_cells(panel: &Panel, index: usize, view: &View) -> (Vec<char>, Vec<bool>) {
    let on_board = index < panel.frame.board.len();
    let in_view = |frame: &Frame| {
        let row = frame.rows().nth(index).unwrap_or_default();
        let row = padded(row, if on_board { columns(panel.frame) } else { 0 });
        // Under the board a row may run on past the last column.
        let is_cut = view.columns.end < columns(frame);
        row.chars()
            .skip(view.columns.start)
            .take(if is_cut { view.columns.len() } else { usize::MAX })
            .collect()
    };
    let (row, other): (Vec<char>, Option<Vec<char>>) =
        (in_view(panel.frame), panel.against.map(|(other, _)| in_view(other)));
    // Under the board, a blank is only the way to something else.
    let is_wrong = |(column, &cell): (usize, &char)| {
        other.as_ref().is_some_and(|other| *other.get(column).unwrap_or(&' ') != cell)
            && (on_board || cell != ' ')
    };
    let wrong = row.iter().enumerate().map(is_wrong).collect();
    (row, wrong)
}

fn draw(panel: &Panel, view: &View, spacing: Spacing, is_marked: &dyn Fn(usize) -> bool) -> Vec<Strip> {
    let (frame, gap) = (panel.frame, if spacing == Spacing::Spread { " " } else { "" });
    let shown = view.columns.start..view.columns.end.min(columns(frame));
    let ruler = |digit: &dyn Fn(usize) -> String| {
        let digits: Vec<String> = shown.clone().map(digit).collect();
        vec![(FAINT, format!("{:MARGIN$} {gap}{}", "", digits.join(gap)))]
    };
    let border =
        vec![(FAINT, format!("{:MARGIN$}+{}+", "", "-".repeat(shown.len() + gap.len() * (shown.len() + 1))))];
    let [left, right] =
        [shown.start == 0, shown.end == columns(frame)].map(|is_edge| if is_edge { '|' } else { ':' });
    let mut strips = Vec::new();
    if !panel.title.is_empty() {
        strips.push(vec![(STRONG, format!("{:MARGIN$} {gap}{}", "", panel.title))]);
    }
    if view.columns.end > 10 {
        strips.push(ruler(&|column| if column < 10 { " ".into() } else { (column / 10 % 10).to_string() }));
    }
    strips.push(ruler(&|column| (column % 10).to_string()));
    strips.extend(view.has(0).then(|| border.clone()));
    let style = panel.against.map_or(PLAIN, |(_, colour)| colour.bold().invert());
    let mut last_shown = None;
    for index in (0..frame.rows().count()).filter(|&index| index >= frame.board.len() || view.has(index)) {
        let on_board = index < frame.board.len();
        if on_board && last_shown.replace(index).is_some_and(|last| last + 1 < index) {
            strips.push(vec![(FAINT, format!("{:>width$}", "...", width = MARGIN - 1))]);
        }
        let (row, wrong) = wrong_cells(panel, index, view);
        let cells =
            if spacing == Spacing::Spread { spread(&row, &wrong, style) } else { tight(&row, &wrong, style) };
        let edges = if on_board {
            [format!("{index:>width$} {left}", width = MARGIN - 1), right.into()]
        } else {
            [padded("", MARGIN + 1), String::new()]
        };
        let [left, right] = edges.map(|edge| vec![(FAINT, edge)]);
        strips.push(left.into_iter().chain(cells).chain(right).collect());
        if spacing == Spacing::Tight && is_marked(index) {
            let carets = wrong.iter().map(|&wrong| if wrong { '^' } else { ' ' });
            let carets: String = padded("", MARGIN + 1).chars().chain(carets).collect();
            strips.push(vec![(STRONG, carets.trim_end().into())]);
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

/// The frame's lines of text, wrapped to fit in `room` columns. Those that the other frame lacks are in brackets.
fn notes(panel: &Panel, room: usize) -> Vec<Strip> {
    let mut strips = Vec::new();
    for note in &panel.frame.notes {
        let text = clip(note, COLUMNS - MARGIN - 2);
        let lines = textwrap::wrap(&text, room.saturating_sub(MARGIN + 2).max(1));
        let differs = panel.against.filter(|(other, _)| !other.notes.contains(note));
        for (index, line) in lines.iter().enumerate() {
            let open = if index == 0 && differs.is_some() { "[" } else { " " };
            let close = if index + 1 == lines.len() && differs.is_some() { "]" } else { "" };
            let style = differs.map_or(PLAIN, |(_, colour)| colour.bold().invert());
            strips.push(vec![(PLAIN, padded("", MARGIN)), (style, format!("{open}{line}{close}"))]);
        }
    }
    strips
}
