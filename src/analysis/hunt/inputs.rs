//! The inputs that the oracle has accepted, which any number of programs can then be tried on.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::programs::{Answered, Answers, Discard, DiscardReason};
use super::{HuntError, HuntPlan, Probe};
use crate::analysis::guess::{Constants, Guesser};
use crate::engine::generator::{Generator, Scope};
use crate::engine::{Chance, Source};
use crate::judge::{Evidence, Failure, Keep, Verdict};
use crate::suite::{Case, StaffFiles, Suite};

/// How many inputs are made before the guesser learns from them, at first and at most.
const ROUND: (usize, usize) = (16, 128);
/// The most of a suite's cases, or of a generator program's inputs, that are learnt from.
const MOST_EXAMPLES: usize = 40;
/// No more inputs are made once they and their answers take this many bytes.
const MOST_BYTES: usize = 512 << 20;

/// How many inputs have been discarded, for each reason.
pub type Discards = BTreeMap<DiscardReason, usize>;

/// Where a hunt's inputs come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Game,
    Grammar,
    Program,
    /// They are made from the suite's own.
    Guessed,
}

#[derive(Clone)]
pub struct Input {
    pub scope: Scope,
    pub source: Source,
    pub case: Arc<Case>,
}

pub struct InputStream<'a> {
    pub suite: &'a Suite,
    pub answers: &'a dyn Answers,
    /// No two are the same.
    pub inputs: Vec<Input>,
    /// How many were made, counting repeats and those that were discarded.
    pub made: usize,
    guesser: Option<Guesser>,
    discards: Mutex<Discards>,
}

impl Origin {
    pub fn of(suite: &Suite) -> Self {
        match suite.generator() {
            Some(_) if suite.game().is_some() => Self::Game,
            Some(_) => Self::Grammar,
            None if suite.generator_program.is_some() => Self::Program,
            None => Self::Guessed,
        }
    }
}

/// The cases to guess from. Hidden ones are left out if there are others, since a find may be shown to a student.
fn examples(suite: &Suite) -> Vec<(&Case, Source)> {
    let cases = suite.cases.iter().filter(|case| case.is_transcript() && !case.is_generated());
    // They were made up themselves, and an audit must try the same inputs after it has added them.
    let cases = cases.filter(|case| !case.is_from_audit());
    let mut all: Vec<_> = cases.filter_map(|case| Some((case, suite.source_of(case)?))).collect();
    if all.iter().any(|(case, _)| !case.hidden) {
        all.retain(|(case, _)| !case.hidden);
    }
    let step = all.len().div_ceil(MOST_EXAMPLES).max(1);
    all.into_iter().step_by(step).collect()
}

impl<'a> InputStream<'a> {
    /// Makes `plan.scripts` inputs, and advances by as many.
    pub fn make(suite: &'a Suite, plan: &HuntPlan, answers: &'a dyn Answers) -> Result<Self, HuntError> {
        let (origin, discards) = (Origin::of(suite), Mutex::default());
        let mut stream = Self { suite, answers, inputs: Vec::new(), made: 0, guesser: None, discards };
        if origin == Origin::Guessed {
            let (examples, source) =
                (examples(suite), suite.reference().and_then(|path| StaffFiles::read(path).ok()));
            if examples.is_empty() {
                return Err(HuntError::no_inputs("the suite has no input to start from, and no `generator`"));
            }
            let constants = source.map(|source| Constants::in_source(&source.files)).unwrap_or_default();
            stream.guesser = Some(Guesser::study(examples, constants, answers)?);
        }
        let (mut seen, mut bytes, mut first_discard) = (HashSet::new(), 0, None);
        while stream.made < plan.scripts && bytes < MOST_BYTES {
            let count = (stream.made / 4).clamp(ROUND.0, ROUND.1).min(plan.scripts - stream.made);
            for (scope, source, answered) in stream.round(plan, count)? {
                match answered {
                    Ok(case) if seen.insert(source.clone()) => {
                        bytes += 3 * source.script.len() + case.expectation().output.len();
                        stream.inputs.push(Input { scope, source, case: case.into() });
                    }
                    Ok(_) => {}
                    Err(discard) => {
                        stream.count(&discard);
                        first_discard.get_or_insert((source, discard));
                    }
                }
            }
            stream.made += count;
            answers.advance(count);
        }
        if let Some((source, discard)) = first_discard.filter(|_| stream.inputs.is_empty()) {
            return Err(discard.of_every_input(&source));
        }
        if origin == Origin::Program {
            // A program cannot shrink its inputs, but they show their own form as examples do.
            let examples = stream.inputs.iter().take(MOST_EXAMPLES).map(|input| input.source.clone());
            stream.guesser = Some(Guesser::new(examples.collect(), Vec::new(), Constants::default()));
        }
        Ok(stream)
    }

    fn round(&mut self, plan: &HuntPlan, count: usize) -> Result<Vec<(Scope, Source, Answered)>, HuntError> {
        let numbers = (self.made..self.made + count).into_par_iter();
        let (suite, answers) = (self.suite, self.answers);
        if let Some(guesser) = &mut self.guesser {
            let guess =
                |number| guesser.guess(number, plan.scripts, &mut plan.chance("script", number), answers);
            let guesses = numbers.map(guess).collect::<Result<Vec<_>, _>>()?;
            guesses.iter().for_each(|guess| guesser.learn(guess));
            return Ok(guesses
                .into_iter()
                .map(|guess| (scope(suite, plan, 0), guess.source, guess.answered))
                .collect());
        }
        let make = |number| {
            let (scope, mut chance) = (scope(suite, plan, number), plan.chance("script", number));
            let source = match suite.generator() {
                Some(generator) => generator.generate(&scope, &mut chance),
                None => Source::new(answers.run_generator(chance.pick(usize::MAX) as u64)?),
            };
            let answered = answers.answer(&Probe { rule: scope.focus.clone(), source: source.clone() })?;
            Ok((scope, source, answered))
        };
        // Collecting all first gives the same error at any number of jobs.
        numbers.map(make).collect::<Vec<_>>().into_iter().collect()
    }

    /// What shrinks these inputs.
    pub fn generator(&self) -> Option<&dyn Generator> {
        self.guesser.as_ref().map(|guesser| guesser as &dyn Generator).or(self.suite.generator())
    }

    /// Whether an answer can be trusted. One that cannot is counted as discarded.
    pub fn trusts(&self, case: &Case) -> Result<bool, HuntError> {
        Ok(self.answers.doubt(case)?.inspect(|discard| self.count(discard)).is_none())
    }

    fn count(&self, discard: &Discard) {
        log::debug!("discarding an input, as {}", discard.failure.headline);
        *self.discards.lock().unwrap_or_else(PoisonError::into_inner).entry(discard.reason).or_default() += 1;
    }

    pub fn discards(&self) -> Discards {
        self.discards.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Each topic in turn, with some of the others.
fn scope(suite: &Suite, plan: &HuntPlan, number: usize) -> Scope {
    let mut chance = plan.chance("scope", number);
    let eighths = [0, 2, 4, 4, 6, 8][chance.pick(6)];
    let names = || plan.topics.iter().map(|topic| topic.name.clone());
    Scope {
        focus: names().cycle().nth(number % plan.topics.len().max(1)).unwrap_or_default(),
        others: names().filter(|_| chance.pick(8) < eighths).collect(),
        options: suite.options().clone(),
    }
}

impl Discard {
    /// For when no input was any better than `source`.
    pub fn of_every_input(self, source: &Source) -> HuntError {
        let headline = format!("every input had to be discarded; on the first, {}", self.failure.headline);
        let input = Evidence::quote("That input:", source.script.as_bytes(), Keep::Ends(12, 4));
        HuntError::NoInputs(
            Failure::new(Verdict::NeedsReview, headline).with(input).with(self.failure.evidence).into(),
        )
    }
}
