//! Judging all that needs more than a comparison of standard output: standard error, files and filters.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::checker::failed_on_output;
use crate::base::run_outcome::Ending;
use crate::exec::{Bundle, Clock, Finished, Launch, StdioMode};
use crate::judge::{
    Answers, Compare, CompareMode, Evidence, Expectation, Failure, Findings, Keep, Side, Stdout, Stream,
    WholeScript, describe_ending,
};
use crate::runner::build::PreparedSubmission;
use crate::runner::drivers::validator::broken;
use crate::runner::error::NotRun;
use crate::runner::typed_run::typed;
use crate::suite::{BUILD_LIMITS, Case, ExtraExpectations};

impl PreparedSubmission<'_> {
    /// What `expectation` needs to be told in order to judge this run.
    pub fn examine(
        &self,
        case: &Case,
        expectation: &Expectation,
        extra: &ExtraExpectations,
        run: &Finished,
    ) -> Result<Findings, NotRun> {
        let printed = &run.outcome.printed;
        let has_tools = case.expected.checker.is_some() || case.expected.filter.is_some();
        // Half an output could break staff's tools, so they see it only if it can still earn points.
        let is_lost =
            expectation.exit.fault(run.outcome.ending).is_some() && self.suite.scheme.unclean_end.is_none();
        let decision = |wrong: Option<Failure>| wrong.map_or(Stdout::Accepted, Stdout::Rejected);
        let compare = expectation.compare;
        // A program that is killed loses what it had buffered, unless it was made to flush.
        let may_be_cut = !compare.ignores_prompts && !matches!(run.outcome.ending, Ending::Exited(_));
        let answers =
            compare.ignores_prompts.then(|| compare.without_prompts(expectation.output, typed(case, run)));
        let (expected, actual) = match &answers {
            Some(Answers { expected, actual }) => (&expected[..], actual),
            None => (expectation.output, &printed.stdout),
        };
        let mut stdout = match &case.expected.checker {
            _ if !has_tools && !compare.patterns && !compare.ignores_prompts => Stdout::ToCompare,
            _ if is_lost && (has_tools || may_be_cut) => {
                return Ok(Findings { stdout: Stdout::Unjudged, ..Findings::default() });
            }
            Some(checker) => {
                let (expected, actual) = match &case.expected.filter {
                    Some(filter) => self.both_filtered(case, filter, expected, actual)?,
                    None => (expected.to_vec(), actual.clone()),
                };
                let expectation = Expectation { output: &expected, ..*expectation };
                decision(self.ask_checker(case, checker, &expectation, &actual)?)
            }
            None => decision(self.wrong_in(case, Stream::Stdout, expected, actual)?),
        };
        let mut wrong = None;
        if let Some(expected) = &extra.stderr {
            wrong = self.wrong_in(
                case,
                Stream::Stderr,
                expected,
                &self.jobs.without_scratch_path(&printed.stderr),
            )?;
        }
        for (path, expected) in &extra.files {
            wrong = match (wrong, run.files.as_ref().map(|files| files.read(path)).transpose()?.flatten()) {
                (None, Some(made)) => {
                    self.wrong_in(case, Stream::File(path), expected.as_deref().unwrap_or_default(), &made)?
                }
                (None, None) if may_be_absent(case, expected.as_deref()) => None,
                (None, None) => Some(expectation.file_not_made(path)),
                (earlier, _) => earlier,
            };
        }
        // Part of the points for standard output must not hide a fault that costs them all.
        if wrong.is_some() && matches!(&stdout, Stdout::Rejected(failure) if failure.exact_share.is_some()) {
            stdout = Stdout::Accepted;
        }
        Ok(Findings { stdout, wrong_elsewhere: wrong, ..Findings::default() })
    }

    fn wrong_in(
        &self,
        case: &Case,
        stream: Stream,
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<Failure>, NotRun> {
        let expectation = Expectation { output: expected, script: None, ..case.expectation() };
        // autotest settles whether a side is empty before it filters either.
        let (mode, is_settled) = match case.expected.compare.mode {
            CompareMode::Autotest { trims, .. } => (
                CompareMode::Autotest { trims, minds_emptiness: false },
                expected.is_empty() || actual.is_empty(),
            ),
            mode => (mode, false),
        };
        let Some(filter) = case.expected.filter.as_ref().filter(|_| !is_settled) else {
            return Ok(expectation.wrong_in(stream, actual));
        };
        let (expected, actual) = self.both_filtered(case, filter, expected, actual)?;
        let compare = &Compare { mode, ..case.expected.compare.clone() };
        let note = format!("Both sides are shown as they are after `{}`.", shell_words::join(filter));
        let wrong = Expectation { output: &expected, compare, ..expectation }.wrong_in(stream, &actual);
        Ok(wrong.map(|failure| failure.with([Evidence::text(note)])))
    }

    /// A filter that fails on `expected` is broken. One that fails only on `actual` leaves this submission to a person.
    fn both_filtered(
        &self,
        case: &Case,
        filter: &[String],
        expected: &[u8],
        actual: &[u8],
    ) -> Result<(Vec<u8>, Vec<u8>), NotRun> {
        Ok((
            self.filtered(case, filter, expected, Side::Expected)?,
            self.filtered(case, filter, actual, Side::Actual)?,
        ))
    }

    /// The filter has staff's files in its folder, and none of the student's.
    fn filtered(&self, case: &Case, filter: &[String], text: &[u8], side: Side) -> Result<Vec<u8>, NotRun> {
        let text = match case.expected.compare.mode {
            CompareMode::Exact => Cow::Borrowed(text),
            CompareMode::Autotest { .. } => {
                text.to_str_lossy().replace("\r\n", "\n").replace('\r', "\n").into_bytes().into()
            }
            _ => text.replace("\r\n", "\n").into(),
        };
        let limits = crate::base::run_outcome::Limits {
            output: BUILD_LIMITS.output.max(2 * case.run.limits.output),
            ..BUILD_LIMITS
        };
        let launch = Launch {
            command: filter,
            env: &case.environment(&[]),
            files: &[&Bundle::of(&self.suite.supplied.files)?, &Bundle::of(&case.run.files)?],
            limits,
            stdio: StdioMode::Pipes,
            clock: Clock::REAL,
            keep_files: false,
        };
        match self.jobs.run(&launch, WholeScript::new(&text)) {
            Ok(run) if run.outcome.ending == Ending::Exited(0) => Ok(run.outcome.printed.stdout),
            Ok(run) if side == Side::Actual => {
                let failure = failed_on_output("filter", &describe_ending(run.outcome.ending, limits), &text);
                let command =
                    Evidence::quote("The filter:", shell_words::join(filter).as_bytes(), Keep::Start(10));
                Err(NotRun::Failed(failure.with(command)))
            }
            failed => Err(broken(
                self.jobs,
                "filter",
                &launch,
                failed,
                "It must exit with 0, whatever it is given.",
            )),
        }
    }
}

/// autotest reads a file that is not there as an empty one.
fn may_be_absent(case: &Case, expected: Option<&[u8]>) -> bool {
    matches!(case.expected.compare.mode, CompareMode::Autotest { .. })
        && expected.is_some_and(<[u8]>::is_empty)
}
