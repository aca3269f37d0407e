//! Building a submission, once for each variant that its cases need.

pub mod javac;
pub mod sanitize;
pub mod shared;
pub mod toolchain;

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::Runner;
use super::error::{Interrupted, NotRun};
use super::log_subject::{set_subject, subject};
use super::schedule::jobs::Jobs;
use super::source_state::SourceState;
use crate::base::input_error::display_path;
use crate::base::run_outcome::{Ending, Outcome};
use crate::base::text::abbreviate_list;
use crate::exec::{Bundle, Clock, ClockPinning, ExecError, InterpreterPinning, Shortcuts, StdioMode};
use crate::judge::{Evidence, Failure, Keep, Verdict, describe_ending, explain_build_error};
use crate::submissions::Submission;
use crate::suite::language::CPP;
use crate::suite::{Case, ChanceSigns, Suite};
use toolchain::{BuildMode, Builder};

/// What a build made.
pub struct BuildOutput {
    pub files: Bundle,
    pub pinning: ClockPinning,
    /// Of the sources that it was built from.
    signs: ChanceSigns,
    calls_tmpfile: bool,
    shortcuts: OnceLock<Shortcuts>,
}

impl BuildOutput {
    pub fn new(files: Bundle, signs: ChanceSigns) -> Result<Self, ExecError> {
        Ok(Self {
            signs,
            pinning: files.pinning()?,
            calls_tmpfile: files.imports_any(&["tmpfile", "tmpfile64"])?,
            shortcuts: OnceLock::new(),
            files,
        })
    }

    /// Only a run on a terminal asks, so other suites are spared the search.
    pub fn safe_shortcuts(&self) -> Shortcuts {
        *self.shortcuts.get_or_init(|| self.files.safe_shortcuts().unwrap_or(Shortcuts::Nothing))
    }

    pub fn clock(&self, case: &Case, stdio: StdioMode, most_sleep: Duration) -> Clock {
        let interpreters = match case.run.seeds_interpreters {
            false => InterpreterPinning::Nothing,
            true if case.run.real_clock || self.signs.concurrent => InterpreterPinning::Chance,
            true => InterpreterPinning::ChanceAndClock,
        };
        let pinning = match self.pinning {
            _ if case.run.real_clock => ClockPinning::Nothing,
            // On a terminal, the shell is there to clear the screen.
            ClockPinning::CallsSystem if matches!(stdio, StdioMode::Terminal { .. }) => {
                ClockPinning::Everything
            }
            pinning => pinning,
        };
        Clock {
            pinning,
            interpreters,
            seed: case.run.seed,
            most_sleep,
            lends_tmpfile: self.calls_tmpfile,
            ..Clock::REAL
        }
    }
}

type Built = Result<BuildOutput, NotRun>;

#[derive(Default)]
struct Variant {
    /// The build that is marked.
    marked: OnceLock<Built>,
    /// A second one, made only to explain a crash.
    sanitized: OnceLock<Option<BuildOutput>>,
    /// One that is made only to give a leak its line.
    debuggable: OnceLock<Option<BuildOutput>>,
}

/// A submission that is ready for its cases.
pub struct PreparedSubmission<'a> {
    pub runner: &'a Runner,
    pub jobs: &'a Jobs,
    pub suite: &'a Suite,
    pub submission: Submission,
    /// For the log.
    pub id: String,
    pub chance_signs: ChanceSigns,
    pub source: SourceState,
    variants: Vec<Variant>,
}

impl<'a> PreparedSubmission<'a> {
    /// One that is built when a case first needs it.
    pub fn unbuilt(runner: &'a Runner, suite: &'a Suite, id: &str, mut submission: Submission) -> Self {
        set_subject(id);
        submission.files.by_path.extend(suite.supplied.files.by_path.clone());
        submission.files.folders.extend(suite.supplied.files.folders.clone());
        // A script that came through a download has lost its permission to run.
        submission
            .files
            .by_path
            .values_mut()
            .for_each(|data| data.executable |= data.bytes.starts_with(b"#!"));
        for program in suite.cases.iter().filter_map(|case| case.run.command.first()).map(Path::new) {
            if let Some(script) =
                submission.files.by_path.get_mut(program.strip_prefix(".").unwrap_or(program))
            {
                script.executable = true;
            }
        }
        let variants = (0..suite.builds.len().max(1)).map(|_| Variant::default()).collect();
        let chance_signs = ChanceSigns::in_files(&submission.files);
        let prepared = Self {
            runner,
            jobs: &runner.jobs,
            suite,
            submission,
            id: id.into(),
            chance_signs,
            source: SourceState::default(),
            variants,
        };
        let preflight = || {
            prepared
                .builder(BuildMode::Plain)
                .preflight(suite)?
                .map_or(Ok(()), |fault| Err(NotRun::Failed(fault)))
        };
        if let Err(fault) = runner.preflight.get_or_init(preflight) {
            prepared.variants.iter().for_each(|variant| _ = variant.marked.set(Err(fault.clone())));
        }
        prepared
    }

    /// Building beforehand keeps other jobs from waiting on it in the middle of a batch.
    pub fn build_for<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> Result<(), Interrupted> {
        if cases.into_iter().any(|case| matches!(self.built(case), Err(NotRun::Interrupted))) {
            return Err(Interrupted);
        }
        Ok(())
    }

    /// Puts this submission and `case` at the start of this thread's next lines in the log.
    pub fn log_as(&self, case: &Case) {
        set_subject(format_args!("{}, {}", self.id, case.id));
    }

    /// The files that this case runs on.
    pub fn built(&self, case: &Case) -> Result<&BuildOutput, NotRun> {
        self.built_variant(case.run.variant)
    }

    /// The same, to keep when this is gone.
    pub fn into_built(mut self, case: &Case) -> Result<BuildOutput, NotRun> {
        self.variants[case.run.variant].marked.take().unwrap_or_else(|| self.build_variant(case.run.variant))
    }

    pub fn built_variant(&self, variant: usize) -> Result<&BuildOutput, NotRun> {
        self.variants[variant]
            .marked
            .get_or_init(|| self.build_variant(variant))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// The same built with sanitizers, if it is C or C++ and this machine has them.
    pub fn sanitized(&self, case: &Case) -> Option<&BuildOutput> {
        self.variants[case.run.variant]
            .sanitized
            .get_or_init(|| self.rebuild(case, BuildMode::Sanitized))
            .as_ref()
    }

    /// The same built with line numbers, whatever flags its makefile gives.
    pub fn debuggable(&self, case: &Case) -> Option<&BuildOutput> {
        self.variants[case.run.variant]
            .debuggable
            .get_or_init(|| self.rebuild(case, BuildMode::Debuggable))
            .as_ref()
    }

    fn rebuild(&self, case: &Case, build_mode: BuildMode) -> Option<BuildOutput> {
        let files = &self.submission.files;
        let is_c = files.has_extension(&["c"]) || files.has_extension(CPP.extensions);
        let line = self.suite.builds.get(case.run.variant).filter(|_| is_c)?;
        let build = |line: &str| self.builder(build_mode).run(line, files).ok()?.files;
        let built = build(line).or_else(|| build(&self.after_the_first_variant(case.run.variant)?))?;
        let output = BuildOutput::new(built, self.chance_signs).ok()?;
        // It must meet the same clock, or it may not behave in the same way.
        Some(BuildOutput {
            pinning: self.built(case).map_or(output.pinning, |marked| marked.pinning),
            ..output
        })
    }

    /// A tutor types a game's own builds one after another in one folder, so a later one may count on
    /// what the first has made, as `DARK: clean treasure` does with a plain `rm`. This is the line that
    /// does so. Variants that a suite gives for itself are independent, and have none.
    fn after_the_first_variant(&self, variant: usize) -> Option<String> {
        let (builds, usual) = (&self.suite.builds, self.suite.game()?.assignment.builds);
        if variant == 0 || !builds.iter().eq(usual.iter().map(|(_, line)| line)) {
            return None;
        }
        Some(format!("({}) >/dev/null 2>&1\n{}", builds[0], builds[variant]))
    }

    pub fn builder(&self, build_mode: BuildMode) -> Builder<'a> {
        Builder { jobs: self.jobs, limits: self.suite.build_limits, build_mode }
    }

    fn build_variant(&self, variant: usize) -> Built {
        let (suite, files) = (self.suite, &self.submission.files);
        if !self.submission.missing.is_empty() {
            let missing: Vec<String> =
                self.submission.missing.iter().map(|path| display_path(path)).collect();
            let failure = Failure::new(
                Verdict::MissingFile,
                format!("the submission has no {}", abbreviate_list(&missing, 5)),
            );
            return Err(NotRun::Failed(
                failure.with([Evidence::text(format!("It holds: {}.", self.submission.listing))]),
            ));
        }
        let Some(line) = suite.builds.get(variant) else {
            return Ok(BuildOutput::new(Bundle::of(files)?, self.chance_signs)?);
        };
        // A clean folder is tried first. It suits a makefile that rebuilds nothing until it is cleaned.
        let mut built = self.stored_or_new_build(line, line)?;
        if let Some(in_order) = self.after_the_first_variant(variant)
            && built.as_ref().is_err_and(|failure| failure.verdict == Verdict::BuildFailed)
        {
            log::debug!("{}: building again after the first variant, as a clean build failed", subject());
            built = self.stored_or_new_build(&in_order, line)?;
        }
        Ok(BuildOutput::new(built.map_err(NotRun::Failed)?, self.chance_signs)?)
    }

    /// A failure shows `typed` as the command.
    fn stored_or_new_build(&self, line: &str, typed: &str) -> Result<Result<Bundle, Failure>, ExecError> {
        let cache = self.runner.cache.as_ref();
        if let Some(stored) = cache.and_then(|cache| cache.build(&self.submission, line)) {
            return Ok(stored);
        }
        let built = self.run_build(line, typed)?;
        if let Some(cache) = cache {
            cache.store_build(&self.submission, line, built.as_ref());
        }
        Ok(built)
    }

    fn run_build(&self, line: &str, typed: &str) -> Result<Result<Bundle, Failure>, ExecError> {
        let builder = self.builder(if self.suite.sanitize { BuildMode::Sanitized } else { BuildMode::Plain });
        let (line, archive) = self.runner.quick_javac.prepare(self.jobs, line, &self.submission.files);
        let mut finished = builder.run_beside(&line, &self.submission.files, archive)?;
        if let Some(built) = finished.files.take() {
            return Ok(Ok(built));
        }
        let fault = builder.fault(typed, &self.submission.files, &finished)?;
        Ok(Err(fault.unwrap_or_else(|| self.build_failure(typed, &finished.outcome))))
    }

    fn build_failure(&self, line: &str, outcome: &Outcome) -> Failure {
        let log = self.jobs.without_scratch_path(&outcome.printed.stdout);
        let log = without_temporary_names(&String::from_utf8_lossy(&log));
        let (verdict, headline) = match outcome.ending {
            // This is how make reports a tool that the student's own machine had.
            Ending::Exited(_)
                if log.lines().any(|line| line.starts_with("make") && line.ends_with("Error 127")) =>
            {
                (Verdict::NeedsReview, "the build needs a program that this machine does not have".into())
            }
            Ending::Exited(_) => (Verdict::BuildFailed, "the build failed".into()),
            ending => (
                Verdict::BuildFailed,
                format!("the build {}", describe_ending(ending, self.suite.build_limits)),
            ),
        };
        let keep =
            if matches!(outcome.ending, Ending::Exited(_)) { Keep::Ends(30, 8) } else { Keep::Start(30) };
        let mut failure = Failure::new(verdict, headline)
            .with(explain_build_error(&log).map(Evidence::text))
            .with(Evidence::quote("The command:", line.as_bytes(), Keep::Start(10)))
            .with(Evidence::log("It said:", log.as_bytes(), keep));
        failure.cause += line;
        failure
    }
}

/// Evens out the random names in a linker's messages: gcc's `ccAb12Cd.o` and clang's `main-1a2b3c.o`.
fn without_temporary_names(log: &str) -> String {
    let even_out = |piece: &str| {
        let Some(stem) = piece.strip_suffix(".o") else { return piece.to_owned() };
        let Some((start, random)) = stem.split_at_checked(stem.len().saturating_sub(6)) else {
            return piece.to_owned();
        };
        let in_temporary = start.rsplit(char::is_whitespace).next().is_some_and(|path| path.contains("tmp/"));
        if in_temporary && random.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            format!("{start}XXXXXX.o")
        } else {
            piece.to_owned()
        }
    };
    log.split_inclusive(".o").map(even_out).collect()
}
