//! Why a program could not be run.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum ExecError {
    /// The system would not start the program.
    #[error("{0}")]
    NotStarted(io::Error),
    /// The harness or the machine failed.
    #[error("{0}")]
    Machine(String),
    /// The harness fails in this way each time that it runs this program, and can run others.
    #[error("this program cannot be run, though others can: {0}")]
    OnlyThisRun(String),
    /// This machine does not offer the sandbox mode.
    #[error("{0}")]
    NoSandbox(String),
    #[error("interrupted")]
    Interrupted,
}

/// Says what the harness was doing when the machine failed it.
pub trait Context<T> {
    fn context(self, what: &str) -> Result<T, ExecError>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn context(self, what: &str) -> Result<T, ExecError> {
        self.map_err(|error| ExecError::Machine(format!("could not {what}: {}", error.into())))
    }
}
