//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same inputs on every run, and leave no files behind.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1511), failure_persistence: None, ..Config::default() }
}

/// A game's suite in `cases`, ready for marking.
pub fn shipped(game: &str) -> crate::suite::Suite {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(game);
    crate::suite::select(&[root], None).unwrap()[0]
        .load(crate::suite::LoadPurpose::Marking, &[])
        .unwrap()
        .unwrap()
}
