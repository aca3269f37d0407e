//! Compiling and starting the Racket program that loads a submission.

use super::process::driver_failed;
use crate::base::run_outcome::Limits;
use crate::engine::referee::racket::RacketReferee;
use crate::exec::{Bundle, Clock, Finished, Launch, StdioMode, racket};
use crate::judge::Evidence;
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::cache::StoredTool;
use crate::runner::error::NotRun;
use crate::runner::schedule::jobs::Jobs;
use crate::suite::{BUILD_LIMITS, Case};

/// What Racket and its libraries may hold, beside the student's own data.
const RACKETS_MEMORY: u64 = 768 << 20;
/// For all the replies of one process.
const REPLIES: u64 = 256 << 20;

/// Gives `run` a way to start Racket beside the `submitted` files, with room for these cases.
pub fn with_launch<T>(
    prepared: &PreparedSubmission,
    referee: Option<&dyn RacketReferee>,
    submitted: &Bundle,
    cases: &[&Case],
    run: impl FnOnce(&Launch) -> Result<T, NotRun>,
) -> Result<T, NotRun> {
    let compiled =
        prepared.runner.shared_builds.get_or_build("racket".into(), || compile(prepared.jobs, referee))?;
    run(&Launch {
        command: &racket::command(),
        env: &[],
        files: &[submitted, &compiled],
        limits: backstop(load_limits(prepared), cases),
        stdio: StdioMode::Pipes,
        clock: Clock::REAL,
        keep_files: false,
    })
}

pub fn load_limits(prepared: &PreparedSubmission) -> Limits {
    Limits { memory: RACKETS_MEMORY, ..prepared.suite.build_limits }
}

fn compile(jobs: &Jobs, referee: Option<&dyn RacketReferee>) -> Result<Bundle, NotRun> {
    let sources = match referee {
        Some(referee) => racket::sources(referee.module(), referee.other_modules()),
        None => racket::sources(racket::NO_GAME, &[]),
    };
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

/// The driver holds each request to its limits. These catch only what it cannot stop.
fn backstop(to_load: Limits, cases: &[&Case]) -> Limits {
    cases.iter().fold(Limits { output: REPLIES, ..to_load }, |all, case| {
        // A source rule may compile the program, and run all its tests.
        let own = if case.racket_rule().is_some() { to_load } else { case.run.limits };
        Limits {
            cpu: all.cpu + own.cpu * 4,
            wall: all.wall + own.wall * 4,
            memory: all.memory.max(RACKETS_MEMORY + case.run.limits.memory.saturating_mul(4)),
            disk: all.disk.min(case.run.limits.disk),
            ..all
        }
    })
}
