//! Making up Freefall scripts, and making them simpler.

mod draft;
mod layout;
mod player;
mod scope;
mod shrink;
#[cfg(test)]
mod tests;

use crate::engine::scripts::{GameGenerator, Scope};
use crate::engine::{Chance, Source};
use draft::Draft;
use scope::{TOPICS, allows};

pub const GENERATOR: GameGenerator =
    GameGenerator { topics: |_| TOPICS.into(), generate, allows, simpler: shrink::simpler };

fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let layout = layout::lay_out(scope, chance);
    let commands = player::play(scope, &layout, chance);
    Draft { lines: layout.lines, commands }.source()
}
