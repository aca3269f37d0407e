//! The harness's handle on one worker process.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::wire::{Greeting, Job, Request, Wire};
use super::{Bundle, Doing, ExecError, Launch, Session, worker};

/// Runs programs one at a time. Its worker starts on first use, and again if it is lost.
pub struct Executor {
    worker: Option<Worker>,
    interrupted: Arc<AtomicBool>,
}

impl Executor {
    /// Once `interrupted` is set, every run ends with [`ExecError::Interrupted`].
    pub fn new(interrupted: Arc<AtomicBool>) -> Self {
        Self { worker: None, interrupted }
    }

    pub fn start(&mut self, launch: &Launch) -> Result<Session<'_>, ExecError> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(ExecError::Interrupted);
        }
        let worker = match self.worker.take() {
            Some(worker) if !worker.busy => worker,
            _ => Worker::start()?,
        };
        let worker = self.worker.insert(worker);
        let (streams, theirs) = launch.wiring.open().doing("make a program's pipes")?;
        let kept = launch.keep_files.then(Bundle::empty).transpose().doing("hold a build's files")?;
        let bundles = launch.files.iter().copied().chain(&kept).map(|bundle| bundle.file.as_fd());
        let fds: Vec<_> = theirs.iter().map(AsFd::as_fd).chain(bundles).collect();
        let job = Job {
            command: launch.command.to_vec(),
            env: launch.env.iter().map(|(name, value)| format!("{name}={value}")).collect(),
            limits: launch.limits,
            keep_files: launch.keep_files,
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
    process: Child,
    pub wire: Wire,
    folder: String,
    /// Set from a request until its reply. A worker left busy is not used again.
    pub busy: bool,
}

impl Worker {
    fn start() -> Result<Self, ExecError> {
        let (ours, theirs) = UnixStream::pair().doing("make a socket")?;
        let process = Command::new(own_program().doing("find playmark's own program")?)
            .arg0("playmark")
            .arg(worker::ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Ctrl-C goes to the harness alone, which then ends its workers in order.
            .process_group(0)
            .spawn()
            .doing("start a worker process")?;
        let mut worker = Self { process, wire: Wire(ours), folder: String::new(), busy: false };
        let (greeting, _) = worker.wire.receive::<Greeting>().doing("start a worker process")?;
        worker.folder = greeting.map_err(ExecError::Machine)?;
        Ok(worker)
    }
}

fn own_program() -> std::io::Result<std::path::PathBuf> {
    // This link still works if the file is replaced during a run.
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

impl Drop for Worker {
    /// Hanging up makes the worker end its program, remove its folder and exit.
    /// One that does not hang up in turn is stuck, and is killed.
    fn drop(&mut self) {
        let socket = &mut self.wire.0;
        let hung_up = socket
            .shutdown(Shutdown::Write)
            .and_then(|()| socket.set_read_timeout(Some(Duration::from_secs(10))))
            .and_then(|()| std::io::copy(socket, &mut std::io::sink()));
        if hung_up.is_err() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
