//! The frame that a Tetris program prints, and how to find it in output that is laid out a little wrongly.

use std::ops::Range;

use bstr::ByteSlice;

use super::piece::SHAPES;
use super::rules::{Extra, State};
use crate::engine::Frame;
use crate::games::bricks::text;

pub const GAME_OVER: &str = "game over";
/// The most cells in a row that is taken for part of a board.
const WIDEST: usize = 34;

pub fn frame(state: &State) -> Frame {
    let State { grid, piece, size, effects, .. } = state;
    let board = text::board(grid, |_| 'x', piece.shape.letter, piece.cells());
    let mut frame = Frame::new(board).with_note(format!("score {}", state.score));
    for extra in &state.setup.show {
        frame = match extra {
            Extra::Size => frame.with_note(format!(
                "size {size} canvas {}x{}",
                size * grid.width(),
                size * grid.height()
            )),
            Extra::Level => frame.with_note(format!("level {} delay {}", state.level, state.delay())),
            Extra::Next => frame.with_note(format!("next {}", state.next.letter)),
            Extra::Effects => {
                let rows: Vec<String> = effects.exploded.iter().map(usize::to_string).collect();
                let rows = if rows.is_empty() { "none".into() } else { rows.join(" ") };
                frame
                    .with_note(if effects.shake { "shake yes" } else { "shake no" })
                    .with_note(format!("explode {rows}"))
            }
        };
    }
    if effects.game_over { frame.with_note(GAME_OVER) } else { frame }
}

/// The first frame in some output, and the bytes that it takes. Capitals, colons and spacing in the
/// lines under the board are passed over, and so is the sign that stands for a stored block.
pub fn find_frame(output: &[u8]) -> Option<(Frame, Range<usize>)> {
    let (mut frame, mut span) = (Frame::default(), 0..0);
    for line in output.lines_with_terminator() {
        let text = line.trim_ascii();
        let is_row = (1..=WIDEST).contains(&text.len()) && text.iter().all(u8::is_ascii_graphic);
        match read_note(text).filter(|_| !frame.board.is_empty()) {
            Some(note) => frame.notes.push(note),
            None if !frame.notes.is_empty() => break,
            None if is_row => {
                if frame.board.first().is_none_or(|first| first.len() != text.len()) {
                    (frame, span.start) = (Frame::default(), span.end);
                }
                frame.board.push(text.iter().map(|&cell| read_cell(cell)).collect());
            }
            None => frame = Frame::default(),
        }
        span.end += line.len();
    }
    (!frame.notes.is_empty()).then_some((frame, span))
}

fn read_cell(cell: u8) -> char {
    let cell = char::from(cell);
    if cell == '.' || SHAPES.iter().any(|shape| shape.letter == cell) { cell } else { 'x' }
}

fn read_note(line: &[u8]) -> Option<String> {
    let text = line[..line.len().min(200)].to_str().ok()?;
    if text.eq_ignore_ascii_case(GAME_OVER) {
        return Some(GAME_OVER.into());
    }
    let mut words = text.split([' ', '\t', ':']).filter(|word| !word.is_empty());
    let name = words.next()?.to_ascii_lowercase();
    let is_known = ["score", "size", "level", "next", "shake", "explode"].contains(&name.as_str());
    is_known.then(|| words.fold(name, |note, word| note + " " + word))
}
