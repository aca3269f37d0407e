//! Reading a run back from its folder.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::write::{INCOMPLETE, RESULTS_FILE, STARTED};
use super::{pictures, timings};
use crate::base::file_set::read_limited;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, without_bom};
use crate::marks::results::{
    Baseline, CaseResult, FORMAT, FailureGroup, HiddenTally, Results, SubmissionResult,
};
use crate::records::sources::store;
use crate::suite::Suite;

const LARGEST: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(expecting = "playmark's results")]
struct Version {
    format: u32,
}

/// `run` is a results file, or the folder that holds one.
pub fn read_results(run: &Path) -> Result<Results, InputError> {
    let path: PathBuf = if run.is_dir() { run.join(RESULTS_FILE) } else { run.into() };
    if !path.exists() && run.is_dir() {
        if run.join(INCOMPLETE).exists() {
            return Err(InputError::new(run, "this run did not finish; run it again, which resumes it"));
        }
        return Err(InputError::new(run, "there is no results.json in this folder"));
    }
    let bytes = read_limited(&path, LARGEST).map_err(|error| InputError::unreadable(&path, &error))?;
    let mut results = parse(&path, &without_bom(&bytes))?;
    timings::restore(&mut results, &path.with_file_name(timings::FILE));
    pictures::restore(&mut results, &path.with_file_name(""));
    store::restore(&mut results, &path.with_file_name(""));
    Ok(results)
}

/// Reads stored results for a gate to compare with. `ids` are those that are about to be marked.
pub fn read_baseline(run: &Path, suites: &[Suite], ids: &[&str]) -> Result<Baseline, InputError> {
    let baseline = Baseline::of(&read_results(run)?, suites.len(), ids.len());
    let baseline = baseline.map_err(|cause| InputError::new(run, cause))?;
    let mut cases = suites.iter().flat_map(|suite| suite.cases.iter().map(|case| (&suite.name, &case.id)));
    if !cases.any(|(suite, case)| ids.iter().any(|id| baseline.passed(id, suite, case).is_some())) {
        let cause = "these results have no case in common with this run, so nothing could fail";
        return Err(InputError::new(run, cause));
    }
    Ok(baseline)
}

fn parse(path: &Path, json: &[u8]) -> Result<Results, InputError> {
    let not_results = |error: serde_json::Error| {
        let words = error.to_string();
        let cause = words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause);
        InputError::at(path, Some(error.line()), format!("these are not playmark's results: {cause}"))
    };
    let results = serde_json::from_slice::<Results>(json);
    let format = match &results {
        Ok(results) => results.format,
        Err(_) => serde_json::from_slice::<Version>(json).map_err(not_results)?.format,
    };
    if !(1..=FORMAT).contains(&format) {
        let cause = format!("this playmark reads format {FORMAT}, not format {format}");
        return Err(InputError::new(path, cause));
    }
    let results = results.map_err(not_results)?;
    for result in &results.submissions {
        let has_suite = results.suites.iter().any(|suite| suite.name == result.suite);
        if !(has_suite && is_consistent(result)) {
            let cause = format!("the entry for {} is damaged; grade the class again", quoted(&result.id));
            return Err(InputError::new(path, cause));
        }
    }
    Ok(results)
}

/// What the reports take for granted, in the staff's view and in the student's.
fn is_consistent(result: &SubmissionResult) -> bool {
    let has_its_cause = |case: &CaseResult| {
        let may_explain = |cause: &FailureGroup| {
            case.hidden || !cause.hidden || cause.failure.verdict.precedes_every_case()
        };
        case.failures().all(|index| result.failures.get(index).is_some_and(may_explain))
    };
    let adds_up = |tally: &HiddenTally| tally.passed <= tally.cases && u32::try_from(tally.cases).is_ok();
    result.cases.iter().all(has_its_cause)
        && (0..result.failures.len()).all(|index| result.cases_with(index).next().is_some())
        && result.hidden.as_ref().is_none_or(adds_up)
}

/// Whether a later run than the one that finished in this folder was cut short.
pub fn has_unfinished_run(run: &Path) -> bool {
    let folder = run.parent().filter(|_| run.ends_with(RESULTS_FILE)).unwrap_or(run);
    [RESULTS_FILE, STARTED].iter().any(|name| folder.join(INCOMPLETE).join(name).exists())
}
