//! Running one case, and running it again when that can explain a failure.

pub mod checker;
pub mod extra_outputs;

use std::io;

use crate::base::run_outcome::{Ending, Limit, Limits, Outcome};
use crate::base::text::quoted;
use crate::exec::{Bundle, ExecError, Finished, Launch, StdioMode, Usage};
use crate::judge::{
    Dialogue, Evidence, Failure, Judgement, MemoryError, Stdout, UntilAnswered, Verdict, WholeScript,
    find_memory_error,
};
use crate::marks::results::ResourceUsage;
use crate::runner::Interrupted;
use crate::runner::build::sanitize::SANITIZER_ENV;
use crate::runner::build::{BuildOutput, NotRun, PreparedSubmission};
use crate::runner::fault_attribution::{
    CommandRequirements, blame_machine, not_installed, refused_by_sandbox,
};
use crate::suite::{Case, CaseKind};

const LEFT_RUNNING: &str =
    "the program ended while a process that it had started was still running, so that process was stopped";

impl PreparedSubmission<'_> {
    pub fn judge(&self, case: &Case) -> Result<(Judgement, ResourceUsage), Interrupted> {
        match self.try_to_judge(case) {
            // An interrupt may have cut an explanation short.
            _ if self.jobs.interrupted() => Err(Interrupted),
            Ok((mut judgement, Usage { wall, cpu, peak_memory, left_running, .. })) => {
                if left_running && !case.is_check() {
                    judgement.notes.push(LEFT_RUNNING.into());
                }
                Ok((judgement, ResourceUsage { wall, cpu, peak_memory }))
            }
            Err(NotRun::Failed(failure)) => {
                Ok((Judgement::not_run(self.narrow_blame(case, failure)), ResourceUsage::default()))
            }
            Err(NotRun::Interrupted) => Err(Interrupted),
        }
    }

    pub fn try_to_judge(&self, case: &Case) -> Result<(Judgement, Usage), NotRun> {
        if case.is_check() {
            return self.judge_check(case);
        }
        if let CaseKind::Terminal(referee) = &case.kind {
            return self.judge_on_terminal(case, &**referee);
        }
        let (finished, mut expectation) = (self.run(case)?, case.expectation());
        let mut examined = self.examine(case, &expectation, &case.expected.extra, &finished);
        let matches_bytes =
            examined.as_ref().is_ok_and(|findings| expectation.passes(&finished.outcome, findings));
        let may_match_text = !matches_bytes && str::from_utf8(&finished.outcome.printed.stdout).is_ok();
        let as_text = if may_match_text { case.expected_as_text() } else { None };
        if let Some(answer) = &as_text {
            expectation.output = &answer.stdout;
            examined = self.examine(case, &expectation, &answer.extra, &finished);
        }
        let Finished { mut outcome, usage, .. } = finished;
        let matches_text = || examined.as_ref().is_ok_and(|findings| expectation.passes(&outcome, findings));
        if matches_bytes || (as_text.is_some() && matches_text()) {
            return Ok((Judgement::PASS, usage));
        }
        if let Some(failure) = self.machine_at_fault(case, &outcome, usage) {
            return Err(NotRun::Failed(failure));
        }
        let mut findings = examined?;
        let died_unflushed = !matches!(outcome.ending, Ending::Exited(_) | Ending::Exceeded(Limit::Output));
        if died_unflushed
            && matches!(findings.stdout, Stdout::ToCompare)
            && expectation.is_cut_short(&outcome.printed.stdout)
        {
            findings.recovered_output = self.recover_output(case, &mut outcome)?;
        }
        if matches!(outcome.ending, Ending::Signalled(_)) {
            findings.memory_error = self.memory_error(case, &outcome);
        }
        outcome.printed.stderr = self.jobs.without_scratch_path(&outcome.printed.stderr);
        if matches!(findings.stdout, Stdout::ToCompare) {
            findings.answer = self.answer_question(case, &outcome)?;
        }
        let behaviours: Vec<&str> = case.worth.parts.iter().map(|part| &*part.behaviour).collect();
        Ok((expectation.judge(&outcome, &findings).for_behaviours(&behaviours), usage))
    }

    /// Runs the program on a second input, if its first output could come from either of two faults.
    fn answer_question(&self, case: &Case, outcome: &Outcome) -> Result<Option<Vec<u8>>, NotRun> {
        // A program that hangs would do so again, and keep its output to itself.
        if matches!(outcome.ending, Ending::Exceeded(Limit::Cpu | Limit::Wall | Limit::Memory)) {
            return Ok(None);
        }
        let expectation = case.expectation();
        let Some(input) = expectation.question(&outcome.printed.stdout, outcome.ending) else {
            return Ok(None);
        };
        let built = self.built(case).map_err(Clone::clone)?;
        let output = case.run.limits.output.min(4 * expectation.output.len() as u64 + (16 << 10));
        let (limits, script) = (Limits { output, ..case.run.limits }, WholeScript::new(input.as_bytes()));
        Ok(Some(self.launch(case, built, limits, StdioMode::Pipes, script)?.outcome.printed.stdout))
    }

    pub fn machine_at_fault(&self, case: &Case, failed: &Outcome, usage: Usage) -> Option<Failure> {
        match failed.ending {
            Ending::Signalled(libc::SIGSYS) => Some(Failure::new(
                Verdict::NeedsReview,
                "the sandbox runs only 64-bit programs, and this seems not to be one",
            )),
            Ending::Exited(1..) => blame_machine(
                self.jobs,
                &CommandRequirements::of_command(&case.run.command, &self.submission.files),
                failed.ending,
                usage,
                &failed.printed.stderr,
            ),
            _ => refused_by_sandbox(self.jobs, usage, &failed.printed.stderr),
        }
    }

    /// The run that is marked.
    pub fn run(&self, case: &Case) -> Result<Finished, NotRun> {
        let built = self.built(case).map_err(Clone::clone)?;
        self.launch(case, built, case.run.limits, StdioMode::Pipes, WholeScript::new(&case.run.input))
    }

    /// A program that is killed loses what it had buffered, and with it the evidence
    /// of how far it got. On a terminal it flushes each line.
    fn recover_output(&self, case: &Case, outcome: &mut Outcome) -> Result<bool, NotRun> {
        let built = self.built(case).map_err(Clone::clone)?;
        let (expectation, stdio) = (case.expectation(), StdioMode::LineByLine);
        let found = if let Ending::Exceeded(_) = outcome.ending {
            // There is no need to wait for the limit a second time.
            let again = self.launch(case, built, case.run.limits, stdio, UntilAnswered::new(expectation))?;
            expectation.answer_in(&again.outcome.printed.stdout).to_vec()
        } else {
            self.launch(case, built, case.run.limits, stdio, WholeScript::new(&case.run.input))?
                .outcome
                .printed
                .stdout
        };
        let lost = &mut outcome.printed.stdout;
        // One that prints something else on a terminal has shown nothing about its first run.
        let recovered = found.len() > lost.len() && found.starts_with(lost);
        if recovered {
            *lost = found;
        }
        Ok(recovered)
    }

    /// This only adds to an explanation, so any trouble with it is passed over.
    fn memory_error(&self, case: &Case, crashed: &Outcome) -> Option<MemoryError> {
        if self.suite.sanitize {
            return self.find_in_report(crashed);
        }
        let Limits { cpu, wall, memory, .. } = case.run.limits;
        let roomy =
            Limits { cpu: cpu * 5, wall: wall * 2, memory: memory * 4 + (256 << 20), ..case.run.limits };
        let again = self.launch(
            case,
            self.sanitized(case)?,
            roomy,
            StdioMode::Pipes,
            WholeScript::new(&case.run.input),
        );
        self.find_in_report(&again.ok()?.outcome)
    }

    /// The line of the submission that a sanitizer blames.
    pub fn find_in_report(&self, outcome: &Outcome) -> Option<MemoryError> {
        let files = self.submission.files.by_path.iter();
        let sources: Vec<_> =
            files.filter_map(|(path, data)| Some((path.to_str()?, &data.bytes[..]))).collect();
        find_memory_error(&String::from_utf8_lossy(&outcome.printed.stderr), &sources)
    }

    pub fn launch(
        &self,
        case: &Case,
        built: &BuildOutput,
        limits: Limits,
        stdio: StdioMode,
        dialogue: impl Dialogue + Clone,
    ) -> Result<Finished, NotRun> {
        self.with_launch(case, built, limits, stdio, |launch| self.jobs.run(&launch, dialogue))
    }

    /// Lets `run` start the case's program, as it is to be started.
    pub fn with_launch(
        &self,
        case: &Case,
        built: &BuildOutput,
        limits: Limits,
        stdio: StdioMode,
        run: impl FnOnce(Launch) -> Result<Finished, ExecError>,
    ) -> Result<Finished, NotRun> {
        let own_files = (!case.run.files.by_path.is_empty() || !case.run.files.folders.is_empty())
            .then(|| Bundle::of(&case.run.files))
            .transpose()?;
        let files: Vec<&Bundle> = [&built.files].into_iter().chain(&own_files).collect();
        let launch = Launch {
            command: &case.run.command,
            env: &case.environment(SANITIZER_ENV),
            files: &files,
            limits,
            stdio,
            clock: built.clock(case, stdio, limits.wall),
            keep_files: !case.expected.extra.files.is_empty(),
        };
        run(launch).map_err(|error| self.not_run(case, error))
    }

    pub fn not_run(&self, case: &Case, error: ExecError) -> NotRun {
        match error {
            ExecError::NotStarted(error) => NotRun::Failed(self.not_started(&case.run.command[0], &error)),
            other => other.into(),
        }
    }

    /// Whose fault it is that the system would not start `program`.
    fn not_started(&self, program: &str, error: &io::Error) -> Failure {
        let is_students = program.contains('/') && !program.starts_with('/');
        let was_submitted = self.submission.files.get(program.trim_start_matches("./")).is_some();
        let is_missing = matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        let cannot_start = format!("{} could not be started: {error}", quoted(program));
        let listing = Evidence::text(format!("The submission holds: {}.", self.submission.listing));
        match (is_students, is_missing) {
            (false, true) => not_installed(program),
            (true, true) if was_submitted => Failure::new(
                Verdict::NeedsReview,
                format!("the first line of {} names no program that it can use", quoted(program)),
            )
            .with([Evidence::text(
                "Its `#!` line may name an interpreter that is missing or that `allow` does not list.",
            )]),
            (true, true) if self.suite.builds.is_empty() => {
                Failure::new(Verdict::MissingFile, format!("the submission has no {}", quoted(program)))
                    .with([listing])
            }
            (true, true) => {
                Failure::new(Verdict::BuildFailed, format!("the build did not make {}", quoted(program)))
                    .with([listing])
            }
            (true, false)
                if !matches!(error.raw_os_error(), Some(libc::ENOMEM | libc::EAGAIN | libc::ENFILE)) =>
            {
                Failure::new(Verdict::NeedsReview, cannot_start)
            }
            (_, false) => Failure::new(Verdict::HarnessError, cannot_start),
        }
    }
}
