//! Choosing where to put a piece so that rows fill.

use super::board::Board;
use super::bricks::{Bricks, CELL};

/// The best of these shapes, moved to the best column. To clear `together`, the last
/// column is kept open until two or more rows can go at once.
pub fn place(shapes: &[Bricks], pile: &Bricks, board: &Board, together: bool) -> Option<Bricks> {
    let across = |shape: &Bricks| {
        let columns = 0..=(board.width - shape.width()) / CELL;
        columns.map(|column| shape.moved(column * CELL, 0)).collect::<Vec<_>>()
    };
    let above = if pile.is_empty() { board.floor } else { pile.top() };
    shapes.iter().flat_map(across).min_by_key(|piece| {
        cost(&piece.moved(0, above - piece.height()).dropped(pile, board.floor), pile, board, together)
    })
}

/// Low, level piles without holes cost least.
fn cost(piece: &Bricks, pile: &Bricks, board: &Board, together: bool) -> i32 {
    let landed = pile.with(piece);
    let rows = landed.full_rows(board.width).len() as i32;
    let after = landed.cleared(board.width);
    let mut heights = vec![0; (board.width / CELL) as usize];
    for (x, y) in after.iter() {
        if let Some(height) = usize::try_from(x / CELL).ok().and_then(|column| heights.get_mut(column)) {
            *height = (*height).max((board.floor - y) / CELL);
        }
    }
    let total: i32 = heights.iter().sum();
    let holes = total - after.len() as i32;
    let level = &heights[..heights.len() - usize::from(together)];
    let steps: i32 = level.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    let waste = match (together, rows) {
        (true, 2..) => -1000,
        (true, _) if piece.right() == board.width => 150,
        _ => 0,
    };
    let depth = (board.floor - piece.top()) / CELL;
    5 * total + 25 * holes + 3 * steps + 4 * depth - 8 * rows + waste
}
