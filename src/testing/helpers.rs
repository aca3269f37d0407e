//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::suite::{Case, CaseKind, LoadPurpose, Suite, select};

/// Property tests try the same inputs on every run, and leave no files behind.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1511), failure_persistence: None, ..Config::default() }
}

/// A game's suite in `cases`, ready for marking.
pub fn shipped(game: &str) -> Suite {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(game);
    select(&[root], None).unwrap()[0].load(LoadPurpose::Marking, &[]).unwrap().unwrap()
}

/// All of a suite's cases but its rules about the source.
pub fn played_cases(suite: &Suite) -> impl Iterator<Item = &Case> {
    non_empty(suite.cases.iter().filter(|case| !matches!(case.kind, CaseKind::Source(_))))
}

/// For a check of every item, which would hold of none.
#[track_caller]
pub fn non_empty<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let mut items = items.into_iter().peekable();
    assert!(items.peek().is_some(), "there is nothing to check");
    items
}
