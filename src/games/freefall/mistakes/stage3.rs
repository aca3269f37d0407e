//! Mistakes in flipping, and with TNT.

use super::mutant::{MutantProgram, overhead, shoot, shoot_with, win_unless};
use super::stage2::shift_regardless;
use crate::engine::mistake::{Mistake, mistake};
use crate::games::freefall::faults::Fault;
use crate::games::freefall::rules::{Block, Command, EMPTY, LASER_POWER, Line, SIZE, State, squares};

/// A blast that empties the squares, so many rows and columns from the TNT, for which this holds.
macro_rules! blast {
    (|$rows:ident, $columns:ident, $radius:ident| $is_inside:expr) => {
        on!(Command::Fire, |state| {
            let targets = state.laser_targets();
            shoot_with(state, targets, |state, centre_row, centre_column, $radius| {
                for (row, column) in squares() {
                    let ($rows, $columns) = (row.abs_diff(centre_row), column.abs_diff(centre_column));
                    if $is_inside {
                        state.map[row][column] = EMPTY;
                    }
                }
            });
        })
    };
}

pub fn all() -> Vec<Mistake> {
    vec![
        mistake("flip", "flips-every-time")
            .saying("Your flip works a second time.")
            .made_by(on!(Command::Flip, |state| state.map.reverse()))
            .proved_by(Fault::FlippedAgain),
        mistake("flip", "flip-swaps-columns-too")
            .saying("Your flip swaps left with right, as well as top with bottom.")
            .made_by(on!(Command::Flip, |state| {
                if !state.flip_used {
                    state.map.iter_mut().for_each(|row| row.reverse());
                }
                state.obey(Command::Flip);
            })),
        mistake("flip", "flip-misses-middle-rows")
            .saying("Your flip leaves rows 6 and 8 where they are.")
            .made_by(on!(Command::Flip, |state| {
                if !state.flip_used {
                    state.map.swap(SIZE / 2 - 1, SIZE / 2 + 1);
                }
                state.obey(Command::Flip);
            })),
        mistake("tnt", "blast-includes-circle")
            .saying("Your blast includes cells exactly on the circle.")
            .made_by(blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) <= radius.pow(2))),
        mistake("tnt", "blast-is-square")
            .saying("Your blast is a square, not a circle.")
            .made_by(blast!(|rows, columns, radius| rows.max(columns) < radius))
            .or(blast!(|rows, columns, radius| rows.max(columns) <= radius)),
        mistake("tnt", "blast-is-diamond")
            .saying("Your blast is a diamond, not a circle.")
            .made_by(blast!(|rows, columns, radius| rows + columns < radius))
            .or(blast!(|rows, columns, radius| rows + columns <= radius)),
        mistake("tnt", "blast-one-too-wide")
            .saying("Your blast's radius is one more than the TNT's value.")
            .made_by(blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) < (radius + 1).pow(2))),
        mistake("tnt", "blast-too-narrow")
            .saying("Your blast stops about one square short of its circle.")
            .made_by(blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) <= (radius - 1).pow(2)))
            .or(blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) < (radius - 1).pow(2))),
        mistake("tnt", "blast-sets-off-tnt")
            .saying("Your blast sets off the other TNT that it reaches.")
            .made_by(on!(Command::Fire, |state| {
                let targets = state.laser_targets();
                shoot_with(state, targets, chain_reaction);
            })),
        mistake("tnt", "shot-goes-on-after-blast")
            .saying("After a blast, your shot goes on and destroys more blocks.")
            .made_by(on!(Command::Fire, |state| {
                for _ in 0..LASER_POWER {
                    let nearest = overhead(state).take(1);
                    shoot(state, nearest);
                }
            }))
            .or(on!(Command::Fire, |state| {
                // The blast does not count as one of the three.
                let mut stones = 0;
                while let Some(row) = overhead(state).next().filter(|_| stones < LASER_POWER) {
                    stones += usize::from(state.map[row][state.player].blast_radius().is_none());
                    shoot(state, [row]);
                }
            })),
        mistake("tnt", "tnt-behind-three-explodes")
            .saying("Your shot sets off TNT even after it has destroyed three stones.")
            .made_by(on!(Command::Fire, |state| {
                let is_met = |&(index, row): &(usize, usize)| {
                    index < LASER_POWER || state.map[row][state.player].blast_radius().is_some()
                };
                let rows: Vec<usize> =
                    overhead(state).enumerate().filter(is_met).map(|(_, row)| row).collect();
                shoot(state, rows);
            })),
        mistake("tnt", "win-overlooks-tnt")
            .saying("You announce a win while TNT is left on the map.")
            .made_by(on!(Command::Fire, |state| {
                state.obey(Command::Fire);
                win_unless(state, |_, _, block| block.blast_radius().is_none());
            })),
        mistake("tnt", "tnt-never-loses").saying("TNT in the bottom row does not lose your game.").made_by(
            on!(Command::Shift, |state| {
                let is_harmless = |block: &Block| *block == EMPTY || block.blast_radius().is_some();
                if state.map[SIZE - 1].iter().all(is_harmless) {
                    shift_regardless(state)
                } else {
                    state.obey(Command::Shift)
                }
            }),
        ),
        mistake("tnt", "earlier-line-wins")
            .saying("Where two lines overlap, you keep the earlier one's blocks.")
            .made_by(MutantProgram::starting(|lines, _| {
                State::with_lines(&lines.iter().rev().copied().collect::<Vec<Line>>())
            })),
    ]
}

fn chain_reaction(state: &mut State, row: usize, column: usize, radius: usize) {
    let before = state.map;
    state.explode(row, column, radius);
    let gone: Vec<_> =
        squares().filter(|&(row, column)| state.map[row][column] != before[row][column]).collect();
    for (row, column) in gone {
        if let Some(radius) = before[row][column].blast_radius() {
            chain_reaction(state, row, column, radius);
        }
    }
}
