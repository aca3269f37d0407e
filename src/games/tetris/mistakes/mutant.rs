//! The parts from which a Tetris program with one mistake is made.

use crate::engine::mistake::{GameMutant, Mutant};
use crate::engine::{Chance, Game};
use crate::games::tetris::rules::{Effects, Event, State, Tetris};

pub type MutantProgram = GameMutant<Tetris>;

pub fn stepping(step: impl Fn(State, &Event, &mut dyn Chance) -> State + Send + Sync) -> impl Mutant {
    let MutantProgram { start, is_over, print, .. } = MutantProgram::NONE;
    GameMutant::<Tetris, _> { start, step, is_over, print }
}

/// The state after an event that does only this.
pub fn instead(mut state: State, change: impl FnOnce(&mut State)) -> State {
    state.effects = Effects::default();
    change(&mut state);
    state
}

/// The right step, but with this for each tick while gravity is on.
pub fn ticking(
    state: State,
    event: &Event,
    chance: &mut dyn Chance,
    tick: impl Fn(&mut State, &mut dyn Chance),
) -> State {
    match *event {
        Event::Tick if state.gravity => instead(state, |state| tick(state, chance)),
        Event::Wait { milliseconds } if state.gravity => instead(state, |state| {
            state.clock += milliseconds;
            while state.take_delay() {
                tick(state, chance);
            }
        }),
        _ => Tetris::step(state, event, chance),
    }
}

/// The right step, but with this for each landing.
pub fn landing(
    state: State,
    event: &Event,
    chance: &mut dyn Chance,
    land: impl Fn(&mut State, &mut dyn Chance),
) -> State {
    ticking(state, event, chance, |state, chance| {
        if state.fits(state.piece.moved(1, 0)) { state.tick(chance) } else { land(state, chance) }
    })
}

pub fn on_landing(land: impl Fn(&mut State, &mut dyn Chance) + Send + Sync) -> impl Mutant {
    stepping(move |state, event, chance| landing(state, event, chance, &land))
}

/// The right step, but amended once a landing's rows have been cleared, given how things stood before.
pub fn on_settling(amend: fn(&State, &mut State, &mut dyn Chance)) -> impl Mutant {
    on_landing(move |state, chance| {
        let before = state.clone();
        state.settle();
        amend(&before, state, chance);
        state.bring_next(chance);
    })
}

/// The right step, but each reset is then amended, given how the lost game stood.
pub fn on_reset(amend: fn(&State, &mut State, &mut dyn Chance)) -> impl Mutant {
    on_landing(move |state, chance| {
        state.settle();
        let (lost, is_lost) = (state.clone(), !state.fits(state.entering()));
        state.bring_next(chance);
        if is_lost {
            amend(&lost, state, chance);
        }
    })
}
