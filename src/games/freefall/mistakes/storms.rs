//! Mistakes with gravity storms.

use super::mutant::MutantProgram;
use crate::engine::mistake::{Mistake, mistake};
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
        mistake("storm", "storms-every-time")
            .saying("Your storm works a second time.")
            .made_by(on!(Command::Storm(way), |state| {
                state.storm_used = false;
                state.obey(Command::Storm(way));
            }))
            .proved_by(Fault::StormedAgain),
        mistake("storm", "invalid-storm-is-free")
            .saying("A storm with an invalid direction does not use up your one storm.")
            .made_by(on!(Command::Storm(..1 | 5..), |state| _ = state))
            .proved_by(Fault::InvalidStormWasFree),
        mistake("storm", "storm-moves-one-square")
            .saying("Your storm moves each block by only one square.")
            .made_by(on!(Command::Storm(way), |state| {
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
            })),
        mistake("storm", "diagonal-storms-swapped")
            .saying("Your two diagonal storms blow in each other's direction.")
            .made_by(on!(Command::Storm(way @ (2 | 3)), |state| state.obey(Command::Storm(5 - way)))),
        mistake("storm", "left-and-right-storms-swapped")
            .saying("Your left and right storms blow in each other's direction.")
            .made_by(on!(Command::Storm(way @ (1 | 4)), |state| state.obey(Command::Storm(5 - way)))),
        mistake("storm", "storm-directions-missing")
            .saying("Your storm does nothing to the right, or on either diagonal.")
            .made_by(lacking!(2..=4))
            .or_saying("Your storm does nothing on either diagonal.", lacking!(2 | 3))
            .or_saying("Your storm does nothing to the top right.", lacking!(3))
            .or_saying("Your storm does nothing to the top left.", lacking!(2)),
        mistake("storm", "no-storm")
            .saying("Your program has no gravity storm.")
            .made_by(lacking!(_))
            .not_written(),
    ]
}
