//! Choosing where to put a piece so that rows fill in the way that a case needs.

use super::bricks::{Bricks, CELL};
use super::details::Clearing;
use super::play::Play;

/// The cost of a pile that can no longer give what is wanted.
const HOPELESS: i32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Clear(Clearing),
    /// A row that lacks only the brick in this column.
    Gap(i32),
}

/// A pile as rows of bits, from the floor up.
#[derive(Clone)]
pub struct Rows {
    rows: Vec<u128>,
    columns: i32,
}

impl Rows {
    pub fn of(pile: &Bricks, play: &Play) -> Self {
        let mut rows = Self { rows: Vec::new(), columns: (play.board.width / CELL).min(127) };
        rows.add(pile, play.floor_of_rows());
        rows
    }

    fn add(&mut self, bricks: &Bricks, floor: i32) {
        for (x, y) in
            bricks.iter().filter(|&(x, y)| (0..self.columns).contains(&(x / CELL)) && y + CELL <= floor)
        {
            let row = ((floor - y) / CELL - 1) as usize;
            self.rows.resize(self.rows.len().max(row + 1), 0);
            self.rows[row] |= 1 << (x / CELL);
        }
    }

    fn whole(&self) -> u128 {
        (1 << self.columns) - 1
    }

    fn row(&self, row: usize) -> u128 {
        self.rows.get(row).copied().unwrap_or(0)
    }

    pub fn full(&self) -> Vec<usize> {
        (0..self.rows.len()).filter(|&row| self.rows[row] == self.whole()).collect()
    }

    /// Whether this pile is the goal, with bricks placed so that a wrong shift would show.
    pub fn shows(&self, goal: Goal) -> bool {
        let full = self.full();
        let above = full.last().map_or(0, |&row| self.row(row + 1));
        match goal {
            Goal::Gap(column) => full.is_empty() && self.rows.contains(&(self.whole() & !(1 << column))),
            Goal::Clear(clearing) if Clearing::of(&full) != Some(clearing) => false,
            Goal::Clear(Clearing::Raised) => above & !self.row(full[0] - 1) != 0,
            Goal::Clear(_) => above != 0,
        }
    }

    /// The columns that are kept empty until the goal can be met.
    fn well(&self, goal: Goal) -> u128 {
        match goal {
            Goal::Gap(column) => 1 << column,
            Goal::Clear(Clearing::Together) => 3 << (self.columns - 2),
            Goal::Clear(Clearing::Apart) => 1 << (self.columns - 1),
            Goal::Clear(_) => 0,
        }
    }

    /// Low, level piles cost least, with holes only in the rows that must not fill.
    fn cost(&self, goal: Goal) -> i32 {
        let well = self.well(goal);
        if self.shows(goal) {
            return -HOPELESS;
        } else if self.rows.iter().any(|&row| row & well != 0 || row == self.whole()) {
            return HOPELESS;
        }
        let (mut roof, mut holes, mut steps, mut total) = (0, vec![0; self.rows.len().max(4)], 0, 0);
        let pairs = (self.whole() & !well) >> 1 & !well;
        for (index, &row) in self.rows.iter().enumerate().rev() {
            holes[index] = (roof & !row).count_ones() as i32;
            roof |= row;
            steps += ((roof ^ roof >> 1) & pairs).count_ones() as i32;
            total += roof.count_ones() as i32;
        }
        let is_open = |row: usize| holes[row] == 0;
        let (is_possible, wants_hole) = match goal {
            Goal::Clear(Clearing::Bottom) => (is_open(0), false),
            Goal::Clear(Clearing::Raised) => (true, is_open(0)),
            Goal::Clear(Clearing::Together) => (is_open(0) && is_open(1), false),
            Goal::Clear(Clearing::Apart) => (
                is_open(0) && (is_open(2) || is_open(3)) || is_open(1) && is_open(3),
                is_open(1) && is_open(2),
            ),
            Goal::Gap(_) => (true, false),
        };
        let holes: i32 = holes.iter().sum();
        5 * total + 25 * holes + 4 * steps + 60 * i32::from(wants_hole) + HOPELESS * i32::from(!is_possible)
    }
}

/// The best of these shapes, in the best column. `None` if the goal cannot be reached from this pile.
pub fn place(shapes: &[Bricks], goal: Goal, play: &Play) -> Option<Bricks> {
    let rows = Rows::of(&play.pile, play);
    let mut best = None;
    for shape in shapes {
        for column in 0..=(play.board.width - shape.width()) / CELL {
            let rest = shape.moved(column * CELL, 0).dropped(&play.pile, play.floor);
            let mut after = rows.clone();
            after.add(&rest, play.floor_of_rows());
            let cost = after.cost(goal) + 3 * (play.floor - rest.top());
            // A piece that lands in the sky could not be told from the next.
            if rest.top() > play.board.sky() && best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, rest));
            }
        }
    }
    best.filter(|(cost, _)| *cost < HOPELESS).map(|(_, rest)| rest)
}
