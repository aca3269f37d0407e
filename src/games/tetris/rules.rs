//! The rules of Tetris, item by item as the lab lists them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::clearing::{Clear, clear_full_rows};
use super::piece::{Piece, SHAPES, Shape};
use crate::engine::Chance;
use crate::games::bricks::{Cell, DEBRIS, Grid};

/// Pixels per block.
pub const SIZES: RangeInclusive<usize> = 10..=30;
pub const SIZE_STEP: usize = 5;
pub const LEVELS: RangeInclusive<usize> = 1..=10;
pub const ROWS_PER_LEVEL: usize = 10;
/// Every new piece lies within this many rows of the top.
pub const ENTRY_ROWS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The grid of the first game, unless there are mountains.
    pub pile: Grid,
    /// The pieces, over and over. With none, they are random.
    pub pieces: Vec<Shape>,
    pub clear: Clear,
    pub size: usize,
    pub mountains: bool,
    pub level: usize,
    /// Whether a row scores the level, instead of 1.
    pub multiply: bool,
    /// In the order in which they are printed.
    pub show: Vec<Extra>,
}

/// A part of the frame that only some cases ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    Size,
    Level,
    Next,
    Effects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Tick,
    Up,
    Down,
    Left,
    Right,
    Rotate,
    Bigger,
    Smaller,
    Faster,
    Slower,
    Wait { milliseconds: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub setup: Arc<Setup>,
    pub grid: Grid,
    pub piece: Piece,
    pub next: Shape,
    /// How many pieces have been chosen.
    chosen: usize,
    pub gravity: bool,
    pub score: usize,
    /// How many rows this game has cleared.
    pub rows: usize,
    pub size: usize,
    pub level: usize,
    /// The milliseconds of waiting that have not yet made a tick.
    pub clock: usize,
    pub effects: Effects,
}

/// What happened during the last event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// A piece landed.
    pub shake: bool,
    /// These rows were cleared.
    pub exploded: Vec<usize>,
    pub game_over: bool,
}

impl State {
    pub fn new(setup: &Setup, chance: &mut dyn Chance) -> Self {
        let mut grid = setup.pile.clone();
        if setup.mountains {
            raise_mountains(&mut grid, chance);
        }
        Self {
            piece: Piece::at_top(choose(setup, 0, chance), grid.width()),
            next: choose(setup, 1, chance),
            chosen: 2,
            grid,
            gravity: true,
            score: 0,
            rows: 0,
            size: setup.size,
            level: setup.level,
            clock: 0,
            effects: Effects::default(),
            setup: Arc::new(setup.clone()),
        }
    }

    pub fn obey(&mut self, event: Event, chance: &mut dyn Chance) {
        self.effects = Effects::default();
        match event {
            Event::Tick => self.tick(chance),
            Event::Up => self.gravity = false,
            Event::Down if self.gravity => self.piece = self.dropped(),
            Event::Down => self.gravity = true,
            Event::Left => self.move_if_it_fits(self.piece.moved(0, -1)),
            Event::Right => self.move_if_it_fits(self.piece.moved(0, 1)),
            Event::Rotate => self.move_if_it_fits(self.piece.turned()),
            Event::Bigger => self.size = within(SIZES, self.size + SIZE_STEP),
            Event::Smaller => self.size = within(SIZES, self.size - SIZE_STEP),
            Event::Faster => self.level = within(LEVELS, self.level + 1),
            Event::Slower => self.level = within(LEVELS, self.level - 1),
            Event::Wait { milliseconds } => self.wait(milliseconds, chance),
        }
    }

    // Gravity

    pub fn tick(&mut self, chance: &mut dyn Chance) {
        if !self.gravity {
            return;
        }
        let lower = self.piece.moved(1, 0);
        if self.fits(lower) {
            self.piece = lower;
        } else {
            self.land(chance);
        }
    }

    /// The piece, as far down as it can go.
    pub fn dropped(&self) -> Piece {
        let mut piece = self.piece;
        while self.fits(piece.moved(1, 0)) {
            piece = piece.moved(1, 0);
        }
        piece
    }

    // Non-overlapping, and fail-safe interaction

    pub fn is_inside(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.grid.contains(cell))
    }

    pub fn fits(&self, piece: Piece) -> bool {
        self.is_inside(piece) && piece.cells().into_iter().all(|cell| self.grid.brick(cell).is_none())
    }

    pub fn move_if_it_fits(&mut self, piece: Piece) {
        if self.fits(piece) {
            self.piece = piece;
        }
    }

    // More objects

    pub fn land(&mut self, chance: &mut dyn Chance) {
        self.settle();
        self.bring_next(chance);
    }

    /// A landing, up to where the next piece comes.
    pub fn settle(&mut self) {
        self.store_piece();
        let cleared = clear_full_rows(&mut self.grid, self.setup.clear);
        self.keep_score(cleared);
    }

    pub fn store_piece(&mut self) {
        for cell in self.piece.cells() {
            self.grid.set(cell, Some(self.piece.shape.letter));
        }
        self.effects.shake = true;
    }

    /// The next piece, where it will appear.
    pub fn entering(&self) -> Piece {
        Piece::at_top(self.next, self.grid.width())
    }

    pub fn bring_next(&mut self, chance: &mut dyn Chance) {
        self.piece = self.entering();
        if !self.fits(self.piece) {
            self.start_anew(chance);
        }
        // Choosing after any new mountains gives the same draws as a program that never looks ahead.
        self.next = choose(&self.setup, self.chosen, chance);
        self.chosen += 1;
    }

    // Keeping score

    pub fn keep_score(&mut self, cleared: Vec<usize>) {
        self.score += cleared.len() * if self.setup.multiply { self.level } else { 1 };
        let rows = self.rows + cleared.len();
        self.level = within(LEVELS, self.level + rows / ROWS_PER_LEVEL - self.rows / ROWS_PER_LEVEL);
        self.rows = rows;
        self.effects.exploded.extend(cleared);
    }

    // Game over, and a new game

    pub fn start_anew(&mut self, chance: &mut dyn Chance) {
        self.grid = Grid::empty(self.grid.width(), self.grid.height());
        if self.setup.mountains {
            raise_mountains(&mut self.grid, chance);
        }
        (self.score, self.rows, self.level) = (0, 0, self.setup.level);
        self.effects.game_over = true;
    }

    // The level of difficulty

    /// The milliseconds between ticks.
    pub fn delay(&self) -> usize {
        880 - 80 * self.level
    }

    fn wait(&mut self, milliseconds: usize, chance: &mut dyn Chance) {
        self.clock += milliseconds;
        while self.take_delay() {
            self.tick(chance);
        }
    }

    /// Takes one delay off the clock, if it holds that much.
    pub fn take_delay(&mut self) -> bool {
        self.clock.checked_sub(self.delay()).map(|rest| self.clock = rest).is_some()
    }
}

/// The piece that follows this many others.
fn choose(setup: &Setup, earlier: usize, chance: &mut dyn Chance) -> Shape {
    match setup.pieces.len() {
        0 => SHAPES[chance.pick(SHAPES.len())],
        given => setup.pieces[earlier % given],
    }
}

/// Non-empty initialisation: a random walk of heights, with one cleft so that no row is full.
fn raise_mountains(grid: &mut Grid, chance: &mut dyn Chance) {
    let peak = grid.height() / 4;
    let mut heights = vec![1 + chance.pick(peak)];
    for column in 1..grid.width() {
        heights.push(within(1..=peak, heights[column - 1] + chance.pick(3) - 1));
    }
    heights[chance.pick(grid.width())] = 0;
    for (column, height) in (0..).zip(heights) {
        for row in grid.height() - height..grid.height() {
            grid.set(Cell { row: row as i32, column }, Some(DEBRIS));
        }
    }
}

fn within(range: RangeInclusive<usize>, number: usize) -> usize {
    number.clamp(*range.start(), *range.end())
}

/// The game, as the engine knows it.
pub struct Tetris;
