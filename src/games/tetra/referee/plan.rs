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
    let outline = Outline::of(pile, board);
    shapes.iter().flat_map(across).min_by_key(|piece| {
        let piece = piece.moved(0, above - piece.height()).dropped(pile, board.floor);
        let mut after = outline.clone();
        after.add(&piece, board);
        if after.fullest_row < board.width / CELL {
            return cost(&piece, &after, 0, board, together);
        }
        let landed = pile.with(&piece);
        let rows = landed.full_rows(board.width).len() as i32;
        cost(&piece, &Outline::of(&landed.cleared(board.width), board), rows, board, together)
    })
}

/// All that matters about a pile, in a form that is quick to add a piece to.
#[derive(Clone)]
struct Outline {
    heights: Vec<i32>,
    bricks: i32,
    /// The bricks in each row, from the floor up, and the most in any.
    rows: Vec<i32>,
    fullest_row: i32,
}

impl Outline {
    fn of(pile: &Bricks, board: &Board) -> Self {
        let heights = vec![0; (board.width / CELL) as usize];
        let mut outline =
            Self { heights, bricks: 0, rows: vec![0; (board.floor / CELL) as usize + 1], fullest_row: 0 };
        outline.add(pile, board);
        outline
    }

    fn add(&mut self, bricks: &Bricks, board: &Board) {
        self.bricks += bricks.len() as i32;
        for (x, y) in bricks.iter() {
            let up = (board.floor - y) / CELL;
            if let Some(height) =
                usize::try_from(x / CELL).ok().and_then(|column| self.heights.get_mut(column))
            {
                *height = (*height).max(up);
            }
            let row = &mut self.rows[up.clamp(0, board.floor / CELL) as usize];
            *row += 1;
            self.fullest_row = self.fullest_row.max(*row);
        }
    }
}

/// Low, level piles without holes cost least. `after` is the pile once the piece has cleared `rows`.
fn cost(piece: &Bricks, after: &Outline, rows: i32, board: &Board, together: bool) -> i32 {
    let heights = &after.heights;
    let total: i32 = heights.iter().sum();
    let holes = total - after.bricks;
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
