//! Scheduling builds and cases, and joining each running program to its judge.
//!
//! It emits one stream of [`Event`]s, and knows no output format.

mod blame;
mod budget;
mod build;
mod cache;
mod case;
mod check;
mod checker;
mod checkup;
mod control;
mod diagnose;
mod hunt;
mod jobs;
mod outputs;
mod racket;
mod record;
mod sandbox;
mod sanitize;
mod scoring;
mod sheet;
mod terminal;
mod toolchain;
mod work;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::channel;
use std::sync::{Arc, OnceLock};

use build::NotRun;
pub use cache::{Cache, CacheSettings};
pub use checkup::{Checkup, Finding, try_mode};
use diagnose::Catalogue;
use jobs::Jobs;
use rayon::prelude::*;
pub use record::transcript;
use sandbox::Sandbox;
use sheet::Sheet;
use work::Plan;

use crate::exec::{Mode, Needs};
use crate::intake::Entry;
use crate::judge::Findings;
use crate::outcome::Outcome;
use crate::results::{Marked, Measured};
use crate::suite::Suite;

/// The most cases in one batch. A batch is one submission's, and runs on one job.
const BATCH: usize = 32;

pub enum Event {
    /// This many more cases are done.
    Progress(usize),
    Finished(Box<Marked>),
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
    racket: racket::Driver,
    checkers: checker::BuiltCheckers,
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
            racket: racket::Driver::default(),
            checkers: checker::BuiltCheckers::default(),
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
    pub fn mark(&self, suite: &Suite, entries: &[Entry], listener: &mut dyn FnMut(Event)) {
        let batch = (entries.len() * suite.cases.len() / (4 * self.jobs.count())).clamp(1, BATCH);
        let catalogue = Catalogue::new(suite);
        let dossiers: Vec<_> = suite.cases.par_iter().map(|case| catalogue.dossier(case)).collect();
        let cases: Vec<_> = suite.cases.iter().zip(&dossiers).collect();
        let plan = Plan { runner: self, suite, catalogue: &catalogue, cases: &cases, batch };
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
pub fn check_engine(suite: &Suite) -> Marked {
    Sheet::new(suite, None).enter_all(|index| {
        let case = &suite.cases[index];
        let judgement = match record::transcript(case) {
            Ok(transcript) => case.expectation().judge(&Outcome::clean(transcript), &Findings::default()),
            Err(failure) => crate::judge::Judgement::not_run(failure),
        };
        (judgement, Measured::default())
    })
}
