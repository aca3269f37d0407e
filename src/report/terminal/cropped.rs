//! Choosing the rows and columns of a step's boards that matter.

use std::collections::BTreeSet;

use super::boards::{Panel, View, columns};
use super::{BAD, GOOD, TextBuffer};
use crate::engine::Frame;
use crate::judge::Evidence;

const MOST_ROWS: usize = 8;
/// As many as let three boards stand side by side.
const MOST_COLUMNS_OF_THREE: usize = 8;
const MOST_COLUMNS_OF_TWO: usize = 15;

type Cell = (usize, usize);

impl TextBuffer {
    /// Draws the boards of one step: perhaps the board before, and then one board or a pair.
    pub(super) fn cropped_boards(&mut self, evidence: &[Evidence]) {
        let mut panels = Vec::new();
        for item in evidence {
            match item {
                Evidence::Board { title, frame } => panels.push(Panel { title, frame, against: None }),
                Evidence::Boards { expected, actual } => panels.extend([
                    Panel { title: "expected", frame: expected, against: Some((actual, GOOD)) },
                    Panel { title: "actual", frame: actual, against: Some((expected, BAD)) },
                ]),
                _ => {}
            }
        }
        let view = view(&panels.iter().map(|panel| panel.frame).collect::<Vec<_>>());
        // A board with a sentence for a title is introduced in words.
        let titled: Vec<&mut Panel> = panels.iter_mut().filter(|panel| panel.against.is_none()).collect();
        let is_alone = evidence.len() == 1;
        for (panel, label) in titled.into_iter().zip(["before", "after"]) {
            if is_alone || label == "after" {
                self.indented(panel.title);
            }
            panel.title = if is_alone { "" } else { label };
        }
        self.panels(&panels, &view);
    }
}

/// The last two frames differ in what is wrong, and any before them in what the step changed.
fn view(frames: &[&Frame]) -> View {
    let whole = View::of(frames);
    let differences: Vec<Vec<Cell>> = match frames {
        [only] => vec![uncommon_cells(only)],
        _ => frames.windows(2).rev().map(|pair| differing_cells(pair[0], pair[1])).collect(),
    };
    let height = frames.iter().map(|frame| frame.board.len()).max().unwrap_or(0);
    let cells: Vec<Cell> = differences.concat();
    let Some(&(_, first_column)) = cells.first() else { return whole };

    let mut rows = BTreeSet::new();
    let on_board = || cells.iter().map(|&(row, _)| row.min(height.saturating_sub(1)));
    let beside =
        |distance| on_board().flat_map(move |row: usize| [row.saturating_sub(distance), row + distance]);
    for row in on_board().chain(beside(1)).filter(|&row| row < height) {
        if rows.len() < MOST_ROWS {
            rows.insert(row);
        }
    }
    // A line that says "one row is left out" saves nothing.
    let lone_gaps: Vec<usize> =
        (1..height).filter(|row| rows.contains(&(row - 1)) && rows.contains(&(row + 1))).collect();
    rows.extend(lone_gaps);

    let most = if frames.len() > 2 { MOST_COLUMNS_OF_THREE } else { MOST_COLUMNS_OF_TWO };
    let shown =
        cells.iter().filter(|(row, _)| *row >= height || rows.contains(row)).map(|&(_, column)| column);
    let (left, right) =
        shown.fold((first_column, first_column), |(left, right), at| (left.min(at), right.max(at)));
    let width = whole.columns.end;
    let columns = if frames.len() == 1 || width <= most || right - left + 1 > most {
        whole.columns
    } else {
        let start = ((left + right + 1).saturating_sub(most) / 2).min(width - most);
        start..start + most
    };
    View { rows: Some(rows), columns }
}

fn differing_cells(one: &Frame, other: &Frame) -> Vec<Cell> {
    let cell = |frame: &Frame, row, column| frame.rows().nth(row).and_then(|row| row.chars().nth(column));
    let (height, width) = (one.rows().count().max(other.rows().count()), columns(one).max(columns(other)));
    let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    let (one_rows, other_rows): (Vec<_>, Vec<_>) = (one.rows().collect(), other.rows().collect());
    cells
        .filter(|&(row, _)| one_rows.get(row) != other_rows.get(row))
        .filter(|&(row, column)| {
            cell(one, row, column).unwrap_or(' ') != cell(other, row, column).unwrap_or(' ')
        })
        .collect()
}

/// With nothing to compare a board with, what matters is what is rare on it. The rarest come first.
fn uncommon_cells(frame: &Frame) -> Vec<Cell> {
    let rows = frame.board.iter().enumerate();
    let mut cells: Vec<(Cell, char)> = rows
        .flat_map(|(row, text)| text.chars().enumerate().map(move |(column, glyph)| ((row, column), glyph)))
        .collect();
    let mut times = std::collections::HashMap::<char, usize>::new();
    cells.iter().for_each(|(_, glyph)| *times.entry(*glyph).or_default() += 1);
    let commonest = times.values().copied().max().unwrap_or(0);
    cells.retain(|(_, glyph)| times[glyph] < commonest);
    cells.sort_by_key(|(_, glyph)| times[glyph]);
    cells.into_iter().map(|(cell, _)| cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(marks: &[(usize, usize)]) -> Frame {
        let cell = |row, column| if marks.contains(&(row, column)) { 'x' } else { '.' };
        Frame::new((0..20).map(|row| (0..20).map(|column| cell(row, column)).collect()).collect())
    }

    #[test]
    fn three_boards_are_cut_down_to_what_differs_and_keep_their_numbers() {
        let before = Evidence::Board { title: "Before:".into(), frame: frame(&[(2, 11), (17, 12)]) };
        let pair = Evidence::Boards { expected: frame(&[(2, 11)]), actual: frame(&[(17, 12)]) };
        let mut out = TextBuffer::default();
        out.cropped_boards(&[before, pair]);
        let expected = "       before                  expected                actual
           1 1 1 1 1 1             1 1 1 1 1 1             1 1 1 1 1 1
       8 9 0 1 2 3 4 5         8 9 0 1 2 3 4 5         8 9 0 1 2 3 4 5
   1 : . . . . . . . . :   1 : . . . . . . . . :   1 : . . . . . . . . :
   2 : . . . x . . . . :   2 : . . .[x]. . . . :   2 : . . .[.]. . . . :
   3 : . . . . . . . . :   3 : . . . . . . . . :   3 : . . . . . . . . :
 ...                     ...                     ...
  16 : . . . . . . . . :  16 : . . . . . . . . :  16 : . . . . . . . . :
  17 : . . . . x . . . :  17 : . . . .[.]. . . :  17 : . . . .[x]. . . :
  18 : . . . . . . . . :  18 : . . . . . . . . :  18 : . . . . . . . . :
";
        assert_eq!(out.plain(), expected);
    }
}
