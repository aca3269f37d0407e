//! The control experiment: if a case works on the suite's reference, the machine is sound.

use std::sync::Arc;

use super::build::PreparedSubmission;
use super::schedule::jobs::locked;
use crate::judge::{Evidence, Failure, Verdict};
use crate::submissions::SubmissionEntry;
use crate::suite::Case;

impl PreparedSubmission<'_> {
    /// A fault that the reference does not meet withholds only this submission's mark.
    /// `passes` runs the case on the program that it is given.
    pub(super) fn narrow_blame(
        &self,
        case: &Case,
        failure: Failure,
        passes: impl FnOnce(&PreparedSubmission) -> bool,
    ) -> Failure {
        if failure.verdict != Verdict::HarnessError || !self.reference_passes(case, passes) {
            return failure;
        }
        log::debug!(
            "{}, {}: the reference passes this case, so the machine is not at fault",
            self.id,
            case.id
        );
        Failure { verdict: Verdict::NeedsReview, ..failure }.with([Evidence::text(
            "The case works on the suite's reference, so a person must look at this submission.",
        )])
    }

    fn reference_passes(&self, case: &Case, passes: impl FnOnce(&PreparedSubmission) -> bool) -> bool {
        let Some(path) = self.suite.reference() else { return false };
        if let Some(&passed) = locked(&self.runner.reference_results).get(&case.id) {
            return passed;
        }
        log::debug!("{}, {}: running the reference, to see if the machine is at fault", self.id, case.id);
        let entry = SubmissionEntry::reference(path.into());
        let Ok(reference) = entry.read(self.suite, &self.runner.foreign) else { return false };
        let passed = passes(&PreparedSubmission::unbuilt(self.runner, self.suite, &entry.id, reference));
        locked(&self.runner.reference_results).insert(Arc::clone(&case.id), passed);
        passed
    }
}
