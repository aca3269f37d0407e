//! A [`MutantProgram`] in the place of a student's, before a referee or a transcript.

use std::ops::ControlFlow;

use super::launcher::FakeLauncher;
use super::mutant::{MutantProgram, Play};
use crate::engine::mistake::{GameMutant, Mistake, Mutant};
use crate::engine::referee::terminal::TerminalFault;
use crate::engine::referee::{Referee, RefereeResult, Violation};
use crate::engine::{Game, Seeded, Source};
use crate::games::treasure::rules::Treasure;

/// A case catches a mistake that depends on luck only if it does so on this many seeds.
const DRAWS: u64 = 3;

pub struct StandIn {
    pub topic: &'static str,
    pub mutant: MutantProgram,
    pub relations: Vec<Mistake>,
}

impl StandIn {
    fn proves(&self, violation: &Violation) -> bool {
        violation.fault.kind().is_some_and(self.mutant.proof)
    }
}

impl Mutant for StandIn {
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(script) = Treasure::read(source) else { return };
        if script.setup.misuse.is_some() {
            return GameMutant::<Treasure>::NONE.print(source, sink);
        }
        let mutant = &self.mutant;
        let mut play = Play::new(mutant, &script.setup.map, script.setup.dark);
        let (mut keys, mut chance) = (script.events.into_iter(), Seeded::new(source.seed));
        while sink(&mutant.draw(&play)).is_continue() && mutant.result_of(&play).is_none() {
            let Some(key) = keys.next() else { return };
            mutant.press(&mut play, key, &mut chance);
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
                FakeLauncher { mutant: &self.mutant, setup: &script.setup, chance, has_crashed: false };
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
        self.mutant.depends_on_luck
    }

    fn needs_referee(&self) -> bool {
        let MutantProgram { needs_enter, clears_screen, leaks, crashes_at_the_end, .. } = self.mutant;
        needs_enter || !clears_screen || leaks.is_some() || crashes_at_the_end
    }

    fn relations(&self) -> &[Mistake] {
        &self.relations
    }
}

/// Each is a name, a hint and a program. One that repeats the name before it is that
/// mistake's near relation.
pub fn of_topic<const N: usize>(
    topic: &'static str,
    list: [(&'static str, &'static str, MutantProgram); N],
) -> Vec<Mistake> {
    let mistake = |&(name, hint, mutant): &(&'static str, &'static str, MutantProgram), relations| Mistake {
        name,
        topic,
        hint,
        mutant: Box::new(StandIn { topic, mutant, relations }),
    };
    let families = list.chunk_by(|one, next| one.0 == next.0).filter_map(<[_]>::split_first);
    families
        .map(|(head, rest)| {
            mistake(head, rest.iter().map(|relation| mistake(relation, Vec::new())).collect())
        })
        .collect()
}
