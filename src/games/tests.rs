//! The contract that every built-in game keeps, and helpers for the games' own tests.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::ALL;
use crate::analysis::audit::generated_cases;
use crate::authoring::{CaseMetadata, NewCase};
use crate::engine::mistake::{Mistake, Mutant};
use crate::engine::scripts::Scope;
use crate::engine::{AnyGame, Seeded, Source};
use crate::suite::{Case, LoadPurpose, Suite, select};
use crate::testing::shipped;

/// All that a mutant prints for a script.
pub fn printed(mutant: &dyn Mutant, source: &Source) -> String {
    let mut text = String::new();
    mutant.print(source, &mut |step| {
        text += step;
        ControlFlow::Continue(())
    });
    text
}

/// Tetra's second suite has the topics of its full game too.
fn suite_of(game: &AnyGame) -> Suite {
    shipped(if game.name == "tetra" { "tetra-full" } else { game.name })
}

/// Each topic alone, and with all the others that are no rulings.
fn scopes(game: &AnyGame) -> Vec<Scope> {
    let options = suite_of(game).options().clone();
    let topics = (game.generator.unwrap().topics)(&options);
    assert!(!topics.is_empty(), "{}", game.name);
    let wide = BTreeSet::from_iter(topics.iter().filter(|topic| !topic.is_ruling).map(|topic| topic.name));
    let scope = |focus, others| Scope { focus, others, options: options.clone() };
    topics
        .iter()
        .flat_map(|topic| [[].into(), wide.clone()].map(|others| scope(topic.name, others)))
        .collect()
}

#[test]
fn a_seed_always_gives_one_script_that_is_allowed_and_can_be_saved_as_a_case() {
    for game in ALL {
        let (generator, folder) = (game.generator.unwrap(), tempfile::tempdir().unwrap());
        let mut sources = Vec::new();
        for (seed, scope) in (0..).zip(scopes(game)) {
            let [source, again] = [(); 2].map(|()| (generator.generate)(&scope, &mut Seeded::new(seed)));
            assert_eq!(source, again, "{}", game.name);
            assert!((generator.allows)(&scope, &source), "{scope:?} {source:?}");
            let case = NewCase::reserve(&folder.path().join(format!("case-{}", 100 + seed))).unwrap();
            case.save(game, &source, CaseMetadata::default()).unwrap();
            sources.push(source);
        }
        std::fs::write(folder.path().join("suite.yaml"), format!("game: {}\n", game.name)).unwrap();
        let found = select(&[folder.path().to_owned()], None).unwrap();
        let saved = found[0].load(LoadPurpose::Marking, &[]).unwrap().unwrap();
        assert_eq!(Vec::from_iter(saved.cases.iter().filter_map(Case::source).cloned()), sources);
    }
}

#[test]
fn a_script_has_simpler_ones_and_those_that_are_allowed_can_be_played() {
    for game in ALL {
        let (generator, mut played) = (game.generator.unwrap(), 0);
        for scope in scopes(game) {
            let source = (generator.generate)(&scope, &mut Seeded::new(0));
            let simpler = (generator.simpler)(&source);
            assert!(!simpler.contains(&source), "{source:?}");
            let some = simpler.iter().step_by(simpler.len() / 6 + 1);
            for other in some.filter(|other| (generator.allows)(&scope, other)) {
                assert!((game.read)(other).unwrap().transcript(u64::MAX).is_some(), "{other:?}");
                played += 1;
            }
        }
        assert!(played > 0, "{}", game.name);
    }
}

/// In Treasure and Tetris a generated case must catch the mistake. The other games test their generators
/// against their mistakes themselves, so here a wrong transcript of any case is enough.
fn is_shown(game: &AnyGame, suite: &Suite, mistake: &Mistake) -> bool {
    let generated = |count| generated_cases(suite, mistake).take(count);
    let differs = |case: &Case| {
        let source = case.source().unwrap();
        Some(printed(&*mistake.mutant, source)) != (game.read)(source).unwrap().transcript(u64::MAX)
    };
    match game.name {
        "treasure" => generated(200).any(|case| case.catches(mistake)),
        "tetris" => generated(300).any(|case| case.catches(mistake)),
        _ => {
            let (own, others): (Vec<_>, Vec<_>) =
                suite.cases.iter().partition(|case| case.group() == mistake.topic);
            own.into_iter().chain(others).any(differs) || generated(600).any(|case| differs(&case))
        }
    }
}

#[test]
fn a_mistake_has_its_own_name_a_known_topic_and_a_script_that_shows_it() {
    let mut unseen = Vec::new();
    for game in ALL {
        let (suite, mistakes) = (suite_of(game), (game.mistakes)());
        let (topics, mut names) = (suite.topics(), BTreeSet::new());
        assert!(!mistakes.is_empty(), "{}", game.name);
        for mistake in mistakes {
            assert!(names.insert(mistake.name), "{} is named twice", mistake.name);
            assert!(mistake.family().all(|form| form.hint.ends_with('.')), "{} has no hint", mistake.name);
            assert!(topics.iter().any(|topic| topic.name == mistake.topic), "{}", mistake.name);
            // The others belong to a suite with other options.
            if mistake.mutant.applies(suite.options()) {
                let hidden = mistake.family().filter(|form| !is_shown(game, &suite, form));
                unseen.extend(hidden.map(|form| (game.name, form.name, form.hint)));
            }
        }
    }
    assert_eq!(unseen, []);
}

#[test]
fn a_skin_has_the_shape_and_the_hues_that_the_page_expects() {
    #[derive(serde::Deserialize)]
    struct Skin {
        empty: String,
        tiles: Vec<[String; 3]>,
    }
    let style = include_str!("../report/html/style/boards.css");
    for game in ALL {
        let Skin { empty, tiles } = serde_json::from_str(game.skin.unwrap()).unwrap();
        assert!(!empty.is_empty() && !tiles.is_empty(), "{}", game.name);
        for [_, _, hue] in tiles {
            assert!(style.contains(&format!(".{hue}")), "{}: {hue}", game.name);
        }
    }
}
