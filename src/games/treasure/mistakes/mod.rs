//! Mistakes that beginners make in Treasure. Each is a program with one habit changed.

mod program;
mod proof;
mod showing;
mod snake;
#[cfg(test)]
mod tests;
mod walking;

use std::sync::LazyLock;

use crate::engine::mistake::Mistake;
use program::Habits;

pub fn all() -> &'static [Mistake] {
    static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let topics = [
            showing::map,
            showing::redraw,
            walking::movement,
            snake::steps,
            snake::bite,
            walking::win_lose,
            walking::undo,
            showing::dark,
            walking::leaks,
        ];
        topics.into_iter().flat_map(|topic| topic()).collect()
    });
    &ALL
}

/// Each is a name, a hint and the program's habits.
fn of_topic<const N: usize>(
    topic: &'static str,
    list: [(&'static str, &'static str, Habits); N],
) -> Vec<Mistake> {
    list.map(|(name, hint, habits)| Mistake { name, topic, hint, flaw: Box::new(habits) }).into()
}
