//! One interpreter that has started, and waits just before it would read its script. `fork.c` is its side.
//!
//! It first sends its process id, and the processor time and memory that starting took. It can then be sent a case,
//! and becomes that case. Or it can be sent a new socket, any number of times, and makes a process that takes a case
//! from there. A case is a letter, the seed and each argument, and comes with the streams and perhaps a Landlock
//! ruleset. One byte answers it once nothing can go wrong; no code of the submission runs before that.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use procfs::process::Process;
use rustix::io::{ioctl_fionread, read, retry_on_intr};
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{
    AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags, SocketType, sendmsg,
    socketpair,
};
use rustix::process::{Pid, Signal, kill_process};

use crate::exec::clock::FORK_LIBRARY_FILE;
use crate::exec::worker::confinement::{Confinement, FIRST_PID};
use crate::exec::worker::descendants::{ProcessTree, Sample, Spared};
use crate::exec::worker::spawn::ProgramSpec;

/// The longest case that `fork.c` has room for.
pub const MOST_TEXT: usize = 32768;
/// Well within the time for which the harness lets a worker be silent.
const PATIENCE: Duration = Duration::from_secs(10);

/// What may differ between the cases of one interpreter.
pub struct Case<'a> {
    pub text: Vec<u8>,
    pub files: Vec<BorrowedFd<'a>>,
}

impl Case<'_> {
    /// `seed` is the value of `PLAYMARK_SEED`, or empty to keep the one that the interpreter started with.
    pub fn text(seed: &str, arguments: &[String]) -> Vec<u8> {
        let words = [seed].into_iter().chain(arguments.iter().map(String::as_str));
        [b'C'].into_iter().chain(words.flat_map(|word| word.bytes().chain([0]))).collect()
    }
}

pub struct Interpreter {
    process: Spared,
    control: Socket,
    /// What starting took. A forked case is charged for it, as a spawned one is.
    pub used: Sample,
    /// How many other processes starting took, as a pyenv shim's does.
    used_pids: i32,
}

impl Interpreter {
    /// Starts `program`, whose last word is the script. The folder is empty, so it can run nothing of a submission.
    /// Python looks at what its streams are, so it gets pipes, or `terminal` for its output.
    ///
    /// After an error, processes may be left for the caller to end.
    pub fn start(
        program: &ProgramSpec,
        terminal: Option<&OwnedFd>,
        confinement: &Confinement,
    ) -> io::Result<Self> {
        let env = with_library(program, confinement);
        let (control, theirs) = Socket::pair()?;
        let ((input, _), (printed, errors)) = (io::pipe()?, io::pipe()?);
        let errors = OwnedFd::from(errors);
        let stdio = [input.into(), terminal.unwrap_or(&errors).try_clone()?, errors];
        let program =
            ProgramSpec { env: &env, control: Some(theirs.as_raw_fd()), signal_scope: None, ..*program };
        let pid = program.spawn(stdio)??;
        drop(theirs);

        let [said_pid, microseconds, memory] = control.receive()?;
        let raw_pid = pid.as_raw_nonzero().get();
        let threads = Process::new(raw_pid).and_then(|process| process.stat()).map(|stat| stat.num_threads);
        // A fork would lack whatever else starting had done.
        if said_pid != i64::from(raw_pid)
            || !matches!(threads, Ok(1))
            || ProcessTree::new(pid).members(true).len() > 1
            || ioctl_fionread(&printed)? > 0
            || !confinement.scratch.has_nothing_new()
        {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let cpu = Duration::from_micros(microseconds as u64);
        Ok(Self {
            process: Spared::new(pid),
            control,
            used: Sample { cpu, memory: memory as u64, ..Sample::default() },
            used_pids: confinement.latest_pid().map_or(0, |latest| latest - raw_pid),
        })
    }

    /// Makes the interpreter itself go on as `case`.
    pub fn become_case(self, case: &Case, confinement: &Confinement) -> io::Result<Pid> {
        self.hand_over(&self.control, case, confinement)?;
        self.process.release()
    }

    /// Makes a child of the worker that goes on as `case`. After an error, one may be left for the caller to end.
    pub fn fork(&self, case: &Case, confinement: &Confinement) -> io::Result<Pid> {
        // Without a sandbox, or on an older kernel, a program may have stopped it.
        kill_process(self.process.pid()?, Signal::CONT)?;
        let (line, theirs) = Socket::pair()?;
        self.control.send(b"F", &[theirs.as_fd()])?;
        drop(theirs);
        line.receive::<0>()?;
        confinement.choose_next_pid(FIRST_PID)?;
        line.send(&[0], &[])?;
        let [pid] = line.receive()?;
        let pid = Pid::from_raw(pid.max(0) as i32).ok_or(io::ErrorKind::OutOfMemory)?;
        self.hand_over(&line, case, confinement).map(|()| pid)
    }

    fn hand_over(&self, line: &Socket, case: &Case, confinement: &Confinement) -> io::Result<()> {
        if self.used_pids > 0 {
            confinement.choose_next_pid(FIRST_PID + self.used_pids + 1)?;
        }
        line.send(&case.text, &case.files)?;
        line.receive::<0>().map(drop)
    }
}

fn with_library(program: &ProgramSpec, confinement: &Confinement) -> Vec<String> {
    const PRELOAD: &str = "LD_PRELOAD=";
    let library = confinement.scratch.clock().join(FORK_LIBRARY_FILE).display().to_string();
    let mut env = program.env.to_vec();
    match env.iter_mut().find(|setting| setting.starts_with(PRELOAD)) {
        Some(setting) => setting.insert_str(PRELOAD.len(), &format!("{library}:")),
        None => env.push(format!("{PRELOAD}{library}")),
    }
    env.extend(program.command.last().map(|script| format!("PLAYMARK_SCRIPT={script}")));
    env
}

/// It keeps messages apart, and waits only so long for one.
struct Socket(OwnedFd);

impl Socket {
    fn pair() -> io::Result<(Self, OwnedFd)> {
        let (ours, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        set_socket_timeout(&ours, Timeout::Recv, Some(PATIENCE))?;
        Ok((Self(ours), theirs))
    }

    fn send(&self, text: &[u8], files: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() && !control.push(SendAncillaryMessage::ScmRights(files)) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        retry_on_intr(|| sendmsg(&self.0, &[IoSlice::new(text)], &mut control, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    /// A message of this many numbers. One of no numbers is a single byte.
    fn receive<const COUNT: usize>(&self) -> io::Result<[i64; COUNT]> {
        let mut bytes = [0; 32];
        if retry_on_intr(|| read(&self.0, &mut bytes))? != (8 * COUNT).max(1) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(std::array::from_fn(|index| i64::from_ne_bytes(bytes.as_chunks().0[index])))
    }
}
