//! Mistakes with marching blocks and blocks above the map.

use super::mutant::MutantProgram;
use crate::engine::mistake::{Mistake, mistake};
use crate::games::freefall::faults::Fault;
use crate::games::freefall::rules::{Command, EMPTY, MARCHER, SIZE, SKY_ROWS, State, neighbour, squares};

pub fn all() -> Vec<Mistake> {
    vec![
        mistake("marching", "marches-left-first")
            .saying("Your marching blocks go left when they should go right, and the other way round.")
            .made_by(MutantProgram::starting(|lines, _| State { shifts: 2, ..State::with_lines(lines) }))
            .or_saying(
                "Your marching blocks step sideways on the first shift, when they should go down.",
                MutantProgram::starting(|lines, _| State { shifts: 1, ..State::with_lines(lines) }),
            ),
        mistake("marching", "any-command-advances-march")
            .saying("Commands other than a shift move your marching blocks' pattern on.")
            .made_by(MutantProgram {
                step: |mut state, &command, _| {
                    state.obey(command);
                    state.shifts += usize::from(command != Command::Shift);
                    state
                },
                ..MutantProgram::NONE
            }),
        mistake("marching", "marcher-walks-off-edge")
            .saying("A marching block that cannot step sideways disappears from your map.")
            .made_by(on!(Command::Shift, |state| {
                remove_blocked_marchers(state);
                state.obey(Command::Shift);
            })),
        mistake("marching", "marcher-falls-at-edge")
            .saying("A marching block that cannot step sideways moves down instead of staying put.")
            .made_by(on!(Command::Shift, |state| {
                let before = state.map;
                let edge = remove_blocked_marchers(state);
                state.obey(Command::Shift);
                for (row, column) in
                    squares().filter(|&(row, column)| edge == Some(column) && before[row][column] == MARCHER)
                {
                    state.map[row + 1][column] = MARCHER;
                }
            })),
        mistake("marching", "marcher-loses-collision")
            .saying("When a marching block and a falling block meet, you keep the falling one.")
            .made_by(on!(Command::Shift, |state| {
                let (before, way) = (state.map, sidestep(state));
                state.obey(Command::Shift);
                for (row, column) in squares().filter(|_| way.is_some()) {
                    if let Some(below) =
                        neighbour(row, 1).filter(|_| ![EMPTY, MARCHER].contains(&before[row][column]))
                    {
                        state.map[below][column] = before[row][column];
                    }
                }
            })),
        mistake("above", "sky-one-row-short")
            .saying("A line in row -150 never arrives on your map.")
            .made_by(MutantProgram::starting(|lines, _| {
                let mut state = State::with_lines(lines);
                state.sky.truncate(SKY_ROWS - 1);
                state
            })),
        mistake("above", "win-waits-for-sky")
            .saying("You do not announce a win while blocks wait above the map.")
            .made_by(on!(Command::Fire, |state| {
                state.obey(Command::Fire);
                state.result =
                    state.result.filter(|_| state.sky.iter().flatten().all(|&block| block == EMPTY));
            }))
            .proved_by(Fault::NoWinUnderBlocks),
    ]
}

/// Takes away the marchers that are about to step off the map, and gives their column.
fn remove_blocked_marchers(state: &mut State) -> Option<usize> {
    let edge = if sidestep(state)? < 0 { 0 } else { SIZE - 1 };
    state.map.iter_mut().filter(|row| row[edge] == MARCHER).for_each(|row| row[edge] = EMPTY);
    Some(edge)
}

/// The marchers' next step, if it is sideways and the game is not lost instead.
fn sidestep(state: &State) -> Option<isize> {
    state.next_sidestep().filter(|_| state.map[SIZE - 1].iter().all(|&block| block == EMPTY))
}
