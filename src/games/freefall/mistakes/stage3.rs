//! Mistakes in flipping, and with TNT.

use super::family::Family;
use super::mutant::{MutantProgram, mistake, overhead, shoot, shoot_with, win_unless};
use super::stage2::shift_regardless;
use crate::engine::mistake::Mistake;
use crate::games::freefall::faults::Fault;
use crate::games::freefall::rules::{Command, EMPTY, LASER_POWER, Line, SIZE, State, squares};

pub fn all() -> Vec<Mistake> {
    [flipping(), blasting(), beside_blasts()].into_iter().flatten().collect()
}

fn flipping() -> Vec<Mistake> {
    vec![
        Family::of(mistake(
            "flip",
            "flips-every-time",
            "Your flip works a second time.",
            on!(Command::Flip, |state| state.map.reverse()),
        ))
        .proved_by(Fault::FlippedAgain)
        .done(),
        mistake(
            "flip",
            "flip-swaps-columns-too",
            "Your flip swaps left with right, as well as top with bottom.",
            on!(Command::Flip, |state| {
                if !state.flip_used {
                    state.map.iter_mut().for_each(|row| row.reverse());
                }
                state.obey(Command::Flip);
            }),
        ),
        mistake(
            "flip",
            "flip-misses-middle-rows",
            "Your flip leaves rows 6 and 8 where they are.",
            on!(Command::Flip, |state| {
                if !state.flip_used {
                    state.map.swap(SIZE / 2 - 1, SIZE / 2 + 1);
                }
                state.obey(Command::Flip);
            }),
        ),
    ]
}

fn blasting() -> Vec<Mistake> {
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
    vec![
        mistake(
            "tnt",
            "blast-includes-circle",
            "Your blast includes cells exactly on the circle.",
            blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) <= radius.pow(2)),
        ),
        Family::of(mistake(
            "tnt",
            "blast-is-square",
            "Your blast is a square, not a circle.",
            blast!(|rows, columns, radius| rows.max(columns) < radius),
        ))
        .or(blast!(|rows, columns, radius| rows.max(columns) <= radius))
        .done(),
        Family::of(mistake(
            "tnt",
            "blast-is-diamond",
            "Your blast is a diamond, not a circle.",
            blast!(|rows, columns, radius| rows + columns < radius),
        ))
        .or(blast!(|rows, columns, radius| rows + columns <= radius))
        .done(),
        mistake(
            "tnt",
            "blast-one-too-wide",
            "Your blast's radius is one more than the TNT's value.",
            blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) < (radius + 1).pow(2)),
        ),
        Family::of(mistake(
            "tnt",
            "blast-too-narrow",
            "Your blast stops about one square short of its circle.",
            blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) <= (radius - 1).pow(2)),
        ))
        .or(blast!(|rows, columns, radius| rows.pow(2) + columns.pow(2) < (radius - 1).pow(2)))
        .done(),
        mistake(
            "tnt",
            "blast-sets-off-tnt",
            "Your blast sets off the other TNT that it reaches.",
            on!(Command::Fire, |state| {
                let targets = state.laser_targets();
                shoot_with(state, targets, chain_reaction);
            }),
        ),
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

fn beside_blasts() -> Vec<Mistake> {
    let first_wins = MutantProgram {
        start: |lines, _| State::with_lines(&lines.iter().rev().copied().collect::<Vec<Line>>()),
        ..MutantProgram::NONE
    };
    vec![
        Family::of(mistake(
            "tnt",
            "shot-goes-on-after-blast",
            "After a blast, your shot goes on and destroys more blocks.",
            on!(Command::Fire, |state| {
                for _ in 0..LASER_POWER {
                    let nearest = overhead(state).take(1);
                    shoot(state, nearest);
                }
            }),
        ))
        .or(on!(Command::Fire, |state| {
            // The blast does not count as one of the three.
            let mut stones = 0;
            while let Some(row) = overhead(state).next().filter(|_| stones < LASER_POWER) {
                stones += usize::from(state.map[row][state.player].blast_radius().is_none());
                shoot(state, [row]);
            }
        }))
        .done(),
        mistake(
            "tnt",
            "tnt-behind-three-explodes",
            "Your shot sets off TNT even after it has destroyed three stones.",
            on!(Command::Fire, |state| {
                let is_met = |&(index, row): &(usize, usize)| {
                    index < LASER_POWER || state.map[row][state.player].blast_radius().is_some()
                };
                let rows: Vec<usize> =
                    overhead(state).enumerate().filter(is_met).map(|(_, row)| row).collect();
                shoot(state, rows);
            }),
        ),
        mistake(
            "tnt",
            "win-overlooks-tnt",
            "You announce a win while TNT is left on the map.",
            on!(Command::Fire, |state| {
                state.obey(Command::Fire);
                win_unless(state, |_, _, block| block.blast_radius().is_none());
            }),
        ),
        mistake(
            "tnt",
            "tnt-never-loses",
            "TNT in the bottom row does not lose your game.",
            on!(Command::Shift, |state| {
                match state.map[SIZE - 1]
                    .iter()
                    .all(|&block| block == EMPTY || block.blast_radius().is_some())
                {
                    true => shift_regardless(state),
                    false => state.obey(Command::Shift),
                }
            }),
        ),
        mistake(
            "tnt",
            "earlier-line-wins",
            "Where two lines overlap, you keep the earlier one's blocks.",
            first_wins,
        ),
    ]
}
