//! Tetris, as a graphics lab sets it, played through the line protocol of `docs/games/tetris-protocol.md`.

mod arcade;
mod captions;
mod classify;
mod clearing;
mod faults;
mod generator;
mod mistakes;
mod piece;
mod rules;
mod script;
#[cfg(test)]
mod tests;
mod transcript;

use super::bricks::text;
use crate::engine::{AnyGame, Assignment, Caption, Chance, Frame, Game, Script, ScriptError, Source};
use rules::{Event, Setup, State, Tetris};

pub const GAME: AnyGame = AnyGame {
    generator: Some(generator::GENERATOR),
    hunt_budget: 400,
    mistakes: || &mistakes::ALL,
    skin: Some(include_str!("skin.json")),
    ..AnyGame::of::<Tetris>().with_classifier::<Tetris>()
};

impl Game for Tetris {
    type Setup = Setup;
    type Event = Event;
    type State = State;

    const NAME: &'static str = "tetris";
    const ASSIGNMENT: Assignment = Assignment {
        files: &[],
        builds: &[("default", "if [ -f Makefile ] || [ -f makefile ]; then make; fi")],
        run: Some("./tetris"),
    };
    const OPTIONS: &'static [&'static str] =
        &["width", "height", "pieces", "clear", "size", "mountains", "level", "multiply", "show"];
    /// A wrong frame may add `game over`.
    const SPARE_LINES: usize = 1;

    fn start(setup: &Setup, chance: &mut dyn Chance) -> State {
        State::new(setup, chance)
    }

    fn step(mut state: State, event: &Event, chance: &mut dyn Chance) -> State {
        state.obey(*event, chance);
        state
    }

    /// A game that is lost starts anew.
    fn is_over(_: &State) -> bool {
        false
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
        out.extend([&script::line(*event), "\n"]);
    }

    fn print(state: &State, out: &mut String) {
        text::print(&transcript::frame(state), out);
    }

    fn read_frame(printed: &[&str]) -> Option<Frame> {
        text::read_frame(printed, "score ")
    }

    fn caption_setup(setup: &Setup) -> Caption {
        captions::setup(setup)
    }

    fn caption(before: &State, event: &Event, after: &State) -> Caption {
        captions::event(before, *event, after)
    }
}
