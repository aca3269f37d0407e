//! Scheduling builds and cases, and joining each running program to its judge.
//!
//! It emits one stream of [`Event`]s, and knows no output format.

mod blame;
mod build;
mod case;
mod checkup;
mod jobs;
mod racket;
mod record;
mod sandbox;
mod sanitize;
mod sheet;
mod terminal;
mod toolchain;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, OnceLock};

use build::{Candidate, NotRun};
pub use checkup::{Checkup, Finding, try_mode};
use jobs::{Jobs, locked};
pub use record::{Recorded, transcript};
use sandbox::Sandbox;
use sheet::Sheet;

use crate::exec::Mode;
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
}

impl Runner {
    pub fn new(suite: &Suite, settings: &Settings) -> Result<Self, StartError> {
        let Settings { jobs, modes, interrupted, foreign } = settings;
        let (sandbox, first) = sandbox::choose(modes, &sandbox::needs(suite, foreign), interrupted)
            .map_err(StartError::NoSandbox)?;
        let jobs = Jobs::new(*jobs, Arc::clone(&sandbox.policy), first, Arc::clone(interrupted))
            .map_err(StartError::Threads)?;
        Ok(Self {
            jobs,
            sandbox,
            foreign: foreign.clone(),
            preflight: OnceLock::new(),
            racket: racket::Driver::default(),
        })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// Marks each entry, and tells `listener` on this thread. After an interrupt,
    /// the entries that were not finished are never reported.
    pub fn mark(&self, suite: &Suite, entries: &[Entry], listener: &mut dyn FnMut(Event)) {
        let batch = (entries.len() * suite.cases.len() / (4 * self.jobs.count())).clamp(1, BATCH);
        let (events, received) = channel();
        // A job takes a new entry only when no batch is waiting, so about one
        // submission per job is in memory at a time.
        self.jobs.pool().in_place_scope(|scope| {
            for entry in entries {
                let events = events.clone();
                scope.spawn(move |scope| self.start(scope, suite, entry, batch, events));
            }
            drop(events);
            received.into_iter().for_each(listener);
        });
    }

    fn start<'a>(
        &'a self,
        scope: &rayon::Scope<'a>,
        suite: &'a Suite,
        entry: &'a Entry,
        batch: usize,
        events: Sender<Event>,
    ) {
        if self.jobs.interrupted() {
            return;
        }
        let mut sheet = Sheet::new(suite, Some(entry));
        let submission = match entry.read(suite, &self.foreign) {
            Ok(submission) => submission,
            Err(why) => {
                let _ = events.send(Event::Progress(suite.cases.len()));
                let _ = events.send(Event::Finished(Box::new(sheet.unmarkable(why))));
                return;
            }
        };
        sheet.note(&submission, self.sandbox.facts);
        let Ok(candidate) = Candidate::build(self, suite, submission) else { return };
        if let Some(cases) = racket::cases(suite) {
            let Ok(judged) = racket::judge(&candidate, &self.racket, &cases) else { return };
            let enter = |(index, (judgement, measured))| sheet.enter(index, judgement, measured);
            let finished = judged.into_iter().enumerate().find_map(enter);
            let _ = events.send(Event::Progress(cases.len()));
            let _ = finished.map(|marked| events.send(Event::Finished(Box::new(marked))));
            return;
        }
        let shared = Arc::new((candidate, Mutex::new(sheet)));
        for first in (0..suite.cases.len()).step_by(batch) {
            let (shared, events) = (Arc::clone(&shared), events.clone());
            scope.spawn(move |_| {
                let (candidate, sheet) = &*shared;
                let indices = first..suite.cases.len().min(first + batch);
                let mut finished = None;
                for index in indices.clone() {
                    let Ok((judgement, measured)) = candidate.judge(&suite.cases[index]) else { return };
                    finished = locked(sheet).enter(index, judgement, measured);
                }
                let _ = events.send(Event::Progress(indices.len()));
                let _ = finished.map(|marked| events.send(Event::Finished(Box::new(marked))));
            });
        }
    }
}

/// Judges a game's engine as if it were a submission. No process is needed.
pub fn check_engine(suite: &Suite) -> Option<Marked> {
    let mut sheet = Sheet::new(suite, None);
    let enter = |(index, case): (usize, &crate::suite::Case)| {
        let judgement = match record::transcript(case) {
            Ok(transcript) => case.expectation().judge(&Outcome::clean(transcript), &Findings::default()),
            Err(failure) => crate::judge::Judgement::not_run(failure),
        };
        sheet.enter(index, judgement, Measured::default())
    };
    suite.cases.iter().enumerate().find_map(enter)
}
