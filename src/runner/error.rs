//! Why a run, or one case of it, did not take place.

use crate::exec::{ExecError, Mode};
use crate::judge::{Failure, Verdict};

/// The user asked for the run to stop.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

pub enum StartError {
    /// Each mode, and why the machine does not offer it.
    NoSandbox(Vec<(Mode, String)>),
    Threads(rayon::ThreadPoolBuildError),
}

/// Why a case has no outcome to judge.
#[derive(Clone)]
pub enum NotRun {
    Failed(Failure),
    Interrupted,
}

impl NotRun {
    /// Parts an interrupt, which ends the command, from a failure, which is to be shown.
    pub fn sort_out<T>(result: Result<T, Self>) -> Result<Result<T, Failure>, Interrupted> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Failed(failure)) => Ok(Err(failure)),
            Err(Self::Interrupted) => Err(Interrupted),
        }
    }
}

impl From<ExecError> for NotRun {
    fn from(error: ExecError) -> Self {
        match error {
            ExecError::Interrupted => Self::Interrupted,
            ExecError::OnlyThisRun(_) => Self::Failed(Failure::new(Verdict::NeedsReview, error.to_string())),
            other => Self::Failed(Failure::new(Verdict::HarnessError, other.to_string())),
        }
    }
}
