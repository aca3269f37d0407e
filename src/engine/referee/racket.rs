//! A Racket program, as a referee sees it.

use serde_json::Value;

use super::{Foul, Ruling};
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The student's code raised this error.
    Raised(String),
    Timeout,
    Memory,
    /// The run is over for the harness's own reasons, and the ruling will not be used.
    Halted,
}

impl Trouble {
    /// What went wrong, in one line.
    pub fn fault(&self) -> String {
        match self {
            Self::Raised(error) => {
                format!("it stopped with an error: {}", clip(error.lines().next().unwrap_or_default(), 200))
            }
            Self::Timeout => "it did not finish in time".into(),
            Self::Memory => "it used up its memory".into(),
            Self::Halted => "the run was halted".into(),
        }
    }
}

impl Foul {
    /// For a step that met trouble. The case's verdict is then `crash`, `timeout` or `memory-limit`.
    pub fn troubled(step: usize, input: impl Into<String>, trouble: &Trouble) -> Self {
        let remark = match trouble {
            Trouble::Timeout | Trouble::Memory => {
                Some("This usually means a function that calls itself for ever.".into())
            }
            Trouble::Raised(_) | Trouble::Halted => None,
        };
        let quote = match trouble {
            Trouble::Raised(error) if error.contains('\n') => Some(("Racket said:", error.clone())),
            _ => None,
        };
        let (input, fault, remarks) = (input.into(), trouble.fault(), remark.into_iter().collect());
        Self { step, input, fault, remarks, quote, ..Self::default() }
    }
}
