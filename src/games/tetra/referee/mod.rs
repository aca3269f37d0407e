//! Refereeing a student's `big-bang` program by the scenes that it draws.
//!
//! `survey` finds how to start it and where its board is, with the help of `title`, `fitting` and `extras`.
//! `play` and `deals` drive it. `turns` learns how it turns a piece, so that `pilot` can judge a key both
//! ways, and `explorer` steers into the corners. `faults` lists what can be wrong, and the modules
//! that [`RULES`] and its fellows name hold the rules.

mod behaviours;
mod board;
mod bricks;
mod centres;
mod dealing;
mod deals;
mod details;
mod ending;
mod evidence;
mod explorer;
mod extras;
mod falling;
mod faults;
mod fitting;
mod hints;
mod moving;
mod piling;
mod pilot;
mod plan;
mod play;
mod program;
mod rows;
mod sides;
mod stand_in;
mod start_faults;
mod survey;
mod title;
mod turning;
mod turns;
mod wall_turns;
mod walls;

use super::rules::{Event, Mode};
use super::script;
use super::story::{Happening, story};
use crate::engine::referee::racket::{Racket, RacketReferee};
use crate::engine::referee::{Charge, Referee, RefereeResult};
use crate::engine::{ScriptError, Source};
pub use behaviours::{AFTER_A_LANDING, ALWAYS_DEALS};
pub use bricks::CELL;
pub use details::{Change, Clearing, Keys, Shift, Side};
pub use faults::Fault;
use play::{Judged, Play};
use program::Program;
use sides::Extent;
pub use stand_in::{Behaviour, StandIn};

const ALL_SHAPES: &str = "OILJTZS";

type Rule = fn(&Case, &mut Play) -> Judged;

/// The rules of both modes, by the names that groups and cases give them.
const RULES: &[(&str, Rule)] = &[
    ("shapes", |case, play| dealing::shapes(play, &case.letters)),
    ("spawn", |case, play| dealing::spawn(play, case.mode)),
    ("spawn-top", |_, play| dealing::top(play)),
    ("spawn-first", |_, play| dealing::first_piece(play)),
    ("respawn", |case, play| dealing::respawn(play, case.mode)),
    ("fall", falling::fall),
    ("move", moving::movement),
    ("turn", turning::turn),
    ("turn-shapes", |_, play| turning::every_shape(play)),
    ("walls", |case, play| walls::arrows(play, case.letters_for_walls(), &case.sides())),
    ("walls-shapes", |case, play| walls::arrows(play, ALL_SHAPES, &case.sides())),
    ("walls-turns", wall_turns::corner),
    ("walls-sweep", |_, play| wall_turns::every_corner(play)),
    ("walls-walk", |_, play| wall_turns::walk(play)),
    ("rulings", |case, play| dealing::survives(play, &case.events)),
];
const PIECE_RULES: &[(&str, Rule)] =
    &[("spawn-column", |_, play| dealing::column(play)), ("landing", |_, play| dealing::landing(play))];
const FULL_RULES: &[(&str, Rule)] = &[
    ("pile", piling::stack),
    ("pile-landings", |_, play| piling::scatter(play)),
    ("pile-sides", |_, play| sides::sides(play, Extent::Some)),
    ("pile-overhang", |_, play| sides::sides(play, Extent::Overhang)),
    ("pile-sweep", |_, play| sides::sides(play, Extent::Every)),
    ("pile-walk", |_, play| sides::walk(play)),
    ("floor", |_, play| sides::floor(play)),
    ("rows-bottom", |_, play| rows::clearing(play, Clearing::Bottom)),
    ("rows-raised", |_, play| rows::clearing(play, Clearing::Raised)),
    ("rows-together", |_, play| rows::clearing(play, Clearing::Together)),
    ("rows-apart", |_, play| rows::clearing(play, Clearing::Apart)),
    ("rows-gaps", |_, play| rows::gaps(play)),
    ("game-ends", |_, play| ending::game_over(play)),
    ("top-row", |_, play| ending::top_row(play)),
    ("extra-shapes", |case, play| dealing::survives(play, &case.events)),
];

struct Case {
    rules: Vec<Rule>,
    mode: Mode,
    seed: u64,
    events: Vec<Event>,
    /// The classic shapes that the option `pieces` names, or else all seven.
    letters: String,
}

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = script::read(source)?;
    let mode = script.setup.mode;
    let known = RULES.iter().chain(if mode == Mode::Full { FULL_RULES } else { PIECE_RULES });
    let wanted = called_for(rule, &story(&script.setup, &script.events, source.seed));
    let is_known = known.clone().any(|(name, _)| wanted.contains(name));
    let rules = known.filter(|(name, _)| !is_known || wanted.contains(name)).map(|&(_, rule)| rule).collect();
    let is_named = |letter: &char| script.setup.pieces.iter().any(|shape| shape.letter == *letter);
    let mut letters: String = ALL_SHAPES.chars().filter(is_named).collect();
    if letters.is_empty() {
        letters = ALL_SHAPES.into();
    }
    // Cases that differ only in the pile or the pieces of the engine are still dealt different games.
    let text = source.script.bytes().chain(source.options.values().flat_map(|value| value.bytes()));
    let seed = text.fold(source.seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    Ok(Referee::Racket(std::sync::Arc::new(Case { rules, mode, seed, events: script.events, letters })))
}

/// Where a script cannot be imposed on a student, what happens in it chooses among its topic's rules.
fn called_for<'a>(rule: &'a str, story: &[Happening]) -> Vec<&'a str> {
    let has = |test: fn(&Happening) -> bool| story.iter().any(test);
    let turns = has(|happening| turns::TURN_KEYS.contains(&happening.event));
    match rule {
        "spawn" if story.is_empty() => vec![rule, "spawn-top", "spawn-column", "spawn-first", "respawn"],
        "spawn" if has(Happening::lands) => vec![rule, "respawn"],
        "walls" if turns => vec![rule, "walls-turns"],
        "pile" if has(Happening::pushes_the_pile) && turns => vec![rule, "pile-overhang", "floor"],
        "pile" if has(Happening::pushes_the_pile) => vec![rule, "pile-sides"],
        "pile" if turns => vec![rule, "pile-landings"],
        "rows" if has(|happening| happening.rows > 2) => vec!["rows-together", "rows-apart"],
        "rows" if has(|happening| happening.rows > 1) => vec!["rows-together", "rows-gaps"],
        "rows" => vec!["rows-bottom", "rows-raised"],
        "game-over" if has(|happening| happening.uses_the_top_row) => vec!["top-row"],
        "game-over" => vec!["game-ends"],
        _ => vec![rule],
    }
}

impl Case {
    /// The script without its first ticks, which only bring the piece into view.
    fn keys(&self) -> &[Event] {
        &self.events[self.events.iter().take_while(|&&event| event == Event::Tick).count()..]
    }

    fn first_arrow(&self) -> Option<Side> {
        self.events.iter().find_map(|&event| Side::of(event))
    }

    /// The script's own shapes, or else two that between them reach furthest from any centre.
    fn letters_for_walls(&self) -> &str {
        if self.letters == ALL_SHAPES { "LI" } else { &self.letters }
    }

    /// The wall that the script goes to first, or both if it has no arrows.
    fn sides(&self) -> Vec<Side> {
        self.first_arrow().map_or(Side::BOTH.into(), |side| vec![side])
    }
}

impl RacketReferee for Case {
    fn module(&self) -> &'static str {
        program::MODULE
    }

    fn judge(&self, program: &mut dyn Racket) -> RefereeResult {
        let mut program = Program(program);
        let survey = match survey::find(&mut program) {
            Ok(survey) => survey,
            Err(ruling) => return ruling,
        };
        let mut play = Play::new(program, &survey, self.seed);
        for rule in &self.rules {
            let result = rule(self, &mut play);
            play.report(result.err());
        }
        // A case is listed under a fault that it found, if it found any.
        play.violations.sort_by_key(|violation| violation.charge == Charge::Nothing);
        RefereeResult::of(play.violations, play.held)
    }
}
