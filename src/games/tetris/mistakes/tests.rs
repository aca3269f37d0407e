//! The catalogue against the shipped suite, the generator and itself.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::all;
use crate::analysis::audit::{audit, generated_cases};
use crate::engine::mistake::Mistake;
use crate::engine::scripts::Scope;
use crate::engine::{Seeded, Source, transcript};
use crate::games::tetris::Tetris;
use crate::games::tetris::generator::GENERATOR;
use crate::testing::shipped;

fn printed(mistake: &Mistake, source: &Source) -> String {
    let mut text = String::new();
    mistake.flaw.print(source, &mut |step| {
        text += step;
        ControlFlow::Continue(())
    });
    text
}

#[test]
fn the_shipped_suite_misses_no_mistake_and_the_generator_shows_each() {
    let suite = shipped("tetris");
    let catches = audit(&suite, &suite.mistakes()).catches;
    let missed =
        catches.iter().filter(|(mistake, cases)| cases.iter().all(|case| case.group() != mistake.topic));
    let unseen = catches
        .iter()
        .filter(|(mistake, _)| !generated_cases(&suite, mistake).take(300).any(|case| case.catches(mistake)));
    let (missed, unseen) = (missed.map(|(mistake, _)| mistake.name), unseen.map(|(mistake, _)| mistake.name));
    assert_eq!((Vec::from_iter(missed), Vec::from_iter(unseen)), (vec![], vec![]));

    let conduct = catches.iter().map(|(mistake, cases)| {
        Vec::from_iter(cases.iter().map(|case| (&case.id, printed(mistake, case.source().unwrap()))))
    });
    assert_eq!(conduct.collect::<BTreeSet<_>>().len(), catches.len(), "two mistakes behave alike");
}

#[test]
fn each_way_of_clearing_has_its_own_mistakes() {
    for (clear, absent) in [("cascade", 2), ("shift", 3)] {
        let scope = Scope {
            focus: "score",
            others: BTreeSet::new(),
            options: [("clear".into(), clear.into())].into(),
        };
        let sources =
            Vec::from_iter((0..30).map(|seed| (GENERATOR.generate)(&scope, &mut Seeded::new(seed))));
        for mistake in all().iter().filter(|mistake| mistake.topic == "score") {
            let shows = sources
                .iter()
                .any(|source| printed(mistake, source) != transcript::<Tetris>(source).unwrap());
            assert_eq!(shows, mistake.flaw.applies(&scope.options), "{} with {clear}", mistake.name);
        }
        assert_eq!(all().iter().filter(|mistake| !mistake.flaw.applies(&scope.options)).count(), absent);
    }
}
