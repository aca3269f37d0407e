//! Marking a student's own Treasure program from what it shows on a terminal.
//!
//! Every key is judged by every rule, and a case reports only the faults of its own. Play starts
//! from the board as drawn, and takes each new board as the truth for the next step, so that one
//! fault costs one line of the rubric.

mod behaviours;
mod bite;
mod board;
mod case;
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
mod memory;
mod misuse;
mod moves;
mod opening;
mod rule;
mod screen;
mod snake;
mod steering;
#[cfg(test)]
mod tests;
mod tracking;
mod turn;
mod undo;
mod unseen;

use super::rules::Treasure;
use crate::engine::referee::terminal::{Launcher, Purpose, TerminalReferee};
use crate::engine::referee::{Referee, RefereeResult};
use crate::engine::{Game as _, ScriptError, Source};
pub use board::NOWHERE;
use case::Case;
pub use fault::{Fault, Growth, Thing};
use rule::{RULES, Rule};
pub use unseen::squeezes;

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = Treasure::read(source)?;
    let rule = RULES.iter().find(|(name, _)| *name == rule).map_or(Rule::All, |&(_, rule)| rule);
    let goals = goals::of_script(&script.setup, &script.events, source.seed, rule);
    Ok(Referee::Terminal(std::sync::Arc::new(Case { setup: script.setup, keys: script.events, rule, goals })))
}

impl TerminalReferee for Case {
    fn judge(&self, bench: &mut dyn Launcher) -> RefereeResult {
        // In the dark, how the program reads the map can be seen only in its ordinary build.
        let mut in_the_light = None;
        if self.setup.dark {
            bench.run(self.start(Purpose::Consult), &mut |terminal| {
                in_the_light = game::survey(&self.setup.map, terminal);
            });
        }
        if self.rule == Rule::Leaks {
            return leaks::judge(self, bench, in_the_light.as_ref());
        }
        let mut ruling = RefereeResult::Pass;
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
