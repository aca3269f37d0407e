//! The catalogue against the shipped suite, and against itself.

use super::ALL;
use super::launcher::FakeLauncher;
use super::mutant::RIGHT;
use crate::engine::mistake::Mistake;
use crate::engine::referee::RefereeResult;
use crate::engine::{Game, Seeded};
use crate::games::tests::printed;
use crate::games::treasure::rules::Treasure;
use crate::suite::{Case, CaseKind, Suite};
use crate::testing::{played_cases, shipped};

fn own_cases<'a>(suite: &'a Suite, mistake: &Mistake) -> impl Iterator<Item = &'a Case> {
    let mut cases: Vec<&Case> = suite.cases.iter().filter(|case| case.group() == mistake.topic).collect();
    // This one is played on for many moves, so it is tried last.
    cases.sort_by_key(|case| case.rule() == "directions");
    cases.into_iter()
}

fn assert_a_right_stand_in_passes(draws: std::ops::Range<u64>) {
    for case in played_cases(&shipped("treasure")) {
        let CaseKind::Terminal(referee) = &case.kind else { panic!("{} has no referee", case.id) };
        let setup = Treasure::read(case.source().unwrap()).unwrap().setup;
        for chance in draws.clone().map(Seeded::new) {
            let ruling = referee.judge(&mut FakeLauncher {
                mutant: &RIGHT,
                setup: &setup,
                chance,
                has_crashed: false,
            });
            assert!(matches!(ruling, RefereeResult::Pass), "{}: {ruling:?}", case.id);
        }
    }
}

#[test]
fn a_stand_in_with_no_mistake_passes_every_case_and_prints_its_transcript() {
    assert_a_right_stand_in_passes(0..1);
    for case in played_cases(&shipped("treasure")) {
        let source = case.source().unwrap();
        assert_eq!(printed(&RIGHT, source), crate::engine::transcript::<Treasure>(source).unwrap());
    }
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_stand_in_with_no_mistake_passes_whatever_its_snake_draws() {
    assert_a_right_stand_in_passes(1..40);
}

#[test]
fn its_own_group_catches_each_mistake() {
    let suite = shipped("treasure");
    assert_eq!(suite.mistakes().len(), ALL.len());
    let forms = ALL.iter().flat_map(Mistake::family);
    let missed = forms.filter(|mistake| !own_cases(&suite, mistake).any(|case| case.catches(mistake)));
    assert_eq!(Vec::from_iter(missed.map(|mistake| mistake.name)), [""; 0]);
}

#[test]
fn a_mistake_knows_its_fault_under_other_draws_and_few_others_claim_it() {
    let suite = shipped("treasure");
    let mut claims = Vec::new();
    // A crash after the last board is described by the harness, and never named.
    for mistake in ALL.iter().filter(|mistake| mistake.name != "crash-as-the-game-ends") {
        let found = own_cases(&suite, mistake).find_map(|case| {
            let mut source = case.source().cloned().unwrap();
            source.seed += 50;
            let RefereeResult::Violations(all) =
                mistake.mutant.run_refereed(&case.kind.referee()?, &source)?
            else {
                return None;
            };
            Some((source, all.first))
        });
        let (source, fault) = found.expect(mistake.name);
        let others = ALL.iter().filter(|other| other.name != mistake.name);
        let claimants = others.filter(|other| other.mutant.matches_violation(&source, &fault, &fault));
        claims.extend(claimants.map(|other| (mistake.name, other.name)));
    }
    // These look alike in one case, and are told apart by the others.
    let alike = [
        ("no-diagonal-bite", "snake-does-not-bite"),
        ("loss-leaks", "one-small-leak"),
        ("one-small-leak", "loss-leaks"),
        ("history-leaks", "loss-leaks"),
    ];
    assert_eq!(claims, alike);
}
