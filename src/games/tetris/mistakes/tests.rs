//! The catalogue against the shipped suite, the generator and itself.

use std::collections::BTreeSet;

use super::ALL;
use crate::analysis::audit::audit;
use crate::engine::transcript;
use crate::games::tests::printed;
use crate::games::tetris::generator::GENERATOR;
use crate::games::tetris::rules::Tetris;
use crate::testing::shipped;

#[test]
fn the_shipped_suite_misses_no_mistake_and_tells_them_apart() {
    let suite = shipped("tetris");
    let catches = audit(&suite, &suite.mistakes()).catches;
    assert!(!catches.is_empty());
    let missed =
        catches.iter().filter(|(mistake, cases)| cases.iter().all(|case| case.group() != mistake.topic));
    assert_eq!(Vec::from_iter(missed.map(|(mistake, _)| mistake.name)), [""; 0]);

    let conduct = catches.iter().map(|(mistake, cases)| {
        Vec::from_iter(cases.iter().map(|case| (&case.id, printed(&*mistake.mutant, case.source().unwrap()))))
    });
    assert_eq!(conduct.collect::<BTreeSet<_>>().len(), catches.len(), "two mistakes behave alike");
}

#[test]
fn each_way_of_clearing_has_its_own_mistakes() {
    for (clear, absent) in [("cascade", 2), ("shift", 3)] {
        let scope = GENERATOR.scope("score", false, [("clear".into(), clear.into())].into());
        let sources = Vec::from_iter(GENERATOR.scripts(&scope, 30));
        for mistake in ALL.iter().filter(|mistake| mistake.topic == "score") {
            let shows = sources
                .iter()
                .any(|source| printed(&*mistake.mutant, source) != transcript::<Tetris>(source).unwrap());
            assert_eq!(shows, mistake.mutant.applies(&scope.options), "{} with {clear}", mistake.name);
        }
        assert_eq!(ALL.iter().filter(|mistake| !mistake.mutant.applies(&scope.options)).count(), absent);
    }
}
