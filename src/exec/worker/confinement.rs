//! What a worker has once it is in its sandbox.

use std::fs::File;
use std::os::fd::OwnedFd;

use super::folder::Scratch;

pub struct Confinement {
    pub scratch: Scratch,
    /// Writing here chooses the next process id.
    pub last_pid: Option<File>,
    /// Whether the kernel counts this worker's processes apart from all others.
    pub counts_processes: bool,
    /// A Landlock ruleset for each program to take on.
    pub signal_scope: Option<OwnedFd>,
    pub has_landlock: bool,
}

impl Confinement {
    /// With none of the sandbox's protections.
    pub fn new(scratch: Scratch) -> Self {
        Self { scratch, last_pid: None, counts_processes: false, signal_scope: None, has_landlock: false }
    }
}

pub enum Entered {
    Inside(Confinement),
    /// This is the half of the worker that stayed outside, and its work is done.
    #[cfg(target_os = "linux")]
    Outside,
}
