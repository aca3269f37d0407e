//! Turning verdicts into points, and points into a mark, in exact arithmetic.

mod adjust;
mod behaviours;
mod curve;
mod datetime;
mod gate;
mod late;
mod points;
pub mod results;
mod rules;
mod scheme;
mod tally;

pub use adjust::{Action, Adjustment, Amount, Target};
pub use behaviours::{Apportioned, CaseOutcome, Part};
pub use curve::Curve;
pub use datetime::{DateOrder, Moment, Zone, duration};
pub use gate::{Gate, MinScore};
pub use late::{Cutoff, Deadline, LatePolicy, Penalty, Rate};
pub use points::Points;
pub use rules::Rules;
pub use scheme::{Behaviour, Cap, Group, ManualLine, RubricItem, Scheme};
pub use tally::{Attempt, BehaviourScore, Credit, GroupScore, Tally};
