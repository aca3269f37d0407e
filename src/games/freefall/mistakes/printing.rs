//! Mistakes in when the map is printed, and in stopping at the end of the input.

use std::ops::ControlFlow;

use super::mutant::MutantProgram;
use crate::engine::mistake::{Mistake, Mutant, mistake};
use crate::engine::{Game, Source};
use crate::games::freefall::faults::{Fault, Outcome};
use crate::games::freefall::rules::{Command, Freefall, GameResult, State};
use crate::games::freefall::{script, transcript};

pub fn all() -> Vec<Mistake> {
    let skips = |is_skipped| Boards { is_skipped, at_end: AtEnd::Stops };
    vec![
        mistake("ending", "board-after-end-of-input")
            .saying("When the input runs out, your program prints one more board.")
            .made_by(Boards { is_skipped: |_, _| false, at_end: AtEnd::PrintsAgain }),
        mistake("ending", "repeats-last-command")
            .saying("When the input runs out, your program carries out its last command again.")
            .made_by(Boards { is_skipped: |_, _| false, at_end: AtEnd::RepeatsCommand }),
        mistake("move", "no-board-after-invalid-move")
            .saying("You print no board after a move whose direction is invalid.")
            .made_by(skips(|_, command| matches!(command, Command::Move(..=-2 | 0 | 2..))))
            .or_saying(
                "You print no board after a move that leaves the player where it was.",
                skips(|state, command| {
                    let mut after = state.clone();
                    after.obey(command);
                    matches!(command, Command::Move(_)) && after.player == state.player
                }),
            ),
        mistake("win", "no-board-before-win")
            .saying("You print `Game Won!` without the last map before it.")
            .made_by(MutantProgram::printing(|step, state, out| match state.result {
                Some(GameResult::Won) => out.extend([transcript::WON, "\n"]),
                _ => (MutantProgram::NONE.print)(step, state, out),
            }))
            .proved_by(Fault::MessageBeforeBoard { result: Outcome::Win }),
        mistake("lose", "no-board-before-loss")
            .saying("You print `Game Lost!` without the last map before it.")
            .made_by(MutantProgram::printing(|step, state, out| match state.result {
                Some(GameResult::Lost) => out.extend([transcript::LOST, "\n"]),
                _ => (MutantProgram::NONE.print)(step, state, out),
            }))
            .proved_by(Fault::MessageBeforeBoard { result: Outcome::Loss }),
        mistake("flip", "no-board-after-second-flip")
            .saying("You print no board after a second flip.")
            .made_by(skips(|state, command| command == Command::Flip && state.flip_used)),
    ]
}

/// The right game, with a board too few or too many.
struct Boards {
    /// It is given the state before the command.
    is_skipped: fn(&State, Command) -> bool,
    at_end: AtEnd,
}

/// What happens at the end of the input, if the game is not over.
#[derive(PartialEq)]
enum AtEnd {
    Stops,
    PrintsAgain,
    RepeatsCommand,
}

impl Mutant for Boards {
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(script) = script::read(&source.script) else { return };
        let (mut state, mut text) = (State::with_lines(&script.setup), String::new());
        Freefall::print_opening(&state, &mut text);
        let repeated = script.events.last().filter(|_| self.at_end == AtEnd::RepeatsCommand);
        for &command in script.events.iter().chain(repeated) {
            if sink(&text).is_break() || state.result.is_some() {
                return;
            }
            let is_skipped = (self.is_skipped)(&state, command);
            state.obey(command);
            text.clear();
            if !is_skipped {
                Freefall::print(&state, &mut text);
            }
        }
        if self.at_end == AtEnd::PrintsAgain && state.result.is_none() {
            Freefall::print(&state, &mut text);
        }
        let _ = sink(&text);
    }
}
