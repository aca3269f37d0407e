//! Hearing that the user wants a run to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use libc::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ, c_int};
use signal_hook::flag;

/// Returns a flag that the first interrupt sets. A second Ctrl-C ends the process
/// at once with `status`, and leaves the workers to clean up by themselves.
pub fn listen_for_interrupts(status: c_int) -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, status, Arc::clone(&interrupted))?;
    // A run under `nohup` is meant to outlive its terminal.
    for signal in [SIGINT, SIGTERM].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP)) {
        flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}

/// Makes a write past `ulimit -f` an ordinary error, instead of the end of this process. Unlike
/// ignoring the signal, a handler is not passed on to the programs that it starts.
pub fn survive_file_size_limit() -> io::Result<()> {
    flag::register(SIGXFSZ, Arc::default()).map(drop)
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: with no new action this only reads the current one, into plain data that may be zero.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
