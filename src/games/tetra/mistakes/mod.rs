//! Tetra's known mistakes. Each is a stand-in program, and a sign by which a student's fault is
//! known for it whatever pieces they were dealt. A hint must be true of every fault with that sign.

mod dealing;
mod mutant;
mod piling;
mod steering;
#[cfg(test)]
mod tests;
mod walls;

use std::sync::LazyLock;

use crate::engine::mistake::{Mistake, catalogue};
use mutant::Entry;

pub static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| catalogue([mutants().collect()]));

fn mutants() -> impl Iterator<Item = Entry> {
    [dealing::mutants(), steering::mutants(), walls::mutants(), piling::mutants()].into_iter().flatten()
}
