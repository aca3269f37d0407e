//! Children of the worker that belong to no run, and so are neither measured nor ended with one.

use std::cell::RefCell;
use std::io;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

// The worker has one thread. An id leaves the list when its process is reaped, since it may then be used again.
thread_local!(static SPARED: RefCell<Vec<(i32, u64)>> = const { RefCell::new(Vec::new()) });

/// The process is killed when this is dropped.
pub struct Spared {
    pid: Pid,
    /// Tells it from a later process with the same id.
    serial: u64,
}

impl Spared {
    pub fn new(pid: Pid) -> Self {
        static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        let spared = Self { pid, serial: NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed) };
        SPARED.with_borrow_mut(|all| all.push((pid.as_raw_nonzero().get(), spared.serial)));
        spared
    }

    /// An error once it has been reaped.
    pub fn pid(&self) -> io::Result<Pid> {
        let is_there = SPARED.with_borrow(|all| all.iter().any(|&(_, serial)| serial == self.serial));
        if is_there { Ok(self.pid) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    /// Makes it part of the current run.
    pub fn release(&self) -> io::Result<Pid> {
        self.pid().inspect(|pid| _ = forget(pid.as_raw_nonzero().get()))
    }
}

impl Drop for Spared {
    fn drop(&mut self) {
        if let Ok(pid) = self.release() {
            let _ = kill_process(pid, Signal::KILL);
            let _ = retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()));
        }
    }
}

pub fn any() -> bool {
    SPARED.with_borrow(|all| !all.is_empty())
}

pub fn contains(pid: i32) -> bool {
    SPARED.with_borrow(|all| all.iter().any(|&(spared, _)| spared == pid))
}

/// Returns whether it was spared.
pub fn forget(pid: i32) -> bool {
    let was_spared = contains(pid);
    SPARED.with_borrow_mut(|all| all.retain(|&(spared, _)| spared != pid));
    was_spared
}
