//! How a hunt reaches the oracle and the programs that it tries. The runner implements these.

use std::fmt;

use super::{HuntError, Probe};
use crate::base::run_outcome::Limits;
use crate::engine::Source;
use crate::judge::{Failure, Judgement, Verdict};
use crate::suite::Case;

/// Why an input can show nothing about a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DiscardReason {
    Fails,
    Varies,
    TripsSanitizer,
}

impl fmt::Display for DiscardReason {
    /// To follow "the reference".
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Fails => "failed",
            Self::Varies => "gave output that varies",
            Self::TripsSanitizer => "tripped a sanitizer",
        })
    }
}

pub struct Discard {
    pub reason: DiscardReason,
    pub failure: Box<Failure>,
}

/// A case that expects the oracle's answer, or why there is none.
pub type Answered = Result<Case, Discard>;

/// Types an input while the reference runs.
pub trait Typist {
    /// Forgets all that it has typed. It is called before each run.
    fn restart(&mut self);
    /// Whole lines to send, now that the program has printed `reply` and waits. `None` ends the input.
    fn next(&mut self, reply: &str) -> Option<String>;
}

/// A suite's oracle, whichever kind it is.
pub trait Answers: Sync {
    fn answer(&self, probe: &Probe) -> Result<Answered, HuntError>;
    /// The same, with what `typist` types in place of the probe's script. The case has no marks for prompts.
    fn play(&self, probe: &Probe, typist: &mut dyn Typist) -> Result<Answered, HuntError>;
    /// Whether an answer can be trusted: it must come again, and with no fault that a sanitizer sees.
    /// That costs several runs, so it is asked only about an input that matters.
    fn doubt(&self, case: &Case) -> Result<Option<Discard>, HuntError>;
    /// A number for each thing that the reference's code did with an input, if it can be seen.
    fn reached(&self, _: &Source) -> Result<Vec<u64>, HuntError> {
        Ok(Vec::new())
    }
    /// What the suite's generator program prints for a seed.
    fn run_generator(&self, seed: u64) -> Result<String, HuntError>;
    /// Limits under which a run that hangs costs little. What exceeds them may still be within the case's own.
    fn nearer_limits(&self, case: &Case) -> Limits;
    /// So many more runs are done.
    fn advance(&self, runs: usize);
}

/// A failed run that has not been explained.
pub struct Mismatch {
    pub verdict: Verdict,
    pub stdout: Vec<u8>,
    /// The cause, if the case can be judged only in full.
    pub cause: Option<String>,
}

/// A program that is compared with the oracle. [`HuntError::NotRun`] says that it cannot be run at all.
pub trait Program: Sync {
    /// One run, and `None` if it passes.
    fn try_case(&self, case: &Case, limits: Limits) -> Result<Option<Mismatch>, HuntError>;
    /// As marking would judge it.
    fn judge(&self, case: &Case) -> Result<Judgement, HuntError>;
}
