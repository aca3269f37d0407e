//! Refereeing a student's `big-bang` program by the scenes that it draws.
//!
//! `search` finds how to start it and where its board is, with the help of `title`, `fitting` and `inquiry`.
//! `play` and `deals` drive it. `turns` learns how it turns a piece, so that `pilot` can judge a key both
//! ways, and `explorer` steers into the corners. `faults` lists what can be wrong, and the modules
//! that [`RULES`] and its fellows name hold the rules.

mod behaviours;
mod board;
mod bricks;
mod case;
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
mod inquiry;
mod moving;
mod piling;
mod pilot;
mod plan;
mod play;
mod program;
mod rows;
mod search;
mod sides;
mod stand_in;
mod start_faults;
mod survey;
mod title;
mod turning;
mod turns;
mod wall_turns;
mod walls;

use super::rules::Mode;
use super::script;
use super::trace::{TraceStep, trace};
use crate::engine::referee::racket::{Racket, RacketReferee};
use crate::engine::referee::{Charge, Referee, RefereeResult};
use crate::engine::{ScriptError, Source};
pub use behaviours::{AFTER_A_LANDING, ALWAYS_DEALS};
pub use bricks::CELL;
use case::{ALL_SHAPES, Case, Rule};
pub use details::{Change, Clearing, Keys, Shift, Side};
pub use faults::Fault;
use play::Play;
use program::Program;
use sides::Extent;
pub use stand_in::{Behaviour, StandIn, Step};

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

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = script::read(source)?;
    let mode = script.setup.mode;
    let known = RULES.iter().chain(if mode == Mode::Full { FULL_RULES } else { PIECE_RULES });
    let wanted = called_for(rule, &trace(&script.setup, &script.events, source.seed));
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
fn called_for<'a>(rule: &'a str, steps: &[TraceStep]) -> Vec<&'a str> {
    let has = |test: fn(&TraceStep) -> bool| steps.iter().any(test);
    let turns = has(|step| turns::TURN_KEYS.contains(&step.event));
    match rule {
        "spawn" if steps.is_empty() => vec![rule, "spawn-top", "spawn-column", "spawn-first", "respawn"],
        "spawn" if has(TraceStep::lands) => vec![rule, "respawn"],
        "walls" if turns => vec![rule, "walls-turns"],
        "pile" if has(TraceStep::pushes_the_pile) && turns => vec![rule, "pile-overhang", "floor"],
        "pile" if has(TraceStep::pushes_the_pile) => vec![rule, "pile-sides"],
        "pile" if turns => vec![rule, "pile-landings"],
        "rows" if has(|step| step.rows > 2) => vec!["rows-together", "rows-apart"],
        "rows" if has(|step| step.rows > 1) => vec!["rows-together", "rows-gaps"],
        "rows" => vec!["rows-bottom", "rows-raised"],
        "game-over" if has(|step| step.uses_the_top_row) => vec!["top-row"],
        "game-over" => vec!["game-ends"],
        _ => vec![rule],
    }
}

impl RacketReferee for Case {
    fn module(&self) -> &'static str {
        program::MODULE
    }

    fn judge(&self, program: &mut dyn Racket) -> RefereeResult {
        let mut program = Program(program);
        let survey = match search::find(&mut program) {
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
