//! Mistakes that beginners make in Tetris. Each is the right game with one part done otherwise.

mod bonus;
mod landing;
mod moving;
mod mutant;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::engine::mistake::Mistake;

pub static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    let lists = [moving::gravity, landing::objects, moving::steering, landing::aftermath, bonus::all];
    lists.into_iter().flat_map(|list| list()).collect()
});
