//! Starting piles that make something rare likely.

use super::draft::Row;
use crate::engine::{Chance, ChanceExt};
use crate::games::tetra::piece::Piece;
use crate::games::tetra::rules::WIDTH;

/// Columns of these heights.
fn skyline(heights: [usize; WIDTH]) -> Vec<Row> {
    let top = heights.into_iter().max().unwrap_or(0);
    (0..top).rev().map(|y| heights.map(|height| y < height)).collect()
}

/// A few columns of up to `tallest` bricks, to be pushed against or landed on.
pub fn towers(shortest: usize, tallest: usize, chance: &mut dyn Chance) -> Vec<Row> {
    let mut heights = [0; WIDTH];
    for _ in 0..=chance.pick(3) {
        heights[chance.pick(WIDTH)] = shortest + chance.pick(tallest - shortest + 1);
    }
    skyline(heights)
}

/// Rows that this piece completes when it falls straight down. Some get a further gap, so
/// that the full ones may lie apart, and there may be rows beneath them and bricks above.
pub fn socket(piece: &Piece, chance: &mut dyn Chance) -> Vec<Row> {
    let heights = || piece.bricks.iter().map(|brick| brick.y);
    let is_in_its_way =
        |x: usize, y: i32| piece.bricks.iter().any(|brick| brick.x == x as i32 && brick.y <= y);
    let (bottom, top) = (heights().min().unwrap_or(0), heights().max().unwrap_or(0));
    let mut rows = Vec::new();
    for y in (bottom - chance.pick(3) as i32..=top + chance.pick(2) as i32).rev() {
        let mut row: Row = std::array::from_fn(|x| !is_in_its_way(x, y) && (y <= top || chance.one_in(3)));
        if y < bottom || chance.one_in(5) {
            row[chance.pick(WIDTH)] = false;
        }
        rows.push(row);
    }
    rows
}
