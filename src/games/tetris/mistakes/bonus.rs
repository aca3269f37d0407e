//! Mistakes in the block size and the bonus items.

use super::mutant::{MutantProgram, instead, on_reset, on_settling, stepping};
use crate::engine::Game;
use crate::engine::mistake::{Mistake, mistake};
use crate::games::bricks::Grid;
use crate::games::tetris::rules::{Event, ROWS_PER_LEVEL, SIZE_STEP, SIZES, State, Tetris};

/// Prints the frame of a state that has been changed.
fn print_as_if(state: &State, out: &mut String, change: impl FnOnce(&mut State)) {
    let mut changed = state.clone();
    change(&mut changed);
    Tetris::print(&changed, out);
}

pub fn all() -> Vec<Mistake> {
    vec![
        mistake("size", "size-has-no-upper-limit").saying("Your `bigger` takes the size past 30.").made_by(
            stepping(|state, event, chance| match event {
                Event::Bigger => instead(state, |state| state.size += SIZE_STEP),
                Event::Smaller if state.size > *SIZES.end() => {
                    instead(state, |state| state.size -= SIZE_STEP)
                }
                _ => Tetris::step(state, event, chance),
            }),
        ),
        mistake("size", "canvas-sides-swapped")
            .saying("Your canvas line gives the height before the width.")
            .made_by(MutantProgram::printing(|_, state, out| {
                let (width, height) = (state.size * state.grid.width(), state.size * state.grid.height());
                let mut frame = String::new();
                Tetris::print(state, &mut frame);
                out.push_str(&frame.replace(&format!("{width}x{height}"), &format!("{height}x{width}")));
            })),
        mistake("mountains", "no-mountains-after-a-reset")
            .saying("Only your first game has mountains, and the games after it start on an empty grid.")
            .made_by(on_reset(|_, new, _| new.grid = Grid::empty(new.grid.width(), new.grid.height()))),
        mistake("levels", "wait-loses-the-rest")
            .saying("Your program forgets the part of a wait that was too short to make a tick.")
            .made_by(stepping(|state, event, chance| {
                Tetris::step(instead(state, |state| state.clock = 0), event, chance)
            })),
        mistake("levels", "scored-at-the-new-level")
            .saying("With `multiply on`, the rows that raise your level are scored at the new level.")
            .made_by(on_settling(|old, new, _| {
                new.score += usize::from(new.setup.multiply) * (new.rows - old.rows) * (new.level - old.level)
            })),
        mistake("levels", "level-rises-only-on-the-dot")
            .saying(
                "Your level does not rise when one landing takes the count of rows past a multiple of 10.",
            )
            .made_by(on_settling(|old, new, _| {
                if !new.rows.is_multiple_of(ROWS_PER_LEVEL) {
                    new.level = old.level;
                }
            })),
        mistake("levels", "level-survives-the-reset")
            .saying("Your new game starts at the level of the one that was lost.")
            .made_by(on_reset(|lost, new, _| new.level = lost.level)),
        mistake("effects", "shakes-only-on-a-clear")
            .saying("Your frame says `shake no` after a landing that clears no row.")
            .made_by(MutantProgram::printing(|_, state, out| {
                print_as_if(state, out, |state| state.effects.shake = !state.effects.exploded.is_empty())
            })),
        mistake("effects", "explosions-listed-bottom-first")
            .saying("Your `explode` line lists the rows in reverse order.")
            .made_by(MutantProgram::printing(|_, state, out| {
                print_as_if(state, out, |state| state.effects.exploded.reverse())
            })),
        mistake("next", "next-names-the-falling-piece")
            .saying("Your `next` line names the piece that is already falling.")
            .made_by(MutantProgram::printing(|_, state, out| {
                print_as_if(state, out, |state| state.next = state.piece.shape)
            })),
    ]
}
