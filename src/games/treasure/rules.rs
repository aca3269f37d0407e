//! The rules of Treasure, with the handout's section numbers.
//!
//! Each rule is a function of the map and the pieces alone, so that it can be asked of
//! any board, such as one that a program drew. [`State`] only puts them in order.

use std::sync::Arc;

use super::history::History;
use super::map::{Cell, DOWN, LEFT, Map, Pieces, RIGHT, Step, Tile, UP};
use crate::engine::Chance;

pub const SIGHT: usize = 3;
pub const SIGHT_WITH_LANTERN: usize = 6;

/// In reading order, which is the order that a draw chooses from.
pub const EIGHT_DIRECTIONS: [Step; 8] =
    [Step(-1, -1), UP, Step(-1, 1), LEFT, RIGHT, Step(1, -1), DOWN, Step(1, 1)];

/// One key press, which need not be a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub char);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Step),
    Undo,
}

impl Key {
    /// 3.6.1: five lower-case keys are commands, and any other is ignored.
    pub fn command(self) -> Option<Command> {
        match self.0 {
            'w' => Some(Command::Move(UP)),
            's' => Some(Command::Move(DOWN)),
            'a' => Some(Command::Move(LEFT)),
            'd' => Some(Command::Move(RIGHT)),
            'u' => Some(Command::Undo),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won,
    Lost,
}

/// 3.6.1 and 3.7: the player moves one cell, and takes the lantern if it is there.
/// A step into a wall or the border is no move at all.
pub fn move_player(map: &Map, pieces: Pieces, step: Step) -> Option<Pieces> {
    let player = map.open_neighbour(pieces.player, step)?;
    Some(Pieces { player, lantern: pieces.lantern.filter(|&lantern| lantern != player), ..pieces })
}

/// 3.6.2: reaching the treasure wins, and sharing a cell with the snake loses.
pub fn result(map: &Map, pieces: Pieces) -> Option<GameResult> {
    if pieces.player == map.treasure {
        Some(GameResult::Won)
    } else if pieces.player == pieces.snake {
        Some(GameResult::Lost)
    } else {
        None
    }
}

/// 3.6.3: the snake eats a player who has moved to any of its eight neighbours.
pub fn bites(snake: Cell, player: Cell) -> bool {
    snake.grids_away(player) == 1
}

/// 3.6.3 and 3.10: the snake's neighbours, less the border, walls, treasure and lantern.
pub fn snake_steps(map: &Map, pieces: Pieces) -> Vec<Cell> {
    let neighbours = EIGHT_DIRECTIONS.into_iter().filter_map(|step| map.open_neighbour(pieces.snake, step));
    neighbours.filter(|&cell| cell != map.treasure && Some(cell) != pieces.lantern).collect()
}

/// 3.6.3: what the snake does once the player has moved. Only a random step uses a draw.
pub fn move_snake(map: &Map, pieces: Pieces, chance: &mut dyn Chance) -> Pieces {
    let steps = snake_steps(map, pieces);
    let snake = if result(map, pieces).is_some() {
        pieces.snake
    } else if bites(pieces.snake, pieces.player) {
        pieces.player
    } else if steps.is_empty() {
        pieces.snake
    } else {
        steps[chance.pick(steps.len())]
    };
    Pieces { snake, ..pieces }
}

/// 3.7: how far the player sees in the dark.
pub fn sight(pieces: Pieces) -> usize {
    if pieces.lantern.is_some() { SIGHT } else { SIGHT_WITH_LANTERN }
}

/// 3.7: whether the player sees a cell in the dark. Walls hide nothing.
pub fn is_visible(pieces: Pieces, cell: Cell) -> bool {
    pieces.player.manhattan_distance(cell) <= sight(pieces)
}

/// 3.2: a way of starting the program that gets a message instead of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misuse {
    NoArgument,
    TwoArguments,
    MissingFile,
}

pub struct Setup {
    pub map: Arc<Map>,
    pub dark: bool,
    pub misuse: Option<Misuse>,
}

#[derive(Clone)]
pub struct State {
    pub map: Arc<Map>,
    pub dark: bool,
    pub misuse: Option<Misuse>,
    pub pieces: Pieces,
    history: History,
}

impl State {
    pub fn new(Setup { map, dark, misuse }: &Setup) -> Self {
        Self {
            map: Arc::clone(map),
            dark: *dark,
            misuse: *misuse,
            pieces: map.start,
            history: History::default(),
        }
    }

    pub fn press(&mut self, key: Key, chance: &mut dyn Chance) {
        match key.command() {
            Some(Command::Move(step)) => {
                if let Some(moved) = move_player(&self.map, self.pieces, step) {
                    self.history.push(self.pieces);
                    self.pieces = move_snake(&self.map, moved, chance);
                }
            }
            // 3.8: back to before the latest move, unless the game is at its start.
            Some(Command::Undo) => self.pieces = self.history.pop().unwrap_or(self.pieces),
            None => {}
        }
    }

    pub fn result(&self) -> Option<GameResult> {
        result(&self.map, self.pieces)
    }

    /// How many moves have been made and not undone.
    pub fn moves(&self) -> usize {
        self.history.depth()
    }

    /// What the player sees in a cell, unless the dark hides it.
    pub fn seen(&self, cell: Cell) -> Option<Tile> {
        (!self.dark || is_visible(self.pieces, cell)).then(|| self.map.tile(self.pieces, cell))
    }
}

/// The game, as the engine knows it.
pub struct Treasure;

/// The name of both the option and the build that it picks.
pub const DARK: &str = "dark";
