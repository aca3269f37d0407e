//! Laying out a map for a plan. Many attempts come to nothing, and the caller tries again.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::walks::{Plan, SnakeStart};
use crate::engine::{Chance, ChanceExt};
use crate::games::treasure::map::{Cell, DOWN, Map, Pieces, RIGHT, Step};
use crate::games::treasure::rules::EIGHT_DIRECTIONS;

struct Site<'a> {
    rows: usize,
    columns: usize,
    walls: BTreeSet<Cell>,
    /// Cells that hold a piece, or must stay open.
    taken: BTreeSet<Cell>,
    chance: &'a mut dyn Chance,
}

/// Where the snake is, and where its start needs the lantern and the treasure.
type Den = (Cell, [Option<Cell>; 2]);

pub fn lay_out(plan: &Plan, chance: &mut dyn Chance) -> Option<Map> {
    let (rows, columns) = plan.size;
    let mut site = Site { rows, columns, walls: BTreeSet::new(), taken: BTreeSet::new(), chance };
    let (snake, mut things) = match plan.snake_start {
        SnakeStart::Open => (site.anywhere(), [None; 2]),
        SnakeStart::Corridor => site.corridor(),
        SnakeStart::Nook => site.nook()?,
        SnakeStart::Hoard => site.hoard()?,
    };
    things.rotate_left(site.chance.pick(2));
    site.taken.extend(things.into_iter().flatten().chain([snake]));
    let player = site.place(snake, plan.snake_distance.clone())?;
    let [lantern, treasure] =
        things.map(|thing| thing.or_else(|| site.place(player, plan.item_distance.clone())));
    for _ in 0..site.chance.one_of(plan.wall_runs) {
        let around = site.chance.one_of(&[player, player, snake]);
        let start = if site.chance.one_in(2) { Some(site.anywhere()) } else { site.near(around, 3) };
        site.run_of_wall(start, plan.has_diagonal_gaps);
    }
    let start = Pieces { player, snake, lantern: Some(lantern?) };
    Some(Map { rows, columns, walls: site.walls, treasure: treasure?, start })
}

impl Site<'_> {
    fn beside(&self, from: Cell, Step(down, right): Step) -> Option<Cell> {
        let to =
            Cell { row: from.row.checked_add_signed(down)?, column: from.column.checked_add_signed(right)? };
        (to.row < self.rows && to.column < self.columns).then_some(to)
    }

    fn anywhere(&mut self) -> Cell {
        let mut along = |length: usize| match self.chance.pick(6) {
            0 => 0,
            1 => length - 1,
            _ => self.chance.pick(length),
        };
        Cell { row: along(self.rows), column: along(self.columns) }
    }

    fn near(&mut self, cell: Cell, reach: usize) -> Option<Cell> {
        let mut offset = || self.chance.pick(2 * reach + 1) as isize - reach as isize;
        let step = Step(offset(), offset());
        self.beside(cell, step)
    }

    /// Takes a free cell that is this many grids away.
    fn place(&mut self, from: Cell, distance: RangeInclusive<usize>) -> Option<Cell> {
        for _ in 0..30 {
            let reach = *distance.end();
            let Some(cell) = (if reach < self.rows { self.near(from, reach) } else { Some(self.anywhere()) })
            else {
                continue;
            };
            if distance.contains(&cell.grids_away(from))
                && !self.walls.contains(&cell)
                && self.taken.insert(cell)
            {
                return Some(cell);
            }
        }
        None
    }

    /// One or two walls across the map, each with a gap at the far end from the last.
    fn corridor(&mut self) -> Den {
        let (rows, columns) = (self.rows, self.columns);
        let [is_upturned, is_mirrored] = [(); 2].map(|()| self.chance.one_in(2));
        let at = |row: usize, column: usize| Cell {
            row: if is_upturned { rows - 1 - row } else { row },
            column: if is_mirrored { columns - 1 - column } else { column },
        };
        for fold in 0..=self.chance.pick(2) {
            // A gap of two is still a gap when the map is read one cell late.
            let walled = if fold == 0 { 0..columns - 2 } else { 2..columns };
            self.walls.extend(walled.map(|column| at(2 * fold + 1, column)));
        }
        (at(0, 0), [None; 2])
    }

    /// A diagonal way out has a thing beside it, so that it does not pass between two walls.
    fn nook(&mut self) -> Option<Den> {
        let (snake, way @ Step(down, right)) = (self.anywhere(), self.chance.one_of(&EIGHT_DIRECTIONS));
        let exit = self.beside(snake, way)?;
        let thing = self.beside(snake, Step(down, 0)).filter(|_| down != 0 && right != 0);
        self.taken.extend(thing.into_iter().chain([exit]));
        self.enclose(snake);
        Some((snake, [thing, None]))
    }

    /// The one way out lies between the two things.
    fn hoard(&mut self) -> Option<Den> {
        let (snake, flip) = (self.anywhere(), self.chance.one_of(&[-1, 1]));
        let [lantern, treasure, exit] = [-1, 1, 0].map(|right| self.beside(snake, Step(flip, right)));
        self.taken.extend([lantern?, treasure?, exit?]);
        self.enclose(snake);
        Some((snake, [lantern, treasure]))
    }

    fn enclose(&mut self, cell: Cell) {
        let ring = EIGHT_DIRECTIONS.map(|step| self.beside(cell, step));
        self.walls.extend(ring.into_iter().flatten().filter(|cell| !self.taken.contains(cell)));
    }

    fn run_of_wall(&mut self, start: Option<Cell>, may_leave_diagonal_gaps: bool) {
        let (way, mut next) = (self.chance.one_of(&[RIGHT, DOWN]), start);
        for _ in 0..self.chance.one_of(&[1, 1, 2, 3, 5]) {
            let is_free = |cell: &Cell| {
                !self.taken.contains(cell)
                    && (may_leave_diagonal_gaps || !self.would_leave_a_diagonal_gap(*cell))
            };
            let Some(cell) = next.filter(is_free) else { return };
            self.walls.insert(cell);
            next = self.beside(cell, way);
        }
    }

    fn would_leave_a_diagonal_gap(&self, cell: Cell) -> bool {
        let is_wall = |step| self.beside(cell, step).is_some_and(|cell| self.walls.contains(&cell));
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(|(down, right)| {
            is_wall(Step(down, right)) && !is_wall(Step(down, 0)) && !is_wall(Step(0, right))
        })
    }
}
