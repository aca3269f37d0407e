//! Mistakes in the block size and the bonus items.

use super::mutant::{instead, landing, of_topic, printing, resetting, settle, stepping};
use crate::engine::Game;
use crate::engine::mistake::Mistake;
use crate::games::bricks::Grid;
use crate::games::tetris::rules::{Event, ROWS_PER_LEVEL, SIZE_STEP, SIZES, State, Tetris};

/// Prints the frame of a state that has been changed.
fn print_as_if(state: &State, out: &mut String, change: impl FnOnce(&mut State)) {
    let mut changed = state.clone();
    change(&mut changed);
    Tetris::print(&changed, out);
}

pub fn size() -> Vec<Mistake> {
    of_topic(
        "size",
        [
            (
                "size-has-no-upper-limit",
                "Your `bigger` takes the size past 30.",
                stepping(|state, event, chance| match event {
                    Event::Bigger => instead(state, |state| state.size += SIZE_STEP),
                    Event::Smaller if state.size > *SIZES.end() => {
                        instead(state, |state| state.size -= SIZE_STEP)
                    }
                    _ => Tetris::step(state, event, chance),
                }),
            ),
            (
                "canvas-sides-swapped",
                "Your canvas line gives the height before the width.",
                printing(|_, state, out| {
                    let (width, height) = (state.size * state.grid.width(), state.size * state.grid.height());
                    let mut frame = String::new();
                    Tetris::print(state, &mut frame);
                    out.push_str(&frame.replace(&format!("{width}x{height}"), &format!("{height}x{width}")));
                }),
            ),
        ],
    )
}

pub fn mountains() -> Vec<Mistake> {
    of_topic(
        "mountains",
        [(
            "no-mountains-after-a-reset",
            "Only your first game has mountains, and the games after it start on an empty grid.",
            stepping(|state, event, chance| {
                resetting(state, event, chance, |_, new, _| {
                    new.grid = Grid::empty(new.grid.width(), new.grid.height())
                })
            }),
        )],
    )
}

pub fn levels() -> Vec<Mistake> {
    of_topic(
        "levels",
        [
            (
                "wait-loses-the-rest",
                "Your program forgets the part of a wait that was too short to make a tick.",
                stepping(|state, event, chance| {
                    Tetris::step(instead(state, |state| state.clock = 0), event, chance)
                }),
            ),
            (
                "scored-at-the-new-level",
                "With `multiply on`, the rows that raise your level are scored at the new level.",
                stepping(|state, event, chance| {
                    landing(state, event, chance, |state, chance| {
                        let (rows, level) = (state.rows, state.level);
                        settle(state);
                        state.score +=
                            usize::from(state.setup.multiply) * (state.rows - rows) * (state.level - level);
                        state.bring_next(chance);
                    })
                }),
            ),
            (
                "level-rises-only-on-the-dot",
                "Your level does not rise when one landing takes the count of rows past a multiple of 10.",
                stepping(|state, event, chance| {
                    landing(state, event, chance, |state, chance| {
                        let level = state.level;
                        settle(state);
                        if !state.rows.is_multiple_of(ROWS_PER_LEVEL) {
                            state.level = level;
                        }
                        state.bring_next(chance);
                    })
                }),
            ),
            (
                "level-survives-the-reset",
                "Your new game starts at the level of the one that was lost.",
                stepping(|state, event, chance| {
                    resetting(state, event, chance, |lost, new, _| new.level = lost.level)
                }),
            ),
        ],
    )
}

pub fn effects() -> Vec<Mistake> {
    of_topic(
        "effects",
        [
            (
                "shakes-only-on-a-clear",
                "Your frame says `shake no` after a landing that clears no row.",
                printing(|_, state, out| {
                    print_as_if(state, out, |state| state.effects.shake = !state.effects.exploded.is_empty())
                }),
            ),
            (
                "explosions-listed-bottom-first",
                "Your `explode` line lists the rows in reverse order.",
                printing(|_, state, out| print_as_if(state, out, |state| state.effects.exploded.reverse())),
            ),
        ],
    )
}

pub fn next() -> Vec<Mistake> {
    of_topic(
        "next",
        [(
            "next-names-the-falling-piece",
            "Your `next` line names the piece that is already falling.",
            printing(|_, state, out| print_as_if(state, out, |state| state.next = state.piece.shape)),
        )],
    )
}
