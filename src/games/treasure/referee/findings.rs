//! What one case has found so far.

use std::collections::BTreeSet;

use super::behaviours::PREREQUISITES;
use super::charges;
use super::fault::Fault;
use super::rule::Rule;
use crate::engine::referee::{RefereeResult, Violation};

pub struct Findings {
    rule: Rule,
    violations: Vec<Violation>,
    held: BTreeSet<&'static str>,
    /// The first fault that another rule judges. It may explain why this case could not be tried.
    pub obstacle: Option<Violation>,
}

impl Findings {
    pub fn new(rule: Rule) -> Self {
        Self { rule, violations: Vec::new(), held: BTreeSet::new(), obstacle: None }
    }

    pub fn report(&mut self, violation: Violation) {
        let rule = violation.fault.kind().and_then(charges::rule);
        if rule.is_some_and(|rule| !self.rule.covers(rule)) {
            self.obstacle.get_or_insert(violation);
        } else if !self.violations.iter().any(|known| known.fault.is_same(&violation.fault)) {
            self.violations.push(violation);
        }
    }

    /// Reports a step that was put aside until later keys could tell which fault it shows.
    pub fn report_as(&mut self, fault: Fault, step: Violation) {
        let Violation { fault, charge, .. } = Violation::new(fault);
        self.report(Violation { fault, charge, ..step });
    }

    /// Notes that these behaviours were tried and were right. A violation of one outweighs this.
    pub fn hold(&mut self, behaviours: &[&'static str]) {
        self.held.extend(behaviours);
    }

    pub fn has_violations(&self) -> bool {
        !self.violations.is_empty()
    }

    pub fn ruling(mut self) -> RefereeResult {
        let is_earned = |behaviour: &&str| {
            let needs = PREREQUISITES.iter().find(|(vacuous, _)| vacuous == behaviour);
            needs.is_none_or(|(_, others)| others.iter().any(|other| self.held.contains(other)))
        };
        let held = self.held.iter().copied().filter(is_earned).collect();
        self.violations.sort_by_key(|violation| violation.step);
        RefereeResult::of(self.violations, held)
    }
}
