//! Finding scripts that show a known mistake.

use std::convert::Infallible;

use crate::analysis::shrink;
use crate::engine::generator::Scope;
use crate::engine::mistake::Mistake;
use crate::engine::{Seeded, Source};
use crate::suite::{Case, Suite};

/// How many scripts are tried before a mistake is given up on.
const SEARCH: u64 = 3000;

/// The mistake's own topic, alone or with all that comes no later in the handout.
fn scope(suite: &Suite, mistake: &Mistake, is_wide: bool) -> Scope {
    let topics = suite.topics();
    let stage = topics.iter().find(|topic| topic.name == mistake.topic).map_or(0, |topic| topic.stage);
    let others = topics.iter().filter(|topic| is_wide && !topic.is_ruling && topic.stage <= stage);
    Scope {
        focus: mistake.topic.into(),
        others: others.map(|topic| topic.name.clone()).collect(),
        options: suite.options().clone(),
    }
}

/// Cases on a mistake's topic, the same every time. They may or may not catch it.
pub fn generated_cases<'a>(suite: &'a Suite, mistake: &'a Mistake) -> impl Iterator<Item = Case> + 'a {
    (0..SEARCH).filter_map(move |seed| {
        let scope = scope(suite, mistake, seed % 4 == 3);
        let source = suite.generator()?.generate(&scope, &mut Seeded::new(seed));
        suite.case_for(mistake.name, mistake.topic, source).ok()
    })
}

/// A script that catches the mistake, and that no removal leaves doing so.
pub fn simplest_counterexample(suite: &Suite, mistake: &Mistake) -> Option<Source> {
    let found = generated_cases(suite, mistake).find(|case| case.catches(mistake))?.source().cloned()?;
    let catches = |source: &Source| {
        let case = suite.case_for(mistake.name, mistake.topic, source.clone());
        Ok::<_, Infallible>(case.is_ok_and(|case| case.catches(mistake)))
    };
    let generator = suite.generator()?;
    let narrow = Some(scope(suite, mistake, false)).filter(|narrow| generator.allows(narrow, &found));
    shrink(generator, &narrow.unwrap_or_else(|| scope(suite, mistake, true)), found, catches).ok()
}
