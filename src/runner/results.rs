//! Gathering a run's results, and warning of a suite that looks wrong.

use super::collector::ResultBuilder;
use crate::base::notices::Notices;
use crate::base::run_outcome::Outcome;
use crate::base::text::{abbreviate_list, escape_control, pluralize};
use crate::judge::{Findings, Judgement, Verdict};
use crate::marks::results::{
    Decisions, FORMAT, Replays, ResourceUsage, Results, Status, SubmissionResult, SuiteInfo,
    withhold_if_none_ran,
};
use crate::suite::Suite;

const MOST_WARNINGS: usize = 5;

/// Passes on what was noticed as the suites were read.
pub fn warn_about_suites(suites: &[Suite], names_hidden: bool, notices: &mut dyn Notices) {
    let hidden = || suites.iter().flat_map(|suite| &suite.cases).filter(|case| case.hidden && !names_hidden);
    let (unnamed, warnings): (Vec<_>, Vec<_>) = (suites.iter().flat_map(|suite| &suite.warnings))
        .partition(|warning| hidden().any(|case| warning.path.starts_with(&case.folder)));
    if !unnamed.is_empty() {
        let warnings = pluralize(unnamed.len(), "warning");
        notices.warn(&format!("give --show-hidden to see {warnings} about hidden cases"));
    }
    warn_of_each(&warnings, notices);
}

fn warn_of_each(warnings: &[impl ToString], notices: &mut dyn Notices) {
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| notices.warn(&warning.to_string()));
    if warnings.len() > MOST_WARNINGS {
        notices.warn(&format!("and {} like these", pluralize(warnings.len() - MOST_WARNINGS, "other")));
    }
}

/// What a whole class fails is more often wrong than hard. Withholds the marks if no program could be built,
/// and warns of each case that none passed.
pub fn check_common_failures(suite: &Suite, class: &mut [SubmissionResult], notices: &mut dyn Notices) {
    /// With fewer programs than this, a case is named only if its files show a likely cause.
    const TELLING: usize = 3;
    withhold_if_none_ran(class);
    let mut unexplained = Vec::new();
    let mut explained = Vec::new();
    for (index, case) in suite.cases.iter().enumerate() {
        let verdicts = class.iter().filter_map(|result| Some(result.cases.get(index)?.verdict));
        let runs: Vec<Verdict> = verdicts.filter(|verdict| *verdict > Verdict::BuildFailed).collect();
        if runs.is_empty() || runs.contains(&Verdict::Pass) {
            continue;
        }
        match case.likely_file_problem() {
            Some(slip) => explained.push(format!("no program passed {}: {slip}", escape_control(&*case.id))),
            None if runs.len() >= TELLING => unexplained.push(escape_control(&*case.id)),
            None => {}
        }
    }
    warn_of_each(&explained, notices);
    if !unexplained.is_empty() {
        notices.warn(&format!(
            "no program passed {} ({}); check what is expected there before you give out the marks",
            pluralize(unexplained.len(), "case"),
            abbreviate_list(&unexplained, MOST_WARNINGS)
        ));
    }
}

/// The results of a run that set out to mark `wanted` entries. They are incomplete if it
/// was interrupted, or if the machine failed any.
pub fn gather_results(suites: &[Suite], mut submissions: Vec<SubmissionResult>, wanted: usize) -> Results {
    submissions.sort_by(|one, other| (&one.id, &one.suite).cmp(&(&other.id, &other.suite)));
    let has_error = submissions.iter().any(|result| result.status == Status::Error);
    let info = |suite: &Suite| SuiteInfo {
        replays: Replays::of(
            submissions.iter().filter(|result| result.suite == suite.name),
            suite.cases.iter().filter_map(|case| Some((&*case.id, case.script()?))),
        ),
        ..suite.info()
    };
    let mut results = Results {
        format: FORMAT,
        complete: submissions.len() >= wanted && !has_error,
        suites: suites.iter().map(info).collect(),
        submissions,
        shard: None,
        marked_with: Default::default(),
        marking: Default::default(),
        roster: None,
    };
    results.finalize(&Decisions::default());
    results
}

/// Judges a game's engine as if it were a submission. No process is needed.
pub fn check_engine(suite: &Suite) -> SubmissionResult {
    ResultBuilder::new(suite, None).enter_all(|index| {
        let case = &suite.cases[index];
        let judgement = match case.transcript() {
            Ok(transcript) => case.expectation().judge(&Outcome::clean(transcript), &Findings::default()),
            Err(failure) => Judgement::not_run(failure),
        };
        (judgement, ResourceUsage::default())
    })
}
