//! What a Freefall program prints, and how to read a board back from it.

use super::rules::{GameResult, SIZE, State};
use crate::engine::Frame;

/// The first prompt has no line end, and typed input is not part of a transcript.
pub const PROMPTS: &str = "How many lines of stone? Enter lines of stone:\n";
pub const WON: &str = "Game Won!";
pub const LOST: &str = "Game Lost!";

pub fn print(state: &State, out: &mut String) {
    // Each cell is its digit and a space. Filling in a whole board at once is
    // several times faster than pushing characters.
    let mut board = [[b' '; 2 * SIZE + 1]; SIZE];
    for (text, row) in board.iter_mut().zip(&state.map) {
        for (column, block) in row.iter().enumerate() {
            text[2 * column] = b'0' + block.0;
        }
        text[2 * SIZE] = b'\n';
    }
    out.push_str(str::from_utf8(board.as_flattened()).unwrap_or_default());
    out.extend(std::iter::repeat_n("  ", state.player));
    out.push_str("P\n");
    match state.result {
        Some(GameResult::Won) => out.extend([WON, "\n"]),
        Some(GameResult::Lost) => out.extend([LOST, "\n"]),
        None => {}
    }
}

pub fn frame(state: &State) -> Frame {
    let rows = state.map.iter().map(|row| row.iter().map(|block| char::from(b'0' + block.0)).collect());
    Frame::new(rows.collect()).with_row_below(player_row(state.player))
}

pub fn player_row(column: usize) -> String {
    " ".repeat(column) + "P"
}

/// Reads a board that is laid out as the handout's is, whatever its digits.
pub fn read_frame(printed: &[&str]) -> Option<Frame> {
    let first = printed.iter().position(|line| read_row(line).is_some())?;
    let rows = printed.get(first..first + SIZE)?.iter().map(|line| read_row(line)).collect::<Option<_>>()?;
    let indent = printed.get(first + SIZE)?.trim_ascii_end().strip_suffix('P')?;
    // One column past the edge is a common mistake, and still fits beside the board.
    let is_column =
        indent.bytes().all(|byte| byte == b' ') && indent.len() % 2 == 0 && indent.len() <= 2 * SIZE;
    is_column.then(|| Frame::new(rows).with_row_below(player_row(indent.len() / 2)))
}

fn read_row(line: &str) -> Option<String> {
    let cells = line.trim_ascii_end().split(' ');
    let is_digit = |cell: &str| matches!(cell.as_bytes(), [b'0'..=b'9']);
    let row: String = cells.map(|cell| is_digit(cell).then_some(cell)).collect::<Option<_>>()?;
    (row.len() == SIZE).then_some(row)
}
