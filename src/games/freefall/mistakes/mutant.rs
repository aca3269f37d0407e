//! The parts from which a Freefall program with one mistake is made.

use crate::engine::mistake::GameMutant;
use crate::games::freefall::rules::{Block, EMPTY, Freefall, GameResult, State, squares};

pub type MutantProgram = GameMutant<Freefall>;

/// Decides the game after a shot. It is won unless a block is left that `counts` in its row and column.
pub fn win_unless(state: &mut State, counts: fn(usize, usize, Block) -> bool) {
    let is_left = |(row, column): (usize, usize)| {
        let block = state.map[row][column];
        block != EMPTY && counts(row, column, block)
    };
    state.result = (!squares().any(is_left)).then_some(GameResult::Won);
}

/// A shot that meets the blocks in these rows, in this order.
pub fn shoot(state: &mut State, rows: impl IntoIterator<Item = usize>) {
    shoot_with(state, rows, State::explode);
}

/// The same, where `blast` is given the row, column and radius of any TNT that it meets.
pub fn shoot_with(
    state: &mut State,
    rows: impl IntoIterator<Item = usize>,
    blast: fn(&mut State, usize, usize, usize),
) {
    let column = state.player;
    for row in rows {
        match state.map[row][column].blast_radius() {
            Some(radius) => {
                blast(state, row, column, radius);
                break;
            }
            None => state.map[row][column] = EMPTY,
        }
    }
    win_unless(state, |_, _, _| true);
}

/// The rows of all the blocks in the player's column, nearest first.
pub fn overhead(state: &State) -> std::vec::IntoIter<usize> {
    let rows = (0..state.map.len()).rev().filter(|&row| state.map[row][state.player] != EMPTY);
    rows.collect::<Vec<_>>().into_iter()
}
