//! Which maps and keys a marked case may use.

use std::collections::BTreeSet;

use super::reachable::{Outcome, ReachableStates, Turn};
use crate::engine::scripts::{Options, Scope, Topic};
use crate::engine::{Game, Source};
use crate::games::treasure::map::{Cell, DOWN, LEFT, Map, Pieces, RIGHT, Tile, UP};
use crate::games::treasure::referee::squeezes;
use crate::games::treasure::rules::{self, DARK, Key, Treasure};

/// The course's own rows and columns.
pub const USUAL_SIZE: (usize, usize) = (15, 20);
pub const LEAST_SIDE: usize = 10;
/// 3.10: a map fits on a terminal.
pub const GREATEST_SIZE: (usize, usize) = (25, 40);
pub const MOST_KEYS: usize = 80;

pub fn allows_map(scope: &Scope, map: &Map) -> bool {
    meets_assumptions(map)
        && (scope.includes("map") || forgives_misreading(map))
        && (scope.focus == "snake" || lets_the_snake_go_straight(map))
}

/// A snake that lacks diagonal steps may otherwise search for ever, and fail a case that is not about it.
fn lets_the_snake_go_straight(map: &Map) -> bool {
    rules::snake_steps(map, map.start).iter().any(|cell| cell.manhattan_distance(map.start.snake) == 1)
}

/// 3.10: it is big enough, has a wall, can be won without the lantern, and can be lost.
pub fn meets_assumptions(map: &Map) -> bool {
    let Pieces { player, snake, lantern } = map.start;
    let walk = |from| {
        let neighbours =
            [UP, DOWN, LEFT, RIGHT].into_iter().filter_map(|step| map.open_neighbour(from, step));
        neighbours.filter(|&to| to != snake && Some(to) != lantern).collect()
    };
    let crawl = |from| {
        let mut steps = rules::snake_steps(map, Pieces { snake: from, ..map.start });
        steps.retain(|&to| !squeezes(map, from, to));
        steps
    };
    (LEAST_SIDE..=GREATEST_SIZE.0).contains(&map.rows)
        && (LEAST_SIDE..=GREATEST_SIZE.1).contains(&map.columns)
        && !map.walls.is_empty()
        && has_path(player, map.treasure, walk)
        && has_path(snake, player, crawl)
}

/// A program that reads only the usual size, or takes the wall count for the first cell, can still play it.
fn forgives_misreading(map: &Map) -> bool {
    let last = Cell { row: map.rows - 1, column: map.columns - 1 };
    (map.rows, map.columns) == USUAL_SIZE
        && map.walls.len() > Tile::Treasure as usize
        && map.tile(map.start, last) == Tile::Empty
        && meets_assumptions(&map.one_cell_late())
}

/// The nearest cell to the goal is tried first, which on most maps leads straight there.
fn has_path(from: Cell, to: Cell, steps: impl Fn(Cell) -> Vec<Cell>) -> bool {
    let (mut seen, mut frontier) = (BTreeSet::from([from]), BTreeSet::from([(0, from)]));
    while let Some((_, cell)) = frontier.pop_first() {
        if cell == to {
            return true;
        }
        let fresh = steps(cell).into_iter().filter(|&next| seen.insert(next));
        frontier.extend(fresh.map(|next| (next.manhattan_distance(to), next)));
    }
    false
}

/// Each key does one thing whatever the snake does, and a thing that the scope has room for.
pub fn allows_keys(scope: &Scope, map: &Map, keys: &[Key]) -> bool {
    let mut reachable = ReachableStates::new(map);
    let mut press = |&key: &Key| {
        let turn = reachable.foresee(key).filter(|turn| allows_turn(scope, turn));
        turn.map(|turn| reachable.take(turn)).is_some()
    };
    // Leaks are counted when the game has ended.
    keys.len() <= MOST_KEYS && keys.iter().all(&mut press) && (scope.focus != "leaks" || reachable.is_over())
}

pub fn allows_turn(scope: &Scope, turn: &Turn) -> bool {
    (!turn.is_disputed || scope.includes("rulings")) && allows_outcome(scope, turn.outcome)
}

pub fn allows_outcome(scope: &Scope, outcome: Outcome) -> bool {
    let topics: &[&str] = match outcome {
        Outcome::Moves => return true,
        Outcome::TakesLantern => &["undo", "dark", "rulings"],
        Outcome::Bumps => &["movement", "snake", "rulings"],
        Outcome::IsIgnored => &["movement", "rulings"],
        Outcome::Undoes | Outcome::ReturnsLantern | Outcome::UndoesNothing => &["undo", "rulings"],
        Outcome::Wins => &["win-lose", "leaks"],
        Outcome::IsBitten => &["bite", "win-lose", "leaks"],
        Outcome::WalksOntoSnake => &["win-lose"],
    };
    topics.iter().any(|topic| scope.includes(topic))
}

/// `arguments` is not among them: its cases differ in their command, and have no keys.
pub const TOPICS: [Topic; 11] = [
    Topic::new("runs", 1),
    Topic::new("map", 1),
    Topic::new("redraw", 2),
    Topic::new("movement", 2),
    Topic::new("snake", 3),
    Topic::new("bite", 3),
    Topic::new("win-lose", 3),
    Topic::new("undo", 4),
    Topic::new("dark", 5),
    Topic::new("leaks", 6),
    Topic { name: "rulings", stage: 6, is_ruling: true },
];

/// Whether a suite plays in the dark, if it says.
pub fn darkness(options: &Options) -> Option<bool> {
    let source = Source { options: options.clone(), ..Source::default() };
    source.flag(DARK).ok().filter(|_| options.contains_key(DARK))
}

pub fn topics(options: &Options) -> Vec<Topic> {
    let lost: &[&str] = match darkness(options) {
        // The dark hides most of the map, and the snake.
        Some(true) => &["map", "snake"],
        Some(false) => &["dark"],
        None => &[],
    };
    TOPICS.into_iter().filter(|topic| !lost.contains(&topic.name)).collect()
}

pub fn allows(scope: &Scope, source: &Source) -> bool {
    let Ok(script) = Treasure::read(source) else { return false };
    let may_choose =
        |name: &String| scope.options.contains_key(name) || (name == DARK && scope.includes("dark"));
    scope.options.iter().all(|(name, value)| source.options.get(name) == Some(value))
        && source.options.keys().all(may_choose)
        && allows_keys(scope, &script.setup.map, &script.events)
        && allows_map(scope, &script.setup.map)
}
