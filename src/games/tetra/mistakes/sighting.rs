//! What can be told from a foul.

use crate::engine::Frame;
use crate::engine::referee::Violation;
use crate::games::tetra::referee::{Bricks, CELL};

pub struct Sighting<'a> {
    pub foul: &'a Violation,
    /// The stand-in's foul in the same case, with other pieces.
    pub own: &'a Violation,
}

/// A board of a foul. Without one, all is empty.
#[derive(Default)]
pub struct Picture {
    pub piece: Bricks,
    pub pile: Bricks,
    pub width: i32,
    pub floor: i32,
}

impl Picture {
    fn of(frame: Option<&Frame>) -> Self {
        let Some(Frame { board, .. }) = frame else { return Self::default() };
        let bricks = |glyph: char| -> Bricks {
            let rows = (0..).zip(board);
            rows.flat_map(|(y, row)| row.match_indices(glyph).map(move |(x, _)| (x as i32 * CELL, y * CELL)))
                .collect()
        };
        let width = board.first().map_or(0, String::len) as i32 * CELL;
        Self { piece: bricks('#'), pile: bricks('x'), width, floor: board.len() as i32 * CELL }
    }

    /// The pile with the piece in it.
    pub fn landed(&self) -> Bricks {
        self.pile.with(&self.piece)
    }
}

impl Sighting<'_> {
    pub fn is(&self, fault: &str) -> bool {
        self.foul.fault.code == fault
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.foul.fault.code.contains(words)
    }

    pub fn remarks(&self, words: &str) -> bool {
        self.foul.remarks.iter().any(|remark| remark.contains(words))
    }

    pub fn before(&self) -> Picture {
        Picture::of(self.foul.before.as_ref())
    }

    pub fn drawn(&self) -> Picture {
        Picture::of(self.foul.drawn.as_ref())
    }
}
