//! What the rules for the snake, the bite, undo and the dark remember from one key to the next.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviours::*;
use super::board::Board;
use super::turn::Turn;
use super::unseen::Unseen;
use crate::engine::referee::Violation;
use crate::games::treasure::map::{Cell, Pieces};
use crate::games::treasure::rules::SIGHT_WITH_LANTERN;

/// A snake that follows the player this many times, without fail, is not moving at random.
const CHASES: usize = 4;

#[derive(Default)]
pub struct Bites {
    /// The first step of each kind at which the snake should have bitten and did not.
    pub missed: Vec<Violation>,
    /// How many times the player has stepped next to the snake, or onto it, and lived.
    pub meetings: usize,
    /// How many times the player has left a cell next to the snake, and how often the snake took that cell.
    pub escapes: usize,
    pub chases: usize,
    pub has_eaten_out_of_turn: bool,
}

impl Bites {
    pub fn has_missed(&self) -> bool {
        !self.missed.is_empty()
    }

    pub fn is_out_of_turn(&self) -> bool {
        self.has_eaten_out_of_turn || (self.chases >= CHASES && self.chases == self.escapes)
    }
}

/// A fair snake passes over a free direction with a chance of at most 7/8. So the chance
/// that it passes over any of the eight this often is below 8 × (7/8)^160, or 1 in 200 million.
pub const OFFERS: usize = 160;

/// A snake that gives up after one blocked try passes over this many free cells in a row less than
/// once in 1,000 times. One that does so is stuck.
pub const STUCK: usize = 64;

pub type Direction = (isize, isize);

#[derive(Default)]
pub struct SnakeSteps {
    /// For each direction that the snake has not yet taken, how often it was free.
    pub passed_over: BTreeMap<Direction, usize>,
    pub taken: BTreeSet<Direction>,
    /// The first step at which it should have moved and did not.
    pub first_rest: Option<Violation>,
    pub has_rested_in_the_open: bool,
    /// Every free cell that it has passed over since it last moved, as a direction.
    pub declined: Vec<Direction>,
}

impl SnakeSteps {
    /// Whether more moves could still show a direction to be taken or shunned.
    pub fn is_undecided(&self) -> bool {
        self.declined.len() < 2 * STUCK && self.passed_over.values().all(|&times| times < OFFERS)
    }
}

/// How things stood before one key.
pub struct Earlier {
    pub board: Board,
    pub pieces: Pieces,
    pub unseen: Unseen,
    /// † A key that moved nothing may or may not count as something to undo.
    pub is_optional: bool,
}

#[derive(Default)]
pub struct Undos {
    pub history: Vec<Earlier>,
    /// How many moves have been undone: in all, and since the last move.
    pub total: usize,
    pub in_a_row: usize,
    /// Whether a move has been made since some undo.
    pub has_moved_again: bool,
    /// The last key, if it was an undo that left the player where it was, and how many did so in a row.
    pub stall: Option<Violation>,
    pub stalls: usize,
    /// Set once the program's list is known to differ from the referee's, so that their order says nothing.
    pub is_out_of_step: bool,
    pub has_given_up: bool,
}

impl Undos {
    /// How many moves have been made and not undone.
    pub fn moves(&self) -> usize {
        self.history.iter().filter(|earlier| !earlier.is_optional).count()
    }

    pub fn before_last_move(&self) -> Option<Pieces> {
        self.history.iter().rfind(|earlier| !earlier.is_optional).map(|earlier| earlier.pieces)
    }

    pub fn could_return_lantern(&self) -> bool {
        self.history.iter().any(|earlier| earlier.pieces.lantern.is_some())
    }

    pub fn is_worth_trying(&self) -> bool {
        !self.has_given_up && self.stalls < 2
    }

    /// The behaviours that an undo at this point tries.
    pub fn at_stake(&self, turn: &Turn) -> &'static [&'static str] {
        match self.before_last_move() {
            None => &[NOTHING_TO_UNDO],
            Some(_) if self.moves() == 1 => &[BACK_TO_START],
            Some(earlier) if earlier.lantern != turn.pieces.lantern => &[LANTERN_RETURNS],
            Some(_) if self.has_moved_again => &[AFTER_NEW_MOVES],
            Some(_) if self.in_a_row > 0 => &[MANY_MOVES, BACK_TO_START],
            Some(_) => UNDO,
        }
    }
}

#[derive(Default)]
pub struct Darkness {
    /// Set when a faulty undo has left it unclear whether the player holds the lantern.
    pub is_range_unclear: bool,
    pub has_shown_the_snake: bool,
    pub lantern_stays: bool,
    /// The cells that the snake was seen on. A faulty one may have wiped them.
    pub trodden: BTreeSet<Cell>,
    /// The lit area before the lantern was first taken.
    pub unaided: Option<Area>,
    pub has_held_lantern: bool,
    pub has_widened: bool,
    /// The first step at which the lantern was held and made no difference.
    pub unwidened: Option<Violation>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Diamond,
    Square,
    Circle,
}

/// A lit area with the player at its centre.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub shape: Shape,
    pub range: usize,
}

impl Area {
    pub fn all() -> impl Iterator<Item = Self> {
        let of_shape = |shape| (1..=2 * SIGHT_WITH_LANTERN).map(move |range| Self { shape, range });
        [Shape::Diamond, Shape::Square, Shape::Circle].into_iter().flat_map(of_shape)
    }

    pub fn covers(self, player: Cell, cell: Cell) -> bool {
        let (rows, columns) = (player.row.abs_diff(cell.row), player.column.abs_diff(cell.column));
        match self.shape {
            Shape::Diamond => rows + columns <= self.range,
            Shape::Square => rows.max(columns) <= self.range,
            Shape::Circle => rows * rows + columns * columns <= self.range * self.range,
        }
    }
}
