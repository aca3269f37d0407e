//! Marking a student's own Treasure program from what it shows on a terminal.
//!
//! Only the `map` rule compares the opening board with the map file. Every other
//! rule starts from the board as drawn, and takes each new board as the truth for
//! the next step, so that one fault costs one line of the rubric.

mod board;
mod dark;
mod ending;
mod game;
mod leaks;
mod moves;
mod opening;
mod screen;
mod steering;
#[cfg(test)]
mod tests;
mod undo;
mod unseen;

use std::collections::BTreeSet;

pub use board::{Board, NOWHERE};
use game::Game;
pub use moves::squeezes;
use steering::Goal;

use super::Treasure;
use super::rules::{Key, Setup};
use crate::engine::referee::terminal::{Bench, Purpose, Start, Terminal, TerminalReferee};
use crate::engine::referee::{Referee, Ruling, Violation};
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

/// Why a game stops before its keys run out.
enum Stop {
    Broken(Box<Violation>),
    Unread(Box<Violation>),
}

type Judged<T = ()> = Result<T, Stop>;

fn ruling(judged: Judged) -> Ruling {
    match judged {
        Ok(()) => Ruling::Fair,
        Err(Stop::Broken(foul)) => Ruling::broken(foul),
        Err(Stop::Unread(foul)) => Ruling::Unread(foul),
    }
}

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = Treasure::read(source)?;
    let rule = RULES.iter().find(|(name, _)| *name == rule).map_or(Rule::All, |&(_, rule)| rule);
    let goals = steering::goals(&script.setup, &script.events, source.seed, rule);
    Ok(Referee::Terminal(Box::new(Case { setup: script.setup, keys: script.events, rule, goals })))
}

struct Case {
    setup: Setup,
    keys: Vec<Key>,
    rule: Rule,
    /// What must happen for the case to have tested its rule.
    goals: BTreeSet<Goal>,
}

impl TerminalReferee for Case {
    fn judge(&self, bench: &mut dyn Bench) -> Ruling {
        // In the dark, how the program reads the map can be seen only in its ordinary build.
        let mut in_the_light = None;
        if self.setup.dark {
            bench.run(self.start(Purpose::Consult), &mut |terminal| {
                in_the_light = opening::read(&self.setup.map, terminal).ok()
            });
        }
        let purpose = if self.rule == Rule::Leaks { Purpose::CountLeaks } else { Purpose::Judge };
        let mut judged = Ok(0);
        let report = bench
            .run(self.start(purpose), &mut |terminal| judged = self.play(terminal, in_the_light.as_ref()));
        ruling(judged.and_then(|steps| {
            if self.rule == Rule::Leaks { leaks::judge(&report, steps, bench) } else { Ok(()) }
        }))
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

    /// Returns how many keys were pressed.
    fn play(&self, terminal: &mut dyn Terminal, in_the_light: Option<&opening::Opening>) -> Judged<usize> {
        if let Some(misuse) = self.setup.misuse {
            return opening::judge_misuse(misuse, &self.setup.map, terminal).map(|()| 0);
        }
        let mut game = Game::open(&self.setup, self.rule, terminal, in_the_light)?;
        for &key in &self.keys {
            if game.is_worth_pressing(key, &self.goals) {
                game.press(key)?;
            }
        }
        game.pursue(&self.goals)?;
        if self.rule == Rule::Directions {
            game.await_every_direction()?;
        }
        Ok(game.step)
    }
}
