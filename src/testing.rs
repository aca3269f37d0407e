//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same inputs on every run, and leave no files behind.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1511), failure_persistence: None, ..Config::default() }
}
