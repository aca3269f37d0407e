//! Known mistakes. Each is a homework with one of the handout's functions written wrongly.

pub mod blocks;
mod game;
mod mutant;
mod scene;
mod stand_in;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::engine::mistake::{Mistake, catalogue};

#[cfg(test)]
pub use mutant::{MutantProgram, RIGHT, fly};
#[cfg(test)]
pub use scene::Scene;

pub static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    catalogue([blocks::before_the_game(), game::flying(), blocks::dropping(), game::playing()])
});
