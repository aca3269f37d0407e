//! What `check` and `grade` share: running entries, and gathering their results.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{Error, Exit};
use crate::base::input_error::from_here;
use crate::base::text::{abbreviate_list, escape_control, pluralize};
use crate::exec::find_program;
use crate::judge::Verdict;
use crate::marks::results::{Decisions, FORMAT, Replays, Results, Status, SubmissionResult, SuiteInfo};
use crate::report::Progress;
use crate::runner::{Event, Runner};
use crate::submissions::Entry;
use crate::suite::Suite;

pub fn warn_about(suites: &[Suite], names_hidden: bool, console: &mut Console) {
    const MOST: usize = 5;
    let hidden = || suites.iter().flat_map(|suite| &suite.cases).filter(|case| case.hidden && !names_hidden);
    let (unnamed, warnings): (Vec<_>, Vec<_>) = (suites.iter().flat_map(|suite| &suite.warnings))
        .partition(|warning| hidden().any(|case| warning.path.starts_with(&case.folder)));
    if !unnamed.is_empty() {
        console
            .warn(&format!("--show-hidden gives {} about hidden cases", pluralize(unnamed.len(), "warning")));
    }
    warnings.iter().take(MOST).for_each(|warning| console.warn(&warning.to_string()));
    if warnings.len() > MOST {
        console.warn(&format!("and {} like these", pluralize(warnings.len() - MOST, "other")));
    }
}

/// A case that no program passes is more often wrong than hard.
pub fn warn_of_cases_that_all_fail(suite: &Suite, class: &[SubmissionResult], console: &mut Console) {
    /// With fewer programs than this, a case is named only if its files show a likely cause.
    const TELLING: usize = 3;
    const MOST: usize = 5;
    let mut unexplained = Vec::new();
    let mut explained = Vec::new();
    for (index, case) in suite.cases.iter().enumerate() {
        let verdicts = class.iter().filter_map(|marked| Some(marked.cases.get(index)?.verdict));
        let runs: Vec<Verdict> = verdicts.filter(|verdict| *verdict > Verdict::BuildFailed).collect();
        if runs.is_empty() || runs.contains(&Verdict::Pass) {
            continue;
        }
        match case.likely_slip() {
            Some(slip) => explained.push(format!("no program passed {}: {slip}", escape_control(&*case.id))),
            None if runs.len() >= TELLING => unexplained.push(escape_control(&*case.id)),
            None => {}
        }
    }
    explained.iter().take(MOST).for_each(|warning| console.warn(warning));
    if explained.len() > MOST {
        console.warn(&format!("and {} like these", pluralize(explained.len() - MOST, "other")));
    }
    if !unexplained.is_empty() {
        console.warn(&format!(
            "no program passed {} ({}); check what is expected there before you give out the marks",
            pluralize(unexplained.len(), "case"),
            abbreviate_list(&unexplained, MOST)
        ));
    }
}

pub fn mark(runner: &Runner, suite: &Suite, entries: &[Entry]) -> Vec<SubmissionResult> {
    let mut progress = Progress::new(entries.len(), suite.cases.len());
    let mut submissions = Vec::new();
    runner.mark(suite, entries, &mut |event| match event {
        Event::Progress(cases) => progress.advance(cases),
        Event::Finished(marked) => {
            progress.finished(&marked);
            submissions.push(*marked);
        }
    });
    submissions
}

/// The results of a run that set out to mark `wanted` entries, and the least exit code that they allow.
pub fn results(suites: &[Suite], mut submissions: Vec<SubmissionResult>, wanted: usize) -> (Results, Exit) {
    submissions.sort_by(|one, other| (&one.id, &one.suite).cmp(&(&other.id, &other.suite)));
    let exit = if submissions.len() < wanted { Exit::Interrupted } else { least_exit(&submissions) };
    let info = |suite: &Suite| SuiteInfo {
        replays: Replays::of(
            submissions.iter().filter(|marked| marked.suite == suite.name),
            suite.cases.iter().filter_map(|case| Some((&*case.id, case.recording.as_deref()?))),
        ),
        ..suite_info(suite)
    };
    let mut results = Results {
        format: FORMAT,
        complete: exit < Exit::Machine,
        suites: suites.iter().map(info).collect(),
        submissions,
        shard: None,
        marked_with: Default::default(),
        roll: None,
    };
    results.settle(&Decisions::default());
    (results, exit)
}

/// All that can be said of a suite before it is run.
pub fn suite_info(suite: &Suite) -> SuiteInfo {
    SuiteInfo {
        name: suite.name.clone(),
        game: suite.game().map(|game| game.name.into()),
        hash: suite.hash.clone(),
        whole: suite.whole,
        visible_only: suite.visible_only,
        groups: suite
            .scheme
            .groups
            .iter()
            .filter(|_| suite.lists_groups)
            .map(|group| group.name.clone())
            .collect(),
        unclean_end: suite.scheme.unclean_end.clone(),
        manual: suite.manual.clone(),
        rules: suite.rules(),
        replays: Replays::default(),
    }
}

pub fn least_exit(submissions: &[SubmissionResult]) -> Exit {
    let exit = |marked: &SubmissionResult| match marked.status {
        Status::Marked => Exit::Success,
        Status::NeedsReview | Status::Refused => Exit::Failed,
        Status::Error => Exit::Machine,
    };
    submissions.iter().map(exit).max().unwrap_or(Exit::Success)
}

/// The last word on a run that was cut short.
pub fn conclude(exit: Exit) -> Result<Exit, Error> {
    match exit {
        Exit::Machine => Err(Error::machine("the machine or the harness failed, so marks are withheld")),
        Exit::Interrupted => Err(crate::runner::Interrupted.into()),
        exit => Ok(exit),
    }
}

/// How the user can start this same program again.
pub fn own_name() -> PathBuf {
    let real = |path: PathBuf| path.canonicalize().ok();
    match std::env::current_exe().ok().and_then(real) {
        Some(own) if find_program("playmark").and_then(real).as_ref() != Some(&own) => {
            let path = from_here(&own);
            if path.components().count() == 1 { Path::new(".").join(path) } else { path }
        }
        _ => "playmark".into(),
    }
}
