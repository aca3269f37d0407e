//! The flags that decide whether `check` and `grade` succeed.

use std::path::{Path, PathBuf};
use std::slice;

use clap::Args;

use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, pluralize};
use crate::cli::console::Console;
use crate::marks::Points;
use crate::marks::results::{Baseline, Results, SubmissionResult};
use crate::report::stored;
use crate::suite::Suite;

#[derive(Args)]
pub struct GateArgs {
    /// Succeed only with at least this share of the maximum, whichever cases fail
    #[arg(long, value_name = "PERCENT")]
    min_score: Option<MinScore>,
    /// Fail only on a case that passed in these stored results
    #[arg(long, value_name = "RESULTS")]
    baseline: Option<PathBuf>,
}

pub struct Gate {
    min_score: Option<MinScore>,
    pub baseline: Option<Baseline>,
}

impl GateArgs {
    /// Whether reports that are saved in this folder would replace the baseline.
    pub fn has_baseline_in(&self, out: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        let baseline = self.baseline.as_deref().and_then(real);
        baseline.is_some() && [real(out), real(&out.join(stored::RESULTS_FILE))].contains(&baseline)
    }

    /// Reads the baseline before the run, which may replace it. `ids` are those that will be marked.
    pub fn read(&self, suites: &[Suite], ids: &[&str]) -> Result<Gate, InputError> {
        let read = |path: &PathBuf| {
            let baseline = Baseline::of(&stored::read(path)?, suites.len(), ids.len())
                .map_err(|cause| InputError::new(path, cause))?;
            let is_known = |suite: &Suite| {
                ids.iter().any(|id| {
                    suite.cases.iter().any(|case| baseline.passed(id, &suite.name, &case.id).is_some())
                })
            };
            match suites.iter().any(is_known) {
                true => Ok(baseline),
                false => Err(InputError::new(
                    path,
                    "these results have no case in common with this run, so nothing could fail",
                )),
            }
        };
        Ok(Gate {
            min_score: self.min_score.clone(),
            baseline: self.baseline.as_ref().map(read).transpose()?,
        })
    }
}

impl Gate {
    /// For one submission on some suites. With neither flag, every case must pass.
    pub fn admits_submission(&self, results: &Results, names_hidden: bool, console: &mut Console) -> bool {
        let all = &results.submissions;
        if self.min_score.is_none() && self.baseline.is_none() {
            return all.iter().all(|marked| marked.passed() == marked.cases.len());
        }
        let scores_enough = self.min_score.as_ref().is_none_or(|least| {
            let is_met = least.is_met_by(all);
            if all.iter().all(|marked| marked.score.is_some()) {
                console.say(&format!("This {} {least}.", if is_met { "meets" } else { "does not meet" }));
            }
            is_met
        });
        self.keeps_to_baseline(results, names_hidden, console) && scores_enough
    }

    /// For a class, each of whom must get through. With neither flag, all do.
    pub fn admits_class(&self, results: &Results, console: &mut Console) -> bool {
        let scores_enough = self.min_score.as_ref().is_none_or(|least| {
            let is_below = |marked: &&SubmissionResult| {
                marked.score.is_some() && !least.is_met_by(slice::from_ref(marked))
            };
            let below: Vec<&str> =
                results.submissions.iter().filter(is_below).map(|marked| &*marked.id).collect();
            if !below.is_empty() {
                console.say(&format!("Below {least}: {}.", abbreviate_list(&below, 10)));
            }
            below.is_empty()
        });
        self.keeps_to_baseline(results, true, console) && scores_enough
    }

    fn keeps_to_baseline(&self, results: &Results, names_hidden: bool, console: &mut Console) -> bool {
        let Some(baseline) = self.baseline.as_ref().filter(|_| results.complete) else { return true };
        let (mut holds, mut gained) = (true, 0);
        for marked in &results.submissions {
            gained += baseline.gained(marked);
            let (named, unnamed): (Vec<_>, Vec<_>) =
                baseline.lost(marked).partition(|case| names_hidden || !case.hidden);
            let lost = pluralize(named.len() + unnamed.len(), "case");
            let hidden = (!unnamed.is_empty()).then(|| pluralize(unnamed.len(), "hidden case"));
            let names: Vec<String> =
                hidden.into_iter().chain(named.iter().map(|case| case.id.to_string())).collect();
            if !names.is_empty() {
                console.say(&format!(
                    "{} on {} now fails {lost} that it used to pass: {}.",
                    marked.id,
                    marked.suite,
                    abbreviate_list(&names, 10)
                ));
                holds = false;
            }
        }
        if holds && results.submissions.iter().all(|marked| marked.score.is_some()) {
            console.say("No case that passed in the baseline fails now.");
        }
        let is_whole = results.shard.is_none() && results.suites.iter().all(|suite| suite.whole);
        if let (true, uncompared @ 1..) = (is_whole, baseline.uncompared(results)) {
            console.warn(&format!(
                "this run lacks {} that passed in the baseline; a case or a student may have a new name",
                pluralize(uncompared, "case")
            ));
        }
        if gained > 0 {
            console.say(&format!(
                "Newly passing: {}. Store these results as the baseline to keep them so.",
                pluralize(gained, "case")
            ));
        }
        holds
    }
}

/// The least share of the maximum that passes the gate.
#[derive(Clone)]
struct MinScore(Points);

impl std::str::FromStr for MinScore {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let percent =
            text.trim_end_matches('%').parse().ok().filter(|percent| *percent <= Points::whole(100));
        percent.map(Self).ok_or_else(|| "expected a percentage from 0 to 100".into())
    }
}

impl MinScore {
    /// Tests their unrounded total. Where no points are on offer, every case must pass.
    fn is_met_by(&self, submissions: &[SubmissionResult]) -> bool {
        let score: Points = submissions.iter().filter_map(|marked| marked.score.as_ref()).sum();
        let max: Points = submissions.iter().map(|marked| &marked.max).sum();
        if max.is_zero() {
            return self.0.is_zero()
                || submissions.iter().all(|marked| marked.passed() == marked.cases.len());
        }
        &score * &Points::whole(100) >= &max * &self.0
    }
}

impl std::fmt::Display for MinScore {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "--min-score {}", self.0)
    }
}
