//! Counting cases so that the count agrees with the mark.

use super::{CaseResult, SubmissionResult};
use crate::judge::Verdict;
use crate::marks::Points;

/// Cases that are worth nothing are left out, unless there are no others.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub cases: usize,
    pub passed: usize,
    /// Those that earned all their points, whether or not they passed.
    pub earned: usize,
    pub earned_part: usize,
}

impl Counts {
    pub fn of<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> Self {
        let (worthless, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| case.no_points);
        let mut counts = Self::default();
        for case in if others.is_empty() { worthless } else { others } {
            let passed = case.verdict == Verdict::Pass;
            let earned = passed || case.share == Points::whole(1);
            counts.cases += 1;
            counts.passed += usize::from(passed);
            counts.earned += usize::from(earned);
            counts.earned_part += usize::from(!earned && !case.share.is_zero());
        }
        counts
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}/{}", self.earned, self.cases)
    }
}

impl SubmissionResult {
    /// It takes in any hidden cases that [`SubmissionResult::for_student`] has removed.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::of(&self.cases);
        let are_removed = self.score.is_some() && !self.cases.iter().any(|case| case.hidden);
        if let Some(hidden) = self.hidden.as_ref().filter(|hidden| are_removed && !hidden.max.is_zero()) {
            counts.cases += hidden.cases;
            counts.passed += hidden.passed;
            counts.earned += hidden.passed;
        }
        counts
    }
}
