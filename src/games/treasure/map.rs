//! The grid that a game is played on, and what stands on it at the start.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A place on the map, counted from 0 at the top left. The border is outside the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    /// Rows apart plus columns apart.
    pub fn manhattan_distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// How many steps apart, where a step may be diagonal.
    pub fn grids_away(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.column.abs_diff(other.column))
    }
}

/// One step: rows down and columns right, each from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(pub isize, pub isize);

pub const UP: Step = Step(-1, 0);
pub const DOWN: Step = Step(1, 0);
pub const LEFT: Step = Step(0, -1);
pub const RIGHT: Step = Step(0, 1);

pub fn direction_name(Step(down, right): Step) -> &'static str {
    match (down.signum(), right.signum()) {
        (-1, -1) => "up and left",
        (-1, 0) => "up",
        (-1, _) => "up and right",
        (0, -1) => "left",
        (0, _) => "right",
        (_, -1) => "down and left",
        (_, 0) => "down",
        _ => "down and right",
    }
}

/// What a cell holds. Each is numbered as a map file numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty = 0,
    Wall = 1,
    Lantern = 2,
    Player = 3,
    Snake = 4,
    Treasure = 5,
}

/// Everything that a move can change, and so everything that an undo restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    pub player: Cell,
    pub snake: Cell,
    /// Where the lantern lies, until the player takes it.
    pub lantern: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub rows: usize,
    pub columns: usize,
    pub walls: BTreeSet<Cell>,
    pub treasure: Cell,
    pub start: Pieces,
}

impl Map {
    /// The cells of one row, from the left.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell> + use<> {
        (0..self.columns).map(move |column| Cell { row, column })
    }

    /// The cell one step away, unless that is a wall or the border.
    pub fn open_neighbour(&self, from: Cell, Step(down, right): Step) -> Option<Cell> {
        let to =
            Cell { row: from.row.checked_add_signed(down)?, column: from.column.checked_add_signed(right)? };
        (to.row < self.rows && to.column < self.columns && !self.walls.contains(&to)).then_some(to)
    }

    /// What is uppermost in a cell: the snake covers the player, who covers the treasure.
    pub fn tile(&self, pieces: Pieces, cell: Cell) -> Tile {
        match cell {
            _ if cell == pieces.snake => Tile::Snake,
            _ if cell == pieces.player => Tile::Player,
            _ if cell == self.treasure => Tile::Treasure,
            _ if Some(cell) == pieces.lantern => Tile::Lantern,
            _ if self.walls.contains(&cell) => Tile::Wall,
            _ => Tile::Empty,
        }
    }

    /// A map of this many rows and columns, with everything in a new place.
    pub fn rearranged(&self, (rows, columns): (usize, usize), place: impl Fn(Cell) -> Cell) -> Self {
        let Pieces { player, snake, lantern } = self.start;
        let start = Pieces { player: place(player), snake: place(snake), lantern: lantern.map(&place) };
        let walls = self.walls.iter().copied().map(&place).collect();
        Self { rows, columns, walls, treasure: place(self.treasure), start }
    }

    /// What a program reads if it takes the wall count for the first cell. The last cell falls off the map.
    pub fn one_cell_late(&self) -> Self {
        self.rearranged((self.rows, self.columns), |cell| {
            let index = cell.row * self.columns + cell.column + 1;
            Cell { row: index / self.columns, column: index % self.columns }
        })
    }

    /// The fewest moves from the player's start to each cell in reach. A route may
    /// end at one of `dead_ends`, but not pass through it.
    pub fn walking_distances(&self, dead_ends: &[Cell]) -> BTreeMap<Cell, usize> {
        let mut distances = BTreeMap::from([(self.start.player, 0)]);
        let mut queue = VecDeque::from([(self.start.player, 0)]);
        while let Some((from, distance)) = queue.pop_front() {
            for to in [UP, DOWN, LEFT, RIGHT].into_iter().filter_map(|step| self.open_neighbour(from, step)) {
                distances.entry(to).or_insert_with(|| {
                    queue.extend((!dead_ends.contains(&to)).then_some((to, distance + 1)));
                    distance + 1
                });
            }
        }
        distances
    }
}
