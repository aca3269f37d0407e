//! Refereeing a student's `big-bang` program by the scenes that it draws.
//!
//! `survey` finds how to start it and where its board is, with the help of `title`, `fitting` and `extras`.
//! `play` deals and steers its pieces, and `dealing`, `steering` and `piling` hold the rules.

mod board;
mod bricks;
mod dealing;
mod extras;
mod fitting;
mod piling;
mod plan;
mod play;
mod program;
mod stand_in;
mod start_faults;
mod steering;
mod survey;
mod title;

use std::collections::BTreeSet;

use super::piece::Shape;
use super::rules::{Event, Mode};
use super::script;
use super::story::{Happening, story};
use crate::engine::referee::racket::{Racket, RacketReferee};
use crate::engine::referee::{Referee, Ruling};
use crate::engine::{ScriptError, Source};
pub use bricks::{Bricks, CELL};
use play::{Judged, Play};
use program::Program;
pub use stand_in::{Behaviour, StandIn};
pub use steering::{TURNS_WHEN_NEW, change};

type Rule = fn(&Case, &mut Play) -> Judged;

/// The rules of both modes, by the names that groups and cases give them.
const RULES: &[(&str, Rule)] = &[
    ("shapes", |case, play| dealing::shapes(play, &case.letters)),
    ("spawn", |case, play| dealing::spawn(play, case.mode)),
    ("spawn-top", |_, play| dealing::top(play)),
    ("respawn", |case, play| dealing::respawn(play, case.mode)),
    ("fall", |case, play| case.on_pieces(play, steering::fall)),
    ("move", |case, play| case.on_pieces(play, steering::movement)),
    ("turn", |case, play| case.on_pieces(play, steering::turn)),
    ("walls", |case, play| case.on_pieces(play, steering::walls)),
    ("rulings", |case, play| dealing::survives(play, &case.events)),
];
const PIECE_RULES: &[(&str, Rule)] =
    &[("spawn-column", |_, play| dealing::column(play)), ("landing", |_, play| dealing::landing(play))];
const FULL_RULES: &[(&str, Rule)] = &[
    ("pile", |case, play| piling::pile(play, &case.events)),
    ("pile-sides", |_, play| piling::sides(play)),
    ("rows", |_, play| piling::rows(play, false)),
    ("rows-together", |_, play| piling::rows(play, true)),
    ("game-over", |_, play| piling::game_over(play)),
    ("extra-shapes", |case, play| dealing::survives(play, &case.events)),
];

struct Case {
    rules: Vec<Rule>,
    mode: Mode,
    seed: u64,
    events: Vec<Event>,
    /// The classic shapes that the option `pieces` names, or else all seven.
    letters: BTreeSet<char>,
}

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = script::read(source)?;
    let mode = script.setup.mode;
    let known = RULES.iter().chain(if mode == Mode::Full { FULL_RULES } else { PIECE_RULES });
    let is_known = known.clone().any(|(name, _)| *name == rule);
    let wanted = called_for(rule, &story(&script.setup, &script.events, source.seed));
    let rules = known.filter(|(name, _)| !is_known || wanted.contains(name)).map(|&(_, rule)| rule).collect();
    let mut shapes: Vec<Shape> = script.setup.pieces.into_iter().filter(Shape::is_classic).collect();
    if shapes.is_empty() {
        shapes = Shape::classic();
    }
    let letters = shapes.iter().map(|shape| shape.letter).collect();
    // Cases that differ only in the pile or the pieces of the engine are still dealt different games.
    let text = source.script.bytes().chain(source.options.values().flat_map(|value| value.bytes()));
    let seed = text.fold(source.seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    Ok(Referee::Racket(Box::new(Case { rules, mode, seed, events: script.events, letters })))
}

/// Where a script cannot be imposed on a student, what happens in it chooses among its topic's rules.
fn called_for<'a>(rule: &'a str, story: &[Happening]) -> Vec<&'a str> {
    match rule {
        "spawn" if story.is_empty() => vec![rule, "spawn-top", "spawn-column", "respawn"],
        "spawn" if story.iter().any(Happening::lands) => vec![rule, "respawn"],
        "pile" if story.iter().any(Happening::pushes_the_pile) => vec![rule, "pile-sides"],
        "rows" if story.iter().any(|happening| happening.rows > 1) => vec!["rows-together"],
        _ => vec![rule],
    }
}

impl Case {
    /// Judges the script on the case's own shape, if it names one, and on others that show the most:
    /// an L, J or T looks different each way up, and an I reaches furthest.
    fn on_pieces(&self, play: &mut Play, rule: fn(&mut Play, &[Event]) -> Judged) -> Judged {
        let is_one_of =
            |letters: &str, piece: &Bricks| piece.letter().is_some_and(|letter| letters.contains(letter));
        let named: String = self.letters.iter().collect();
        let has_turns =
            self.events.iter().any(|event| matches!(event, Event::Clockwise | Event::Counterclockwise));
        let deals: &[&str] = if has_turns { &["LJT", &named, "I"] } else { &[&named, "OILJTZS"] };
        for letters in deals {
            play.deal(&|piece| is_one_of(letters, piece))?;
            rule(play, &self.events)?;
        }
        Ok(())
    }
}

impl RacketReferee for Case {
    fn module(&self) -> &'static str {
        program::MODULE
    }

    fn judge(&self, program: &mut dyn Racket) -> Ruling {
        let mut program = Program(program);
        let survey = match survey::find(&mut program) {
            Ok(survey) => survey,
            Err(ruling) => return ruling,
        };
        let mut play = Play::new(program, &survey, self.seed);
        self.rules
            .iter()
            .try_for_each(|rule| rule(self, &mut play))
            .map_or_else(Ruling::broken, |()| Ruling::Fair)
    }
}
