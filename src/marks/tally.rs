//! Sharing each group's points among its cases, and adding them up.

use super::{Behaviour, Group, Points, Scheme};
use crate::base::grouping::group_by;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Credit {
    Pass,
    /// The output was right, and the ending was not.
    UncleanEnd,
    /// It failed, and earns this share of its weight.
    Part(Points),
    Fail,
}

/// One case that was run.
pub struct Attempt<'a> {
    pub group: &'a str,
    pub weight: &'a Points,
    pub credit: Credit,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct GroupScore {
    pub name: String,
    pub score: Points,
    /// What adjustments of it or of its cases made of the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Points>,
    /// The share of its points that a person gave in place of the tool's, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_person: Option<Points>,
    /// Present if a cap has lowered `score`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capped: Option<Capped>,
    pub max: Points,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
    /// How many of its cases earned all their points, and how many were run.
    pub earned: usize,
    pub cases: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub behaviours: Vec<BehaviourScore>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Capped {
    /// The group whose broken rule imposes the cap.
    pub by: String,
    /// The score without it.
    pub from: Points,
}

impl GroupScore {
    /// The points that count in the mark.
    pub fn awarded(&self) -> &Points {
        self.adjusted.as_ref().unwrap_or(&self.score)
    }
}

/// The points are before any curve.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct BehaviourScore {
    pub name: String,
    pub score: Points,
    pub max: Points,
    /// Whether another fault kept every case from trying it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untried: bool,
}

pub struct Tally {
    pub score: Points,
    pub max: Points,
    pub groups: Vec<GroupScore>,
}

impl Scheme {
    pub fn group(&self, name: &str) -> Option<&Group> {
        // There are many only where each case is its own group, and then they are in order.
        let in_order = self.groups.binary_search_by(|group| group.name.as_str().cmp(name)).ok();
        in_order
            .map(|index| &self.groups[index])
            .or_else(|| self.groups.iter().find(|group| group.name == name))
    }

    pub fn tally(&self, attempts: &[Attempt]) -> Tally {
        self.tally_with(attempts, &[])
    }

    /// `given` has the share of its points that a person gave each of some groups. That decides the group's score,
    /// whatever its cases and any cap on it say, and it decides whether the group's own caps apply.
    pub fn tally_with(&self, attempts: &[Attempt], given: &[(&str, &Points)]) -> Tally {
        let by_group = group_by(attempts, |attempt| attempt.group);
        let score = |group: &Group| {
            self.score(group, by_group.get(&*group.name).map_or(&[], Vec::as_slice), attempts, true)
        };
        let mut groups: Vec<GroupScore> = self.groups.iter().map(score).collect();
        let given = |name: &str| given.iter().find(|(own, _)| *own == name).map(|(_, share)| *share);
        let is_broken = |name: &str| {
            let is_lost = |attempt: &Attempt| match &attempt.credit {
                Credit::Part(share) => *share < Points::whole(1),
                credit => *credit == Credit::Fail,
            };
            let mut weighted =
                by_group.get(name).into_iter().flatten().copied().filter(|it| !it.weight.is_zero());
            given(name).map_or_else(|| weighted.any(is_lost), |share| *share < Points::whole(1))
        };
        for group in &mut groups {
            let caps = self.caps.iter().filter(|cap| cap.group == group.name && is_broken(&cap.by));
            let lowest = caps.map(|cap| (cap.most.out_of(&group.max), &cap.by)).min();
            if let Some(share) = given(&group.name) {
                (group.score, group.by_person) = (&group.max * share, Some(share.clone()));
            } else if let Some((most, by)) = lowest.filter(|(most, _)| *most < group.score) {
                group.capped =
                    Some(Capped { by: by.clone(), from: std::mem::replace(&mut group.score, most) });
            }
        }
        let score: Points = groups.iter().map(|group| &group.score).sum();
        let score = self.cap.iter().cloned().fold(score, Points::min);
        let max = groups.iter().filter(|group| !group.bonus).map(|group| &group.max).sum();
        Tally { score, max, groups }
    }

    /// What some of `all` earned and were worth, before any curve.
    pub fn part(&self, some: &[&Attempt], all: &[Attempt]) -> (Points, Points) {
        let score = |group: &Group| {
            let own: Vec<&Attempt> =
                some.iter().copied().filter(|attempt| attempt.group == group.name).collect();
            (!own.is_empty()).then(|| self.score(&Group { curve: None, ..group.clone() }, &own, all, false))
        };
        let groups: Vec<GroupScore> = self.groups.iter().filter_map(score).collect();
        (groups.iter().map(|group| &group.score).sum(), groups.iter().map(|group| &group.max).sum())
    }

    /// The behaviour of this group that is earned by ending cleanly, if it has one.
    pub fn ending_behaviour<'a>(&self, group: &'a Group) -> Option<&'a Behaviour> {
        let name =
            self.unclean_end_behaviour.as_ref().filter(|_| self.unclean_end.as_ref() == Some(&group.name))?;
        group.behaviours.iter().find(|behaviour| behaviour.name == *name)
    }

    /// `is_whole` says that `own` stands for the group, so that its behaviour without cases counts too.
    fn score(&self, group: &Group, own: &[&Attempt], all: &[Attempt], is_whole: bool) -> GroupScore {
        let pays_for_endings = self.unclean_end.as_ref() == Some(&group.name);
        let is_run = |attempt: &Attempt| !self.checks.iter().any(|check| check == attempt.group);
        let any = |credit| all.iter().any(|attempt| attempt.credit == credit && is_run(attempt));
        let ends_badly = pays_for_endings && any(Credit::UncleanEnd);
        let forfeited = ends_badly && self.unclean_end_behaviour.is_none();
        let share_of = |attempt: &Attempt| match &attempt.credit {
            _ if forfeited => Points::default(),
            Credit::Pass => Points::whole(1),
            Credit::UncleanEnd => Points::whole(self.unclean_end.is_some().into()),
            Credit::Part(share) => share.clone(),
            Credit::Fail => Points::default(),
        };
        let mut behaviours = Vec::new();
        let (max, share) = if pays_for_endings && own.is_empty() {
            // With no cases of its own, it is earned by ending cleanly in the others.
            (group.points.clone(), Points::whole(u32::from(any(Credit::Pass) && !ends_badly)))
        } else {
            let mut run: Points = own.iter().map(|attempt| attempt.weight).sum();
            let earned: Vec<Points> = own.iter().map(|attempt| attempt.weight * &share_of(attempt)).collect();
            let mut earned: Points = earned.iter().sum();
            if let Some(Behaviour { name, share, .. }) = self.ending_behaviour(group).filter(|_| is_whole) {
                // A game that never ends has not ended cleanly.
                let (untried, max) = (earned.is_zero(), &group.points * &share.share_of(&group.weight));
                let is_earned = Points::whole(u32::from(!ends_badly && !untried));
                (run, earned) = (&run + share, &earned + &(share * &is_earned));
                let score = &max * &is_earned;
                behaviours.push(BehaviourScore { name: name.clone(), score, max, untried });
            }
            (&group.points * &run.share_of(&group.weight), earned.share_of(&run))
        };
        let share = group.curve.as_ref().map_or(share.clone(), |curve| curve.apply(&share));
        let counted = || own.iter().filter(|attempt| group.points.is_zero() || !attempt.weight.is_zero());
        GroupScore {
            name: group.name.clone(),
            score: &max * &share,
            adjusted: None,
            by_person: None,
            capped: None,
            max,
            bonus: group.bonus,
            earned: counted().filter(|attempt| share_of(attempt) == Points::whole(1)).count(),
            cases: counted().count(),
            behaviours,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Credit::*;
    use super::*;
    use crate::marks::Curve;

    fn group(name: &str, points: u32, cases: u32) -> Group {
        Group {
            name: name.into(),
            points: Points::whole(points),
            weight: Points::whole(cases),
            ..Group::default()
        }
    }

    fn total(scheme: &Scheme, runs: &[(&str, Credit)]) -> String {
        let weight = &Points::whole(1);
        let tally = scheme.tally(
            &runs
                .iter()
                .cloned()
                .map(|(group, credit)| Attempt { group, weight, credit })
                .collect::<Vec<_>>(),
        );
        format!("{} of {}", tally.score.exact(), tally.max.exact())
    }

    #[test]
    fn a_case_keeps_its_share_when_the_others_are_not_run() {
        let scheme = Scheme { groups: vec![group("a", 100, 3)], ..Scheme::default() };
        assert_eq!(total(&scheme, &vec![("a", Pass); 3]), "100 of 100");
        assert_eq!(total(&scheme, &[("a", Pass), ("a", UncleanEnd)]), "100/3 of 200/3");
    }

    #[test]
    fn an_unclean_end_anywhere_costs_its_group_and_no_other() {
        let scheme = |cases| Scheme {
            groups: vec![group("a", 8, 2), group("end", 2, cases)],
            unclean_end: Some("end".into()),
            ..Scheme::default()
        };
        assert_eq!(total(&scheme(1), &[("a", UncleanEnd), ("a", Pass), ("end", Pass)]), "8 of 10");
        assert_eq!(total(&scheme(1), &[("a", Fail), ("a", Pass), ("end", Pass)]), "6 of 10");
        assert_eq!(total(&scheme(0), &[("a", UncleanEnd), ("a", Pass)]), "8 of 10");
        assert_eq!(total(&scheme(0), &[("a", Fail), ("a", Pass)]), "6 of 10");
        assert_eq!(total(&scheme(0), &[("a", Fail), ("a", Fail)]), "0 of 10");
    }

    #[test]
    fn an_unclean_end_can_cost_one_behaviour_of_its_group() {
        let clean = Behaviour { name: "clean".into(), share: Points::whole(1), description: None };
        let scheme = Scheme {
            groups: vec![Group { behaviours: vec![clean], ..group("end", 6, 3) }],
            unclean_end: Some("end".into()),
            unclean_end_behaviour: Some("clean".into()),
            ..Scheme::default()
        };
        assert_eq!(total(&scheme, &[("end", Pass), ("end", Fail)]), "4 of 6");
        assert_eq!(total(&scheme, &[("end", UncleanEnd), ("end", UncleanEnd)]), "4 of 6");
        assert_eq!(total(&scheme, &[("end", Fail), ("end", Fail)]), "0 of 6");
    }

    #[test]
    fn a_bonus_makes_up_for_lost_points_up_to_the_cap() {
        let groups = vec![group("a", 10, 2), Group { bonus: true, ..group("b", 3, 1) }];
        let scheme = Scheme { groups, cap: Some(Points::whole(10)), ..Scheme::default() };
        assert_eq!(total(&scheme, &[("a", Pass), ("a", Fail), ("b", Pass)]), "8 of 10");
        assert_eq!(total(&scheme, &[("a", Pass), ("a", Pass), ("b", Pass)]), "10 of 10");
    }

    #[test]
    fn a_curve_joins_its_points_with_straight_lines() {
        let curve = Curve::through(vec![(Points::whole(90), Points::whole(96))]).ok();
        let scheme = Scheme { groups: vec![Group { curve, ..group("a", 100, 20) }], ..Scheme::default() };
        for (passed, expected) in [(0, "0"), (9, "48"), (18, "96"), (19, "98"), (20, "100")] {
            let runs: Vec<_> = (0..20).map(|index| ("a", if index < passed { Pass } else { Fail })).collect();
            assert_eq!(total(&scheme, &runs), format!("{expected} of 100"));
        }
        for (passed, earned) in [(50, 101), (101, 100), (100, 90), (0, 10)] {
            assert!(Curve::through(vec![(Points::whole(passed), Points::whole(earned))]).is_err());
        }
    }
}
