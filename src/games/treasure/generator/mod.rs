//! Maps and keys that are fair to any correct program, whatever its snake does.

mod maps;
mod reachable;
mod scope;
mod shrink;
#[cfg(test)]
mod tests;
mod walks;

use super::rules::DARK;
use crate::engine::scripts::{GameGenerator, Scope};
use crate::engine::{Chance, Seeded, Source};
use scope::{allows, darkness, topics};
use shrink::written;
use walks::Plan;

pub const GENERATOR: GameGenerator = GameGenerator { topics, generate, allows, simpler: shrink::simpler };

fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    // A stream of its own means that the search ends whatever `chance` answers.
    let chance = &mut Seeded::new(chance.pick(1 << 30) as u64);
    let plan = Plan::choose(scope, chance);
    let (map, keys) = loop {
        let Some(map) = maps::lay_out(&plan, chance) else { continue };
        if let Some(keys) = plan.walk(scope, &map, chance).filter(|_| scope::allows_map(scope, &map)) {
            break (map, keys);
        }
    };
    let mut blank =
        Source { seed: chance.pick(1000) as u64, options: scope.options.clone(), ..Source::default() };
    if plan.is_dark && darkness(&scope.options).is_none() {
        blank = blank.with_option(DARK, true);
    }
    written(&blank, &map, &keys)
}
