//! Freefall (UNSW COMP1511): shoot falling stones before they reach the ground.

mod arcade;
mod captions;
mod faults;
mod generator;
mod mistakes;
mod reading;
mod rules;
mod script;
#[cfg(test)]
mod tests;
mod transcript;

use crate::engine::{AnyGame, Assignment, Caption, Chance, Frame, Game, Script, ScriptError, Source};
use rules::{Command, Freefall, Line, State};

pub const GAME: AnyGame = AnyGame {
    generator: Some(generator::GENERATOR),
    mistakes: || &mistakes::ALL,
    hunt_budget: 12_000,
    skin: Some(include_str!("skin.json")),
    ..AnyGame::of::<Freefall>().with_classifier::<Freefall>()
};

impl Game for Freefall {
    type Setup = Vec<Line>;
    type Event = Command;
    type State = State;

    const NAME: &'static str = "freefall";
    const ASSIGNMENT: Assignment = Assignment {
        files: &["freefall.c"],
        builds: &[("default", "gcc -o freefall freefall.c -lm")],
        run: Some("./freefall"),
    };
    const CLOSING_LINES: &'static [&'static str] = &[transcript::WON, transcript::LOST];

    fn start(lines: &Vec<Line>, _: &mut dyn Chance) -> State {
        State::with_lines(lines)
    }

    fn step(mut state: State, command: &Command, _: &mut dyn Chance) -> State {
        state.obey(*command);
        state
    }

    fn is_over(state: &State) -> bool {
        state.result.is_some()
    }

    fn frame(state: &State) -> Frame {
        transcript::frame(state)
    }

    fn read(source: &Source) -> Result<Script<Self>, ScriptError> {
        script::read(&source.script)
    }

    fn write_setup(lines: &Vec<Line>, _seed: u64, out: &mut String) {
        script::write_lines(lines, out);
    }

    fn write_event(command: &Command, out: &mut String) {
        script::write_command(*command, out);
    }

    fn print_opening(state: &State, out: &mut String) {
        out.push_str(transcript::PROMPTS);
        transcript::print(state, out);
    }

    fn print(state: &State, out: &mut String) {
        transcript::print(state, out);
    }

    fn read_frame(printed: &[&str]) -> Option<Frame> {
        transcript::read_frame(printed)
    }

    fn caption_setup(lines: &Vec<Line>) -> Caption {
        captions::setup(lines)
    }

    fn caption(before: &State, command: &Command, after: &State) -> Caption {
        captions::command(before, *command, after)
    }
}
