//! Where the board's cells are on the page.

use super::view::Area;
use crate::games::bricks::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub left: f32,
    pub top: f32,
    pub cell_width: f32,
    pub cell_height: f32,
    pub columns: i32,
    pub rows: i32,
}

impl Lattice {
    pub fn area(&self) -> Area {
        self.cell(Cell { row: 0, column: 0 })
            .union(self.cell(Cell { row: self.rows - 1, column: self.columns - 1 }))
    }

    pub fn cell(&self, cell: Cell) -> Area {
        self.inset(cell, 0.0)
    }

    /// A cell without its edges, where there may be grid lines, outlines, or a neighbour's glow.
    pub fn middle(&self, cell: Cell) -> Area {
        self.inset(cell, 0.16)
    }

    fn inset(&self, Cell { row, column }: Cell, margin: f32) -> Area {
        let x = |columns: f32| (self.left + (column as f32 + columns) * self.cell_width).round() as i32;
        let y = |rows: f32| (self.top + (row as f32 + rows) * self.cell_height).round() as i32;
        Area { left: x(margin), top: y(margin), right: x(1.0 - margin), bottom: y(1.0 - margin) }
    }

    pub fn row(&self, row: i32) -> impl Iterator<Item = Cell> + use<> {
        (0..self.columns).map(move |column| Cell { row, column })
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| self.row(row))
    }

    pub fn empty_grid(&self) -> Grid {
        Grid::empty(self.columns as usize, self.rows as usize)
    }
}
