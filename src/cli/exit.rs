//! How a command ends.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::base::input_error::{InputError, display_path};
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
    fn from(problem: InputError) -> Self {
        Self::usage(problem.to_string())
    }
}

impl From<Interrupted> for Error {
    fn from(_: Interrupted) -> Self {
        Self { exit: Exit::Interrupted, message: "interrupted".into() }
    }
}
