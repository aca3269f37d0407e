//! Mistakes that real programs make in more than one form.

use std::ops::ControlFlow;

use super::mutant::mistake;
use crate::engine::Source;
use crate::engine::mistake::{Mistake, Mutant};
use crate::engine::referee::Violation;
use crate::games::freefall::faults::Fault;

/// A mistake, with more ways to know it.
pub struct Family {
    head: Mistake,
    relations: Vec<Mistake>,
    proof: Option<Fault>,
    is_absence: bool,
}

impl Family {
    pub fn of(head: Mistake) -> Self {
        Self { head, relations: Vec::new(), proof: None, is_absence: false }
    }

    /// Another form, of which the same hint is true.
    pub fn or(self, mutant: impl Mutant + 'static) -> Self {
        let hint = self.head.hint;
        self.or_saying(hint, mutant)
    }

    pub fn or_saying(mut self, hint: &'static str, mutant: impl Mutant + 'static) -> Self {
        self.relations.push(mistake(self.head.topic, self.head.name, hint, mutant));
        self
    }

    /// The hint must be true of every program that has this fault.
    pub fn proved_by(self, fault: Fault) -> Self {
        Self { proof: Some(fault), ..self }
    }

    pub fn not_written(self) -> Self {
        Self { is_absence: true, ..self }
    }

    pub fn done(self) -> Mistake {
        mistake(self.head.topic, self.head.name, self.head.hint, self)
    }
}

impl Mutant for Family {
    fn relations(&self) -> &[Mistake] {
        &self.relations
    }

    fn is_proved_by(&self, violation: &Violation) -> bool {
        self.proof.is_some() && violation.fault.kind() == self.proof.as_ref()
    }

    fn is_absence(&self) -> bool {
        self.is_absence
    }

    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        self.head.mutant.print(source, sink);
    }
}
