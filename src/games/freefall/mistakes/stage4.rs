//! Mistakes with marching blocks, blocks above the map, and storms.

use super::mistake;
use crate::engine::mistake::{Mistake, Variation};
use crate::games::freefall::Freefall;
use crate::games::freefall::rules::{
    Command, EMPTY, MARCHER, SIZE, SKY_ROWS, State, neighbour, squares, wind,
};

pub fn all() -> Vec<Mistake> {
    [marching(), above(), storming()].into_iter().flatten().collect()
}

fn marching() -> Vec<Mistake> {
    let counts_commands = Variation::<Freefall> {
        step: |mut state, &command, _| {
            state.obey(command);
            state.shifts += usize::from(command != Command::Shift);
            state
        },
        ..Variation::NONE
    };
    let left_first = Variation::<Freefall> {
        start: |lines, _| State { shifts: 2, ..State::with_lines(lines) },
        ..Variation::NONE
    };
    vec![
        mistake(
            "marching",
            "marches-left-first",
            "Your marching blocks go left when they should go right, and the other way round.",
            left_first,
        ),
        mistake(
            "marching",
            "any-command-advances-march",
            "Commands other than a shift move your marching blocks' pattern on.",
            counts_commands,
        ),
        mistake(
            "marching",
            "marcher-walks-off-edge",
            "A marching block that cannot step sideways disappears from your map.",
            on!(Command::Shift, |state| {
                if let Some(way) = sidestep(state) {
                    let edge = if way < 0 { 0 } else { SIZE - 1 };
                    state.map.iter_mut().filter(|row| row[edge] == MARCHER).for_each(|row| row[edge] = EMPTY);
                }
                state.obey(Command::Shift);
            }),
        ),
        mistake(
            "marching",
            "marcher-loses-collision",
            "When a marching block and a falling block meet, you keep the falling one.",
            on!(Command::Shift, |state| {
                let (before, way) = (state.map, sidestep(state));
                state.obey(Command::Shift);
                for (row, column) in squares().filter(|_| way.is_some()) {
                    if let Some(below) =
                        neighbour(row, 1).filter(|_| ![EMPTY, MARCHER].contains(&before[row][column]))
                    {
                        state.map[below][column] = before[row][column];
                    }
                }
            }),
        ),
    ]
}

/// The marchers' next step, if it is sideways and the game is not lost instead.
fn sidestep(state: &State) -> Option<isize> {
    state.next_sidestep().filter(|_| state.map[SIZE - 1].iter().all(|&block| block == EMPTY))
}

fn above() -> Vec<Mistake> {
    let one_row_short = Variation::<Freefall> {
        start: |lines, _| {
            let mut state = State::with_lines(lines);
            state.sky.truncate(SKY_ROWS - 1);
            state
        },
        ..Variation::NONE
    };
    vec![
        mistake("above", "sky-one-row-short", "A line in row -150 never arrives on your map.", one_row_short),
        mistake(
            "above",
            "win-waits-for-sky",
            "You do not announce a win while blocks wait above the map.",
            on!(Command::Fire, |state| {
                state.obey(Command::Fire);
                state.result =
                    state.result.filter(|_| state.sky.iter().flatten().all(|&block| block == EMPTY));
            }),
        ),
    ]
}

fn storming() -> Vec<Mistake> {
    vec![
        mistake(
            "storm",
            "storms-every-time",
            "Your storm works a second time.",
            on!(Command::Storm(way), |state| {
                state.storm_used = false;
                state.obey(Command::Storm(way));
            }),
        ),
        mistake(
            "storm",
            "invalid-storm-is-free",
            "A storm with an invalid direction does not use up your one storm.",
            on!(Command::Storm(..1 | 5..), |state| _ = state),
        ),
        mistake(
            "storm",
            "storm-moves-one-square",
            "Your storm moves each block by only one square.",
            on!(Command::Storm(way), |state| {
                if let Some(wind) = wind(way).filter(|_| !state.storm_used) {
                    // Blocks downwind go first, so that none moves twice.
                    let mut order: Vec<_> = squares().collect();
                    order.sort_by_key(|&(_, column)| -wind.right * column as isize);
                    for (row, column) in order {
                        let to = neighbour(row, wind.down).zip(neighbour(column, wind.right));
                        if let Some((to_row, to_column)) =
                            to.filter(|&(row, column)| state.map[row][column] == EMPTY)
                        {
                            state.map[to_row][to_column] =
                                std::mem::replace(&mut state.map[row][column], EMPTY);
                        }
                    }
                }
                state.storm_used = true;
            }),
        ),
        mistake(
            "storm",
            "diagonal-storms-swapped",
            "Your two diagonal storms blow in each other's direction.",
            on!(Command::Storm(way @ (2 | 3)), |state| state.obey(Command::Storm(5 - way))),
        ),
    ]
}
