//! Scheduling builds and cases, and joining each running program to its judge.
//!
//! It emits one stream of [`Event`]s, and knows no output format.

mod answers;
mod audit;
mod bless;
mod build;
mod cache;
mod collector;
mod compare;
mod control;
mod diagnose;
mod doctor;
mod drivers;
mod error;
mod examination;
mod fault_attribution;
mod frameworks;
mod hunt;
mod launch;
mod learned;
mod log_subject;
mod luck;
mod make_log;
mod recording;
mod results;
mod sandbox;
mod schedule;
mod scoring;
mod source_program;
mod source_state;
mod steps;
mod typed_run;
mod typing;
mod written_files;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

pub use audit::AuditPlan;
use build::javac::QuickJavac;
use build::shared::SharedBuilds;
pub use cache::{Cache, CacheSettings};
pub use doctor::try_mode;
use error::NotRun;
pub use error::{Interrupted, StartError};
pub use recording::Player;
pub use results::{check_common_failures, check_engine, gather_results, warn_about_suites};
use sandbox::Sandbox;
pub use sandbox::Unisolated;
use schedule::jobs::Jobs;
pub use schedule::submission::Event;

use crate::exec::{Forking, Mode, Needs};
use crate::suite::Suite;

/// How a run is to go.
pub struct Settings {
    pub jobs: usize,
    /// The sandbox mode that was asked for. Without one, the strongest that the machine offers is used.
    pub mode: Option<Mode>,
    pub unisolated: Unisolated,
    /// Whether Python programs may be forked from an interpreter that has already started.
    pub forks: bool,
    pub interrupted: Arc<AtomicBool>,
    /// Real paths that no program may read, and that are no part of a submission that encloses them.
    pub foreign: Vec<PathBuf>,
}

/// Runs programs for one suite.
pub struct Runner {
    jobs: Jobs,
    sandbox: Sandbox,
    foreign: Vec<PathBuf>,
    /// What is wrong with the suite's tools, found once for all submissions.
    preflight: OnceLock<Result<(), NotRun>>,
    shared_builds: SharedBuilds,
    quick_javac: QuickJavac,
    /// For each case that was tried on the suite's reference, whether it passed.
    reference_results: Mutex<HashMap<Arc<str>, bool>>,
    learned: learned::Learned,
    cache: Option<Cache>,
    /// The folder of reports that keeps each submission's text, for marking by hand.
    pub keeps_sources_in: Option<PathBuf>,
}

impl Runner {
    pub fn new(suite: &Suite, settings: &Settings) -> Result<Self, StartError> {
        let Settings { jobs, mode, unisolated, forks, interrupted, foreign } = settings;
        let forking = match forks {
            false => Forking::Never,
            true if suite.cases.len() > 2 * jobs => Forking::FromTheStart,
            true => Forking::OnceRepeated,
        };
        let needs = Needs {
            drops_root: *unisolated == Unisolated::DropRoot,
            forking,
            ..sandbox::needs(suite, foreign)
        };
        let (sandbox, first) =
            sandbox::choose(*mode, *unisolated, &needs, interrupted).map_err(StartError::NoSandbox)?;
        let jobs = Jobs::new(*jobs, Arc::clone(&sandbox.policy), first, Arc::clone(interrupted))
            .map_err(StartError::Threads)?;
        Ok(Self {
            jobs,
            sandbox,
            foreign: foreign.clone(),
            preflight: OnceLock::new(),
            shared_builds: SharedBuilds::default(),
            quick_javac: QuickJavac::default(),
            reference_results: Mutex::default(),
            learned: learned::Learned::default(),
            cache: None,
            keeps_sources_in: None,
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
}
