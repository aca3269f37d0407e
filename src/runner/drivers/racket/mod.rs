//! Refereeing a Racket submission. Loading takes seconds, so all its cases share one process.

mod adaptations;
mod loading;
mod process;
mod session;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::base::run_outcome::Limits;
use crate::engine::referee::racket::RacketReferee;
use crate::exec::{Bundle, Clock, Finished, Launch, StdioMode, racket};
use crate::judge::{Evidence, Failure, Judgement, Keep, Verdict};
use crate::marks::results::ResourceUsage;
use crate::runner::Interrupted;
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::build::{NotRun, PreparedSubmission};
use crate::runner::cache::StoredRacketHost;
use crate::runner::schedule::jobs::{Concurrency, Jobs};
use crate::suite::{BUILD_LIMITS, Case, CaseKind};
use session::{SessionResult, converse};

/// What Racket and its libraries may hold, beside the student's own data.
const RACKETS_MEMORY: u64 = 768 << 20;
/// For all the replies of one process.
const REPLIES: u64 = 256 << 20;
/// How many cases a process has limits for, when they come one by one. It is then started again.
const SERVED: usize = 200;

type Judged = (Judgement, ResourceUsage);
type Refereed<'a> = (&'a Case, &'a dyn RacketReferee);
/// Gives the case in hand, or with that case's judgement, the next.
type NextCase<'a, C> = &'a mut dyn FnMut(Option<Judged>) -> Option<C>;

/// The compiled driver, which is made once for all submissions.
#[derive(Default)]
pub struct RacketHost(OnceLock<Result<Bundle, NotRun>>);

impl RacketHost {
    fn compiled(&self, jobs: &Jobs, referee: &dyn RacketReferee) -> Result<&Bundle, NotRun> {
        let compile = || {
            let builder = Builder { jobs, limits: BUILD_LIMITS, build_mode: BuildMode::Plain };
            let sources = racket::sources(referee.module(), referee.other_modules());
            let stored = StoredRacketHost::of(&sources);
            if let Some(driver) = stored.as_ref().and_then(StoredRacketHost::read) {
                return Ok(driver);
            }
            let Finished { files, outcome, .. } = builder.run(&racket::build_line(), &sources)?;
            // Failing to keep it costs only time.
            let _ = stored.zip(files.as_ref()).map(|(stored, driver)| stored.write(driver));
            files.ok_or_else(|| {
                let advice =
                    "It needs Racket 8 with the teaching languages: the package `racket`, not a minimal one.";
                let log = jobs.without_scratch_path(&outcome.printed.stdout);
                NotRun::Failed(driver_failed(&log).with([Evidence::text(advice)]))
            })
        };
        self.0.get_or_init(compile).as_ref().map_err(Clone::clone)
    }
}

/// A hidden case never does with a visible one, which could show what the program saw of it.
pub fn share_a_process(one: &Case, other: &Case) -> bool {
    one.hidden == other.hidden && cases(&[one, other]).is_some()
}

/// Each case with its referee, if all are refereed through Racket.
pub fn cases<'a>(cases: &[&'a Case]) -> Option<Vec<Refereed<'a>>> {
    let cases = cases.iter().map(|&case| match &case.kind {
        CaseKind::Racket(referee) => Some((case, &**referee)),
        _ => None,
    });
    cases.collect()
}

/// Judges every case, in order.
pub fn judge(
    prepared: &PreparedSubmission,
    driver: &RacketHost,
    cases: &[Refereed],
) -> Result<Vec<Judged>, Interrupted> {
    let mut judged = Vec::new();
    while let rest @ [_, ..] = &cases[judged.len()..] {
        let mut more = Vec::new();
        let mut feed = |last| {
            more.extend(last);
            rest.get(more.len()).map(|&(case, _)| case)
        };
        match in_one_process(prepared, driver, rest, &mut feed, Concurrency::Shared) {
            _ if prepared.jobs.interrupted() => return Err(Interrupted),
            Ok(peak_memory) => judged.extend(
                more.into_iter()
                    .map(|(judgement, measured)| (judgement, ResourceUsage { peak_memory, ..measured })),
            ),
            Err(NotRun::Failed(failure)) => {
                judged.extend(more);
                judged.resize_with(cases.len(), || {
                    (Judgement::not_run(failure.clone()), ResourceUsage::default())
                });
            }
            Err(NotRun::Interrupted) => return Err(Interrupted),
        }
    }
    Ok(judged)
}

/// Judges cases as they come, where the next may depend on the last, and keeps the submission loaded
/// in between. `next` takes the judgement of the case that it last gave.
pub fn serve(prepared: &PreparedSubmission, driver: &RacketHost, next: NextCase<Arc<Case>>) {
    let mut in_hand = next(None);
    while let Some(first) = in_hand.clone() {
        let mut feed = |last: Option<Judged>| {
            if last.is_some() {
                in_hand = next(last);
            }
            in_hand.clone()
        };
        let Some(refereed) = cases(&[&first]) else { return };
        let failure =
            match in_one_process(prepared, driver, &refereed.repeat(SERVED), &mut feed, Concurrency::Lasting)
            {
                Ok(_) => continue,
                Err(NotRun::Failed(failure)) => failure,
                Err(NotRun::Interrupted) => Failure::new(Verdict::HarnessError, "interrupted"),
            };
        in_hand = in_hand.and_then(|_| next(Some((Judgement::not_run(failure), ResourceUsage::default()))));
    }
}

/// Judges the first case of the feed, and as many more as the process lives for, which has the limits
/// for `cases`. Returns its peak memory. An error holds for them all.
fn in_one_process<C: Deref<Target = Case>>(
    prepared: &PreparedSubmission,
    driver: &RacketHost,
    cases: &[Refereed],
    feed: NextCase<C>,
    concurrency: Concurrency,
) -> Result<u64, NotRun> {
    let (first, referee) = cases[0];
    let submitted = &prepared.built(first).map_err(Clone::clone)?.files;
    let programs = loading::programs(&prepared.submission).map_err(NotRun::Failed)?;
    let compiled = driver.compiled(prepared.jobs, referee)?;
    let to_load = Limits { memory: RACKETS_MEMORY, ..prepared.suite.build_limits };
    let launch = Launch {
        command: &racket::command(),
        env: &[],
        files: &[submitted, compiled],
        limits: backstop(to_load, cases),
        stdio: StdioMode::Pipes,
        clock: Clock::REAL,
        keep_files: false,
    };
    let sit = |concurrency, feed: NextCase<C>| {
        prepared.jobs.with_executor(concurrency, |executor| {
            converse(executor, &launch, &programs, to_load, feed, concurrency)
        })
    };
    let mut sitting = sit(concurrency, feed)?;
    if sitting == SessionResult::LoadInDoubt {
        sitting = sit(Concurrency::Alone, feed)?;
    } else if sitting == SessionResult::CaseInDoubt {
        let (mut case, mut judged) = (feed(None), None);
        sitting = sit(Concurrency::Alone, &mut |last| {
            judged = last;
            case.take()
        })?;
        feed(judged);
    }
    Ok(if let SessionResult::Ended { peak_memory } = sitting { peak_memory } else { 0 })
}

/// The driver holds each request to its limits. These catch only what it cannot stop.
fn backstop(to_load: Limits, cases: &[Refereed]) -> Limits {
    cases.iter().fold(Limits { output: REPLIES, ..to_load }, |all, (case, _)| Limits {
        cpu: all.cpu + case.run.limits.cpu * 4,
        wall: all.wall + case.run.limits.wall * 4,
        memory: all.memory.max(RACKETS_MEMORY + case.run.limits.memory.saturating_mul(4)),
        disk: all.disk.min(case.run.limits.disk),
        ..all
    })
}

fn driver_failed(words: &[u8]) -> Failure {
    Failure::new(Verdict::HarnessError, "playmark's Racket driver failed").with(Evidence::quote(
        "It said:",
        words,
        Keep::Start(10),
    ))
}
