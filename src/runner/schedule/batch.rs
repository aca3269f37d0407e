//! Deciding which cases a driver gets together.

use crate::base::grouping::group_by;
use crate::runner::build::PreparedSubmission;
use crate::runner::drivers::{Judged, driver_for};
use crate::runner::error::Interrupted;
use crate::suite::Case;

/// A hidden case never shares a process with a visible one, which could show what the program saw of it.
fn batch_key(case: &Case) -> Option<(bool, String)> {
    Some((case.hidden, driver_for(&case.kind).batch_key(case)?))
}

pub fn share_a_batch(one: &Case, other: &Case) -> bool {
    batch_key(one).is_some_and(|key| Some(key) == batch_key(other))
}

/// Divides `indices` into tasks for the jobs: one for each batch key, and then the other cases, `size` at a time.
pub fn split_into_tasks(cases: &[Case], indices: Vec<usize>, size: usize) -> Vec<Vec<usize>> {
    let mut by_key = group_by(indices, |&index| batch_key(&cases[index]));
    let unbatched = by_key.remove(&None).unwrap_or_default();
    by_key.into_values().chain(unbatched.chunks(size).map(Vec::from)).collect()
}

impl PreparedSubmission<'_> {
    /// Judges these cases on this job, and returns their judgements in the same order.
    pub fn judge_all(&self, cases: &[&Case]) -> Result<Vec<Judged>, Interrupted> {
        let mut judged = Vec::new();
        for batch in cases.chunk_by(|one, other| share_a_batch(one, other)) {
            self.log_as(batch[0]);
            judged.extend(self.judge_against_luck(&*driver_for(&batch[0].kind), batch)?);
        }
        Ok(judged)
    }
}
