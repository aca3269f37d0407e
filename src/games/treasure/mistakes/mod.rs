//! Mistakes that beginners make in Treasure. Each is a program with one part changed.

mod launcher;
mod mutant;
mod showing;
mod snake;
mod stand_in;
#[cfg(test)]
mod tests;
mod undoing;
mod walking;

use std::sync::LazyLock;

use crate::engine::mistake::{Mistake, catalogue};

pub static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    catalogue([
        showing::in_the_light(),
        walking::movement(),
        snake::all(),
        walking::win_lose(),
        undoing::undo(),
        showing::dark(),
        undoing::leaks(),
    ])
});
