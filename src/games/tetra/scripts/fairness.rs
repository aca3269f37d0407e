//! Which scripts keep to a scope. They must do so both in the engine and for the referee, which
//! plays them on the student's own pieces, wherever those start.

use crate::engine::Source;
use crate::engine::scripts::Scope;
use crate::games::tetra::rules::{Event, Mode, Obstacle};
use crate::games::tetra::script;
use crate::games::tetra::story::{Happening, story};

pub const MOST_EVENTS: usize = 600;
/// This many arrows bring a piece to a wall from anywhere.
pub const ACROSS: usize = 12;
/// The referee starts a piece in the middle, from where no wall is within this many columns.
const LEEWAY: i32 = 2;

/// Whether the scope has this topic, or its focus cannot be tested without it.
pub fn may_use(scope: &Scope, topic: &str) -> bool {
    let needed: &[&str] = match scope.focus {
        "walls" => &["move"],
        "pile" => &["fall", "move", "walls"],
        "rows" | "extra-shapes" => &["fall", "move", "turn", "walls", "pile"],
        "game-over" => &["fall", "pile"],
        "rulings" => &["fall", "move", "turn", "walls", "pile", "rows", "game-over"],
        _ => &[],
    };
    scope.includes(topic) || needed.contains(&topic)
}

/// Whether the referee plays the script on a lone piece, which never lands.
fn is_about_steering(scope: &Scope) -> bool {
    matches!(scope.focus, "fall" | "move" | "turn" | "walls")
}

/// Follows a script, event by event.
#[derive(Clone, Copy)]
pub struct Steward<'a> {
    scope: &'a Scope,
    mode: Mode,
    has_pressed_a_key: bool,
    /// The arrows to the right, less those to the left.
    drift: i32,
}

impl<'a> Steward<'a> {
    pub fn new(scope: &'a Scope, mode: Mode) -> Self {
        Self { scope, mode, has_pressed_a_key: false, drift: 0 }
    }

    pub fn admits(&mut self, happening: &Happening) -> bool {
        let &Happening { event, obstacle, is_above_the_grid, rows, ends_the_game, .. } = happening;
        let (is_key, lands) = (event != Event::Tick, happening.lands());
        self.has_pressed_a_key |= is_key;
        self.drift += i32::from(event == Event::Right) - i32::from(event == Event::Left);
        let uses = [
            // The first ticks only bring the piece into view.
            ("fall", !is_key && self.has_pressed_a_key),
            ("move", matches!(event, Event::Left | Event::Right)),
            ("turn", matches!(event, Event::Clockwise | Event::Counterclockwise)),
            ("walls", obstacle == Some(Obstacle::Wall) || self.drift.abs() > LEEWAY),
            ("pile", lands && self.mode == Mode::Full),
            ("rows", rows > 0),
            ("game-over", ends_the_game),
            ("rulings", is_key && (is_above_the_grid || obstacle == Some(Obstacle::Floor))),
            ("rulings", lands && self.mode == Mode::Piece),
            ("rulings", ends_the_game && rows > 0),
        ];
        !(lands && is_about_steering(self.scope))
            && uses.iter().all(|&(topic, is_used)| !is_used || may_use(self.scope, topic))
    }
}

fn tests_its_focus(focus: &str, story: &[Happening]) -> bool {
    let has = |events: &[Event]| story.iter().any(|happening| events.contains(&happening.event));
    match focus {
        "shapes" => story.iter().any(|happening| !happening.is_above_the_grid),
        "fall" => has(&[Event::Tick]),
        "move" => has(&[Event::Left, Event::Right]),
        "turn" => has(&[Event::Clockwise, Event::Counterclockwise]),
        "walls" => story
            .chunk_by(|one, next| one.event == next.event)
            .any(|run| run.len() >= ACROSS && matches!(run[0].event, Event::Left | Event::Right)),
        "pile" => story.iter().any(|happening| happening.lands() || happening.pushes_the_pile()),
        "rows" => story.iter().any(|happening| happening.rows > 0 && !happening.ends_the_game),
        "game-over" => story.iter().any(|happening| happening.ends_the_game),
        _ => true,
    }
}

pub fn allows(scope: &Scope, source: &Source) -> bool {
    let Ok(script) = script::read(source) else { return false };
    let (setup, events) = (&script.setup, &script.events);
    let has_own_shapes = source.options.contains_key("shapes") && !scope.options.contains_key("shapes");
    let is_set_up_fairly = scope.options.iter().all(|(name, value)| source.options.get(name) == Some(value))
        && (setup.mode == Mode::Full) == super::is_full(&scope.options)
        && (!has_own_shapes || scope.includes("extra-shapes"))
        && (setup.pile.bricks().next().is_none() || may_use(scope, "pile") && !is_about_steering(scope));
    if !is_set_up_fairly || events.len() > MOST_EVENTS {
        return false;
    }
    let (story, mut steward) = (story(setup, events, source.seed), Steward::new(scope, setup.mode));
    story.len() == events.len()
        && story.iter().all(|happening| steward.admits(happening))
        && tests_its_focus(scope.focus, &story)
}
