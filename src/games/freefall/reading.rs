//! Finding boards and closing lines in output that may be laid out a little wrongly.

use std::ops::Range;

use bstr::ByteSlice;

use super::rules::SIZE;
use super::transcript::{LOST, WON, player_row};
use crate::engine::Frame;

/// One row of the map, as it was printed.
struct Row {
    cells: String,
    /// Where it starts in its line, after any prompt.
    start: usize,
    /// How many spaces stand for each column in the player's line.
    pitch: usize,
}

/// The first 15 rows that follow one another, with the player's line if that comes next. A board may
/// lack its last column, or its last row if the player's line shows that it ends there.
pub fn find_board(output: &[u8]) -> Option<(Frame, Range<usize>)> {
    let (mut rows, mut start, mut end) = (Vec::<Row>::new(), 0, 0);
    for line in output.lines_with_terminator() {
        let row = read_row(line);
        if row.as_ref().is_none_or(|row| row.start > 0) {
            rows.clear();
        }
        if let Some(row) = row {
            start = if rows.is_empty() { end + row.start } else { start };
            rows.push(row);
        }
        end += line.len();
        if rows.len() < SIZE - 1 {
            continue;
        }
        let player = read_player(&output[end..], rows[0].pitch);
        if player.is_some() || rows.len() == SIZE {
            let frame = Frame::new(rows.into_iter().map(|row| row.cells).collect());
            return Some(match player {
                Some((column, length)) => (frame.with_row_below(player_row(column)), start..end + length),
                None => (frame, start..end),
            });
        }
    }
    None
}

/// The 14 or 15 numbers that a line ends with, or its 15 digits. A number that is no single digit is `?`.
fn read_row(line: &[u8]) -> Option<Row> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || *byte == b'-';
    let start = line.iter().rposition(|byte| !is_numeric(byte)).map_or(0, |last| last + 1);
    let text = line[start..].trim_ascii();
    if text.len() < SIZE {
        return None;
    }
    let start = if start == 0 { 0 } else { line.len() - line[start..].trim_ascii_start().len() };
    if text.len() == SIZE && text.iter().all(u8::is_ascii_digit) {
        return Some(Row { cells: text.to_str_lossy().into(), start, pitch: 2 });
    }
    let cell = |word: &[u8]| if let [digit @ b'0'..=b'9'] = word { char::from(*digit) } else { '?' };
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let cells: String = words.take(SIZE + 1).map(cell).collect();
    let pitch = if cells.contains('?') { 2 } else { text.len().div_ceil(cells.len()).max(2) };
    (SIZE - 1..=SIZE).contains(&cells.len()).then_some(Row { cells, start, pitch })
}

/// The player's column, and how many bytes its line takes. All columns past the map count as the first such.
fn read_player(rest: &[u8], pitch: usize) -> Option<(usize, usize)> {
    let gap = rest.len() - rest.trim_ascii_start().len();
    let after = rest[gap..].strip_prefix(b"P").or(rest[gap..].strip_prefix(b"p"))?;
    if after.first().is_some_and(u8::is_ascii_lowercase) {
        return None;
    }
    let indent = rest[..gap].iter().rev().take_while(|&&byte| byte != b'\n').count();
    let line = after.lines_with_terminator().next().filter(|line| line.trim_ascii().is_empty());
    Some(((indent / pitch).min(SIZE), gap + 1 + line.map_or(0, <[u8]>::len)))
}

pub fn closing_meant_by(line: &[u8]) -> Option<&'static str> {
    let mut words = line[..line.len().min(200)].split(|byte| !byte.is_ascii_alphabetic());
    words.find_map(|word| match &word.to_ascii_lowercase()[..] {
        b"won" | b"win" | b"wins" => Some(WON),
        b"lost" | b"lose" | b"loose" | b"loss" | b"over" => Some(LOST),
        _ => None,
    })
}
