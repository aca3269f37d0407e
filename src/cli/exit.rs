//! How a command ends.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::base::input_error::{InputError, display_path};
use crate::marks::results::{Results, Status, SubmissionResult};
use crate::records::run::RunError;
use crate::runner::Interrupted;

/// The exit codes. Scripts outside the project rely on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// The gate failed, or a submission needs a person.
    Failed = 1,
    BadInput = 2,
    Machine = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn failed_if(has_failed: bool) -> Self {
        if has_failed { Self::Failed } else { Self::Success }
    }

    /// For a run that set out to mark `wanted` submissions, before any records are applied.
    pub fn of_run(results: &Results, wanted: usize) -> Self {
        if results.submissions.len() < wanted {
            return Self::Interrupted;
        }
        let exit = |result: &SubmissionResult| match result.status {
            Status::Marked => Self::Success,
            Status::NeedsReview | Status::Refused => Self::Failed,
            Status::Error => Self::Machine,
        };
        results.submissions.iter().map(exit).max().unwrap_or(Self::Success)
    }

    /// Makes it an error, with a message, if the run was cut short.
    pub fn into_result(self) -> Result<Self, Error> {
        match self {
            Self::Machine => Err(Error::machine("the machine or the harness failed, so marks are withheld")),
            Self::Interrupted => Err(Interrupted.into()),
            exit => Ok(exit),
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Why a command could not do its job.
pub struct Error {
    pub exit: Exit,
    pub message: String,
}

impl Error {
    pub fn usage(message: impl Into<String>) -> Self {
        Self { exit: Exit::BadInput, message: message.into() }
    }

    pub fn machine(message: impl Into<String>) -> Self {
        Self { exit: Exit::Machine, message: message.into() }
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::machine(format!("{}: cannot write it: {error}", display_path(path)))
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::usage(error.to_string())
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        let exit = if matches!(error, RunError::CannotWrite { .. }) { Exit::Machine } else { Exit::BadInput };
        Self { exit, message: error.to_string() }
    }
}

impl From<Interrupted> for Error {
    fn from(_: Interrupted) -> Self {
        Self { exit: Exit::Interrupted, message: "interrupted".into() }
    }
}
