//! The known mistakes, against the real referee and the generator's scripts.

use super::super::GAME;
use super::super::generator::tests::scripts;
use super::super::part::Part;
use super::super::referee::referee;
use super::{ALL, RIGHT, fly};
use crate::engine::Source;
use crate::engine::mistake::Mutant;
use crate::engine::referee::Violation;
use crate::games::tests::{printed, violations_in};

fn violation(mutant: &dyn Mutant, part: Part, source: &Source) -> Option<Violation> {
    let found =
        violations_in(mutant.run_refereed(&referee(source, part.topic().name).unwrap(), source).unwrap())
            .into_iter()
            .next()?;
    assert!(!found.fault.to_string().contains("cannot answer"), "the stand-in is broken: {found:?}");
    Some(found)
}

#[test]
fn a_stand_in_with_no_mistake_passes_by_referee_and_by_transcript() {
    for part in Part::ALL {
        for source in scripts(part, 12) {
            assert!(violation(&RIGHT, part, &source).is_none(), "{}", source.script);
            assert_eq!(Some(printed(&RIGHT, &source)), (GAME.read)(&source).unwrap().transcript(u64::MAX));
        }
    }
}

#[test]
fn each_mistake_has_witnesses_that_tell_it_from_every_other() {
    for mistake in ALL.iter() {
        let part = Part::named(mistake.topic).unwrap();
        let mut rivals: Vec<_> = ALL.iter().filter(|other| other.name != mistake.name).collect();
        let shows = |source| printed(&*mistake.mutant, &source) != printed(&RIGHT, &source);
        assert!(scripts(part, 100).any(shows), "{} prints nothing wrong", mistake.name);
        // A rival from another part fails scripts there which this mistake passes.
        rivals.retain(|rival| {
            let own = Part::named(rival.topic).unwrap();
            let clears_it = |source| {
                violation(&*rival.mutant, own, &source).is_some()
                    && violation(&*mistake.mutant, own, &source).is_none()
            };
            rival.topic == mistake.topic || !scripts(own, 2).any(clears_it)
        });
        let is_told_apart = scripts(part, 100).any(|source| {
            let Some(own) = violation(&*mistake.mutant, part, &source) else { return false };
            rivals.retain(|rival| {
                violation(&*rival.mutant, part, &source)
                    .is_some_and(|other| rival.mutant.matches_violation(&source, &other, &own))
            });
            rivals.is_empty()
        });
        assert!(
            is_told_apart,
            "{}: {:?}",
            mistake.name,
            Vec::from_iter(rivals.iter().map(|rival| rival.name))
        );
    }
}

#[test]
fn a_useless_drop_blocks_costs_neither_part_4_nor_part_5() {
    let mut own = RIGHT;
    own.drop_blocks = |_| Vec::new();
    let fails =
        |own: &dyn Mutant, part| scripts(part, 12).any(|source| violation(own, part, &source).is_some());
    assert_eq!([Part::Game, Part::Smash, Part::Drop].map(|part| fails(&own, part)), [false, false, true]);
    // Nor does it hide a fault of those parts.
    own.step_game = |own, game| own.fall(fly(game));
    assert_eq!([Part::Game, Part::Smash].map(|part| fails(&own, part)), [false, true]);
}
