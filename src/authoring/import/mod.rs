//! Making a new suite: from a built-in game, from a reference program, or from another tool's tests.
//!
//! Nothing here runs a program.

mod autotest;
mod built_in;
mod draft;
mod kattis;
mod reference;
mod unit_tests;

pub use autotest::autotest;
#[cfg(any(test, fuzzing))]
pub use autotest::try_autotest;
pub use built_in::built_in;
pub use draft::{Draft, SaveError};
pub use kattis::{KattisLanguage, kattis};
pub use reference::{FIRST_INPUT, Overrides, reference};
