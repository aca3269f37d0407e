//! Trying one program on a stream of inputs, shrinking what it fails, and keeping one input for each bug.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::inputs::{Input, InputStream};
use super::programs::Program;
use super::symptom::Symptom;
use super::{Finding, HuntError, HuntResult, Probe};
use crate::analysis::shrink;
use crate::engine::Source;
use crate::engine::generator::{Generator, Scope};
use crate::judge::Failure;
use crate::suite::Case;

/// How many inputs are run before the hunt takes stock, at first and at most.
const ROUND: (usize, usize) = (8, 256);
/// A program is tried no further once this many runs have met a limit of time or memory.
const MOST_SLOW: usize = 16;
/// How many of the shortest failures the oracle is asked to confirm, while each is discarded.
const MOST_DOUBTS: usize = 40;
/// A shrink may take a third as many tries as the stream has inputs, within these bounds.
const TRIES: (usize, usize) = (200, 1500);
/// A try that meets a limit counts as this many.
const SLOW_TRY: usize = 20;

/// How much of a program's bugs is wanted.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// With 1, the search ends at the first failure.
    pub bugs: usize,
    /// How many failures may be shrunk only to turn out as bugs that are known.
    pub repeats: usize,
}

pub struct Bug {
    /// The shrunk one.
    pub input: Input,
    pub symptom: Symptom,
    failure: Failure,
    is_minimal: bool,
    /// Each way in which it has been seen, with the keywords of the commands that it then needed.
    signs: Vec<(Symptom, BTreeSet<String>)>,
}

pub struct Comparison<'a> {
    stream: &'a InputStream<'a>,
    generator: &'a dyn Generator,
    program: &'a dyn Program,
    pub bugs: Vec<Bug>,
    /// How many of the stream's inputs have been tried.
    tried: usize,
    /// Whether the program has been seen to exceed the suite's own limits, and not only the nearer ones.
    is_known_to_hang: bool,
}

impl Wanted {
    pub const FIRST: Self = Self { bugs: 1, repeats: 0 };
    pub const ALL: Self = Self { bugs: 8, repeats: 4 };
}

impl InputStream<'_> {
    /// A shrunk input for each bug of `program`. It advances by as many inputs as were made.
    pub fn hunt(&self, program: &dyn Program, wanted: Wanted) -> Result<HuntResult, HuntError> {
        let mut comparison = Comparison::new(self, program)?;
        comparison.search(wanted)?;
        let scripts = if comparison.tried == self.inputs.len() { self.made } else { comparison.tried };
        Ok(HuntResult { findings: comparison.bugs.into_iter().map(Bug::into_finding).collect(), scripts })
    }
}

impl Bug {
    pub fn into_finding(self) -> Finding {
        let Input { scope, source, case } = self.input;
        Finding { is_minimal: self.is_minimal, ..Finding::new(scope.focus, source, case, self.failure) }
    }
}

impl<'a> Comparison<'a> {
    pub fn new(stream: &'a InputStream<'a>, program: &'a dyn Program) -> Result<Self, HuntError> {
        let generator =
            stream.generator().ok_or_else(|| HuntError::no_inputs("nothing makes inputs for this suite"))?;
        Ok(Self { stream, generator, program, bugs: Vec::new(), tried: 0, is_known_to_hang: false })
    }

    /// Adds the bugs that the stream shows.
    pub fn search(&mut self, wanted: Wanted) -> Result<(), HuntError> {
        let (stream, known) = (self.stream, self.bugs.len());
        let (mut failures, mut slow, mut doubts) = (Vec::new(), 0, 0);
        while self.tried < stream.inputs.len() && slow < MOST_SLOW {
            let rest = &stream.inputs[self.tried..];
            let most = if slow > 0 { ROUND.0 } else { ROUND.1 };
            let round = &rest[..self.tried.clamp(ROUND.0, most).min(rest.len())];
            let found = self.failures(round)?;
            slow += found.iter().filter(|(_, symptom)| symptom.is_slow()).count();
            failures.extend(found);
            self.tried += round.len();
            stream.answers.advance(round.len());
            if wanted.bugs == 1 {
                self.sort(std::mem::take(&mut failures), wanted, &mut doubts)?;
            }
            // A fault in every run hides all that comes after it.
            let is_hopeless = self.tried >= 8 * ROUND.0 && failures.len() == self.tried;
            if is_hopeless || self.bugs.len() >= known + wanted.bugs {
                break;
            }
        }
        self.sort(failures, wanted, &mut doubts)?;
        stream.answers.advance(stream.made - self.tried);
        Ok(())
    }

    /// Those of `inputs` that the program fails, in order.
    pub fn failures<'i>(&mut self, inputs: &'i [Input]) -> Result<Vec<(&'i Input, Symptom)>, HuntError> {
        let symptoms: Vec<_> = inputs.par_iter().map(|input| self.quick_symptom(&input.case)).collect();
        let mut failures = Vec::new();
        for (input, symptom) in inputs.iter().zip(symptoms) {
            let mut symptom = symptom?;
            if symptom.as_ref().is_some_and(Symptom::is_limit) && !self.is_known_to_hang {
                log::debug!(
                    "running an input again with the suite's limits, as it met the hunt's lower ones"
                );
                let mismatch = self.program.try_case(&input.case, input.case.run.limits)?;
                symptom = mismatch.map(|mismatch| Symptom::of(&input.case, &mismatch));
                self.is_known_to_hang = symptom.as_ref().is_some_and(Symptom::is_limit);
            }
            failures.extend(symptom.map(|symptom| (input, symptom)));
        }
        Ok(failures)
    }

    fn quick_symptom(&self, case: &Case) -> Result<Option<Symptom>, HuntError> {
        let mismatch = self.program.try_case(case, self.stream.answers.nearer_limits(case))?;
        Ok(mismatch.map(|mismatch| Symptom::of(case, &mismatch)))
    }

    /// Shrinks the shortest failures that no known bug accounts for. `doubts` counts those that were discarded.
    pub fn sort(
        &mut self,
        mut failures: Vec<(&Input, Symptom)>,
        wanted: Wanted,
        doubts: &mut usize,
    ) -> Result<(), HuntError> {
        failures.sort_by_key(|(input, _)| input.size());
        let (most, mut repeats) = (self.bugs.len() + wanted.bugs, 0);
        for (input, symptom) in failures {
            if self.bugs.len() >= most || repeats > wanted.repeats || *doubts >= MOST_DOUBTS {
                break;
            }
            if self.is_accounted_for(input, &symptom) {
                continue;
            }
            let shrunk = if self.stream.trusts(&input.case)? { self.shrink(input, &symptom)? } else { None };
            let Some(mut bug) = shrunk else {
                *doubts += 1;
                continue;
            };
            let keywords: BTreeSet<String> = self.keywords(&bug.input.source).into_iter().collect();
            bug.signs = vec![(symptom, keywords.clone()), (bug.symptom.clone(), keywords)];
            match self.older_bug(&bug)? {
                Some(older) => {
                    repeats += 1;
                    self.bugs[older].signs.append(&mut bug.signs);
                }
                None => self.bugs.push(bug),
            }
        }
        Ok(())
    }

    pub fn is_accounted_for(&self, input: &Input, symptom: &Symptom) -> bool {
        let mut signs = self.bugs.iter().flat_map(|bug| &bug.signs);
        if symptom.is_telling() {
            return signs.any(|(known, _)| known == symptom);
        }
        let own: BTreeSet<String> = self.keywords(&input.source).into_iter().collect();
        signs.any(|(known, needed)| known.verdict == symptom.verdict && needed.is_subset(&own))
    }

    /// The first word of each command.
    fn keywords(&self, source: &Source) -> Vec<String> {
        let commands = self.generator.commands(source).into_iter();
        commands
            .map(|command| source.script[command].split_whitespace().next().unwrap_or_default().into())
            .collect()
    }

    /// The input, if the oracle accepts it and the program fails it.
    fn failing(&self, scope: &Scope, source: &Source) -> Result<Option<(Input, Symptom)>, HuntError> {
        let probe = Probe { rule: scope.focus.clone(), source: source.clone() };
        let Ok(case) = self.stream.answers.answer(&probe)? else { return Ok(None) };
        let symptom = self.quick_symptom(&case)?;
        Ok(symptom.map(|symptom| {
            (Input { scope: scope.clone(), source: probe.source, case: Arc::new(case) }, symptom)
        }))
    }

    /// `None` if the failure does not happen again under the suite's own limits.
    fn shrink(&self, input: &Input, symptom: &Symptom) -> Result<Option<Bug>, HuntError> {
        // Confirming each step is slow, so it is done only if the first result cannot be trusted.
        let mut shrunk = self.shrink_once(input, symptom, false)?;
        if self.stream.answers.doubt(&shrunk.0.case)?.is_some() {
            shrunk = self.shrink_once(input, symptom, true)?;
        }
        let (input, symptom, is_minimal) = shrunk;
        let failure =
            self.program.judge(&input.case)?.failure.filter(|failure| !failure.verdict.withholds_mark());
        Ok(failure.map(|failure| Bug { input, symptom, failure, is_minimal, signs: Vec::new() }))
    }

    /// The shrunk input, how it fails, and whether the shrink ran its course.
    fn shrink_once(
        &self,
        input: &Input,
        symptom: &Symptom,
        confirms: bool,
    ) -> Result<(Input, Symptom, bool), HuntError> {
        let mut best = (input.clone(), symptom.clone());
        let mut tries = (self.stream.made / 3).clamp(TRIES.0, TRIES.1);
        let ended = shrink(self.generator, &input.scope, input.source.clone(), |source| {
            tries = tries.checked_sub(1).ok_or(None)?;
            let Some((simpler, shown)) = self.failing(&input.scope, source).map_err(Some)? else {
                return Ok(false);
            };
            tries = tries.saturating_sub(if shown.is_slow() { SLOW_TRY } else { 0 });
            // It must not slip into a commoner bug that is known already.
            let has_slipped =
                shown != *symptom && shown.is_telling() && self.is_accounted_for(&simpler, &shown);
            if shown.verdict != symptom.verdict || has_slipped {
                return Ok(false);
            }
            if confirms && self.stream.answers.doubt(&simpler.case).map_err(Some)?.is_some() {
                return Ok(false);
            }
            best = (simpler, shown);
            Ok::<_, Option<HuntError>>(true)
        });
        match ended {
            Err(Some(error)) => Err(error),
            ended => Ok((best.0, best.1, ended.is_ok())),
        }
    }

    /// The bug that a shrunk failure is only another sign of, if there is one.
    fn older_bug(&self, new: &Bug) -> Result<Option<usize>, HuntError> {
        let keywords = self.keywords(&new.input.source);
        for (index, old) in self.bugs.iter().enumerate() {
            let needed = self.keywords(&old.input.source);
            let has_all = needed.iter().all(|keyword| keywords.contains(keyword));
            let fails_alike = !keywords.is_empty()
                && needed.last() == keywords.last()
                && (has_all || keywords.iter().all(|one| needed.contains(one)));
            let is_the_same = old.failure.cause == new.failure.cause
                || new.failure.may_be.contains(&old.failure.cause)
                || old.failure.may_be.contains(&new.failure.cause)
                || old.failure.traits.iter().any(|known| new.failure.traits.contains(known))
                || (new.symptom.is_telling() && old.signs.iter().any(|(symptom, _)| *symptom == new.symptom))
                || (old.failure.violation.is_none()
                    && (fails_alike || (has_all && !new.symptom.is_telling())))
                || self.shows_with_last_command_of(new, old)?
                || self.shows_with_last_command_of(old, new)?;
            if is_the_same {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether `bug` still fails when its last command is swapped for that of `other`, and as `other` does.
    /// Then the two commands only show one harm in two ways.
    fn shows_with_last_command_of(&self, bug: &Bug, other: &Bug) -> Result<bool, HuntError> {
        let last = |bug: &Bug| self.generator.commands(&bug.input.source).pop();
        let (Some(own), Some(others)) = (last(bug), last(other)) else { return Ok(false) };
        let (mut source, command) = (bug.input.source.clone(), &other.input.source.script[others]);
        if source.script[own.clone()] == *command {
            return Ok(false);
        }
        source.script.replace_range(own, command);
        let failing = self.failing(&bug.input.scope, &source)?;
        Ok(failing.is_some_and(|(_, symptom)| other.signs.iter().any(|(known, _)| *known == symptom)))
    }
}

impl Input {
    pub fn size(&self) -> usize {
        self.source.script.len() + self.source.files.values().map(String::len).sum::<usize>()
    }
}
