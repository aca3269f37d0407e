//! Telling the falling piece, its ghost and the stored blocks apart.

use super::lattice::Lattice;
use super::view::{View, distance};
use crate::engine::referee::page::Moment;
use crate::games::bricks::{Cell, Grid};
use crate::games::tetris_web::piece::{Piece, difference};

/// One look at the board.
#[derive(Clone)]
pub struct Reading {
    /// Every cell in which something is drawn.
    pub blocks: Grid,
    pub view: View,
    pub moment: Moment,
    pub lattice: Lattice,
    pub has_ghost: bool,
}

impl Reading {
    /// The falling piece, if the board shows it and exactly these stored blocks.
    pub fn piece_over(&self, pile: &Grid) -> Option<Piece> {
        if !difference(pile, &self.blocks).is_empty() {
            return None;
        }
        let extra = difference(&self.blocks, pile);
        if !self.has_ghost || extra.len() <= 4 {
            return Piece::of(&extra);
        }
        // A ghost may touch the piece or lie partly under it, and may be too faint to be seen whole.
        let shapes = Piece::all().flat_map(|shape| shape.orientations());
        let from_first = |shape: Piece| {
            shape.moved(extra[0].row - shape.cells[0].row, extra[0].column - shape.cells[0].column)
        };
        shapes.map(from_first).find(|piece| {
            let ghost = piece.dropped(pile);
            let is_explained = |cell: &Cell| {
                piece.cells.contains(cell)
                    || ghost.cells.contains(cell) && self.is_unlike_all(&piece.cells, *cell)
            };
            piece.cells.iter().all(|cell| extra.contains(cell)) && extra.iter().all(is_explained)
        })
    }

    /// The falling piece and the stored blocks, if the highest thing on the board is a piece in the air.
    pub fn split(&self) -> Option<(Piece, Grid)> {
        let mut joined = vec![self.blocks.bricks().next()?.0];
        let mut next = 0;
        while let Some(&cell) = joined.get(next).filter(|_| joined.len() <= 4) {
            for beside in [cell.moved(0, -1), cell.moved(0, 1), cell.moved(1, 0), cell.moved(-1, 0)] {
                if self.blocks.brick(beside).is_some() && !joined.contains(&beside) {
                    joined.push(beside);
                }
            }
            next += 1;
        }
        let piece = Piece::of(&joined)?;
        let pile = piece.taken_from(&self.blocks);
        if piece.room(&pile) == 0 {
            return None;
        }
        Some((piece, self.ghost_of(&piece, &pile).map_or(pile.clone(), |ghost| ghost.taken_from(&pile))))
    }

    fn ghost_of(&self, piece: &Piece, rest: &Grid) -> Option<Piece> {
        let is_drawn = |ghost: &Piece| ghost.cells.iter().all(|&cell| rest.brick(cell).is_some());
        let ghost = (1..self.lattice.rows).map(|rows| piece.moved(rows, 0)).find(is_drawn)?;
        let is_where_it_would_land = piece.dropped(&ghost.taken_from(rest)) == ghost;
        (self.has_ghost && is_where_it_would_land && self.is_unlike_all(&piece.cells, ghost.cells[0]))
            .then_some(ghost)
    }

    fn is_unlike_all(&self, others: &[Cell], cell: Cell) -> bool {
        let colour = |cell| self.view.mean(self.lattice.middle(cell));
        others.iter().all(|&other| distance(colour(other), colour(cell)) > 10)
    }

    /// Where the piece is, if it is near `last` and partly on stored blocks or off the board. Only its other
    /// blocks can be seen then.
    pub fn misplaced(&self, pile: &Grid, last: &Piece) -> Option<Piece> {
        if !difference(pile, &self.blocks).is_empty() {
            return None;
        }
        let extra = difference(&self.blocks, pile);
        let is_drawn = |piece: &Piece| {
            let is_free = |cell: &&Cell| pile.contains(**cell) && pile.brick(**cell).is_none();
            let is_under =
                |cell: &Cell| piece.cells.iter().any(|own| own.column == cell.column && own.row < cell.row);
            let is_ghost =
                |cell: &Cell| self.has_ghost && is_under(cell) && self.is_unlike_all(&extra[..1], *cell);
            piece.cells.iter().filter(is_free).all(|cell| extra.contains(cell))
                && extra.iter().all(|cell| piece.cells.contains(cell) || is_ghost(cell))
        };
        let offsets = || (-2..=5).flat_map(|down| (-3..=3).map(move |right| (down, right)));
        let places = last.orientations().into_iter().flat_map(|shape| {
            offsets()
                .map(move |(down, right): (i32, i32)| (down.abs() + right.abs(), shape.moved(down, right)))
        });
        let wrong = places.filter(|(_, piece)| piece.top() >= 0 && !piece.fits(pile) && is_drawn(piece));
        wrong.min_by_key(|(distance, _)| *distance).map(|(_, piece)| piece)
    }
}
