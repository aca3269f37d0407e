//! Playing a game live: keys, mouse and elapsed time become events, which are recorded.

use std::time::Duration;

use super::lines::MAX_EVENTS;
use super::replay::Replay;
use super::{Canvas, Game, ScriptError, Seeded, Source};

/// How a [`Game`] looks and is controlled. It is as pure as the game is.
pub trait Arcade: Game {
    /// What the display remembers and the rules do not: timers, aim and animations.
    type View: Default;

    /// Each key, and what it does. `q`, Esc and `p` are taken, to quit and pause.
    const KEYS: &'static [(&'static str, &'static str)];

    /// The built-in level: a source with no events, which may vary with the seed.
    fn level(seed: u64) -> Source;
    /// The events that an input asks for. Time goes on passing after the game is over.
    fn respond(view: &mut Self::View, state: &Self::State, input: Input) -> Vec<Self::Event>;
    /// Sees each step, to start animations.
    fn notice(view: &mut Self::View, before: &Self::State, event: &Self::Event, after: &Self::State);
    /// With the default options this fits 80 columns by 22 rows.
    fn draw(view: &Self::View, state: &Self::State) -> Canvas;
    /// Writes events as lines that can follow the level's script.
    fn write_script(events: &[Self::Event], out: &mut String);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The place is on the canvas, and may lie outside it.
    Mouse {
        action: MouseAction,
        column: i32,
        row: i32,
    },
    Elapsed(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Enter,
    Char(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press,
    Drag,
    Release,
}

/// Turns elapsed time into ticks.
#[derive(Default)]
pub struct Ticker(Duration);

impl Ticker {
    /// How many whole periods have now gone by.
    pub fn ticks(&mut self, elapsed: Duration, period: Duration) -> usize {
        self.0 += elapsed;
        let ticks = self.0.as_nanos().checked_div(period.as_nanos()).unwrap_or(0) as u32;
        self.0 -= period * ticks;
        ticks as usize
    }
}

/// A game being played, with its types erased.
pub trait DynLiveGame {
    fn feed(&mut self, input: Input);
    fn draw(&self) -> Canvas;
    /// The level with all that has been played, which replays to the present state.
    fn source(&self) -> Source;
}

pub(super) struct LiveGame<G: Arcade> {
    level: Source,
    /// How many more events a script may hold.
    room: usize,
    played: Vec<G::Event>,
    state: G::State,
    chance: Seeded,
    view: G::View,
}

impl<G: Arcade> LiveGame<G> {
    /// Any events that `level` already has are played first.
    pub fn start(level: &Source) -> Result<Self, ScriptError> {
        let script = Replay::<G>::read(level)?.script;
        let mut chance = Seeded::new(level.seed);
        let mut state = G::start(&script.setup, &mut chance);
        for event in &script.events {
            state = if G::is_over(&state) { state } else { G::step(state, event, &mut chance) };
        }
        let room = MAX_EVENTS.saturating_sub(script.events.len());
        Ok(Self { level: level.clone(), room, played: Vec::new(), state, chance, view: G::View::default() })
    }
}

impl<G: Arcade> DynLiveGame for LiveGame<G> {
    fn feed(&mut self, input: Input) {
        for event in G::respond(&mut self.view, &self.state, input) {
            if G::is_over(&self.state) || self.played.len() == self.room {
                return;
            }
            let after = G::step(self.state.clone(), &event, &mut self.chance);
            G::notice(&mut self.view, &self.state, &event, &after);
            self.state = after;
            self.played.push(event);
        }
    }

    fn draw(&self) -> Canvas {
        G::draw(&self.view, &self.state)
    }

    fn source(&self) -> Source {
        let mut source = self.level.clone();
        if !source.script.is_empty() && !source.script.ends_with('\n') {
            source.script.push('\n');
        }
        G::write_script(&self.played, &mut source.script);
        source
    }
}
