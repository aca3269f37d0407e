//! The built-in games: one folder each, and one line in [`ALL`].

mod bricks;
mod ducks;
mod freefall;
#[cfg(test)]
mod tests;
mod tetra;
mod tetris;
mod tetris_web;
mod treasure;

use crate::engine::AnyGame;

pub const ALL: &[AnyGame] =
    &[freefall::GAME, tetra::GAME, tetris::GAME, tetris_web::GAME, treasure::GAME, ducks::GAME];

/// Finds a game, or says which there are.
pub fn named(name: &str) -> Result<AnyGame, String> {
    ALL.iter()
        .copied()
        .find(|game| game.name == name)
        .ok_or_else(|| crate::base::text::unknown("game", name, ALL.iter().map(|game| game.name)))
}
