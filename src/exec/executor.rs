//! The harness's handle on one worker process.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::wire::{Greeting, Job, Refusal, Request, Wire};
use super::{Bundle, Context, ExecError, Launch, Policy, SandboxInfo, Session, worker};

/// Runs programs one at a time. Its worker starts on first use, and again if it is lost.
pub struct Executor {
    policy: Arc<Policy>,
    worker: Option<Worker>,
    interrupted: Arc<AtomicBool>,
}

impl Executor {
    /// Once `interrupted` is set, every run ends with [`ExecError::Interrupted`].
    pub fn new(policy: Arc<Policy>, interrupted: Arc<AtomicBool>) -> Self {
        Self { policy, worker: None, interrupted }
    }

    /// Starts the worker now, which is how to learn whether the machine offers its sandbox.
    pub fn facts(&mut self) -> Result<SandboxInfo, ExecError> {
        Worker::ready(&mut self.worker, &self.policy).map(|worker| worker.facts)
    }

    pub fn start(&mut self, launch: &Launch) -> Result<Session<'_>, ExecError> {
        self.start_job(launch, false)
    }

    /// The same, but a call that the sandbox pretends not to have fails with another error.
    pub fn start_with_other_refusals(&mut self, launch: &Launch) -> Result<Session<'_>, ExecError> {
        self.start_job(launch, true)
    }

    fn start_job(&mut self, launch: &Launch, varies_refusals: bool) -> Result<Session<'_>, ExecError> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(ExecError::Interrupted);
        }
        let worker = Worker::ready(&mut self.worker, &self.policy)?;
        let (streams, theirs) = launch.wiring.open().doing("make a program's pipes")?;
        let kept = launch.keep_files.then(Bundle::empty).transpose().doing("hold a build's files")?;
        let moved = launch
            .files
            .iter()
            .map(|bundle| bundle.moved_to(&worker.folder))
            .collect::<Result<Vec<_>, _>>()
            .doing("hold a program's files")?;
        let bundles = || {
            launch
                .files
                .iter()
                .zip(&moved)
                .map(|(bundle, moved)| moved.as_ref().unwrap_or(bundle))
                .chain(&kept)
        };
        let fds: Vec<_> =
            theirs.iter().map(AsFd::as_fd).chain(bundles().map(|bundle| bundle.file.as_fd())).collect();
        let on_terminal = launch.wiring.is_terminal();
        let job = Job {
            on_terminal,
            command: launch.command.to_vec(),
            env: launch
                .env
                .iter()
                .chain([&("TERM", if on_terminal { "xterm" } else { "dumb" })])
                .map(|(name, value)| format!("{name}={value}"))
                .collect(),
            clock: launch.clock,
            bundles: bundles().map(|bundle| bundle.id).collect(),
            limits: launch.limits,
            keep_files: launch.keep_files,
            varies_refusals,
        };
        worker.busy = true;
        worker.wire.send(&Request::Run(job), &fds).doing("reach a worker process")?;
        Ok(Session::new(worker, streams, launch.limits, kept, &self.interrupted))
    }

    /// The folder that the last program ran in, whose path its messages may hold.
    pub fn folder(&self) -> Option<&str> {
        self.worker.as_ref().map(|worker| worker.folder.as_str())
    }
}

pub(super) struct Worker {
    pub wire: Wire,
    facts: SandboxInfo,
    pub folder: String,
    /// Set from a request until its reply. A worker left busy is not used again.
    pub busy: bool,
    _process: Process,
}

struct Process {
    child: Child,
    socket: UnixStream,
}

impl Worker {
    fn ready<'a>(slot: &'a mut Option<Self>, policy: &Policy) -> Result<&'a mut Self, ExecError> {
        let worker = slot.take().filter(|worker| !worker.busy).map_or_else(|| Self::start(policy), Ok)?;
        Ok(slot.insert(worker))
    }

    fn start(policy: &Policy) -> Result<Self, ExecError> {
        let start = || {
            let (socket, theirs) = UnixStream::pair()?;
            let wire = Wire(socket.try_clone()?);
            let child = Command::new(own_program()?)
                .arg0("playmark")
                .arg(worker::ARGUMENT)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                // Ctrl-C goes to the harness alone, which then ends its workers in order.
                .process_group(0)
                .spawn()?;
            let process = Process { child, socket };
            wire.send(policy, &[])?;
            wire.receive::<Greeting>().map(|(greeting, _)| (process, wire, greeting))
        };
        match start().doing("start a worker process")? {
            (_process, wire, Ok((facts, folder))) => Ok(Self { wire, facts, folder, busy: false, _process }),
            (.., Err(Refusal::Unavailable(why))) => Err(ExecError::NoSandbox(why)),
            (.., Err(Refusal::Failed(why))) => Err(ExecError::Machine(why)),
        }
    }
}

fn own_program() -> std::io::Result<std::path::PathBuf> {
    // This link still works if the file is replaced during a run.
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

impl Drop for Process {
    /// Hanging up makes the worker end its program, remove its folder and exit.
    /// One that does not hang up in turn is stuck, and is killed.
    fn drop(&mut self) {
        let socket = &mut self.socket;
        let hung_up = socket
            .shutdown(Shutdown::Write)
            .and_then(|()| socket.set_read_timeout(Some(Duration::from_secs(10))))
            .and_then(|()| std::io::copy(socket, &mut std::io::sink()));
        if hung_up.is_err() {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
