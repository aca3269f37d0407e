//! Forking Python programs from interpreters that have already started, which is most of a small case's time.
//!
//! A run that could be forked always starts in the same way, whether an interpreter is kept for more or becomes the
//! run itself. So the choice, which depends on what this worker ran before, changes nothing that a program sees,
//! not even the addresses of its objects.

mod command;
mod interpreter;

use std::collections::HashSet;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use command::{PythonCommand, changes_startup};
use interpreter::{Case, Interpreter, MOST_TEXT};
use rustix::process::getpid;

use super::confinement::{Confinement, FIRST_PID};
use super::descendants::ProcessTree;
use super::spawn::ProgramSpec;
use crate::exec::python_start::{Forking, PythonStart, SpawnReason};
use crate::exec::wire::{Job, JobKind};
use crate::exec::{Bundle, Clock};

/// Enough for a submission and a reference, and for a checker or a second way of running one of them.
const MOST_WAITING: usize = 3;
const MOST_REMEMBERED: usize = 8;
const RUNS_THAT_PAY: u32 = 3;
/// Where process ids are pinned, a waiting interpreter takes one of a few that are far from any program's.
const WAITING_PIDS: std::ops::Range<i32> = 20_000..30_000;
const PIDS_FOR_A_START: i32 = 500;
/// There a program would see the interpreters that wait, and the command line of the one that it came from.
const SIGNS_OF_PROC: &[&str] = &["/proc/", "/proc'", "/proc\"", "psutil"];

/// A program that is running and how it was started, or why it is still to be spawned.
type Attempt = io::Result<Result<(ProcessTree, PythonStart), SpawnReason>>;

/// All that an interpreter has taken in by the time it waits.
#[derive(Clone, PartialEq)]
struct Startup {
    command: Vec<String>,
    env: Vec<String>,
    /// Those that the kernel keeps.
    limits: [u64; 4],
    prints_to_terminal: bool,
}

/// The runs of one submission that start alike.
struct Series {
    startup: Startup,
    /// The bundle of the submission's files. No two submissions share an interpreter.
    owner: u64,
    reads_proc: bool,
    runs: u32,
    waiting: Option<Interpreter>,
}

pub struct Interpreters {
    forking: Forking,
    /// The latest is last.
    recent: Vec<Series>,
    /// Commands whose interpreter did not wait.
    unforkable: HashSet<Vec<String>>,
    next_pid: i32,
}

/// One run, once its folder has been laid out.
pub struct Run<'a> {
    pub job: &'a Job,
    pub program: &'a ProgramSpec<'a>,
    pub bundles: &'a [Bundle],
    pub stdio: &'a [OwnedFd; 3],
}

impl Interpreters {
    pub fn new(forking: Forking) -> Self {
        Self { forking, recent: Vec::new(), unforkable: HashSet::new(), next_pid: WAITING_PIDS.start }
    }

    pub fn any_waiting(&self) -> bool {
        self.recent.iter().any(|series| series.waiting.is_some())
    }

    /// Starts a Python program, or says why the caller must spawn it. For any other program it gives neither.
    pub fn start(
        &mut self,
        run: &Run,
        confinement: &mut Confinement,
    ) -> io::Result<(Option<ProcessTree>, Option<PythonStart>)> {
        let Some(command) = PythonCommand::of(run.program) else { return Ok((None, None)) };
        let started = match command.and_then(|command| self.plan(run, command)) {
            Ok((startup, text)) => self.start_series(run, startup, text, confinement)?,
            Err(reason) => Err(reason),
        };
        Ok(match started {
            Ok((started, how)) => (Some(started), Some(how)),
            Err(reason) => (None, Some(PythonStart::Spawned(reason))),
        })
    }

    /// Splits a run into what its interpreter starts with, and the text of its case.
    fn plan(&self, run: &Run, command: PythonCommand) -> Result<(Startup, Vec<u8>), SpawnReason> {
        let Run { job, program, .. } = run;
        let (seed, first_seed) = (job.clock.seed_value(), Clock { seed: 0, ..job.clock }.seed_value());
        let own_seed = seed.as_deref().filter(|_| seed != first_seed);
        let text = Case::text(own_seed.unwrap_or_default(), command.arguments);
        let has_null = command.arguments.iter().any(|argument| argument.contains('\0'));
        let refusals = [
            (job.on_terminal, SpawnReason::Terminal),
            (job.kind != JobKind::Plain, SpawnReason::OtherRefusals),
            (job.env.iter().any(|setting| changes_startup(setting)), SpawnReason::Variable),
            (text.len() > MOST_TEXT, SpawnReason::LongArguments),
            (has_null, SpawnReason::Options),
            (self.unforkable.contains(&command.start), SpawnReason::CannotWait),
        ];
        if let Some((_, reason)) = refusals.into_iter().find(|(applies, _)| *applies) {
            return Err(reason);
        }
        let with_first_seed = |setting: &String| match &first_seed {
            Some(first) if setting.starts_with("PLAYMARK_SEED=") => format!("PLAYMARK_SEED={first}"),
            _ => setting.clone(),
        };
        let limits = job.limits;
        let startup = Startup {
            command: command.start,
            env: program.env.iter().map(with_first_seed).collect(),
            limits: [limits.cpu.as_secs(), limits.processes.into(), limits.stack, limits.disk],
            prints_to_terminal: rustix::termios::isatty(&run.stdio[1]),
        };
        Ok((startup, text))
    }

    fn start_series(
        &mut self,
        run: &Run,
        startup: Startup,
        text: Vec<u8>,
        confinement: &mut Confinement,
    ) -> Attempt {
        let is_first = self.recent.is_empty();
        let mut series = self.take_series(run, startup)?;
        series.runs += 1;
        let has_paid = |other: &Series| other.startup == series.startup && other.runs >= RUNS_THAT_PAY;
        let forks = match self.forking {
            Forking::Never => false,
            Forking::FromTheStart if is_first => true,
            _ => self.recent.iter().chain([&series]).any(has_paid),
        };
        let started = if series.reads_proc {
            self.recent.iter_mut().for_each(|other| other.waiting = None);
            Ok(Err(SpawnReason::ReadsProc))
        } else {
            self.start_in(&mut series, forks, run, text, confinement)
        };
        self.remember(series);
        started
    }

    fn start_in(
        &mut self,
        series: &mut Series,
        forks: bool,
        run: &Run,
        text: Vec<u8>,
        confinement: &mut Confinement,
    ) -> Attempt {
        // The ruleset keeps the case's signals from the interpreters that wait.
        let scope = confinement.signal_scope.as_ref().map(OwnedFd::try_clone).transpose()?;
        let case = Case { text, files: run.stdio.iter().chain(&scope).map(AsFd::as_fd).collect() };
        let fork = |series: &mut Series, confinement: &Confinement| {
            let interpreter = series.waiting.take()?;
            let pid = or_end_all(interpreter.fork(&case, confinement))?;
            let used = series.waiting.insert(interpreter).used;
            Some((ProcessTree::having_used(pid, used), PythonStart::Forked))
        };
        if let Some(forked) = fork(series, confinement) {
            return Ok(Ok(forked));
        }
        let Some(interpreter) = self.new_interpreter(&series.startup, forks, run, confinement)? else {
            self.unforkable.insert(series.startup.command.clone());
            return Ok(Err(SpawnReason::CannotWait));
        };
        let started = if forks {
            series.waiting = Some(interpreter);
            fork(series, confinement)
        } else {
            let is_off = self.forking == Forking::Never;
            let how =
                PythonStart::Spawned(if is_off { SpawnReason::TurnedOff } else { SpawnReason::NotRepeated });
            let pid = or_end_all(interpreter.become_case(&case, confinement));
            pid.map(|pid| (ProcessTree::new(pid), how))
        };
        Ok(started.ok_or(SpawnReason::InterpreterLost))
    }

    /// Starts one in an empty folder, and then lays the run's files out again.
    fn new_interpreter(
        &mut self,
        startup: &Startup,
        is_to_wait: bool,
        run: &Run,
        confinement: &mut Confinement,
    ) -> io::Result<Option<Interpreter>> {
        confinement.scratch.lay_out(&[])?;
        self.next_pid += PIDS_FOR_A_START;
        if !WAITING_PIDS.contains(&self.next_pid) {
            self.next_pid = WAITING_PIDS.start;
        }
        let program = ProgramSpec { command: &startup.command, env: &startup.env, ..*run.program };
        let terminal = startup.prints_to_terminal.then_some(&run.stdio[1]);
        let chosen = confinement.choose_next_pid(if is_to_wait { self.next_pid } else { FIRST_PID });
        let interpreter =
            or_end_all(chosen.and_then(|()| Interpreter::start(&program, terminal, confinement)));
        confinement.scratch.lay_out_afresh(run.bundles)?;
        Ok(interpreter)
    }

    fn take_series(&mut self, run: &Run, startup: Startup) -> io::Result<Series> {
        // A checker's first bundle is the case's own files, of which there are usually none.
        let files = run.bundles.iter().find(|bundle| bundle.size().is_ok_and(|size| size > 0));
        let owner = files.map_or(u64::MAX, |files| files.id);
        let known = self.recent.iter().position(|series| series.owner == owner && series.startup == startup);
        if let Some(index) = known {
            return Ok(self.recent.remove(index));
        }
        let reads_proc = files.map_or(Ok(false), |files| files.mentions_any(SIGNS_OF_PROC))?;
        Ok(Series { startup, owner, reads_proc, runs: 0, waiting: None })
    }

    fn remember(&mut self, series: Series) {
        self.recent.push(series);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_REMEMBERED));
        let waiting = self.recent.iter_mut().rev().filter(|series| series.waiting.is_some());
        waiting.skip(MOST_WAITING).for_each(|series| series.waiting = None);
    }
}

/// After a failure, ends the processes that the attempt has left. None of them has run a submission's code.
fn or_end_all<T>(attempt: io::Result<T>) -> Option<T> {
    attempt.inspect_err(|_| _ = ProcessTree::new(getpid()).end_all()).ok()
}
