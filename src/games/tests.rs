//! The contract that every built-in game keeps, and helpers for the games' own tests.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::ops::ControlFlow;

use super::ALL;
use crate::analysis::audit::generated_cases;
use crate::analysis::shrink;
use crate::authoring::{CaseMetadata, NewCase};
use crate::engine::mistake::{Mistake, Mutant};
use crate::engine::referee::{RefereeResult, Violation};
use crate::engine::scripts::{GameGenerator, Options, Scope, Topic};
use crate::engine::{AnyGame, Game, Seeded, Source};
use crate::suite::{Case, LoadPurpose, Suite, select};
use crate::testing::{non_empty, played_cases, shipped};

/// All that a mutant prints for a script.
pub fn printed(mutant: &dyn Mutant, source: &Source) -> String {
    let mut text = String::new();
    mutant.print(source, &mut |step| {
        text += step;
        ControlFlow::Continue(())
    });
    text
}

/// All that a referee found. It must have been able to read the program.
pub fn violations_in(ruling: RefereeResult) -> Vec<Violation> {
    match ruling {
        RefereeResult::Pass => Vec::new(),
        RefereeResult::Violations(all) => all.iter().cloned().collect(),
        RefereeResult::Unreadable(violation) => panic!("the program was not read: {violation:?}"),
    }
}

/// What the tests of every generator do with it.
impl GameGenerator {
    /// A wide scope may draw on all the topics that are no rulings.
    pub fn scope(&self, focus: &'static str, is_wide: bool, options: Options) -> Scope {
        let others = (self.topics)(&options).into_iter().filter(|topic| is_wide && !topic.is_ruling);
        Scope { focus, others: others.map(|topic| topic.name).collect(), options }
    }

    /// Each topic, narrow and then wide.
    pub fn scopes(&self, options: &Options) -> Vec<Scope> {
        let both =
            |topic: Topic| [false, true].map(|is_wide| self.scope(topic.name, is_wide, options.clone()));
        non_empty((self.topics)(options)).flat_map(both).collect()
    }

    /// The scripts of the first seeds.
    pub fn scripts(&self, scope: &Scope, count: u64) -> impl Iterator<Item = Source> + use<> {
        let (generate, scope) = (self.generate, scope.clone());
        (0..count).map(move |seed| generate(&scope, &mut Seeded::new(seed)))
    }

    pub fn shrunk(&self, scope: &Scope, source: Source, keeps: impl Fn(&Source) -> bool) -> Source {
        let Ok(least) =
            shrink(self, &scope.map_names(str::to_owned), source, |other| Ok::<_, Infallible>(keeps(other)));
        least
    }
}

/// Each state of a game, from its opening.
pub fn states<G: Game>(source: &Source) -> Vec<G::State> {
    let (script, mut chance) = (G::read(source).unwrap(), Seeded::new(source.seed));
    let (first, mut events) = (G::start(&script.setup, &mut chance), script.events.iter());
    let next = |state: &G::State| {
        Some(G::step(state.clone(), events.next().filter(|_| !G::is_over(state))?, &mut chance))
    };
    std::iter::successors(Some(first), next).collect()
}

pub fn assert_frame_reads_back<G: Game>(state: &G::State) {
    let mut printed = String::new();
    G::print_opening(state, &mut printed);
    assert_eq!(G::read_frame(&printed.lines().collect::<Vec<_>>()), Some(G::frame(state)));
}

/// `tetris-web` has a referee alone, and no scripts to generate or draw.
fn scripted() -> impl Iterator<Item = &'static AnyGame> {
    ALL.iter().filter(|game| game.name != "tetris-web")
}

/// Tetra's second suite has the topics of its full game too.
fn suite_of(game: &AnyGame) -> Suite {
    shipped(if game.name == "tetra" { "tetra-full" } else { game.name })
}

/// Each topic alone, and with all the others that are no rulings.
fn scopes(game: &AnyGame) -> Vec<Scope> {
    game.generator.unwrap().scopes(suite_of(game).options())
}

#[test]
fn a_seed_always_gives_one_script_that_is_allowed_and_can_be_saved_as_a_case() {
    for game in scripted() {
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
    for game in scripted() {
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
                played_cases(suite).partition(|case| case.group() == mistake.topic);
            own.into_iter().chain(others).any(differs) || generated(600).any(|case| differs(&case))
        }
    }
}

#[test]
fn a_mistake_has_its_own_name_a_known_topic_and_a_script_that_shows_it() {
    let mut unseen = Vec::new();
    for game in scripted() {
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
    for game in scripted() {
        let Skin { empty, tiles } = serde_json::from_str(game.skin.unwrap()).unwrap();
        assert!(!empty.is_empty() && !tiles.is_empty(), "{}", game.name);
        for [_, _, hue] in tiles {
            assert!(style.contains(&format!(".{hue}")), "{}: {hue}", game.name);
        }
    }
}
