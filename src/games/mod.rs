//! The built-in games: one folder each, and one line in [`ALL`].

mod bricks;
mod ducks;
mod freefall;
mod tetra;
mod tetris;
mod treasure;

use crate::engine::AnyGame;

pub const ALL: &[AnyGame] = &[
    AnyGame::of::<freefall::Freefall>(),
    AnyGame::of::<tetra::Tetra>().with_referee(tetra::referee),
    AnyGame::of::<tetris::Tetris>(),
    AnyGame::of::<treasure::Treasure>().with_referee(treasure::referee),
    AnyGame::of::<ducks::Ducks>().with_referee(ducks::referee),
];

/// Finds a game, or says which there are.
pub fn named(name: &str) -> Result<AnyGame, String> {
    ALL.iter()
        .copied()
        .find(|game| game.name == name)
        .ok_or_else(|| crate::text::unknown("game", name, ALL.iter().map(|game| game.name)))
}
