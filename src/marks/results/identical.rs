//! Submissions whose files are the same, byte for byte.

use super::{Results, SubmissionResult};
use crate::base::grouping::group_by;
use crate::judge::Verdict;
use crate::marks::Points;

impl Results {
    /// The sets that staff may want to look at, as places in `submissions`. A set that is all one team is left
    /// out, and so is one that may be empty or the starter code.
    pub fn identical(&self) -> Vec<Vec<usize>> {
        let all = &self.submissions;
        let read = (0..all.len()).filter(|&index| all[index].hash.is_some());
        let sets = group_by(read, |&index| (&all[index].suite, &all[index].hash)).into_values();
        let is_one_team =
            |set: &[usize]| set[1..].iter().all(|&other| all[set[0]].is_teammate_of(&all[other]));
        let mut sets: Vec<Vec<usize>> =
            sets.filter(|set| !is_one_team(set) && self.shows_work(&all[set[0]])).collect();
        sets.sort();
        sets
    }

    /// A suite does not know the starter code. But that passes nothing, or else so little that no program
    /// which runs does worse.
    fn shows_work(&self, result: &SubmissionResult) -> bool {
        let passes = |result: &SubmissionResult| {
            result
                .cases
                .iter()
                .any(|case| !case.check && (case.verdict == Verdict::Pass || !case.share.is_zero()))
        };
        let is_low = result.score.as_ref().is_some_and(|score| score * &Points::whole(4) < result.max);
        let does_worse = |other: &SubmissionResult| {
            other.suite == result.suite
                && other.score.is_some()
                && other.score < result.score
                && passes(other)
        };
        passes(result) && (!is_low || self.submissions.iter().any(does_worse))
    }
}
