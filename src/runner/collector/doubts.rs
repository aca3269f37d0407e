//! Cases that need a person, in groups for which a person's value can stand.

use indexmap::IndexSet;

use super::ResultBuilder;
use crate::judge::Verdict;
use crate::marks::results::CaseResult;
use crate::marks::{Credit, Points, Rules};
use crate::suite::CaseKind;

impl ResultBuilder<'_> {
    /// The groups whose values would settle every case that withholds the mark, or `None` if no values could.
    /// There are none if it is only source rules that are unsure, and `score` would be the same if they were kept.
    pub(super) fn awaited_groups(&self, cases: &[CaseResult], score: &Points) -> Option<Vec<String>> {
        let scheme = &self.suite.scheme;
        let can_be_overruled = |group: &str| scheme.overrulable.iter().any(|line| line.name == group);
        let (mut groups, mut if_kept, mut are_all_rules) = (IndexSet::new(), Vec::new(), true);
        for (case, result) in self.suite.cases.iter().zip(cases) {
            let is_doubt = result.verdict.withholds_mark();
            if_kept.push(if is_doubt { Credit::Pass } else { result.credit() });
            if !is_doubt {
                continue;
            }
            let (group, is_rule) = (Rules::group_of(&case.id), matches!(case.kind, CaseKind::Source(_)));
            if result.verdict != Verdict::NeedsReview || !(is_rule || can_be_overruled(group)) {
                return None;
            }
            are_all_rules &= is_rule;
            groups.extend(can_be_overruled(group).then(|| group.to_owned()));
        }
        if are_all_rules && scheme.tally(&self.suite.attempts(&if_kept)).score == *score {
            groups.clear();
        }
        Some(Vec::from_iter(groups))
    }
}
