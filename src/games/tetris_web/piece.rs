//! A tetromino at some place on the board, and what it can do among stored blocks.

use crate::games::bricks::{Cell, DEBRIS, Grid};

/// Each shape's letter, and the row and column of its blocks in one orientation.
const SHAPES: [(char, [(i32, i32); 4]); 7] = [
    ('I', [(0, 0), (0, 1), (0, 2), (0, 3)]),
    ('O', [(0, 0), (0, 1), (1, 0), (1, 1)]),
    ('T', [(0, 1), (1, 0), (1, 1), (1, 2)]),
    ('S', [(0, 1), (0, 2), (1, 0), (1, 1)]),
    ('Z', [(0, 0), (0, 1), (1, 1), (1, 2)]),
    ('J', [(0, 0), (1, 0), (1, 1), (1, 2)]),
    ('L', [(0, 2), (1, 0), (1, 1), (1, 2)]),
];

pub fn letters() -> impl Iterator<Item = char> {
    SHAPES.iter().map(|(letter, _)| *letter)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub letter: char,
    /// In reading order.
    pub cells: [Cell; 4],
}

impl Piece {
    /// `None` unless these are four joined cells.
    pub fn of(cells: &[Cell]) -> Option<Self> {
        let seen = Self::new('?', cells.try_into().ok()?);
        let is_it = |shape: &Self| shape.orientations().iter().any(|turned| turned.has_shape_of(&seen));
        Self::all().find(is_it).map(|shape| Self { letter: shape.letter, ..seen })
    }

    /// The seven shapes, in the top left corner.
    pub fn all() -> impl Iterator<Item = Self> {
        SHAPES
            .iter()
            .map(|(letter, blocks)| Self::new(*letter, blocks.map(|(row, column)| Cell { row, column })))
    }

    fn new(letter: char, mut cells: [Cell; 4]) -> Self {
        cells.sort();
        Self { letter, cells }
    }

    pub fn top(&self) -> i32 {
        self.cells[0].row
    }

    pub fn bottom(&self) -> i32 {
        self.cells[3].row
    }

    pub fn left(&self) -> i32 {
        self.cells.iter().fold(i32::MAX, |least, cell| least.min(cell.column))
    }

    pub fn right(&self) -> i32 {
        self.cells.iter().fold(i32::MIN, |most, cell| most.max(cell.column))
    }

    pub fn width(&self) -> i32 {
        self.right() - self.left() + 1
    }

    pub fn height(&self) -> i32 {
        self.bottom() - self.top() + 1
    }

    pub fn moved(&self, down: i32, right: i32) -> Self {
        Self { cells: self.cells.map(|cell| cell.moved(down, right)), ..*self }
    }

    pub fn placed(&self, top: i32, left: i32) -> Self {
        self.moved(top - self.top(), left - self.left())
    }

    /// The same shape, turned the same way.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.placed(0, 0).cells == other.placed(0, 0).cells
    }

    /// A quarter turn clockwise about its most central block. A page may turn it about any other point.
    pub fn turned(&self) -> Self {
        let spread = |pivot: &&Cell| -> i32 {
            let square = |cell: &Cell| (cell.row - pivot.row).pow(2) + (cell.column - pivot.column).pow(2);
            self.cells.iter().map(square).sum()
        };
        let pivot = *self.cells.iter().min_by_key(spread).unwrap_or(&self.cells[0]);
        let turn = |cell: Cell| pivot.moved(cell.column - pivot.column, pivot.row - cell.row);
        Self::new(self.letter, self.cells.map(turn))
    }

    /// Its one, two or four orientations, starting with the present one.
    pub fn orientations(&self) -> Vec<Self> {
        let later = std::iter::successors(Some(self.turned()), |piece| Some(piece.turned()));
        std::iter::once(*self).chain(later.take_while(|piece| !piece.has_shape_of(self))).collect()
    }

    pub fn overlaps(&self, pile: &Grid) -> bool {
        self.cells.iter().any(|&cell| pile.brick(cell).is_some())
    }

    pub fn fits(&self, pile: &Grid) -> bool {
        self.cells.iter().all(|&cell| pile.contains(cell)) && !self.overlaps(pile)
    }

    /// Where it comes to rest if it falls straight down.
    pub fn dropped(&self, pile: &Grid) -> Self {
        let mut piece = *self;
        while piece.moved(1, 0).fits(pile) {
            piece = piece.moved(1, 0);
        }
        piece
    }

    /// How many rows it can fall.
    pub fn room(&self, pile: &Grid) -> i32 {
        self.dropped(pile).top() - self.top()
    }

    pub fn stored_in(&self, pile: &Grid) -> Grid {
        let mut pile = pile.clone();
        self.cells.iter().for_each(|&cell| pile.set(cell, Some(DEBRIS)));
        pile
    }

    pub fn taken_from(&self, pile: &Grid) -> Grid {
        let mut pile = pile.clone();
        self.cells.iter().for_each(|&cell| pile.set(cell, None));
        pile
    }
}

/// The row of the highest block, or the number of rows if there is none.
pub fn top_row(pile: &Grid) -> i32 {
    pile.bricks().next().map_or(pile.height() as i32, |(cell, _)| cell.row)
}

/// The blocks of `one` that `other` lacks.
pub fn difference(one: &Grid, other: &Grid) -> Vec<Cell> {
    one.bricks().map(|(cell, _)| cell).filter(|&cell| other.brick(cell).is_none()).collect()
}
