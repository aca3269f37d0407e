//! Whose marks differ between two runs, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::{CaseResult, Results, SubmissionResult};
use crate::base::text::{abbreviate_list, pluralize};
use crate::judge::Verdict;
use crate::marks::{GroupScore, Rules};

pub struct MarkChange<'a> {
    pub id: &'a str,
    /// Either is absent if the submission is not in that run.
    pub old: Option<&'a SubmissionResult>,
    pub new: Option<&'a SubmissionResult>,
    /// Phrases such as "2 cases now pass: a/b, a/c".
    pub reasons: Vec<String>,
}

/// Each submission whose status, score or mark is not exactly the same, in order of id.
pub fn changes<'a>(old: &'a Results, new: &'a Results) -> Vec<MarkChange<'a>> {
    // A suite may have been renamed, which matters only where there are several.
    let is_one_suite = old.suites.len() == 1 && new.suites.len() == 1;
    let key = |result: &'a SubmissionResult| (&*result.id, if is_one_suite { "" } else { &*result.suite });
    let mut pairs = BTreeMap::<_, (Option<&SubmissionResult>, Option<&SubmissionResult>)>::new();
    old.submissions.iter().for_each(|result| pairs.entry(key(result)).or_default().0 = Some(result));
    new.submissions.iter().for_each(|result| pairs.entry(key(result)).or_default().1 = Some(result));
    let standing = |result: &'a SubmissionResult| {
        (result.status, &result.score, &result.max, &result.mark, &result.out_of)
    };
    let moved = pairs.into_iter().filter(|(_, (old, new))| old.map(standing) != new.map(standing));
    let change = |((id, _), (old, new))| {
        let reasons = match (old, new) {
            (Some(old), Some(new)) => reasons(old, new),
            (None, _) => vec!["the submission is new".into()],
            (_, None) => vec!["the submission is no longer in the class".into()],
        };
        MarkChange { id, old, new, reasons }
    };
    moved.map(change).collect()
}

fn reasons(old: &SubmissionResult, new: &SubmissionResult) -> Vec<String> {
    let mut reasons = Vec::new();
    if old.hash != new.hash {
        reasons.push("the submission's files changed".into());
    }
    let repairs = |result: &SubmissionResult| serde_json::to_value(&result.repairs).unwrap_or_default();
    if repairs(old) != repairs(new) {
        let change = match (&old.repairs[..], &new.repairs[..]) {
            ([], _) => "staff repaired it",
            (_, []) => "it is no longer repaired",
            _ => "its repair changed",
        };
        reasons.push(change.into());
    }
    match (&old.reason, &new.reason) {
        (was, Some(reason)) if was.as_ref() != Some(reason) => {
            reasons.push(format!("now {}: {reason}", new.status))
        }
        (Some(reason), None) => reasons.push(format!("no longer {}: {reason}", old.status)),
        _ => {}
    }
    if old.score.is_some() && new.score.is_some() {
        let of_cases = of_cases(old, new);
        let of_groups = of_groups(old, new, &of_cases.1);
        reasons.extend(of_cases.0.into_iter().chain(of_groups));
    }
    let steps = |result: &SubmissionResult| -> Vec<String> {
        let words = |step: &super::MarkStep| match &step.reason {
            Some(reason) => format!("{} ({reason})", step.what).replace('\n', " / "),
            None => step.what.clone(),
        };
        result.breakdown.iter().map(words).collect()
    };
    let (was, is) = (steps(old), steps(new));
    if old.mark.is_some() && new.mark.is_some() {
        reasons.extend(was.iter().filter(|step| !is.contains(step)).map(|step| format!("no longer: {step}")));
    }
    reasons.extend(is.iter().filter(|step| !was.contains(step)).map(|step| format!("now: {step}")));
    if reasons.is_empty() {
        reasons.push("the suite's rules for points changed".into());
    }
    reasons
}

/// Also returns the groups that these reasons account for.
fn of_cases<'a>(old: &'a SubmissionResult, new: &'a SubmissionResult) -> (Vec<String>, BTreeSet<&'a str>) {
    let mut pairs = BTreeMap::<&str, [Option<&CaseResult>; 2]>::new();
    for (side, result) in [old, new].into_iter().enumerate() {
        result.cases.iter().for_each(|case| pairs.entry(&case.id).or_default()[side] = Some(case));
    }
    let mut by_change = BTreeMap::<&str, Vec<&str>>::new();
    for (id, pair) in pairs {
        let change =
            match pair.map(|case| case.map(|case| (case.verdict == Verdict::Pass, case.output_right))) {
                [was, is] if was == is => continue,
                [None, Some((true, _))] => "added, and passing",
                [None, _] => "added, and failing",
                [_, None] => "removed",
                [_, Some((true, _))] => "now passing",
                [_, Some((_, true))] => "now with the right output, but not ending properly",
                _ => "now failing",
            };
        by_change.entry(change).or_default().push(id);
    }
    let groups = by_change.values().flatten().map(|id| Rules::group_of(id)).collect();
    let words = |(change, ids): (&&str, &Vec<&str>)| {
        format!("{} {change}: {}", pluralize(ids.len(), "case"), abbreviate_list(ids, 4))
    };
    (by_change.iter().map(words).collect(), groups)
}

fn of_groups(old: &SubmissionResult, new: &SubmissionResult, explained: &BTreeSet<&str>) -> Vec<String> {
    let words = |is: &GroupScore| {
        let was = old.groups.iter().find(|was| was.name == is.name)?;
        if was.max != is.max {
            Some(format!("the group {} is worth {}, not {}", is.name, is.max, was.max))
        } else {
            let has_moved = was.score != is.score && !explained.contains(&*is.name);
            has_moved.then(|| format!("the group {} gives {}, not {}", is.name, is.score, was.score))
        }
    };
    new.groups.iter().filter_map(words).collect()
}
