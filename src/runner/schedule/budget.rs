//! Marking one submission within a total time, for a host that ends the whole run at its own limit.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::batch::share_a_batch;
use super::jobs::locked;
use crate::judge::{Evidence, Failure, Judgement, Verdict};
use crate::marks::results::{ResourceUsage, SubmissionResult};
use crate::runner::build::PreparedSubmission;
use crate::runner::collector::ResultBuilder;
use crate::runner::diagnose::{Catalogue, KeyedCase};
use crate::runner::{Interrupted, Runner};
use crate::submissions::SubmissionEntry;
use crate::suite::{Case, Suite};

const NOT_REACHED: &str = "the time for the whole run was used up before this case could finish";

/// The next case is from the group that has had the least time, so that one slow group cannot starve the rest.
struct Queue<'a> {
    cases: &'a [Case],
    /// Each group's time so far, and its cases that are left, the last first.
    groups: BTreeMap<&'a str, (Duration, Vec<usize>)>,
}

impl<'a> Queue<'a> {
    fn new(cases: &'a [Case]) -> Self {
        let mut groups = BTreeMap::<_, (_, Vec<_>)>::new();
        cases
            .iter()
            .enumerate()
            .rev()
            .for_each(|(index, case)| groups.entry(case.group()).or_default().1.push(index));
        Self { cases, groups }
    }

    /// One case, and any more of its group that are in the same batch.
    fn take(&mut self) -> Option<Vec<usize>> {
        let (_, left) =
            self.groups.values_mut().filter(|(_, left)| !left.is_empty()).min_by_key(|(time, _)| *time)?;
        let first = left.pop()?;
        let others = left.extract_if(.., |other| share_a_batch(&self.cases[first], &self.cases[*other]));
        let mut taken: Vec<usize> = others.chain([first]).collect();
        taken.reverse();
        Some(taken)
    }

    fn charge(&mut self, case: usize, time: Duration) {
        self.groups.entry(self.cases[case].group()).or_default().0 += time;
    }
}

impl Runner {
    /// When the time is up it ends what is running, and fails the cases that are left. The runner is then spent.
    pub fn mark_within(&self, suite: &Suite, entry: &SubmissionEntry, budget: Duration) -> SubmissionResult {
        let (finished, has_finished) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if has_finished.recv_timeout(budget) == Err(RecvTimeoutError::Timeout) {
                    self.jobs.interrupt();
                }
            });
            let marked = self.jobs.pool().install(|| self.mark_until_interrupted(suite, entry));
            drop(finished);
            marked
        })
    }

    fn mark_until_interrupted(&self, suite: &Suite, entry: &SubmissionEntry) -> SubmissionResult {
        let mut builder = ResultBuilder::new(suite, Some(entry));
        let submission = match entry.read(suite, &self.foreign) {
            Ok(submission) => submission,
            Err(why) => return builder.unmarkable(why),
        };
        builder.note(&submission, self.sandbox.facts);
        let prepared = PreparedSubmission::unbuilt(self, suite, &entry.id, submission);
        let (queue, judged) = (Mutex::new(Queue::new(&suite.cases)), Mutex::new(BTreeMap::new()));
        let work = || -> Result<(), Interrupted> {
            let next = || locked(&queue).take();
            while let Some(indices) = next() {
                let started = Instant::now();
                let found = prepared
                    .judge_all(&indices.iter().map(|&index| &suite.cases[index]).collect::<Vec<_>>())?;
                locked(&queue).charge(indices[0], started.elapsed());
                locked(&judged).extend(indices.into_iter().zip(found));
            }
            Ok(())
        };
        if prepared.build_for(&suite.cases).is_ok() {
            self.jobs.pool().broadcast(|_| work());
        }

        let (catalogue, mut judged) = (Catalogue::new(suite), locked(&judged));
        let infos: Vec<_> = suite.cases.iter().map(|_| catalogue.blank_info()).collect();
        let cases: Vec<KeyedCase> = suite.cases.iter().zip(&infos).collect();
        let (not_reached, mut evidence) = (cases.len() - judged.len(), Vec::new());
        let mut marked = builder.enter_all(|index| {
            let (judgement, measured) =
                judged.remove(&index).unwrap_or_else(|| (out_of_time(), ResourceUsage::default()));
            evidence.push(catalogue.run_evidence(cases[index], &judgement));
            (judgement, measured)
        });
        if not_reached > 0 {
            marked.notes.push(format!(
                "the run's time was used up with {not_reached} of {} cases left, so this score may be too low",
                cases.len()
            ));
        } else if marked.score.is_some() {
            let run = |further: &[KeyedCase]| {
                let found = prepared.judge_all(&further.iter().map(|&(case, _)| case).collect::<Vec<_>>())?;
                Ok(further
                    .iter()
                    .zip(found)
                    .map(|(&keyed, (judgement, _))| catalogue.run_evidence(keyed, &judgement))
                    .collect())
            };
            marked.diagnoses = catalogue
                .diagnose(&cases, evidence, marked.has_timeouts(), run)
                .ok()
                .flatten()
                .unwrap_or_default();
        }
        marked
    }
}

fn out_of_time() -> Judgement {
    let advice = "Fix any case that timed out, and submit again. If none did, tell your tutor.";
    Judgement::not_run(Failure {
        is_general: true,
        ..Failure::new(Verdict::Timeout, NOT_REACHED).with([Evidence::text(advice)])
    })
}
