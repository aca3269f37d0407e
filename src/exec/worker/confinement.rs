//! What a worker has once it is in its sandbox.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;

use super::folder::Scratch;

/// Where the worker can choose, every program has this process id, in case it takes a seed from that.
pub const FIRST_PID: i32 = 2;

pub struct Confinement {
    pub scratch: Scratch,
    /// Writing here chooses the next process id.
    pub last_pid: Option<File>,
    /// Whether the kernel counts this worker's processes apart from all others.
    pub counts_processes: bool,
    /// A Landlock ruleset that keeps a program's signals from the interpreters that wait beside it.
    pub signal_scope: Option<OwnedFd>,
    pub has_landlock: bool,
}

impl Confinement {
    /// With none of the sandbox's protections.
    pub fn new(scratch: Scratch) -> Self {
        Self { scratch, last_pid: None, counts_processes: false, signal_scope: None, has_landlock: false }
    }

    /// It does nothing where process ids are not pinned.
    pub fn choose_next_pid(&self, pid: i32) -> io::Result<()> {
        self.last_pid.iter().try_for_each(|file| file.write_all_at((pid - 1).to_string().as_bytes(), 0))
    }

    /// The id of the newest process, where they are pinned.
    #[cfg(target_os = "linux")]
    pub fn latest_pid(&self) -> Option<i32> {
        let mut text = [0; 16];
        let length = self.last_pid.as_ref()?.read_at(&mut text, 0).ok()?;
        str::from_utf8(&text[..length]).ok()?.trim().parse().ok()
    }
}

pub enum Entered {
    Inside(Confinement),
    /// This is the half of the worker that stayed outside, and its work is done.
    #[cfg(target_os = "linux")]
    Outside,
}
