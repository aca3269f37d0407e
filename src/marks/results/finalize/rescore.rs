//! Adjustments of cases, and then of groups. They are in raw points, before any scaling.

use std::collections::HashMap;

use super::Breakdown;
use crate::judge::Verdict;
use crate::marks::results::{CaseResult, StepKind, SubmissionResult};
use crate::marks::{Action, Adjustment, Attempt, Credit, GroupScore, Points, Rules, Target};

/// The share of its points that an adjusted case earns, and what that share counts as.
type Shares<'a> = HashMap<&'a str, (Points, Credit)>;

impl Breakdown<'_> {
    pub(super) fn rescore(&mut self, result: &SubmissionResult, adjustments: &[Adjustment]) {
        if adjustments.iter().all(|adjustment| adjustment.target == Target::Total) {
            return;
        }
        let rules = &self.suite.rules;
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
            let total = total(rules, &groups(rules, result, &shares));
            self.push(StepKind::Adjustment, what, Some(reason), total);
        }
        let mut groups = groups(rules, result, &shares);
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
fn groups(rules: &Rules, result: &SubmissionResult, shares: &Shares) -> Vec<GroupScore> {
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
    rules.scheme.tally(&attempts.collect::<Vec<_>>()).groups
}

fn total(rules: &Rules, groups: &[GroupScore]) -> Points {
    rules.scheme.cap.iter().cloned().fold(groups.iter().map(|group| &group.score).sum(), Points::min)
}
