//! Filing each symptom under the fault that causes it, once all of a submission's cases are in.

use std::collections::{HashMap, HashSet};

use super::{Example, ResultBuilder};
use crate::judge::{Verdict, kin, roots};

impl ResultBuilder<'_> {
    pub(super) fn merge_symptoms(&mut self) {
        if self.faults.keys().all(|(_, _, may_be)| may_be.is_empty()) {
            return;
        }
        let all = std::mem::take(&mut self.faults);
        let violations: Vec<_> =
            all.iter().filter(|((verdict, ..), _)| *verdict == Verdict::WrongOutput).collect();
        let readings: Vec<_> =
            violations.iter().map(|((_, cause, may_be), _)| (&**cause, &**may_be)).collect();
        let (mut root_of, mut is_symptom) = (Vec::from_iter(0..all.len()), vec![false; all.len()]);
        for (place, root) in roots(&readings).into_iter().enumerate() {
            let fault = *violations[place].1;
            (root_of[fault], is_symptom[fault]) =
                (*violations[root].1, readings[place].0 != readings[root].0);
        }
        self.merge(&root_of, &is_symptom);
    }

    /// Joins the faults that share a trait. That is only a good guess, so it is not made where it could move points.
    pub(super) fn merge_kin(&mut self) {
        if self.traits.iter().all(Vec::is_empty) || self.suite.scheme.has_behaviours() {
            return;
        }
        let root_of = kin(&self.traits.iter().map(Vec::as_slice).collect::<Vec<_>>());
        self.merge(&root_of, &vec![false; root_of.len()]);
    }

    fn merge(&mut self, root_of: &[usize], is_symptom: &[bool]) {
        let new_slots = self.merge_examples(root_of, is_symptom);
        for case in self.cases.iter_mut().flatten() {
            *case = case.renumbered(|slot| new_slots[slot]);
            let mut listed = HashSet::<usize>::from_iter(case.failure);
            case.other_failures.retain(|&slot| listed.insert(slot));
        }
        self.recharge(root_of, is_symptom);
    }

    /// Keeps the best example of each root. Returns the new slot for each old one.
    fn merge_examples(&mut self, root_of: &[usize], is_symptom: &[bool]) -> Vec<usize> {
        let is_secret: HashMap<usize, bool> =
            self.by_cause.drain().map(|((_, is_secret), slot)| (slot, is_secret)).collect();
        let mut examples: Vec<(usize, Example)> = self.examples.drain(..).enumerate().collect();
        examples.sort_by_key(|(_, example)| (is_symptom[example.fault], example.rank, example.case));
        let mut new_slots = vec![0; examples.len()];
        for (slot, example) in examples {
            let fault = root_of[example.fault];
            new_slots[slot] = *self.by_cause.entry((fault, is_secret[&slot])).or_insert(self.examples.len());
            if new_slots[slot] == self.examples.len() {
                self.examples.push(Example { fault, ..example });
            }
        }
        new_slots
    }

    /// In its root's own group a symptom shows how much of that group the fault breaks, so it keeps its
    /// charge. Elsewhere it takes the root's.
    fn recharge(&mut self, root_of: &[usize], is_symptom: &[bool]) {
        for (case, findings) in self.suite.cases.iter().zip(&mut self.findings) {
            for (fault, charge) in &mut findings.faults {
                let root = self.examples.iter().find(|example| example.fault == root_of[*fault]);
                if let Some(root) = root
                    && is_symptom[*fault]
                    && self.suite.cases[root.case].group() != case.group()
                {
                    *charge = root.failure.charge();
                }
                *fault = root_of[*fault];
            }
        }
    }
}
