//! The worker's own settings, most of which its programs inherit.

use std::io;
use std::sync::Arc;

use rustix::fs::Mode;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, umask};

const OPEN_FILES: u64 = 1024;

/// Replaces what came from the user's shell, so that it cannot change a verdict.
/// Returns whether programs will get the same addresses on every run.
pub fn reset_settings() -> io::Result<bool> {
    umask(Mode::WGRP | Mode::WOTH);
    set_limit(Resource::Core, 0)?;
    set_limit(Resource::Nofile, OPEN_FILES)?;
    reset_signals();
    // These usually reach the harness too. Outliving them lets the worker clean up
    // when the harness hangs up. Unlike ignoring, a handler is not inherited.
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    hide_inherited_files();
    #[cfg(target_os = "linux")]
    {
        // Descendants are found through /proc.
        std::fs::metadata("/proc/self/stat").map_err(|_| io::Error::other("/proc is not mounted"))?;
        // Orphans become the worker's children, so that none can slip away.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        // SAFETY: this takes no pointers, and affects only later programs. Where
        // the system forbids it, addresses stay random.
        Ok(unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) } != -1)
    }
    #[cfg(not(target_os = "linux"))]
    Ok(false)
}

/// Sets a limit for good, or as near to it as the user's own hard limit allows.
pub fn set_limit(resource: Resource, value: u64) -> rustix::io::Result<()> {
    let exactly = |value| setrlimit(resource, Rlimit { current: Some(value), maximum: Some(value) });
    exactly(value).or_else(|error| getrlimit(resource).maximum.map_or(Err(error), exactly))
}

fn reset_signals() {
    // SAFETY: the default action is valid for every signal, and the set is
    // initialised by `sigemptyset` before it is read.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

/// Keeps files that the user's shell left open from reaching any program.
fn hide_inherited_files() {
    let names = std::fs::read_dir(if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" });
    let numbers =
        names.into_iter().flatten().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    for fd in numbers.filter(|&fd| fd > 2) {
        // SAFETY: this sets a flag, and fails harmlessly on a descriptor that is not open.
        unsafe { libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}
