//! Maps and keys that are fair to any correct program, whatever its snake does.

mod fairness;
mod maps;
mod outlook;
mod shrinking;
#[cfg(test)]
mod tests;
mod walks;

use super::map::Map;
use super::rules::Key;
use super::{DARK, Treasure, map_file, script};
use crate::engine::scripts::{GameGenerator, Options, Scope, Topic};
use crate::engine::{Chance, Game, Seeded, Source};
use walks::Plan;

pub const GENERATOR: GameGenerator = GameGenerator { topics, generate, allows, simpler: shrinking::simpler };

/// `arguments` is not among them: its cases differ in their command, and have no keys.
const TOPICS: [Topic; 11] = [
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
fn darkness(options: &Options) -> Option<bool> {
    let source = Source { options: options.clone(), ..Source::default() };
    source.flag(DARK).ok().filter(|_| options.contains_key(DARK))
}

fn topics(options: &Options) -> Vec<Topic> {
    let lost: &[&str] = match darkness(options) {
        // The dark hides most of the map, and the snake.
        Some(true) => &["map", "snake"],
        Some(false) => &["dark"],
        None => &[],
    };
    TOPICS.into_iter().filter(|topic| !lost.contains(&topic.name)).collect()
}

fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    // A stream of its own means that the search ends whatever `chance` answers.
    let chance = &mut Seeded::new(chance.pick(1 << 30) as u64);
    let plan = Plan::choose(scope, chance);
    let (map, keys) = loop {
        let Some(map) = maps::lay_out(&plan, chance) else { continue };
        if let Some(keys) = plan.walk(scope, &map, chance).filter(|_| fairness::allows_map(scope, &map)) {
            break (map, keys);
        }
    };
    let mut blank =
        Source { seed: chance.pick(1000) as u64, options: scope.options.clone(), ..Source::default() };
    if plan.is_dark && darkness(&scope.options).is_none() {
        blank = blank.with_option(DARK, true);
    }
    written(&blank, &map, &keys)
}

fn allows(scope: &Scope, source: &Source) -> bool {
    let Ok(script) = Treasure::read(source) else { return false };
    let may_choose =
        |name: &String| scope.options.contains_key(name) || (name == DARK && scope.includes("dark"));
    scope.options.iter().all(|(name, value)| source.options.get(name) == Some(value))
        && source.options.keys().all(may_choose)
        && fairness::allows_keys(scope, &script.setup.map, &script.events)
        && fairness::allows_map(scope, &script.setup.map)
}

/// This map and these keys, with the seed and options of `model`.
fn written(model: &Source, map: &Map, keys: &[Key]) -> Source {
    let mut source = Source { seed: model.seed, options: model.options.clone(), ..Source::default() };
    script::write(keys, &mut source.script);
    source.with_file(map_file::NAME, map_file::write(map))
}

fn one_of<T: Copy>(choices: &[T], chance: &mut dyn Chance) -> T {
    choices[chance.pick(choices.len())]
}
