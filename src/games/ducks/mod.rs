//! Mildly Annoyed Ducks (Utah CS 1410): fling a duck from a slingshot at walls of blocks.

mod arcade;
mod captions;
mod colour;
mod generator;
mod launch;
mod mistakes;
mod part;
mod picture;
mod referee;
mod rules;
mod script;
#[cfg(test)]
mod tests;
mod transcript;

use crate::engine::{AnyGame, Assignment, Caption, Chance, Frame, Game, Script, ScriptError, Source};
use rules::{Ducks, Event, Setup, State};
use transcript::Report;

pub const GAME: AnyGame = AnyGame {
    referee: Some(referee::referee),
    generator: Some(generator::GENERATOR),
    mistakes: || &mistakes::ALL,
    skin: Some(include_str!("skin.json")),
    ..AnyGame::of::<Ducks>()
};

impl Game for Ducks {
    type Setup = Setup;
    type Event = Event;
    type State = State;

    const NAME: &'static str = "ducks";
    const ASSIGNMENT: Assignment = Assignment { files: &[], builds: &[], run: None };
    const SPARE_LINES: usize = script::MAX_BLOCKS;

    fn start(setup: &Setup, _: &mut dyn Chance) -> State {
        State::new(setup)
    }

    fn step(state: State, event: &Event, _: &mut dyn Chance) -> State {
        state.after(*event)
    }

    /// The handout's game has no end, even with no block left.
    fn is_over(_: &State) -> bool {
        false
    }

    fn frame(state: &State) -> Frame {
        picture::frame(&Report::of(state))
    }

    fn read(source: &Source) -> Result<Script<Self>, ScriptError> {
        script::read(&source.script)
    }

    fn write_setup(setup: &Setup, _seed: u64, out: &mut String) {
        script::write_setup(setup, out);
    }

    fn write_event(event: &Event, out: &mut String) {
        out.extend([&script::event_line(*event), "\n"]);
    }

    fn print(state: &State, out: &mut String) {
        Report::of(state).print(out);
    }

    fn read_frame(printed: &[&str]) -> Option<Frame> {
        Report::read(printed).as_ref().map(picture::frame)
    }

    fn caption_setup(_: &Setup) -> Caption {
        captions::setup()
    }

    fn caption(before: &State, event: &Event, after: &State) -> Caption {
        captions::event(before, *event, after)
    }
}
