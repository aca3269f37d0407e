//! The worker process: playmark's own program, started again with [`ARGUMENT`].
//!
//! It has one thread and runs one program at a time, so every process that it
//! comes to own belongs to the current run. It stays small, because Linux counts
//! the memory of a process's parent into the peak of its first moments.

mod descendants;
mod folder;
mod process;
mod spawn;
mod watch;

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::process::ExitCode;

use folder::Scratch;
use spawn::Program;
pub(super) use watch::MOST_WALL_STRETCH;
use watch::Watcher;

use super::wire::{Greeting, Job, Reply, Request, Wire};
use super::{Bundle, Doing, ExecError, search_path};
use crate::outcome::{Ending, Limit};

/// The first argument that makes playmark a worker. Its standard input is the socket.
pub const ARGUMENT: &str = "--internal-worker";

pub fn main() -> ExitCode {
    match io::stdin().as_fd().try_clone_to_owned().and_then(|socket| serve(&Wire(socket.into()))) {
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

/// Answers requests until the harness hangs up or dies.
fn serve(wire: &Wire) -> io::Result<()> {
    let worker = Worker::new(wire);
    let greeting: Greeting = match &worker {
        Ok(worker) => Ok(worker.scratch.work().to_string_lossy().into_owned()),
        Err(error) => Err(error.to_string()),
    };
    wire.send(&greeting, &[])?;
    let Ok(mut worker) = worker else { return Ok(()) };
    loop {
        if let (Request::Run(job), fds) = wire.receive()? {
            let reply = match worker.run(&job, fds) {
                Ok(reply) => reply,
                Err(error) => Reply::Failed(error.to_string()),
            };
            wire.send(&reply, &[])?;
        }
    }
}

struct Worker<'a> {
    scratch: Scratch,
    watcher: Watcher<'a>,
}

impl<'a> Worker<'a> {
    fn new(wire: &'a Wire) -> Result<Self, ExecError> {
        process::settle().doing("set up a worker process")?;
        let watcher = Watcher::new(wire).doing("set up a worker process")?;
        let place = std::env::temp_dir();
        let scratch = Scratch::new(&place).doing(&format!("make a scratch folder in {}", place.display()))?;
        Ok(Self { scratch, watcher })
    }

    fn run(&mut self, job: &Job, mut fds: Vec<OwnedFd>) -> Result<Reply, ExecError> {
        let mut bundles: Vec<_> =
            fds.drain(3.min(fds.len())..).map(|fd| Bundle { file: fd.into() }).collect();
        let kept = if job.keep_files { bundles.pop() } else { None };
        let Ok(stdio) = <[OwnedFd; 3]>::try_from(fds) else {
            return Err(ExecError::Machine("a worker process ran out of file descriptors".into()));
        };
        self.scratch.lay_out(&bundles).doing("lay out a program's folder")?;

        let env = self.environment(job);
        let program =
            Program { command: &job.command, env: &env, folder: self.scratch.work(), limits: job.limits };
        let pid = match program.spawn(stdio).doing("start a process")? {
            Ok(pid) => pid,
            Err(errno) => return Ok(Reply::NotStarted { errno: errno.raw_os_error() }),
        };
        let (mut ending, usage) = self.watcher.watch(pid, job.limits).doing("watch a program")?;

        if self.scratch.is_full() {
            return Err(ExecError::Machine("the disk that holds the scratch folder is full".into()));
        }
        if let (Some(kept), Ending::Exited(0)) = (kept, ending) {
            match self.scratch.pack_into(&kept) {
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                    ending = Ending::Exceeded(Limit::FileSize)
                }
                packed => packed.doing("keep the files of a build")?,
            }
        }
        Ok(Reply::Ended(ending, usage))
    }

    /// Of the user's own environment, only `PATH` reaches a program.
    fn environment(&self, job: &Job) -> Vec<String> {
        let fixed = ["LANG=C.UTF-8", "TZ=UTC", "TERM=dumb", "PYTHONHASHSEED=0"].map(String::from);
        let places = [
            format!("PATH={}", search_path()),
            format!("HOME={}", self.scratch.temporary().display()),
            format!("TMPDIR={}", self.scratch.temporary().display()),
        ];
        fixed.into_iter().chain(places).chain(job.env.iter().cloned()).collect()
    }
}
