//! The positions that undo goes back through.

use std::rc::Rc;

use super::map::Pieces;

/// A stack whose clones share their entries, so that a clone costs the same at any depth.
#[derive(Clone, Default)]
pub struct History {
    latest: Option<Rc<Entry>>,
    depth: usize,
}

struct Entry {
    pieces: Pieces,
    earlier: Option<Rc<Entry>>,
}

impl History {
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn push(&mut self, pieces: Pieces) {
        self.latest = Some(Rc::new(Entry { pieces, earlier: self.latest.take() }));
        self.depth += 1;
    }

    pub fn pop(&mut self) -> Option<Pieces> {
        let entry = self.latest.take()?;
        self.latest.clone_from(&entry.earlier);
        self.depth -= 1;
        Some(entry.pieces)
    }
}

/// The default would recurse once for each entry, and overflow the stack after a long game.
impl Drop for History {
    fn drop(&mut self) {
        while let Some(entry) = self.latest.take().and_then(Rc::into_inner) {
            self.latest = entry.earlier;
        }
    }
}
