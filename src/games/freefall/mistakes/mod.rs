//! Freefall's known mistakes, by the stages of the handout. Storms and printing have their own files.

/// The game, with one kind of command carried out in another way.
macro_rules! on {
    ($command:pat, |$state:ident| $instead:expr) => {
        GameMutant::<Freefall> {
            step: |mut game, &command, _| {
                let $state = &mut game;
                match command {
                    $command => $instead,
                    _ => $state.obey(command),
                }
                game
            },
            ..GameMutant::NONE
        }
    };
}

mod family;
mod printing;
mod stage1;
mod stage2;
mod stage3;
mod stage4;
mod storms;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::rules::{Block, EMPTY, GameResult, State};
use crate::engine::mistake::{Mistake, Mutant};

pub fn all() -> &'static [Mistake] {
    static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let parts = [stage1::all, stage2::all, stage3::all, stage4::all, storms::all, printing::all];
        parts.into_iter().flat_map(|part| part()).collect()
    });
    &ALL
}

fn mistake(
    topic: &'static str,
    name: &'static str,
    hint: &'static str,
    flaw: impl Mutant + 'static,
) -> Mistake {
    Mistake { name, topic, hint, flaw: Box::new(flaw) }
}

/// Decides the game after a shot. It is won unless a block is left that `counts` in its row and column.
fn win_unless(state: &mut State, counts: fn(usize, usize, Block) -> bool) {
    let is_left = |(row, column): (usize, usize)| {
        let block = state.map[row][column];
        block != EMPTY && counts(row, column, block)
    };
    state.result = (!super::rules::squares().any(is_left)).then_some(GameResult::Won);
}

/// A shot that meets the blocks in these rows, in this order.
fn shoot(state: &mut State, rows: impl IntoIterator<Item = usize>) {
    shoot_with(state, rows, State::explode);
}

/// The same, where `blast` is given the row, column and radius of any TNT that it meets.
fn shoot_with(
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
fn overhead(state: &State) -> std::vec::IntoIter<usize> {
    let rows = (0..state.map.len()).rev().filter(|&row| state.map[row][state.player] != EMPTY);
    rows.collect::<Vec<_>>().into_iter()
}
