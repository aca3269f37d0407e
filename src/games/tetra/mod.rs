//! Tetra (Northeastern Fundies 1): one falling piece, and the full game that grows from it.

mod arcade;
mod captions;
mod generator;
mod mistakes;
mod piece;
mod referee;
mod rules;
mod script;
#[cfg(test)]
mod tests;
mod trace;
mod transcript;

use super::bricks::text;
use crate::engine::{AnyGame, Assignment, Caption, Chance, Frame, Game, Script, ScriptError, Source};
use rules::{Event, Setup, State, Tetra};

pub const GAME: AnyGame = AnyGame {
    referee: Some(referee::referee),
    generator: Some(generator::GENERATOR),
    mistakes: || &mistakes::ALL,
    skin: Some(include_str!("skin.json")),
    ..AnyGame::of::<Tetra>()
};

impl Game for Tetra {
    type Setup = Setup;
    type Event = Event;
    type State = State;

    const NAME: &'static str = "tetra";
    const ASSIGNMENT: Assignment = Assignment { files: &[], builds: &[], run: None };
    const OPTIONS: &'static [&'static str] = &["mode", "pieces", "shapes"];
    const CLOSING_LINES: &'static [&'static str] = &[transcript::GAME_OVER];

    fn start(setup: &Setup, chance: &mut dyn Chance) -> State {
        State::new(setup, chance)
    }

    fn step(mut state: State, event: &Event, chance: &mut dyn Chance) -> State {
        state.obey(*event, chance);
        state
    }

    fn is_over(state: &State) -> bool {
        state.is_over
    }

    fn frame(state: &State) -> Frame {
        transcript::frame(state)
    }

    fn read(source: &Source) -> Result<Script<Self>, ScriptError> {
        script::read(source)
    }

    fn write_setup(setup: &Setup, seed: u64, out: &mut String) {
        script::write_setup(setup, seed, out);
    }

    fn write_event(event: &Event, out: &mut String) {
        out.extend([script::word(*event), "\n"]);
    }

    fn print(state: &State, out: &mut String) {
        transcript::print(state, out);
    }

    fn read_frame(printed: &[&str]) -> Option<Frame> {
        let mut frame = text::read_frame(printed, "piece ")?;
        frame.notes.retain(|note| note != transcript::GAME_OVER);
        Some(frame)
    }

    fn caption_setup(setup: &Setup) -> Caption {
        captions::setup(setup)
    }

    fn caption(before: &State, event: &Event, after: &State) -> Caption {
        captions::event(before, *event, after)
    }
}
