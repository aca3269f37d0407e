//! The worker process: playmark's own program, started again with [`ARGUMENT`].
//!
//! It has one thread and runs one program at a time, so every process that it
//! comes to own belongs to the current run, but for the Python interpreters that it
//! keeps to fork from. It stays small, because Linux counts
//! the memory of a process's parent into the peak of its first moments.

#[cfg(target_os = "linux")]
mod confine;
mod confinement;
mod descendants;
mod folder;
mod input;
#[cfg(target_os = "linux")]
mod input_pipe;
mod keyboard;
mod process;
#[cfg(target_os = "linux")]
mod python;
mod spawn;
mod watch;

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::process::ExitCode;

use confinement::{Confinement, Entered, FIRST_PID};
use descendants::ProcessTree;
use folder::Scratch;
use input::Input;
use spawn::ProgramSpec;
pub(super) use watch::MOST_WALL_STRETCH;
use watch::Watcher;

use super::error::Context;
use super::wire::{Greeting, Job, JobKind, Refusal, Reply, Request, Wire};
use super::{Bundle, ExecError, Mode, Policy, SandboxInfo, Usage, clock};
use crate::base::run_outcome::{Ending, Limit};

/// The first argument that makes playmark a worker. Its standard input is the socket.
pub const ARGUMENT: &str = "--internal-worker";
/// The kernel counts threads as processes, and runtimes such as Java's start many.
const THREAD_ALLOWANCE: u64 = 512;

pub fn main() -> ExitCode {
    match io::stdin().as_fd().try_clone_to_owned().and_then(|socket| serve(&Wire(socket.into()))) {
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

fn enter(policy: &Policy) -> Result<Entered, Refusal> {
    match policy.mode {
        Mode::Off => Ok(Entered::Inside(Confinement::new(unconfined_scratch(policy)?))),
        #[cfg(target_os = "linux")]
        Mode::Full | Mode::Landlock => confine::enter(policy),
        #[cfg(not(target_os = "linux"))]
        Mode::Full | Mode::Landlock => Err(Refusal::Unavailable("the sandbox needs Linux".into())),
    }
}

fn unconfined_scratch(policy: &Policy) -> Result<Scratch, Refusal> {
    let scratch = Scratch::on_host()?;
    if policy.drops_root {
        #[cfg(target_os = "linux")]
        confine::drop_root(&scratch)
            .map_err(|error| Refusal::Failed(format!("could not give up privileges: {error}")))?;
    }
    Ok(scratch)
}

/// Takes its policy, and then answers requests until the harness hangs up or dies.
fn serve(wire: &Wire) -> io::Result<()> {
    let (policy, _) = wire.receive::<Policy>()?;
    let settled = process::reset_settings()
        .map_err(|error| Refusal::Failed(format!("could not set up a worker process: {error}")));
    let (pins_addresses, confinement) =
        match settled.and_then(|pins_addresses| Ok((pins_addresses, enter(&policy)?))) {
            Ok((pins_addresses, Entered::Inside(confinement))) => (pins_addresses, confinement),
            #[cfg(target_os = "linux")]
            Ok((_, Entered::Outside)) => return Ok(()),
            Err(refusal) => return wire.send(&Greeting::Err(refusal), &[]),
        };
    let scratch = &confinement.scratch;
    let sandbox_info = SandboxInfo {
        sandbox: policy.mode,
        landlock: confinement.has_landlock,
        pinned_addresses: pins_addresses,
        pinned_clock: !clock::LIBRARY.is_empty(),
        pinned_process_ids: confinement.last_pid.is_some(),
        pinned_folder: scratch.is_own_disk(),
    };
    let greeting = Greeting::Ok((sandbox_info, scratch.work().to_string_lossy().into()));
    let mut worker = Worker {
        env: environment(&policy, scratch),
        #[cfg(target_os = "linux")]
        interpreters: python::Interpreters::new(policy.forking),
        policy,
        confinement,
        watcher: Watcher::new(wire)?,
    };
    wire.send(&greeting, &[])?;
    loop {
        if let (Request::Run(job), fds) = wire.receive()? {
            wire.send(&worker.run(&job, fds).unwrap_or_else(|error| Reply::Failed(error.to_string())), &[])?;
        }
    }
}

/// Of the user's own environment, only what finds a toolchain reaches a program.
fn environment(policy: &Policy, scratch: &Scratch) -> Vec<String> {
    let fixed = ["LANG=C.UTF-8", "TZ=UTC", "PYTHONHASHSEED=0"].map(String::from);
    let temporary = scratch.temporary().display();
    let places =
        [format!("PATH={}", policy.path), format!("HOME={temporary}"), format!("TMPDIR={temporary}")];
    fixed.into_iter().chain(places).chain(policy.env.iter().cloned()).collect()
}

struct Worker<'a> {
    policy: Policy,
    env: Vec<String>,
    #[cfg(target_os = "linux")]
    interpreters: python::Interpreters,
    confinement: Confinement,
    watcher: Watcher<'a>,
}

impl Worker<'_> {
    fn run(&mut self, job: &Job, fds: Vec<OwnedFd>) -> Result<Reply, ExecError> {
        let mut fds = fds.into_iter();
        let (Some(stdin), Some(stdout), Some(stderr)) = (fds.next(), fds.next(), fds.next()) else {
            return Err(ExecError::Machine("a worker process ran out of file descriptors".into()));
        };
        let mut bundles: Vec<_> = fds
            .zip(&job.bundles)
            .map(|(fd, &id)| Bundle { file: fd.into(), id, names_folder: None })
            .collect();
        let kept = if job.keep_files { bundles.pop() } else { None };
        let Confinement { scratch, counts_processes, .. } = &mut self.confinement;
        scratch.lay_out(&bundles).context("lay out a program's folder")?;

        // Left alone, Java sizes its heap by the machine and ignores TMPDIR.
        let java = format!(
            "JAVA_TOOL_OPTIONS=-XX:MaxRAM={} -XX:MaxRAMPercentage=50 -XX:-UsePerfData -Djava.io.tmpdir={}",
            job.limits.memory,
            scratch.temporary().display()
        );
        // It also ignores the stack limit, and sizes its first thread before it reads the options above.
        let java_stack = format!("JDK_JAVA_OPTIONS=-Xss{}k", job.limits.stack.clamp(1 << 20, 1 << 30) >> 10);
        // Programs disagree on which of two settings holds, so each name is given once.
        let mut env = [&job.env[..], &self.env, &[java, java_stack]].concat();
        let mut names = std::collections::HashSet::new();
        env.retain(|setting| names.insert(setting.split('=').next().map(String::from)));
        job.clock.add_to(&mut env, &scratch.clock().to_string_lossy(), &scratch.work().to_string_lossy());
        if job.flushes {
            clock::add_flushing(&mut env, &scratch.clock().to_string_lossy());
        }
        let folder = scratch.work().to_owned();
        let program = ProgramSpec {
            command: &job.command,
            env: &env,
            path: &self.policy.path,
            folder: &folder,
            limits: job.limits,
            // A confined worker has a session of its own, and no program can harm it through its group.
            own_session: self.policy.mode == Mode::Off || job.on_terminal,
            on_terminal: job.on_terminal,
            varies_refusals: job.kind == JobKind::WithOtherRefusals,
            signal_scope: None,
            control: None,
            most_threads: counts_processes.then_some(u64::from(job.limits.processes) + THREAD_ALLOWANCE),
        };
        let input = Input::of(job, &stdin).context("hold a program's input")?;
        let stdio = [stdin, stdout, stderr];
        #[cfg(target_os = "linux")]
        let ((started, python), program) = {
            let run = python::Run { job, program: &program, bundles: &bundles, stdio: &stdio };
            let started = self.interpreters.start(&run, &mut self.confinement).context("start Python")?;
            let scope = self.confinement.signal_scope.as_ref().filter(|_| self.interpreters.any_waiting());
            (started, ProgramSpec { signal_scope: scope.map(AsRawFd::as_raw_fd), ..program })
        };
        #[cfg(not(target_os = "linux"))]
        let (started, python) = (None, None);
        let tree = if let Some(tree) = started {
            drop(stdio);
            tree
        } else {
            self.confinement.choose_next_pid(FIRST_PID).context("choose a process id")?;
            match program.spawn(stdio).context("start a process")? {
                Ok(pid) => ProcessTree::new(pid),
                Err(errno) => return Ok(Reply::NotStarted { errno: errno.raw_os_error() }),
            }
        };
        let scratch = &mut self.confinement.scratch;
        let (mut ending, usage) = self.watcher.watch(tree, job, scratch, input).context("watch a program")?;

        if ending != Ending::Exceeded(Limit::Disk) && scratch.host_is_full() {
            return Err(ExecError::Machine("the disk that holds the scratch folder is full".into()));
        }
        if let (Some(kept), Ending::Exited(_) | Ending::Signalled(_)) = (kept, ending) {
            let too_much = [io::ErrorKind::FileTooLarge, io::ErrorKind::InvalidFilename];
            match scratch.pack_into(&kept) {
                Err(error) if too_much.contains(&error.kind()) => ending = Ending::Exceeded(Limit::Disk),
                packed => packed.context("keep the files of a build")?,
            }
        }
        Ok(Reply::Ended(ending, Usage { python, ..usage }))
    }
}
