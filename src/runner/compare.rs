//! Trying programs on a stream of inputs that the oracle has accepted, and making generated cases from one.

use rayon::prelude::*;

use super::Runner;
use super::answers::OracleRunner;
use super::bless::wait_for_next_second;
use super::build::PreparedSubmission;
use super::error::NotRun;
use crate::analysis::hunt::{
    Answers, Class, ClassResult, Discard, HuntError, HuntPlan, InputStream, Mismatch, Probe, Program,
};
use crate::base::run_outcome::Limits;
use crate::engine::generator::Scope;
use crate::engine::{Seeded, Source};
use crate::exec::StdioMode;
use crate::judge::{Failure, Judgement, Verdict, WholeScript};
use crate::submissions::{SubmissionEntry, Unmarkable};
use crate::suite::{Case, PendingCase, Suite};

impl Runner {
    /// Makes the plan's inputs, and lends them to `hunt`, which runs on the jobs and may use rayon.
    /// `advance` is told from any thread how many more inputs have been made or tried.
    pub fn with_inputs<T: Send>(
        &self,
        suite: &Suite,
        plan: &HuntPlan,
        advance: &(dyn Fn(usize) + Sync),
        hunt: impl FnOnce(&InputStream) -> Result<T, HuntError> + Send,
    ) -> Result<T, HuntError> {
        self.jobs.pool().install(|| {
            let oracle = OracleRunner::new(self, suite, advance)?.with_nearer_limits();
            oracle.check_generator()?;
            hunt(&InputStream::make(suite, plan, &oracle)?)
        })
    }

    /// A submission that has been built. [`HuntError::NotRun`] says why it cannot be.
    pub fn program<'a>(
        &'a self,
        suite: &'a Suite,
        entry: &SubmissionEntry,
    ) -> Result<impl Program + use<'a>, HuntError> {
        self.prepare(suite, entry)
    }

    pub(super) fn prepare<'a>(
        &'a self,
        suite: &'a Suite,
        entry: &SubmissionEntry,
    ) -> Result<PreparedSubmission<'a>, HuntError> {
        let submission = entry.read(suite, &self.foreign).map_err(
            |(Unmarkable::Refused(why) | Unmarkable::Unclear(why))| {
                HuntError::NotRun(Box::new(Failure::new(Verdict::NeedsReview, why)))
            },
        )?;
        self.jobs.pool().install(|| {
            let prepared = PreparedSubmission::unbuilt(self, suite, &entry.id, submission);
            if let Some(case) = suite.cases.iter().find(|case| !case.is_check()) {
                prepared.built(case)?;
            }
            Ok(prepared)
        })
    }

    pub fn hunt_class(
        &self,
        inputs: &InputStream,
        entries: &[SubmissionEntry],
    ) -> Result<ClassResult, HuntError> {
        inputs.hunt_class(&Entries { runner: self, suite: inputs.suite, entries })
    }

    /// The suite's pending cases, with their inputs and answers. Each takes the first input that the
    /// reference answers cleanly, twice over and with sanitizers.
    pub fn generate_cases(
        &self,
        suite: &Suite,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Case>, HuntError> {
        self.jobs.pool().install(|| {
            let oracle = OracleRunner::new(self, suite, advance)?;
            oracle.check_generator()?;
            let mut attempts: Vec<Attempts> = suite.pending.iter().map(Attempts::new).collect();
            let mut cases = Vec::new();
            while !attempts.is_empty() {
                let answered: Vec<_> =
                    attempts.par_iter_mut().map(|one| one.next_answered(suite, &oracle)).collect();
                let answered = answered.into_iter().collect::<Result<Vec<_>, _>>()?;
                if oracle
                    .reference
                    .as_ref()
                    .is_some_and(|reference| reference.may_read_real_time(&answered[0].1))
                {
                    wait_for_next_second();
                }
                let doubts: Vec<_> = answered.par_iter().map(|(_, case)| oracle.doubt(case)).collect();
                let mut left = Vec::new();
                for ((mut one, (source, case)), doubt) in attempts.into_iter().zip(answered).zip(doubts) {
                    match doubt? {
                        Some(discard) => {
                            one.note(discard, &source);
                            left.push(one);
                        }
                        None => cases.push(case),
                    }
                }
                attempts = left;
            }
            cases.sort_by(|one, other| one.id.cmp(&other.id));
            Ok(cases)
        })
    }
}

/// The inputs that one generated case has yet to try.
struct Attempts<'a> {
    id: &'a str,
    seeds: std::vec::IntoIter<u64>,
    /// What to report if none is any better than the first.
    error: Option<HuntError>,
}

impl<'a> Attempts<'a> {
    fn new(case: &'a PendingCase) -> Self {
        Self { id: &case.id, seeds: case.seeds().collect::<Vec<_>>().into_iter(), error: None }
    }

    fn note(&mut self, discard: Discard, source: &Source) {
        log::debug!("{}: trying another input, as {}", self.id, discard.failure.headline);
        self.error.get_or_insert_with(|| discard.of_every_input(source));
    }

    fn next_answered(&mut self, suite: &Suite, oracle: &OracleRunner) -> Result<(Source, Case), HuntError> {
        let scope = Scope { focus: String::new(), others: Default::default(), options: Default::default() };
        while let Some(seed) = self.seeds.next() {
            let source = match suite.generator() {
                Some(grammar) => grammar.generate(&scope, &mut Seeded::new(seed)),
                None => Source::new(oracle.run_generator(seed)?),
            };
            let probe = Probe { rule: self.id.into(), source };
            match oracle.answer(&probe)? {
                Ok(case) => {
                    oracle.advance(usize::from(self.error.is_none()));
                    return Ok((probe.source, case));
                }
                Err(discard) => self.note(discard, &probe.source),
            }
        }
        Err(self.error.take().unwrap_or_else(|| HuntError::no_inputs("no input was tried")))
    }
}

struct Entries<'a> {
    runner: &'a Runner,
    suite: &'a Suite,
    entries: &'a [SubmissionEntry],
}

impl Class for Entries<'_> {
    fn size(&self) -> usize {
        self.entries.len()
    }

    fn with_program(
        &self,
        index: usize,
        use_it: &mut dyn FnMut(&dyn Program) -> Result<(), HuntError>,
    ) -> Result<(), HuntError> {
        use_it(&self.runner.program(self.suite, &self.entries[index])?)
    }
}

impl Program for PreparedSubmission<'_> {
    fn try_case(&self, case: &Case, limits: Limits) -> Result<Option<Mismatch>, HuntError> {
        let built = self.built(case)?;
        if !case.is_transcript() || case.expected.compare.ignores_prompts || case.expected_as_text().is_some()
        {
            let failure = self.judge(case)?.failure.filter(|failure| !failure.verdict.withholds_mark());
            return Ok(failure.map(|failure| Mismatch {
                verdict: failure.verdict,
                stdout: Vec::new(),
                cause: Some(failure.cause),
            }));
        }
        self.log_as(case);
        let run = self.launch(case, built, limits, StdioMode::Pipes, WholeScript::new(&case.run.input))?;
        let expectation = case.expectation();
        match self.examine(case, &expectation, &case.expected.extra, &run) {
            Ok(findings) if expectation.passes(&run.outcome, &findings) => Ok(None),
            Ok(_) => {
                let verdict = case.expected.exit.fault(run.outcome.ending).unwrap_or(Verdict::WrongOutput);
                Ok(Some(Mismatch { verdict, stdout: run.outcome.printed.stdout, cause: None }))
            }
            // A checker that cannot judge this output has shown nothing about the program.
            Err(NotRun::Failed(failure)) if failure.verdict == Verdict::NeedsReview => Ok(None),
            Err(not_run) => Err(not_run.into()),
        }
    }

    fn judge(&self, case: &Case) -> Result<Judgement, HuntError> {
        let (judgement, _) = self.judge_all(&[case])?.remove(0);
        match judgement.failure {
            Some(failure) if failure.verdict == Verdict::HarnessError => {
                Err(HuntError::NotRun(failure.into()))
            }
            _ => Ok(judgement),
        }
    }
}
