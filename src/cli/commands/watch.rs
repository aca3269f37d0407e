//! `playmark check --watch`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::cli::args::Runners;
use crate::cli::{Console, Error, Exit};
use crate::exec::listen_for_interrupts;
use crate::marks::results::SubmissionResult;
use crate::report::Progress;
use crate::report::terminal::watch;
use crate::runner::{Event, Runner};
use crate::submissions::{SavedState, SubmissionEntry};
use crate::suite::Suite;

/// The least time between two looks at the files.
const PAUSE: Duration = Duration::from_millis(30);
/// An editor may save in several steps, so the files must stay the same for this long.
const SETTLING: Duration = Duration::from_millis(15);
/// How many of the last failures are tried one at a time, before all other cases.
const MOST_RETRIED: usize = 5;

pub struct Watch<'a> {
    pub suite: &'a Suite,
    pub entry: SubmissionEntry,
    /// The file or folder to watch.
    pub path: PathBuf,
    pub show_hidden: bool,
}

impl Watch<'_> {
    /// Checks the submission after each save, until the user interrupts it.
    pub fn run(&self, mut runners: Runners, console: &mut Console) -> Result<Exit, Error> {
        // The runners' own flag is also set to drop a check that a save has outdated.
        let quit = listen_for_interrupts(Exit::Interrupted as i32)
            .map_err(|error| Error::machine(format!("cannot listen for interrupts: {error}")))?;
        let mut runner = runners.start(self.suite, console)?;
        let mut failed = Vec::new();
        loop {
            let (state, is_over) = (self.settled_state(&quit), AtomicBool::new(false));
            let result = std::thread::scope(|scope| {
                scope.spawn(|| {
                    if self.await_save(&state, &[&quit, &is_over]) {
                        runners.interrupted().store(true, Ordering::Relaxed);
                    }
                });
                let result = self.check(&runner, &mut failed, console);
                is_over.store(true, Ordering::Relaxed);
                result
            });
            let was_dropped = runners.interrupted().swap(false, Ordering::Relaxed);
            if console.is_closed() {
                return Ok(Exit::Success);
            }
            if result.is_some() {
                self.await_save(&state, &[&quit]);
            }
            if quit.load(Ordering::Relaxed) {
                return Ok(Exit::Interrupted);
            }
            // A runner remembers what it was learning when it was interrupted, and which tools were missing.
            if was_dropped || result.is_none_or(|result| result.score.is_none()) {
                runner = runners.start(self.suite, console)?;
            }
            console.clear();
        }
    }

    /// `failed` are the cases to try first, and become those for next time. Returns `None` if it was interrupted.
    fn check(
        &self,
        runner: &Runner,
        failed: &mut Vec<String>,
        console: &mut Console,
    ) -> Option<SubmissionResult> {
        let (mut shown, mut marked) = (None, None);
        let mut progress = failed.is_empty().then(|| Progress::new(1, self.suite.cases.len()));
        let entries = std::slice::from_ref(&self.entry);
        runner.mark_starting_with(failed, self.suite, entries, &mut |event| match event {
            Event::Progress(cases) => progress.iter_mut().for_each(|progress| progress.advance(cases)),
            Event::Retried { case, mut failure } => {
                if let Some(cause) = &mut failure {
                    cause.failure.for_staff = Box::default();
                    shown = Some(case.to_string());
                }
                console.show(&watch::retried(&case, failure.as_deref()));
            }
            Event::Finished(result) => marked = Some(*result),
        });
        drop(progress);
        let result = marked.map(|result| if self.show_hidden { result } else { result.for_student() })?;
        console.show(&watch::finished(&result, &self.suite.info(), shown.as_deref()));
        // A slip that stops the build says nothing of the failure that the student was working on.
        if failed.is_empty() || !result.never_ran() {
            let visible = result.failures.iter().filter(|cause| self.show_hidden || !cause.hidden);
            let cases = shown.into_iter().chain(visible.map(|cause| cause.case.clone()));
            *failed = cases.take(MOST_RETRIED).collect();
        }
        Some(result)
    }

    fn state(&self) -> SavedState {
        SavedState::of(&self.path, self.suite)
    }

    /// A file that never stops changing, such as a log, is waited for only briefly.
    fn settled_state(&self, quit: &AtomicBool) -> SavedState {
        let mut state = self.state();
        for _ in 0..20 {
            std::thread::sleep(SETTLING);
            let earlier = std::mem::replace(&mut state, self.state());
            if earlier == state || quit.load(Ordering::Relaxed) {
                break;
            }
        }
        state
    }

    /// Returns true once the files differ from `state`, or false once one of `stops` is set.
    fn await_save(&self, state: &SavedState, stops: &[&AtomicBool]) -> bool {
        while !stops.iter().any(|stop| stop.load(Ordering::Relaxed)) {
            let started = Instant::now();
            if self.state() != *state {
                return true;
            }
            // A slow drive or a large folder is looked at less often.
            std::thread::sleep(PAUSE.max(started.elapsed() * 9).min(Duration::from_secs(1)));
        }
        false
    }
}
