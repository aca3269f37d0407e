//! The threads that run programs, each with an executor of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use bstr::ByteSlice;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::base::run_outcome::{Ending, Limit};
use crate::exec::{ExecError, Executor, Finished, Launch, Mode, Policy, Session};
use crate::judge::{Dialogue, Move, WholeScript};
use crate::runner::log_subject::subject;

pub struct Jobs {
    pool: ThreadPool,
    executors: Vec<Mutex<Executor>>,
    /// For a second program that runs beside the first, in a sandbox of its own.
    second_executors: Vec<Mutex<Executor>>,
    /// Every run shares this, but for one that must have the machine to itself.
    machine: RwLock<()>,
    policy: Arc<Policy>,
    interrupted: Arc<AtomicBool>,
}

/// Whether other programs may run at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concurrency {
    Shared,
    /// Shared with programs that stay until this one has answered, so it can never be tried alone.
    Lasting,
    Alone,
}

impl Jobs {
    /// `first` is an executor that has already started.
    pub fn new(
        count: usize,
        policy: Arc<Policy>,
        first: Executor,
        interrupted: Arc<AtomicBool>,
    ) -> Result<Self, ThreadPoolBuildError> {
        let executor = |_| Executor::new(Arc::clone(&policy), Arc::clone(&interrupted));
        Ok(Self {
            pool: ThreadPoolBuilder::new().num_threads(count).build()?,
            executors: [first].into_iter().chain((1..count).map(executor)).map(Mutex::new).collect(),
            second_executors: (0..count).map(executor).map(Mutex::new).collect(),
            machine: RwLock::new(()),
            policy,
            interrupted,
        })
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn pool(&self) -> &ThreadPool {
        &self.pool
    }

    /// For a program that outlives any one task. It must be idle unless a job is waiting for it.
    pub fn spare_executor(&self) -> Executor {
        Executor::new(Arc::clone(&self.policy), Arc::clone(&self.interrupted))
    }

    pub fn count(&self) -> usize {
        self.executors.len()
    }

    /// Ends what is running, as the user's interrupt does.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    pub fn resume(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    pub fn interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Runs a program on this job.
    pub fn run(&self, launch: &Launch, dialogue: impl Dialogue + Clone) -> Result<Finished, ExecError> {
        let attempt = |executor: &mut Executor| converse(executor.start(launch)?, dialogue.clone());
        let mut finished = match self.run_with_retry(attempt, |finished| finished) {
            Err(ExecError::Machine(cause)) if self.can_run_at_all(launch) => {
                log::debug!("{}: running again alone, as only this run failed: {cause}", subject());
                match self.run_alone(launch, dialogue.clone()) {
                    Err(ExecError::Machine(cause)) if self.can_run_at_all(launch) => {
                        Err(ExecError::OnlyThisRun(cause))
                    }
                    again => again,
                }
            }
            first => first,
        }?;
        if complains_of_a_missing_call(&finished) && self.policy.mode != Mode::Off {
            // If the sandbox is what it complains of, then another error from the sandbox changes its words.
            log::debug!("{}: running again, to see if the sandbox refused it a system call", subject());
            let again = self.with_executor(Concurrency::Shared, |executor| {
                converse(executor.start_with_other_refusals(launch)?, dialogue.clone())
            })?;
            finished.usage.met_refusal = !complains_of_a_missing_call(&again);
        }
        Ok(finished)
    }

    /// Runs a program on this job, with no other program running.
    pub fn run_alone(&self, launch: &Launch, dialogue: impl Dialogue) -> Result<Finished, ExecError> {
        self.with_executor(Concurrency::Alone, |executor| converse(executor.start(launch)?, dialogue))
    }

    /// Whether a program that does nothing can be run in the way that `launch` asks.
    fn can_run_at_all(&self, launch: &Launch) -> bool {
        log::debug!("{}: running an empty program, to see if the machine can run any", subject());
        let command = ["/bin/sh", "-c", ":"].map(String::from);
        self.run_alone(&Launch { command: &command, files: &[], ..*launch }, WholeScript::new(b"")).is_ok()
    }

    /// If a busy machine may be why `attempt` failed, it is made once more with no
    /// other program running, and that one counts.
    pub fn run_with_retry<T>(
        &self,
        attempt: impl Fn(&mut Executor) -> Result<T, ExecError>,
        finished: impl Fn(&T) -> &Finished,
    ) -> Result<T, ExecError> {
        let first = self.with_executor(Concurrency::Shared, &attempt)?;
        if let Some(how) = finished(&first).usage.python {
            log::debug!("{}: {how}", subject());
        }
        if !may_be_the_machines_fault(finished(&first)) {
            return Ok(first);
        }
        let why = match finished(&first).outcome.ending {
            Ending::Exceeded(_) => "it ran out of time while it was kept waiting",
            _ => "it was killed, and not by playmark",
        };
        log::debug!("{}: running again alone, as {why}", subject());
        self.with_executor(Concurrency::Alone, attempt)
    }

    /// Lends this job's executor, for a dialogue that is its own judge of when to run again.
    pub fn with_executor<T>(&self, concurrency: Concurrency, run: impl FnOnce(&mut Executor) -> T) -> T {
        let mut executor = self.own(&self.executors);
        let _shared = (concurrency != Concurrency::Alone).then(|| self.machine.read());
        let _alone = (concurrency == Concurrency::Alone).then(|| self.machine.write());
        run(&mut executor)
    }

    /// Lends this job's executor, and a second one.
    pub fn with_two_executors<T>(
        &self,
        concurrency: Concurrency,
        run: impl FnOnce(&mut Executor, &mut Executor) -> T,
    ) -> T {
        self.with_executor(concurrency, |first| run(first, &mut self.own(&self.second_executors)))
    }

    /// Takes out of a program's messages the path of this job's scratch folder, which
    /// differs from run to run, and Java's notice of the options that it was given.
    pub fn without_scratch_path(&self, text: &[u8]) -> Vec<u8> {
        let text = without_java_notices(text);
        let executors = [self.own(&self.executors), self.own(&self.second_executors)];
        executors.iter().filter_map(|executor| executor.folder()).fold(text, |text, folder| {
            let scratch = folder.rsplit_once('/').map_or(folder, |(parent, _)| parent);
            text.replace(format!("{folder}/"), "").replace(folder, ".").replace(scratch, "..")
        })
    }

    fn own<'a>(&self, executors: &'a [Mutex<Executor>]) -> MutexGuard<'a, Executor> {
        locked(&executors[self.pool.current_thread_index().unwrap_or(0)])
    }
}

pub fn without_java_notices(text: &[u8]) -> Vec<u8> {
    let lines = text
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.starts_with(b"Picked up JAVA_TOOL_OPTIONS"))
        .filter(|line| !line.starts_with(b"NOTE: Picked up JDK_JAVA_OPTIONS"));
    lines.flatten().copied().collect()
}

/// Whether it gives the C library's words for a system call that the sandbox refuses.
fn complains_of_a_missing_call(finished: &Finished) -> bool {
    let printed = &finished.outcome.printed;
    [&printed.stdout, &printed.stderr].iter().any(|text| text.contains_str("Function not implemented"))
}

pub fn may_be_the_machines_fault(finished: &Finished) -> bool {
    const KILLS: [i32; 2] = [libc::SIGKILL, libc::SIGTERM];
    match finished.outcome.ending {
        Ending::Exceeded(Limit::Wall) => finished.usage.held_back,
        // It was not ours, so it may be the kernel's, short of memory.
        Ending::Signalled(signal) => KILLS.contains(&signal),
        // A shell gives this status when its command is killed.
        Ending::Exited(status) if KILLS.contains(&(status - 128)) => true,
        _ => lost_its_compiler(finished),
    }
}

/// Whether gcc or clang says that the process which does its work was killed, which none of our limits does alone.
pub fn lost_its_compiler(finished: &Finished) -> bool {
    const REPORTS: [&str; 3] =
        ["Killed signal terminated program", "unable to execute command: Killed", "terminated with signal 9"];
    matches!(finished.outcome.ending, Ending::Exited(1..))
        && REPORTS.iter().any(|report| finished.outcome.printed.stdout.contains_str(report))
}

fn converse(mut session: Session, mut dialogue: impl Dialogue) -> Result<Finished, ExecError> {
    loop {
        match dialogue.next(session.printed()) {
            Move::Send(bytes) => session.send(bytes),
            Move::CloseInput => session.close_input(),
            Move::RenewTime { cpu, wall } => session.renew_time(cpu, wall)?,
            Move::Observe if session.observe()? => {}
            Move::AwaitRead if session.await_read()? => {}
            Move::Observe | Move::AwaitRead | Move::Finish => return session.finish(),
            Move::Stop => return session.stop().and_then(|()| session.finish()),
        }
    }
}

/// A panic on any job ends the whole run, so a poisoned lock needs no report of its own.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
