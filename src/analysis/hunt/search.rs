//! What to try next: each topic alone, and then changing mixtures of those that mostly work.

use std::collections::BTreeMap;

use super::adaptive_limits::AdaptiveLimits;
use super::triage::Triage;
use super::{HuntError, HuntPlan, HuntResult, Probe, Run, Target, labelling};
use crate::engine::Chance;
use crate::engine::generator::{Generator, Scope};
use crate::suite::Suite;

/// How many scripts try a topic alone, at most and at least.
const SURVEY: (usize, usize) = (16, 4);
/// How many scripts are run before the hunt takes stock, at most.
const ROUND: usize = 128;
/// A hunt ends once this many of its scripts have run into a limit of time or memory.
const MOST_SLOW: usize = 48;
/// How many scripts that pass are kept, to hold against known mistakes.
const PASSES: usize = 100;

struct Search<'a> {
    suite: &'a Suite,
    plan: &'a HuntPlan,
    triage: Triage<'a>,
    /// The topics that are still hunted in, and those of them that may be mixed into others.
    open: Vec<&'a str>,
    sound: Vec<&'a str>,
    scripts: usize,
    slow: usize,
    passes: Vec<Run>,
}

pub fn hunt<'a>(
    suite: &'a Suite,
    generator: &'a dyn Generator,
    plan: &'a HuntPlan,
    target: &'a mut dyn Target,
) -> Result<HuntResult, HuntError> {
    let triage = Triage::new(AdaptiveLimits::new(target), generator, suite.topics());
    let mut search = Search {
        suite,
        plan,
        triage,
        open: Vec::new(),
        sound: Vec::new(),
        scripts: 0,
        slow: 0,
        passes: Vec::new(),
    };
    let share = plan.scripts / plan.topics.len().max(1);
    let each = (share / 3).clamp(SURVEY.1, SURVEY.0).min(share.max(1));
    for topic in &plan.topics {
        search.survey(&topic.name, each.min(search.left()))?;
    }
    while search.left() > 0 && !search.open.is_empty() {
        search.swarm(search.left().min(ROUND).min((plan.scripts / 8).max(SURVEY.1)))?;
    }
    let findings = labelling::findings(suite, search.triage, search.passes)?;
    Ok(HuntResult { findings, scripts: search.scripts })
}

impl<'a> Search<'a> {
    fn left(&self) -> usize {
        if self.slow < MOST_SLOW { self.plan.scripts - self.scripts } else { 0 }
    }

    /// Finds out whether a topic is there at all.
    fn survey(&mut self, focus: &'a str, count: usize) -> Result<(), HuntError> {
        let alone =
            Scope { focus: focus.into(), others: Default::default(), options: self.suite.options().clone() };
        // A few come first, since a fault in every run is best found before many have paid for it.
        let mut bugs = self.try_out(vec![alone.clone(); count.min(SURVEY.1)])?;
        let is_hopeless =
            bugs.len() == SURVEY.1 && bugs.iter().all(|&bug| self.triage.bugs[bug].kind.is_slow());
        let count = if is_hopeless { SURVEY.1 } else { count };
        bugs.extend(self.try_out(vec![alone; count.saturating_sub(SURVEY.1)])?);

        let mut tally = BTreeMap::<usize, usize>::new();
        bugs.iter().for_each(|&bug| *tally.entry(bug).or_default() += 1);
        match tally.into_iter().rev().max_by_key(|&(_, failures)| failures) {
            Some((bug, _)) if count >= SURVEY.1 && 5 * bugs.len() >= 4 * count => {
                self.triage.bugs[bug].dropped_topics.push(focus.into())
            }
            _ => self.open.push(focus),
        }
        if 4 * bugs.len() < count {
            self.sound.push(focus);
        }
        Ok(())
    }

    /// Each script leaves out some topics, so that a common bug in one does not hide a rare bug in another.
    fn swarm(&mut self, count: usize) -> Result<(), HuntError> {
        for bug in self.triage.bugs.iter().filter(|bug| bug.kind.is_slow() && !bug.kind.is_ending) {
            self.sound.retain(|&topic| topic != bug.topic);
        }
        let scope = |number: usize| {
            let mut chance = self.plan.chance("scope", number);
            let eighths = [0, 2, 4, 4, 6, 8][chance.pick(6)];
            Scope {
                focus: self.open[number % self.open.len()].into(),
                others: self
                    .sound
                    .iter()
                    .copied()
                    .filter(|_| chance.pick(8) < eighths)
                    .map(String::from)
                    .collect(),
                options: self.suite.options().clone(),
            }
        };
        let scopes = (self.scripts..self.scripts + count).map(scope).collect();
        self.try_out(scopes).map(drop)
    }

    /// Runs a script for each scope. Returns the bug behind each that goes wrong before its end.
    fn try_out(&mut self, scopes: Vec<Scope>) -> Result<Vec<usize>, HuntError> {
        let probe = |(number, scope): (usize, &Scope)| Probe {
            rule: scope.focus.clone(),
            source: self.triage.generator.generate(scope, &mut self.plan.chance("script", number)),
        };
        let probes: Vec<Probe> = (self.scripts..).zip(&scopes).map(probe).collect();
        let (mut bugs, mut done) = (Vec::new(), 0);
        let overlooked = |triage: &Triage| triage.bugs.iter().filter(|bug| bug.was_overlooked).count();
        while done < probes.len() {
            let before = overlooked(&self.triage);
            for run in self.triage.adaptive_limits.run(&probes[done..])? {
                let bug = run.map(|run| self.take(&scopes[done], run)).transpose()?.flatten();
                // This script and the rest are run again, with the new suppression.
                if overlooked(&self.triage) > before {
                    break;
                }
                bugs.extend(bug);
                done += 1;
            }
        }
        self.scripts += probes.len();
        self.triage.adaptive_limits.target.advance(probes.len());
        Ok(bugs)
    }

    fn take(&mut self, scope: &Scope, run: Run) -> Result<Option<usize>, HuntError> {
        let Some(kind) = run.failure_kind() else {
            if self.passes.len() < PASSES && run.judgement.output_right {
                self.passes.push(run);
            }
            return Ok(None);
        };
        self.slow += usize::from(kind.is_slow());
        let bug = self.triage.sort(scope, run)?;
        // Each further script about it would cost as much.
        if let Some(bug) = bug.filter(|_| kind.is_slow() && self.slow > MOST_SLOW / 4) {
            self.open.retain(|&topic| topic != self.triage.bugs[bug].topic);
        }
        Ok(bug.filter(|_| !kind.is_ending))
    }
}
