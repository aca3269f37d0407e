//! Turning one submission's judged cases into its points, and finding what each fault cost.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::referee::Charge;
use crate::marks::results::CaseResult;
use crate::marks::{
    Apportioned, BehaviourScore, CaseOutcome, Credit, Group, GroupScore, Points, Rules, Tally,
};
use crate::suite::Suite;

/// What was found in one case.
#[derive(Default)]
pub struct CaseFindings {
    /// The same fault has the same number in every case.
    pub faults: Vec<(usize, Charge)>,
    pub held: Vec<String>,
    /// The share that staff's tool gave it, although it did not pass.
    pub given: Points,
}

pub struct Scored {
    pub tally: Tally,
    /// By fault, in raw points.
    pub costs: BTreeMap<usize, Points>,
}

impl Scored {
    /// Also gives each of `cases` the share that it earns. Both lists are in the suite's order.
    pub fn new(suite: &Suite, cases: &mut [CaseResult], findings: &[CaseFindings]) -> Self {
        let scheme = &suite.scheme;
        let keeps_its_points = |case: &CaseResult| case.output_right && scheme.unclean_end.is_some();
        let outcomes: Vec<CaseOutcome> = (suite.cases.iter().zip(&*cases).zip(findings))
            .map(|((case, result), findings)| CaseOutcome {
                group: case.group(),
                weight: &case.worth.weight,
                parts: &case.worth.parts,
                faults: if keeps_its_points(result) { Vec::new() } else { findings.faults.clone() },
                held: &findings.held,
                given: findings.given.clone(),
            })
            .collect();
        let apportioned = scheme.apportion(&outcomes);
        let pays_whole = scheme.unclean_end.as_deref().filter(|_| scheme.unclean_end_behaviour.is_none());
        let forfeited = pays_whole.filter(|_| cases.iter().any(keeps_its_points));
        for (case, share) in cases.iter_mut().zip(&apportioned.shares) {
            if case.credit() != Credit::Pass && forfeited != Some(Rules::group_of(&case.id)) {
                case.share = share.clone();
            }
        }
        let mut tally =
            scheme.tally(&suite.attempts(&cases.iter().map(CaseResult::credit).collect::<Vec<_>>()));

        let bad_endings = cases.iter().zip(findings).filter(|(case, _)| keeps_its_points(case));
        let bad_endings: BTreeSet<usize> =
            bad_endings.flat_map(|(_, findings)| &findings.faults).map(|(fault, _)| *fault).collect();
        let mut costs = BTreeMap::new();
        for (group, score) in scheme.groups.iter().zip(&mut tally.groups) {
            let blamed_in =
                |name: &str| apportioned.blame.range((name.to_owned(), 0)..=(name.to_owned(), usize::MAX));
            let mut lost = &score.max - score.capped.as_ref().map_or(&score.score, |capped| &capped.from);
            if let Some(capped) = &score.capped {
                let faults = blamed_in(&capped.by).map(|((_, fault), weight)| (*fault, weight.clone()));
                divide(&(&capped.from - &score.score), faults, &mut costs);
            }
            let blamed = blamed_in(&group.name);
            if scheme.unclean_end.as_ref() == Some(&group.name) && !bad_endings.is_empty() {
                // It is a part of what was lost, so that a curve bears on every fault alike.
                let others: Points = blamed.clone().map(|(_, weight)| weight).sum();
                let for_ending = match scheme.ending_behaviour(group) {
                    Some(ending) => &lost * &ending.share.share_of(&(&ending.share + &others)),
                    None => lost.clone(),
                };
                divide(&for_ending, bad_endings.iter().map(|&fault| (fault, Points::whole(1))), &mut costs);
                lost = &lost - &for_ending;
            }
            divide(&lost, blamed.map(|((_, fault), weight)| (*fault, weight.clone())), &mut costs);
            add_behaviours(score, group, &apportioned);
            if forfeited == Some(&group.name) {
                score.behaviours.iter_mut().for_each(|behaviour| behaviour.score = Points::default());
            }
        }
        Self { tally, costs }
    }
}

/// Shares `points` among faults by their weights.
fn divide(
    points: &Points,
    faults: impl Iterator<Item = (usize, Points)>,
    costs: &mut BTreeMap<usize, Points>,
) {
    let faults: Vec<(usize, Points)> = faults.collect();
    let all: Points = faults.iter().map(|(_, weight)| weight).sum();
    for (fault, weight) in faults {
        let cost = costs.entry(fault).or_default();
        *cost = &*cost + &(points * &weight.share_of(&all));
    }
}

/// `score` already holds the behaviour that pays for endings, if the group has it.
fn add_behaviours(score: &mut GroupScore, group: &Group, apportioned: &Apportioned) {
    let in_points = |weight: &Points| &group.points * &weight.share_of(&group.weight);
    let mut ending = score.behaviours.pop();
    for name in group.behaviours.iter().map(|behaviour| &behaviour.name) {
        let tested =
            apportioned.behaviours.get(&(group.name.clone(), name.clone())).map(|tally| BehaviourScore {
                name: name.clone(),
                score: in_points(&tally.earned),
                max: in_points(&tally.weight),
                untried: !tally.was_tried(),
            });
        score.behaviours.extend(tested.or_else(|| ending.take_if(|ending| ending.name == *name)));
    }
}
