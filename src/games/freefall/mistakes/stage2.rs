//! Mistakes in shifting, winning and losing.

use super::mutant::{MutantProgram, overhead, win_unless};
use crate::engine::mistake::{Mistake, mistake};
use crate::games::freefall::faults::Fault;
use crate::games::freefall::rules::{Command, EMPTY, GameResult, SIZE, State};

const BOTTOM: usize = SIZE - 1;

pub fn all() -> Vec<Mistake> {
    vec![
        mistake("shift", "top-row-not-emptied")
            .saying("After a shift, your top row still holds the blocks that it had before.")
            .made_by(on!(Command::Shift, |state| {
                let top = state.map[0];
                state.obey(Command::Shift);
                let kept = state.map[0].iter_mut().zip(top).filter(|(now, _)| **now == EMPTY);
                kept.for_each(|(now, before)| *now = before);
            }))
            .proved_by(Fault::TopRowKept),
        mistake("shift", "top-row-lost-in-shift")
            .saying("A shift loses the blocks of row 0 instead of moving them down.")
            .made_by(on!(Command::Shift, |state| {
                if !is_doomed(state) {
                    state.map[0].fill(EMPTY);
                }
                state.obey(Command::Shift);
            })),
        mistake("win", "win-overlooks-bottom-row")
            .saying("You announce a win while a block is left in the bottom row.")
            .made_by(on!(Command::Fire, |state| {
                state.obey(Command::Fire);
                win_unless(state, |row, _, _| row != BOTTOM);
            })),
        mistake("win", "win-overlooks-other-columns")
            .saying("You announce a win as soon as the player's own column is empty.")
            .made_by(on!(Command::Fire, |state| {
                state.obey(Command::Fire);
                state.result = overhead(state).next().is_none().then_some(GameResult::Won);
            })),
        mistake("win", "plays-on-after-win")
            .saying("After `Game Won!` your program goes on reading commands.")
            .made_by(MutantProgram {
                step: afresh,
                is_over: |state| state.result == Some(GameResult::Lost),
                ..MutantProgram::NONE
            }),
        mistake("lose", "loses-on-arrival")
            .saying("You end the game one shift early, as soon as a block arrives in the bottom row.")
            .made_by(on!(Command::Shift, |state| {
                state.obey(Command::Shift);
                state.result = is_doomed(state).then_some(GameResult::Lost);
            }))
            .or(on!(Command::Shift, |state| {
                shift_regardless(state);
                state.result = is_doomed(state).then_some(GameResult::Lost);
            })),
        mistake("lose", "shifts-when-lost")
            .saying("When the game is lost, you shift the map before you print it.")
            .made_by(on!(Command::Shift, |state| {
                let result = is_doomed(state).then_some(GameResult::Lost);
                shift_regardless(state);
                state.result = result;
            }))
            .or(on!(Command::Shift, |state| if is_doomed(state) {
                state.map.rotate_right(1);
                state.result = Some(GameResult::Lost);
            } else {
                state.obey(Command::Shift);
            })),
        mistake("lose", "never-loses")
            .saying("Blocks drop off the bottom of your map, and the game goes on.")
            .made_by(on!(Command::Shift, |state| shift_regardless(state))),
        mistake("lose", "plays-on-after-loss")
            .saying("After `Game Lost!` your program goes on reading commands.")
            .made_by(MutantProgram {
                step: afresh,
                is_over: |state| state.result == Some(GameResult::Won),
                ..MutantProgram::NONE
            }),
    ]
}

fn is_doomed(state: &State) -> bool {
    state.map[BOTTOM].iter().any(|&block| block != EMPTY)
}

/// The bottom row drops off the map.
pub fn shift_regardless(state: &mut State) {
    state.map[BOTTOM].fill(EMPTY);
    state.obey(Command::Shift);
}

/// A step that forgets that the game has ended.
fn afresh(mut state: State, command: &Command, _: &mut dyn crate::engine::Chance) -> State {
    state.result = None;
    state.obey(*command);
    state
}
