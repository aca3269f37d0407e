//! A script as data, which can be changed and written out.

use super::super::colour::Colour;
use super::super::launch::Launch;
use super::super::rules::{Event, Setup, USUAL_WALL, Wall};
use super::super::script;
use crate::engine::Source;

/// A script, as data.
#[derive(Clone, Debug)]
pub struct Plan {
    pub setup: Setup,
    pub events: Vec<Event>,
}

impl Plan {
    pub fn new(launch: Launch, mut walls: Vec<Wall>, events: Vec<Event>) -> Self {
        // A script with no `wall` line would get the handout's wall.
        if walls.is_empty() {
            walls.push(Wall { count: 0, ..USUAL_WALL });
        }
        Self { setup: Setup { launch, walls }, events }
    }

    pub fn read(source: &Source) -> Option<Self> {
        script::read(&source.script).ok().map(|script| Self { setup: script.setup, events: script.events })
    }

    pub fn text(&self) -> String {
        let mut text: String = self.setup.walls.iter().map(|wall| format!("{wall}\n")).collect();
        if self.setup.launch != Launch::Waiting {
            text += &format!("{}\n", self.setup.launch);
        }
        script::write_events(&self.events, &mut text);
        text
    }
}

/// No backdrop is likely to be of these colours, and so to hide a block in `game-scene`.
pub const BOLD_COLOURS: [&str; 4] = [Colour::BLUE.name, "red", "purple", "magenta"];
