//! Scheduling builds and cases, and joining each running program to its judge.
//!
//! It emits one stream of [`Event`]s, and knows no output format.

mod bless;
mod build;
mod cache;
mod collector;
mod control;
mod diagnose;
mod doctor;
mod drivers;
mod fault_attribution;
mod hunt;
mod results;
mod sandbox;
mod schedule;
mod scoring;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::channel;
use std::sync::{Arc, OnceLock};

pub use bless::transcript;
use build::NotRun;
pub use cache::{Cache, CacheSettings};
use collector::ResultBuilder;
use diagnose::Catalogue;
pub use doctor::{ToolStatus, try_mode};
use rayon::prelude::*;
pub use results::{check_common_failures, gather_results, warn_about_suites};
use sandbox::Sandbox;
use schedule::jobs::Jobs;
use schedule::submission::RunContext;

use crate::base::run_outcome::Outcome;
use crate::exec::{Mode, Needs};
use crate::judge::Findings;
use crate::marks::results::{ResourceUsage, SubmissionResult};
use crate::submissions::SubmissionEntry;
use crate::suite::Suite;

/// The most cases in one batch. A batch is one submission's, and runs on one job.
const BATCH: usize = 32;

pub enum Event {
    /// This many more cases are done.
    Progress(usize),
    Finished(Box<SubmissionResult>),
}

/// The user asked for the run to stop.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

/// How a run is to go.
pub struct Settings {
    pub jobs: usize,
    /// The sandbox modes that will do, best first.
    pub modes: &'static [Mode],
    /// Whether programs run as `nobody` even with no sandbox, if playmark is root.
    pub drops_root: bool,
    pub interrupted: Arc<AtomicBool>,
    /// Real paths that no program may read, and that are no part of a submission that encloses them.
    pub foreign: Vec<PathBuf>,
}

pub enum StartError {
    /// Each mode, and why the machine does not offer it.
    NoSandbox(Vec<(Mode, String)>),
    Threads(rayon::ThreadPoolBuildError),
}

/// Runs programs for one suite.
pub struct Runner {
    jobs: Jobs,
    sandbox: Sandbox,
    foreign: Vec<PathBuf>,
    /// What is wrong with the suite's tools, found once for all submissions.
    preflight: OnceLock<Result<(), NotRun>>,
    racket: drivers::racket::RacketHost,
    checkers: drivers::transcript::checker::BuiltCheckers,
    controls: control::Controls,
    cache: Option<Cache>,
}

impl Runner {
    pub fn new(suite: &Suite, settings: &Settings) -> Result<Self, StartError> {
        let Settings { jobs, modes, drops_root, interrupted, foreign } = settings;
        let needs = Needs { drops_root: *drops_root, ..sandbox::needs(suite, foreign) };
        let (sandbox, first) = sandbox::choose(modes, &needs, interrupted).map_err(StartError::NoSandbox)?;
        let jobs = Jobs::new(*jobs, Arc::clone(&sandbox.policy), first, Arc::clone(interrupted))
            .map_err(StartError::Threads)?;
        Ok(Self {
            jobs,
            sandbox,
            foreign: foreign.clone(),
            preflight: OnceLock::new(),
            racket: drivers::racket::RacketHost::default(),
            checkers: drivers::transcript::checker::BuiltCheckers::default(),
            controls: control::Controls::default(),
            cache: None,
        })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// From here on, builds and judgements are stored, and stored ones are used.
    pub fn open_cache(&mut self, suite: &Suite, settings: &CacheSettings) -> std::io::Result<()> {
        Cache::open(settings, suite, &self.sandbox).map(|cache| self.cache = Some(cache))
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref()
    }

    /// Marks each entry, and tells `listener` on this thread. After an interrupt,
    /// the entries that were not finished are never reported.
    pub fn mark(&self, suite: &Suite, entries: &[SubmissionEntry], listener: &mut dyn FnMut(Event)) {
        let batch = (entries.len() * suite.cases.len() / (4 * self.jobs.count())).clamp(1, BATCH);
        let catalogue = Catalogue::new(suite);
        let infos: Vec<_> = suite.cases.par_iter().map(|case| catalogue.info(case)).collect();
        let cases: Vec<_> = suite.cases.iter().zip(&infos).collect();
        let plan = RunContext { runner: self, suite, catalogue: &catalogue, cases: &cases, batch };
        let (events, received) = channel();
        // A job takes a new entry only when no batch is waiting, so about one
        // submission per job is in memory at a time.
        self.jobs.pool().in_place_scope(|scope| {
            for entry in entries {
                let events = events.clone();
                scope.spawn(move |scope| _ = plan.start(scope, entry, events));
            }
            drop(events);
            received.into_iter().for_each(listener);
        });
    }
}

/// Judges a game's engine as if it were a submission. No process is needed.
pub fn check_engine(suite: &Suite) -> SubmissionResult {
    ResultBuilder::new(suite, None).enter_all(|index| {
        let case = &suite.cases[index];
        let judgement = match bless::transcript(case) {
            Ok(transcript) => case.expectation().judge(&Outcome::clean(transcript), &Findings::default()),
            Err(failure) => crate::judge::Judgement::not_run(failure),
        };
        (judgement, ResourceUsage::default())
    })
}
