//! Running the scripts of a hunt. Each job takes them from one queue for as long as the hunt lasts.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use super::build::{Candidate, NotRun};
use super::diagnose::{Catalogue, Filed};
use super::jobs::locked;
use super::{Interrupted, Runner, racket};
use crate::engine::scripts::Generator;
use crate::exec::Wiring;
use crate::hunt::{Allowances, Hunted, Plan, Probe, Quarry, Run, Stop, hunt};
use crate::intake::{Entry, Unmarkable};
use crate::judge::diagnosis::Clue;
use crate::judge::{Failure, Judgement, Verdict};
use crate::results::{Diagnosis, Measured};
use crate::suite::{Case, Suite};

/// Each Racket process takes seconds to load, and shrinking keeps only one busy.
const MOST_RACKETS: usize = 4;

impl From<Interrupted> for Stop {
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
        entry: &Entry,
        plan: &Plan,
        advance: &mut dyn FnMut(usize),
    ) -> Result<Hunted, Stop> {
        let submission = entry.read(suite, &self.foreign).map_err(
            |(Unmarkable::Refused(why) | Unmarkable::Unclear(why))| {
                Stop::NotRun(Box::new(Failure::new(Verdict::NeedsReview, why)))
            },
        )?;
        let candidate = self.jobs.pool().install(|| Candidate::unbuilt(self, suite, submission));
        let (orders, queue) = channel();
        let job = Job { candidate: &candidate, queue: Mutex::new(queue) };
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
    allowances: Arc<Allowances>,
    index: usize,
    reply: Sender<(usize, Result<Run, Interrupted>)>,
}

struct Job<'a> {
    candidate: &'a Candidate<'a>,
    queue: Mutex<Receiver<Order>>,
}

impl Job<'_> {
    /// Waits for an order that makes a case. There is none once the hunt is over.
    fn take(&self) -> Option<(Order, Arc<Case>)> {
        loop {
            let order = locked(&self.queue).recv().ok()?;
            let Probe { rule, source } = &order.probe;
            if let Ok(mut case) = self.candidate.suite.case_for(rule, rule, source.clone()) {
                case.limits = order.allowances.limits(&case);
                return Some((order, Arc::new(case)));
            }
        }
    }

    fn reply(&self, order: Order, case: Arc<Case>, judged: Result<(Judgement, Measured), Interrupted>) {
        let judged = if self.candidate.jobs.interrupted() { Err(Interrupted) } else { judged };
        let run = judged.map(|(judgement, measured)| Run { case, judgement, measured });
        let _ = order.reply.send((order.index, run));
    }

    fn serve(&self) {
        while let Some((order, case)) = self.take() {
            let judged = self.judge(&case, &order.allowances);
            self.reply(order, case, judged);
        }
    }

    fn judge(&self, case: &Case, allowances: &Allowances) -> Result<(Judgement, Measured), Interrupted> {
        if let (Some(dialogue), Ok(built)) = (allowances.until_answered(case), self.candidate.built(case)) {
            match self.candidate.launch(case, built, case.limits, Wiring::LineByLine, dialogue.clone()) {
                Ok(finished) => {
                    if let Some(judgement) = dialogue.judge(&finished.outcome.printed.stdout) {
                        return Ok((judgement, Measured::default()));
                    }
                }
                Err(NotRun::Interrupted) => return Err(Interrupted),
                // The usual run says what is wrong.
                Err(NotRun::Failed(_)) => {}
            }
        }
        let (judgement, measured) = self.candidate.judge(case)?;
        Ok((allowances.reconsider(case, judgement), measured))
    }

    fn serve_racket(&self) {
        let mut in_hand = None;
        racket::serve(self.candidate, &self.candidate.runner.racket, &mut |judged| {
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
    fn run_all(&self, probes: &[Probe], allowances: &Allowances) -> Result<Vec<Option<Run>>, Interrupted> {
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

impl Quarry for Queued<'_> {
    fn run(&mut self, probes: &[Probe], allowances: &Allowances) -> Result<Vec<Option<Run>>, Stop> {
        Ok(self.run_all(probes, allowances)?)
    }

    fn diagnose(&mut self, runs: &[&Run], allowances: &Allowances) -> Result<Vec<Diagnosis>, Stop> {
        let catalogue = Catalogue::new(self.suite);
        let dossiers: Vec<_> = runs.iter().map(|run| catalogue.dossier(&run.case)).collect();
        let cases: Vec<Filed> = runs.iter().map(|run| &*run.case).zip(&dossiers).collect();
        let clues =
            cases.iter().zip(runs).map(|(&filed, run)| catalogue.clue(filed, &run.judgement)).collect();
        let diagnoses = catalogue.diagnose(&cases, clues, false, |further| {
            let probe = |(case, _): &Filed| Probe {
                rule: case.rule.clone(),
                source: case.source.clone().unwrap_or_default(),
            };
            let runs = self.run_all(&further.iter().map(probe).collect::<Vec<_>>(), allowances)?;
            let clue = |(&filed, run): (&Filed, Option<Run>)| {
                run.map_or(Clue::Nothing, |run| catalogue.clue(filed, &run.judgement))
            };
            Ok(further.iter().zip(runs).map(clue).collect())
        })?;
        Ok(diagnoses.unwrap_or_default())
    }

    fn advance(&mut self, scripts: usize) {
        (self.advance)(scripts);
    }
}
