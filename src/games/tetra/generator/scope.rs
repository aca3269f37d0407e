//! Which scripts keep to a scope. They must do so both in the engine and for the referee, which
//! plays them on the student's own pieces, wherever those start.

use crate::engine::Source;
use crate::engine::scripts::{Options, Scope, Topic};
use crate::games::tetra::rules::{Event, Mode, Obstacle};
use crate::games::tetra::script;
use crate::games::tetra::trace::{TraceStep, trace};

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
pub struct ScopeChecker<'a> {
    scope: &'a Scope,
    mode: Mode,
    has_pressed_a_key: bool,
    /// The arrows to the right, less those to the left.
    drift: i32,
}

impl<'a> ScopeChecker<'a> {
    pub fn new(scope: &'a Scope, mode: Mode) -> Self {
        Self { scope, mode, has_pressed_a_key: false, drift: 0 }
    }

    pub fn admits(&mut self, step: &TraceStep) -> bool {
        let &TraceStep { event, obstacle, is_above_the_grid, rows, ends_the_game, .. } = step;
        let (is_key, lands) = (event != Event::Tick, step.lands());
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

fn tests_its_focus(focus: &str, steps: &[TraceStep]) -> bool {
    let has = |events: &[Event]| steps.iter().any(|step| events.contains(&step.event));
    match focus {
        "shapes" => steps.iter().any(|step| !step.is_above_the_grid),
        "fall" => has(&[Event::Tick]),
        "move" => has(&[Event::Left, Event::Right]),
        "turn" => has(&[Event::Clockwise, Event::Counterclockwise]),
        "walls" => steps
            .chunk_by(|one, next| one.event == next.event)
            .any(|run| run.len() >= ACROSS && matches!(run[0].event, Event::Left | Event::Right)),
        "pile" => steps.iter().any(|step| step.lands() || step.pushes_the_pile()),
        "rows" => steps.iter().any(|step| step.rows > 0 && !step.ends_the_game),
        "game-over" => steps.iter().any(|step| step.ends_the_game),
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
    let (steps, mut checker) = (trace(setup, events, source.seed), ScopeChecker::new(scope, setup.mode));
    steps.len() == events.len()
        && steps.iter().all(|step| checker.admits(step))
        && tests_its_focus(scope.focus, &steps)
}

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

pub fn topics(options: &Options) -> Vec<Topic> {
    let (more, stage) = if is_full(options) { (&FULL_GAME[..], 3) } else { (&[][..], 2) };
    [&HOMEWORK, more, &[Topic { name: "rulings", stage, is_ruling: true }]].concat()
}
