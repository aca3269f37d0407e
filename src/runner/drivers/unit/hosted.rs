//! Running a framework's tests in one of our hosts.
//!
//! All the tests share one process for as long as it lives. When a test ends it, another is started for the rest.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::set_run::{Process, SetResults, SetRun};
use crate::base::run_outcome::{Ending, Limit, Limits};
use crate::base::text::clip;
use crate::exec::frameworks::{Plan, python_command, python_host, pythons_for_pytest};
use crate::exec::{Bundle, Finished, StdioMode};
use crate::judge::unit::{Event, TestLaps, TestResult, events_in, is_within};
use crate::judge::{Evidence, Failure, Keep, Verdict, describe_ending};
use crate::runner::build::BuildOutput;
use crate::runner::error::NotRun;
use crate::runner::log_subject::subject;
use crate::suite::Framework;

/// The least processor time for starting a framework, or for loading a file of tests with its libraries.
const LOADING: Duration = Duration::from_secs(10);
/// What Python and pytest hold, beside the student's own data.
const PYTHONS_MEMORY: u64 = 64 << 20;
/// For all the events of one process.
const EVENTS: u64 = 256 << 20;
const MOST_NOTES: usize = 5;

const NO_PYTEST: &str = "pytest is not installed; run `python3 -m pip install pytest`, or on Debian or Ubuntu \
                             `sudo apt-get install python3-pytest`";

/// How one framework's host is started.
pub struct Host<'a> {
    pub framework: Framework,
    pub command: Vec<String>,
    pub work: &'a BuildOutput,
    pub over: &'a [&'a Bundle],
    /// What it needs beside a test's own memory.
    pub memory: u64,
}

pub fn run_python(run: &SetRun, framework: Framework, names: Option<&[&str]>) -> Result<SetResults, NotRun> {
    let work = run.work(&run.prepared.built(run.case)?.files, |_| false)?;
    let mut files = run.staff_files();
    files.by_path.extend(python_host().by_path);
    let over = [&Bundle::of(&files)?];
    let pythons = if framework == Framework::Pytest { pythons_for_pytest() } else { vec!["python3".into()] };
    for python in pythons {
        let command = python_command(&python, framework.name());
        let host = Host { framework, command, work: &work, over: &over, memory: PYTHONS_MEMORY };
        let mut results = SetResults::default();
        if host.run_all(run, names, &mut results)? {
            return Ok(results);
        }
        log::debug!("{}: not using {python}, as it has no pytest", subject());
    }
    Err(NotRun::Failed(Failure::new(Verdict::HarnessError, NO_PYTEST)))
}

impl Host<'_> {
    /// Gives a result to each of `names` that has none. Returns whether the framework is installed.
    pub fn run_all(
        &self,
        run: &SetRun,
        names: Option<&[&str]>,
        results: &mut SetResults,
    ) -> Result<bool, NotRun> {
        let for_test = run.case.run.limits;
        let for_loading =
            Limits { cpu: for_test.cpu.max(LOADING), wall: for_test.wall.max(2 * LOADING), ..for_test };
        loop {
            let pending = names.map(|names| results.pending(names));
            if pending.as_ref().is_some_and(Vec::is_empty) {
                return Ok(true);
            }
            let before = results.by_name.len();
            let (finished, events) = self.run_once(run, pending.as_deref(), for_loading, false)?;
            results.add_usage(&finished);
            if let [Event::NoFramework] = events[..] {
                return Ok(false);
            }
            if events.is_empty() {
                return Err(self.did_not_start(run, &finished, for_loading));
            }
            let (mut ending, mut open) = (finished.outcome.ending, (String::new(), true));
            for event in events {
                match event {
                    Event::Load { name } => open = (name, true),
                    Event::Start { name } => open = (name, false),
                    Event::OutputLimit => ending = Ending::Exceeded(Limit::Output),
                    Event::MemoryLimit => ending = Ending::Exceeded(Limit::Memory),
                    Event::Done => return Ok(true),
                    other => enter(other, pending.as_deref(), results),
                }
            }
            let (scope, while_loading) = open;
            let cut_short = TestResult::CutShort {
                ending,
                limits: if while_loading { for_loading } else { for_test },
                while_loading,
            };
            let Some(pending) = pending else {
                // While the tests are being listed, the failure that ended the process is enough.
                if results.by_name.values().all(|result| matches!(result, TestResult::Passed)) {
                    results.enter(&scope, cut_short);
                }
                return Ok(true);
            };
            // An earlier test may have left the memory full or a thread running, so a limit counts only for the first.
            let is_first = results.by_name.len() == before;
            if is_first || (!while_loading && matches!(ending, Ending::Exited(_))) {
                let mut blamed = results.pending(&pending);
                if !is_first || blamed.iter().any(|name| is_within(name, &scope)) {
                    blamed.retain(|name| is_within(name, &scope));
                }
                blamed.into_iter().for_each(|name| results.enter(name, cut_short.clone()));
            }
            log::debug!(
                "{}: the tests' process ended at `{scope}`, so those that are left get another",
                subject()
            );
        }
    }

    /// `for_loading` are the limits until the first test starts.
    pub fn run_once(
        &self,
        run: &SetRun,
        names: Option<&[&str]>,
        for_loading: Limits,
        keep_files: bool,
    ) -> Result<(Finished, Vec<Event>), NotRun> {
        let token = format!("{:016x}", RandomState::new().hash_one(()));
        let (staff_files, for_test) = (run.staff_paths(), run.case.run.limits);
        let is_file = run.group.source.as_ref().is_some_and(|(_, is_file)| *is_file);
        let plan = Plan {
            token: &token,
            output_limit: for_test.output,
            names,
            source: staff_files.first().filter(|_| is_file).unwrap_or(&run.group.folder),
            staff_files: &staff_files,
            work_files: &run.work_files(),
        };
        let plan = match self.framework {
            Framework::Junit => plan.for_java(),
            _ => plan
                .for_python()
                .map_err(|error| NotRun::Failed(Failure::new(Verdict::HarnessError, error.to_string())))?,
        };
        // Each test gets its time as it starts. These limits catch only a process that starts tests for ever.
        let laps = u32::try_from(names.map_or(1000, <[_]>::len) + 2).unwrap_or(u32::MAX);
        let limits = Limits {
            cpu: for_loading.cpu.saturating_mul(laps),
            wall: for_loading.wall.saturating_mul(laps),
            memory: for_loading.memory.saturating_add(self.memory),
            output: EVENTS,
            ..for_loading
        };
        let process = Process {
            command: &self.command,
            env: &[],
            over: self.over,
            limits,
            stdio: StdioMode::Pipes,
            keep_files,
        };
        let finished =
            run.launch(self.work, &process, TestLaps::new(&plan, &token, for_loading, for_test))?;
        let events = events_in(&finished.outcome.printed.stdout, &token).collect();
        Ok((finished, events))
    }

    /// None of the student's code has run yet, so this is not their fault.
    pub fn did_not_start(&self, run: &SetRun, finished: &Finished, limits: Limits) -> NotRun {
        let printed = &finished.outcome.printed;
        let said = run.steady_text(if printed.stderr.is_empty() { &printed.stdout } else { &printed.stderr });
        let headline = format!(
            "{} {} before it had loaded any test",
            self.framework.name(),
            describe_ending(finished.outcome.ending, limits)
        );
        NotRun::Failed(Failure::new(Verdict::HarnessError, headline).with(Evidence::log(
            "It said:",
            said.as_bytes(),
            Keep::Ends(8, 8),
        )))
    }
}

/// Takes in an event that tells of a result. With no list of `pending` tests, every name counts.
pub fn enter(event: Event, pending: Option<&[&str]>, results: &mut SetResults) {
    match (event, pending) {
        (Event::End { name, problem }, None) => {
            results.enter(&name, problem.map_or(TestResult::Passed, TestResult::Failed))
        }
        (Event::End { name, problem: None }, Some(pending)) if pending.contains(&&*name) => {
            results.enter(&name, TestResult::Passed)
        }
        (Event::End { name: scope, problem: Some(problem) }, Some(pending)) => {
            for &name in pending.iter().filter(|name| is_within(name, &scope)) {
                // A class that fails after its tests takes nothing from those that have passed.
                if name == scope || !results.by_name.contains_key(name) {
                    results.enter(name, TestResult::Failed(problem.clone()));
                }
            }
        }
        (Event::Note { text }, _) => {
            let note = clip(text, 400);
            if results.notes.len() < MOST_NOTES && !results.notes.contains(&note) {
                results.notes.push(note);
            }
        }
        _ => {}
    }
}
