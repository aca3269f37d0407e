//! The generator: what it makes, what it refuses, and how its scripts shrink.

use super::super::generator::GENERATOR;
use super::super::launch::Launch;
use super::super::part::Part;
use super::super::rules::{Event, State};
use super::super::script;
use crate::base::file_set::Digest;
use crate::engine::scripts::Scope;
use crate::engine::{Seeded, Source};
use crate::testing::non_empty;

pub fn scope(part: Part) -> Scope {
    Scope { focus: part.topic().name, others: [].into(), options: [].into() }
}

pub fn scripts(part: Part, count: u64) -> impl Iterator<Item = Source> {
    GENERATOR.scripts(&scope(part), count)
}

/// Whether this holds for the game before and after any event.
fn ever(source: &Source, holds: Situation) -> bool {
    let script = script::read(&source.script).unwrap();
    let mut state = State::new(&script.setup);
    script.events.iter().any(|&event| {
        let before = state.clone();
        state = before.clone().after(event);
        holds(&before, event, &state)
    })
}

type Situation = fn(&State, Event, &State) -> bool;

const SMASH: Situation = |before, _, after| after.blocks.len() < before.blocks.len();

#[test]
fn every_script_is_allowed_alone_and_with_all_other_topics() {
    for part in Part::ALL {
        let wide = Scope { others: Part::ALL.map(|part| part.topic().name).into(), ..scope(part) };
        for (seed, source) in (0..).zip(scripts(part, 40)) {
            assert!((GENERATOR.allows)(&scope(part), &source), "{}", source.script);
            assert!((GENERATOR.allows)(&wide, &source), "{}", source.script);
            assert_eq!((GENERATOR.generate)(&wide, &mut Seeded::new(seed)), source);
        }
    }
}

#[test]
fn what_could_fail_a_correct_program_or_needs_another_part_is_refused() {
    let hit = "wall 1 600 570 blue\nduck flying 595 580 280 0\ntick";
    assert!((GENERATOR.allows)(&scope(Part::Smash), &Source::new(hit)));
    for (part, script) in [
        (Part::Game, hit),
        (Part::Smash, &hit.replace("595", "590")),
        (Part::Smash, &hit.replace("1 600 570", "2 600 540")),
        (Part::Play, "duck flying 790 100 280 0\ntick"),
        (Part::Play, "button-down 200 400"),
        (Part::Play, "duck dragging 10 10\ntick"),
        (Part::Remove, "drop"),
        (Part::Remove, "remove 600.05 310"),
        (Part::Scene, "draw-blocks blue"),
        (Part::Scene, "wall 1 0 0 red\nwall 1 29 29 blue\ndraw-blocks"),
        (Part::Scene, "wall 1 771 0 red\ndraw-blocks"),
        (Part::Game, "wall 1 600 570 white\ndraw-game"),
        (Part::Game, "duck flying 520 400 0 0\ndraw-game"),
        (Part::Drop, "dorp"),
    ] {
        assert!(!(GENERATOR.allows)(&scope(part), &Source::new(script)), "{part:?}: {script}");
    }
}

#[test]
fn rare_situations_come_up_in_one_script_of_twenty_or_more() {
    fn is_flying(state: &State) -> bool {
        matches!(state.launch, Launch::Flying(_))
    }
    let situations: [(Part, &str, Situation); 8] = [
        (Part::Remove, "two at once", |before, _, after| after.blocks.len() + 2 <= before.blocks.len()),
        (Part::Game, "leaving", |before, _, after| is_flying(before) && !is_flying(after)),
        (Part::Game, "a drawing", |_, event, _| matches!(event, Event::Draw(_))),
        (Part::Smash, "a hit", SMASH),
        (Part::Smash, "a harmless duck", |_, _, after| {
            !is_flying(after) && after.blocks.iter().any(|block| block.touches(after.launch.centre()))
        }),
        (Part::Drop, "landing", |before, _, after| {
            before.has_falling_blocks() && !after.has_falling_blocks()
        }),
        (Part::Play, "a hit in mid-air", |a, event, b| a.has_falling_blocks() && SMASH(a, event, b)),
        (Part::Play, "a collapse", |before, _, after| {
            !before.has_falling_blocks() && after.has_falling_blocks()
        }),
    ];
    for (part, name, situation) in situations {
        let count = scripts(part, 200).filter(|source| ever(source, situation)).count();
        assert!(count >= 10, "{name}: {count}");
    }
}

#[test]
fn a_smash_shrinks_to_one_block_and_a_tick_or_two() {
    for source in non_empty(scripts(Part::Play, 20).filter(|source| ever(source, SMASH))) {
        let small = GENERATOR.shrunk(&scope(Part::Play), source, |source| ever(source, SMASH));
        let script = script::read(&small.script).unwrap();
        assert!(State::new(&script.setup).blocks.len() == 1 && script.events.len() <= 2, "{}", small.script);
    }
}

#[test]
fn simpler_scripts_can_be_read_and_run_out() {
    let is_short = |source: &Source| script::read(&source.script).unwrap().events.len() < 30;
    for mut source in non_empty(Part::ALL.into_iter().flat_map(|part| scripts(part, 4)).filter(is_short)) {
        let mut seen = Vec::new();
        while let Some(next) = (GENERATOR.simpler)(&source).pop() {
            assert!(script::read(&next.script).is_ok() && !seen.contains(&next), "{}", next.script);
            seen.push(std::mem::replace(&mut source, next));
        }
        assert!(source.script.starts_with("wall 0 ") && source.script.lines().count() == 1, "{source:?}");
    }
}

#[test]
fn what_a_seed_gives_is_pinned() {
    let all: String =
        Part::ALL.into_iter().flat_map(|part| scripts(part, 20)).map(|source| source.script).collect();
    assert_eq!(Digest::default().add(all).number(), 3_301_597_383_340_635_839);
}
