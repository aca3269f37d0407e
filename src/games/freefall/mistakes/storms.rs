//! Mistakes with gravity storms.

use super::family::Family;
use super::mutant::{MutantProgram, mistake};
use crate::engine::mistake::Mistake;
use crate::games::freefall::faults::Fault;
use crate::games::freefall::rules::{Command, EMPTY, neighbour, squares, wind};

/// A storm that does nothing in these directions, though it is used up.
macro_rules! lacking {
    ($directions:pat) => {
        on!(Command::Storm($directions), |state| state.storm_used = true)
    };
}

pub fn all() -> Vec<Mistake> {
    vec![
        Family::of(mistake(
            "storm",
            "storms-every-time",
            "Your storm works a second time.",
            on!(Command::Storm(way), |state| {
                state.storm_used = false;
                state.obey(Command::Storm(way));
            }),
        ))
        .proved_by(Fault::StormedAgain)
        .done(),
        Family::of(mistake(
            "storm",
            "invalid-storm-is-free",
            "A storm with an invalid direction does not use up your one storm.",
            on!(Command::Storm(..1 | 5..), |state| _ = state),
        ))
        .proved_by(Fault::InvalidStormWasFree)
        .done(),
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
        mistake(
            "storm",
            "left-and-right-storms-swapped",
            "Your left and right storms blow in each other's direction.",
            on!(Command::Storm(way @ (1 | 4)), |state| state.obey(Command::Storm(5 - way))),
        ),
        Family::of(mistake(
            "storm",
            "storm-directions-missing",
            "Your storm does nothing to the right, or on either diagonal.",
            lacking!(2..=4),
        ))
        .or_saying("Your storm does nothing on either diagonal.", lacking!(2 | 3))
        .or_saying("Your storm does nothing to the top right.", lacking!(3))
        .or_saying("Your storm does nothing to the top left.", lacking!(2))
        .done(),
        Family::of(mistake("storm", "no-storm", "Your program has no gravity storm.", lacking!(_)))
            .not_written()
            .done(),
    ]
}
