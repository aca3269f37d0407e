use super::GENERATOR;
use super::scope::is_full;
use crate::base::file_set::Digest;
use crate::engine::scripts::{Options, Scope};
use crate::engine::{Seeded, Source};
use crate::games::tetra::rules::{Event, Obstacle};
use crate::games::tetra::script;
use crate::games::tetra::trace::{TraceStep, trace};
use crate::testing::non_empty;

pub fn options(mode: &str) -> Options {
    Options::from([("mode".into(), mode.into())])
}

fn scope(mode: &str, focus: &'static str, is_wide: bool) -> Scope {
    GENERATOR.scope(focus, is_wide, options(mode))
}

fn scopes() -> impl Iterator<Item = Scope> {
    ["piece", "full"].into_iter().flat_map(|mode| GENERATOR.scopes(&options(mode)))
}

fn generated(scope: &Scope, seed: u64) -> Source {
    (GENERATOR.generate)(scope, &mut Seeded::new(seed))
}

fn told(source: &Source) -> Vec<TraceStep> {
    let script = script::read(source).unwrap();
    trace(&script.setup, &script.events, source.seed)
}

#[test]
fn every_script_is_allowed_and_what_a_seed_gives_is_pinned() {
    let mut digest = Digest::default();
    for scope in scopes() {
        for source in GENERATOR.scripts(&scope, 20) {
            assert!((GENERATOR.allows)(&scope, &source), "{scope:?} {source:?}");
            digest.add(format!("{} {:?} {}", source.seed, source.options, source.script));
        }
    }
    assert_eq!(digest.number(), 16_735_152_015_986_228_798);
}

#[test]
fn a_suite_s_own_pieces_and_shapes_are_kept() {
    for mut scope in non_empty(scopes().filter(|scope| is_full(&scope.options))) {
        scope.options.extend([("pieces".into(), "UO".into()), ("shapes".into(), "U=#.#/###".into())]);
        let source = generated(&scope, 1);
        assert_eq!(source.options, scope.options);
        assert!((GENERATOR.allows)(&scope, &source), "{scope:?} {source:?}");
    }
}

#[test]
fn rare_things_happen_often() {
    let turns_into = |obstacle| {
        move |it: &TraceStep| {
            matches!(it.event, Event::Clockwise | Event::Counterclockwise) && it.obstacle == Some(obstacle)
        }
    };
    let assert_often = |focus, is_rare: &dyn Fn(&TraceStep) -> bool| {
        let scope = scope("full", focus, true);
        let hits = (0..60).filter(|&seed| told(&generated(&scope, seed)).iter().any(is_rare)).count();
        assert!(hits >= 6, "{focus}: {hits}");
    };
    assert_often("walls", &turns_into(Obstacle::Wall));
    assert_often("pile", &turns_into(Obstacle::Pile));
    assert_often("pile", &TraceStep::pushes_the_pile);
    assert_often("rows", &|it| it.rows > 1);
}

#[test]
fn a_script_that_strays_from_its_scope_is_refused() {
    for (mode, focus, script, is_allowed) in [
        ("piece", "move", "tick 4\nleft", true),
        ("piece", "move", "left", false),
        ("piece", "move", "tick 4\nleft\na", false),
        ("piece", "move", "tick 4\nleft 3", false),
        ("piece", "walls", "tick 4\nleft 12", true),
        ("piece", "walls", "tick 4\nleft 8", false),
        ("piece", "spawn", "tick 19", true),
        ("piece", "spawn", "tick 20", false),
        ("full", "rows", "pile xxx..xxxxx\ntick 21", true),
        ("full", "pile", "pile xxx..xxxxx\ntick 21", false),
        ("full", "game-over", "tick 21", false),
    ] {
        let source = Source::new(script).with_option("mode", mode).with_option("pieces", "O");
        assert_eq!((GENERATOR.allows)(&scope(mode, focus, false), &source), is_allowed, "{focus}: {script}");
    }
}

#[test]
fn shrinking_ends_at_a_few_lines() {
    for (focus, most_lines) in [("fall", 1), ("turn", 2), ("walls", 2), ("pile", 3), ("rows", 6)] {
        let scope = scope("full", focus, true);
        let least = GENERATOR.shrunk(&scope, generated(&scope, 2), |_| true);
        assert!(least.script.lines().count() <= most_lines, "{least:?}");
    }
}

#[test]
fn every_simpler_script_is_smaller() {
    let size = |source: &Source| {
        let script = script::read(source).map_or(0, |script| script.events.len());
        let pile = source.script.matches('x').count() + source.script.matches("pile").count();
        script + pile + source.options.values().map(String::len).sum::<usize>() + usize::from(source.seed > 0)
    };
    for source in scopes().filter(|scope| scope.others.is_empty()).map(|scope| generated(&scope, 5)) {
        let mut simpler = non_empty((GENERATOR.simpler)(&source));
        assert!(simpler.all(|simpler| size(&simpler) < size(&source)), "{source:?}");
    }
}
