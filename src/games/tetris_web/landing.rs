//! What the handout allows the stored blocks to be after a piece has landed.

use super::fault::Fault;
use super::piece::Piece;
use crate::games::bricks::{Cell, Grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The piece was stored, and filled no row.
    Stored,
    /// This many rows went, with any that falling blocks filled.
    Cleared(usize),
    Wrong(Fault),
    /// Neither right nor a known fault, so the board may have been misread.
    Unexplained,
}

/// `landed` is where the piece should have come to rest on `before`.
pub fn judge(before: &Grid, landed: &Piece, after: &Grid) -> Outcome {
    let stacked = landed.stored_in(before);
    let full = stacked.full_rows();
    if *after == stacked {
        return if full == before.full_rows() { Outcome::Stored } else { Outcome::Wrong(Fault::NotCleared) };
    }
    let height = before.height() as i32;
    let is_stored_at = |rows: i32| landed.moved(rows, 0).stored_in(before) == *after;
    let may_have_sunk = (1..height - landed.bottom()).any(is_stored_at);
    if after == before {
        return if may_have_sunk { Outcome::Unexplained } else { Outcome::Wrong(Fault::Vanished) };
    } else if may_have_sunk {
        return Outcome::Wrong(Fault::FellThrough);
    } else if (-landed.top()..0).any(is_stored_at) {
        return Outcome::Wrong(Fault::StoppedInTheAir);
    }

    let lost: Vec<i32> = columns(&stacked)
        .iter()
        .zip(columns(after))
        .map(|(was, is)| was.len() as i32 - is.len() as i32)
        .collect();
    if full.is_empty() {
        let held = |row: i32| {
            (0..lost.len() as i32)
                .map(|column| stacked.brick(Cell { row, column }).is_some().into())
                .collect::<Vec<i32>>()
        };
        let is_most_of_a_row =
            lost.iter().sum::<i32>() >= lost.len() as i32 - 2 && (0..height).any(|row| held(row) == lost);
        return if is_most_of_a_row { Outcome::Wrong(Fault::ClearedTooSoon) } else { Outcome::Unexplained };
    }
    if lost[0] < 1 || lost.iter().any(|&blocks| blocks != lost[0]) {
        return Outcome::Unexplained;
    }
    let cleared = lost[0] as usize;
    if cleared < full.len() {
        return Outcome::Wrong(Fault::SomeRowsStay { full: full.len(), cleared });
    }
    if has_settled(stacked, after) { Outcome::Cleared(cleared) } else { Outcome::Wrong(Fault::NotSettled) }
}

/// Blocks may fall by rows, in joined groups, as the pieces that they were, or one by one. Each of those
/// leaves every block in its column, and at least as low as taking the full rows out would.
fn has_settled(mut stacked: Grid, after: &Grid) -> bool {
    stacked.full_rows().into_iter().for_each(|row| stacked.delete_row(row));
    let is_as_low = |(highest, drawn): (&Vec<i32>, Vec<i32>)| {
        highest.iter().zip(drawn).all(|(&highest, row)| row >= highest)
    };
    columns(&stacked).iter().zip(columns(after)).all(is_as_low)
}

/// The rows of each column's blocks, from the top.
fn columns(pile: &Grid) -> Vec<Vec<i32>> {
    let mut columns = vec![Vec::new(); pile.width()];
    pile.bricks().for_each(|(cell, _)| columns[cell.column as usize].push(cell.row));
    columns
}
