//! Scripts that play Tetris with a purpose, using only what their topics need.

mod features;
mod piles;
mod player;
mod settings;
mod shrinking;
#[cfg(test)]
mod tests;

use super::rules::{Event, Extra};
use super::{Tetris, script};
use crate::engine::lines::write_with_repeats;
use crate::engine::scripts::{GameGenerator, Options, Scope, Topic};
use crate::engine::{Chance, Game, Source};
use crate::games::bricks::{Grid, text};
use features::{Features, Watch};

pub const GENERATOR: GameGenerator = GameGenerator { topics, generate, allows, simpler: shrinking::simpler };

const MOST_EVENTS: usize = 300;
/// How many scripts are made in search of one that does what its topic is about.
const ATTEMPTS: usize = 20;

const TOPICS: [Topic; 12] = [
    Topic::new("gravity", 1),
    Topic::new("objects", 2),
    Topic::new("overlap", 3),
    Topic::new("walls", 4),
    Topic::new("score", 5),
    Topic::new("game-over", 6),
    Topic::new("size", 7),
    Topic::new("mountains", 8),
    Topic::new("levels", 8),
    Topic::new("effects", 8),
    Topic::new("next", 8),
    Topic { name: "rulings", stage: 8, is_ruling: true },
];

/// A topic goes if the suite turns it off, or keeps its line out of the frame.
fn topics(options: &Options) -> Vec<Topic> {
    let Ok(script) = Tetris::read(&Source { options: options.clone(), ..Source::default() }) else {
        return TOPICS.into();
    };
    let may_show = |extra| !options.contains_key("show") || script.setup.show.contains(&extra);
    let has_room = |topic: &Topic| match topic.name {
        "size" => may_show(Extra::Size),
        "levels" => may_show(Extra::Level),
        "effects" => may_show(Extra::Effects),
        "next" => may_show(Extra::Next),
        "mountains" => !options.contains_key("mountains") || script.setup.mountains,
        _ => true,
    };
    TOPICS.into_iter().filter(has_room).collect()
}

fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let (allowed, aim) = (Features::allowed_in(scope), Features::aim_of(scope.focus));
    let mut source = Source::default();
    for _ in 0..ATTEMPTS {
        source = settings::choose(scope, allowed, chance);
        // Whoever reads it reports the suite's bad option.
        let Ok(mut setup) = Tetris::read(&source).map(|script| script.setup) else { break };
        setup.pile = piles::choose(scope.focus, &setup, source.seed, allowed, chance);
        let (events, used) = player::play(scope.focus, Watch::start(&setup, source.seed), allowed, chance);
        source = written(&source, &setup.pile, &events);
        if used.contains(aim) && !events.is_empty() {
            break;
        }
    }
    source
}

fn allows(scope: &Scope, source: &Source) -> bool {
    scope.options.iter().all(|(name, value)| source.options.get(name) == Some(value))
        && source.options.keys().all(|name| Tetris::OPTIONS.contains(&name.as_str()))
        && Tetris::read(source).is_ok_and(|script| script.events.len() <= MOST_EVENTS)
        && Features::used_by(source).is_some_and(|used| Features::allowed_in(scope).contains(used))
}

/// This pile and these events, with the seed and options of `model`.
fn written(model: &Source, pile: &Grid, events: &[Event]) -> Source {
    let mut script = String::new();
    text::write_pile(pile, &mut script);
    write_with_repeats(events.iter().copied().map(script::line), &mut script);
    Source { script, ..model.clone() }
}

fn one_of<T: Copy>(choices: &[T], chance: &mut dyn Chance) -> T {
    choices[chance.pick(choices.len())]
}
