//! Making up Tetra scripts, and making them simpler.

mod draft;
mod fairness;
mod generate;
mod piles;
#[cfg(test)]
mod tests;

use crate::engine::scripts::{GameGenerator, Options, Topic};

pub const GENERATOR: GameGenerator =
    GameGenerator { topics, generate: generate::generate, allows: fairness::allows, simpler: draft::simpler };

/// Stage 1 is the handout's exercise 3, and stage 2 its exercise 4.
const HOMEWORK: [Topic; 6] = [
    Topic::new("shapes", 1),
    Topic::new("spawn", 1),
    Topic::new("fall", 2),
    Topic::new("move", 2),
    Topic::new("turn", 2),
    Topic::new("walls", 2),
];
const FULL_GAME: [Topic; 4] = [
    Topic::new("pile", 3),
    Topic::new("rows", 3),
    Topic::new("game-over", 3),
    Topic { name: "extra-shapes", stage: 3, is_ruling: true },
];

pub fn is_full(options: &Options) -> bool {
    options.get("mode").is_some_and(|mode| mode.trim().eq_ignore_ascii_case("full"))
}

fn topics(options: &Options) -> Vec<Topic> {
    let (more, stage) = if is_full(options) { (&FULL_GAME[..], 3) } else { (&[][..], 2) };
    [&HOMEWORK, more, &[Topic { name: "rulings", stage, is_ruling: true }]].concat()
}
