//! A Racket program, as a referee sees it.

use serde_json::Value;

use super::{FaultKind, Ruling, Violation};
use crate::text::clip;

pub trait RacketReferee: Send + Sync {
    /// The text of the game's Racket module, which is the same for all its cases. It may
    /// require `student.rkt`, and provides `(answer student request)`, from JSON to JSON.
    /// It may provide `wanted`, the names by which to tell the program from other files.
    fn module(&self) -> &'static str;
    /// The name and text of each further module that it requires.
    fn other_modules(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// Other cases may have run in the same process, and must make no difference.
    fn judge(&self, program: &mut dyn Racket) -> Ruling;
}

/// A submission that has been loaded.
pub trait Racket {
    /// What the game's module answers. Each request has the case's limits to itself.
    fn ask(&mut self, request: &Value) -> Result<Value, Trouble>;
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[serde(tag = "code", content = "error", rename_all = "kebab-case")]
pub enum Trouble {
    /// The student's code raised this error.
    #[error("it stopped with an error: {}", first_line(.0))]
    Raised(String),
    #[error("it did not finish in time")]
    Timeout,
    #[error("it used up its memory")]
    Memory,
    /// The run is over for the harness's own reasons, and the ruling will not be used.
    #[error("the run was halted")]
    Halted,
}

fn first_line(error: &str) -> String {
    clip(error.lines().next().unwrap_or_default(), 200)
}

impl FaultKind for Trouble {
    fn hint(&self) -> Option<&'static str> {
        matches!(self, Self::Timeout | Self::Memory)
            .then_some("This usually means a function that calls itself for ever.")
    }

    fn distinction(&self) -> String {
        if let Self::Raised(error) = self { first_line(error) } else { String::new() }
    }
}

impl Violation {
    /// For a step that met trouble. Its verdict is then `crash`, `timeout` or `memory-limit`.
    pub fn troubled(step: usize, input: impl Into<String>, trouble: &Trouble) -> Self {
        let quote = match trouble {
            Trouble::Raised(error) if error.contains('\n') => Some(("Racket said:", error.clone())),
            _ => None,
        };
        Self { step, input: input.into(), quote, ..Self::new(trouble.clone()) }
    }
}
