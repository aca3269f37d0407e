//! Which cases passed in an earlier run.

use std::collections::HashMap;

use super::{CaseResult, Results, SubmissionResult};
use crate::base::input_error::InvalidValue;
use crate::judge::Verdict;

pub struct Baseline {
    /// By submission and suite, and then by case.
    passed: HashMap<(String, String), HashMap<String, bool>>,
    /// Where each run has only one, its name is that of whatever folder it was in, and means nothing.
    ignores_id: bool,
    ignores_suite: bool,
}

impl Baseline {
    /// For a run that will have this many suites and ids.
    pub fn of(results: &Results, suites: usize, ids: usize) -> Result<Self, InvalidValue> {
        if !results.complete {
            return Err("these results are incomplete, so they cannot be a baseline".into());
        }
        let mut baseline = Self {
            passed: HashMap::new(),
            ignores_id: ids == 1 && results.submissions.windows(2).all(|pair| pair[0].id == pair[1].id),
            ignores_suite: suites == 1 && results.suites.len() == 1,
        };
        for result in &results.submissions {
            let cases = result.cases.iter().map(|case| (case.id.to_string(), case.verdict == Verdict::Pass));
            baseline.passed.insert(baseline.key(&result.id, &result.suite), cases.collect());
        }
        Ok(baseline)
    }

    fn key(&self, id: &str, suite: &str) -> (String, String) {
        let unless = |is_ignored, name: &str| if is_ignored { String::new() } else { name.into() };
        (unless(self.ignores_id, id), unless(self.ignores_suite, suite))
    }

    /// `None` if the case was not run.
    pub fn passed(&self, id: &str, suite: &str, case: &str) -> Option<bool> {
        self.passed.get(&self.key(id, suite))?.get(case).copied()
    }

    /// The cases that used to pass, and now do not.
    pub fn lost<'a>(&'a self, result: &'a SubmissionResult) -> impl Iterator<Item = &'a CaseResult> {
        let failing = result.cases.iter().filter(|case| case.verdict != Verdict::Pass);
        failing.filter(|case| self.passed(&result.id, &result.suite, &case.id) == Some(true))
    }

    pub fn loses_any(&self, results: &Results) -> bool {
        results.submissions.iter().any(|result| self.lost(result).next().is_some())
    }

    /// How many passes have no case in these results to compare with.
    pub fn uncompared(&self, results: &Results) -> usize {
        let compared = results.submissions.iter().flat_map(|result| {
            result.cases.iter().filter(|case| self.passed(&result.id, &result.suite, &case.id) == Some(true))
        });
        let passes = self.passed.values().flat_map(HashMap::values).filter(|passed| **passed);
        passes.count().saturating_sub(compared.count())
    }

    /// How many cases pass that did not.
    pub fn gained(&self, result: &SubmissionResult) -> usize {
        let passing = result.cases.iter().filter(|case| case.verdict == Verdict::Pass);
        passing.filter(|case| self.passed(&result.id, &result.suite, &case.id) != Some(true)).count()
    }
}
