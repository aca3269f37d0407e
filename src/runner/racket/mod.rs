//! Refereeing a Racket submission. Loading takes seconds, so all its cases share one process.

mod adaptations;
mod loading;
mod process;
mod sitting;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::Interrupted;
use super::build::{Candidate, NotRun};
use super::cache::StoredDriver;
use super::jobs::{Company, Jobs};
use super::toolchain::{Builder, Flavour};
use crate::engine::referee::Referee;
use crate::engine::referee::racket::RacketReferee;
use crate::exec::{Bundle, Clock, Finished, Launch, Wiring, racket};
use crate::judge::{Evidence, Failure, Judgement, Keep, Verdict};
use crate::outcome::Limits;
use crate::results::Measured;
use crate::suite::{BUILD_LIMITS, Case};
use sitting::{Sitting, converse};

/// What Racket and its libraries may hold, beside the student's own data.
const RACKETS_MEMORY: u64 = 768 << 20;
/// For all the replies of one process.
const REPLIES: u64 = 256 << 20;
/// How many cases a process has limits for, when they come one by one. It is then started again.
const SERVED: usize = 200;

type Judged = (Judgement, Measured);
type Refereed<'a> = (&'a Case, &'a dyn RacketReferee);
/// Gives the case in hand, or with that case's judgement, the next.
type Feed<'a, C> = &'a mut dyn FnMut(Option<Judged>) -> Option<C>;

/// The compiled driver, which is made once for all submissions.
#[derive(Default)]
pub struct Driver(OnceLock<Result<Bundle, NotRun>>);

impl Driver {
    fn compiled(&self, jobs: &Jobs, referee: &dyn RacketReferee) -> Result<&Bundle, NotRun> {
        let compile = || {
            let builder = Builder { jobs, limits: BUILD_LIMITS, flavour: Flavour::Plain };
            let sources = racket::sources(referee.module(), referee.other_modules());
            let stored = StoredDriver::of(&sources);
            if let Some(driver) = stored.as_ref().and_then(StoredDriver::read) {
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
    let cases = cases.iter().map(|&case| match &case.referee {
        Some(Referee::Racket(referee)) => Some((case, &**referee)),
        _ => None,
    });
    cases.collect()
}

/// Judges every case, in order.
pub fn judge(candidate: &Candidate, driver: &Driver, cases: &[Refereed]) -> Result<Vec<Judged>, Interrupted> {
    let mut judged = Vec::new();
    while let rest @ [_, ..] = &cases[judged.len()..] {
        let mut more = Vec::new();
        let mut feed = |last| {
            more.extend(last);
            rest.get(more.len()).map(|&(case, _)| case)
        };
        match in_one_process(candidate, driver, rest, &mut feed, Company::Shared) {
            _ if candidate.jobs.interrupted() => return Err(Interrupted),
            Ok(peak_memory) => judged.extend(
                more.into_iter()
                    .map(|(judgement, measured)| (judgement, Measured { peak_memory, ..measured })),
            ),
            Err(NotRun::Failed(failure)) => {
                judged.extend(more);
                judged
                    .resize_with(cases.len(), || (Judgement::not_run(failure.clone()), Measured::default()));
            }
            Err(NotRun::Interrupted) => return Err(Interrupted),
        }
    }
    Ok(judged)
}

/// Judges cases as they come, where the next may depend on the last, and keeps the submission loaded
/// in between. `next` takes the judgement of the case that it last gave.
pub fn serve(candidate: &Candidate, driver: &Driver, next: Feed<Arc<Case>>) {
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
            match in_one_process(candidate, driver, &refereed.repeat(SERVED), &mut feed, Company::Lasting) {
                Ok(_) => continue,
                Err(NotRun::Failed(failure)) => failure,
                Err(NotRun::Interrupted) => Failure::new(Verdict::HarnessError, "interrupted"),
            };
        in_hand = in_hand.and_then(|_| next(Some((Judgement::not_run(failure), Measured::default()))));
    }
}

/// Judges the first case of the feed, and as many more as the process lives for, which has the limits
/// for `cases`. Returns its peak memory. An error holds for them all.
fn in_one_process<C: Deref<Target = Case>>(
    candidate: &Candidate,
    driver: &Driver,
    cases: &[Refereed],
    feed: Feed<C>,
    company: Company,
) -> Result<u64, NotRun> {
    let (first, referee) = cases[0];
    let submitted = &candidate.built(first).map_err(Clone::clone)?.files;
    let programs = loading::programs(&candidate.submission).map_err(NotRun::Failed)?;
    let compiled = driver.compiled(candidate.jobs, referee)?;
    let to_load = Limits { memory: RACKETS_MEMORY, ..candidate.suite.build_limits };
    let launch = Launch {
        command: &racket::command(),
        env: &[],
        files: &[submitted, compiled],
        limits: backstop(to_load, cases),
        wiring: Wiring::Pipes,
        clock: Clock::REAL,
        keep_files: false,
    };
    let sit = |company, feed: Feed<C>| {
        candidate
            .jobs
            .with_executor(company, |executor| converse(executor, &launch, &programs, to_load, feed, company))
    };
    let mut sitting = sit(company, feed)?;
    if sitting == Sitting::LoadInDoubt {
        sitting = sit(Company::Alone, feed)?;
    } else if sitting == Sitting::CaseInDoubt {
        let (mut case, mut judged) = (feed(None), None);
        sitting = sit(Company::Alone, &mut |last| {
            judged = last;
            case.take()
        })?;
        feed(judged);
    }
    Ok(if let Sitting::Ended { peak_memory } = sitting { peak_memory } else { 0 })
}

/// The driver holds each request to its limits. These catch only what it cannot stop.
fn backstop(to_load: Limits, cases: &[Refereed]) -> Limits {
    cases.iter().fold(Limits { output: REPLIES, ..to_load }, |all, (case, _)| Limits {
        cpu: all.cpu + case.limits.cpu * 4,
        wall: all.wall + case.limits.wall * 4,
        memory: all.memory.max(RACKETS_MEMORY + case.limits.memory.saturating_mul(4)),
        disk: all.disk.min(case.limits.disk),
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
