//! Treasure (Curtin COMP1000): reach the treasure before the snake reaches you.

mod arcade;
mod captions;
mod generator;
mod history;
mod level;
mod map;
mod map_file;
mod mistakes;
mod referee;
mod rules;
mod script;
#[cfg(test)]
mod tests;
mod transcript;

use std::sync::Arc;

use crate::engine::{AnyGame, Assignment, Caption, Chance, Frame, Game, Script, ScriptError, Source};
use rules::{DARK, Key, Misuse, Setup, State, Treasure};

pub const GAME: AnyGame = AnyGame {
    referee: Some(referee::referee),
    generator: Some(generator::GENERATOR),
    mistakes: || &mistakes::ALL,
    skin: Some(include_str!("skin.json")),
    ..AnyGame::of::<Treasure>()
};

impl Game for Treasure {
    type Setup = Setup;
    type Event = Key;
    type State = State;

    const NAME: &'static str = "treasure";
    const ASSIGNMENT: Assignment = Assignment {
        files: &[],
        builds: &[("default", "make"), (DARK, "make DARK=1")],
        run: Some("./treasure map.txt"),
    };
    const OPTIONS: &'static [&'static str] = &[DARK, "misuse"];
    const FILES: &'static [&'static str] = &[map_file::NAME];
    const CLOSING_LINES: &'static [&'static str] = &[transcript::WON, transcript::LOST];

    fn start(setup: &Setup, _: &mut dyn Chance) -> State {
        State::new(setup)
    }

    fn step(mut state: State, key: &Key, chance: &mut dyn Chance) -> State {
        state.press(*key, chance);
        state
    }

    fn is_over(state: &State) -> bool {
        state.result().is_some() || state.misuse.is_some()
    }

    fn frame(state: &State) -> Frame {
        transcript::frame(state)
    }

    fn read(source: &Source) -> Result<Script<Self>, ScriptError> {
        let dark = source.flag(DARK)?;
        let ways = [
            ("no-argument", Misuse::NoArgument),
            ("two-arguments", Misuse::TwoArguments),
            ("missing-file", Misuse::MissingFile),
        ];
        let misuse = source.choice("misuse", None, &ways.map(|(word, misuse)| (word, Some(misuse))))?;
        let map = Arc::new(map_file::read(source.file(map_file::NAME)?)?);
        Ok(Script::new(Setup { map, dark, misuse }, script::read(&source.script)?))
    }

    /// A program gets its set-up from the map file and from how it was built.
    fn write_setup(_: &Setup, _seed: u64, _: &mut String) {}

    fn write_event(key: &Key, out: &mut String) {
        out.push(key.0);
    }

    fn write_files(setup: &Setup) -> Vec<(&'static str, String)> {
        vec![(map_file::NAME, map_file::write(&setup.map))]
    }

    fn variant(setup: &Setup) -> Option<&'static str> {
        setup.dark.then_some(DARK)
    }

    fn print(state: &State, out: &mut String) {
        transcript::print(state, out);
    }

    fn read_frame(printed: &[&str]) -> Option<Frame> {
        transcript::read_frame(printed)
    }

    fn caption_setup(setup: &Setup) -> Caption {
        captions::setup(setup)
    }

    fn caption(before: &State, key: &Key, after: &State) -> Caption {
        captions::key(before, *key, after)
    }
}
