//! Starting a program in a process group of its own.

use std::ffi::{CString, c_char};
use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::io::Errno;
use rustix::process::{Pid, Resource, WaitOptions, chdir, setpgid, setsid, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

#[cfg(target_os = "linux")]
use super::confine::Filter;
use super::process::set_limit;
use crate::base::run_outcome::Limits;
use crate::exec::search::find_in;

/// Where `python/fork.c` expects its socket. A shell on the way uses no descriptor near it.
const CONTROL: RawFd = 60;

#[derive(Clone, Copy)]
pub struct ProgramSpec<'a> {
    pub command: &'a [String],
    pub env: &'a [String],
    pub path: &'a str,
    pub folder: &'a Path,
    pub limits: Limits,
    /// A limit for the kernel to keep, where it counts this worker's alone.
    pub most_threads: Option<u64>,
    /// Without this it gets only a process group, which is much cheaper.
    pub own_session: bool,
    /// Whether its standard input becomes the terminal of that session.
    pub on_terminal: bool,
    /// A Landlock ruleset for it to take on.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub signal_scope: Option<RawFd>,
    /// Whether the calls that the sandbox answers with `ENOSYS` get `EPERM` instead.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub varies_refusals: bool,
    /// A socket for an interpreter to take its cases from.
    pub control: Option<RawFd>,
}

impl ProgramSpec<'_> {
    /// The inner error is the system's refusal to run this program; the outer is any other failure.
    pub fn spawn(&self, stdio: [OwnedFd; 3]) -> io::Result<Result<Pid, Errno>> {
        let name = self.command.first().map_or("", String::as_str);
        let path = if name.contains('/') { Some(name.into()) } else { find_in(self.path, name) };
        let Some(path) = path else { return Ok(Err(Errno::NOENT)) };
        let setup = SpawnSetup {
            path: CString::new(path.as_os_str().as_bytes())?,
            arguments: Strings::new(self.command)?,
            env: Strings::new(self.env)?,
            folder: CString::new(self.folder.as_os_str().as_bytes())?,
            stdio,
            program: self,
            #[cfg(target_os = "linux")]
            filter: self.varies_refusals.then(Filter::with_other_refusals),
        };
        let (pid, failure) = start(&setup)?;
        let Some(failure) = failure else { return Ok(Ok(pid)) };
        waitpid(Some(pid), WaitOptions::empty())?;
        match failure {
            SpawnFailure::Preparing(errno) => Err(errno.into()),
            SpawnFailure::Executing(errno) => Ok(Err(errno)),
        }
    }
}

/// All that the new process needs, made beforehand so that it allocates nothing.
struct SpawnSetup<'a> {
    path: CString,
    arguments: Strings,
    env: Strings,
    folder: CString,
    stdio: [OwnedFd; 3],
    program: &'a ProgramSpec<'a>,
    #[cfg(target_os = "linux")]
    filter: Option<Filter>,
}

#[derive(Clone, Copy)]
enum SpawnFailure {
    Preparing(Errno),
    Executing(Errno),
}

impl SpawnSetup<'_> {
    /// Runs in the new process, and returns only on failure.
    fn execute(&self) -> SpawnFailure {
        if let Err(errno) = self.prepare() {
            return SpawnFailure::Preparing(errno);
        }
        // SAFETY: the path is a C string, and both lists are C strings ended by a
        // null pointer. `self` keeps them all alive.
        unsafe {
            libc::execve(self.path.as_ptr(), self.arguments.pointers.as_ptr(), self.env.pointers.as_ptr())
        };
        SpawnFailure::Executing(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL))
    }

    fn prepare(&self) -> Result<(), Errno> {
        if self.program.own_session {
            setsid().map(drop)?
        } else {
            setpgid(None, None)?
        };
        if self.program.on_terminal {
            rustix::process::ioctl_tiocsctty(&self.stdio[0])?;
        }
        #[cfg(target_os = "linux")]
        if let Some(rules) = self.program.signal_scope {
            // SAFETY: this takes no pointers.
            let refused = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) } != 0;
            if refused {
                return Err(Errno::PERM);
            }
        }
        #[cfg(target_os = "linux")]
        if let Some(filter) = &self.filter {
            filter.load(0).map_err(|_| Errno::PERM)?;
        }
        dup2_stdin(&self.stdio[0])?;
        dup2_stdout(&self.stdio[1])?;
        dup2_stderr(&self.stdio[2])?;
        // SAFETY: this takes no pointers, and the descriptor that it may replace is this process's own copy.
        if self.program.control.is_some_and(|socket| unsafe { libc::dup2(socket, CONTROL) } < 0) {
            return Err(Errno::BADF);
        }
        chdir(self.folder.as_c_str())?;
        // The watcher is more exact. This one holds even if the worker is killed.
        set_limit(Resource::Cpu, self.program.limits.cpu.as_secs() + 2)?;
        self.program.most_threads.map_or(Ok(()), |most| set_limit(Resource::Nproc, most))?;
        set_limit(Resource::Stack, self.program.limits.stack)?;
        set_limit(Resource::Fsize, self.program.limits.disk)
    }
}

/// A list of C strings ended by a null pointer.
struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new(strings: &[String]) -> io::Result<Self> {
        let owned =
            strings.iter().map(|string| CString::new(string.as_str())).collect::<Result<Vec<_>, _>>()?;
        let pointers = owned.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { pointers, _owned: owned })
    }
}

/// Shares the worker's memory until the program starts, which spares copying its page tables.
#[cfg(target_os = "linux")]
fn start(setup: &SpawnSetup) -> io::Result<(Pid, Option<SpawnFailure>)> {
    use std::ffi::{c_int, c_void};
    use std::mem::MaybeUninit;

    type Shared<'a> = (&'a SpawnSetup<'a>, Option<SpawnFailure>);
    extern "C" fn child(shared: *mut c_void) -> c_int {
        // SAFETY: this points to `shared` below, whose owner is suspended.
        let (setup, failure) = unsafe { &mut *shared.cast::<Shared>() };
        *failure = Some(setup.execute());
        127
    }

    let mut shared: Shared = (setup, None);
    let mut stack = [MaybeUninit::<u128>::uninit(); 4096];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the worker's only thread sleeps until the child executes or exits, so
    // `shared` and the aligned 64 KiB stack outlive their use and have one user. The
    // child only makes system calls, and the worker's signal handlers only set a
    // flag or write to a socket, which is harmless from either process.
    let pid =
        unsafe { libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut shared).cast()) };
    Ok((Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?, shared.1))
}

#[cfg(not(target_os = "linux"))]
fn start(setup: &SpawnSetup) -> io::Result<(Pid, Option<SpawnFailure>)> {
    use std::io::{Read, Write};

    // The pipe closes unwritten if the program starts.
    let (mut reader, mut writer) = io::pipe()?;
    // SAFETY: the worker has one thread, so the child's copy of it is consistent.
    let pid = unsafe { libc::fork() };
    if pid == 0 {
        let code = match setup.execute() {
            SpawnFailure::Preparing(errno) => -errno.raw_os_error(),
            SpawnFailure::Executing(errno) => errno.raw_os_error(),
        };
        let _ = writer.write_all(&code.to_le_bytes());
        // SAFETY: this ends the child without running the worker's destructors.
        unsafe { libc::_exit(127) }
    }
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(writer);
    let mut code = [0; 4];
    let failure = reader.read_exact(&mut code).ok().map(|()| match i32::from_le_bytes(code) {
        code @ ..0 => SpawnFailure::Preparing(Errno::from_raw_os_error(-code)),
        code => SpawnFailure::Executing(Errno::from_raw_os_error(code)),
    });
    Ok((pid, failure))
}
