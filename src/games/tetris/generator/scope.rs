//! Tetris's topics, and which scripts keep to them.

use super::features::Features;
use crate::engine::scripts::{Options, Scope, Topic};
use crate::engine::{Game, Source};
use crate::games::tetris::rules::{Extra, Tetris};

pub const MOST_EVENTS: usize = 300;

pub const TOPICS: [Topic; 12] = [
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
pub fn topics(options: &Options) -> Vec<Topic> {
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

pub fn allows(scope: &Scope, source: &Source) -> bool {
    scope.options.iter().all(|(name, value)| source.options.get(name) == Some(value))
        && source.options.keys().all(|name| Tetris::OPTIONS.contains(&name.as_str()))
        && Tetris::read(source).is_ok_and(|script| script.events.len() <= MOST_EVENTS)
        && Features::used_by(source).is_some_and(|used| Features::allowed_in(scope).contains(used))
}
