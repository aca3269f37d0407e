//! Freefall's topics, and which scripts keep to them.

use super::draft::{Draft, has_blocks};
use crate::engine::Source;
use crate::engine::scripts::{Scope, Topic};
use crate::games::freefall::rules::{Command, GameResult, Line, MARCHER};

pub const TOPICS: [Topic; 12] = [
    Topic::new("place", 1),
    Topic::new("ending", 1),
    Topic::new("move", 1),
    Topic::new("laser", 1),
    Topic::new("shift", 2),
    Topic::new("win", 2),
    Topic::new("lose", 2),
    Topic::new("flip", 3),
    Topic::new("tnt", 3),
    Topic::new("marching", 4),
    Topic::new("above", 4),
    Topic::new("storm", 4),
];

/// Whether the scope has this topic, or one that cannot be tested without it.
pub fn may_use(scope: &Scope, topic: &str) -> bool {
    let dependants: &[&str] = match topic {
        // A game lasts until the top of the sky arrives only if blocks are shot on the way.
        "laser" => &["win", "tnt", "above"],
        "shift" => &["lose", "marching", "above"],
        _ => &[],
    };
    scope.includes(topic) || dependants.iter().any(|dependant| scope.includes(dependant))
}

pub fn topic_of(command: Command) -> &'static str {
    match command {
        Command::Move(_) => "move",
        Command::Fire => "laser",
        Command::Shift => "shift",
        Command::Flip => "flip",
        Command::Storm(_) => "storm",
    }
}

pub fn may_end(scope: &Scope, result: Option<GameResult>) -> bool {
    match result {
        Some(GameResult::Won) => scope.includes("win"),
        Some(GameResult::Lost) => scope.includes("lose"),
        None => true,
    }
}

pub fn allows(scope: &Scope, source: &Source) -> bool {
    let Some(draft) = Draft::read(source) else { return false };
    let shifts = draft.commands.contains(&Command::Shift);
    let is_fair = |line: &Line| {
        // Until stage 4 a line above the map is ignored, which looks the same until a shift.
        let is_placed_fairly = match line.row {
            ..0 => scope.includes("above") || (scope.includes("place") && !shifts),
            _ => line.fits() || scope.includes("place"),
        };
        is_placed_fairly
            && (line.block != MARCHER || scope.includes("marching"))
            && (line.block.blast_radius().is_none() || scope.includes("tnt"))
    };
    // The handout promises a block on the opening map.
    has_blocks(&draft.state_after(0))
        && draft.lines.iter().all(is_fair)
        && draft.commands.iter().all(|&command| may_use(scope, topic_of(command)))
        && may_end(scope, draft.result())
}
