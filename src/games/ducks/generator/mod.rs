//! Making up scripts. Each calls the functions of one part alone, so one fault still costs one part.

mod buildings;
mod drafts;
mod plan;
mod scope;
mod shrink;
#[cfg(test)]
pub mod tests;

use super::part::Part;
use crate::engine::scripts::{GameGenerator, Scope};
use crate::engine::{Chance, Source};
use plan::Plan;

pub const GENERATOR: GameGenerator = GameGenerator {
    topics: |_| Part::ALL.map(Part::topic).into(),
    generate,
    allows: |scope, source| Plan::read(source).is_some_and(|plan| scope::allows(Part::of(scope), &plan)),
    simpler: shrink::simpler,
};

/// A draft is cut short at its first unfair event. Most have something left, so few are drawn.
fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let part = Part::of(scope);
    loop {
        let mut plan = drafts::draft(part, chance);
        plan.events.truncate(scope::fair_events(part, &plan));
        if scope::allows(part, &plan) {
            return Source::new(plan.text());
        }
    }
}
