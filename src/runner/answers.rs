//! A suite's oracle as a hunt reaches it. A game's answers need no run, and a reference's need one.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::time::Duration;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::Runner;
use super::build::PreparedSubmission;
use super::build::toolchain::{BuildMode, Builder};
use super::error::NotRun;
use super::typing::Typing;
use crate::analysis::hunt::{Answered, Answers, Discard, DiscardReason, HuntError, Probe, Typist};
use crate::base::run_outcome::{Ending, Limits};
use crate::base::text::normalize_newlines;
use crate::exec::{Bundle, Clock, ExecError, Finished, Launch, StdioMode};
use crate::judge::{Evidence, Failure, Keep, Verdict, WholeScript, describe_ending};
use crate::suite::{BUILD_LIMITS, Case, GeneratorProgram, Suite};

/// A run is given this many times as long as the reference takes for the slowest of the suite's cases.
const PATIENCE: u32 = 10;
const LEAST_CPU: Duration = Duration::from_millis(250);
const LEAST_WALL: Duration = Duration::from_secs(2);
/// How many of the suite's cases are timed.
const TIMED_CASES: usize = 8;
/// A guessed input may print this much, or four times the most that a case expects.
const LEAST_OUTPUT: u64 = 512 << 10;
/// Seeds stay below this, so that they fit an `int` in any language.
const SEEDS: u64 = 1 << 31;
/// How a language's runtime starts to report an error that the program did not catch.
const UNCAUGHT: [&str; 3] = ["Traceback (most recent call last)", "Exception in thread", "panicked at"];

pub struct OracleRunner<'a> {
    runner: &'a Runner,
    suite: &'a Suite,
    /// `None` for a game.
    pub reference: Option<PreparedSubmission<'a>>,
    /// How long the reference takes. Without this, it has the suite's own limits.
    pace: Option<Duration>,
    generator: OnceLock<Result<Bundle, NotRun>>,
    advance: &'a (dyn Fn(usize) + Sync),
}

impl From<NotRun> for HuntError {
    fn from(not_run: NotRun) -> Self {
        match not_run {
            NotRun::Failed(failure) => Self::NotRun(failure.into()),
            NotRun::Interrupted => Self::Interrupted,
        }
    }
}

/// For a fault of staff's own program, which no submission is to blame for.
fn staffs_fault(not_run: NotRun) -> HuntError {
    match not_run {
        NotRun::Failed(failure) if failure.verdict != Verdict::HarnessError => {
            HuntError::NoInputs(failure.into())
        }
        other => other.into(),
    }
}

fn discard(reason: DiscardReason, not_run: NotRun) -> Result<Discard, HuntError> {
    match not_run {
        NotRun::Failed(failure) if failure.verdict != Verdict::HarnessError => {
            Ok(Discard { reason, failure: failure.into() })
        }
        other => Err(other.into()),
    }
}

impl<'a> OracleRunner<'a> {
    /// Builds the reference, if the suite has one. It must be called on one of the runner's jobs.
    pub fn new(
        runner: &'a Runner,
        suite: &'a Suite,
        advance: &'a (dyn Fn(usize) + Sync),
    ) -> Result<Self, HuntError> {
        let mut oracle =
            Self { runner, suite, reference: None, pace: None, generator: OnceLock::new(), advance };
        if suite.reference().is_none() {
            return Ok(oracle);
        }
        let cannot_run = |not_run| match not_run {
            NotRun::Failed(failure) => {
                let headline = format!("the reference cannot be run: {}", failure.headline);
                staffs_fault(NotRun::Failed(Failure { headline, ..failure }))
            }
            NotRun::Interrupted => HuntError::Interrupted,
        };
        let reference = runner.prepare_reference(suite).map_err(cannot_run)?;
        for case in suite.cases.iter().filter(|case| case.is_transcript() || !case.covers.is_empty()) {
            reference.built(case).map_err(cannot_run)?;
        }
        oracle.reference = Some(reference);
        Ok(oracle)
    }

    /// From here on, an input that takes far longer than the suite's own is discarded.
    pub fn with_nearer_limits(mut self) -> Self {
        let cases: Vec<&Case> =
            self.suite.cases.iter().filter(|case| case.is_transcript()).take(TIMED_CASES).collect();
        let cpu = |case: &&Case| Some(self.reference.as_ref()?.run(case).ok()?.usage.cpu);
        self.pace = Some(cases.par_iter().filter_map(cpu).max().unwrap_or_default());
        self
    }

    pub fn case_for(&self, probe: &Probe) -> Answered {
        self.suite.case_for(&probe.rule, &probe.rule, probe.source.clone()).map_err(|error| Discard {
            reason: DiscardReason::Fails,
            failure: Failure::new(Verdict::NeedsReview, error.cause).into(),
        })
    }

    fn limits_of_reference(&self, case: &Case) -> Limits {
        let Some(pace) = self.pace else { return case.run.limits };
        let longest = self.suite.cases.iter().map(|case| case.expectation().output.len()).max().unwrap_or(0);
        let Limits { cpu, output, .. } = case.run.limits;
        // A student's program needs room to spare under the suite's limits.
        let output = (output / 2).min(LEAST_OUTPUT.max(4 * longest as u64));
        Limits { cpu: cpu.min(LEAST_CPU.max(pace * PATIENCE)), output, ..case.run.limits }
    }

    pub fn accept(
        reference: &PreparedSubmission,
        case: Case,
        run: Result<Finished, NotRun>,
    ) -> Result<Answered, HuntError> {
        let answer = run.and_then(|run| {
            let (answer, stderr) = (reference.answer_if_clean(&case, &run)?, &run.outcome.printed.stderr);
            // A suite that records the exit status would otherwise come to expect this.
            if run.outcome.ending != Ending::Exited(0)
                && UNCAUGHT.iter().any(|words| stderr.contains_str(words))
            {
                return Err(NotRun::Failed(Failure::new(
                    Verdict::Crash,
                    "the reference stopped with an error that it did not catch",
                )));
            }
            Ok(answer)
        });
        match answer {
            Ok(answer) => Ok(Ok(case.answered(answer))),
            Err(not_run) => discard(DiscardReason::Fails, not_run).map(Err),
        }
    }

    fn build_generator(&self, program: &GeneratorProgram) -> Result<Bundle, NotRun> {
        let Some(line) = &program.build else { return Ok(Bundle::of(&program.source.files)?) };
        let builder = Builder { jobs: &self.runner.jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain };
        let Finished { files, outcome, .. } = builder.run(line, &program.source.files)?;
        files.ok_or_else(|| {
            let log = self.runner.jobs.without_scratch_path(&outcome.printed.stdout);
            let failure = Failure::new(Verdict::BuildFailed, "the suite's generator could not be built");
            NotRun::Failed(failure.with(Evidence::log("The build said:", &log, Keep::Ends(20, 6))))
        })
    }

    fn generator_output(&self, program: &GeneratorProgram, seed: u64) -> Result<String, NotRun> {
        let built =
            self.generator.get_or_init(|| self.build_generator(program)).as_ref().map_err(Clone::clone)?;
        let launch = Launch {
            command: &[&program.run[..], &[seed.to_string()]].concat(),
            env: &[],
            files: &[built],
            limits: program.limits,
            stdio: StdioMode::Pipes,
            clock: Clock::REAL,
            keep_files: false,
        };
        let fault = |what: &str| {
            Failure::new(
                Verdict::NeedsReview,
                format!("the suite's generator {what} when it was given the seed {seed}"),
            )
        };
        let outcome = match self.runner.jobs.run(&launch, WholeScript::new(b"")) {
            Err(ExecError::NotStarted(error)) => {
                return Err(NotRun::Failed(fault(&format!("could not be started ({error})"))));
            }
            run => run?.outcome,
        };
        if outcome.ending != Ending::Exited(0) {
            let stderr = self.runner.jobs.without_scratch_path(&outcome.printed.stderr);
            let log = Evidence::log("Its standard error:", &stderr, Keep::Ends(6, 10));
            return Err(NotRun::Failed(fault(&describe_ending(outcome.ending, program.limits)).with(log)));
        }
        String::from_utf8(normalize_newlines(&outcome.printed.stdout))
            .map_err(|_| NotRun::Failed(fault("printed bytes that are not UTF-8")))
    }

    /// Fails unless the generator program prints the same for one seed twice.
    pub fn check_generator(&self) -> Result<(), HuntError> {
        if self.suite.generator_program.is_none() {
            return Ok(());
        }
        for seed in 1..=2 {
            if self.run_generator(seed)? != self.run_generator(seed)? {
                return Err(HuntError::no_inputs(
                    "the suite's generator prints two different inputs for one seed; take the seed from its last argument, and all random numbers from that",
                ));
            }
        }
        Ok(())
    }
}

impl Answers for OracleRunner<'_> {
    fn answer(&self, probe: &Probe) -> Result<Answered, HuntError> {
        let (case, reference) = match (self.case_for(probe), &self.reference) {
            (Ok(case), Some(reference)) => (case, reference),
            (answered, _) => return Ok(answered),
        };
        reference.log_as(&case);
        let (built, limits) =
            (reference.built(&case).map_err(staffs_fault)?, self.limits_of_reference(&case));
        let run = reference.with_launch(&case, built, limits, StdioMode::Pipes, |launch| {
            self.runner.jobs.run_case(&case, launch)
        });
        Self::accept(reference, case, run)
    }

    fn play(&self, probe: &Probe, typist: &mut dyn Typist) -> Result<Answered, HuntError> {
        let (Ok(mut case), Some(reference)) = (self.case_for(probe), &self.reference) else {
            return self.answer(probe);
        };
        if !cfg!(target_os = "linux") {
            return self.answer(probe);
        }
        reference.log_as(&case);
        let (built, typist) = (reference.built(&case).map_err(staffs_fault)?, RefCell::new(typist));
        let typing = Typing::new(&typist);
        let stdio = StdioMode::Stepwise { terminal_output: false };
        let run = reference.launch(&case, built, self.limits_of_reference(&case), stdio, typing);
        // The case does not hold what was typed, so its prompts cannot be marked.
        let ignores_prompts = std::mem::take(&mut case.expected.compare.ignores_prompts);
        let mut answered = Self::accept(reference, case, run)?;
        answered.iter_mut().for_each(|case| case.expected.compare.ignores_prompts = ignores_prompts);
        Ok(answered)
    }

    fn doubt(&self, case: &Case) -> Result<Option<Discard>, HuntError> {
        let Some(reference) = &self.reference else { return Ok(None) };
        if let Err(not_run) = reference.confirm(case, case.answer()) {
            return discard(DiscardReason::Varies, not_run).map(Some);
        }
        let Some(run) = (!self.suite.sanitize).then(|| reference.run_sanitized(case)).flatten() else {
            return Ok(None);
        };
        let stderr = &run.outcome.printed.stderr;
        if run.outcome.ending != Ending::Exited(0)
            && ["ERROR: AddressSanitizer", ": runtime error: "].iter().any(|words| stderr.contains_str(words))
        {
            let place = reference
                .find_in_report(&run.outcome)
                .map(|error| format!(" at {}:{}: {}", error.file, error.line, error.fault));
            let failure = Failure::new(
                Verdict::Crash,
                format!("the reference trips a sanitizer{}", place.unwrap_or_default()),
            );
            return Ok(Some(Discard { reason: DiscardReason::TripsSanitizer, failure: failure.into() }));
        }
        // Memory that was never set holds other bytes in this build.
        let differs = case
            .expected
            .compare
            .first_mismatch(case.expectation().output, &run.outcome.printed.stdout)
            .is_some();
        let is_compared_in_other_ways = !case.may_have_steps();
        Ok((differs
            && !is_compared_in_other_ways
            && case.expected.exit.fault(run.outcome.ending).is_none()
            && stderr.is_empty())
        .then(|| Discard {
            reason: DiscardReason::Varies,
            failure: Failure::new(
                Verdict::WrongOutput,
                "the reference prints something else when it is built with sanitizers",
            )
            .into(),
        }))
    }

    fn run_generator(&self, seed: u64) -> Result<String, HuntError> {
        let program = self
            .suite
            .generator_program
            .as_ref()
            .ok_or_else(|| HuntError::no_inputs("the suite has no generator"))?;
        self.generator_output(program, seed % SEEDS).map_err(staffs_fault)
    }

    fn nearer_limits(&self, case: &Case) -> Limits {
        let Limits { cpu, wall, output, .. } = case.run.limits;
        let enough = LEAST_CPU.max(self.pace.unwrap_or_default() * PATIENCE);
        let room = 2 * case.expectation().output.len() as u64 + (16 << 10);
        Limits {
            cpu: cpu.min(enough),
            wall: wall.min(LEAST_WALL.max(4 * enough)),
            output: output.min(room),
            ..case.run.limits
        }
    }

    fn advance(&self, runs: usize) {
        (self.advance)(runs);
    }
}
