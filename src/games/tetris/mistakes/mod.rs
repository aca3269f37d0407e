//! Mistakes that beginners make in Tetris. Each is the right game with one part done otherwise.

mod bonus;
mod landing;
mod moving;
mod mutant;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::engine::mistake::Mistake;

pub fn all() -> &'static [Mistake] {
    static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let topics = [
            moving::gravity,
            landing::objects,
            moving::overlap,
            moving::walls,
            landing::score,
            landing::game_over,
            bonus::size,
            bonus::mountains,
            bonus::levels,
            bonus::effects,
            bonus::next,
        ];
        topics.into_iter().flat_map(|topic| topic()).collect()
    });
    &ALL
}
