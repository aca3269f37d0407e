//! The rules of Tetra.

use std::sync::Arc;

use super::piece::{Brick, Piece, Shape};
use crate::engine::Chance;
use crate::games::bricks::{Cell, Grid};

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 20;
/// Rows that are cleared together earn this times the square of their number.
const ROW_BONUS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The first homework: the world is one falling piece.
    Piece,
    /// The whole game, with a pile, a score and an end.
    Full,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    /// The classic seven, and then any extra ones.
    pub shapes: Vec<Shape>,
    /// The pieces, over and over. With none, they are random.
    pub pieces: Vec<Shape>,
    pub pile: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Tick,
    Left,
    Right,
    Counterclockwise,
    Clockwise,
}

/// What keeps a piece out of a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall,
    Floor,
    Pile,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub setup: Arc<Setup>,
    pub piece: Piece,
    pub pile: Grid,
    /// How many pieces came before this one.
    pub landed: usize,
    pub score: usize,
    /// The rows that the last event cleared, counted from the top.
    pub cleared: Vec<usize>,
    pub is_over: bool,
}

impl State {
    pub fn new(setup: &Setup, chance: &mut dyn Chance) -> Self {
        Self {
            piece: spawn(setup, 0, chance),
            pile: setup.pile.clone(),
            landed: 0,
            score: 0,
            cleared: Vec::new(),
            is_over: false,
            setup: Arc::new(setup.clone()),
        }
    }

    pub fn obey(&mut self, event: Event, chance: &mut dyn Chance) {
        self.cleared.clear();
        let wanted = self.wanted(event);
        if self.obstacle(&wanted).is_none() {
            self.piece = wanted;
        } else if event == Event::Tick {
            self.land(chance);
        }
    }

    /// Where an event puts the piece, if nothing is in the way.
    pub fn wanted(&self, event: Event) -> Piece {
        match event {
            Event::Tick => self.piece.moved(0, -1),
            Event::Left => self.piece.moved(-1, 0),
            Event::Right => self.piece.moved(1, 0),
            Event::Counterclockwise => self.piece.counterclockwise(),
            Event::Clockwise => self.piece.clockwise(),
        }
    }

    /// There is no ceiling, and the walls go on above the grid.
    pub fn obstacle(&self, piece: &Piece) -> Option<Obstacle> {
        if piece.bricks.iter().any(|brick| !(0..WIDTH as i32).contains(&brick.x)) {
            Some(Obstacle::Wall)
        } else if piece.bricks.iter().any(|brick| brick.y < 0) {
            Some(Obstacle::Floor)
        } else if cells(piece).any(|cell| self.pile.brick(cell).is_some()) {
            Some(Obstacle::Pile)
        } else {
            None
        }
    }

    fn land(&mut self, chance: &mut dyn Chance) {
        if self.setup.mode == Mode::Full {
            if self.piece.bricks.iter().any(|brick| brick.y >= HEIGHT as i32) {
                self.is_over = true;
                return;
            }
            self.freeze();
            self.clear_full_rows();
        }
        self.landed += 1;
        self.piece = spawn(&self.setup, self.landed, chance);
    }

    fn freeze(&mut self) {
        cells(&self.piece).for_each(|cell| self.pile.set(cell, Some(self.piece.letter)));
        self.score += self.piece.bricks.len();
    }

    fn clear_full_rows(&mut self) {
        self.cleared = self.pile.full_rows();
        self.cleared.iter().for_each(|&row| self.pile.delete_row(row));
        self.score += ROW_BONUS * self.cleared.len().pow(2);
    }
}

/// The piece that follows this many others: a shape, and then a column wholly between the walls.
fn spawn(setup: &Setup, earlier: usize, chance: &mut dyn Chance) -> Piece {
    let shape = match setup.pieces.len() {
        0 => &setup.shapes[chance.pick(setup.shapes.len())],
        given => &setup.pieces[earlier % given],
    };
    let x = chance.pick(WIDTH - shape.width() + 1);
    let y = match setup.mode {
        // The first homework's piece has at least one brick in view.
        Mode::Piece => HEIGHT - 1,
        // The full game's starts just above the top, where the pile can never be.
        Mode::Full => HEIGHT,
    };
    shape.at(x as i32, y as i32)
}

/// Where a piece's bricks are in a grid, whose rows count from the top.
pub fn cells(piece: &Piece) -> impl Iterator<Item = Cell> {
    piece.bricks.iter().map(|&Brick { x, y }| Cell { row: HEIGHT as i32 - 1 - y, column: x })
}

/// The game, as the engine knows it.
pub struct Tetra;
