use std::collections::{BTreeMap, BTreeSet};

use super::mutant::{Entry, mistake};
use super::mutants;
use crate::engine::mistake::Mutant;
use crate::engine::referee::{Referee, RefereeResult, Violation};
use crate::engine::{Seeded, Source, transcript};
use crate::games::tests::printed;
use crate::games::tetra::generator::GENERATOR;
use crate::games::tetra::generator::tests::options;
use crate::games::tetra::referee;
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Tick};
use crate::games::tetra::rules::{State, Tetra};
use crate::marks::{CaseOutcome, Points};
use crate::suite::Suite;
use crate::testing::{played_cases, shipped};

const MODES: [(&str, &str); 2] = [("piece", "tetra"), ("full", "tetra-full")];

/// Every other one may draw on all the topics that are no rulings.
fn generated(mode: &str, focus: &'static str, count: u64) -> impl Iterator<Item = (Source, Referee)> {
    (0..count).map(move |seed| {
        let scope = GENERATOR.scope(focus, seed % 2 == 1, options(mode));
        let source = (GENERATOR.generate)(&scope, &mut Seeded::new(seed));
        let referee = referee::referee(&source, focus).unwrap();
        (source, referee)
    })
}

/// The violations of a stand-in with these random numbers, and the behaviours that held.
fn play(mutant: &Entry, referee: &Referee, source: &Source, luck: u64) -> (Vec<Violation>, Vec<String>) {
    match mutant.program.play(referee, source, luck).unwrap() {
        RefereeResult::Pass => Default::default(),
        RefereeResult::Violations(found) => {
            (found.iter().cloned().collect(), found.held.iter().map(|&name| name.into()).collect())
        }
        RefereeResult::Unreadable(violation) => panic!("{}: {violation:?}", mutant.name),
    }
}

fn mutant(name: &str) -> Entry {
    mutants().find(|mutant| mutant.name == name).unwrap()
}

struct Marked {
    /// The points that each group loses, if it loses any.
    lost: BTreeMap<String, f64>,
    /// The known mistakes whose signs it shows.
    signs: BTreeSet<&'static str>,
}

/// Marks a stand-in on the cases of the groups that are `wanted`.
fn mark(mutant: &Entry, suite: &Suite, luck: u64, wanted: impl Fn(&str) -> bool) -> Marked {
    let cases =
        Vec::from_iter(suite.cases.iter().filter(|case| suite.has_points(case) && wanted(case.group())));
    let source = |case: &'_ crate::suite::Case| case.source().cloned().unwrap();
    let found = Vec::from_iter(
        cases.iter().map(|case| play(mutant, &case.kind.referee().unwrap(), &source(case), luck)),
    );
    let violations = || found.iter().flat_map(|(violations, _)| violations);
    let faults = BTreeSet::from_iter(violations().map(|violation| violation.fault.identity()));
    let number =
        |violation: &Violation| faults.iter().position(|fault| *fault == violation.fault.identity()).unwrap();
    let outcomes = cases.iter().zip(&found).map(|(case, (violations, held))| CaseOutcome {
        given: Points::default(),
        group: case.group(),
        weight: &case.worth.weight,
        parts: &case.worth.parts,
        faults: violations.iter().map(|violation| (number(violation), violation.charge.clone())).collect(),
        held,
    });
    let shares = suite.scheme.apportion(&Vec::from_iter(outcomes)).shares;
    let mut lost = BTreeMap::new();
    for (case, share) in cases.iter().zip(&shares).filter(|(_, share)| **share != Points::whole(1)) {
        let points = &case.worth.weight * &(&Points::whole(1) - share);
        *lost.entry(case.group().to_owned()).or_default() += points.to_string().parse::<f64>().unwrap();
    }
    let shows = |other: &Entry| {
        violations().any(|found| other.program.matches_violation(&Source::default(), found, found))
    };
    Marked { lost, signs: mutants().filter(shows).map(|other| other.name).collect() }
}

/// A turn that does not fit is tried a column to each side, and then a row higher.
fn with_kicks(state: &mut State, event: Event, chance: &mut dyn crate::engine::Chance) {
    let mut tries =
        [(0, 0), (1, 0), (-1, 0), (0, 1)].map(|(right, up)| state.wanted(event).moved(right, up)).into_iter();
    match tries.find(|piece| state.obstacle(piece).is_none()) {
        Some(piece) if [Clockwise, Counterclockwise].contains(&event) => state.piece = piece,
        _ => state.obey(event, chance),
    }
}

/// A piece freezes as soon as anything is right under it.
fn freezing_at_once(state: &mut State, event: Event, chance: &mut dyn crate::engine::Chance) {
    let landed = state.landed;
    state.obey(event, chance);
    if state.landed == landed && !state.is_over && state.obstacle(&state.wanted(Tick)).is_some() {
        state.obey(Tick, chance);
    }
}

/// Stand-ins with no mistake, which read the handout in different ways.
fn right_programs() -> [Entry; 3] {
    let right = |name| mistake("", name);
    [right("plain"), right("kicks").steps(with_kicks), right("freezes").steps(freezing_at_once)]
}

fn assert_passes(right: &Entry, suite: &Suite, luck: u64) {
    assert!(suite.cases.len() > 40);
    for case in played_cases(suite) {
        let (violations, _) = play(right, &case.kind.referee().unwrap(), case.source().unwrap(), luck);
        let faults = Vec::from_iter(violations.iter().map(|violation| &violation.fault));
        assert!(faults.is_empty(), "{} with luck {luck} in {}: {faults:?}", right.name, case.id);
    }
}

#[test]
fn a_stand_in_with_no_mistake_passes_every_shipped_and_generated_case() {
    let [right, ..] = right_programs();
    for (mode, folder) in MODES {
        for topic in (GENERATOR.topics)(&options(mode)) {
            for (source, referee) in generated(mode, topic.name, 2) {
                let (violations, _) = play(&right, &referee, &source, 0);
                assert!(violations.is_empty(), "{source:?}: {violations:?}");
                assert_eq!(printed(&right.program, &source), transcript::<Tetra>(&source).unwrap());
            }
        }
        assert_passes(&right, &shipped(folder), 0);
    }
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn wall_kicks_and_freezing_at_once_are_no_mistakes_whatever_the_deal() {
    for suite in MODES.map(|(_, folder)| shipped(folder)) {
        for right in right_programs() {
            (1..4).for_each(|luck| assert_passes(&right, &suite, luck));
        }
    }
}

fn assert_is_told_apart_and_costs(folder: &str, name: &str, cost: impl std::ops::RangeBounds<f64>) {
    let mutant = mutant(name);
    let Marked { lost, signs } = mark(&mutant, &shipped(folder), 1, |group| group == mutant.topic);
    assert!(cost.contains(&lost[mutant.topic]), "{name}: {lost:?}");
    assert_eq!(Vec::from_iter(signs), [name]);
}

#[test]
fn a_partly_wrong_collision_check_costs_a_few_points_and_is_told_apart() {
    for (folder, name) in [
        ("tetra", "passes-right-wall"),
        ("tetra", "turn-refused-at-a-wall"),
        ("tetra", "checks-the-other-turn"),
        ("tetra", "refused-move-leaves-a-trace"),
        ("tetra-full", "some-bricks-sink"),
        ("tetra-full", "refused-beside-the-pile"),
        ("tetra-full", "split-rows-shift-too-far"),
    ] {
        assert_is_told_apart_and_costs(folder, name, 1.5..=6.6);
    }
}

#[test]
fn a_broken_turn_or_a_deal_that_hangs_costs_only_its_own_group() {
    let suite = shipped("tetra");
    for name in ["turn-breaks-the-piece", "centre-lags-a-step", "deal-sometimes-hangs"] {
        let mutant = mutant(name);
        assert_eq!(
            Vec::from_iter(mark(&mutant, &suite, 1, |_| true).lost.into_keys()),
            [mutant.topic],
            "{name}"
        );
    }
}

#[test]
fn the_top_row_and_the_centre_of_a_new_piece_are_judged_apart() {
    assert_is_told_apart_and_costs("tetra-full", "ends-inside-the-grid", 1.9..2.1);
    assert_is_told_apart_and_costs("tetra", "centre-ignores-the-column", 5.0..8.0);
}

#[test]
fn walls_that_are_both_a_column_out_keep_most_of_their_points() {
    let narrow = mistake("walls", "narrow").steps(|state, event, chance| match event {
        Tick => state.obey(event, chance),
        _ => super::walls::between(state, event, 1..9, chance),
    });
    let lost = mark(&narrow, &shipped("tetra"), 1, |group| group == "walls").lost["walls"];
    assert!((6.9..7.1).contains(&lost), "{lost}");
}

/// The other groups that a mistake leaves no way to try, or has the same effect in.
fn also_costs(name: &str) -> &'static [&'static str] {
    match name {
        "arrows-do-nothing" | "both-arrows-go-left" => &["walls", "pile", "rows"],
        "arrows-also-drop" => &["walls"],
        "starts-far-down" | "falls-through-the-pile" => &["game-over"],
        "checks-the-other-turn" => &["pile"],
        "nothing-piles-up" | "only-the-last-piece-stays" => &["rows", "game-over"],
        "hangs-after-a-landing" | "ends-at-the-first-landing" => &["pile", "rows", "game-over"],
        _ => &[],
    }
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn each_mistake_costs_its_own_group_and_shows_its_sign() {
    let mut wrong = Vec::new();
    for (mode, folder) in MODES {
        let suite = shipped(folder);
        let has_topic = |mutant: &Entry| suite.topics().iter().any(|topic| topic.name == mutant.topic);
        for mutant in mutants().filter(|mutant| has_topic(mutant) && mutant.program.applies(&options(mode))) {
            let Marked { lost, signs } = mark(&mutant, &suite, 1, |_| true);
            println!("{folder} {} {lost:.1?} {signs:?}", mutant.name);
            let may_pay =
                |group: &String| group == mutant.topic || also_costs(mutant.name).contains(&&**group);
            if !(signs.contains(mutant.name) && lost.contains_key(mutant.topic) && lost.keys().all(may_pay)) {
                wrong.push(format!("{} in {folder} loses {lost:.1?}, and shows {signs:?}", mutant.name));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn each_mistake_shows_its_sign_in_a_generated_script_and_prints_a_wrong_transcript() {
    let suites = MODES.map(|(_, folder)| shipped(folder));
    let is_hidden = |mutant: &Entry| {
        let mode = if ["pile", "rows", "game-over"].contains(&mutant.topic) { "full" } else { "piece" };
        let shows = |(source, referee): (Source, Referee)| {
            play(mutant, &referee, &source, 0)
                .0
                .iter()
                .any(|found| mutant.program.matches_violation(&source, found, found))
        };
        let shipped = suites.iter().flat_map(|suite| &suite.cases).filter_map(|case| case.source().cloned());
        let mut sources = shipped.chain(generated(mode, mutant.topic, 400).map(|(source, _)| source));
        !generated(mode, mutant.topic, 400).any(shows)
            || sources
                .all(|source| printed(&mutant.program, &source) == transcript::<Tetra>(&source).unwrap())
    };
    assert_eq!(Vec::from_iter(mutants().filter(is_hidden).map(|mutant| mutant.name)), [""; 0]);
}
