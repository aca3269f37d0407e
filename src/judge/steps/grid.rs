//! Finding a board in what one step prints.

use std::ops::Range;

use bstr::ByteSlice;

use crate::base::text::{clip, escape_control};
use crate::engine::Frame;

const MOST_ROWS: usize = 100;
const MOST_COLUMNS: usize = 160;
/// How many of a step's lines are searched, and how many that are no board go with it.
const MOST_LINES: usize = 1000;
const MOST_NOTES: usize = 8;
const NOTE_COLUMNS: usize = 120;

/// Which lines are rows of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BoardRule {
    #[default]
    Guess,
    NoBoard,
    /// Those that hold only these characters and spaces.
    MadeOf(String),
}

/// The lines of one step, and which runs of them are boards.
pub(super) struct Grids {
    lines: Vec<String>,
    boards: Vec<Range<usize>>,
}

impl Grids {
    pub fn find(output: &[u8], rule: &BoardRule) -> Self {
        let lines: Vec<String> =
            output.lines().take(MOST_LINES).map(|line| line.to_str_lossy().into()).collect();
        let mut is_row: Vec<bool> = lines.iter().map(|line| rule.allows(line)).collect();
        if *rule == BoardRule::Guess {
            take_in_neighbours(&lines, &mut is_row);
        }
        let (mut start, mut boards) = (0, Vec::new());
        for run in is_row.chunk_by(bool::eq) {
            let rows = start..start + run.len();
            start = rows.end;
            if run[0]
                && rows.len() <= MOST_ROWS
                && (*rule != BoardRule::Guess || is_grid(&lines[rows.clone()]))
            {
                boards.push(rows);
            }
        }
        Self { lines, boards }
    }

    pub fn count(&self) -> usize {
        self.boards.len()
    }

    /// One of the boards, or the last if there are fewer, with the lines that are in no board as its notes.
    pub fn frame(&self, which: usize) -> Frame {
        let rows = self.boards.get(which).or(self.boards.last());
        let mut frame = Frame::new(rows.map(|rows| cells(&self.lines[rows.clone()])).unwrap_or_default());
        let notes = self.other_lines().map(str::trim_end).filter(|line| !line.is_empty());
        frame.notes = notes.take(MOST_NOTES).map(|line| clip(line, NOTE_COLUMNS)).collect();
        frame
    }

    /// The lines that are in no board.
    pub fn other_lines(&self) -> impl Iterator<Item = &str> {
        let is_in_board = |index: &usize| self.boards.iter().any(|rows| rows.contains(index));
        (0..self.lines.len()).filter(move |index| !is_in_board(index)).map(|index| &*self.lines[index])
    }
}

impl BoardRule {
    fn allows(&self, line: &str) -> bool {
        if line.trim().is_empty() || !can_be_drawn(line) {
            return false;
        }
        match self {
            Self::Guess => !is_prose(line),
            Self::NoBoard => false,
            Self::MadeOf(cells) => line.chars().all(|cell| cell == ' ' || cells.contains(cell)),
        }
    }
}

fn width(line: &str) -> usize {
    line.chars().count()
}

fn can_be_drawn(line: &str) -> bool {
    width(line) <= MOST_COLUMNS && escape_control(line) == line
}

/// Whether it has a word of three different letters that are not all capitals, or a label such as `x: `.
fn is_prose(line: &str) -> bool {
    let is_word = |letters: &str| {
        let distinct: std::collections::BTreeSet<char> = letters.chars().collect();
        let is_spaced = letters.len() + 1 < line.trim().len() && line.trim().contains(' ');
        distinct.len() >= 3 && (distinct.iter().any(|letter| letter.is_lowercase()) || is_spaced)
    };
    let has_label = line
        .split(": ")
        .next()
        .is_some_and(|label| label.len() < line.len() && label.chars().any(char::is_lowercase));
    has_label || line.split(|character: char| !character.is_alphabetic()).any(is_word)
}

/// A row may spell a word by chance, as `rnbqkbnr` does, and an empty one may be all spaces. Such a line
/// is as wide as the row beside it.
fn take_in_neighbours(lines: &[String], is_row: &mut [bool]) {
    let forwards = (1..lines.len()).map(|index| (index, index - 1));
    for (index, beside) in forwards.clone().chain(forwards.rev().map(|(index, before)| (before, index))) {
        let line = &lines[index];
        let has_its_cells = line.trim().is_empty()
            || lines[beside]
                .contains(|cell: char| cell.is_alphabetic() || line.trim_end_matches('.').contains(cell));
        let is_solid = has_its_cells
            && !line.trim().contains(' ')
            && !line.ends_with(['!', ':', '?'])
            && !is_sentence(line);
        is_row[index] |=
            is_row[beside] && is_solid && width(line) == width(&lines[beside]) && can_be_drawn(line);
    }
}

/// Such as `Blocked.`
fn is_sentence(line: &str) -> bool {
    let mut letters = line.trim_end_matches('.').chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

/// Whether these lines, none of which is prose, look like a picture and not like a list of answers.
fn is_grid(rows: &[String]) -> bool {
    let widest = rows.iter().map(|row| width(row)).max().unwrap_or(0);
    let ink = || rows.iter().flat_map(|row| row.chars()).filter(|cell| *cell != ' ');
    let is_mostly_signs = 2 * ink().filter(|cell| !cell.is_alphanumeric()).count() >= ink().count();
    let is_even = 2 * rows.iter().filter(|row| width(row) == widest).count() > rows.len();
    let is_list_of_numbers = rows.iter().all(|row| row.trim().parse::<f64>().is_ok())
        && (widest < 5 || ink().any(|cell| !matches!(cell, '0'..='2')));
    rows.len() >= 3 && widest >= 3 && (is_even || is_mostly_signs) && !is_list_of_numbers
}

/// One character for each cell, without the rules, bars, spaces and numbers that only lay the cells out.
fn cells(rows: &[String]) -> Vec<String> {
    let mut rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let is_rule = |row: &&str| {
        row.contains(['-', '=', '─', '═']) && row.chars().all(|c| "+-=| ─═┌┐└┘├┤┬┴┼╔╗╚╝".contains(c))
    };
    // Where there is room for a cell after the last bar, the outer bars part cells and are no frame.
    let last_bar = rows.iter().filter_map(|row| Some(width(&row[..row.rfind(BARS)?]))).max().unwrap_or(0);
    let is_open = rows.iter().any(|row| width(row) > last_bar + if is_rule(row) { 1 } else { 2 });
    if rows.iter().any(|row| !is_rule(row) && row.contains(BARS)) {
        rows.retain(|row| !is_rule(row));
    }
    let rows = without_labels(&rows).unwrap_or(rows);
    let unframed: Option<Vec<&str>> =
        rows.iter().map(|row| row.trim().strip_prefix(BARS)?.strip_suffix(BARS)).collect();
    let rows = unframed.filter(|_| !is_open).unwrap_or(rows);
    let spaced: Option<Vec<String>> = rows.iter().map(|row| spaced_cells(row)).collect();
    if let Some(spaced) = spaced
        && spaced.iter().all(|row| width(row) > 1 && width(row) == width(&spaced[0]))
    {
        return spaced;
    }
    let widest = rows.iter().map(|row| width(row.trim_end())).max().unwrap_or(0);
    rows.iter().map(|row| format!("{:widest$}", row.trim_end())).collect()
}

const BARS: [char; 3] = ['|', '│', '║'];

/// The cells of a row such as `X | O |  ` or `. . #`, if each is one character.
fn spaced_cells(row: &str) -> Option<String> {
    let mut cells = String::new();
    for part in row.split(BARS) {
        if part.trim().is_empty() {
            cells.push(' ');
        }
        for cell in part.split_whitespace() {
            cells.push(cell.parse().ok()?);
        }
    }
    Some(cells)
}

/// The rows without a ruler of columns above or below them, and without their own numbers or letters.
fn without_labels<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_ruler =
        |row: &str| counts_up(&row.split([' ', '|']).filter(|word| !word.is_empty()).collect::<Vec<_>>());
    let inner = match rows {
        [first, inner @ .., last] if is_ruler(first) && first.trim() == last.trim() => inner,
        [ruler, inner @ ..] if is_ruler(ruler) => inner,
        [inner @ .., ruler] if is_ruler(ruler) => inner,
        _ => return None,
    };
    let split = |row: &&'a str| {
        let row = row.trim_start();
        let (label, rest) = row.split_at(row.find(|c: char| !c.is_alphanumeric())?);
        Some((label, rest.strip_prefix(':').unwrap_or(rest)))
    };
    let (mut labels, unlabelled): (Vec<&str>, Vec<&str>) =
        inner.iter().map(split).collect::<Option<_>>().unwrap_or_default();
    // The top row of a sliding puzzle counts up too, but its other rows are numbers as well.
    let has_numbers = inner.iter().any(|row| row.contains(|cell: char| cell.is_ascii_digit()));
    let is_labelled = counts_up(&labels) || {
        labels.reverse();
        counts_up(&labels)
    };
    if is_labelled { Some(unlabelled) } else { (!has_numbers && !inner.is_empty()).then(|| inner.to_vec()) }
}

/// Whether these are three or more numbers, or letters, in order.
fn counts_up(labels: &[&str]) -> bool {
    let value = |label: &str| {
        label.parse::<u32>().ok().or(label
            .parse::<char>()
            .ok()
            .filter(char::is_ascii_alphabetic)
            .map(u32::from))
    };
    let follows = |pair: &[&str]| {
        value(pair[0]).zip(value(pair[1])).is_some_and(|(one, next)| next.checked_sub(one) == Some(1))
    };
    labels.len() >= 3 && labels.windows(2).all(follows)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(output: &str) -> Vec<String> {
        Grids::find(output.as_bytes(), &BoardRule::Guess).frame(0).board
    }

    #[test]
    fn a_board_is_read_without_what_only_lays_it_out() {
        assert_eq!(
            board("Blocked.\n########\n#@-$-.-#\n########\nMoves 3\n"),
            ["########", "#@-$-.-#", "########"]
        );
        assert_eq!(
            board(" X |   | O\n---+---+---\n   | X |  \n---+---+---\n   |   |  \n"),
            ["X O", " X ", "   "]
        );
        assert_eq!(board("  | X |\n---------\n  |   |\n---------\n  |   |\n"), [" X ", "   ", "   "]);
        assert_eq!(board("  a b c\n3 . . x\n2 . o .\n1 . . .\n"), ["..x", ".o.", "..."]);
        assert_eq!(board("+----+\n|  # |\n|##  |\n+----+\n"), ["  #", "## "]);
        assert_eq!(board("1 2 3\n4 5 6\n7 8 _\n"), ["123", "456", "78_"]);
        assert_eq!(board("rnbqk\nppppp\n.....\n"), ["rnbqk", "ppppp", "....."]);
        assert_eq!(board("  ###\n### #\n#@$.##\n####\n").len(), 4);
    }

    #[test]
    fn a_list_is_no_board_and_a_stated_board_may_be_any_letters() {
        for list in [
            "a: 1\nb: 2\nc: 3\n",
            "100\n200\n300\n",
            "ann 1\nbob 2\ncat 3\n",
            "cat\ndog\nowl\n",
            "YES 1\nYES 2\nYES 3\n",
        ] {
            assert!(board(list).is_empty(), "{list}");
        }
        let frame = Grids::find(b"cat\nact\nScore 1\n", &BoardRule::MadeOf("act".into())).frame(0);
        assert_eq!((frame.board, frame.notes), (vec!["cat".into(), "act".into()], vec!["Score 1".into()]));
    }
}
