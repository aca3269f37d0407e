//! Bundling a suite for someone else to run: a student, or Gradescope.

mod bundle;
mod copy;
pub mod gradescope;
mod unit_tests;

pub use bundle::{for_gradescope, for_students};
pub use copy::{Audience, SuiteCopy};
