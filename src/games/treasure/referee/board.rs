//! A board as a program drew it.

use crate::engine::Frame;
use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::transcript::glyph;

/// Stands for a piece that is not on the board.
pub const NOWHERE: Cell = Cell { row: usize::MAX / 4, column: usize::MAX / 4 };

/// The characters inside the border.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub Vec<Vec<char>>);

impl Board {
    /// The right board for these pieces. With `sight`, it is dark beyond that distance.
    pub fn of(map: &Map, pieces: Pieces, sight: Option<usize>) -> Self {
        let seen = |cell| {
            sight
                .is_none_or(|sight| pieces.player.manhattan_distance(cell) <= sight)
                .then(|| map.tile(pieces, cell))
        };
        Self(
            (0..map.rows)
                .map(|row| map.row(row).map(|cell| glyph(seen(cell), sight.is_some())).collect())
                .collect(),
        )
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0.first().map_or(0, Vec::len))
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        self.0.iter().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, &glyph)| (Cell { row, column }, glyph))
        })
    }

    pub fn at(&self, cell: Cell) -> char {
        self.0.get(cell.row).and_then(|row| row.get(cell.column)).copied().unwrap_or(' ')
    }

    pub fn places_of(&self, wanted: char) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&(_, glyph)| glyph == wanted).map(|(cell, _)| cell)
    }

    pub fn count(&self, glyph: char) -> usize {
        self.0.iter().flatten().filter(|&&drawn| drawn == glyph).count()
    }

    pub fn shared_ink(&self, other: &Self) -> usize {
        self.cells().filter(|&(cell, glyph)| glyph != ' ' && other.at(cell) == glyph).count()
    }

    /// Whether it has most of what `other` shows.
    pub fn resembles(&self, other: &Self) -> bool {
        2 * self.shared_ink(other) > other.shared_ink(other).min(25)
    }

    /// Whether it holds text, and so is a title or a legend.
    pub fn has_words(&self) -> bool {
        let is_word = |three: &[char]| {
            three.iter().all(|glyph| glyph.is_alphabetic())
                && three[0] != three[1]
                && three[1] != three[2]
                && three[0] != three[2]
        };
        self.0.iter().any(|row| row.windows(3).any(is_word))
    }

    /// Whether it has both dots and blanks, as only a dark board does.
    pub fn looks_dark(&self) -> bool {
        self.count('.') > 1 && self.count(' ') > 1
    }

    pub fn frame(&self) -> Frame {
        Frame::new(self.0.iter().map(|row| row.iter().collect()).collect())
    }
}
