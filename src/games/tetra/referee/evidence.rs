//! Recording what a case finds, with the boards and keys that show it.

use super::bricks::Bricks;
use super::details::Hindrance;
use super::faults::Fault;
use super::play::Play;
use super::title;
use crate::engine::Frame;
use crate::engine::referee::racket::CallError;
use crate::engine::referee::{Charge, Fault as AnyFault, Input, Violation};
use crate::games::tetra::script::word;

/// A violation, boxed so that it is cheap to return as an error.
pub type BoxedViolation = Box<Violation>;

pub fn fault_of(violation: &Violation) -> Option<&Fault> {
    violation.fault.kind()
}

/// The same evidence, for a fault that has since been told more exactly.
pub fn recoded(mut violation: Box<Violation>, fault: Fault) -> Box<Violation> {
    violation.charge = crate::engine::referee::FaultKind::charge(&fault);
    violation.fault = AnyFault::new(fault);
    violation
}

/// For an error or a hang, which does not say by itself what it counts against.
pub fn charged(mut violation: Box<Violation>, behaviours: &[&str]) -> Box<Violation> {
    violation.charge = Charge::to(behaviours);
    violation
}

pub fn untried(hindrance: Hindrance) -> Box<Violation> {
    Box::new(Violation::new(Fault::Untried { hindrance }))
}

impl Play<'_> {
    pub fn report(&mut self, violations: impl IntoIterator<Item = Box<Violation>>) {
        self.violations.extend(violations.into_iter().map(|violation| *violation));
    }

    /// Notes that these were tried. Any that a violation is charged to is wrong all the same.
    pub fn hold(&mut self, behaviours: &[&'static str]) {
        self.held.extend(behaviours);
    }

    /// Adds the events of this game so far, and how it was started.
    fn placed(&self, mut violation: Violation) -> Box<Violation> {
        for &run in &self.runs {
            let input = Input { word: word(run.event).into(), is_added: !run.is_scripted };
            violation.inputs.extend(std::iter::repeat_n(input, self.ticks_of(run).max(0) as usize));
        }
        violation.step = violation.inputs.len();
        violation.input = violation.inputs.last().map(|input| input.word.clone()).unwrap_or_default();
        let label = &self.survey.label;
        let quote = if label.starts_with('(') { "`" } else { "" };
        let opener = title::describe(self.survey.way);
        violation.remarks.push(format!("The game was started with {quote}{label}{quote}{opener}."));
        Box::new(violation)
    }

    fn frame(&self, seen: &Bricks) -> Frame {
        self.board.frame(&seen.without(&self.pile), &seen.only(|x, y| self.pile.has(x, y)))
    }

    pub fn troubled(&self, trouble: &CallError) -> Box<Violation> {
        let before = self.before.as_ref().map(|seen| self.frame(seen));
        self.placed(Violation { before, ..Violation::troubled(0, "", trouble) })
    }

    /// A fault in what is now on the board.
    pub fn violation(&self, fault: Fault) -> Box<Violation> {
        self.placed(Violation { drawn: Some(self.frame(&self.seen)), ..Violation::new(fault) })
    }

    /// A fault in the last event, where the referee cannot say which board would have been right.
    pub fn violation_after(&self, fault: Fault) -> Box<Violation> {
        let mut violation = self.violation(fault);
        violation.before = self.before.as_ref().map(|seen| self.frame(seen));
        violation
    }

    /// A fault in the last event, with one place where the piece could rightly be.
    pub fn violation_in_step(&self, fault: Fault, allowed: &Bricks) -> Box<Violation> {
        let mut violation = self.violation_after(fault);
        violation.allowed = Some(self.board.frame(allowed, &self.pile));
        violation
    }

    /// A fault in the pile that was left when a piece came to `rest` on `pile`.
    pub fn violation_in_pile(&self, fault: Fault, rest: &Bricks, pile: &Bricks) -> Box<Violation> {
        let mut violation = self.violation(fault);
        violation.before = Some(self.board.frame(rest, pile));
        violation.allowed = Some(self.board.frame(&self.piece(), &pile.with(rest).cleared(self.board.width)));
        violation
    }
}

/// Puts a sentence ahead of the other remarks.
pub fn remarked(mut violation: Box<Violation>, remark: impl Into<String>) -> Box<Violation> {
    violation.remarks.insert(0, remark.into());
    violation
}
