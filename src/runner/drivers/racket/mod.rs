//! Refereeing a Racket submission. Loading takes seconds, so all its cases share one process.

mod adaptations;
mod loading;
mod process;
mod session;

use std::ops::Deref;

use super::driver::{Driver, HuntQueue, Judged};
use crate::base::run_outcome::Limits;
use crate::engine::referee::racket::RacketReferee;
use crate::exec::{Bundle, Clock, Finished, Launch, StdioMode, racket};
use crate::judge::{Evidence, Failure, Judgement};
use crate::marks::results::ResourceUsage;
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::cache::StoredTool;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::{Concurrency, Jobs};
use crate::suite::{BUILD_LIMITS, Case};
use process::driver_failed;
use session::{NextCase, SessionResult, converse};

/// What Racket and its libraries may hold, beside the student's own data.
const RACKETS_MEMORY: u64 = 768 << 20;
/// For all the replies of one process.
const REPLIES: u64 = 256 << 20;
/// How many cases a process has limits for, when they come one by one. It is then started again.
const SERVED: usize = 200;
/// Each process takes seconds to load, and shrinking keeps only one busy.
const MOST_HUNT_JOBS: usize = 4;

/// Holds any one case's referee, since all of a game's cases have the same modules.
pub struct RacketDriver<'a>(pub &'a dyn RacketReferee);

impl Driver for RacketDriver<'_> {
    fn batch_key(&self, _: &Case) -> Option<String> {
        Some("racket".into())
    }

    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let mut judged = Vec::new();
        while let rest @ [_, ..] = &cases[judged.len()..] {
            let mut more = Vec::new();
            let mut feed = |last| {
                more.extend(last);
                rest.get(more.len()).copied()
            };
            match in_one_process(prepared, self.0, rest, &mut feed, Concurrency::Shared) {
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
        match in_one_process(prepared, self.0, &[&*first; SERVED], &mut feed, Concurrency::Lasting) {
            Ok(_) => {}
            Err(NotRun::Failed(failure)) => queue.reply(Ok(not_run(failure))),
            Err(NotRun::Interrupted) => queue.reply(Err(Interrupted)),
        }
    }
}

fn not_run(failure: Failure) -> Judged {
    (Judgement::not_run(failure), ResourceUsage::default())
}

/// Compiles the Racket program that loads a submission and answers a referee's requests.
fn compile_host(jobs: &Jobs, referee: &dyn RacketReferee) -> Result<Bundle, NotRun> {
    let sources = racket::sources(referee.module(), referee.other_modules());
    let stored = StoredTool::of("racket", &sources);
    if let Some(host) = stored.as_ref().and_then(StoredTool::read) {
        return Ok(host);
    }
    let builder = Builder { jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain };
    let Finished { files, outcome, .. } = builder.run(&racket::build_line(), &sources)?;
    // Failing to keep it costs only time.
    let _ = stored.zip(files.as_ref()).map(|(stored, host)| stored.write(host));
    files.ok_or_else(|| {
        let advice =
            "It needs Racket 8 with the teaching languages: the package `racket`, not a minimal one.";
        let log = jobs.without_scratch_path(&outcome.printed.stdout);
        NotRun::Failed(driver_failed(&log).with([Evidence::text(advice)]))
    })
}

/// Judges the first case of the feed, and as many more as the process lives for, which has the limits
/// for `cases`. Returns its peak memory. An error holds for them all.
fn in_one_process<C: Deref<Target = Case>>(
    prepared: &PreparedSubmission,
    referee: &dyn RacketReferee,
    cases: &[&Case],
    feed: NextCase<C>,
    concurrency: Concurrency,
) -> Result<u64, NotRun> {
    let submitted = &prepared.built(cases[0])?.files;
    let programs = loading::programs(&prepared.submission).map_err(NotRun::Failed)?;
    let compiled = prepared
        .runner
        .shared_builds
        .get_or_build("racket".into(), || compile_host(prepared.jobs, referee))?;
    let to_load = Limits { memory: RACKETS_MEMORY, ..prepared.suite.build_limits };
    let launch = Launch {
        command: &racket::command(),
        env: &[],
        files: &[submitted, &compiled],
        limits: backstop(to_load, cases),
        stdio: StdioMode::Pipes,
        clock: Clock::REAL,
        keep_files: false,
    };
    let run_session = |concurrency, feed: NextCase<C>| {
        prepared.jobs.with_executor(concurrency, |executor| {
            converse(executor, &launch, &programs, to_load, feed, concurrency)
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
}

/// The driver holds each request to its limits. These catch only what it cannot stop.
fn backstop(to_load: Limits, cases: &[&Case]) -> Limits {
    cases.iter().fold(Limits { output: REPLIES, ..to_load }, |all, case| Limits {
        cpu: all.cpu + case.run.limits.cpu * 4,
        wall: all.wall + case.run.limits.wall * 4,
        memory: all.memory.max(RACKETS_MEMORY + case.run.limits.memory.saturating_mul(4)),
        disk: all.disk.min(case.run.limits.disk),
        ..all
    })
}
