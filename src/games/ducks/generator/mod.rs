//! Making up scripts. Each calls the functions of one part alone, so one fault still costs one part.

mod dice;
mod drafts;
mod fairness;
mod simpler;

use super::colour::Colour;
use super::launch::Launch;
use super::part::Part;
use super::rules::{Event, Setup, USUAL_WALL, Wall};
use super::script;
use crate::engine::scripts::{GameGenerator, Scope};
use crate::engine::{Chance, Source};
use dice::Dice;

pub const GENERATOR: GameGenerator = GameGenerator {
    topics: |_| Part::ALL.map(Part::topic).into(),
    generate,
    allows: |scope, source| Plan::read(source).is_some_and(|plan| fairness::allows(Part::of(scope), &plan)),
    simpler: simpler::simpler,
};

/// A script, as data.
#[derive(Clone, Debug)]
struct Plan {
    setup: Setup,
    events: Vec<Event>,
}

impl Plan {
    fn new(launch: Launch, mut walls: Vec<Wall>, events: Vec<Event>) -> Self {
        // A script with no `wall` line would get the handout's wall.
        if walls.is_empty() {
            walls.push(Wall { count: 0, ..USUAL_WALL });
        }
        Self { setup: Setup { launch, walls }, events }
    }

    fn read(source: &Source) -> Option<Self> {
        script::read(&source.script).ok().map(|script| Self { setup: script.setup, events: script.events })
    }

    fn text(&self) -> String {
        let mut text: String = self.setup.walls.iter().map(|wall| format!("{wall}\n")).collect();
        if self.setup.launch != Launch::Waiting {
            text += &format!("{}\n", self.setup.launch);
        }
        script::write_events(&self.events, &mut text);
        text
    }
}

/// No backdrop is likely to be of these colours, and so to hide a block in `game-scene`.
const BOLD_COLOURS: [&str; 4] = [Colour::BLUE.name, "red", "purple", "magenta"];

/// A draft is cut short at its first unfair event. Most have something left, so few are drawn.
fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let (part, mut dice) = (Part::of(scope), Dice(chance));
    loop {
        let mut plan = drafts::draft(part, &mut dice);
        plan.events.truncate(fairness::fair_events(part, &plan));
        if fairness::allows(part, &plan) {
            return Source::new(plan.text());
        }
    }
}
