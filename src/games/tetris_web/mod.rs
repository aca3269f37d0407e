//! Tetris as students really hand it in: a web page, which a referee plays and reads from its pixels.
//!
//! The referee goes by the handout alone, and by none of the rulings of the line protocol.
//! `docs/internals/tetris-web-referee.md` says how it works.

mod action;
mod behaviours;
mod fault;
mod findings;
mod landing;
mod piece;
mod planner;
mod player;
mod survey;
#[cfg(test)]
mod tests;
mod trials;
mod vision;

use std::sync::Arc;

use crate::base::text::unknown;
use crate::engine::referee::Referee;
use crate::engine::referee::page::{Page, PageReferee, Ruling};
use crate::engine::{AnyGame, Assignment, Place, ScriptError, Source};

/// Its cases have no script, since the referee chooses every key. `play` and `replay` use Tetris's engine.
pub const GAME: AnyGame = AnyGame {
    name: "tetris-web",
    assignment: Assignment { files: &[], builds: &[], run: None },
    referee: Some(referee),
    generator: None,
    mistakes: || &[],
    skin: None,
    ..super::tetris::GAME
};

/// One behaviour, as seen in the examination with this seed.
struct Case {
    seed: u64,
    behaviour: &'static str,
}

fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let error = |cause: String| ScriptError { place: Place::Script { line: 1 }, cause };
    if !source.script.trim().is_empty() || !source.options.is_empty() {
        return Err(error(
            "the referee of a page chooses every key, so a case has no script and no options".into(),
        ));
    }
    let behaviour = behaviours::all().find(|&behaviour| behaviour == rule);
    let behaviour =
        behaviour.ok_or_else(|| error(unknown("`rule` of this case", rule, behaviours::all())))?;
    Ok(Referee::Page(Arc::new(Case { seed: source.seed, behaviour })))
}

impl PageReferee for Case {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn rule(&self) -> &str {
        self.behaviour
    }

    fn judge(&self, page: &mut dyn Page, rules: &[&str]) -> Vec<Ruling> {
        let findings = trials::examine(page, self.seed);
        rules.iter().map(|rule| findings.ruling(rule)).collect()
    }
}
