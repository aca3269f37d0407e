//! Turning verdicts into points, in exact arithmetic.

mod curve;
mod points;
mod tally;

pub use curve::Curve;
pub use points::Points;
pub use tally::{Attempt, Credit, Group, GroupScore, ManualLine, Scheme};
