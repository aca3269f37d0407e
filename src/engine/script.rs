//! A parsed script, and what can be wrong with one.

use std::collections::BTreeMap;

use super::Game;

/// A case's `options`, or the `--set` pairs of `replay`.
pub type Options = BTreeMap<String, String>;

/// A recorded game: its set-up and its events.
pub struct Script<G: Game> {
    pub(super) setup: G::Setup,
    pub(super) events: Vec<G::Event>,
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
    pub fn canonical(&self) -> String {
        let mut text = String::new();
        G::write_setup(&self.setup, &mut text);
        for event in &self.events {
            G::write_event(event, &mut text);
            text.push('\n');
        }
        text
    }
}

/// Why a script cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ScriptError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl ScriptError {
    /// An error at `line`, counted from 1.
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}
