//! The flags that say how programs run, which `check`, `grade` and `bless` share.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::thread::available_parallelism;

use clap::{Args, ValueEnum};

use crate::analysis::hunt::HuntError;
use crate::base::input_error::InputError;
use crate::base::notices::Notices;
use crate::base::text::pluralize;
use crate::cli::{Console, Error, Exit};
use crate::exec::{Mode, listen_for_interrupts};
use crate::judge::Verdict;
use crate::marks::results::SubmissionResult;
use crate::report::{Progress, SharedProgress, TextBuffer};
use crate::runner::{Event, Interrupted, Runner, Settings, StartError, Unisolated};
use crate::submissions::SubmissionEntry;
use crate::suite::{SUITE_FILE, Suite};

#[derive(Args)]
pub struct RunArgs {
    /// How many programs to run at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// How to isolate builds and programs
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: SandboxChoice,
    /// Start Python anew for each case, which is slower
    #[arg(long)]
    no_fork: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum SandboxChoice {
    /// The strongest that this machine offers
    Auto,
    /// Namespaces, Landlock and seccomp
    Full,
    /// Landlock and seccomp, for where user namespaces are forbidden
    Landlock,
    /// Limits only
    Off,
}

/// Makes a runner for each suite in turn.
pub struct Runners {
    settings: Settings,
    announced: bool,
}

impl RunArgs {
    /// `places` are the folders of submissions and reports, which no program may read.
    /// From here on, a first interrupt stops the run in good order, and a second ends it at once.
    pub fn runners(
        &self,
        suites: &[Suite],
        places: &[&Path],
        unisolated: Unisolated,
    ) -> Result<Runners, Error> {
        if suites.iter().any(|suite| !suite.pending.is_empty()) {
            return Err(Error::usage("this command cannot use cases that are generated from a `reference`"));
        }
        self.runners_for_any(suites, places, unisolated)
    }

    /// Runs each suite's reference, if it has generated cases that need its answers. Call it before [`Self::runners`].
    pub fn generate_cases(
        &self,
        suites: &mut [Suite],
        places: &[&Path],
        unisolated: Unisolated,
        console: &mut Console,
    ) -> Result<(), Error> {
        for index in (0..suites.len()).filter(|&index| !suites[index].pending.is_empty()).collect::<Vec<_>>()
        {
            let mut runners =
                Runners { announced: true, ..self.runners_for_any(suites, places, unisolated)? };
            let (suite, runner) = (&suites[index], runners.start(&suites[index], console)?);
            let progress = SharedProgress::new(suite.pending.len());
            let cases = runner.generate_cases(suite, &|cases| progress.advance(cases));
            drop(progress);
            let cases = cases.map_err(|error| Error::of_hunt(error, suite, console))?;
            suites[index].complete(cases);
        }
        Ok(())
    }

    fn runners_for_any(
        &self,
        suites: &[Suite],
        places: &[&Path],
        unisolated: Unisolated,
    ) -> Result<Runners, Error> {
        let interrupted = listen_for_interrupts(Exit::Interrupted as i32)
            .map_err(|error| Error::machine(format!("cannot listen for interrupts: {error}")))?;
        let mode = match self.sandbox {
            SandboxChoice::Auto => None,
            SandboxChoice::Full => Some(Mode::Full),
            SandboxChoice::Landlock => Some(Mode::Landlock),
            SandboxChoice::Off => Some(Mode::Off),
        };
        let jobs = self.jobs.map_or_else(|| available_parallelism().map_or(1, usize::from), usize::from);
        let foreign = suites.iter().map(|suite| &*suite.root).chain(places.iter().copied());
        let foreign = foreign.filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Runners {
            settings: Settings { jobs, mode, unisolated, forks: !self.no_fork, interrupted, foreign },
            announced: false,
        })
    }
}

impl Runners {
    /// Runs at most this many programs at once, and always at least one.
    pub fn limit_jobs(&mut self, most: u64) {
        self.settings.jobs = (self.settings.jobs as u64).min(most).max(1) as usize;
    }

    /// Set once the user has asked to stop.
    pub fn interrupted(&self) -> &AtomicBool {
        &self.settings.interrupted
    }

    pub fn start(&mut self, suite: &Suite, console: &mut Console) -> Result<Runner, Error> {
        let reasons = |refusals: &[(Mode, String)]| {
            refusals.iter().map(|(mode, why)| format!("{mode}: {why}")).collect::<Vec<_>>().join("; ")
        };
        let runner = Runner::new(suite, &self.settings).map_err(|error| match error {
            StartError::Threads(error) => Error::machine(format!("cannot start {} jobs: {error}", self.settings.jobs)),
            StartError::NoSandbox(refusals) => Error::machine(format!(
                "this machine does not offer the sandbox ({}). `playmark doctor` says how to get it; `--sandbox off` runs programs with no isolation",
                reasons(&refusals)
            )),
        })?;
        let sandbox = runner.sandbox();
        if self.settings.mode.is_none() && !std::mem::replace(&mut self.announced, true) {
            match sandbox.policy.mode {
                Mode::Off => console.warn(&format!(
                    "running with no isolation, as this machine offers none ({}); see `playmark doctor`",
                    reasons(&sandbox.passed_over)
                )),
                mode => console.note(&format!("sandbox: {mode}")),
            }
        }
        Ok(runner)
    }
}

impl Error {
    /// Shows why no inputs could be made or tried, and returns the error to end with.
    pub fn of_hunt(error: HuntError, suite: &Suite, console: &mut Console) -> Self {
        let (HuntError::NotRun(failure) | HuntError::NoInputs(failure)) = error else {
            return Interrupted.into();
        };
        if !failure.evidence.is_empty() {
            console.show(TextBuffer::default().failure(&failure).end());
        }
        match failure.verdict {
            Verdict::HarnessError => {
                Self::machine(format!("the machine or the harness failed: {}", failure.headline))
            }
            _ => InputError::new(&suite.root.join(SUITE_FILE), failure.headline).into(),
        }
    }
}

/// Marks the entries with progress on standard error, and then says how the cache served.
pub fn mark_with_progress(
    runner: &Runner,
    suite: &Suite,
    entries: &[SubmissionEntry],
    console: &mut Console,
) -> Vec<SubmissionResult> {
    let mut progress = Progress::new(entries.len(), suite.cases.len());
    let mut submissions = Vec::new();
    runner.mark(suite, entries, &mut |event| match event {
        Event::Progress(cases) => progress.advance(cases),
        Event::Retried { .. } => {}
        Event::Finished(result) => {
            progress.finished(&result);
            submissions.push(*result);
        }
    });
    drop(progress);
    let Some(cache) = runner.cache() else { return submissions };
    let cases = entries.len() * suite.cases.len();
    if cache.reused() > 0 {
        console.note(&format!("cache: {} of {} reused", cache.reused(), pluralize(cases, "result")));
    }
    if let Some(error) = cache.store_error() {
        console.warn(&format!("some results could not be stored, and will be run again next time: {error}"));
    }
    submissions
}
