//! Mistakes that beginners make in Treasure. Each is a program with one habit changed.

mod computer;
mod program;
mod showing;
mod snake;
#[cfg(test)]
mod tests;
mod undoing;
mod walking;

use std::sync::LazyLock;

use crate::engine::mistake::Mistake;
use program::{Habits, StandIn};

pub fn all() -> &'static [Mistake] {
    static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let topics = [
            showing::map,
            showing::redraw,
            walking::movement,
            snake::steps,
            snake::bite,
            walking::win_lose,
            undoing::undo,
            showing::dark,
            undoing::leaks,
        ];
        topics.into_iter().flat_map(|topic| topic()).collect()
    });
    &ALL
}

/// Each is a name, a hint and the program's habits. One that repeats the name before it is that
/// mistake's near relation.
fn of_topic<const N: usize>(
    topic: &'static str,
    list: [(&'static str, &'static str, Habits); N],
) -> Vec<Mistake> {
    let mistake = |&(name, hint, habits): &(&'static str, &'static str, Habits), relations| Mistake {
        name,
        topic,
        hint,
        flaw: Box::new(StandIn { topic, habits, relations }),
    };
    let families = list.chunk_by(|one, next| one.0 == next.0).filter_map(<[_]>::split_first);
    families
        .map(|(head, rest)| {
            mistake(head, rest.iter().map(|relation| mistake(relation, Vec::new())).collect())
        })
        .collect()
}
