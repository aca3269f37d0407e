//! A Tetra program with one mistake, and the sign by which that mistake is known.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use serde_json::Value;

use crate::engine::mistake::{Mistake, Mutant};
use crate::engine::referee::racket::CallError;
use crate::engine::referee::{Charge, Referee, RefereeResult, Violation};
use crate::engine::scripts::Options;
use crate::engine::{Chance, Seeded, Source};
use crate::games::tetra::generator::is_full;
use crate::games::tetra::referee::{Behaviour, Fault, StandIn};
use crate::games::tetra::rules::{Event, Mode, State};
use crate::games::tetra::{script, transcript};

pub enum Sign {
    Fault(fn(&Fault) -> bool),
    /// An error or a hang, which has no code of Tetra's own.
    Trouble(fn(&CallError, &Charge) -> bool),
}

pub struct MutantProgram {
    pub topic: &'static str,
    pub name: &'static str,
    pub hint: &'static str,
    pub behaviour: Behaviour,
    pub sign: Sign,
    /// Whether the referee holds it against a program in the full game too.
    pub is_wrong_in_full: bool,
    /// What the referee found out about its stand-in, in each mode.
    pub notes: [OnceLock<Value>; 2],
}

impl MutantProgram {
    pub fn new(
        topic: &'static str,
        name: &'static str,
        hint: &'static str,
        sign: fn(&Fault) -> bool,
    ) -> Self {
        let (sign, notes) = (Sign::Fault(sign), Default::default());
        Self { topic, name, hint, behaviour: Behaviour::RIGHT, sign, is_wrong_in_full: true, notes }
    }

    pub fn deals(self, deal: fn(&mut State, &mut dyn Chance)) -> Self {
        Self { behaviour: Behaviour { deal, ..self.behaviour }, ..self }
    }

    pub fn steps(self, step: fn(&mut State, Event, &mut dyn Chance)) -> Self {
        Self { behaviour: Behaviour { step, ..self.behaviour }, ..self }
    }

    pub fn hangs(self, hangs: fn(&State) -> bool, sign: fn(&CallError, &Charge) -> bool) -> Self {
        Self { behaviour: Behaviour { hangs, ..self.behaviour }, sign: Sign::Trouble(sign), ..self }
    }

    pub fn only_in_the_homework(self) -> Self {
        Self { is_wrong_in_full: false, ..self }
    }

    pub fn into_mistake(self) -> Mistake {
        Mistake { name: self.name, topic: self.topic, hint: self.hint, mutant: Box::new(self) }
    }

    pub fn play(&self, referee: &Referee, source: &Source, luck: u64) -> Option<RefereeResult> {
        let Referee::Racket(referee) = referee else { return None };
        let is_full = is_full(&source.options);
        let mode = if is_full { Mode::Full } else { Mode::Piece };
        Some(referee.judge(&mut StandIn::new(self.behaviour, mode, luck, &self.notes[usize::from(is_full)])))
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
