//! The seven tetrominoes, each in a square box that it turns within.

use crate::games::bricks::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub letter: char,
    /// The side of its box.
    side: i32,
    /// The row and column of each block in the box.
    pub blocks: [(i32, i32); 4],
}

/// In the order in which a random draw numbers them.
pub const SHAPES: [Shape; 7] = [
    Shape { letter: 'I', side: 4, blocks: [(1, 0), (1, 1), (1, 2), (1, 3)] },
    Shape { letter: 'O', side: 2, blocks: [(0, 0), (0, 1), (1, 0), (1, 1)] },
    Shape { letter: 'T', side: 3, blocks: [(0, 1), (1, 0), (1, 1), (1, 2)] },
    Shape { letter: 'S', side: 3, blocks: [(0, 1), (0, 2), (1, 0), (1, 1)] },
    Shape { letter: 'Z', side: 3, blocks: [(0, 0), (0, 1), (1, 1), (1, 2)] },
    Shape { letter: 'J', side: 3, blocks: [(0, 0), (1, 0), (1, 1), (1, 2)] },
    Shape { letter: 'L', side: 3, blocks: [(0, 2), (1, 0), (1, 1), (1, 2)] },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub shape: Shape,
    /// The top left of its box.
    corner: Cell,
}

impl Piece {
    /// A new piece, at the top of a grid this wide.
    pub fn at_top(shape: Shape, width: usize) -> Self {
        Self { shape, corner: Cell { row: 0, column: (width as i32 - shape.side) / 2 } }
    }

    pub fn cells(self) -> [Cell; 4] {
        self.shape.blocks.map(|(row, column)| self.corner.moved(row, column))
    }

    pub fn moved(self, down: i32, right: i32) -> Self {
        Self { corner: self.corner.moved(down, right), ..self }
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        let blocks = self.shape.blocks.map(|(row, column)| (column, self.shape.side - 1 - row));
        Self { shape: Shape { blocks, ..self.shape }, ..self }
    }
}
