//! Drawing a grid, its falling piece and its explosions, so that they read with colour off too.

use std::time::Duration;

use super::{Cell, Grid};
use crate::engine::{Canvas, Ink};

const EXPLOSION: Duration = Duration::from_millis(450);
/// A spark as it cools.
const SPARKS: [(&str, u8); 4] = [("*", 231), ("*", 226), ("+", 208), ("'", 160)];

/// Sparks that fly from cleared rows. They show only in empty cells, and so hide nothing.
#[derive(Default)]
pub struct Explosion {
    rows: Vec<usize>,
    age: Duration,
}

impl Explosion {
    pub fn set_off(&mut self, rows: &[usize]) {
        if !rows.is_empty() {
            *self = Self { rows: rows.to_vec(), age: Duration::ZERO };
        }
    }

    pub fn pass(&mut self, time: Duration) {
        self.age = self.age.saturating_add(time);
    }

    /// How many rows are exploding.
    pub fn size(&self) -> usize {
        if self.age < EXPLOSION { self.rows.len() } else { 0 }
    }

    fn stage(&self) -> Option<usize> {
        (self.size() > 0)
            .then(|| (self.age.as_millis() * SPARKS.len() as u128 / EXPLOSION.as_millis()) as usize)
    }

    fn spark(&self, cell: Cell) -> Option<(&'static str, u8)> {
        let stage = self.stage()?;
        // Each column throws its sparks at one of three speeds.
        let rise = stage as i32 * (1 + cell.column * 5 % 3);
        self.rows.iter().any(|&row| cell.row == row as i32 - rise).then_some(SPARKS[stage])
    }

    fn flashes(&self, cell: Cell) -> bool {
        self.stage() == Some(0) && self.rows.contains(&(cell.row as usize))
    }
}

/// How much of the terminal a cell takes.
#[derive(Clone, Copy)]
pub enum Scale {
    /// One column and half a row.
    Half,
    /// This many columns, and one row.
    Columns(usize),
}

pub struct Well<'a> {
    pub grid: &'a Grid,
    /// The falling piece: its letter, where it is, and where it would land.
    pub letter: char,
    pub piece: Vec<Cell>,
    pub ghost: Vec<Cell>,
    pub explosion: &'a Explosion,
    /// The colour of each letter.
    pub colour: fn(char) -> u8,
}

impl Well<'_> {
    /// Draws the well, with the top left corner of its border here.
    pub fn draw(&self, canvas: &mut Canvas, left: usize, top: usize, scale: Scale, border: Ink) {
        let (columns, rows) = match scale {
            Scale::Half => (1, self.grid.height().div_ceil(2)),
            Scale::Columns(columns) => (columns, self.grid.height()),
        };
        canvas.border(left, top, columns * self.grid.width(), rows, border);
        for row in 0..rows {
            for column in 0..self.grid.width() {
                let cell = |row: usize| Cell { row: row as i32, column: column as i32 };
                let (text, ink) = match scale {
                    Scale::Half => self.halves(cell(2 * row), cell(2 * row + 1)),
                    Scale::Columns(columns) => self.whole(cell(row), columns),
                };
                canvas.put(left + 1 + columns * column, top + 1 + row, &text, ink);
            }
        }
    }

    fn whole(&self, cell: Cell, columns: usize) -> (String, Ink) {
        let colour = (self.colour)(self.letter);
        if self.piece.contains(&cell) {
            ("█".repeat(columns), Ink::of(colour))
        } else if let Some(brick) = self.grid.brick(cell) {
            let text = if columns < 2 { "#".into() } else { format!("[{}]", "_".repeat(columns - 2)) };
            (text, Ink::of(16).on(if self.explosion.flashes(cell) { 231 } else { (self.colour)(brick) }))
        } else if let Some((spark, heat)) = self.explosion.spark(cell) {
            (spark.repeat(columns), Ink::of(heat).bold())
        } else if self.ghost.contains(&cell) {
            ("░".repeat(columns), Ink::of(colour))
        } else {
            (format!("{:>columns$}", "·"), Ink::of(238))
        }
    }

    fn halves(&self, upper: Cell, lower: Cell) -> (String, Ink) {
        let colour = |cell| {
            let brick = if self.piece.contains(&cell) { Some(self.letter) } else { self.grid.brick(cell) };
            brick.map(self.colour)
        };
        let spark = self.explosion.spark(upper).or(self.explosion.spark(lower));
        let (text, ink) = match (colour(upper), colour(lower), spark) {
            (Some(upper), Some(_), _) => ("█", Ink::of(upper)),
            (Some(upper), None, _) => ("▀", Ink::of(upper)),
            (None, Some(lower), _) => ("▄", Ink::of(lower)),
            (None, None, Some((spark, heat))) => (spark, Ink::of(heat).bold()),
            (None, None, None) => (" ", Ink::PLAIN),
        };
        (text.into(), ink)
    }
}
