//! Running the scripts of a hunt. Each job takes them from one queue for as long as the hunt lasts.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use super::build::PreparedSubmission;
use super::diagnose::{Catalogue, KeyedCase};
use super::drivers::{HuntQueue, Judged, driver_for};
use super::schedule::jobs::locked;
use super::{Interrupted, Runner};
use crate::analysis::hunt::{HuntError, HuntPlan, HuntResult, Probe, Run, Suppressions, Target, hunt};
use crate::engine::generator::Generator;
use crate::judge::diagnosis::RunEvidence;
use crate::judge::{Failure, Verdict};
use crate::marks::results::Diagnosis;
use crate::submissions::{SubmissionEntry, Unmarkable};
use crate::suite::{Case, Suite};

impl From<Interrupted> for HuntError {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

impl Runner {
    /// `advance` is told on this thread how many more of the plan's scripts are done.
    pub fn hunt(
        &self,
        suite: &Suite,
        generator: &dyn Generator,
        entry: &SubmissionEntry,
        plan: &HuntPlan,
        advance: &mut dyn FnMut(usize),
    ) -> Result<HuntResult, HuntError> {
        let submission = entry.read(suite, &self.foreign).map_err(
            |(Unmarkable::Refused(why) | Unmarkable::Unclear(why))| {
                HuntError::NotRun(Box::new(Failure::new(Verdict::NeedsReview, why)))
            },
        )?;
        let prepared =
            self.jobs.pool().install(|| PreparedSubmission::unbuilt(self, suite, &entry.id, submission));
        let (orders, queue) = channel();
        let queue = Mutex::new(queue);
        let most_jobs = suite.cases.iter().map(|case| driver_for(&case.kind).most_hunt_jobs()).min();
        self.jobs.pool().in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| {
                if most_jobs.is_none_or(|most| thread.index() < most) {
                    Job { prepared: &prepared, queue: &queue, current: None }.serve();
                }
            });
            hunt(suite, generator, plan, &mut Queued { suite, orders, advance })
        })
    }
}

struct Order {
    probe: Probe,
    suppressions: Arc<Suppressions>,
    index: usize,
    reply: Sender<(usize, Result<Run, Interrupted>)>,
}

struct Job<'a> {
    prepared: &'a PreparedSubmission<'a>,
    queue: &'a Mutex<Receiver<Order>>,
    current: Option<(Order, Arc<Case>)>,
}

impl Job<'_> {
    fn serve(mut self) {
        self.current = self.take();
        while let Some((case, _)) = self.current() {
            driver_for(&case.kind).serve(self.prepared, &mut self);
        }
    }

    /// Waits for an order that makes a case. There is none once the hunt is over.
    fn take(&self) -> Option<(Order, Arc<Case>)> {
        loop {
            let order = locked(self.queue).recv().ok()?;
            let Probe { rule, source } = &order.probe;
            if let Ok(mut case) = self.prepared.suite.case_for(rule, rule, source.clone()) {
                case.run.limits = order.suppressions.limits(&case);
                self.prepared.log_as(&case);
                return Some((order, Arc::new(case)));
            }
        }
    }
}

impl HuntQueue for Job<'_> {
    fn current(&self) -> Option<(Arc<Case>, Arc<Suppressions>)> {
        self.current.as_ref().map(|(order, case)| (Arc::clone(case), Arc::clone(&order.suppressions)))
    }

    fn reply(&mut self, judged: Result<Judged, Interrupted>) {
        let Some((order, case)) = self.current.take() else { return };
        let judged = if self.prepared.jobs.interrupted() { Err(Interrupted) } else { judged };
        let run = judged.map(|(judgement, measured)| Run { case, judgement, measured });
        let _ = order.reply.send((order.index, run));
        // The hunt waits until every order is dropped, and sends no more before that.
        drop(order);
        self.current = self.take();
    }
}

/// The submission, as the hunt reaches it.
struct Queued<'a> {
    suite: &'a Suite,
    orders: Sender<Order>,
    advance: &'a mut dyn FnMut(usize),
}

impl Queued<'_> {
    fn run_all(
        &self,
        probes: &[Probe],
        suppressions: &Suppressions,
    ) -> Result<Vec<Option<Run>>, Interrupted> {
        let ((reply, replies), suppressions) = (channel(), Arc::new(suppressions.clone()));
        for (index, probe) in probes.iter().cloned().enumerate() {
            // The queue outlives the hunt.
            let _ = self.orders.send(Order {
                probe,
                suppressions: Arc::clone(&suppressions),
                index,
                reply: reply.clone(),
            });
        }
        drop(reply);
        let mut runs: Vec<Option<Run>> = probes.iter().map(|_| None).collect();
        for (index, run) in replies {
            runs[index] = Some(run?);
        }
        Ok(runs)
    }
}

impl Target for Queued<'_> {
    fn run(&mut self, probes: &[Probe], suppressions: &Suppressions) -> Result<Vec<Option<Run>>, HuntError> {
        Ok(self.run_all(probes, suppressions)?)
    }

    fn diagnose(&mut self, runs: &[&Run], suppressions: &Suppressions) -> Result<Vec<Diagnosis>, HuntError> {
        let catalogue = Catalogue::new(self.suite);
        let infos: Vec<_> = runs.iter().map(|_| catalogue.blank_info()).collect();
        let cases: Vec<KeyedCase> = runs.iter().map(|run| &*run.case).zip(&infos).collect();
        let evidence = cases
            .iter()
            .zip(runs)
            .map(|(&keyed, run)| catalogue.run_evidence(keyed, &run.judgement))
            .collect();
        let diagnoses = catalogue.diagnose(&cases, evidence, false, |further| {
            let probe = |(case, _): &KeyedCase| Probe {
                rule: case.rule().to_owned(),
                source: case.source().cloned().unwrap_or_default(),
            };
            let runs = self.run_all(&further.iter().map(probe).collect::<Vec<_>>(), suppressions)?;
            let run_evidence = |(&keyed, run): (&KeyedCase, Option<Run>)| {
                run.map_or(RunEvidence::Nothing, |run| catalogue.run_evidence(keyed, &run.judgement))
            };
            Ok(further.iter().zip(runs).map(run_evidence).collect())
        })?;
        Ok(diagnoses.unwrap_or_default())
    }

    fn advance(&mut self, scripts: usize) {
        (self.advance)(scripts);
    }
}
