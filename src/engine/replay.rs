//! Feeding a script to a game.

use std::ops::ControlFlow;

use super::{Game, Options, Script, ScriptError, Seeded};

/// What a correct program prints when it is given this script.
pub fn transcript<G: Game>(script: &str, options: &Options, seed: u64) -> Result<String, ScriptError> {
    let replay = Replay::<G>::read(script, options, seed)?;
    let mut text = String::new();
    replay.walk(|step, state| {
        print_step::<G>(step, state, &mut text);
        ControlFlow::Continue(())
    });
    Ok(text)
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
    seed: u64,
}

impl<G: Game> Replay<G> {
    pub fn read(text: &str, options: &Options, seed: u64) -> Result<Self, ScriptError> {
        let mut script = G::read_script(text, options)?;
        let malformed_rest = script.malformed_rest.take();
        let replay = Self { script, seed };
        match malformed_rest {
            Some(error) if !G::is_over(&replay.walk(|_, _| ControlFlow::Continue(()))) => Err(error),
            _ => Ok(replay),
        }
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
