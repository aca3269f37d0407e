//! Shrinking each failure, and deciding whether it is a new bug.

use std::collections::HashMap;

use super::adaptive_limits::AdaptiveLimits;
use super::signature::{FailureKind, FailureSignature};
use super::{HuntError, Probe, Run};
use crate::analysis::shrink;
use crate::engine::Source;
use crate::engine::scripts::{Generator, Scope, Topic};

/// How many failing scripts are kept for each bug, as evidence of which known mistake it is.
const SAMPLES: usize = 16;

/// How much a hunt may spend on sorting. A referee takes far longer over a script.
#[derive(Clone, Copy)]
struct TriageBudget {
    /// How many failures with one symptom are shrunk, while each turns out to be an old bug.
    looks: usize,
    /// How many tries at shrinking one script may run into a limit of time or memory.
    slow_tries: usize,
}

const BY_TRANSCRIPT: TriageBudget = TriageBudget { looks: 3, slow_tries: 40 };
const BY_REFEREE: TriageBudget = TriageBudget { looks: 1, slow_tries: 5 };

pub struct Bug {
    pub topic: &'static str,
    /// The shrunk script's.
    pub run: Run,
    pub symptom: FailureKind,
    pub was_overlooked: bool,
    pub is_minimal: bool,
    pub samples: Vec<(Scope, Run)>,
    pub sinks: Vec<&'static str>,
}

pub struct Triage<'a> {
    pub tracker: AdaptiveLimits<'a>,
    pub generator: Generator,
    /// All of the game's.
    topics: Vec<Topic>,
    pub bugs: Vec<Bug>,
    /// Symptoms that came from a bug with another symptom.
    echoes: HashMap<FailureKind, Echo>,
}

struct Echo {
    bug: usize,
    /// How many were shrunk whose scope lacked that bug's topic, and how many whose scope had it.
    looks: [usize; 2],
}

pub struct Shrunk {
    pub run: Run,
    pub is_minimal: bool,
    /// How the simpler scripts failed, where that was in another way.
    others: HashMap<Source, FailureSignature>,
}

impl Run {
    pub(super) fn source(&self) -> Source {
        self.case.source().cloned().unwrap_or_default()
    }

    pub(super) fn probe(&self) -> Probe {
        Probe { rule: self.case.rule().to_owned(), source: self.source() }
    }

    fn effort(&self) -> TriageBudget {
        if self.case.is_refereed() { BY_REFEREE } else { BY_TRANSCRIPT }
    }
}

impl<'a> Triage<'a> {
    pub fn new(tracker: AdaptiveLimits<'a>, generator: Generator, topics: Vec<Topic>) -> Self {
        Self { tracker, generator, topics, bugs: Vec::new(), echoes: HashMap::new() }
    }

    /// The bug behind a run, if it failed.
    pub fn sort(&mut self, scope: &Scope, run: Run) -> Result<Option<usize>, HuntError> {
        let Some(symptom) = run.symptom() else { return Ok(None) };
        let bug = self.trace(scope, &run, symptom)?;
        if let Some(bug) = bug.map(|bug| &mut self.bugs[bug]).filter(|bug| bug.samples.len() < SAMPLES) {
            bug.samples.push((scope.clone(), run));
        }
        Ok(bug)
    }

    /// `None` if the failure does not happen again.
    fn trace(&mut self, scope: &Scope, run: &Run, symptom: FailureKind) -> Result<Option<usize>, HuntError> {
        if let Some(bug) = self.bugs.iter().position(|bug| bug.symptom == symptom) {
            return Ok(Some(bug));
        }
        if let Some(Echo { bug, looks }) = self.echoes.get_mut(&symptom) {
            let looks = &mut looks[usize::from(scope.includes(self.bugs[*bug].topic))];
            *looks += 1;
            if *looks >= if symptom.is_slow() { 1 } else { run.effort().looks } {
                return Ok(Some(*bug));
            }
        }
        let Some(shrunk) = self.shrink(scope, run, &|other| other.symptom().as_ref() == Some(&symptom))?
        else {
            return Ok(None);
        };
        let Some(bug) = self.older_bug(scope, &shrunk)? else {
            return Ok(Some(self.add(scope, shrunk, symptom)));
        };
        self.echoes.entry(symptom).or_insert(Echo { bug, looks: [0; 2] });
        Ok(Some(bug))
    }

    /// The result is what a last run with the suite's own limits shows.
    pub fn shrink(
        &mut self,
        scope: &Scope,
        run: &Run,
        keeps: &dyn Fn(&Run) -> bool,
    ) -> Result<Option<Shrunk>, HuntError> {
        let (mut others, mut slow_tries) = (HashMap::new(), run.effort().slow_tries);
        let probe = |source: &Source| Probe { rule: run.case.rule().to_owned(), source: source.clone() };
        let narrow = self.narrowed(scope.clone(), &run.source());
        let source = shrink(&self.generator, &narrow, run.source(), |source| {
            let tried = if slow_tries > 0 { self.tracker.run_one(probe(source))? } else { None };
            let Some((sighting, tried)) = tried.and_then(|tried| Some((tried.sighting()?, tried))) else {
                return Ok::<_, HuntError>(false);
            };
            slow_tries -= usize::from(sighting.symptom.is_slow());
            others.insert(source.clone(), sighting);
            Ok(keeps(&tried))
        })?;
        let last = self.tracker.run_patiently(&probe(&source))?.filter(|last| keeps(last));
        Ok(last.map(|run| Shrunk { run, is_minimal: slow_tries > 0, others }))
    }

    /// The bug that a shrunk failure is only another sign of, if there is one.
    fn older_bug(&mut self, scope: &Scope, shrunk: &Shrunk) -> Result<Option<usize>, HuntError> {
        let Some(own) = shrunk.run.sighting() else { return Ok(None) };
        let (source, narrow) = (shrunk.run.source(), self.least_scope(scope, &shrunk.run));
        let explains = |simpler: &Source| {
            let sighting = shrunk.others.get(simpler).filter(|other| other.symptom != own.symptom)?;
            let is_known = self.bugs.iter().any(|bug| bug.symptom == sighting.symptom);
            (own.is_explained_by(sighting) && (self.generator.allows)(&narrow, simpler))
                .then(|| (!is_known, simpler.clone()))
        };
        let simpler =
            (self.generator.simpler)(&source).iter().filter_map(explains).min_by_key(|(is_new, _)| *is_new);
        if let Some((_, source)) = simpler
            && let Some(run) = self.tracker.run_one(Probe { source, ..shrunk.run.probe() })?
            && let Some(symptom) = run.symptom()
        {
            return self.trace(scope, &run, symptom);
        }
        let lead = shrunk.run.quiet_lead();
        Ok(self.bugs.iter().position(|bug| lead.is_some() && bug.run.quiet_lead() == lead))
    }

    pub fn add(
        &mut self,
        scope: &Scope,
        Shrunk { run, is_minimal, .. }: Shrunk,
        symptom: FailureKind,
    ) -> usize {
        let allowances = &mut self.tracker.allowances;
        let was_overlooked = if symptom.is_ending && !run.case.is_refereed() {
            !std::mem::replace(&mut allowances.stops_early, true)
        } else {
            run.has_wrong_text() && allowances.learn_mends(&run.case, &run.judgement)
        };
        let topic = self.least_scope(scope, &run).focus;
        self.bugs.push(Bug {
            topic,
            run,
            symptom,
            was_overlooked,
            is_minimal,
            samples: Vec::new(),
            sinks: Vec::new(),
        });
        self.bugs.len() - 1
    }

    /// Without the other topics that the script can do without.
    fn narrowed(&self, mut scope: Scope, source: &Source) -> Scope {
        for topic in self.topics.iter().rev() {
            if scope.others.remove(topic.name) && !(self.generator.allows)(&scope, source) {
                scope.others.insert(topic.name);
            }
        }
        scope
    }

    /// The narrowest scope whose focus is the last topic that the script needs.
    /// A referee judges only the focus, so that then stays.
    fn least_scope(&self, scope: &Scope, run: &Run) -> Scope {
        let source = run.source();
        let up_to = |last: usize| Scope {
            focus: self.topics[last].name,
            others: self.topics[..last].iter().map(|topic| topic.name).collect(),
            options: scope.options.clone(),
        };
        let mut growing = (0..self.topics.len()).filter(|_| !run.case.is_refereed()).map(up_to);
        let first = growing.find(|scope| (self.generator.allows)(scope, &source));
        self.narrowed(first.unwrap_or_else(|| scope.clone()), &source)
    }
}
