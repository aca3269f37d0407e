//! A board as a program drew it.

use std::collections::BTreeMap;

use crate::engine::Frame;
use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::transcript::glyph;

/// Stands for a piece that is not on the board.
pub const NOWHERE: Cell = Cell { row: usize::MAX / 4, column: usize::MAX / 4 };
const HANDOUTS_GLYPHS: &str = " .OP~$@";

/// The characters inside the border.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub Vec<Vec<char>>);

/// What a program's own characters stand for, where they are not the handout's.
pub type Glyphs = BTreeMap<char, char>;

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

    /// Where a piece is. If it has left a trail, it is where it is new, or else where it should be.
    pub fn find(&self, glyph: char, before: &Self, likely: Cell) -> Option<Cell> {
        self.places_of(glyph).max_by_key(|&cell| (before.at(cell) != glyph, cell == likely))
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

    /// Learns what this board uses in place of the handout's characters, given the right one.
    pub fn glyphs(&self, right: &Self) -> Glyphs {
        let is_ink = |glyph: char| !" .".contains(glyph);
        let same_layout = self.cells().all(|(cell, glyph)| is_ink(glyph) == is_ink(right.at(cell)));
        let pieces = right
            .cells()
            .filter(|(_, glyph)| "P~$@".contains(*glyph))
            .map(|(cell, glyph)| (self.at(cell), glyph));
        let is_its_own = |&(drawn, meant): &(char, char)| {
            let is_unknown = !HANDOUTS_GLYPHS.contains(drawn) && self.places_of(meant).next().is_none();
            is_ink(drawn) && self.places_of(drawn).count() == 1 && (same_layout || is_unknown)
        };
        let mut glyphs: Glyphs = pieces.filter(is_its_own).collect();
        // Whatever fills most of a board that should be mostly empty is its empty cell.
        let (rows, columns) = self.size();
        let filler = self.cells().map(|(_, glyph)| glyph).find(|&glyph| {
            !HANDOUTS_GLYPHS.contains(glyph) && 2 * self.places_of(glyph).count() > rows * columns
        });
        glyphs.extend(filler.map(|glyph| (glyph, ' ')));
        glyphs
    }

    /// The board in the handout's characters. Anything unknown is a wall.
    pub fn translated(&self, glyphs: &Glyphs) -> Self {
        let translate = |glyph: &char| {
            glyphs.get(glyph).copied().unwrap_or(if HANDOUTS_GLYPHS.contains(*glyph) { *glyph } else { 'O' })
        };
        Self(self.0.iter().map(|row| row.iter().map(translate).collect()).collect())
    }

    /// Whether it has both dots and blanks, as only a dark board does.
    pub fn looks_dark(&self) -> bool {
        ['.', ' '].iter().all(|&glyph| self.places_of(glyph).next().is_some())
    }

    /// The map that this board shows, if it has a player.
    pub fn map(&self) -> Option<Map> {
        let place = |glyph| self.places_of(glyph).next();
        let (rows, columns) = self.size();
        let start = Pieces { player: place('P')?, snake: place('~').unwrap_or(NOWHERE), lantern: place('@') };
        Some(Map {
            rows,
            columns,
            walls: self.places_of('O').collect(),
            treasure: place('$').unwrap_or(NOWHERE),
            start,
        })
    }

    pub fn frame(&self) -> Frame {
        Frame::new(self.0.iter().map(|row| row.iter().collect()).collect())
    }
}
