//! The generator keeps to its scope, reaches what is rare, and always gives the same scripts.

use super::GENERATOR;
use super::draft::Draft;
use super::scope::{TOPICS, allows};
use crate::base::file_set::Digest;
use crate::engine::Source;
use crate::engine::scripts::Scope;
use crate::games::freefall::rules::{Command, EMPTY, GameResult, SIZE, SKY_ROWS, State};

fn scope(focus: &'static str, is_wide: bool) -> Scope {
    let others = TOPICS.iter().filter(|_| is_wide).map(|topic| topic.name).collect();
    Scope { focus, others, options: Default::default() }
}

#[test]
fn every_script_is_allowed_and_a_seed_always_gives_the_same() {
    let mut digest = Digest::default();
    for topic in TOPICS {
        let pairs =
            TOPICS.map(|other| (Scope { others: [other.name].into(), ..scope(topic.name, false) }, 6));
        for (scope, count) in
            [(scope(topic.name, false), 60), (scope(topic.name, true), 60)].into_iter().chain(pairs)
        {
            for source in GENERATOR.scripts(&scope, count) {
                assert!(allows(&scope, &source), "{scope:?}\n{}", source.script);
                assert!(source.script.lines().count() < 600, "{}", source.script);
                digest.add(&source.script);
            }
        }
    }
    assert_eq!(digest.number(), 16_657_486_746_268_764_004);
}

#[test]
fn scripts_that_leave_the_scope_or_the_handout_are_refused() {
    for (focus, script) in [
        ("place", "1  15 0 1 1"),
        ("place", "1  0 0 1 1  2"),
        ("place", "1  0 0 0 1"),
        ("laser", "1  0 7 1 1  2"),
        ("laser", "2  0 0 1 1  0 7 1 3  2"),
        ("laser", "2  0 0 1 1  0 14 2 1  2"),
        ("shift", "1  14 0 1 1  3"),
        ("shift", "1  0 0 1 2  3"),
        ("shift", "2  0 0 1 1  -1 0 1 1  3"),
        ("above", "1  -1 0 1 1  3"),
        ("move", "1  0 0 1 1  1"),
    ] {
        assert!(!allows(&scope(focus, false), &Source::new(script)), "{focus}: {script}");
    }
}

#[test]
fn rare_situations_are_reached() {
    let percent = |focus, holds: &dyn Fn(&Draft) -> bool| {
        GENERATOR
            .scripts(&scope(focus, false), 100)
            .filter(|source| holds(&Draft::read(source).unwrap()))
            .count()
    };
    let at_some_step = |draft: &Draft, holds: &dyn Fn(&State, Command) -> bool| {
        (draft.commands.iter().enumerate()).any(|(step, &command)| holds(&draft.state_after(step), command))
    };
    for (column, way) in [(0, -1), (SIZE - 1, 1)] {
        let pushes = |state: &State, command| state.player == column && command == Command::Move(way);
        assert!(percent("move", &|draft| at_some_step(draft, &pushes)) >= 15);
    }
    let blasts = |state: &State, command| {
        command == Command::Fire
            && state.laser_targets().any(|row| state.map[row][state.player].blast_radius().is_some())
    };
    assert!(percent("tnt", &|draft| at_some_step(draft, &blasts)) >= 60);
    assert!(percent("win", &|draft| draft.result() == Some(GameResult::Won)) >= 80);
    assert!(percent("lose", &|draft| draft.result() == Some(GameResult::Lost)) >= 95);
    assert!(percent("above", &|draft| draft.state_after(usize::MAX).shifts >= SKY_ROWS) >= 10);
    assert!(percent("place", &|draft| draft.lines.iter().any(|line| !line.fits())) >= 30);
}

#[test]
fn shrinking_ends_and_trades_commands_for_the_set_up() {
    let wide = scope("tnt", true);
    let explodes = |source: &Source| {
        let draft = Draft::read(source).unwrap();
        let count =
            |step| draft.state_after(step).map.as_flattened().iter().filter(|&&block| block != EMPTY).count();
        (0..draft.commands.len())
            .any(|step| draft.commands[step] == Command::Fire && count(step) > count(step + 1) + 3)
    };
    let found: Vec<Source> = GENERATOR.scripts(&wide, 12).filter(explodes).collect();
    assert!(found.len() >= 5);
    for source in found {
        let least = GENERATOR.shrunk(&wide, source, explodes);
        let draft = Draft::read(&least).unwrap();
        assert!(draft.commands.len() == 1 && draft.lines.len() <= 4, "{}", least.script);
    }
}

#[test]
fn extreme_numbers_can_be_made_simpler() {
    let source = Source::new(
        "2  -2147483648 -2147483648 2147483647 9  2147483647 2147483647 2147483647 1  1 -2147483648",
    );
    assert!(
        super::shrink::simpler(&source)
            .contains(&Source::new("1\n2147483647 2147483647 2147483647 1\n1 -2147483648\n"))
    );
}
