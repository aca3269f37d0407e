//! What a checker and an interactor share: the output validator protocol of Kattis.

use std::path::Path;
use std::sync::Arc;

use super::partial_credit::{MULTIPLIER_FILE, SCORE_FILE, earning, share_in_files};
use crate::base::file_set::FileSet;
use crate::base::run_outcome::Ending;
use crate::base::text::clip;
use crate::exec::{Bundle, Clock, ExecError, Finished, Launch, StdioMode};
use crate::judge::{Evidence, Failure, Keep, Verdict, describe_ending};
use crate::marks::Points;
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::error::NotRun;
use crate::runner::fault_attribution::not_installed;
use crate::runner::schedule::jobs::Jobs;
use crate::suite::{BUILD_LIMITS, Case, Checker};

pub const ACCEPTED: Ending = Ending::Exited(42);
pub const REJECTED: Ending = Ending::Exited(43);
const INPUT: &str = "playmark-case/input.txt";
const ANSWER: &str = "playmark-case/expected.txt";
const FEEDBACK: &str = "playmark-case/feedback/";

/// A checker or an interactor, built and ready for one case. Its folder holds none of the student's files.
pub struct Validator<'a> {
    /// "checker" or "interactor".
    role: &'a str,
    tool: &'a Checker,
    command: Vec<String>,
    pub built: Arc<Bundle>,
    /// The case's own files, and those that the protocol gives.
    given: [Bundle; 2],
}

impl<'a> Validator<'a> {
    pub fn new(
        prepared: &PreparedSubmission,
        role: &'a str,
        tool: &'a Checker,
        case: &Case,
        answer: &[u8],
    ) -> Result<Self, NotRun> {
        let key = format!("{role} {} {:?}", tool.source.hash, tool.build);
        let built = prepared.runner.shared_builds.get_or_build(key, || build(prepared.jobs, role, tool))?;
        let mut given = FileSet::default();
        given.add(INPUT, &case.run.input[..], false);
        given.add(ANSWER, answer, false);
        given.folders.insert(FEEDBACK.trim_end_matches('/').into());
        let command = [&tool.run[..], &[INPUT, ANSWER, FEEDBACK].map(String::from), &tool.args].concat();
        Ok(Self { role, tool, command, built, given: [Bundle::of(&case.run.files)?, Bundle::of(&given)?] })
    }

    pub fn with_launch<T>(&self, run: impl FnOnce(Launch) -> T) -> T {
        run(Launch {
            command: &self.command,
            env: &[],
            files: &[&self.given[0], &self.built, &self.given[1]],
            limits: self.tool.limits,
            stdio: StdioMode::Pipes,
            clock: Clock::REAL,
            keep_files: true,
        })
    }

    /// What it decided in a `run` that ended with 42 or 43: a failure with its messages, unless it gave all of the points.
    pub fn decision(&self, run: &Finished) -> Result<Option<Failure>, NotRun> {
        let read = |name: &str| match &run.files {
            Some(files) => files.read(&Path::new(FEEDBACK).join(name)),
            None => Ok(None),
        };
        let role = self.role;
        let mut failure =
            Failure::new(Verdict::WrongOutput, format!("the {role} did not accept the program's output"));
        if run.outcome.ending == ACCEPTED {
            let share = share_in_files(
                read(SCORE_FILE)?.as_deref(),
                read(MULTIPLIER_FILE)?.as_deref(),
                &self.tool.worth,
            )
            .map_err(|fault| {
                NotRun::Failed(Failure::new(Verdict::HarnessError, format!("the suite's {role} {fault}")))
            })?;
            if share == Points::whole(1) {
                return Ok(None);
            }
            failure = earning(&format!("the {role}"), &share);
        }
        let message = read("teammessage.txt")?.unwrap_or_default();
        failure.cause += &clip(&message, 200);
        failure.for_staff = for_staff(&read("judgemessage.txt")?.unwrap_or_default());
        Ok(Some(failure.with(Evidence::log(&format!("The {role} says:"), &message, Keep::Ends(12, 4)))))
    }
}

fn build(jobs: &Jobs, role: &str, tool: &Checker) -> Result<Bundle, NotRun> {
    let Some(line) = &tool.build else { return Ok(Bundle::of(&tool.source.files)?) };
    let builder = Builder { jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain };
    let Finished { files, outcome, .. } = builder.run(line, &tool.source.files)?;
    files.ok_or_else(|| {
        let log = jobs.without_scratch_path(&outcome.printed.stdout);
        let failure = Failure::new(Verdict::HarnessError, format!("the suite's {role} could not be built"))
            .with(Evidence::quote("The command:", line.as_bytes(), Keep::Start(10)))
            .with(Evidence::log("It said:", &log, Keep::Ends(20, 6)));
        NotRun::Failed(failure)
    })
}

pub fn for_staff(message: &[u8]) -> Box<[String]> {
    let lines = message.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').take(20);
    lines.map(|line| clip(line.trim_ascii_end(), 300)).collect()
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
