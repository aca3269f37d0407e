//! What is asked of one run, and what comes back.

use std::time::Duration;

use super::python_start::PythonStart;
use super::{Bundle, Clock, Mode, StdioMode};
use crate::base::run_outcome::{Limits, Outcome, Wait};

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
    pub stdio: StdioMode,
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
    /// Each time that it was awaited and found to want input, in order.
    pub waits: Vec<Wait>,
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
    /// How it was started, if it is a Python program.
    pub python: Option<PythonStart>,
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
