//! Asking staff's checker, by the output validator protocol of Kattis.
//!
//! It runs in the sandbox after the student's program has ended, in a fresh folder with none of that program's files.

use std::path::Path;

use crate::base::file_set::FileSet;
use crate::base::run_outcome::Ending;
use crate::base::text::clip;
use crate::exec::{Bundle, Clock, ExecError, Finished, Launch, StdioMode};
use crate::judge::{Evidence, Expectation, Failure, Keep, Verdict, WholeScript, describe_ending};
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::error::NotRun;
use crate::runner::fault_attribution::not_installed;
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::Jobs;
use crate::suite::{BUILD_LIMITS, Case, Checker};

const ACCEPTED: Ending = Ending::Exited(42);
const REJECTED: Ending = Ending::Exited(43);
const INPUT: &str = "playmark-case/input.txt";
const ANSWER: &str = "playmark-case/expected.txt";
const FEEDBACK: &str = "playmark-case/feedback/";

fn build(jobs: &Jobs, checker: &Checker) -> Result<Bundle, NotRun> {
    let Some(line) = &checker.build else { return Ok(Bundle::of(&checker.source.files)?) };
    let builder = Builder { jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain };
    let Finished { files, outcome, .. } = builder.run(line, &checker.source.files)?;
    files.ok_or_else(|| {
        let log = jobs.without_scratch_path(&outcome.printed.stdout);
        let failure = Failure::new(Verdict::HarnessError, "the suite's checker could not be built")
            .with(Evidence::quote("The command:", line.as_bytes(), Keep::Start(10)))
            .with(Evidence::log("It said:", &log, Keep::Ends(20, 6)));
        NotRun::Failed(failure)
    })
}

impl PreparedSubmission<'_> {
    /// Returns the explanation if the checker rejects `stdout`.
    pub fn ask_checker(
        &self,
        case: &Case,
        checker: &Checker,
        expectation: &Expectation,
        stdout: &[u8],
    ) -> Result<Option<Failure>, NotRun> {
        let key = format!("checker {} {:?}", checker.source.hash, checker.build);
        let built = self.runner.shared_builds.get_or_build(key, || build(self.jobs, checker))?;
        let mut given = FileSet::default();
        given.add(INPUT, expectation.input, false);
        given.add(ANSWER, expectation.output, false);
        given.folders.insert(FEEDBACK.trim_end_matches('/').into());
        let launch = Launch {
            command: &[&checker.run[..], &[INPUT, ANSWER, FEEDBACK].map(String::from), &checker.args]
                .concat(),
            env: &[],
            files: &[&Bundle::of(&case.run.files)?, &built, &Bundle::of(&given)?],
            limits: checker.limits,
            stdio: StdioMode::Pipes,
            clock: Clock::REAL,
            keep_files: true,
        };
        let run = match self.jobs.run(&launch, WholeScript::new(stdout)) {
            Ok(run) if run.outcome.ending == ACCEPTED => return Ok(None),
            Ok(run) if run.outcome.ending == REJECTED => run,
            Ok(run) if self.checker_works(&launch, expectation.output)? => {
                let ended = describe_ending(run.outcome.ending, launch.limits);
                let mut failure = failed_on_output("checker", &ended, stdout);
                // A checker's own error may quote the expected output.
                failure.for_staff = for_staff(&self.jobs.without_scratch_path(&run.outcome.printed.stderr));
                return Err(NotRun::Failed(failure));
            }
            failed => {
                let rule =
                    "It must exit with 42 to accept an output or 43 to reject it, whatever that holds.";
                return Err(broken(self.jobs, "checker", &launch, failed, rule));
            }
        };
        let message = |name: &str| {
            let text =
                run.files.as_ref().map(|files| files.read(&Path::new(FEEDBACK).join(name))).transpose();
            text.map(|text| text.flatten().unwrap_or_default())
        };
        let mut failure = expectation.rejected(stdout, &message("teammessage.txt")?);
        failure.for_staff = for_staff(&message("judgemessage.txt")?);
        Ok(Some(failure))
    }

    /// Whether the checker comes to a decision when it is given the expected output.
    fn checker_works(&self, launch: &Launch, expected: &[u8]) -> Result<bool, ExecError> {
        log::debug!(
            "{}: the checker failed; trying it on the expected output, to see if it is broken",
            subject()
        );
        let ending = self.jobs.run(launch, WholeScript::new(expected))?.outcome.ending;
        Ok(ending == ACCEPTED || ending == REJECTED)
    }
}

fn for_staff(message: &[u8]) -> Box<[String]> {
    let lines = message.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').take(20);
    lines.map(|line| clip(line.trim_ascii_end(), 300)).collect()
}

/// One of staff's tools works on the expected output, but `ended` badly on this `output`.
pub fn failed_on_output(tool: &str, ended: &str, output: &[u8]) -> Failure {
    let quoted = Evidence::quote("It was given:", output, Keep::Ends(8, 4));
    Failure::new(
        Verdict::NeedsReview,
        format!("the suite's {tool} {ended} when it was given this program's output"),
    )
    .with([Evidence::text(format!(
        "The {tool} works on the expected output, so a person must judge this one."
    ))])
    .with([quoted.unwrap_or(Evidence::text("The program printed nothing."))])
}

/// One of staff's tools has not kept to its `rule`, which says nothing about the student's work.
pub fn broken(
    jobs: &Jobs,
    tool: &str,
    launch: &Launch,
    run: Result<Finished, ExecError>,
    rule: &str,
) -> NotRun {
    let fault = |what: String| Failure::new(Verdict::HarnessError, format!("the suite's {tool} {what}"));
    NotRun::Failed(match run {
        Ok(Finished { outcome, .. }) => {
            let stderr = jobs.without_scratch_path(&outcome.printed.stderr);
            fault(describe_ending(outcome.ending, launch.limits))
                .with([Evidence::text(rule)])
                .with(Evidence::log("Its standard error:", &stderr, Keep::Ends(6, 10)))
        }
        Err(ExecError::NotStarted(_)) if !launch.command[0].contains('/') => {
            not_installed(&launch.command[0])
        }
        Err(ExecError::NotStarted(error)) => {
            fault(format!("could not be started as `{}`: {error}", launch.command[0]))
        }
        Err(ExecError::OnlyThisRun(cause)) => fault(format!("could not be run: {cause}")),
        Err(other) => return other.into(),
    })
}
