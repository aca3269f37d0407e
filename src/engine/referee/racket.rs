//! A Racket program, as a referee sees it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FaultKind, RefereeResult, Violation};
use crate::base::text::clip;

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
    fn judge(&self, program: &mut dyn Racket) -> RefereeResult;
}

/// A submission that has been loaded.
pub trait Racket {
    /// What the game's module answers. Each request has the case's limits to itself.
    fn ask(&mut self, request: &Value) -> Result<Value, CallError>;
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum CallError {
    #[error("it stopped with an error{}: {}", .0.site, first_line(&.0.error))]
    Raised(Raised),
    /// A loop is stopped long before the time limit, and sooner still when it has been met before.
    #[error("it did not finish in time{0}")]
    Timeout(Site),
    #[error("it used up its memory{0}")]
    Memory(Site),
    /// The run is over for the harness's own reasons, and the referee's result will not be used.
    #[error("the run was halted")]
    Halted,
}

/// An error that the student's code raised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raised {
    pub error: String,
    #[serde(flatten)]
    pub site: Site,
}

/// The student's top-level function that was running, if one was, and the line on which it starts.
/// It displays as the end of a sentence, or as nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub function: Option<String>,
    pub line: Option<usize>,
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.function, self.line) {
            (Some(function), Some(line)) => write!(out, " in `{}` (line {line})", clip(function, 60)),
            _ => Ok(()),
        }
    }
}

fn first_line(error: &str) -> String {
    clip(error.lines().next().unwrap_or_default(), 200)
}

impl FaultKind for CallError {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::Timeout(site) | Self::Memory(site) if site.function.is_some() => Some(
                "That function was still running when it was stopped. Check that it comes to an end for \
                 every input, and for every random number that it may get.",
            ),
            _ => None,
        }
    }

    /// One slip raises errors about many values, so an error is known by its function and by
    /// what Racket puts before the colon, which is the operation that failed.
    fn distinction(&self) -> String {
        match self {
            Self::Raised(Raised { error, site }) if site.function.is_none() => first_line(error),
            Self::Raised(Raised { error, site }) => {
                format!("{}{site}", error.split_once(": ").map_or("", |(operation, _)| operation))
            }
            Self::Timeout(site) | Self::Memory(site) => site.to_string(),
            Self::Halted => String::new(),
        }
    }
}

impl Violation {
    /// For a step that met trouble. Its verdict is then `crash`, `timeout` or `memory-limit`.
    pub fn troubled(step: usize, input: impl Into<String>, call_error: &CallError) -> Self {
        let quote = match call_error {
            CallError::Raised(Raised { error, .. }) if error.contains('\n') => {
                Some(("Racket said:", error.clone()))
            }
            _ => None,
        };
        Self { step, input: input.into(), quote, ..Self::new(call_error.clone()) }
    }
}
