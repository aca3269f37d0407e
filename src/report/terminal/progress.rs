//! Progress on standard error: a bar on a terminal, and plain lines anywhere else.

use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::analysis::audit::{Stage, StageProgress};
use crate::base::text::{clip, pluralize};
use crate::marks::results::SubmissionResult;

/// A CI job that stays silent for long may be taken for hung.
const MOST_SILENCE: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: Option<ProgressBar>,
    submissions: usize,
    finished: usize,
    cases: usize,
    done: usize,
    last_line: Instant,
    /// Words for what is counted, if that is not cases.
    counted: Option<&'static str>,
}

impl Progress {
    pub fn new(submissions: usize, cases_each: usize) -> Self {
        let cases = submissions * cases_each;
        let in_ci =
            std::env::var_os("CI").is_some_and(|value| !value.is_empty() && value != "false" && value != "0");
        // Lines of the log would tear the bar.
        let bar = (std::io::stderr().is_terminal() && !in_ci && !log::log_enabled!(log::Level::Debug))
            .then(|| ProgressBar::new(cases as u64))
            .filter(|bar| !bar.is_hidden());
        if let (Some(bar), Ok(style)) =
            (&bar, ProgressStyle::with_template("[{bar:28}] {pos}/{len} cases{msg}, {eta} left"))
        {
            bar.set_style(style.progress_chars("=> "));
            bar.tick();
        }
        Self { bar, submissions, finished: 0, cases, done: 0, last_line: Instant::now(), counted: None }
    }

    pub fn advance(&mut self, cases: usize) {
        self.done += cases;
        match &self.bar {
            Some(bar) => bar.set_position(self.done as u64),
            None if self.last_line.elapsed() > MOST_SILENCE => {
                let cases = || format!("{} run", pluralize(self.cases, "case"));
                let all = self.counted.map_or_else(cases, |counted| format!("{} {counted}", self.cases));
                self.line(&format!("{} of {all}", self.done))
            }
            None => {}
        }
    }

    pub fn finished(&mut self, result: &SubmissionResult) {
        self.finished += 1;
        let so_far = format!("{}/{}", self.finished, self.submissions);
        match &self.bar {
            _ if self.submissions == 1 => {}
            Some(bar) => bar.set_message(format!(", {so_far} marked")),
            None => {
                let score = result
                    .score
                    .as_ref()
                    .map_or(result.status.to_string(), |score| format!("{score}/{}", result.max));
                self.line(&format!("[{so_far}] {}: {score}", clip(&result.id, 48)));
            }
        }
    }

    fn line(&mut self, text: &str) {
        let _ = writeln!(std::io::stderr(), "{text}");
        self.last_line = Instant::now();
    }
}

/// Progress that any thread may advance.
pub struct SharedProgress(Mutex<Progress>);

impl SharedProgress {
    pub fn new(cases: usize) -> Self {
        Self(Mutex::new(Progress::new(1, cases)))
    }

    pub fn advance(&self, cases: usize) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).advance(cases);
    }
}

/// The progress of an audit, with a bar for each stage in turn.
#[derive(Default)]
pub struct StagedProgress(Mutex<Option<Progress>>);

impl StageProgress for StagedProgress {
    fn begin(&self, stage: Stage, steps: usize) {
        let counted = match stage {
            Stage::Building => "mistakes built",
            Stage::Marking => "mistakes marked",
            Stage::Exploring => "inputs made",
            Stage::Hunting => "mistakes hunted",
            Stage::Nudging => "boundaries tried",
            Stage::Shrinking => "mistakes given a case",
        };
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last_line = current.take().map(|earlier| earlier.last_line);
        let progress = current.insert(Progress::new(1, steps));
        (progress.counted, progress.last_line) = (Some(counted), last_line.unwrap_or(progress.last_line));
        let template = format!("[{{bar:28}}] {{pos}}/{{len}} {counted}");
        if let (Some(bar), Ok(style)) = (&progress.bar, ProgressStyle::with_template(&template)) {
            bar.set_style(style.progress_chars("=> "));
            bar.tick();
        }
    }

    fn advance(&self, steps: usize) {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        current.iter_mut().for_each(|progress| progress.advance(steps));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
