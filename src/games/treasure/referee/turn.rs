//! One key of a game, as the rules are given it.

use super::board::Board;
use crate::games::treasure::map::{Cell, Pieces};
use crate::games::treasure::rules::{Command, Key};

/// One key, and how things stood before it.
pub struct Turn {
    pub key: Key,
    pub command: Option<Command>,
    pub board: Board,
    pub pieces: Pieces,
    /// Where the key should take the player, unless it moves nothing.
    pub due: Option<Cell>,
    /// How many boards the screen now holds.
    pub boards: usize,
}
