//! People's values for groups, then adjustments of cases, and then of groups. They are in raw points, before any scaling.

use std::collections::HashMap;

use super::Breakdown;
use crate::judge::Verdict;
use crate::marks::results::{CaseResult, StepKind, SubmissionResult};
use crate::marks::{Action, Adjustment, Attempt, Credit, GroupScore, Points, Rules, Target};

/// The share of its points that an adjusted case earns, and what that share counts as.
type Shares<'a> = HashMap<&'a str, (Points, Credit)>;

impl Breakdown<'_> {
    pub(super) fn rescore(&mut self, result: &SubmissionResult, adjustments: &[Adjustment]) {
        let overruling = self.values.iter().filter(|value| !value.is_manual);
        if overruling.clone().next().is_none() && adjustments.iter().all(|it| it.target == Target::Total) {
            return;
        }
        let rules = &self.suite.rules;
        let mut given = Vec::new();
        for value in overruling {
            let before = groups(rules, result, &Shares::new(), &given);
            given.push((value.name.as_str(), &value.share));
            let after = groups(rules, result, &Shares::new(), &given);
            let what = format!("{}{}", value.what, effects(result, &value.name, &before, &after));
            self.push(StepKind::Manual, what, value.comment.as_ref(), total(rules, &after));
        }
        let name = |kind: &str, name: &str| match rules.hidden.contains(name) {
            true => "A hidden case".into(),
            false => format!("{kind} {name}"),
        };
        let mut shares = Shares::new();
        for Adjustment { target, action, reason, .. } in adjustments {
            let Target::Case(id) = target else { continue };
            let Some(case) = result.cases.iter().find(|case| *case.id == **id) else { continue };
            let worth = rules.worth(id).unwrap_or_default();
            let (share, credit) = shares.remove(id.as_str()).unwrap_or_else(|| original_credit(rules, case));
            let now = &share * &worth;
            let share = if worth.is_zero() { share } else { action.apply(&now, &worth).share_of(&worth) };
            // Only a case that is set to all its points is forgiven its ending.
            let is_forgiven =
                credit == Credit::UncleanEnd && matches!(action, Action::Set(_)) && share == Points::whole(1);
            shares.insert(id, (share, if is_forgiven { Credit::Pass } else { credit }));
            let what = format!("{} {}", name("Case", id), action.describe(&now, &worth));
            let total = total(rules, &groups(rules, result, &shares, &given));
            self.push(StepKind::Adjustment, what, Some(reason), total);
        }
        let mut groups = groups(rules, result, &shares, &given);
        for Adjustment { target, action, reason, .. } in adjustments {
            let Target::Group(id) = target else { continue };
            let Some(group) = groups.iter_mut().find(|group| group.name == *id) else { continue };
            let what = format!("{} {}", name("Group", id), action.describe(&group.score, &group.max));
            group.score = action.apply(&group.score, &group.max);
            self.push(StepKind::Adjustment, what, Some(reason), total(rules, &groups));
        }
        self.adjusted = groups;
    }
}

/// What a person's value for the group `name` did to it and to the groups that it caps, as the end of a sentence.
fn effects(result: &SubmissionResult, name: &str, before: &[GroupScore], after: &[GroupScore]) -> String {
    let effect = |(before, after): (&GroupScore, &GroupScore)| match &after.capped {
        _ if after.name == name && !after.max.is_zero() && !result.awaits.contains(&after.name) => {
            format!(", in place of the tool's {}", before.score)
        }
        _ if after.name == name || after.score == before.score => String::new(),
        Some(_) => format!(", so {} is capped at {}", after.name, after.score),
        None => format!(", so {} is not capped", after.name),
    };
    let (own, others): (Vec<_>, Vec<_>) = before.iter().zip(after).partition(|(group, _)| group.name == name);
    own.into_iter().chain(others).map(effect).collect()
}

impl SubmissionResult {
    /// The score of one that awaits a person, with each doubt counted as a failure.
    pub(super) fn score_with_doubts(&self, rules: &Rules) -> Points {
        total(rules, &groups(rules, self, &Shares::new(), &[]))
    }
}

fn original_credit(rules: &Rules, case: &CaseResult) -> (Points, Credit) {
    match case.verdict {
        Verdict::Pass => (Points::whole(1), Credit::Pass),
        _ if case.output_right && rules.scheme.unclean_end.is_some() => {
            (Points::whole(1), Credit::UncleanEnd)
        }
        // Whatever it is given, it has not shown that the program ends cleanly.
        _ => (case.share.clone(), Credit::Part(Points::whole(1))),
    }
}

/// Each case counts as two: the share of its weight that it earns, and the share that it does not.
fn groups(
    rules: &Rules,
    result: &SubmissionResult,
    shares: &Shares,
    given: &[(&str, &Points)],
) -> Vec<GroupScore> {
    let mut parts = Vec::new();
    for case in &result.cases {
        let (share, credit) = shares.get(&*case.id).cloned().unwrap_or_else(|| original_credit(rules, case));
        let weight = rules.weights.get(&*case.id).cloned().unwrap_or(Points::whole(1));
        let (group, earned) = (Rules::group_of(&case.id), &weight * &share);
        parts.push((group, &weight - &earned, Credit::Fail));
        parts.push((group, earned, credit));
    }
    let attempts =
        parts.iter().map(|(group, weight, credit)| Attempt { group, weight, credit: credit.clone() });
    rules.scheme.tally_with(&attempts.collect::<Vec<_>>(), given).groups
}

fn total(rules: &Rules, groups: &[GroupScore]) -> Points {
    rules.scheme.cap.iter().cloned().fold(groups.iter().map(|group| &group.score).sum(), Points::min)
}
