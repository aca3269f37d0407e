//! The harness's handle on one worker process.

use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::Context;
use super::wire::{Job, JobKind, Request};
use super::worker_handle::WorkerHandle;
use super::{Bundle, ExecError, Launch, Mode, Policy, SandboxInfo, Session, StdioMode};

/// Runs programs one at a time. Its worker starts on first use, and again if it is lost.
pub struct Executor {
    policy: Arc<Policy>,
    worker: Option<WorkerHandle>,
    interrupted: Arc<AtomicBool>,
}

impl Executor {
    /// Once `interrupted` is set, every run ends with [`ExecError::Interrupted`].
    pub fn new(policy: Arc<Policy>, interrupted: Arc<AtomicBool>) -> Self {
        Self { policy, worker: None, interrupted }
    }

    /// Starts the worker now, which is how to learn whether the machine offers its sandbox.
    pub fn sandbox_info(&mut self) -> Result<SandboxInfo, ExecError> {
        WorkerHandle::ready(&mut self.worker, &self.policy).map(|worker| worker.sandbox_info)
    }

    pub fn start(&mut self, launch: &Launch) -> Result<Session<'_>, ExecError> {
        self.start_job(launch, JobKind::Plain)
    }

    pub(super) fn start_browser(&mut self, launch: &Launch) -> Result<Session<'_>, ExecError> {
        self.start_job(launch, JobKind::Browser)
    }

    pub fn is_confined(&self) -> bool {
        self.policy.mode != Mode::Off
    }

    /// The same, but a call that the sandbox pretends not to have fails with another error.
    pub fn start_with_other_refusals(&mut self, launch: &Launch) -> Result<Session<'_>, ExecError> {
        self.start_job(launch, JobKind::WithOtherRefusals)
    }

    fn start_job(&mut self, launch: &Launch, kind: JobKind) -> Result<Session<'_>, ExecError> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(ExecError::Interrupted);
        }
        let worker = WorkerHandle::ready(&mut self.worker, &self.policy)?;
        let (streams, theirs) = launch.stdio.open().context("make a program's pipes")?;
        let kept = launch.keep_files.then(Bundle::empty).transpose().context("hold a build's files")?;
        let moved = launch.files.iter().map(|bundle| bundle.moved_to(&worker.folder));
        let moved = moved.collect::<Result<Vec<_>, _>>().context("hold a program's files")?;
        let given = launch.files.iter().zip(&moved).map(|(bundle, moved)| moved.as_ref().unwrap_or(bundle));
        let bundles: Vec<&Bundle> = given.chain(&kept).collect();
        let fds: Vec<_> =
            theirs.iter().map(AsFd::as_fd).chain(bundles.iter().map(|bundle| bundle.file.as_fd())).collect();
        let on_terminal = launch.stdio.is_terminal();
        let term = ("TERM", if on_terminal { "xterm" } else { "dumb" });
        let job = Job {
            on_terminal,
            stepwise: matches!(launch.stdio, StdioMode::Stepwise { .. } | StdioMode::Watched),
            flushes: matches!(launch.stdio, StdioMode::Stepwise { .. }),
            command: launch.command.to_vec(),
            env: launch.env.iter().chain([&term]).map(|(name, value)| format!("{name}={value}")).collect(),
            clock: launch.clock,
            bundles: bundles.iter().map(|bundle| bundle.id).collect(),
            limits: launch.limits,
            keep_files: launch.keep_files,
            kind,
        };
        worker.busy = true;
        worker.wire.send(&Request::Run(job), &fds).context("reach a worker process")?;
        Ok(Session::new(worker, streams, launch.limits, kept, &self.interrupted))
    }

    /// The folder that the last program ran in, whose path its messages may hold.
    pub fn folder(&self) -> Option<&str> {
        self.worker.as_ref().map(|worker| worker.folder.as_str())
    }
}
