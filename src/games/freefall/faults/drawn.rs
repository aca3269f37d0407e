//! A board as a program drew it, and where it differs from the right one.

use crate::engine::{Frame, examine};
use crate::games::freefall::rules::{Block, Freefall, Map, SIZE, State, squares};

pub type Step<'a> = examine::Step<'a, Freefall>;

/// A board that a program printed.
pub struct Drawn {
    pub map: Map,
    /// `None` if it printed no player.
    pub player: Option<usize>,
}

impl Drawn {
    /// A cell that is no digit becomes a block that no game has. One that was not printed is taken to be `right`.
    pub fn of(frame: &Frame, right: &State) -> Self {
        let mut map = right.map;
        for (row, text) in map.iter_mut().zip(&frame.board) {
            for (block, cell) in row.iter_mut().zip(text.chars()) {
                *block = Block(cell.to_digit(10).map_or(u8::MAX, |digit| digit as u8));
            }
        }
        Self { map, player: frame.below.first().and_then(|line| line.find('P')) }
    }

    pub fn is_playable(&self) -> bool {
        self.player.is_none_or(|column| column < SIZE)
            && self.map.as_flattened().iter().all(|block| block.0 <= 9)
    }
}

/// The squares in which two maps differ.
pub fn differences(one: &Map, other: &Map) -> Vec<(usize, usize)> {
    squares().filter(|&(row, column)| one[row][column] != other[row][column]).collect()
}
