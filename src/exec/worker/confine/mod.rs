//! Putting a worker inside its sandbox, once. Every program inherits it at no cost.
//!
//! In both modes the worker splits in two. The inner process is confined and runs
//! the programs. The outer one waits for it, and in `landlock` mode is also a seccomp supervisor:
//! it approves the few system calls that Landlock cannot restrict.

mod filter;
mod identity;
mod landlock_rules;
mod root;
mod supervisor;

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::Path;

pub use filter::Filter;
use identity::Identity;
use rustix::process::{
    DumpableBehavior, Pid, Signal, WaitOptions, getpid, set_dumpable_behavior,
    set_parent_process_death_signal, waitpid,
};

use super::confinement::{Confinement, Entered};
use super::descendants::{OWNS_NAMESPACE, ProcessTree};
use super::folder::Scratch;
use crate::exec::wire::{Refusal, Wire};
use crate::exec::{Mode, Policy};

/// From this version the process limit counts within a user namespace, and mounts can be sealed whole.
const LEAST_KERNEL: (u32, u32) = (5, 14);

pub fn enter(policy: &Policy) -> Result<Entered, Refusal> {
    if filter::ARCHITECTURE.is_none() {
        return Err(Refusal::Unavailable("the sandbox is only for x86-64 and 64-bit Arm".into()));
    }
    if policy.mode == Mode::Full { full(policy) } else { landlock(policy) }
}

/// With no sandbox, this alone keeps programs from what only root may read and write.
pub fn drop_root(scratch: &Scratch) -> io::Result<()> {
    let identity = Identity::find();
    if let Some(outer) = scratch.root().parent().filter(|_| identity.becomes_nobody()) {
        // The worker must still be able to remove it.
        std::os::unix::fs::chown(outer, Some(identity::NOBODY), None)?;
    }
    identity.assume_on_host(scratch.root(), &[])?;
    Ok(set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

/// Names the step that this machine would not allow.
fn step<T>(what: &str, result: Result<T, impl Into<io::Error>>) -> Result<T, Refusal> {
    result.map_err(|error| Refusal::Unavailable(format!("{what}: {}", error.into())))
}

fn full(policy: &Policy) -> Result<Entered, Refusal> {
    let release = rustix::system::uname().release().to_string_lossy().into_owned();
    let mut numbers = release
        .split(|character: char| !character.is_ascii_digit())
        .map(|number| number.parse().unwrap_or(0));
    if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < LEAST_KERNEL {
        let why = format!("Linux {release} is older than {}.{}", LEAST_KERNEL.0, LEAST_KERNEL.1);
        return Err(Refusal::Unavailable(why));
    }
    let identity = Identity::find();
    let (mut go_ahead, mut mapped) = step("making a pipe", io::pipe())?;
    let namespaces = libc::CLONE_NEWUSER
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUTS;
    if let Some(inner) = step("user namespaces are not allowed", split(namespaces))? {
        let result = identity.map(inner).and_then(|()| mapped.write_all(b"!"));
        drop(mapped);
        let _ = rustix::io::retry_on_intr(|| waitpid(Some(inner), WaitOptions::empty()));
        return step("user namespaces cannot be given a user", result).map(|()| Entered::Outside);
    }
    drop(mapped);
    if go_ahead.read_exact(&mut [0]).is_err() {
        // The outer process says why.
        return Ok(Entered::Outside);
    }
    OWNS_NAMESPACE.store(true, std::sync::atomic::Ordering::Relaxed);
    step("leaving the user's terminal", rustix::process::setsid())?;
    step("mounts are not allowed in a user namespace", root::build(policy))?;
    step("naming the machine", rustix::system::sethostname(b"playmark"))?;
    let last_pid = File::options().read(true).write(true).open("/proc/sys/kernel/ns_last_pid").ok();
    step("giving up privileges", identity.assume_in_namespace())?;
    let scratch = Scratch::own_disk(Path::new(root::SCRATCH), Path::new(root::CLOCK));
    // The namespaces hide all else, so here Landlock is a second wall and may be absent.
    let has_landlock = step("Landlock", landlock_rules::restrict(&["/".into()], scratch.root()))?;
    step("seccomp", filter::install(filter::Scope::Namespaces))?;
    step("guarding the worker", seal())?;
    let last_pid = last_pid.filter(|file| file.write_at(b"1", 0).is_ok());
    let counts_processes = identity.is_counted();
    let signal_scope = landlock_rules::signal_scope(scratch.root());
    Ok(Entered::Inside(Confinement { scratch, last_pid, counts_processes, signal_scope, has_landlock }))
}

fn landlock(policy: &Policy) -> Result<Entered, Refusal> {
    if !landlock_rules::is_available() {
        return Err(Refusal::Unavailable("this kernel has no Landlock, or has it turned off".into()));
    }
    let identity = Identity::find();
    let scratch = Scratch::on_host()?;
    let (outer_end, inner_end) = step("making a socket", UnixStream::pair())?;
    if let Some(inner) = step("starting a process", split(0))? {
        drop(inner_end);
        // If the inner process fails before it sends this, it says why itself.
        if let Some(listener) = Wire(outer_end).receive::<()>().ok().and_then(|(_, mut fds)| fds.pop()) {
            identity.with_programs_file_access(|| supervisor::serve(&listener, inner, scratch.root()));
        } else {
            let _ = waitpid(Some(inner), WaitOptions::empty());
        }
        ProcessTree::new(inner).end_all();
        return Ok(Entered::Outside);
    }
    let scratch = scratch.left_for_another_to_remove();
    step("leaving the user's terminal", rustix::process::setsid())?;
    let mut readable = landlock_rules::around_hidden(policy, identity.is_root());
    readable.extend(["/proc".into(), scratch.clock().into()]);
    step("giving up privileges", identity.assume_on_host(scratch.root(), &readable))?;
    step("Landlock", landlock_rules::restrict(&readable, scratch.root()))?;
    let signal_scope = landlock_rules::signal_scope(scratch.root());
    let scope = filter::Scope::Host {
        worker: getpid().as_raw_nonzero().get(),
        landlock_is_recent: signal_scope.is_some(),
        may_listen: policy.runs_browser,
    };
    let listener = step("seccomp", filter::install(scope))?;
    let fds = Vec::from_iter(listener.iter().map(AsFd::as_fd));
    step("reaching the outer worker", Wire(inner_end).send(&(), &fds))?;
    step("guarding the worker", rustix::process::set_child_subreaper(Some(getpid())))?;
    step("guarding the worker", seal())?;
    Ok(Entered::Inside(Confinement { signal_scope, has_landlock: true, ..Confinement::new(scratch) }))
}

/// Forks into these new namespaces. Returns the child in the parent, and `None` in the child.
fn split(namespaces: libc::c_int) -> io::Result<Option<Pid>> {
    let flags = libc::c_long::from(namespaces | libc::SIGCHLD);
    // SAFETY: with no new stack and no shared memory this is `fork`, and the worker
    // has one thread, so the child's copy of it is consistent.
    let pid = unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) };
    if pid < 0 { Err(io::Error::last_os_error()) } else { Ok(Pid::from_raw(pid as i32)) }
}

/// Keeps programs out of the worker's memory and files, and ends it with its outer half.
fn seal() -> io::Result<()> {
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}
