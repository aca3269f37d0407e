//! One process from start to end: loading the submission, and then one case after another.

use std::mem::take;
use std::ops::Deref;
use std::time::Instant;

use serde_json::json;

use super::process::{CaseChannel, Halt, Process, driver_failed};
use super::{adaptations, loading};
use crate::base::run_outcome::{Ending, Limit, Limits};
use crate::engine::referee::racket::{CallError, Site};
use crate::exec::{Executor, Finished, Launch};
use crate::judge::{Failure, Judgement, Verdict, describe_ending};
use crate::marks::results::ResourceUsage;
use crate::runner::drivers::driver::Judged;
use crate::runner::error::NotRun;
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::{Concurrency, may_be_the_machines_fault};
use crate::suite::{Case, CaseKind};

/// Gives the case in hand, or with that case's judgement, the next.
pub type NextCase<'a, C> = &'a mut dyn FnMut(Option<Judged>) -> Option<C>;

/// What came of one process. What a busy machine may have failed is in doubt, unless it ran alone.
#[derive(PartialEq, Eq)]
pub enum SessionResult {
    Ended {
        peak_memory: u64,
    },
    LoadInDoubt,
    /// The case in hand has no judgement yet.
    CaseInDoubt,
}

pub struct Program<'a> {
    /// Those that may be it.
    pub files: &'a [&'a str],
    pub to_load: Limits,
    /// Gets a process that is still sound and has no more cases to judge.
    pub last_use: &'a dyn Fn(&mut Process),
}

pub fn converse<C: Deref<Target = Case>>(
    executor: &mut Executor,
    launch: &Launch,
    program: &Program,
    feed: NextCase<C>,
    concurrency: Concurrency,
) -> Result<SessionResult, NotRun> {
    let mut since = Instant::now();
    let mut process = Process::new(executor.start(launch)?);
    let is_ready = process.reply().is_ok();
    let loaded = if is_ready {
        process.order("load", &json!(program.files), program.to_load)
    } else {
        Err(Halt::Ended)
    };
    let notes = match loaded.map(loading::loaded) {
        Ok(Ok(adaptations)) => adaptations.notes(),
        unloaded => {
            if unloaded.is_ok() && !process.was_delayed {
                (program.last_use)(&mut process);
            }
            let (finished, is_in_doubt) = end(process, concurrency)?;
            return match unloaded {
                _ if is_in_doubt => Ok(SessionResult::LoadInDoubt),
                Ok(Err(failure)) => Err(NotRun::Failed(failure)),
                Err(halt) if is_ready => Err(NotRun::Failed(explain_halt(halt, &finished, launch.limits)?)),
                _ => Err(NotRun::Failed(driver_failed(&finished.outcome.printed.stderr))),
            };
        }
    };
    let (mut next, mut is_fresh) = (feed(None), true);
    while let Some(case) = next
        && let CaseKind::Racket(referee) = &case.kind
    {
        process.used_placeholder = false;
        let mut channel = CaseChannel { process: &mut process, limits: case.run.limits, halt: None };
        let result = referee.judge(&mut channel);
        let CaseChannel { halt, .. } = channel;
        let measured = ResourceUsage { wall: since.elapsed(), cpu: take(&mut process.cpu), peak_memory: 0 };
        // A game's module remembers what timed out, so a delay spoils the whole process.
        if halt.is_some() || (process.was_delayed && concurrency == Concurrency::Shared) {
            let (finished, is_in_doubt) = end(process, concurrency)?;
            let Some(halt) = halt.filter(|_| !is_in_doubt) else { return Ok(SessionResult::CaseInDoubt) };
            let failure = explain_halt(halt, &finished, launch.limits)?;
            // Earlier cases may have worn the process out, so only a fresh one counts against a case.
            if is_fresh {
                feed(Some((Judgement::not_run(failure), measured)));
            } else {
                log::debug!(
                    "{}: running {} again in a new process, as the old one ended",
                    subject(),
                    case.id
                );
            }
            return Ok(SessionResult::Ended { peak_memory: 0 });
        }
        let mut judgement = Judgement { notes: notes.clone(), ..Judgement::of_referee_result(result) };
        if process.used_placeholder {
            adaptations::refer_for_placeholder(&mut judgement);
        }
        (next, is_fresh) = (feed(Some((judgement, measured))), false);
        since = Instant::now();
    }
    (program.last_use)(&mut process);
    Ok(SessionResult::Ended { peak_memory: process.end()?.usage.peak_memory })
}

/// Ends a process that failed, and says whether other programs may be why.
pub fn end(process: Process, concurrency: Concurrency) -> Result<(Finished, bool), NotRun> {
    let was_delayed = process.was_delayed;
    let finished = process.end()?;
    let is_in_doubt =
        concurrency == Concurrency::Shared && (was_delayed || may_be_the_machines_fault(&finished));
    Ok((finished, is_in_doubt))
}

pub fn explain_halt(halt: Halt, finished: &Finished, limits: Limits) -> Result<Failure, NotRun> {
    let outcome = match halt {
        Halt::Failed(error) => return Err(error.into()),
        Halt::Broken(why) => return Ok(driver_failed(why.as_bytes())),
        Halt::Ended => &finished.outcome,
    };
    Ok(match outcome.ending {
        Ending::Exceeded(Limit::Memory) => {
            Failure::new(Verdict::MemoryLimit, CallError::Memory(Site::default()).to_string())
        }
        Ending::Exceeded(Limit::Cpu | Limit::Wall) => {
            Failure::new(Verdict::Timeout, CallError::Timeout(Site::default()).to_string())
        }
        // Racket itself went down, and either side may have brought that about.
        ending @ (Ending::Exceeded(_) | Ending::Signalled(_)) => {
            Failure::new(Verdict::NeedsReview, format!("Racket {}", describe_ending(ending, limits)))
        }
        Ending::Exited(_) | Ending::Stopped => driver_failed(&outcome.printed.stderr),
    })
}
