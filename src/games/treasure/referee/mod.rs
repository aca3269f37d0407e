//! Marking a student's own Treasure program from what it shows on a terminal.
//!
//! Every key is judged by every rule, and a case reports only the faults of its own. Play starts
//! from the board as drawn, and takes each new board as the truth for the next step, so that one
//! fault costs one line of the rubric.

mod behaviours;
mod bite;
mod board;
mod charges;
mod dark;
mod ending;
mod fault;
mod findings;
mod game;
mod glyphs;
mod goals;
mod hints;
mod layout;
mod leaks;
mod misuse;
mod moves;
mod opening;
mod screen;
mod snake;
mod steering;
#[cfg(test)]
mod tests;
mod tracking;
mod undo;
mod unseen;
mod valgrind;

use std::collections::BTreeSet;

pub use board::NOWHERE;
pub use fault::{Fault, Growth, Thing};
use findings::Findings;
use game::Game;
use goals::Goal;
use opening::Opening;
pub use snake::squeezes;

use super::Treasure;
use super::rules::{Key, Setup};
use crate::engine::referee::terminal::{Launcher, Purpose, Start, Terminal, TerminalReferee};
use crate::engine::referee::{Referee, RefereeResult};
use crate::engine::{Game as _, ScriptError, Source};

/// What a case judges: a line of the rubric, or all of the game's rules at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Runs,
    Map,
    Redraw,
    Movement,
    Snake,
    /// The snake's rule, played on until it has gone in every direction.
    Directions,
    Bite,
    WinLose,
    Undo,
    Dark,
    Leaks,
    All,
}

const RULES: &[(&str, Rule)] = &[
    ("runs", Rule::Runs),
    ("map", Rule::Map),
    ("redraw", Rule::Redraw),
    ("movement", Rule::Movement),
    ("snake", Rule::Snake),
    ("directions", Rule::Directions),
    ("bite", Rule::Bite),
    ("win-lose", Rule::WinLose),
    ("undo", Rule::Undo),
    ("dark", Rule::Dark),
    ("leaks", Rule::Leaks),
];

impl Rule {
    fn covers(self, other: Self) -> bool {
        self == other || self == Self::All || (self, other) == (Self::Directions, Self::Snake)
    }
}

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = Treasure::read(source)?;
    let rule = RULES.iter().find(|(name, _)| *name == rule).map_or(Rule::All, |&(_, rule)| rule);
    let goals = goals::of_script(&script.setup, &script.events, source.seed, rule);
    Ok(Referee::Terminal(std::sync::Arc::new(Case { setup: script.setup, keys: script.events, rule, goals })))
}

struct Case {
    setup: Setup,
    keys: Vec<Key>,
    rule: Rule,
    /// What must happen for the case to have tested its rule.
    goals: BTreeSet<Goal>,
}

impl TerminalReferee for Case {
    fn judge(&self, bench: &mut dyn Launcher) -> RefereeResult {
        // In the dark, how the program reads the map can be seen only in its ordinary build.
        let mut in_the_light = None;
        if self.setup.dark {
            bench.run(self.start(Purpose::Consult), &mut |terminal| {
                in_the_light = opening::survey(&self.setup.map, terminal);
            });
        }
        if self.rule == Rule::Leaks {
            return leaks::judge(self, bench, in_the_light.as_ref());
        }
        let mut ruling = RefereeResult::Fair;
        bench.run(self.start(Purpose::Judge), &mut |terminal| {
            ruling = self.play(terminal, in_the_light.as_ref())
        });
        ruling
    }

    fn judges(&self, rule: &str) -> bool {
        RULES.iter().any(|&(name, other)| name == rule && self.rule.covers(other))
    }

    fn requires(&self) -> &'static [&'static str] {
        // Programs clear the screen with these.
        if self.rule == Rule::Leaks { &["clear", "tput", "valgrind"] } else { &["clear", "tput"] }
    }
}

impl Case {
    /// The screen has room for two boards, so that one which is not cleared away shows.
    fn start(&self, purpose: Purpose) -> Start {
        let map = &self.setup.map;
        Start { rows: (2 * map.rows + 40) as u16, columns: (3 * map.columns + 60) as u16, purpose }
    }

    fn play(&self, terminal: &mut dyn Terminal, in_the_light: Option<&Opening>) -> RefereeResult {
        if let Some(misuse) = self.setup.misuse {
            return misuse::judge(misuse, &self.setup.map, terminal);
        }
        match Game::open(&self.setup.map, self.setup.dark, self.rule, terminal, in_the_light) {
            Ok(mut game) => {
                game.play(&self.keys, &self.goals);
                game.findings.ruling()
            }
            Err(ruling) => ruling,
        }
    }
}
