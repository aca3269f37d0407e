//! Tetra's scene as text.

use super::rules::{Mode, State, cells};
use crate::engine::Frame;
use crate::games::bricks::text;

pub const GAME_OVER: &str = "game over";

/// Like a student's scene, it leaves out any brick above the grid.
pub fn frame(state: &State) -> Frame {
    let State { pile, piece, .. } = state;
    let board = text::board(pile, |letter| letter.to_ascii_lowercase(), piece.letter, cells(piece));
    let frame = Frame::new(board).with_note(format!("piece {}", piece.letter));
    match state.setup.mode {
        Mode::Piece => frame,
        Mode::Full => frame.with_note(format!("score {}", state.score)),
    }
}

pub fn print(state: &State, out: &mut String) {
    text::print(&frame(state), out);
    if state.is_over {
        out.extend([GAME_OVER, "\n"]);
    }
}
