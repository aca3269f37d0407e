//! Shrinking each failure, and deciding whether it is a new bug.

use std::collections::HashMap;

use super::adaptive_limits::AdaptiveLimits;
use super::signature::{FailureKind, FailureSignature};
use super::{HuntError, Probe, Run};
use crate::analysis::shrink;
use crate::engine::Source;
use crate::engine::generator::{Generator, Scope, Topic};

/// How many failing scripts are kept for each bug, as evidence of which known mistake it is.
const SAMPLES: usize = 16;

/// How much a hunt may spend on sorting. A referee takes far longer over a script.
#[derive(Clone, Copy)]
struct TriageBudget {
    /// How many failures of one kind are shrunk, while each turns out to be an old bug.
    shrinks: usize,
    /// How many tries at shrinking one script may run into a limit of time or memory.
    slow_tries: usize,
}

const BY_TRANSCRIPT: TriageBudget = TriageBudget { shrinks: 3, slow_tries: 40 };
const BY_REFEREE: TriageBudget = TriageBudget { shrinks: 1, slow_tries: 5 };

pub struct Bug {
    pub topic: String,
    /// The shrunk script's.
    pub run: Run,
    pub kind: FailureKind,
    pub was_overlooked: bool,
    pub is_minimal: bool,
    pub samples: Vec<(Scope, Run)>,
    pub dropped_topics: Vec<String>,
}

pub struct Triage<'a> {
    pub adaptive_limits: AdaptiveLimits<'a>,
    pub generator: &'a dyn Generator,
    /// All of the game's.
    topics: Vec<Topic>,
    pub bugs: Vec<Bug>,
    /// Kinds of failure that came from a bug of another kind.
    side_effects: HashMap<FailureKind, SideEffect>,
}

struct SideEffect {
    bug: usize,
    /// How many were shrunk whose scope lacked that bug's topic, and how many whose scope had it.
    shrinks: [usize; 2],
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

    fn triage_budget(&self) -> TriageBudget {
        if self.case.is_refereed() { BY_REFEREE } else { BY_TRANSCRIPT }
    }
}

impl<'a> Triage<'a> {
    pub fn new(
        adaptive_limits: AdaptiveLimits<'a>,
        generator: &'a dyn Generator,
        topics: Vec<Topic>,
    ) -> Self {
        Self { adaptive_limits, generator, topics, bugs: Vec::new(), side_effects: HashMap::new() }
    }

    /// The bug behind a run, if it failed.
    pub fn sort(&mut self, scope: &Scope, run: Run) -> Result<Option<usize>, HuntError> {
        let Some(kind) = run.failure_kind() else { return Ok(None) };
        let bug = self.trace(scope, &run, kind)?;
        if let Some(bug) = bug.map(|bug| &mut self.bugs[bug]).filter(|bug| bug.samples.len() < SAMPLES) {
            bug.samples.push((scope.clone(), run));
        }
        Ok(bug)
    }

    /// `None` if the failure does not happen again.
    fn trace(&mut self, scope: &Scope, run: &Run, kind: FailureKind) -> Result<Option<usize>, HuntError> {
        if let Some(bug) = self.bugs.iter().position(|bug| bug.kind == kind) {
            return Ok(Some(bug));
        }
        if let Some(SideEffect { bug, shrinks }) = self.side_effects.get_mut(&kind) {
            let shrinks = &mut shrinks[usize::from(scope.includes(&self.bugs[*bug].topic))];
            *shrinks += 1;
            if *shrinks >= if kind.is_slow() { 1 } else { run.triage_budget().shrinks } {
                return Ok(Some(*bug));
            }
        }
        let Some(shrunk) = self.shrink(scope, run, &|other| other.failure_kind().as_ref() == Some(&kind))?
        else {
            return Ok(None);
        };
        let Some(bug) = self.older_bug(scope, &shrunk)? else {
            return Ok(Some(self.add(scope, shrunk, kind)));
        };
        self.side_effects.entry(kind).or_insert(SideEffect { bug, shrinks: [0; 2] });
        Ok(Some(bug))
    }

    /// The result is what a last run with the suite's own limits shows.
    pub fn shrink(
        &mut self,
        scope: &Scope,
        run: &Run,
        keeps: &dyn Fn(&Run) -> bool,
    ) -> Result<Option<Shrunk>, HuntError> {
        let (mut others, mut slow_tries) = (HashMap::new(), run.triage_budget().slow_tries);
        let probe = |source: &Source| Probe { rule: run.case.rule().to_owned(), source: source.clone() };
        let narrow = self.narrowed(scope.clone(), &run.source());
        let source = shrink(self.generator, &narrow, run.source(), |source| {
            let tried = if slow_tries > 0 { self.adaptive_limits.run_one(probe(source))? } else { None };
            let Some((signature, tried)) = tried.and_then(|tried| Some((tried.signature()?, tried))) else {
                return Ok::<_, HuntError>(false);
            };
            slow_tries -= usize::from(signature.kind.is_slow());
            others.insert(source.clone(), signature);
            Ok(keeps(&tried))
        })?;
        let last = self.adaptive_limits.run_with_suite_limits(&probe(&source))?.filter(|last| keeps(last));
        Ok(last.map(|run| Shrunk { run, is_minimal: slow_tries > 0, others }))
    }

    /// The bug that a shrunk failure is only another sign of, if there is one.
    fn older_bug(&mut self, scope: &Scope, shrunk: &Shrunk) -> Result<Option<usize>, HuntError> {
        let Some(own) = shrunk.run.signature() else { return Ok(None) };
        let (source, narrow) = (shrunk.run.source(), self.least_scope(scope, &shrunk.run));
        let explains = |simpler: &Source| {
            let signature = shrunk.others.get(simpler).filter(|other| other.kind != own.kind)?;
            let is_known = self.bugs.iter().any(|bug| bug.kind == signature.kind);
            (own.is_explained_by(signature) && self.generator.allows(&narrow, simpler))
                .then(|| (!is_known, simpler.clone()))
        };
        let simpler =
            self.generator.simpler(&source).iter().filter_map(explains).min_by_key(|(is_new, _)| *is_new);
        if let Some((_, source)) = simpler
            && let Some(run) = self.adaptive_limits.run_one(Probe { source, ..shrunk.run.probe() })?
            && let Some(kind) = run.failure_kind()
        {
            return self.trace(scope, &run, kind);
        }
        let lead = shrunk.run.quiet_lead();
        Ok(self.bugs.iter().position(|bug| lead.is_some() && bug.run.quiet_lead() == lead))
    }

    pub fn add(&mut self, scope: &Scope, Shrunk { run, is_minimal, .. }: Shrunk, kind: FailureKind) -> usize {
        let suppressions = &mut self.adaptive_limits.suppressions;
        let was_overlooked = if kind.is_ending && !run.case.is_refereed() {
            !std::mem::replace(&mut suppressions.stops_early, true)
        } else {
            run.has_wrong_text() && suppressions.learn_fixups(&run.case, &run.judgement)
        };
        let topic = self.least_scope(scope, &run).focus;
        self.bugs.push(Bug {
            topic,
            run,
            kind,
            was_overlooked,
            is_minimal,
            samples: Vec::new(),
            dropped_topics: Vec::new(),
        });
        self.bugs.len() - 1
    }

    /// Without the other topics that the script can do without.
    fn narrowed(&self, mut scope: Scope, source: &Source) -> Scope {
        for topic in self.topics.iter().rev() {
            if scope.others.remove(&topic.name) && !self.generator.allows(&scope, source) {
                scope.others.insert(topic.name.clone());
            }
        }
        scope
    }

    /// The narrowest scope whose focus is the last topic that the script needs.
    /// A referee judges only the focus, so that then stays.
    fn least_scope(&self, scope: &Scope, run: &Run) -> Scope {
        let source = run.source();
        let up_to = |last: usize| Scope {
            focus: self.topics[last].name.clone(),
            others: self.topics[..last].iter().map(|topic| topic.name.clone()).collect(),
            options: scope.options.clone(),
        };
        let mut growing = (0..self.topics.len()).filter(|_| !run.case.is_refereed()).map(up_to);
        let first = growing.find(|scope| self.generator.allows(scope, &source));
        self.narrowed(first.unwrap_or_else(|| scope.clone()), &source)
    }
}
