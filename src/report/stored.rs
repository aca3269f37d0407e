//! Reading a run back from its folder.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{INCOMPLETE, STARTED, timings};
use crate::base::file_set::read_limited;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, without_bom};
use crate::marks::results::{CaseResult, FORMAT, FailureGroup, HiddenTally, Results, SubmissionResult};

pub const RESULTS_FILE: &str = "results.json";
const LARGEST: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(expecting = "playmark's results")]
struct Version {
    format: u32,
}

/// `run` is a results file, or the folder that holds one.
pub fn read(run: &Path) -> Result<Results, InputError> {
    let path: PathBuf = if run.is_dir() { run.join(RESULTS_FILE) } else { run.into() };
    if !path.exists() && run.is_dir() {
        return Err(InputError::new(
            run,
            match run.join(INCOMPLETE).exists() {
                true => "this run did not finish; run it again, which resumes it",
                false => "there is no results.json in this folder",
            },
        ));
    }
    let bytes = read_limited(&path, LARGEST).map_err(|error| InputError::unreadable(&path, &error))?;
    let mut results = parse(&path, &without_bom(&bytes))?;
    timings::restore(&mut results, &path.with_file_name(timings::FILE));
    Ok(results)
}

fn parse(path: &Path, json: &[u8]) -> Result<Results, InputError> {
    let problem = |error: serde_json::Error| {
        let words = error.to_string();
        let cause = words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause);
        InputError::at(path, Some(error.line()), format!("these are not playmark's results: {cause}"))
    };
    let results = serde_json::from_slice::<Results>(json);
    let format = match &results {
        Ok(results) => results.format,
        Err(_) => serde_json::from_slice::<Version>(json).map_err(problem)?.format,
    };
    if !(1..=FORMAT).contains(&format) {
        return Err(InputError::new(
            path,
            format!("this playmark reads format {FORMAT}, not format {format}"),
        ));
    }
    let results = results.map_err(problem)?;
    for marked in &results.submissions {
        let has_suite = results.suites.iter().any(|suite| suite.name == marked.suite);
        if !(has_suite && holds_together(marked)) {
            return Err(InputError::new(
                path,
                format!("the entry for {} does not hold together", quoted(&marked.id)),
            ));
        }
    }
    Ok(results)
}

/// What the reports take for granted, in the staff's view and in the student's.
fn holds_together(marked: &SubmissionResult) -> bool {
    let has_its_cause = |case: &CaseResult| {
        let may_explain = |cause: &FailureGroup| {
            case.hidden || !cause.hidden || cause.failure.verdict.precedes_every_case()
        };
        case.failures().all(|index| marked.failures.get(index).is_some_and(may_explain))
    };
    let adds_up = |tally: &HiddenTally| tally.passed <= tally.cases && u32::try_from(tally.cases).is_ok();
    marked.cases.iter().all(has_its_cause)
        && (0..marked.failures.len()).all(|index| marked.cases_with(index).next().is_some())
        && marked.hidden.as_ref().is_none_or(adds_up)
}

/// Whether a later run than the one that finished in this folder was cut short.
pub fn has_unfinished_run(run: &Path) -> bool {
    let folder = run.parent().filter(|_| run.ends_with(RESULTS_FILE)).unwrap_or(run);
    [RESULTS_FILE, STARTED].iter().any(|name| folder.join(INCOMPLETE).join(name).exists())
}

/// Leaves word that a run has begun, which stays if it is killed before it saves its reports.
pub fn note_start(out: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(out.join(INCOMPLETE))?;
    std::fs::write(out.join(INCOMPLETE).join(STARTED), "")
}
