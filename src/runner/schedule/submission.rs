//! Marking one submission: taking what is stored, running the rest in batches, and diagnosing it.

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::batch::{share_a_batch, split_into_tasks};
use super::jobs::locked;
use crate::base::file_set::Digest;
use crate::judge::Verdict;
use crate::judge::diagnosis::RunEvidence;
use crate::marks::results::{Diagnosis, FailureGroup, LineFinding, SubmissionResult};
use crate::records::sources::{Sources, store};
use crate::runner::build::PreparedSubmission;
use crate::runner::cache::{Journal, StoredJudgement};
use crate::runner::collector::ResultBuilder;
use crate::runner::diagnose::{Catalogue, KeyedCase, key_of};
use crate::runner::{Interrupted, Runner};
use crate::submissions::SubmissionEntry;
use crate::suite::{Case, Suite};

/// About the most work that a killed run loses on each job, beside the case in hand.
const UNSTORED: Duration = Duration::from_secs(1);

/// The most cases in one task, unless they share a batch key. A task is one submission's, and runs on one job.
const LARGEST_TASK: usize = 32;

pub enum Event {
    /// This many more cases are done.
    Progress(usize),
    /// One of the cases that were to go first is done. It has a failure unless it passed.
    Retried {
        case: Arc<str>,
        failure: Option<Box<FailureGroup>>,
    },
    Finished(Box<SubmissionResult>),
}

/// What all the submissions of a run share.
#[derive(Clone, Copy)]
struct RunContext<'a> {
    runner: &'a Runner,
    suite: &'a Suite,
    catalogue: &'a Catalogue<'a>,
    /// The suite's cases.
    cases: &'a [KeyedCase<'a>],
    task_size: usize,
    /// The ids of the cases to run first, one at a time, until one fails.
    first: &'a [String],
}

struct SubmissionRun<'a> {
    context: RunContext<'a>,
    prepared: PreparedSubmission<'a>,
    journal: Journal<'a>,
    collected: Mutex<(ResultBuilder<'a>, Vec<RunEvidence>)>,
    events: Sender<Event>,
}

impl Runner {
    /// Marks each entry, and tells `listener` on this thread. After an interrupt,
    /// the entries that were not finished are never reported.
    pub fn mark(&self, suite: &Suite, entries: &[SubmissionEntry], listener: &mut dyn FnMut(Event)) {
        self.mark_starting_with(&[], suite, entries, listener);
    }

    /// The same, but the cases with the ids in `first` are run and reported in turn, until one of them fails.
    pub fn mark_starting_with(
        &self,
        first: &[String],
        suite: &Suite,
        entries: &[SubmissionEntry],
        listener: &mut dyn FnMut(Event),
    ) {
        let task_size = (entries.len() * suite.cases.len() / (4 * self.jobs.count())).clamp(1, LARGEST_TASK);
        let catalogue = Catalogue::new(suite);
        let infos: Vec<_> = suite.cases.iter().map(|_| catalogue.blank_info()).collect();
        let cases: Vec<_> = suite.cases.iter().zip(&infos).collect();
        let context =
            RunContext { runner: self, suite, catalogue: &catalogue, cases: &cases, task_size, first };
        let (events, received) = channel();
        // A job takes a new entry only when no task is waiting, so about one
        // submission per job is in memory at a time.
        self.jobs.pool().in_place_scope(|scope| {
            for entry in entries {
                let events = events.clone();
                scope.spawn(move |scope| _ = context.start(scope, entry, events));
            }
            drop(events);
            received.into_iter().for_each(listener);
        });
    }
}

impl<'a> RunContext<'a> {
    /// After an interrupt it just stops, and the entry is never reported.
    fn start(
        self,
        scope: &rayon::Scope<'a>,
        entry: &'a SubmissionEntry,
        events: Sender<Event>,
    ) -> Result<(), Interrupted> {
        let Self { runner, suite, .. } = self;
        if runner.jobs.interrupted() {
            return Err(Interrupted);
        }
        let mut builder = ResultBuilder::new(suite, Some(entry));
        let submission = match entry.read(suite, &runner.foreign) {
            Ok(submission) => submission,
            Err(why) => {
                builder.sources = self.keep_text(entry, || {
                    Sources::of(&entry.as_handed_in(suite, &runner.foreign), &suite.files)
                });
                let _ = events.send(Event::Progress(suite.cases.len()));
                let _ = events.send(Event::Finished(Box::new(builder.unmarkable(why))));
                return Ok(());
            }
        };
        builder.sources = self.keep_text(entry, || Sources::of(&submission.files, &suite.files));
        builder.note(&submission, runner.sandbox.facts);
        let prepared = PreparedSubmission::unbuilt(runner, suite, &entry.id, submission);
        // A machine that has lost a tool must say so, whatever it found while it had it.
        let cache = runner.cache.as_ref().filter(|_| matches!(runner.preflight.get(), Some(Ok(()))));
        let journal = cache.map(|cache| cache.journal(suite, &prepared.submission)).unwrap_or_default();
        builder.add_evidence(evidence_for_markers(&prepared, &journal)?);
        let collected = Mutex::new((builder, vec![RunEvidence::Nothing; suite.cases.len()]));
        let work = Arc::new(SubmissionRun { context: self, prepared, journal, collected, events });

        let (mut stored, mut to_run) = (Vec::new(), Vec::new());
        for (index, &(case, info)) in self.cases.iter().enumerate() {
            let is_explained_alike = |judged: &StoredJudgement| {
                !depends_on_steps(case, judged.verdict)
                    || judged
                        .steps_context
                        .as_deref()
                        .is_some_and(|then| Some(then) == runner.steps_context(suite))
            };
            match work.stored((case, info)).filter(is_explained_alike) {
                Some(judged) => stored.push((index, judged)),
                None => to_run.push(index),
            }
        }
        match cache {
            Some(cache) => cache.count_reused(stored.len(), to_run.len()),
            None if runner.cache.is_none() => {
                log::debug!("{}: running every case, as no cache is in use", entry.id)
            }
            None => {
                log::debug!("{}: ignoring the cache, as a tool that the suite needs does not work", entry.id)
            }
        }
        work.enter(stored)?;
        work.run_first(&mut to_run)?;
        work.prepared.build_for(to_run.iter().map(|&index| &suite.cases[index]))?;
        for task in split_into_tasks(&suite.cases, to_run, self.task_size) {
            let work = Arc::clone(&work);
            scope.spawn(move |_| _ = work.run_task(&task));
        }
        Ok(())
    }

    /// If it cannot be written, `mark` looks for the submission itself.
    fn keep_text(self, entry: &SubmissionEntry, text: impl FnOnce() -> Sources) -> Option<PathBuf> {
        let reports = self.runner.keeps_sources_in.as_ref()?;
        store::keep(&text(), reports)
            .inspect_err(|error| log::debug!("{}: cannot keep its text: {error}", entry.id))
            .ok()
    }
}

fn evidence_for_markers(
    prepared: &PreparedSubmission,
    journal: &Journal,
) -> Result<Vec<LineFinding>, Interrupted> {
    let settings = &prepared.suite.source;
    if settings.evidence.is_empty() || !prepared.suite.whole {
        return Ok(Vec::new());
    }
    let key = Digest::default().add(&settings.hash).add(format!("{:?}", settings.evidence)).finish();
    if let Some(stored) = journal.get(&key) {
        return Ok(stored);
    }
    let evidence = prepared.evidence_for_markers();
    if prepared.jobs.interrupted() {
        return Err(Interrupted);
    }
    journal.add(&[(&key, &evidence)]);
    Ok(evidence)
}

/// A change to the reference, or to `steps`, leaves every other stored judgement good.
fn depends_on_steps(case: &Case, verdict: Verdict) -> bool {
    verdict != Verdict::Pass && !verdict.precedes_every_case() && case.may_have_steps()
}

impl SubmissionRun<'_> {
    /// Takes the cases that it runs out of `to_run`.
    fn run_first(&self, to_run: &mut Vec<usize>) -> Result<(), Interrupted> {
        let RunContext { cases, first, .. } = self.context;
        for id in first {
            let Some(place) = to_run.iter().position(|&index| *cases[index].0.id == **id) else { continue };
            let index = to_run.remove(place);
            let judged = self.run(&cases[index..=index])?;
            let failure = judged.iter().find_map(StoredJudgement::failure);
            let failure = failure.map(|failure| Box::new(locked(&self.collected).0.explain(index, failure)));
            let has_failed = failure.is_some();
            let _ = self.events.send(Event::Retried { case: Arc::clone(&cases[index].0.id), failure });
            self.enter([index].into_iter().zip(judged).collect())?;
            if has_failed {
                break;
            }
        }
        Ok(())
    }

    fn run_task(&self, indices: &[usize]) -> Result<(), Interrupted> {
        let cases: Vec<KeyedCase> = indices.iter().map(|&index| self.context.cases[index]).collect();
        self.enter(indices.iter().copied().zip(self.run(&cases)?).collect())
    }

    /// Runs the cases, and stores their judgements as it goes.
    fn run(&self, cases: &[KeyedCase]) -> Result<Vec<StoredJudgement>, Interrupted> {
        let (mut judged, mut stored, mut since) = (Vec::new(), 0, Instant::now());
        let outcome = cases.chunk_by(|one, other| share_a_batch(one.0, other.0)).try_for_each(|together| {
            let found =
                self.prepared.judge_all(&together.iter().map(|&(case, _)| case).collect::<Vec<_>>())?;
            for (&keyed, (judgement, measured)) in together.iter().zip(found) {
                let run_evidence = self.context.catalogue.run_evidence(keyed, &judgement);
                let mut stored = StoredJudgement::new(judgement, run_evidence, measured);
                if depends_on_steps(keyed.0, stored.verdict) {
                    stored.steps_context =
                        self.context.runner.steps_context(self.context.suite).map(String::from);
                }
                judged.push(stored);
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

    fn stored(&self, keyed: KeyedCase) -> Option<StoredJudgement> {
        self.journal.is_kept().then(|| self.journal.get(key_of(keyed)))?
    }

    /// What withholds a mark may be fixed on the machine, so it is always tried again.
    fn store(&self, cases: &[KeyedCase], judged: &[StoredJudgement]) {
        if !self.journal.is_kept() {
            return;
        }
        let entries = cases.iter().zip(judged).filter(|(_, judged)| !judged.verdict.withholds_mark());
        self.journal.add(&entries.map(|(&keyed, judged)| (key_of(keyed), judged)).collect::<Vec<_>>());
    }

    fn enter(&self, judged: Vec<(usize, StoredJudgement)>) -> Result<(), Interrupted> {
        let _ = self.events.send(Event::Progress(judged.len()));
        let mut finished = None;
        for (index, judged) in judged {
            let (judgement, run_evidence, measured) = judged.into_parts();
            let (builder, evidence) = &mut *locked(&self.collected);
            evidence[index] = run_evidence;
            finished =
                builder.enter(index, judgement, measured).map(|marked| (marked, std::mem::take(evidence)));
        }
        if let Some((mut marked, evidence)) = finished {
            if marked.was_scored()
                && evidence.iter().any(|run_evidence| matches!(run_evidence, RunEvidence::Wrong { .. }))
            {
                marked.diagnoses = self.diagnose(&marked, evidence)?;
            }
            let _ = self.events.send(Event::Finished(Box::new(marked)));
        }
        Ok(())
    }

    fn diagnose(
        &self,
        marked: &SubmissionResult,
        evidence: Vec<RunEvidence>,
    ) -> Result<Vec<Diagnosis>, Interrupted> {
        let mut digest = Digest::default();
        self.context.cases.iter().for_each(|&keyed| _ = digest.add(&*keyed.0.id).add(key_of(keyed)));
        let key = digest.add(format!("{:?}", self.context.suite.options())).finish();
        if let Some(stored) = self.journal.get(&key) {
            log::debug!("{}: reusing the stored diagnosis, as no case has changed", self.prepared.id);
            return Ok(stored);
        }
        let is_slow = marked.has_timeouts();
        let diagnoses =
            self.context.catalogue.diagnose(self.context.cases, evidence, is_slow, |further| {
                let stored: Vec<Option<StoredJudgement>> =
                    further.iter().map(|&keyed| self.stored(keyed)).collect();
                let to_run = further.iter().zip(&stored).filter(|(_, stored)| stored.is_none());
                let mut fresh = self.run(&to_run.map(|(&keyed, _)| keyed).collect::<Vec<_>>())?.into_iter();
                let judged = stored.into_iter().filter_map(|stored| stored.or_else(|| fresh.next()));
                Ok(judged.map(|judged| judged.run_evidence).collect())
            })?;
        Ok(diagnoses.inspect(|diagnoses| self.journal.add(&[(&key, diagnoses)])).unwrap_or_default())
    }
}
