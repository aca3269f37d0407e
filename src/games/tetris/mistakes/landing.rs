//! Mistakes in what happens when a piece lands.

use std::ops::ControlFlow;

use super::mutant::{MutantProgram, instead, landing, on_landing, on_reset, on_settling, stepping, ticking};
use crate::engine::mistake::{Mistake, Mutant, mistake};
use crate::engine::scripts::Options;
use crate::engine::{Game, Source};
use crate::games::bricks::{Cell, DEBRIS, Grid};
use crate::games::tetris::clearing::{Clear, clear_full_rows, let_groups_fall};
use crate::games::tetris::rules::{State, Tetris};

/// Moves a new piece to where rounding up would put it.
fn round_up(state: &mut State) {
    let side = if matches!(state.piece.shape.letter, 'I' | 'O') { 0 } else { 1 };
    state.piece = state.piece.moved(0, (state.grid.width() as i32 + side) % 2);
}

pub fn objects() -> Vec<Mistake> {
    vec![
        mistake("objects", "entry-column-rounds-up")
            .saying(
                "When a new piece cannot be exactly in the middle, yours appears one column too far right.",
            )
            .made_by(MutantProgram {
                start: |setup, chance| instead(Tetris::start(setup, chance), round_up),
                step: |state, event, chance| {
                    landing(state, event, chance, |state, chance| {
                        state.land(chance);
                        round_up(state);
                    })
                },
                ..MutantProgram::NONE
            }),
        mistake("objects", "lands-on-touching")
            .saying(
                "Your piece lands in the tick that brings it down onto something, and not in the one after.",
            )
            .made_by(stepping(|state, event, chance| {
                ticking(state, event, chance, |state, chance| {
                    let is_last_fall = state.dropped() == state.piece.moved(1, 0);
                    (0..=usize::from(is_last_fall)).for_each(|_| state.tick(chance));
                })
            })),
        mistake("objects", "new-piece-falls-at-once")
            .saying("Your new piece falls a row in the same tick in which it appears.")
            .made_by(on_landing(|state, chance| {
                state.land(chance);
                state.move_if_it_fits(state.piece.moved(1, 0));
            })),
    ]
}

/// A mistake that only one setting of `clear` leaves room for.
struct Under(Clear, Box<dyn Mutant>);

impl Mutant for Under {
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        self.1.print(source, sink);
    }

    fn applies(&self, options: &Options) -> bool {
        Tetris::read(&Source { options: options.clone(), ..Source::default() })
            .is_ok_and(|script| script.setup.clear == self.0)
    }
}

/// The right step, but with this way of clearing rows when `clear` has this setting.
fn clearing(setting: Clear, clear: fn(&mut Grid) -> Vec<usize>) -> Under {
    let mutant = on_landing(move |state, chance| {
        if state.setup.clear != setting {
            return state.land(chance);
        }
        state.store_piece();
        let cleared = clear(&mut state.grid);
        state.keep_score(cleared);
        state.bring_next(chance);
    });
    Under(setting, Box::new(mutant))
}

/// Empties the full rows, and lets the rest fall if there were any.
fn one_round(grid: &mut Grid, fall: fn(&mut Grid)) -> Vec<usize> {
    let full = grid.full_rows();
    full.iter().for_each(|&row| grid.empty_row(row));
    if !full.is_empty() {
        fall(grid);
    }
    full
}

fn let_blocks_fall(grid: &mut Grid) {
    let mut fallen = Grid::empty(grid.width(), grid.height());
    let mut tops = vec![grid.height() as i32; grid.width()];
    for (Cell { column, .. }, _) in grid.bricks() {
        tops[column as usize] -= 1;
        fallen.set(Cell { row: tops[column as usize], column }, Some(DEBRIS));
    }
    *grid = fallen;
}

fn as_loose_blocks(grid: &mut Grid) -> Vec<usize> {
    let rounds = std::iter::repeat_with(|| one_round(grid, let_blocks_fall));
    rounds.take_while(|cleared| !cleared.is_empty()).flatten().collect()
}

/// Goes up from the floor, and never looks again at the row that has just come down.
fn in_one_sweep(grid: &mut Grid) -> Vec<usize> {
    let mut cleared = Vec::new();
    for row in (0..grid.height()).rev() {
        if grid.full_rows().contains(&row) {
            grid.delete_row(row);
            cleared.insert(0, row - cleared.len().min(row));
        }
    }
    cleared
}

pub fn aftermath() -> Vec<Mistake> {
    use Clear::{Cascade, Shift};
    vec![
        mistake("score", "one-point-for-several-rows")
            .saying("When one landing clears several rows, your score goes up as if it had cleared one.")
            .made_by(on_settling(|old, new, _| {
                new.score = old.score + (new.score - old.score) / (new.rows - old.rows).max(1)
            })),
        mistake("score", "rows-shift-instead-of-falling")
            .saying(
                "After a clear, your rows move down with their gaps, and groups of blocks do not fall any further.",
            )
            .made_by(clearing(Cascade, |grid| clear_full_rows(grid, Shift))),
        mistake("score", "blocks-fall-one-by-one")
            .saying(
                "After a clear, each of your blocks falls on its own, so groups of joined blocks break up.",
            )
            .made_by(clearing(Cascade, as_loose_blocks)),
        mistake("score", "no-chain-reaction")
            .saying("When falling blocks fill another row, your program leaves that row in the grid.")
            .made_by(clearing(Cascade, |grid| one_round(grid, let_groups_fall))),
        mistake("score", "groups-fall-instead-of-shifting")
            .saying("With `clear shift`, your blocks still fall into the gaps beneath them.")
            .made_by(clearing(Shift, |grid| clear_full_rows(grid, Cascade))),
        mistake("score", "shift-misses-the-next-row")
            .saying("When two full rows are next to each other, your program clears only one of them.")
            .made_by(clearing(Shift, in_one_sweep)),
        mistake("game-over", "never-resets")
            .saying("Your game goes on when a new piece appears on top of stored blocks.")
            .made_by(on_landing(|state, chance| {
                state.settle();
                let empty = Grid::empty(state.grid.width(), state.grid.height());
                let grid = std::mem::replace(&mut state.grid, empty);
                state.bring_next(chance);
                state.grid = grid;
            })),
        mistake("game-over", "top-row-ends-the-game")
            .saying(
                "Your game ends when any block is stored in the top row, even if the new piece would fit.",
            )
            .made_by(on_settling(|_, state, chance| {
                if state.grid.bricks().any(|(cell, _)| cell.row == 0) {
                    state.start_anew(chance);
                }
            })),
        mistake("game-over", "score-survives-the-reset")
            .saying("Your new game starts with the score of the one that was lost.")
            .made_by(on_reset(|lost, new, _| new.score = lost.score)),
        mistake("game-over", "reset-skips-a-piece")
            .saying("Your new game opens with a fresh piece, and not with the one that did not fit.")
            .made_by(on_reset(|_, new, chance| new.bring_next(chance))),
    ]
}
