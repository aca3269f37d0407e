//! Unit tests: reading what became of each one, and putting a failure into words.

mod events;
mod explain;
mod reports;
mod steady;

pub use events::{Event, Place, Problem, ProblemKind, TestLaps, events_in, is_within};
pub use explain::{Excerpt, Surroundings, TestResult};
pub use reports::read_report;
pub use steady::steady;
