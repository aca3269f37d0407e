//! The frame that a Tetris program prints.

use super::rules::{Extra, State};
use crate::engine::Frame;
use crate::games::bricks::text;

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
    if effects.game_over { frame.with_note("game over") } else { frame }
}
