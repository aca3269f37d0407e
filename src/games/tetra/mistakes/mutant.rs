//! A Tetra program with one mistake, and the sign by which that mistake is known.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use crate::engine::mistake::Mutant;
use crate::engine::referee::racket::CallError;
use crate::engine::referee::{Charge, Referee, RefereeResult, Violation};
use crate::engine::scripts::Options;
use crate::engine::{Chance, Seeded, Source};
use crate::games::tetra::generator::is_full;
use crate::games::tetra::referee::{Behaviour, Fault, StandIn, Step};
use crate::games::tetra::rules::{Mode, State};
use crate::games::tetra::{script, transcript};

pub enum Sign {
    Fault(fn(&Fault) -> bool),
    /// An error or a hang, which has no code of Tetra's own.
    Trouble(fn(&CallError, &Charge) -> bool),
}

pub struct MutantProgram {
    pub behaviour: Behaviour,
    pub sign: Sign,
    /// Whether the referee holds it against a program in the full game too.
    pub is_wrong_in_full: bool,
    /// What the referee found out about its stand-in, in each mode.
    pub notes: [OnceLock<Value>; 2],
}

pub type Entry = crate::engine::mistake::Entry<MutantProgram>;

/// Starts from a program with no mistake, and with no sign.
pub fn mistake(topic: &'static str, name: &'static str) -> Entry {
    let (behaviour, sign, notes) = (Behaviour::right(), Sign::Fault(|_| false), Default::default());
    Entry::new(topic, name, MutantProgram { behaviour, sign, is_wrong_in_full: true, notes })
}

impl Entry {
    pub fn known_by(self, sign: fn(&Fault) -> bool) -> Self {
        self.changing(|own| own.sign = Sign::Fault(sign))
    }

    pub fn deals(self, deal: fn(&mut State, &mut dyn Chance)) -> Self {
        self.changing(|own| own.behaviour.deal = deal)
    }

    pub fn steps(self, step: impl Step) -> Self {
        self.changing(|own| own.behaviour.step = Arc::new(step))
    }

    pub fn hangs(self, hangs: fn(&State) -> bool, sign: fn(&CallError, &Charge) -> bool) -> Self {
        self.changing(|own| (own.behaviour.hangs, own.sign) = (hangs, Sign::Trouble(sign)))
    }

    pub fn only_in_the_homework(self) -> Self {
        self.changing(|own| own.is_wrong_in_full = false)
    }
}

impl MutantProgram {
    pub fn play(&self, referee: &Referee, source: &Source, luck: u64) -> Option<RefereeResult> {
        let Referee::Racket(referee) = referee else { return None };
        let mode = if is_full(&source.options) { Mode::Full } else { Mode::Piece };
        Some(referee.judge(&mut StandIn::new(self.behaviour.clone(), mode, luck, &self.notes[mode as usize])))
    }
}

impl Mutant for MutantProgram {
    fn applies(&self, options: &Options) -> bool {
        self.is_wrong_in_full || !is_full(options)
    }

    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(script) = script::read(source) else { return };
        let (mut chance, mut events) = (Seeded::new(source.seed), script.events.into_iter());
        let mut state = self.behaviour.start(&script.setup, &mut chance);
        let mut dealt = None;
        loop {
            if dealt.replace(state.landed) != Some(state.landed) && (self.behaviour.hangs)(&state) {
                return;
            }
            let mut text = String::new();
            transcript::print(&state, &mut text);
            let goes_on = sink(&text).is_continue() && !state.is_over;
            let Some(event) = events.next().filter(|_| goes_on) else { return };
            self.behaviour.obey(&mut state, event, &mut chance);
        }
    }

    fn run_refereed(&self, referee: &Referee, source: &Source) -> Option<RefereeResult> {
        self.play(referee, source, 0)
    }

    /// A student's pieces are not the stand-in's.
    fn depends_on_luck(&self) -> bool {
        true
    }

    fn matches_violation(&self, _: &Source, _: &Violation, students: &Violation) -> bool {
        match self.sign {
            Sign::Fault(sign) => students.fault.kind().is_some_and(sign),
            Sign::Trouble(sign) => {
                students.fault.kind().is_some_and(|trouble| sign(trouble, &students.charge))
            }
        }
    }
}
