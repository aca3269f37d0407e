//! The stored blocks that a script starts on.

use super::features::{self, Features, Watch, is_settled};
use crate::engine::{Chance, ChanceExt};
use crate::games::bricks::{Cell, DEBRIS, Grid};
use crate::games::tetris::piece::Piece;
use crate::games::tetris::rules::{ENTRY_ROWS, Setup};

const ATTEMPTS: usize = 10;

/// `setup` has an empty pile, which is also the answer when no other is wanted or found.
pub fn choose(focus: &str, setup: &Setup, seed: u64, allowed: Features, chance: &mut dyn Chance) -> Grid {
    let empty = &setup.pile;
    if setup.mountains || !allowed.contains(features::BLOCKS) || chance.one_in(5) {
        return empty.clone();
    }
    let first = Watch::start(setup, seed).state.piece;
    for _ in 0..ATTEMPTS {
        let mut pile = match focus {
            "score" | "effects" | "rulings" => trap(empty, first, allowed, chance),
            "levels" | "game-over" if allowed.contains(features::CLEARING) && chance.one_in(2) => {
                trap(empty, first, allowed, chance)
            }
            "levels" => break,
            "game-over" => towers(empty, empty.height(), chance),
            _ => towers(empty, empty.height() * 2 / 3, chance),
        };
        (0..ENTRY_ROWS).for_each(|row| pile.empty_row(row));
        if pile.full_rows().is_empty() && (allowed.contains(features::UNSUPPORTED) || is_settled(&pile)) {
            return pile;
        }
    }
    empty.clone()
}

/// Columns of blocks, some with a ledge that a piece can slide under.
fn towers(empty: &Grid, tallest: usize, chance: &mut dyn Chance) -> Grid {
    let (mut pile, floor) = (empty.clone(), empty.height() as i32);
    for _ in 0..1 + chance.pick(empty.width() / 2) {
        let top =
            Cell { row: floor - 1 - chance.pick(tallest) as i32, column: chance.pick(empty.width()) as i32 };
        let side = chance.one_of(&[-1, 1]);
        let ledge = (0..chance.pick(4) as i32).map(|reach| top.moved(0, side * reach));
        (top.row..floor)
            .map(|row| Cell { row, ..top })
            .chain(ledge)
            .for_each(|cell| pile.set(cell, Some(DEBRIS)));
    }
    pile
}

/// Rows that `piece` completes, over rows with a gap or two, and under loose blocks that may fall into those.
fn trap(empty: &Grid, mut piece: Piece, allowed: Features, chance: &mut dyn Chance) -> Grid {
    let (mut pile, width, floor) = (empty.clone(), empty.width() as i32, empty.height() as i32);
    if allowed.contains(features::TURNING) {
        piece = (0..chance.pick(4)).fold(piece, |piece, _| piece.turned());
    }
    let span = |of: fn(Cell) -> i32, piece: Piece| {
        piece
            .cells()
            .into_iter()
            .map(of)
            .fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at), high.max(at)))
    };
    let ((left, right), (_, lowest)) = (span(|cell| cell.column, piece), span(|cell| cell.row, piece));
    let across = chance.pick((width - right + left) as usize) as i32 - left;
    piece = piece.moved(floor - 1 - lowest - chance.one_of(&[0, 1, 1, 2]), across);
    let (top, bottom) = span(|cell| cell.row, piece);
    let clear_of_piece =
        Vec::from_iter((0..width).filter(|column| !(left..=right).contains(&(column - across))));
    let gap = if clear_of_piece.is_empty() { 0 } else { chance.one_of(&clear_of_piece) };
    let is_in_the_way =
        |at: Cell| piece.cells().iter().any(|cell| cell.column == at.column && cell.row >= at.row);

    for row in top - chance.one_of(&[0, 1, 1, 1, 2, 3])..floor {
        let other_gap = (chance.one_in(5)).then(|| chance.pick(width as usize) as i32);
        let mut cells = (0..width).map(|column| Cell { row, column });
        let can_fill = row >= top && cells.all(|cell| !is_in_the_way(cell) || piece.cells().contains(&cell));
        for column in 0..width {
            let is_filled = match row {
                _ if row > bottom => column != gap && Some(column) != other_gap,
                _ if can_fill => row == bottom || Some(column) != other_gap,
                _ if column == gap => !chance.one_in(4),
                _ => chance.one_in(if column.abs_diff(gap) == 1 { 8 } else { 3 }),
            };
            let cell = Cell { row, column };
            pile.set(cell, (is_filled && !is_in_the_way(cell)).then_some(DEBRIS));
        }
    }
    if !allowed.contains(features::UNSUPPORTED) {
        knock_off_strays(&mut pile, bottom);
    }
    pile
}

/// Above this row, keeps only the blocks that stand on another, or beside one that does.
fn knock_off_strays(pile: &mut Grid, above: i32) {
    for row in (0..above).rev() {
        let stands = |cell: Cell| pile.brick(cell).is_some() && pile.brick(cell.moved(1, 0)).is_some();
        let cells = (0..pile.width() as i32).map(|column| Cell { row, column });
        let strays: Vec<Cell> =
            cells.filter(|cell| !(-1..=1).any(|side| stands(cell.moved(0, side)))).collect();
        strays.into_iter().for_each(|cell| pile.set(cell, None));
    }
}
