//! Refereeing a Racket submission. Loading takes seconds, so all its cases share one process.

mod adaptations;
pub mod examining;
mod host;
mod loading;
mod process;
mod session;

use std::ops::Deref;

use super::driver::{Driver, HuntQueue, Judged};
use super::source::SourceDriver;
use crate::judge::{Failure, Judgement};
use crate::marks::results::ResourceUsage;
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::Concurrency;
use crate::suite::{Case, CaseKind};
use process::Process;
use session::{NextCase, Program, SessionResult, converse};

/// How many cases a process has limits for, when they come one by one. It is then started again.
const SERVED: usize = 200;
/// Each process takes seconds to load, and shrinking keeps only one busy.
const MOST_HUNT_JOBS: usize = 4;

/// For a referee's cases, and for the source rules that need Racket, so that one process serves both.
pub struct RacketDriver;

impl Driver for RacketDriver {
    fn batch_key(&self, _: &Case) -> Option<String> {
        Some("racket".into())
    }

    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let (rules, played): (Vec<&Case>, Vec<&Case>) =
            cases.iter().partition(|case| case.racket_rule().is_some());
        // Every rule gets the same examination, so it must not come from a process that saw hidden cases.
        let rule = rules.first().copied().filter(|case| !case.hidden);
        let mut played = referee_all(prepared, &played, rule)?.into_iter();
        let mut rules = SourceDriver.judge_batch(prepared, &rules)?.into_iter();
        let in_order = |case: &&Case| if case.racket_rule().is_some() { rules.next() } else { played.next() };
        Ok(cases.iter().filter_map(in_order).collect())
    }

    fn most_hunt_jobs(&self) -> usize {
        MOST_HUNT_JOBS
    }

    /// Keeps the submission loaded between cases.
    fn serve(&self, prepared: &PreparedSubmission, queue: &mut dyn HuntQueue) {
        let Some((first, _)) = queue.current() else { return };
        let mut feed = |last: Option<Judged>| {
            if let Some(judged) = last {
                queue.reply(Ok(judged));
            }
            queue.current().map(|(case, _)| case)
        };
        match in_one_process(prepared, &[&*first; SERVED], None, &mut feed, Concurrency::Lasting) {
            Ok(_) => {}
            Err(NotRun::Failed(failure)) => queue.reply(Ok(not_run(failure))),
            Err(NotRun::Interrupted) => queue.reply(Err(Interrupted)),
        }
    }
}

fn referee_all(
    prepared: &PreparedSubmission,
    cases: &[&Case],
    rule: Option<&Case>,
) -> Result<Vec<Judged>, Interrupted> {
    let mut judged = Vec::new();
    while let rest @ [_, ..] = &cases[judged.len()..] {
        let mut more = Vec::new();
        let mut feed = |last| {
            more.extend(last);
            rest.get(more.len()).copied()
        };
        match in_one_process(prepared, rest, rule, &mut feed, Concurrency::Shared) {
            _ if prepared.jobs.interrupted() => return Err(Interrupted),
            Ok(peak_memory) => {
                more.iter_mut().for_each(|(_, measured)| measured.peak_memory = peak_memory);
                judged.extend(more);
            }
            Err(NotRun::Failed(failure)) => {
                judged.extend(more);
                judged.resize_with(cases.len(), || not_run(failure.clone()));
            }
            Err(NotRun::Interrupted) => return Err(Interrupted),
        }
    }
    Ok(judged)
}

fn not_run(failure: Failure) -> Judged {
    (Judgement::not_run(failure), ResourceUsage::default())
}

/// Judges the first case of the feed, and as many more as the process lives for, which has the limits
/// for `cases`. It is then examined for the source `rule`. Returns its peak memory. An error holds for them all.
fn in_one_process<C: Deref<Target = Case>>(
    prepared: &PreparedSubmission,
    cases: &[&Case],
    rule: Option<&Case>,
    feed: NextCase<C>,
    concurrency: Concurrency,
) -> Result<u64, NotRun> {
    let submitted = &prepared.built(cases[0])?.files;
    let program = Program {
        files: &loading::programs(&prepared.submission).map_err(NotRun::Failed)?,
        to_load: host::load_limits(prepared),
        last_use: &|process: &mut Process| {
            if let Some(rule) = rule {
                examining::in_passing(prepared, process, rule);
            }
        },
    };
    // All of a game's cases have the same modules.
    let referee = if let CaseKind::Racket(referee) = &cases[0].kind { Some(&**referee) } else { None };
    let all = Vec::from_iter(cases.iter().copied().chain(rule));
    host::with_launch(prepared, referee, submitted, &all, |launch| {
        let run_session = |concurrency, feed: NextCase<C>| {
            prepared.jobs.with_executor(concurrency, |executor| {
                converse(executor, launch, &program, feed, concurrency)
            })
        };
        let mut ended = run_session(concurrency, feed)?;
        if ended == SessionResult::LoadInDoubt {
            log::debug!("{}: loading again alone, as a busy machine may be why it failed", subject());
            ended = run_session(Concurrency::Alone, feed)?;
        } else if ended == SessionResult::CaseInDoubt {
            log::debug!("{}: running a case again alone, as a busy machine may be why it failed", subject());
            let (mut case, mut judged) = (feed(None), None);
            ended = run_session(Concurrency::Alone, &mut |last| {
                judged = last;
                case.take()
            })?;
            feed(judged);
        }
        Ok(if let SessionResult::Ended { peak_memory } = ended { peak_memory } else { 0 })
    })
}
