//! Choosing where to put a piece, so that rows fill.

use super::piece::{Piece, top_row};
use crate::games::bricks::{Cell, Grid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    AnyRow,
    /// Keep the last column open while that is safe, for a piece that fills several rows at once.
    SeveralRows,
}

/// `shape` in every column, with its top in the same row.
pub fn across(shape: Piece, pile: &Grid) -> impl Iterator<Item = Piece> {
    (0..=pile.width() as i32 - shape.width()).map(move |left| shape.placed(shape.top(), left))
}

/// The best of these pieces, each of which has come to rest on `pile`.
pub fn best(landed: impl Iterator<Item = Piece>, pile: &Grid, aim: Aim) -> Option<Piece> {
    let rows: Vec<u64> = (0..pile.height() as i32).map(|row| bits(pile, row)).collect();
    let is_safe = 2 * top_row(pile) > pile.height() as i32 + 2;
    landed.max_by_key(|piece| worth(piece, rows.clone(), pile.width(), aim == Aim::SeveralRows && is_safe))
}

fn bits(pile: &Grid, row: i32) -> u64 {
    (0..pile.width() as i32)
        .filter(|&column| pile.brick(Cell { row, column }).is_some())
        .map(|column| 1 << column)
        .sum()
}

/// Low, even piles without holes or deep wells are worth most.
fn worth(piece: &Piece, mut rows: Vec<u64>, width: usize, saves_rows: bool) -> i32 {
    let (full, height) = ((1_u64 << width) - 1, rows.len() as i32);
    let were_full = rows.iter().filter(|&&row| row == full).count() as i32;
    piece.cells.iter().for_each(|cell| rows[cell.row as usize] |= 1 << cell.column);
    rows.retain(|&row| row != full);
    let cleared = height - rows.len() as i32 - were_full;

    let kept_open = if saves_rows { 1 << (width - 1) } else { 0 };
    let (mut edges, mut steps, mut holes, mut wells) = (0, 0, 0, 0);
    let (mut above, mut covered, mut depths) = (0, 0, vec![0; width]);
    for row in rows.into_iter().skip_while(|&row| row == 0).map(|row| row | kept_open) {
        let walled = row << 1 | 1 | 1 << (width + 1);
        edges += ((walled ^ walled >> 1) & (full << 1 | 1)).count_ones() as i32 - 2;
        steps += (row ^ above).count_ones() as i32;
        holes += (covered & !row).count_ones() as i32;
        let narrow = !row & walled & walled >> 2;
        for (column, depth) in depths.iter_mut().enumerate() {
            *depth = if narrow >> column & 1 == 1 { *depth + 1 } else { 0 };
            wells += *depth;
        }
        (above, covered) = (row, covered | row);
    }
    steps += (full & !above).count_ones() as i32;
    let for_rows = match cleared {
        2.. => 600,
        _ if saves_rows && piece.right() == width as i32 - 1 => -400,
        _ => 60 * cleared,
    };
    for_rows + 22 * (piece.top() + piece.bottom()) - 32 * edges - 93 * steps - 79 * holes - 34 * wells
}
