//! Marks in proportion: how much of its points each case earns, and what each fault costs.
//!
//! A group may be split into behaviours, and a case then has a part for each that it tests. A part
//! is right, wrong or untried. It is untried when some fault that is paid for elsewhere was in the
//! way, and then it earns what the parts that were tried suggest.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::{Group, Points, Scheme};
use crate::engine::referee::Charge;

/// The part of a case's weight that rests on one behaviour.
#[derive(Clone, Debug)]
pub struct Part {
    pub behaviour: String,
    pub weight: Points,
}

/// What happened in one case.
pub struct CaseOutcome<'a> {
    pub group: &'a str,
    pub weight: &'a Points,
    /// Empty if the case names no behaviour.
    pub parts: &'a [Part],
    /// Empty if the case earns all its points. The same fault has the same number in every case.
    pub faults: Vec<(usize, Charge)>,
    /// The behaviours that were seen to be right in spite of those faults.
    pub held: &'a [String],
    /// The share of its weight that staff's tool gave it in spite of those faults.
    pub given: Points,
}

#[derive(Default)]
pub struct Apportioned {
    /// For each case, the share of its weight that it earns, from 0 to 1.
    pub shares: Vec<Points>,
    /// By group and fault, the weight that the fault is to blame for losing.
    pub blame: BTreeMap<(String, usize), Points>,
    /// By group and behaviour.
    pub behaviours: BTreeMap<(String, String), BehaviourTally>,
}

#[derive(Clone, Default)]
pub struct BehaviourTally {
    /// The weight of all its parts, and of those that were right and wrong.
    pub weight: Points,
    pub right: Points,
    pub wrong: Points,
    pub earned: Points,
}

impl BehaviourTally {
    pub fn was_tried(&self) -> bool {
        !(self.right.is_zero() && self.wrong.is_zero())
    }

    fn rate(&self) -> Points {
        self.right.share_of(&(&self.right + &self.wrong))
    }
}

/// Each holds the faults behind it.
enum State {
    Right,
    Wrong(Vec<usize>),
    Untried(Vec<usize>),
}

/// A case that names no behaviour stands as one by itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject<'a> {
    Behaviour(&'a str),
    Case(usize),
}

struct JudgedPart<'a> {
    case: usize,
    subject: Subject<'a>,
    weight: Points,
    state: State,
}

impl<'a> CaseOutcome<'a> {
    fn parts(&self) -> Vec<(Option<&'a str>, &'a Points)> {
        match self.parts {
            [] => vec![(None, self.weight)],
            parts => parts.iter().map(|part| (Some(&*part.behaviour), &part.weight)).collect(),
        }
    }

    fn faults_of(&self, behaviour: Option<&str>) -> Vec<usize> {
        let names_it = |charge: &Charge| match charge {
            Charge::Behaviours(names) => names.iter().any(|name| Some(&**name) == behaviour),
            Charge::Case | Charge::Nothing => false,
        };
        self.faults.iter().filter(|(_, charge)| names_it(charge)).map(|(fault, _)| *fault).collect()
    }

    fn holds(&self, behaviour: Option<&str>) -> bool {
        self.faults.is_empty() || self.held.iter().any(|name| Some(&**name) == behaviour)
    }
}

impl Scheme {
    /// Whether points depend on which failures are the same fault.
    pub fn has_behaviours(&self) -> bool {
        self.groups.iter().any(|group| !group.behaviours.is_empty())
    }

    pub fn apportion(&self, cases: &[CaseOutcome]) -> Apportioned {
        let homes = self.homes(cases);
        let mut found =
            Apportioned { shares: vec![Points::default(); cases.len()], ..Apportioned::default() };
        let mut by_group = IndexMap::<&str, Vec<JudgedPart>>::new();
        for (index, case) in cases.iter().enumerate() {
            let is_split = self.group(case.group).is_some_and(|group| !group.behaviours.is_empty());
            for (behaviour, weight) in case.parts() {
                let subject = behaviour.map_or(Subject::Case(index), Subject::Behaviour);
                let state = state(case, behaviour, is_split, &homes);
                let (parts, given) = (by_group.entry(case.group).or_default(), weight * &case.given);
                parts.push(JudgedPart { case: index, subject, weight: weight - &given, state });
                if !given.is_zero() {
                    parts.push(JudgedPart { case: index, subject, weight: given, state: State::Right });
                }
            }
        }
        for (group, parts) in by_group {
            found.add_group(group, &parts);
        }
        for (share, case) in found.shares.iter_mut().zip(cases) {
            *share = if case.faults.is_empty() { Points::whole(1) } else { share.share_of(case.weight) };
        }
        found
    }

    /// For each fault that no case is charged with by name: the group that pays for it. That is the
    /// one of which it spoils the most, and of two alike the earlier.
    fn homes<'a>(&'a self, cases: &[CaseOutcome]) -> BTreeMap<usize, &'a str> {
        let mut named = BTreeSet::new();
        let mut spoilt = BTreeMap::<usize, BTreeMap<&str, Points>>::new();
        for case in cases.iter().filter(|case| !case.faults.is_empty()) {
            if self.group(case.group).is_none_or(|group| group.points.is_zero()) {
                continue;
            }
            for (behaviour, weight) in case.parts().into_iter().filter(|(_, weight)| !weight.is_zero()) {
                let own = case.faults_of(behaviour);
                if own.is_empty() && !case.holds(behaviour) {
                    for (fault, _) in case.faults.iter().filter(|(_, charge)| *charge != Charge::Nothing) {
                        let so_far = spoilt.entry(*fault).or_default().entry(case.group).or_default();
                        *so_far = &*so_far + weight;
                    }
                }
                named.extend(own);
            }
        }
        let home = |(fault, weights): (usize, BTreeMap<&str, Points>)| {
            let share = |group: &'a Group| Some((weights.get(&*group.name)?.share_of(&group.weight), group));
            let worst = self.groups.iter().rev().filter_map(share).max_by_key(|(share, _)| share.clone());
            Some((fault, &*worst?.1.name))
        };
        spoilt.into_iter().filter(|(fault, _)| !named.contains(fault)).filter_map(home).collect()
    }
}

fn state(
    case: &CaseOutcome,
    behaviour: Option<&str>,
    is_split: bool,
    homes: &BTreeMap<usize, &str>,
) -> State {
    let own = case.faults_of(behaviour);
    if !own.is_empty() {
        return State::Wrong(own);
    }
    if case.holds(behaviour) {
        return State::Right;
    }
    let all: Vec<usize> = case.faults.iter().map(|(fault, _)| *fault).collect();
    if !is_split {
        return State::Wrong(all);
    }
    let pays_here = |(fault, charge): &&(usize, Charge)| {
        *charge != Charge::Nothing && homes.get(fault) == Some(&case.group)
    };
    let charged: Vec<usize> = case.faults.iter().filter(pays_here).map(|(fault, _)| *fault).collect();
    if charged.is_empty() { State::Untried(all) } else { State::Wrong(charged) }
}

impl Apportioned {
    /// Adds to `shares` the weight that each case earns.
    fn add_group(&mut self, group: &str, parts: &[JudgedPart]) {
        let mut tallies = IndexMap::<Subject, BehaviourTally>::new();
        for part in parts {
            let tally = tallies.entry(part.subject).or_default();
            tally.weight = &tally.weight + &part.weight;
            match part.state {
                State::Right => tally.right = &tally.right + &part.weight,
                State::Wrong(_) => tally.wrong = &tally.wrong + &part.weight,
                State::Untried(_) => {}
            }
        }
        let (tried, untried): (Vec<_>, Vec<_>) = tallies.values().partition(|tally| tally.was_tried());
        let [tried_weight, untried_weight]: [Points; 2] =
            [&tried, &untried].map(|tallies| tallies.iter().map(|tally| &tally.weight).sum());
        let earned: Vec<Points> = tried.iter().map(|tally| &tally.rate() * &tally.weight).collect();
        // What was never tried earns at the group's rate, but in all no more than what was tried.
        let trust = tried_weight.share_of(&untried_weight).min(Points::whole(1));
        let untried_rate = &earned.iter().sum::<Points>().share_of(&tried_weight) * &trust;
        let distrust = &Points::whole(1) - &trust;

        for part in parts {
            let tally = &mut tallies[&part.subject];
            let (earned, lost, faults) = match &part.state {
                State::Right => (part.weight.clone(), Points::default(), &[][..]),
                State::Wrong(faults) => {
                    // It also lowers what the untried parts of its behaviour earn.
                    let lost = &part.weight * &tally.weight.share_of(&(&tally.right + &tally.wrong));
                    (Points::default(), lost, &faults[..])
                }
                State::Untried(_) if tally.was_tried() => {
                    (&part.weight * &tally.rate(), Points::default(), &[][..])
                }
                State::Untried(faults) => {
                    (&part.weight * &untried_rate, &part.weight * &distrust, &faults[..])
                }
            };
            tally.earned = &tally.earned + &earned;
            self.shares[part.case] = &self.shares[part.case] + &earned;
            for &fault in faults {
                let blame = self.blame.entry((group.into(), fault)).or_default();
                *blame = &*blame + &lost.share_of(&Points::whole(faults.len() as u32));
            }
        }
        for (subject, tally) in tallies {
            if let Subject::Behaviour(name) = subject {
                self.behaviours.insert((group.into(), name.into()), tally);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marks::Behaviour;

    /// A group, its behaviours (each of weight 1 in this case), its faults, and what held.
    type Row<'a> = (&'a str, &'a [&'a str], &'a [(usize, Charge)], &'a [&'a str]);

    /// The groups `a` and `b` are split into behaviours, and `plain` is not.
    fn shares(rows: &[Row]) -> Vec<String> {
        let weight_of = |row: &Row| Points::whole(row.1.len().max(1) as u32);
        let group = |name: &str| Group {
            name: name.into(),
            points: Points::whole(10),
            weight: rows.iter().filter(|row| row.0 == name).map(weight_of).collect::<Vec<_>>().iter().sum(),
            behaviours: Vec::from_iter((name != "plain").then(|| Behaviour {
                name: "any".into(),
                share: Points::whole(1),
                description: None,
            })),
            ..Group::default()
        };
        let scheme = Scheme { groups: ["a", "b", "plain"].map(group).into(), ..Scheme::default() };
        let part = |name: &&str| Part { behaviour: (*name).into(), weight: Points::whole(1) };
        let owned: Vec<(Points, Vec<Part>, Vec<String>)> = (rows.iter())
            .map(|row| {
                (
                    weight_of(row),
                    row.1.iter().map(part).collect(),
                    row.3.iter().map(|&name| name.into()).collect(),
                )
            })
            .collect();
        let cases: Vec<CaseOutcome> = (rows.iter().zip(&owned))
            .map(|(row, (weight, parts, held))| CaseOutcome {
                group: row.0,
                weight,
                parts,
                faults: row.2.into(),
                held,
                given: Points::default(),
            })
            .collect();
        scheme.apportion(&cases).shares.iter().map(Points::exact).collect()
    }

    #[test]
    fn a_case_earns_the_behaviours_that_held() {
        assert_eq!(shares(&[("a", &["x", "y", "z"], &[(0, Charge::to(&["x"]))], &["y", "z"])]), ["2/3"]);
    }

    #[test]
    fn a_fault_that_is_charged_by_name_costs_nothing_elsewhere() {
        let fault = [(0, Charge::to(&["x"]))];
        let elsewhere: [Row; 2] = [("b", &["y"], &fault, &[]), ("b", &["y"], &[], &[])];
        assert_eq!(
            shares(&[&[("a", &["x"][..], &fault[..], &[][..])], &elsewhere[..]].concat()),
            ["0", "1", "1"]
        );
        assert_eq!(shares(&elsewhere), ["0", "1"], "some case must pay for it");
    }

    #[test]
    fn a_crash_is_charged_in_the_group_that_it_spoils_most() {
        let crash = [(0, Charge::Case)];
        let rows: [Row; 3] =
            [("a", &["x"], &crash, &[]), ("a", &["x"], &[], &[]), ("b", &["y"], &crash, &[])];
        assert_eq!(shares(&rows), ["1", "1", "0"]);
    }

    #[test]
    fn what_was_never_tried_earns_no_more_than_what_was() {
        let blocked = [(0, Charge::Nothing)];
        assert_eq!(shares(&[("a", &["w", "x", "y"], &blocked, &[]), ("a", &["z"], &[], &[])]), ["1/3", "1"]);
        assert_eq!(shares(&[("a", &["x"], &blocked, &[])]), ["0"]);
    }

    #[test]
    fn a_group_without_behaviours_gives_all_or_nothing() {
        assert_eq!(
            shares(&[("plain", &[], &[(0, Charge::Nothing)], &["x"]), ("plain", &[], &[], &[])]),
            ["0", "1"]
        );
    }
}
