//! Feeding a script to a game.

use std::ops::ControlFlow;

use super::examine::Examiner;
use super::{Game, Script, ScriptError, Seeded, Source};

/// What a correct program prints when it is given this source.
pub fn transcript<G: Game>(source: &Source) -> Result<String, ScriptError> {
    let mut text = String::new();
    Replay::<G>::read(source)?.walk(|step, state| {
        print_step::<G>(step, state, &mut text);
        ControlFlow::Continue(())
    });
    Ok(text)
}

/// The state that this source ends in.
pub fn final_state<G: Game>(source: &Source) -> Result<G::State, ScriptError> {
    Replay::<G>::read(source).map(|replay| replay.last())
}

pub(super) fn print_step<G: Game>(step: usize, state: &G::State, out: &mut String) {
    match step {
        0 => G::print_opening(state, out),
        _ => G::print(state, out),
    }
}

/// A script that is known to play to its end, with its seed.
pub(super) struct Replay<G: Game> {
    pub script: Script<G>,
    pub seed: u64,
    /// Present if the game can classify wrong steps.
    pub as_examiner: Option<fn(&Self) -> &dyn Examiner>,
}

impl<G: Game> Replay<G> {
    pub fn read(source: &Source) -> Result<Self, ScriptError> {
        if let Some(name) = source.options.keys().find(|name| !G::OPTIONS.contains(&name.as_str())) {
            return Err(ScriptError::in_option(
                name,
                crate::base::text::unknown("option", name, G::OPTIONS.iter().copied()),
            ));
        }
        let mut script = G::read(source)?;
        let malformed_rest = script.malformed_rest.take();
        let replay = Self { script, seed: source.seed, as_examiner: None };
        match malformed_rest {
            Some(error) if !G::is_over(&replay.last()) => Err(error),
            _ => Ok(replay),
        }
    }

    fn last(&self) -> G::State {
        self.walk(|_, _| ControlFlow::Continue(()))
    }

    /// Shows `visit` each state with its step, from step 0, and returns the last one shown.
    pub fn walk(&self, mut visit: impl FnMut(usize, &G::State) -> ControlFlow<()>) -> G::State {
        let mut chance = Seeded::new(self.seed);
        let mut state = G::start(&self.script.setup, &mut chance);
        let mut step = 0;
        while visit(step, &state).is_continue() && !G::is_over(&state) {
            let Some(event) = self.script.events.get(step) else { break };
            state = G::step(state, event, &mut chance);
            step += 1;
        }
        state
    }
}
