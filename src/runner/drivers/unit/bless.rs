//! Recording which tests the reference runs and passes.

use super::results::{failure_of, run_set};
use super::set_run::{SetResults, SetRun};
use crate::base::text::{abbreviate_list, escape_control, normalize_newlines, quoted, without_bom};
use crate::judge::unit::{ProblemKind, TestResult};
use crate::judge::{Evidence, Failure, Verdict};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::NotRun;
use crate::suite::{Case, Change, MOST_TESTS, TestGroup, TestSet};

const SECOND_RUN: &str = "The reference passed it when all the tests ran together. The second run was as a student's is, \
    with the hidden tests apart from the visible ones. A test must not depend on chance, or on a test of the other kind.";

/// `case` stands for the whole group.
pub fn bless_group(
    reference: &PreparedSubmission,
    case: &Case,
    group: &TestGroup,
) -> Result<Vec<Change>, NotRun> {
    let refused = |headline: String| NotRun::Failed(Failure::new(Verdict::WrongOutput, headline));
    let mut own_files = reference.submission.files.clone();
    own_files.by_path.retain(|path, _| reference.suite.supplied.files.get(path).is_none());
    let mut record = group.record_of_reference(&own_files);
    let everything = TestSet::new(group.files.clone(), record.clone());
    let listing = SetRun { prepared: reference, case, group, set: &everything };
    let mut results = run_set(&listing, None)?;
    let mut skipped = String::new();
    results.by_name.retain(|name, result| {
        let is_skipped =
            matches!(result, TestResult::Failed(problem) if problem.kind == ProblemKind::Skipped);
        if is_skipped {
            skipped += &format!("# Not a case, as the reference skips it: {}\n", escape_control(name));
        }
        !is_skipped
    });
    (record.tests, record.reports) = (results.by_name.keys().cloned().collect(), results.reports.clone());
    require_passes(&listing, &results, &record.tests, None)?;
    if record.tests.is_empty() {
        let advice = "Python's tests must be in files named like test_calc.py, and Java's must have `@Test` from `org.junit.jupiter.api`.";
        return Err(NotRun::Failed(
            Failure::new(Verdict::WrongOutput, "the reference ran no test").with([Evidence::text(advice)]),
        ));
    }
    if record.tests.len() > MOST_TESTS {
        return Err(refused(format!("the group has more than the limit of {MOST_TESTS} tests")));
    }
    if let Some((_, cause)) = group.idle_pattern(&record.tests) {
        return Err(refused(cause));
    }
    let sets = group.sets(&record).map_err(|cause| refused(cause.0))?;
    for set in sets.iter().filter(|set| !set.record.tests.is_empty()) {
        let names: Vec<&str> = set.record.tests.iter().map(String::as_str).collect();
        let run = SetRun { set, ..listing };
        require_passes(&run, &run_set(&run, Some(&names))?, &set.record.tests, Some(SECOND_RUN))?;
    }
    let new = (record.text().map_err(|error| refused(error.to_string()))? + &skipped).into_bytes();
    let old = std::fs::read(&group.record_path).ok();
    let is_current = old.as_ref().is_some_and(|old| normalize_newlines(&without_bom(old)) == new);
    Ok(Vec::from_iter((!is_current).then(|| Change { path: group.record_path.clone(), old, new })))
}

fn require_passes(
    run: &SetRun,
    results: &SetResults,
    names: &[String],
    advice: Option<&str>,
) -> Result<(), NotRun> {
    let mut failed = names.iter().filter_map(|name| Some((name, failure_of(run, results, name)?)));
    let Some((name, failure)) = failed.next() else { return Ok(()) };
    let others: Vec<String> = failed.map(|(name, _)| quoted(name)).collect();
    let others = (!others.is_empty()).then(|| format!("It also fails {}.", abbreviate_list(&others, 6)));
    let tests = if name.is_empty() { "the tests".into() } else { quoted(name) };
    let headline = format!("the reference fails {tests}: {}", failure.headline);
    let whole =
        Failure::new(failure.verdict, headline).with(advice.map(Evidence::text)).with(failure.evidence);
    Err(NotRun::Failed(whole.with(others.map(Evidence::text))))
}
