//! One case, and playing it on a terminal.

use std::collections::BTreeSet;

use super::game::Game;
use super::goals::Goal;
use super::misuse;
use super::opening::Opening;
use super::rule::Rule;
use crate::engine::referee::RefereeResult;
use crate::engine::referee::terminal::{Purpose, Start, Terminal};
use crate::games::treasure::rules::{Key, Setup};

pub struct Case {
    pub setup: Setup,
    pub keys: Vec<Key>,
    pub rule: Rule,
    /// What must happen for the case to have tested its rule.
    pub goals: BTreeSet<Goal>,
}

impl Case {
    /// The screen has room for two boards, so that one which is not cleared away shows.
    pub fn start(&self, purpose: Purpose) -> Start {
        let map = &self.setup.map;
        Start { rows: (2 * map.rows + 40) as u16, columns: (3 * map.columns + 60) as u16, purpose }
    }

    pub fn play(&self, terminal: &mut dyn Terminal, in_the_light: Option<&Opening>) -> RefereeResult {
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
