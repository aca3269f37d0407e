//! The catalogue against the shipped suite, and against itself.

use std::ops::ControlFlow;

use super::all;
use super::program::RIGHT;
use crate::audit::specimens;
use crate::engine::mistake::{Flaw, Mistake};
use crate::engine::referee::{Ruling, Violation};
use crate::suite::{Case, Suite};
use crate::testing::shipped;

fn foul(flaw: &dyn Flaw, case: &Case, seed: u64) -> Option<Box<Violation>> {
    let mut source = case.source.clone().unwrap();
    source.seed += seed;
    match flaw.face(case.referee.as_ref().unwrap(), &source).unwrap() {
        Ruling::Fair => None,
        Ruling::Broken(crate::engine::referee::Violations { first: foul, .. }) | Ruling::Unread(foul) => {
            Some(foul)
        }
    }
}

fn own_cases<'a>(suite: &'a Suite, mistake: &Mistake) -> impl Iterator<Item = &'a Case> {
    let mut cases: Vec<&Case> = suite.cases.iter().filter(|case| case.group() == mistake.topic).collect();
    // This one is played on for many moves, so it is tried last.
    cases.sort_by_key(|case| case.rule == "directions");
    cases.into_iter()
}

#[test]
fn a_stand_in_with_no_mistake_passes_every_case_and_prints_its_transcript() {
    for case in &shipped("treasure").cases {
        assert!(foul(&RIGHT, case, 0).is_none(), "{}", case.id);
        let (source, mut printed) = (case.source.as_ref().unwrap(), String::new());
        RIGHT.print(source, &mut |step| {
            printed += step;
            ControlFlow::Continue(())
        });
        assert_eq!(printed, crate::engine::transcript::<crate::games::treasure::Treasure>(source).unwrap());
    }
}

#[test]
fn its_own_group_catches_each_mistake_and_so_does_a_generated_script() {
    let suite = shipped("treasure");
    assert_eq!(suite.mistakes().len(), all().len());
    let missed = all().iter().filter(|mistake| !own_cases(&suite, mistake).any(|case| case.catches(mistake)));
    let unseen = all()
        .iter()
        .filter(|mistake| !specimens(&suite, mistake).take(200).any(|case| case.catches(mistake)));
    let names = |mistakes: Vec<&Mistake>| Vec::from_iter(mistakes.iter().map(|mistake| mistake.name));
    assert_eq!((names(missed.collect()), names(unseen.collect())), (vec![], vec![]));
}

#[test]
fn a_mistake_knows_its_foul_under_other_draws_and_few_others_claim_it() {
    let suite = shipped("treasure");
    let mut claims = Vec::new();
    for mistake in all() {
        let mut cases = own_cases(&suite, mistake).filter(|case| case.catches(mistake));
        let (case, students) = cases.find_map(|case| Some((case, foul(&*mistake.flaw, case, 50)?))).unwrap();
        let commits = |other: &&Mistake| {
            foul(&*other.flaw, case, 0)
                .is_some_and(|own| other.flaw.commits(case.source.as_ref().unwrap(), &own, &students))
        };
        assert!(commits(&mistake), "{}", mistake.name);
        let peers = all().iter().filter(|other| other.topic == mistake.topic && other.name != mistake.name);
        claims.extend(peers.filter(commits).map(|other| (mistake.name, other.name)));
    }
    // These look alike in one case, and are told apart by the others.
    assert_eq!(
        claims,
        [
            ("snake-never-moves", "snake-gives-up-when-blocked"),
            ("snake-goes-four-ways", "snake-never-moves"),
            ("snake-goes-four-ways", "snake-gives-up-when-blocked"),
            ("snake-gives-up-when-blocked", "snake-never-moves"),
            ("no-diagonal-bite", "snake-does-not-bite")
        ]
    );
}
