//! The bricks that have settled.

/// The letter of a brick that came from no piece.
pub const DEBRIS: char = 'X';

/// A place in or near a grid. Row 0 is the top one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

impl Cell {
    pub fn moved(self, down: i32, right: i32) -> Self {
        Self { row: self.row + down, column: self.column + right }
    }
}

/// Each brick is known by the capital letter of the piece that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    rows: Vec<Vec<Option<char>>>,
}

impl Grid {
    pub fn empty(width: usize, height: usize) -> Self {
        Self { width, rows: vec![vec![None; width]; height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.height() as i32).contains(&cell.row) && (0..self.width as i32).contains(&cell.column)
    }

    /// There are no bricks outside the grid.
    pub fn brick(&self, cell: Cell) -> Option<char> {
        if self.contains(cell) { self.rows[cell.row as usize][cell.column as usize] } else { None }
    }

    /// Outside the grid this does nothing.
    pub fn set(&mut self, cell: Cell, brick: Option<char>) {
        if self.contains(cell) {
            self.rows[cell.row as usize][cell.column as usize] = brick;
        }
    }

    /// Every brick, in reading order.
    pub fn bricks(&self) -> impl Iterator<Item = (Cell, char)> {
        (0..).zip(&self.rows).flat_map(|(row, bricks)| {
            (0..).zip(bricks).filter_map(move |(column, &brick)| Some((Cell { row, column }, brick?)))
        })
    }

    /// The rows with no gap, top first.
    pub fn full_rows(&self) -> Vec<usize> {
        (0..self.height()).filter(|&row| self.rows[row].iter().all(Option::is_some)).collect()
    }

    pub fn empty_row(&mut self, row: usize) {
        self.rows[row].fill(None);
    }

    /// Takes a row out, and moves all those above it down one.
    pub fn delete_row(&mut self, row: usize) {
        self.empty_row(row);
        self.rows[..=row].rotate_right(1);
    }
}
