//! One case, as the referee's rules see it.

use super::details::Side;
use super::play::{Judged, Play};
use crate::games::tetra::rules::{Event, Mode};

pub const ALL_SHAPES: &str = "OILJTZS";

pub type Rule = fn(&Case, &mut Play) -> Judged;

pub struct Case {
    pub rules: Vec<Rule>,
    pub mode: Mode,
    pub seed: u64,
    pub events: Vec<Event>,
    /// The classic shapes that the option `pieces` names, or else all seven.
    pub letters: String,
}

impl Case {
    /// The script without its first ticks, which only bring the piece into view.
    pub fn keys(&self) -> &[Event] {
        &self.events[self.events.iter().take_while(|&&event| event == Event::Tick).count()..]
    }

    pub fn first_arrow(&self) -> Option<Side> {
        self.events.iter().find_map(|&event| Side::of(event))
    }

    /// The script's own shapes, or else two that between them reach furthest from any centre.
    pub fn letters_for_walls(&self) -> &str {
        if self.letters == ALL_SHAPES { "LI" } else { &self.letters }
    }

    /// The wall that the script goes to first, or both if it has no arrows.
    pub fn sides(&self) -> Vec<Side> {
        self.first_arrow().map_or(Side::BOTH.into(), |side| vec![side])
    }
}
