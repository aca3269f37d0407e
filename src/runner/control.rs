//! The control experiment: if a case works on the suite's reference, the machine is sound.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::build::PreparedSubmission;
use super::schedule::jobs::locked;
use crate::judge::{Evidence, Failure, Verdict};
use crate::submissions::SubmissionEntry;
use crate::suite::{Case, Oracle};

/// For each case that was tried on the reference, whether it passed.
#[derive(Default)]
pub struct Controls(Mutex<HashMap<Arc<str>, bool>>);

impl PreparedSubmission<'_> {
    /// A fault that the reference does not meet withholds only this submission's mark.
    pub(super) fn narrow_blame(&self, case: &Case, failure: Failure) -> Failure {
        if failure.verdict != Verdict::HarnessError || !self.reference_passes(case) {
            return failure;
        }
        Failure { verdict: Verdict::NeedsReview, ..failure }.with([Evidence::text(
            "The case works on the suite's reference, so a person must look at this submission.",
        )])
    }

    fn reference_passes(&self, case: &Case) -> bool {
        let Oracle::Reference(path) = &self.suite.oracle else { return false };
        if let Some(&passed) = locked(&self.runner.controls.0).get(&case.id) {
            return passed;
        }
        let Ok(reference) = SubmissionEntry::reference(path.clone()).read(self.suite, &self.runner.foreign)
        else {
            return false;
        };
        let judged = PreparedSubmission::unbuilt(self.runner, self.suite, reference).try_to_judge(case);
        let passed = judged.is_ok_and(|(judgement, _)| judgement.verdict == Verdict::Pass);
        locked(&self.runner.controls.0).insert(Arc::clone(&case.id), passed);
        passed
    }
}
