//! Marking one submission: taking what is stored, running the rest in batches, and diagnosing it.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::jobs::locked;
use crate::base::file_set::Digest;
use crate::judge::Judgement;
use crate::judge::diagnosis::RunEvidence;
use crate::marks::results::{Diagnosis, ResourceUsage, SubmissionResult};
use crate::runner::build::PreparedSubmission;
use crate::runner::cache::{Journal, Judged};
use crate::runner::collector::ResultBuilder;
use crate::runner::diagnose::{Catalogue, KeyedCase};
use crate::runner::drivers::racket;
use crate::runner::{Event, Interrupted, Runner};
use crate::submissions::SubmissionEntry;
use crate::suite::{Case, Suite};

/// About the most work that a killed run loses on each job, beside the case in hand.
const UNSTORED: Duration = Duration::from_secs(1);

/// What all the submissions of a run share.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    pub runner: &'a Runner,
    pub suite: &'a Suite,
    pub catalogue: &'a Catalogue<'a>,
    /// The suite's cases.
    pub cases: &'a [KeyedCase<'a>],
    /// The most cases in one batch.
    pub batch: usize,
}

struct SubmissionRun<'a> {
    plan: RunContext<'a>,
    prepared: PreparedSubmission<'a>,
    journal: Journal<'a>,
    sheet: Mutex<(ResultBuilder<'a>, Vec<RunEvidence>)>,
    events: Sender<Event>,
}

impl PreparedSubmission<'_> {
    /// Judges these cases on this job, and returns their judgements in the same order.
    pub fn judge_all(&self, cases: &[&Case]) -> Result<Vec<(Judgement, ResourceUsage)>, Interrupted> {
        let mut judged = Vec::new();
        for together in cases.chunk_by(|one, other| racket::share_a_process(one, other)) {
            match racket::cases(together) {
                Some(refereed) => judged.extend(racket::judge(self, &self.runner.racket, &refereed)?),
                None => judged.push(self.judge(together[0])?),
            }
        }
        Ok(judged)
    }
}

impl<'a> RunContext<'a> {
    /// After an interrupt it just stops, and the entry is never reported.
    pub fn start(
        self,
        scope: &rayon::Scope<'a>,
        entry: &'a SubmissionEntry,
        events: Sender<Event>,
    ) -> Result<(), Interrupted> {
        let Self { runner, suite, .. } = self;
        if runner.jobs.interrupted() {
            return Err(Interrupted);
        }
        let mut sheet = ResultBuilder::new(suite, Some(entry));
        let submission = match entry.read(suite, &runner.foreign) {
            Ok(submission) => submission,
            Err(why) => {
                let _ = events.send(Event::Progress(suite.cases.len()));
                let _ = events.send(Event::Finished(Box::new(sheet.unmarkable(why))));
                return Ok(());
            }
        };
        sheet.note(&submission, runner.sandbox.facts);
        let prepared = PreparedSubmission::unbuilt(runner, suite, submission);
        // A machine that has lost a tool must say so, whatever it found while it had it.
        let cache = runner.cache.as_ref().filter(|_| matches!(runner.preflight.get(), Some(Ok(()))));
        let journal = cache.map(|cache| cache.journal(suite, &prepared.submission)).unwrap_or_default();
        let sheet = Mutex::new((sheet, vec![RunEvidence::Nothing; suite.cases.len()]));
        let work = Arc::new(SubmissionRun { plan: self, prepared, journal, sheet, events });

        let (mut stored, mut to_run) = (Vec::new(), Vec::new());
        for (index, (_, info)) in self.cases.iter().enumerate() {
            match work.journal.get(&info.key) {
                Some(judged) => stored.push((index, judged)),
                None => to_run.push(index),
            }
        }
        cache.inspect(|cache| cache.count_reused(stored.len()));
        work.enter(stored)?;
        work.prepared.build_for(to_run.iter().map(|&index| &suite.cases[index]))?;
        for batch in self.batches(to_run) {
            let work = Arc::clone(&work);
            scope.spawn(move |_| _ = work.run_batch(&batch));
        }
        Ok(())
    }

    /// Racket takes seconds to load, so its cases make only two: the visible and the hidden.
    fn batches(&self, indices: Vec<usize>) -> Vec<Vec<usize>> {
        let case = |index: usize| &self.suite.cases[index];
        let (racket, others): (Vec<_>, Vec<_>) =
            indices.into_iter().partition(|&index| racket::share_a_process(case(index), case(index)));
        let (hidden, visible) = racket.into_iter().partition(|&index| case(index).hidden);
        let batches = [visible, hidden].into_iter().chain(others.chunks(self.batch).map(Vec::from));
        batches.filter(|batch| !batch.is_empty()).collect()
    }
}

impl SubmissionRun<'_> {
    fn run_batch(&self, indices: &[usize]) -> Result<(), Interrupted> {
        let cases: Vec<KeyedCase> = indices.iter().map(|&index| self.plan.cases[index]).collect();
        self.enter(indices.iter().copied().zip(self.run(&cases)?).collect())
    }

    /// Runs the cases, and stores their judgements as it goes.
    fn run(&self, cases: &[KeyedCase]) -> Result<Vec<Judged>, Interrupted> {
        let (mut judged, mut stored, mut since) = (Vec::new(), 0, Instant::now());
        let outcome =
            cases.chunk_by(|one, other| racket::share_a_process(one.0, other.0)).try_for_each(|together| {
                let found =
                    self.prepared.judge_all(&together.iter().map(|&(case, _)| case).collect::<Vec<_>>())?;
                for (&filed, (judgement, measured)) in together.iter().zip(found) {
                    let clue = self.plan.catalogue.clue(filed, &judgement);
                    judged.push(Judged::new(judgement, clue, measured));
                }
                if since.elapsed() > UNSTORED {
                    self.store(&cases[stored..], &judged[stored..]);
                    (stored, since) = (judged.len(), Instant::now());
                }
                Ok(())
            });
        self.store(&cases[stored..], &judged[stored..]);
        outcome.map(|()| judged)
    }

    /// What withholds a mark may be mended on the machine, so it is always tried again.
    fn store(&self, cases: &[KeyedCase], judged: &[Judged]) {
        let entries = cases.iter().zip(judged).filter(|(_, judged)| !judged.verdict.withholds_mark());
        self.journal.add(&entries.map(|((_, info), judged)| (&*info.key, judged)).collect::<Vec<_>>());
    }

    fn enter(&self, judged: Vec<(usize, Judged)>) -> Result<(), Interrupted> {
        let _ = self.events.send(Event::Progress(judged.len()));
        let mut finished = None;
        for (index, judged) in judged {
            let (judgement, clue, measured) = judged.into_parts();
            let (sheet, clues) = &mut *locked(&self.sheet);
            clues[index] = clue;
            finished = sheet.enter(index, judgement, measured).map(|marked| (marked, std::mem::take(clues)));
        }
        if let Some((mut marked, clues)) = finished {
            if marked.score.is_some() && clues.iter().any(|clue| matches!(clue, RunEvidence::Wrong { .. })) {
                marked.diagnoses = self.diagnose(&marked, clues)?;
            }
            let _ = self.events.send(Event::Finished(Box::new(marked)));
        }
        Ok(())
    }

    fn diagnose(
        &self,
        marked: &SubmissionResult,
        clues: Vec<RunEvidence>,
    ) -> Result<Vec<Diagnosis>, Interrupted> {
        let mut digest = Digest::default();
        self.plan.cases.iter().for_each(|(case, info)| _ = digest.add(&*case.id).add(&info.key));
        let key = digest.add(format!("{:?}", self.plan.suite.options())).finish();
        if let Some(stored) = self.journal.get(&key) {
            return Ok(stored);
        }
        let is_slow = marked.has_timeouts();
        let diagnoses = self.plan.catalogue.diagnose(self.plan.cases, clues, is_slow, |further| {
            let stored: Vec<Option<Judged>> =
                further.iter().map(|(_, info)| self.journal.get(&info.key)).collect();
            let to_run = further.iter().zip(&stored).filter(|(_, stored)| stored.is_none());
            let mut fresh = self.run(&to_run.map(|(&filed, _)| filed).collect::<Vec<_>>())?.into_iter();
            let judged = stored.into_iter().filter_map(|stored| stored.or_else(|| fresh.next()));
            Ok(judged.map(|judged| judged.clue).collect())
        })?;
        Ok(diagnoses.inspect(|diagnoses| self.journal.add(&[(&key, diagnoses)])).unwrap_or_default())
    }
}
