//! The outer worker of `landlock` mode, which approves what Landlock cannot restrict:
//! signals to other processes, and changes to a file's mode.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use procfs::process::Process;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, pidfd_open};

use super::filter::{SCHEDULING, SIGNALLING};

enum Decision {
    /// Safe only for a call whose arguments are all numbers, which cannot change once they are read.
    Proceed,
    Done,
    Refused(Errno),
}

/// Answers until the inner worker has exited.
pub fn serve(listener: &OwnedFd, inner: Pid, scratch: &Path) {
    let Ok(exited) = pidfd_open(inner, PidfdFlags::empty()) else { return };
    loop {
        let mut watched = [listener, &exited].map(|fd| PollFd::new(fd, PollFlags::IN));
        match poll(&mut watched, None) {
            Err(Errno::INTR) => {}
            Ok(_) if watched[0].revents() == PollFlags::IN => {
                answer(listener, inner.as_raw_nonzero().get(), scratch)
            }
            _ => return,
        }
    }
}

fn answer(listener: &OwnedFd, inner: i32, scratch: &Path) {
    // SAFETY: the request is plain numbers, which the kernel wants zeroed and then fills in.
    let (received, request) = unsafe {
        let mut request: libc::seccomp_notif = std::mem::zeroed();
        (libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request), request)
    };
    if received != 0 {
        return;
    }
    let (caller, call, arguments) =
        (request.pid as i32, libc::c_long::from(request.data.nr), request.data.args);
    let decision = if caller == inner {
        Decision::Proceed
    } else if SIGNALLING.contains(&call) || SCHEDULING.contains(&call) {
        check_target(arguments[0] as i32, inner)
    } else {
        change_mode(caller, call, arguments, scratch).map_or_else(
            |error| Decision::Refused(Errno::from_io_error(&error).unwrap_or(Errno::PERM)),
            |()| Decision::Done,
        )
    };
    let (error, flags) = match decision {
        Decision::Proceed => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        Decision::Done => (0, 0),
        Decision::Refused(errno) => (-errno.raw_os_error(), 0),
    };
    let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
    // SAFETY: the kernel only reads the response. It fails harmlessly if the caller has died.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
}

/// A program may aim at itself, its own group, or any other descendant of the inner worker.
fn check_target(target: i32, inner: i32) -> Decision {
    let parent = |pid: &i32| Some(Process::new(*pid).ok()?.stat().ok()?.ppid).filter(|&parent| parent > 0);
    match target {
        0 => Decision::Proceed,
        -1 => Decision::Refused(Errno::PERM),
        // A group is judged by the process that began it.
        _ => match parent(&target.saturating_abs()) {
            None => Decision::Refused(Errno::SRCH),
            first if std::iter::successors(first, parent).any(|ancestor| ancestor == inner) => {
                Decision::Proceed
            }
            _ => Decision::Refused(Errno::PERM),
        },
    }
}

/// Makes the change on the caller's behalf, so that the file cannot be swapped once it is checked.
fn change_mode(caller: i32, call: libc::c_long, arguments: [u64; 6], scratch: &Path) -> io::Result<()> {
    let own = PathBuf::from(format!("/proc/{caller}"));
    let folder = |fd: u64| {
        if fd as i32 == libc::AT_FDCWD { own.join("cwd") } else { own.join(format!("fd/{}", fd as i32)) }
    };
    let (path, mode) = match call {
        libc::SYS_fchmod => (folder(arguments[0]), arguments[1]),
        libc::SYS_fchmodat => (folder(arguments[0]).join(read_path(&own, arguments[1])?), arguments[2]),
        _ => (own.join("cwd").join(read_path(&own, arguments[0])?), arguments[1]),
    };
    // A C library changes the mode of an open file through this name.
    let path = path.strip_prefix("/proc/self").map_or(path.clone(), |rest| own.join(rest));
    let file = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let held = format!("/proc/self/fd/{}", file.as_raw_fd());
    if !fs::read_link(&held)?.starts_with(scratch) {
        return Err(Errno::PERM.into());
    }
    fs::set_permissions(held, Permissions::from_mode(mode as u32 & 0o777))
}

fn read_path(process: &Path, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let count = File::open(process.join("mem"))?.read_at(&mut bytes, address)?;
    let path = CStr::from_bytes_until_nul(&bytes[..count]).map_err(|_| Errno::NAMETOOLONG)?;
    Ok(OsStr::from_bytes(path.to_bytes()).into())
}
