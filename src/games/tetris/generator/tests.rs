//! The generator's promises, over fixed seeds.

use super::GENERATOR;
use super::features::Features;
use super::features::*;
use super::scope::{TOPICS, allows, topics};
use super::shrink::simpler;
use crate::engine::scripts::{Options, Scope};
use crate::engine::{Game, Source, transcript};
use crate::games::tetris::rules::Tetris;
use crate::testing::non_empty;

fn scope(focus: &'static str, is_wide: bool) -> Scope {
    GENERATOR.scope(focus, is_wide, Options::new())
}

fn printed(source: &Source) -> String {
    transcript::<Tetris>(source).unwrap()
}

#[test]
fn every_script_is_allowed_and_is_about_its_topic() {
    for scope in GENERATOR.scopes(&Options::new()) {
        for source in GENERATOR.scripts(&scope, 10) {
            assert!(allows(&scope, &source), "{scope:?} {source:?}");
            let used = Features::used_by(&source).unwrap();
            assert!(used.contains(Features::aim_of(scope.focus)), "{source:?}");
        }
    }
}

#[test]
fn a_core_script_uses_no_bonus_item_whatever_the_scope() {
    for source in TOPICS[..7].iter().flat_map(|topic| GENERATOR.scripts(&scope(topic.name, true), 8)) {
        let text = format!("{source:?}");
        let bonus =
            ["mountains", "level", "multiply", "next", "effects", "faster", "slower", "wait", "shift"];
        assert_eq!(bonus.iter().find(|word| text.contains(*word)), None, "{text}");
    }
}

#[test]
fn a_suites_options_are_kept() {
    for options in [
        [("clear", "shift"), ("width", "10")],
        [("mountains", "on"), ("show", "next")],
        [("pieces", "random"), ("height", "4")],
        [("pieces", "SZ"), ("multiply", "on")],
    ] {
        let options: Options = options.map(|(name, value)| (name.into(), value.into())).into();
        for topic in non_empty(topics(&options)) {
            let scope = Scope { options: options.clone(), ..scope(topic.name, false) };
            assert!(GENERATOR.scripts(&scope, 2).all(|source| allows(&scope, &source)), "{scope:?}");
        }
    }
    let names = |name: &str, value: &str| {
        Vec::from_iter(topics(&[(name.into(), value.into())].into())[6..].iter().map(|topic| topic.name))
    };
    assert_eq!(names("show", "next"), ["mountains", "next", "rulings"]);
    assert_eq!(names("mountains", "off"), ["size", "levels", "effects", "next", "rulings"]);
}

#[test]
fn what_is_rare_is_reached() {
    let rate =
        |focus, holds: fn(&Source) -> bool| GENERATOR.scripts(&scope(focus, false), 40).filter(holds).count();
    // A row that falling blocks fill is the only way for the first clear to score more than a shift does.
    let chains = rate("score", |source| {
        let first_score = |source: &Source| {
            printed(source)
                .lines()
                .filter_map(|line| line.strip_prefix("score ")?.parse().ok())
                .find(|&score: &u32| score > 0)
        };
        first_score(source) > first_score(&source.clone().with_option("clear", "shift"))
    });
    let rises = rate("levels", |source| crate::engine::final_state::<Tetris>(source).unwrap().rows >= 10);
    let twice = rate("game-over", |source| printed(source).matches("game over").count() > 1);
    assert!(chains >= 4 && rises >= 4 && twice >= 4, "{chains} {rises} {twice}");
}

#[test]
fn a_ruling_needs_its_topic() {
    let narrow = |script: &str| Source::new(script).with_option("width", 5).with_option("pieces", "I");
    assert!(allows(&scope("score", false), &narrow("pile ....x\ndown\ntick")));
    for source in [
        narrow("pile x....\npile ....."),
        narrow("pile ....x\npile ...xx\npile ...x.").with_option("clear", "shift"),
        // The last column stands only by way of the row that the I completes.
        narrow("pile ....xxx\npile x...x.x\npile x...x..\nleft\ndown\ntick").with_option("width", 7),
    ] {
        assert!(
            !allows(&scope("score", true), &source) && allows(&scope("rulings", false), &source),
            "{source:?}"
        );
    }
}

#[test]
fn shrinking_makes_progress_and_ends_small() {
    let size = |source: &Source| {
        let script = Tetris::read(source).ok()?;
        let (pile, pieces) = (&script.setup.pile, script.setup.pieces.len());
        let set_up =
            (pieces == 0, pile.bricks().count(), pieces, source.options.len(), script.setup.show.len());
        Some((script.events.len(), pile.width() * pile.height(), set_up, source.seed))
    };
    let scope = scope("effects", true);
    let clears = |source: &Source| Features::used_by(source).is_some_and(|used| used.contains(CLEARING));
    for source in GENERATOR.scripts(&scope, 3) {
        assert!(non_empty(simpler(&source)).all(|other| size(&other) < size(&source)));
        let source = GENERATOR.shrunk(&scope, source, clears);
        assert!(source.script.lines().count() <= 7, "{source:?}");
    }
}

#[test]
fn what_a_seed_gives_is_pinned() {
    let mut hasher = blake3::Hasher::new();
    for Source { script, seed, options, .. } in
        TOPICS.iter().flat_map(|topic| GENERATOR.scripts(&scope(topic.name, true), 2))
    {
        hasher.update(format!("{script}{seed}{options:?}").as_bytes());
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "7108cf34323315e5");
}
