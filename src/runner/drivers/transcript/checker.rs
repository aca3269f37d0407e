//! Asking staff's checker, by the output validator protocol of Kattis.
//!
//! It runs in the sandbox after the student's program has ended, in a fresh folder with none of that program's files.

use crate::exec::{ExecError, Launch};
use crate::judge::{Evidence, Expectation, Failure, Keep, Verdict, WholeScript, describe_ending};
use crate::runner::build::PreparedSubmission;
use crate::runner::drivers::validator::{ACCEPTED, REJECTED, Validator, broken, for_staff};
use crate::runner::error::NotRun;
use crate::runner::log_subject::subject;
use crate::suite::{Case, Checker};

impl PreparedSubmission<'_> {
    /// Returns the explanation, unless the checker gives `stdout` all of the points.
    pub fn ask_checker(
        &self,
        case: &Case,
        checker: &Checker,
        expectation: &Expectation,
        stdout: &[u8],
    ) -> Result<Option<Failure>, NotRun> {
        let validator = Validator::new(self, "checker", checker, case, expectation.output)?;
        let run = validator.with_launch(|launch| match self.jobs.run(&launch, WholeScript::new(stdout)) {
            Ok(run) if [ACCEPTED, REJECTED].contains(&run.outcome.ending) => Ok(run),
            Ok(run) if self.checker_works(&launch, expectation.output)? => {
                let ended = describe_ending(run.outcome.ending, launch.limits);
                let mut failure = failed_on_output("checker", &ended, stdout);
                // A checker's own error may quote the expected output.
                failure.for_staff = for_staff(&self.jobs.without_scratch_path(&run.outcome.printed.stderr));
                Err(NotRun::Failed(failure))
            }
            failed => {
                let rule =
                    "It must exit with 42 to accept an output or 43 to reject it, whatever that holds.";
                Err(broken(self.jobs, "checker", &launch, failed, rule))
            }
        })?;
        Ok(validator.decision(&run)?.map(|decision| expectation.rejected(stdout, decision)))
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
