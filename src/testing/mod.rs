//! What is compiled only for the unit tests and the fuzzer.

pub mod fuzzing;
#[cfg(test)]
mod helpers;

#[cfg(test)]
pub use helpers::{non_empty, played_cases, seeded, shipped};
