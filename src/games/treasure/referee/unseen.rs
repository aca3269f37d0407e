//! Where a snake that the dark hides may be.
//!
//! Each move keeps one set of cells, and an undo narrows the earlier set. So memory
//! is bounded by moves times cells, where a set of whole histories would not be.

use std::collections::BTreeSet;

use super::Rule;
use super::board::NOWHERE;
use super::fault::{Fault, Thing};
use super::game::{Game, Turn};
use super::snake::must_step;
use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::rules;

/// Empty when the referee has lost track, through some other rule's fault.
#[derive(Clone)]
pub struct Unseen(BTreeSet<Cell>);

/// Where the snake can be after the player's move. A sloppy one may also stay.
fn next_cells(map: &Map, pieces: Pieces, sloppy: bool) -> impl Iterator<Item = Cell> {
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

impl Game<'_> {
    pub fn track_snake(&mut self, turn: &Turn, moved: bool) {
        let was_known = !self.unseen.0.is_empty();
        let sloppy = !self.judges(Rule::Snake);
        let mut cells = self.unseen.0.clone();
        if moved {
            cells = cells
                .into_iter()
                .flat_map(|snake| next_cells(&self.map, Pieces { snake, ..self.pieces }, sloppy))
                .collect();
        }
        let snake = self.pieces.snake;
        let appears_from_nowhere =
            snake != NOWHERE && turn.pieces.snake == NOWHERE && !cells.contains(&snake);
        // Only a cell that the program shows as dark can hide it.
        cells.retain(|&cell| self.board.at(cell) == ' ');
        self.unseen = if snake == NOWHERE { Unseen(cells) } else { Unseen::at(snake) };
        self.darkness.has_shown_the_snake |= snake != NOWHERE || turn.pieces.snake != NOWHERE;
        if !(was_known && self.dark && self.board.looks_dark()) {
            return;
        }
        // A snake that has been seen may since have gone where no right one could.
        if self.unseen.0.is_empty() && !self.darkness.has_shown_the_snake {
            self.report(Some(turn), Fault::NotShown { thing: Thing::Snake });
        } else if appears_from_nowhere {
            self.report(Some(turn), Fault::SnakeJumps);
        }
    }
}
