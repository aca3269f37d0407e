//! What the scheduler and the hunt ask of each kind of case.

use std::sync::Arc;

use crate::analysis::hunt::Suppressions;
use crate::exec::Usage;
use crate::judge::{Judgement, Verdict};
use crate::marks::results::ResourceUsage;
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::suite::Case;

pub type Judged = (Judgement, ResourceUsage);

/// Runs and judges the cases of one kind.
pub trait Driver {
    /// Cases with the same key are judged in one batch, so that they can share a process. A case with none
    /// is a batch of its own. No two drivers may give the same key.
    fn batch_key(&self, _case: &Case) -> Option<String> {
        None
    }

    /// Returns one judgement for each of `cases`, in order. It runs on one job.
    fn judge_batch(&self, prepared: &PreparedSubmission, cases: &[&Case])
    -> Result<Vec<Judged>, Interrupted>;

    /// Whether a program must do the same in every run of a case. If so, one that may use chance is run again.
    fn is_repeatable(&self) -> bool {
        false
    }

    /// The most jobs that may serve one hunt.
    fn most_hunt_jobs(&self) -> usize {
        usize::MAX
    }

    /// Judges the queue's current case. It may go on to later cases of its own kind, and is called again
    /// for any that it leaves.
    fn serve(&self, prepared: &PreparedSubmission, queue: &mut dyn HuntQueue) {
        let Some((case, _)) = queue.current() else { return };
        queue.reply(self.judge_batch(prepared, &[&case]).map(|mut judged| judged.remove(0)));
    }
}

/// A hunt's cases, as one job gets them. The next may depend on the judgement of the last.
pub trait HuntQueue {
    /// The case to judge, and the faults to overlook in it. `None` once the hunt is over.
    fn current(&self) -> Option<(Arc<Case>, Arc<Suppressions>)>;
    /// Takes the judgement of the current case, and waits for the next case.
    fn reply(&mut self, judged: Result<Judged, Interrupted>);
}

const LEFT_RUNNING: &str =
    "the program ended while a process that it had started was still running, so that process was stopped";

/// For a driver that starts the program anew for each case. If `judge` blames the machine, it is
/// tried on the suite's reference too.
pub fn judge_alone(
    prepared: &PreparedSubmission,
    case: &Case,
    judge: impl Fn(&PreparedSubmission) -> Result<(Judgement, Usage), NotRun>,
) -> Result<Judged, Interrupted> {
    match judge(prepared) {
        // An interrupt may have cut an explanation short.
        _ if prepared.jobs.interrupted() => Err(Interrupted),
        Ok((mut judgement, Usage { wall, cpu, peak_memory, left_running, .. })) => {
            if left_running {
                judgement.notes.push(LEFT_RUNNING.into());
            }
            Ok((judgement, ResourceUsage { wall, cpu, peak_memory }))
        }
        Err(NotRun::Failed(failure)) => {
            let passes = |reference: &PreparedSubmission| {
                judge(reference).is_ok_and(|(judgement, _)| judgement.verdict == Verdict::Pass)
            };
            Ok((Judgement::not_run(prepared.narrow_blame(case, failure, passes)), ResourceUsage::default()))
        }
        Err(NotRun::Interrupted) => Err(Interrupted),
    }
}
