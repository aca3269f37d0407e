//! The catalogue is sound: each mistake can be shown, and told from every other.

use std::collections::HashSet;

use super::ALL;
use crate::engine::mistake::Mistake;
use crate::engine::scripts::Scope;
use crate::engine::{Seeded, Source, transcript};
use crate::games::freefall::generator::GENERATOR;
use crate::games::freefall::rules::Freefall;
use crate::games::tests::printed;

/// The first few scripts on its topic that show it.
fn witnesses(mistake: &Mistake) -> Vec<Source> {
    let topics = (GENERATOR.topics)(&Default::default());
    let stage = topics.iter().find(|topic| topic.name == mistake.topic).unwrap().stage;
    let scripts = (0..600).map(|seed| {
        let others =
            topics.iter().filter(|topic| seed % 2 == 1 && topic.stage <= stage).map(|topic| topic.name);
        let scope = Scope { focus: mistake.topic, others: others.collect(), options: Default::default() };
        (GENERATOR.generate)(&scope, &mut Seeded::new(seed))
    });
    scripts
        .filter(|source| printed(&*mistake.mutant, source) != transcript::<Freefall>(source).unwrap())
        .take(5)
        .collect()
}

#[test]
fn each_mistake_has_witnesses_and_is_unlike_every_other() {
    assert!(ALL.len() >= 40);
    assert_eq!(
        ALL.iter().flat_map(|mistake| [mistake.name, mistake.hint]).collect::<HashSet<_>>().len(),
        2 * ALL.len()
    );
    let shown: Vec<Vec<Source>> = ALL.iter().map(witnesses).collect();
    for relation in ALL.iter().flat_map(|mistake| &mistake.relations) {
        assert!(!witnesses(relation).is_empty(), "{}: {}", relation.name, relation.hint);
    }
    for (index, mistake) in ALL.iter().enumerate() {
        assert!(!shown[index].is_empty(), "{}", mistake.name);
        for (other, others) in ALL.iter().zip(&shown).take(index) {
            let differs =
                |source: &Source| printed(&*mistake.mutant, source) != printed(&*other.mutant, source);
            assert!(shown[index].iter().chain(others).any(differs), "{} and {}", mistake.name, other.name);
        }
    }
}
