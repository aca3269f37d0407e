//! Getting the output that a case should expect, from an engine or a reference program.

use std::path::Path;

use rayon::prelude::*;

use super::build::{Candidate, NotRun};
use super::{Interrupted, Runner};
use crate::intake::{Entry, Unmarkable};
use crate::judge::{Evidence, Failure, Keep, Verdict, describe_ending};
use crate::suite::{Case, Suite};

pub type Recorded = Result<Vec<u8>, Failure>;

impl Runner {
    /// Runs the reference at `path`. There is one result for each case, in order.
    pub fn record(&self, suite: &Suite, path: &Path) -> Result<Vec<Recorded>, Interrupted> {
        let submission = match Entry::reference(path.into()).read(suite, &self.foreign) {
            Ok(submission) => submission,
            Err(Unmarkable::Refused(why) | Unmarkable::Unclear(why)) => {
                return Ok(vec![Err(Failure::new(Verdict::NeedsReview, why)); suite.cases.len()]);
            }
        };
        self.jobs.pool().install(|| {
            let candidate = Candidate::build(self, suite, submission)?;
            suite.cases.par_iter().map(|case| candidate.record(case)).collect()
        })
    }
}

impl Candidate<'_> {
    fn record(&self, case: &Case) -> Result<Recorded, Interrupted> {
        let outcome = match self.run(case) {
            Ok(finished) => finished.outcome,
            Err(NotRun::Failed(failure)) => return Ok(Err(failure)),
            Err(NotRun::Interrupted) => return Err(Interrupted),
        };
        Ok(match case.exit.fault(outcome.ending) {
            None => Ok(outcome.printed.stdout),
            Some(verdict) => Err(Failure::new(
                verdict,
                format!("the reference {}", describe_ending(outcome.ending, case.limits)),
            )
            .with(Evidence::quote(
                "Its standard error:",
                &outcome.printed.stderr,
                Keep::Ends(6, 10),
            ))),
        })
    }
}

pub fn transcript(case: &Case) -> Recorded {
    let transcript = case.recording.as_ref().and_then(|recording| recording.transcript(case.limits.output));
    transcript
        .map(String::into_bytes)
        .ok_or_else(|| Failure::new(Verdict::OutputLimit, "the transcript is longer than `limits.output`"))
}
