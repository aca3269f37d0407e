//! Known mistakes. Each is a homework with one of the handout's functions written wrongly.

mod blocks;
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

pub fn all() -> &'static [Mistake] {
    static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let parts = [
            blocks::generating,
            blocks::removing,
            blocks::drawing,
            game::joining,
            game::smashing,
            blocks::dropping,
            game::playing,
        ];
        catalogue(parts.into_iter().flat_map(|part| part()))
    });
    &ALL
}
