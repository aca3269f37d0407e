//! Where a snake that the dark hides may be.
//!
//! Each move keeps one set of cells, and an undo narrows the earlier set. So memory
//! is bounded by moves times cells, where a set of whole histories would not be.

use std::collections::BTreeSet;

use super::board::NOWHERE;
use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::rules;

/// Empty when the referee has lost track, through some other rule's fault.
#[derive(Clone)]
pub struct Unseen(pub BTreeSet<Cell>);

/// Where the snake can be after the player's move. A sloppy one may also stay.
pub fn next_cells(map: &Map, pieces: Pieces, sloppy: bool) -> impl Iterator<Item = Cell> {
    rules::snake_steps(map, pieces)
        .into_iter()
        .chain((sloppy || !must_step(map, pieces)).then_some(pieces.snake))
}

impl Unseen {
    pub fn at(cell: Cell) -> Self {
        Self((cell != NOWHERE).then_some(cell).into_iter().collect())
    }

    pub fn lost() -> Self {
        Self(BTreeSet::new())
    }

    /// What was learnt after a move also says where the snake was before it.
    pub fn narrowed(mut self, later: &Self, map: &Map, pieces: Pieces, moved: bool) -> Self {
        let leads_on = |&snake: &Cell| {
            later.0.contains(&snake)
                || (moved
                    && next_cells(map, Pieces { snake, ..pieces }, false).any(|cell| later.0.contains(&cell)))
        };
        self.0.retain(leads_on);
        self
    }
}

/// † Whether a step from one cell to its neighbour passes diagonally between two walls.
pub fn squeezes(map: &Map, from: Cell, to: Cell) -> bool {
    [Cell { row: from.row, ..to }, Cell { row: to.row, ..from }]
        .iter()
        .all(|corner| map.walls.contains(corner))
}

/// Whether the snake has a step that every reading of the handout allows.
pub fn must_step(map: &Map, pieces: Pieces) -> bool {
    rules::snake_steps(map, pieces).into_iter().any(|to| !squeezes(map, pieces.snake, to))
}
