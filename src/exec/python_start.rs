//! Whether a Python program is forked from an interpreter that has already started, and if not, why.

use std::fmt;

use serde::{Deserialize, Serialize};

/// When a worker keeps an interpreter to fork from. A fork costs a little, so it pays only from the third run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Forking {
    Never,
    #[default]
    OnceRepeated,
    /// Many runs are expected.
    FromTheStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PythonStart {
    Forked,
    Spawned(SpawnReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpawnReason {
    TurnedOff,
    NotRepeated,
    ThroughAnotherProgram,
    Wrapper,
    Options,
    Variable,
    Terminal,
    OtherRefusals,
    LongArguments,
    ReadsProc,
    CannotWait,
    InterpreterLost,
}

impl fmt::Display for PythonStart {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self::Spawned(reason) = self else {
            return out.write_str("forked Python from an interpreter that had already started");
        };
        let why = match reason {
            SpawnReason::TurnedOff => "--no-fork was given",
            SpawnReason::NotRepeated => "too few runs have had the same script, variables and limits",
            SpawnReason::ThroughAnotherProgram => "a shell line or another program starts it",
            SpawnReason::Wrapper => "its name leads to a wrapper that may do something else each time",
            SpawnReason::Options => "the command has no script, or an option that a fork cannot honour",
            SpawnReason::Variable => "the case sets a variable that changes how Python starts",
            SpawnReason::Terminal => "the case runs on a terminal",
            SpawnReason::OtherRefusals => "this run has another sandbox filter",
            SpawnReason::LongArguments => "its arguments are very long",
            SpawnReason::ReadsProc => "the program may read /proc, where a fork would show",
            SpawnReason::CannotWait => "this interpreter could not be made to wait for a case",
            SpawnReason::InterpreterLost => "the interpreter that was waiting for the case has ended",
        };
        write!(out, "spawned Python, as {why}")
    }
}
