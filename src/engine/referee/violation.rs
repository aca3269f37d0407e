//! A broken rule as data: a code and its details.
//!
//! Points, hints, grouping and diagnosis read the code. The words are only ever shown.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::engine::Frame;

/// A game's enum of all that can go wrong, with `#[serde(tag = "code", rename_all = "kebab-case")]`.
/// A variant's name is its code, which is stored in results, and its fields are the details.
/// It displays as a clause, such as "the snake moved two cells".
pub trait FaultKind: Serialize + fmt::Display + Any + Send + Sync {
    /// Advice that is true of every program with this fault.
    fn hint(&self) -> Option<&'static str> {
        None
    }

    fn charge(&self) -> Charge {
        Charge::Case
    }

    /// Failures with one code are one fault. Where a code covers many, this tells them apart.
    fn distinction(&self) -> String {
        String::new()
    }
}

/// What a fault counts against.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Charge {
    /// Whatever the case is about, as with a crash. It is charged in the one group that it affects most.
    #[default]
    Case,
    /// These behaviours. A case that is about none of them treats it as [`Charge::Case`], unless some
    /// other case is charged with it.
    Behaviours(Vec<String>),
    /// Nothing. It only explains why the case could not be tried.
    Nothing,
}

impl Charge {
    pub fn to(behaviours: &[&str]) -> Self {
        Self::Behaviours(behaviours.iter().map(|&name| name.into()).collect())
    }

    pub fn is_case(&self) -> bool {
        *self == Self::Case
    }
}

/// A [`FaultKind`] of any game.
#[derive(Clone)]
pub struct Fault {
    pub code: String,
    pub details: Map<String, Value>,
    pub hint: Option<&'static str>,
    distinction: String,
    words: String,
    kind: Arc<dyn Any + Send + Sync>,
}

impl Fault {
    pub fn new(kind: impl FaultKind) -> Self {
        let mut details = match serde_json::to_value(&kind) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        };
        let code = details.remove("code").and_then(|code| code.as_str().map(String::from));
        debug_assert!(code.is_some(), "a fault kind is an enum that is tagged with `code`");
        Self {
            code: code.unwrap_or_default(),
            details,
            hint: kind.hint(),
            distinction: kind.distinction(),
            words: kind.to_string(),
            kind: Arc::new(kind),
        }
    }

    /// The value that it was made from, if that has this type.
    pub fn kind<K: FaultKind>(&self) -> Option<&K> {
        self.kind.downcast_ref()
    }

    /// What all failures with this fault share, and no others.
    pub fn identity(&self) -> String {
        format!("{} {}", self.code, self.distinction)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (&self.code, &self.distinction) == (&other.code, &other.distinction)
    }
}

/// Equal faults have the same code and details.
impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        (&self.code, &self.details) == (&other.code, &other.details)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words)
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {:?}", self.code, self.details)
    }
}

/// A key or call that a referee gave the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// As a script writes it.
    pub word: String,
    /// Whether the referee chose it, and the case's script did not.
    pub is_added: bool,
}

/// A fault at one step. Nothing in it may differ between two runs of the same program.
#[derive(Clone, Debug)]
pub struct Violation {
    pub fault: Fault,
    pub charge: Charge,
    /// Events count from 1; 0 is the set-up.
    pub step: usize,
    /// The key or call of that step, as a script writes it.
    pub input: String,
    /// Every input of this game up to that step. They are shown if the referee added any.
    pub inputs: Vec<Input>,
    /// Whole sentences: the rule, what was allowed, or what was tried.
    pub remarks: Vec<String>,
    pub before: Option<Frame>,
    /// One board that would have been right.
    pub allowed: Option<Frame>,
    pub drawn: Option<Frame>,
    /// A title, and text that the program produced.
    pub quote: Option<(&'static str, String)>,
}

impl Violation {
    /// At step 0, with the kind's own charge and nothing to show.
    pub fn new(kind: impl FaultKind) -> Self {
        Self {
            charge: kind.charge(),
            fault: Fault::new(kind),
            step: 0,
            input: String::new(),
            inputs: Vec::new(),
            remarks: Vec::new(),
            before: None,
            allowed: None,
            drawn: None,
            quote: None,
        }
    }
}
