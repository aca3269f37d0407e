//! A program written in Rust that answers the referee as `game.rkt` would.

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use crate::engine::referee::racket::{CallError, Racket, Site};
use crate::engine::{Chance, Seeded};
use crate::games::bricks::{Cell, Grid};
use crate::games::tetra::piece::Shape;
use crate::games::tetra::rules::{Event, HEIGHT, Mode, Setup, State, WIDTH, cells};
use crate::games::tetra::script::{EVENTS, word};

/// The side of a brick, in tenths of a pixel.
const SIDE: i32 = 100;

/// What a program does with one event.
pub trait Step: Fn(&mut State, Event, &mut dyn Chance) + Send + Sync + 'static {}

impl<F: Fn(&mut State, Event, &mut dyn Chance) + Send + Sync + 'static> Step for F {}

/// How a program behaves.
#[derive(Clone)]
pub struct Behaviour {
    /// Alters each new piece.
    pub deal: fn(&mut State, &mut dyn Chance),
    pub step: Arc<dyn Step>,
    /// Whether making this new piece never ends.
    pub hangs: fn(&State) -> bool,
}

impl Behaviour {
    pub fn right() -> Self {
        Self { deal: |_, _| {}, step: Arc::new(State::obey), hangs: |_| false }
    }

    pub fn start(&self, setup: &Setup, chance: &mut dyn Chance) -> State {
        let mut state = State::new(setup, chance);
        (self.deal)(&mut state, chance);
        state
    }

    pub fn obey(&self, state: &mut State, event: Event, chance: &mut dyn Chance) {
        let landed = state.landed;
        (self.step)(state, event, chance);
        if state.landed > landed {
            (self.deal)(state, chance);
        }
    }
}

/// Like a student's, it deals its own pieces onto an empty grid, whatever the case says.
pub struct StandIn<'a> {
    behaviour: Behaviour,
    /// What the referee has asked to have kept, which lasts from case to case.
    notes: &'a OnceLock<Value>,
    /// Programs that differ in this have different random numbers.
    luck: u64,
    chance: Seeded,
    state: State,
}

impl<'a> StandIn<'a> {
    pub fn new(behaviour: Behaviour, mode: Mode, luck: u64, notes: &'a OnceLock<Value>) -> Self {
        let setup =
            Setup { mode, shapes: Shape::classic(), pieces: vec![], pile: Grid::empty(WIDTH, HEIGHT) };
        let mut chance = Seeded::new(luck);
        Self { state: behaviour.start(&setup, &mut chance), behaviour, notes, luck, chance }
    }

    fn reseed(&mut self, seed: u64) {
        self.chance = Seeded::new(seed + (self.luck << 20));
    }

    fn dealt(&self, state: State) -> Result<State, CallError> {
        if (self.behaviour.hangs)(&state) { Err(CallError::Timeout(Site::default())) } else { Ok(state) }
    }

    fn scene(&self) -> Value {
        let State { piece, pile, is_over, .. } = &self.state;
        let scene = format!("0 0 {} {}", WIDTH as i32 * SIDE, HEIGHT as i32 * SIDE);
        let mut marks = String::new();
        for (cell, letter) in cells(piece).map(|cell| (cell, piece.letter)).chain(pile.bricks()) {
            let (Cell { row, column }, paint, shows) =
                (cell, u32::from(letter), u8::from(pile.contains(cell)));
            let (left, top) = (column * SIDE, row * SIDE);
            // Writing to a String cannot fail.
            let _ = write!(marks, "{left} {top} {} {} {paint} 2 {shows} {scene} ", left + SIDE, top + SIDE);
        }
        json!({"marks": marks, "over": is_over})
    }
}

impl Racket for StandIn<'_> {
    fn ask(&mut self, request: &Value) -> Result<Value, CallError> {
        let number = |name: &str| request[name].as_u64().unwrap_or(0);
        match request["do"].as_str().unwrap_or_default() {
            "entries" => return Ok(json!([{"label": "(main)", "guess": false}])),
            "recall" => return Ok(self.notes.get().cloned().unwrap_or_default()),
            "keep" => {
                self.notes.get_or_init(|| request["notes"].clone());
                return Ok(Value::Null);
            }
            "reseed" => {
                self.reseed(number("seed"));
                return Ok(Value::Null);
            }
            "start" => {
                self.reseed(number("seed"));
                let state = self.behaviour.start(&self.state.setup, &mut self.chance);
                self.state = self.dealt(state)?;
            }
            key => {
                let mut state = self.state.clone();
                let event = EVENTS.into_iter().find(|&event| word(event) == key);
                for event in event.into_iter().cycle().take(number("times") as usize) {
                    let landed = state.landed;
                    if !state.is_over {
                        self.behaviour.obey(&mut state, event, &mut self.chance);
                    }
                    if state.landed > landed {
                        state = self.dealt(state)?;
                    }
                }
                self.state = state;
            }
        }
        Ok(self.scene())
    }
}
