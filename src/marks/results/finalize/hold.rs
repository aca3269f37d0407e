//! Withholding a mark that its markers have not settled.

use crate::marks::results::{OriginalStatus, Status, SubmissionResult};

impl SubmissionResult {
    /// For a result as it was run. `reason` is for staff, so even a refused submission becomes `needs-review`.
    pub(super) fn hold(&mut self, reason: &str) {
        let (status, exact_score) = (self.status, self.exact_score.take());
        self.original_status = Some(OriginalStatus { status, reason: self.reason.clone(), exact_score });
        self.reason = Some(match &self.reason {
            Some(earlier) => format!("{earlier}; and {reason}"),
            None => reason.into(),
        });
        (self.status, self.score, self.mark) = (Status::NeedsReview, None, None);
    }
}
