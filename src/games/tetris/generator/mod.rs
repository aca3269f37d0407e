//! Scripts that play Tetris with a purpose, using only what their topics need.

mod features;
mod piles;
mod player;
mod scope;
mod settings;
mod shrink;
#[cfg(test)]
mod tests;

use super::rules::Tetris;
use crate::engine::scripts::{GameGenerator, Scope};
use crate::engine::{Chance, Game, Source};
use features::{Features, Watch};
use scope::{allows, topics};
use shrink::written;

pub const GENERATOR: GameGenerator = GameGenerator { topics, generate, allows, simpler: shrink::simpler };

/// How many scripts are made in search of one that does what its topic is about.
const ATTEMPTS: usize = 20;

fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let (allowed, aim) = (Features::allowed_in(scope), Features::aim_of(scope.focus));
    let mut source = Source::default();
    for _ in 0..ATTEMPTS {
        source = settings::choose(scope, allowed, chance);
        // Whoever reads it reports the suite's bad option.
        let Ok(mut setup) = Tetris::read(&source).map(|script| script.setup) else { break };
        setup.pile = piles::choose(scope.focus, &setup, source.seed, allowed, chance);
        let (events, used) = player::play(scope.focus, Watch::start(&setup, source.seed), allowed, chance);
        source = written(&source, &setup.pile, &events);
        if used.contains(aim) && !events.is_empty() {
            break;
        }
    }
    source
}
