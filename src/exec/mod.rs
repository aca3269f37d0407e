//! Running one program under limits. It knows nothing of expected output or marks.
//!
//! Each job has an [`Executor`], which owns a small worker process. The worker
//! confines itself once, and then for each run
//! lays out a fresh folder, starts the program, watches its limits and ends all
//! of its descendants. The program's input and output go straight between it and
//! a [`Session`] in the harness.

#![allow(unsafe_code)]

mod bundle;
mod clock;
mod executor;
mod interrupt;
pub mod racket;
mod sandbox;
mod search;
mod session;
mod streams;
mod wire;
pub mod worker;

use std::io;
use std::time::Duration;

pub use bundle::{Bundle, Packed};
pub use clock::{Clock, ClockPinning};
pub use executor::Executor;
pub use interrupt::{listen_for_interrupts, survive_file_size_limit};
pub use sandbox::{Mode, Needs, Policy, ToolLocation};
pub use search::find_program;
pub use session::{AwaitedInput, Session};
pub use streams::StdioMode;

use crate::base::run_outcome::{Limits, Outcome};

/// One program to run.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    /// The program and its arguments. No shell reads them.
    pub command: &'a [String],
    /// Variables to add to the fixed environment, or to change in it.
    pub env: &'a [(&'a str, &'a str)],
    /// What its folder holds. A later bundle's files win.
    pub files: &'a [&'a Bundle],
    pub limits: Limits,
    pub wiring: StdioMode,
    pub clock: Clock,
    /// Whether to hand back the folder as the program leaves it.
    pub keep_files: bool,
}

/// A run that came to an end, well or badly.
pub struct Finished {
    pub outcome: Outcome,
    pub usage: Usage,
    /// The folder afterwards, if it was asked for and the program met no limit.
    pub files: Option<Bundle>,
}

/// What a run used. These are measurements, so they differ from run to run.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    /// Whether a busy machine may have held the program back.
    pub held_back: bool,
    /// Whether it exited while a process that it had started was still running.
    pub left_running: bool,
    /// Whether it is known to have complained of a system call that the sandbox refused.
    pub met_refusal: bool,
}

/// The sandbox that a worker is in, and which sources of chance it could pin.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct SandboxInfo {
    pub sandbox: Mode,
    pub landlock: bool,
    pub pinned_addresses: bool,
    pub pinned_clock: bool,
    pub pinned_process_ids: bool,
    pub pinned_folder: bool,
}

/// Why there is no [`Finished`].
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
trait Context<T> {
    fn doing(self, what: &str) -> Result<T, ExecError>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn doing(self, what: &str) -> Result<T, ExecError> {
        self.map_err(|error| ExecError::Machine(format!("could not {what}: {}", error.into())))
    }
}
