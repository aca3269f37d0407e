//! A parsed script.

use super::{Game, ScriptError};

/// A recorded game: its set-up and its events.
pub struct Script<G: Game> {
    pub(crate) setup: G::Setup,
    pub(crate) events: Vec<G::Event>,
    pub(super) malformed_rest: Option<ScriptError>,
}

impl<G: Game> Script<G> {
    /// A script that was read to its end.
    pub fn new(setup: G::Setup, events: Vec<G::Event>) -> Self {
        Self { setup, events, malformed_rest: None }
    }

    /// Notes that the text after the last event is malformed. That is an error
    /// only if the game is still going on when it gets there.
    #[must_use]
    pub fn with_malformed_rest(mut self, error: ScriptError) -> Self {
        self.malformed_rest = Some(error);
        self
    }

    /// The script in the one form in which programs receive it.
    pub(crate) fn canonical(&self, seed: u64) -> String {
        let mut text = String::new();
        G::write_setup(&self.setup, seed, &mut text);
        for event in &self.events {
            G::write_event(event, &mut text);
        }
        text
    }
}
