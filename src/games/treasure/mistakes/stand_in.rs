//! A [`MutantProgram`] in the place of a student's, before a referee or a transcript.

use std::ops::ControlFlow;

use super::launcher::FakeLauncher;
use super::mutant::{MutantProgram, Play, RIGHT};
use crate::engine::mistake::{GameMutant, Mutant};
use crate::engine::referee::terminal::TerminalFault;
use crate::engine::referee::{Referee, RefereeResult, Violation};
use crate::engine::{Chance, Game, Seeded, Source};
use crate::games::treasure::map::{Cell, Map, Pieces};
use crate::games::treasure::referee::Fault;
use crate::games::treasure::rules::Treasure;

/// A case catches a mistake that depends on luck only if it does so on this many seeds.
const DRAWS: u64 = 3;

pub type Entry = crate::engine::mistake::Entry<MutantProgram>;

/// Starts from a program with no mistake.
pub fn mistake(topic: &'static str, name: &'static str) -> Entry {
    Entry::new(topic, name, MutantProgram { topic, ..RIGHT })
}

impl Entry {
    pub fn known_by(self, proof: fn(&Fault) -> bool) -> Self {
        self.changing(|own| own.proof = proof)
    }

    pub fn moves_snake(self, move_snake: fn(&Map, Pieces, &mut dyn Chance) -> Pieces) -> Self {
        self.changing(|own| own.move_snake = move_snake)
    }

    pub fn draws(self, glyph: fn(&Play, Cell) -> char) -> Self {
        self.changing(|own| own.glyph = glyph)
    }

    pub fn only_by_luck(self) -> Self {
        self.changing(|own| own.depends_on_luck = true)
    }
}

impl MutantProgram {
    fn proves(&self, violation: &Violation) -> bool {
        violation.fault.kind().is_some_and(self.proof)
    }
}

impl Mutant for MutantProgram {
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(script) = Treasure::read(source) else { return };
        if script.setup.misuse.is_some() {
            return GameMutant::<Treasure>::NONE.print(source, sink);
        }
        let mut play = Play::new(self, &script.setup.map, script.setup.dark);
        let (mut keys, mut chance) = (script.events.into_iter(), Seeded::new(source.seed));
        while sink(&self.draw(&play)).is_continue() && self.result_of(&play).is_none() {
            let Some(key) = keys.next() else { return };
            self.press(&mut play, key, &mut chance);
        }
    }

    /// A case that it only keeps from being tried does not catch it.
    fn run_refereed(&self, referee: &Referee, source: &Source) -> Option<RefereeResult> {
        let (Referee::Terminal(referee), Ok(script)) = (referee, Treasure::read(source)) else { return None };
        let mut ruling = RefereeResult::Pass;
        if !referee.judges(self.topic) {
            return Some(ruling);
        }
        for draw in 1..=if self.depends_on_luck() { DRAWS } else { 1 } {
            // Like a student's program, it does not have the engine's numbers.
            let chance = Seeded::new(source.seed.wrapping_add(draw));
            let mut launcher =
                FakeLauncher { mutant: self, setup: &script.setup, chance, has_crashed: false };
            ruling = match referee.judge(&mut launcher) {
                RefereeResult::Violations(all) => RefereeResult::of(
                    all.iter().filter(|found| self.proves(found)).cloned(),
                    all.held.clone(),
                ),
                _ if launcher.has_crashed => RefereeResult::broken(Violation::new(TerminalFault::Died)),
                _ => RefereeResult::Pass,
            };
            if matches!(ruling, RefereeResult::Pass) {
                break;
            }
        }
        Some(ruling)
    }

    fn matches_violation(&self, _: &Source, _: &Violation, students: &Violation) -> bool {
        self.proves(students)
    }

    fn depends_on_luck(&self) -> bool {
        self.depends_on_luck
    }

    fn needs_referee(&self) -> bool {
        let MutantProgram { needs_enter, clears_screen, leaks, crashes_at_the_end, .. } = *self;
        needs_enter || !clears_screen || leaks.is_some() || crashes_at_the_end
    }
}
