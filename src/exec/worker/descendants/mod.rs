//! A program and all the processes that came from it: measuring, reaping and ending them.

#[cfg(target_os = "linux")]
mod linux;
mod sample;
#[cfg(target_os = "linux")]
mod spared;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(target_os = "linux")]
pub use linux::OWNS_NAMESPACE;
use rustix::process::Pid;
pub use sample::Sample;
#[cfg(target_os = "linux")]
pub use spared::Spared;

use crate::base::run_outcome::Ending;

/// Processes that outlast this many rounds of killing may be forking as fast as they are killed.
#[cfg(target_os = "linux")]
const SPARING_ROUNDS: u32 = 3;

pub struct ProcessTree {
    program: Pid,
    ending: Option<Ending>,
    /// The use of the processes that have been reaped.
    reaped: Sample,
}

enum Wait {
    Reaped,
    StillRunning,
    NoChildren,
}

impl ProcessTree {
    pub fn new(program: Pid) -> Self {
        Self::having_used(program, Sample::default())
    }

    /// For a program that was forked from a process which had `used` this much on its behalf.
    pub fn having_used(program: Pid, used: Sample) -> Self {
        Self { program, ending: None, reaped: used }
    }

    /// Reaps what has finished, and says how the program ended if it has.
    pub fn reap_finished(&mut self) -> Option<Ending> {
        while self.ending.is_none() && matches!(self.reap(libc::WNOHANG), Wait::Reaped) {}
        self.ending
    }

    /// The exact use of all that has been reaped.
    ///
    /// Linux counts the worker's own peak into that of each program that it starts. So a peak that the worker has
    /// reached too says nothing of the program, and is left out if that matters for `memory_limit`.
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn totals(&self, memory_limit: u64) -> Sample {
        #[cfg(target_os = "linux")]
        if self.reaped.memory > memory_limit && linux::worker_has_reached(self.reaped.memory) {
            return Sample { memory: 0, ..self.reaped };
        }
        self.reaped
    }

    /// The use so far. Memory that processes share is counted once if that matters for `memory_limit`.
    #[cfg(target_os = "linux")]
    pub fn sample(&self, memory_limit: u64) -> Sample {
        let live = linux::sample(memory_limit);
        Sample { cpu: live.cpu + self.reaped.cpu, ..live }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn sample(&self, _memory_limit: u64) -> Sample {
        self.reaped
    }

    /// The program, and with `all` its descendants too.
    #[cfg(target_os = "linux")]
    pub fn members(&self, all: bool) -> Vec<i32> {
        let program = self.program.as_raw_nonzero().get();
        let descendants = if all { linux::descendants() } else { Vec::new() };
        [program].into_iter().chain(descendants.into_iter().filter(|&pid| pid != program)).collect()
    }

    /// The size of the deleted files that it holds open.
    pub fn nameless_bytes(&self) -> u64 {
        #[cfg(target_os = "linux")]
        return linux::nameless_bytes();
        #[cfg(not(target_os = "linux"))]
        0
    }

    /// Kills and reaps every process that is left. Returns how many there were.
    #[cfg(target_os = "linux")]
    pub fn end_all(&mut self) -> usize {
        let (mut left_behind, mut rounds) = (None, 0);
        loop {
            match self.reap(libc::WNOHANG) {
                Wait::NoChildren => return left_behind.unwrap_or(0),
                Wait::Reaped => {}
                Wait::StillRunning if spared::any() && linux::own_children().is_empty() => {
                    return left_behind.unwrap_or(0);
                }
                Wait::StillRunning => {
                    left_behind.get_or_insert_with(|| linux::sample(u64::MAX).processes);
                    // Each round's orphans become the next round's children.
                    rounds += 1;
                    if linux::kill_children(spared::any() && rounds <= SPARING_ROUNDS) {
                        self.reap(0);
                    }
                }
            }
        }
    }

    /// Without a way to adopt orphans, only the program's process group can be ended.
    #[cfg(not(target_os = "linux"))]
    pub fn end_all(&mut self) -> usize {
        let _ = rustix::process::kill_process_group(self.program, rustix::process::Signal::KILL);
        while !matches!(self.reap(0), Wait::NoChildren) {}
        0
    }

    fn reap(&mut self, options: libc::c_int) -> Wait {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and both pointers are to live locals.
        let (pid, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(-1, &mut status, options, &mut usage), usage)
        };
        match pid {
            0 => return Wait::StillRunning,
            ..0 if std::io::Error::last_os_error().kind() == std::io::ErrorKind::Interrupted => {
                return Wait::StillRunning;
            }
            ..0 => return Wait::NoChildren,
            #[cfg(target_os = "linux")]
            _ if spared::forget(pid) => return Wait::Reaped,
            _ => {}
        }
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let memory_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        self.reaped.cpu += time(usage.ru_utime) + time(usage.ru_stime);
        self.reaped.memory = self.reaped.memory.max(usage.ru_maxrss as u64 * memory_unit);
        if pid == self.program.as_raw_nonzero().get() {
            let status = ExitStatus::from_raw(status);
            let signal = status.signal().or(status.stopped_signal()).unwrap_or(0);
            self.ending = Some(status.code().map_or(Ending::Signalled(signal), Ending::Exited));
        }
        Wait::Reaped
    }
}
