//! Running the scripts of a hunt. Each job takes them from one queue for as long as the hunt lasts.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use super::build::{NotRun, PreparedSubmission};
use super::diagnose::{Catalogue, KeyedCase};
use super::drivers::racket;
use super::schedule::jobs::locked;
use super::{Interrupted, Runner};
use crate::analysis::hunt::{HuntError, HuntPlan, HuntResult, Probe, Run, Suppressions, Target, hunt};
use crate::engine::scripts::Generator;
use crate::exec::StdioMode;
use crate::judge::diagnosis::RunEvidence;
use crate::judge::{Failure, Judgement, Verdict};
use crate::marks::results::{Diagnosis, ResourceUsage};
use crate::submissions::{SubmissionEntry, Unmarkable};
use crate::suite::{Case, Suite};

/// Each Racket process takes seconds to load, and shrinking keeps only one busy.
const MOST_RACKETS: usize = 4;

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
        generator: Generator,
        entry: &SubmissionEntry,
        plan: &HuntPlan,
        advance: &mut dyn FnMut(usize),
    ) -> Result<HuntResult, HuntError> {
        let submission = entry.read(suite, &self.foreign).map_err(
            |(Unmarkable::Refused(why) | Unmarkable::Unclear(why))| {
                HuntError::NotRun(Box::new(Failure::new(Verdict::NeedsReview, why)))
            },
        )?;
        let prepared = self.jobs.pool().install(|| PreparedSubmission::unbuilt(self, suite, submission));
        let (orders, queue) = channel();
        let job = Job { prepared: &prepared, queue: Mutex::new(queue) };
        let is_racket = suite.cases.iter().any(|case| racket::cases(&[case]).is_some());
        self.jobs.pool().in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| match is_racket {
                true if thread.index() < MOST_RACKETS => job.serve_racket(),
                true => {}
                false => job.serve(),
            });
            hunt(suite, generator, plan, &mut Queued { suite, orders, advance })
        })
    }
}

struct Order {
    probe: Probe,
    allowances: Arc<Suppressions>,
    index: usize,
    reply: Sender<(usize, Result<Run, Interrupted>)>,
}

struct Job<'a> {
    prepared: &'a PreparedSubmission<'a>,
    queue: Mutex<Receiver<Order>>,
}

impl Job<'_> {
    /// Waits for an order that makes a case. There is none once the hunt is over.
    fn take(&self) -> Option<(Order, Arc<Case>)> {
        loop {
            let order = locked(&self.queue).recv().ok()?;
            let Probe { rule, source } = &order.probe;
            if let Ok(mut case) = self.prepared.suite.case_for(rule, rule, source.clone()) {
                case.run.limits = order.allowances.limits(&case);
                return Some((order, Arc::new(case)));
            }
        }
    }

    fn reply(&self, order: Order, case: Arc<Case>, judged: Result<(Judgement, ResourceUsage), Interrupted>) {
        let judged = if self.prepared.jobs.interrupted() { Err(Interrupted) } else { judged };
        let run = judged.map(|(judgement, measured)| Run { case, judgement, measured });
        let _ = order.reply.send((order.index, run));
    }

    fn serve(&self) {
        while let Some((order, case)) = self.take() {
            let judged = self.judge(&case, &order.allowances);
            self.reply(order, case, judged);
        }
    }

    fn judge(
        &self,
        case: &Case,
        allowances: &Suppressions,
    ) -> Result<(Judgement, ResourceUsage), Interrupted> {
        if let (Some(dialogue), Ok(built)) = (allowances.until_answered(case), self.prepared.built(case)) {
            match self.prepared.launch(case, built, case.run.limits, StdioMode::LineByLine, dialogue.clone())
            {
                Ok(finished) => {
                    if let Some(judgement) = dialogue.judge(&finished.outcome.printed.stdout) {
                        return Ok((judgement, ResourceUsage::default()));
                    }
                }
                Err(NotRun::Interrupted) => return Err(Interrupted),
                // The usual run says what is wrong.
                Err(NotRun::Failed(_)) => {}
            }
        }
        let (judgement, measured) = self.prepared.judge(case)?;
        Ok((allowances.reconsider(case, judgement), measured))
    }

    fn serve_racket(&self) {
        let mut in_hand = None;
        racket::serve(self.prepared, &self.prepared.runner.racket, &mut |judged| {
            if let Some(((order, case), judged)) = in_hand.take().zip(judged) {
                self.reply(order, case, Ok(judged));
            }
            in_hand = self.take();
            in_hand.as_ref().map(|(_, case)| Arc::clone(case))
        });
    }
}

/// The submission, as the hunt reaches it.
struct Queued<'a> {
    suite: &'a Suite,
    orders: Sender<Order>,
    advance: &'a mut dyn FnMut(usize),
}

impl Queued<'_> {
    fn run_all(&self, probes: &[Probe], allowances: &Suppressions) -> Result<Vec<Option<Run>>, Interrupted> {
        let ((reply, replies), allowances) = (channel(), Arc::new(allowances.clone()));
        for (index, probe) in probes.iter().cloned().enumerate() {
            // The queue outlives the hunt.
            let _ = self.orders.send(Order {
                probe,
                allowances: Arc::clone(&allowances),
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
    fn run(&mut self, probes: &[Probe], allowances: &Suppressions) -> Result<Vec<Option<Run>>, HuntError> {
        Ok(self.run_all(probes, allowances)?)
    }

    fn diagnose(&mut self, runs: &[&Run], allowances: &Suppressions) -> Result<Vec<Diagnosis>, HuntError> {
        let catalogue = Catalogue::new(self.suite);
        let infos: Vec<_> = runs.iter().map(|run| catalogue.info(&run.case)).collect();
        let cases: Vec<KeyedCase> = runs.iter().map(|run| &*run.case).zip(&infos).collect();
        let clues =
            cases.iter().zip(runs).map(|(&filed, run)| catalogue.clue(filed, &run.judgement)).collect();
        let diagnoses = catalogue.diagnose(&cases, clues, false, |further| {
            let probe = |(case, _): &KeyedCase| Probe {
                rule: case.rule().to_owned(),
                source: case.source().cloned().unwrap_or_default(),
            };
            let runs = self.run_all(&further.iter().map(probe).collect::<Vec<_>>(), allowances)?;
            let clue = |(&filed, run): (&KeyedCase, Option<Run>)| {
                run.map_or(RunEvidence::Nothing, |run| catalogue.clue(filed, &run.judgement))
            };
            Ok(further.iter().zip(runs).map(clue).collect())
        })?;
        Ok(diagnoses.unwrap_or_default())
    }

    fn advance(&mut self, scripts: usize) {
        (self.advance)(scripts);
    }
}
