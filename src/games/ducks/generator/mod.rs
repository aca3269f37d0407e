//! Making up scripts. Each calls the functions of one part alone, so one fault still costs one part.

mod dice;
mod drafts;
mod fairness;
mod simpler;

use super::colour::Colour;
use super::launch::Launch;
use super::rules::{Event, Setup, USUAL_WALL, Wall};
use super::script;
use crate::engine::scripts::{Generator, Scope, Topic};
use crate::engine::{Chance, Source};
use dice::Dice;

pub const GENERATOR: Generator = Generator {
    topics: |_| Part::ALL.map(Part::topic).into(),
    generate,
    allows: |scope, source| Plan::read(source).is_some_and(|plan| fairness::allows(Part::of(scope), &plan)),
    simpler: simpler::simpler,
};

/// A group of the shipped suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Generate,
    Remove,
    Scene,
    Game,
    Smash,
    Drop,
    Play,
    EarlierHomework,
    Rulings,
}

impl Part {
    pub const ALL: [Self; 9] = [
        Self::Generate,
        Self::Remove,
        Self::Scene,
        Self::Game,
        Self::Smash,
        Self::Drop,
        Self::Play,
        Self::EarlierHomework,
        Self::Rulings,
    ];

    pub const fn topic(self) -> Topic {
        match self {
            Self::Generate => Topic::new("part1-generate", 1),
            Self::Remove => Topic::new("part2-remove", 2),
            Self::Scene => Topic::new("part3-scene", 3),
            Self::Game => Topic::new("part4-game", 4),
            Self::Smash => Topic::new("part5-smash", 5),
            Self::Drop => Topic::new("part6-drop", 6),
            Self::Play => Topic::new("part7-play", 7),
            // This handout does not mark the launch, so it too is tested only when asked for.
            Self::EarlierHomework => Topic { is_ruling: true, ..Topic::new("earlier-homework", 4) },
            Self::Rulings => Topic { is_ruling: true, ..Topic::new("rulings", 7) },
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.topic().name == name)
    }

    fn of(scope: &Scope) -> Self {
        Self::named(scope.focus).unwrap_or(Self::Play)
    }
}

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
