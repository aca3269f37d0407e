//! The generator's promises, over fixed seeds.

use std::collections::BTreeSet;

use super::GENERATOR;
use super::reachable::{Outcome, ReachableStates};
use super::scope::{TOPICS, allows, meets_assumptions, topics};
use super::shrink::simpler;
use crate::engine::scripts::{Options, Scope};
use crate::engine::{Game, Seeded, Source};
use crate::games::treasure::map_file;
use crate::games::treasure::rules::{self, DARK, State, Treasure};
use crate::games::treasure::tests::map_text;
use crate::testing::non_empty;

fn scope(focus: &'static str, is_wide: bool) -> Scope {
    GENERATOR.scope(focus, is_wide, Options::new())
}

fn outcomes(source: &Source) -> Vec<Outcome> {
    let script = Treasure::read(source).unwrap();
    let mut reachable = ReachableStates::new(&script.setup.map);
    script.events.iter().for_each(|&key| reachable.take(reachable.foresee(key).unwrap()));
    reachable.outcomes
}

#[test]
fn every_script_is_allowed_and_ends_alike_on_any_seed() {
    for scope in GENERATOR.scopes(&Options::new()) {
        for source in GENERATOR.scripts(&scope, 6) {
            assert!(allows(&scope, &source), "{scope:?} {source:?}");
            let script = Treasure::read(&source).unwrap();
            let ends = (0..4).map(|seed| {
                let (mut state, mut chance) = (State::new(&script.setup), Seeded::new(seed));
                for &key in &script.events {
                    assert_eq!(state.result(), None, "{source:?}");
                    state.press(key, &mut chance);
                }
                (state.result(), state.pieces.player)
            });
            assert!(ends.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]), "{source:?}");
        }
    }
}

#[test]
fn a_topic_reaches_what_is_rare_in_it_and_uses_no_other() {
    use Outcome::*;
    for (focus, expected) in [
        ("redraw", &[Moves][..]),
        ("movement", &[Moves, Bumps, IsIgnored]),
        ("bite", &[Moves, IsBitten]),
        ("win-lose", &[Moves, Wins, IsBitten, WalksOntoSnake]),
        ("undo", &[Moves, TakesLantern, Undoes, ReturnsLantern, UndoesNothing]),
        ("dark", &[Moves, TakesLantern]),
    ] {
        let reached: BTreeSet<Outcome> =
            GENERATOR.scripts(&scope(focus, false), 20).flat_map(|source| outcomes(&source)).collect();
        assert_eq!(Vec::from_iter(reached), expected, "{focus}");
    }
    let is_forced = |source: &Source| {
        let map = Treasure::read(source).unwrap().setup.map;
        rules::snake_steps(&map, map.start).len() == 1
    };
    assert!((8..25).contains(&GENERATOR.scripts(&scope("snake", false), 30).filter(is_forced).count()));
}

#[test]
fn the_snake_is_never_judged_in_the_dark() {
    assert!(GENERATOR.scripts(&scope("snake", true), 20).all(|source| !source.options.contains_key(DARK)));
}

#[test]
fn a_suites_darkness_is_kept() {
    for (dark, lost) in [("yes", "map"), ("false", "dark")] {
        let scope = Scope { options: [(DARK.into(), dark.into())].into(), ..scope("undo", true) };
        assert!(non_empty(topics(&scope.options)).all(|topic| topic.name != lost));
        assert!(
            GENERATOR
                .scripts(&scope, 6)
                .all(|source| source.options[DARK] == dark && allows(&scope, &source))
        );
    }
}

/// These rows, over enough empty ones to make ten.
fn field(top: &str, keys: &str) -> Source {
    let picture = top.to_owned() + &"/..........".repeat(9 - top.matches('/').count());
    Source::new(keys).with_file(map_file::NAME, map_text(&picture))
}

#[test]
fn what_is_unfair_is_not_allowed() {
    let is_allowed = |top, keys| allows(&scope("undo", true), &field(top, keys));
    assert!(is_allowed("P.@.$.O..~", "sud"));
    for (why, top, keys) in [
        ("no wall", "P.@.$....~", "s"),
        ("the lantern bars the way", "P@..$....~/OO........", ""),
        ("the snake cannot get out", "P.@.$...O~/........OO", ""),
        ("it gets out only between walls", "P.@.$...O~/.........O", ""),
        ("an undo after a blocked move", "P.@.$.O..~", "swwu"),
        ("a capital", "P.@.$.O..~", "S"),
        ("the snake may or may not bite", "P..~..O.@$", "sd"),
        ("a win beside the snake", "P$~...O.@.", "d"),
        ("a key after the end", "P$....O.@~", "dd"),
    ] {
        assert!(!is_allowed(top, keys), "{why}");
    }
    assert!(!allows(&scope("undo", false), &field("P.@.$.O..~", "su")), "an unusual size");
}

#[test]
fn shrinking_makes_progress_and_keeps_the_map_fair() {
    let size = |source: &Source| {
        let script = Treasure::read(source).unwrap();
        let map = &script.setup.map;
        (script.events.len(), map.rows * map.columns, map.walls.len(), source.options.len(), source.seed)
    };
    let scope = scope("dark", true);
    let takes_lantern = |source: &Source| outcomes(source).contains(&Outcome::TakesLantern);
    let source = GENERATOR.scripts(&scope, 9).find(takes_lantern).unwrap();
    assert!(non_empty(simpler(&source)).all(|other| size(&other) < size(&source)));
    let source = GENERATOR.shrunk(&scope, source, takes_lantern);
    assert_eq!(size(&source), (1, 100, 1, 0, 0));
    assert!(meets_assumptions(&Treasure::read(&source).unwrap().setup.map));
}

#[test]
fn what_a_seed_gives_is_pinned() {
    let mut hasher = blake3::Hasher::new();
    for source in TOPICS.iter().flat_map(|topic| GENERATOR.scripts(&scope(topic.name, true), 2)) {
        let Source { script, seed, options, files, .. } = source;
        hasher.update(format!("{script}{seed}{options:?}{files:?}").as_bytes());
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "09c0efb16006d153");
}
