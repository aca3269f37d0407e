//! Whether results are good enough for `check` or `grade` to succeed.

use std::slice;

use super::Points;
use super::results::{Baseline, Results, SubmissionResult};
use crate::base::input_error::InvalidValue;
use crate::base::notices::Notices;
use crate::base::text::{abbreviate_list, pluralize};

pub struct Gate {
    pub min_score: Option<MinScore>,
    pub baseline: Option<Baseline>,
}

impl Gate {
    /// For one submission on some suites. With neither flag, every case must pass.
    pub fn admits_submission(
        &self,
        results: &Results,
        names_hidden: bool,
        notices: &mut dyn Notices,
    ) -> bool {
        let all = &results.submissions;
        if self.min_score.is_none() && self.baseline.is_none() {
            return all.iter().all(|result| result.passed() == result.cases.len());
        }
        let scores_enough = self.min_score.as_ref().is_none_or(|least| {
            let is_met = least.is_met_by(all);
            if all.iter().all(|result| result.score.is_some()) {
                notices.say(&format!("This {} {least}.", if is_met { "meets" } else { "does not meet" }));
            }
            is_met
        });
        self.keeps_to_baseline(results, names_hidden, notices) && scores_enough
    }

    /// For a class, each of whom must get through. With neither flag, all do.
    pub fn admits_class(&self, results: &Results, notices: &mut dyn Notices) -> bool {
        let scores_enough = self.min_score.as_ref().is_none_or(|least| {
            let is_below = |result: &&SubmissionResult| {
                result.score.is_some() && !least.is_met_by(slice::from_ref(result))
            };
            let below: Vec<&str> =
                results.submissions.iter().filter(is_below).map(|result| &*result.id).collect();
            if !below.is_empty() {
                notices.say(&format!("Below {least}: {}.", abbreviate_list(&below, 10)));
            }
            below.is_empty()
        });
        self.keeps_to_baseline(results, true, notices) && scores_enough
    }

    fn keeps_to_baseline(&self, results: &Results, names_hidden: bool, notices: &mut dyn Notices) -> bool {
        let Some(baseline) = self.baseline.as_ref().filter(|_| results.complete) else { return true };
        let (mut holds, mut gained) = (true, 0);
        for result in &results.submissions {
            gained += baseline.gained(result);
            let (named, unnamed): (Vec<_>, Vec<_>) =
                baseline.lost(result).partition(|case| names_hidden || !case.hidden);
            let lost = pluralize(named.len() + unnamed.len(), "case");
            let hidden = (!unnamed.is_empty()).then(|| pluralize(unnamed.len(), "hidden case"));
            let names: Vec<String> =
                hidden.into_iter().chain(named.iter().map(|case| case.id.to_string())).collect();
            if !names.is_empty() {
                let (id, suite, names) = (&result.id, &result.suite, abbreviate_list(&names, 10));
                notices.say(&format!("{id} on {suite} now fails {lost} that it used to pass: {names}."));
                holds = false;
            }
        }
        if holds && results.submissions.iter().all(|result| result.score.is_some()) {
            notices.say("No case that passed in the baseline fails now.");
        }
        if let (true, uncompared @ 1..) = (results.is_whole(), baseline.uncompared(results)) {
            notices.warn(&format!(
                "this run lacks {} that passed in the baseline; a case or a student may have a new name",
                pluralize(uncompared, "case")
            ));
        }
        if gained > 0 {
            let cases = pluralize(gained, "case");
            notices.say(&format!("Newly passing: {cases}. Save these results as the new baseline."));
        }
        holds
    }
}

/// The least share of the maximum that passes the gate.
#[derive(Clone)]
pub struct MinScore(Points);

impl std::str::FromStr for MinScore {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let percent =
            text.trim_end_matches('%').parse().ok().filter(|percent| *percent <= Points::whole(100));
        percent.map(Self).ok_or_else(|| "expected a percentage from 0 to 100".into())
    }
}

impl MinScore {
    /// Tests their unrounded total. Where no points are on offer, every case must pass.
    fn is_met_by(&self, submissions: &[SubmissionResult]) -> bool {
        let score: Points = submissions.iter().filter_map(|result| result.score.as_ref()).sum();
        let max: Points = submissions.iter().map(|result| &result.max).sum();
        if max.is_zero() {
            return self.0.is_zero()
                || submissions.iter().all(|result| result.passed() == result.cases.len());
        }
        &score * &Points::whole(100) >= &max * &self.0
    }
}

impl std::fmt::Display for MinScore {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "--min-score {}", self.0)
    }
}
