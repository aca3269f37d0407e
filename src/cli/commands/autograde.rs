//! `playmark autograde`, which only the `run_autograder` of `pack gradescope` starts.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use crate::authoring::pack::gradescope::{SUITES, jobs_that_fit};
use crate::base::atomic_write::AtomicWrite;
use crate::cli::args::run::{RunArgs, Unisolated};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::marking;
use crate::marks::results::Status;
use crate::report::gradescope::{self, Visibility};
use crate::report::terminal::summary;
use crate::submissions;

#[derive(Args)]
pub struct AutogradeArgs {
    /// When students may see their results
    #[arg(long, value_name = "WHEN", default_value = "visible")]
    visibility: Visibility,
    /// When they may see the count and points of the hidden cases, and with those their total [default: as --visibility]
    #[arg(long, value_name = "WHEN")]
    hidden_visibility: Option<Visibility>,
    /// Stop and report after this long. Keep it below the autograder's timeout, which is 10 minutes unless you raise it
    #[arg(long, value_name = "TIME", default_value = "9m", value_parser = budget)]
    time_budget: Duration,
}

/// A case that the budget does not reach earns nothing, so a slip such as `9ms` would give everyone 0.
fn budget(text: &str) -> Result<Duration, String> {
    let budget = crate::base::text::time_span(text)?;
    (budget >= Duration::from_secs(1)).then_some(budget).ok_or_else(|| "give at least 1s".into())
}

impl AutogradeArgs {
    /// The flags that say the same again.
    pub fn flags(&self) -> Vec<String> {
        let word = |when: Visibility| {
            when.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
        };
        vec![
            format!("--visibility={}", word(self.visibility)),
            format!("--hidden-visibility={}", word(self.hidden_visibility.unwrap_or(self.visibility))),
            format!("--time-budget={}", humantime::format_duration(self.time_budget)),
        ]
    }
}

#[derive(Args)]
pub struct Autograde {
    /// The folder that holds source/, submission/ and results/
    root: PathBuf,
    #[command(flatten)]
    autograding: AutogradeArgs,
    #[command(flatten)]
    running: RunArgs,
}

impl Autograde {
    /// Only staff see what it prints. If the machine fails it writes no results, which Gradescope
    /// shows as a fault of the autograder, and not as a score.
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (started, AutogradeArgs { visibility, hidden_visibility, time_budget }) =
            (Instant::now(), self.autograding);
        let [source, submission, folder] =
            ["source", "submission", "results"].map(|name| self.root.join(name));
        let file = folder.join("results.json");
        let _ = std::fs::remove_file(&file);
        let suites = [SelectionArgs { filter: Vec::new() }.one_suite(&source.join(SUITES), &[])?];
        let entry = submissions::single(&submission)?;
        let metadata = self.root.join("submission_metadata.json");
        let mut runners = self.running.runners(
            &suites,
            &[&source, &submission, &folder, &metadata],
            Unisolated::DropRoot,
        )?;
        if let Some(most) = jobs_that_fit(&suites[0]) {
            runners.limit_jobs(most);
        }
        let runner = runners.start(&suites[0], console)?;
        let marked = runner.mark_within(&suites[0], &entry, time_budget.saturating_sub(started.elapsed()));

        let (results, exit) = marking::results(&suites, vec![marked], 1);
        let (marked, suite) = (&results.submissions[0], &results.suites[0]);
        console.show(&summary::submission(marked, suite, usize::MAX, &marking::own_name()));
        if marked.status == Status::Error {
            return marking::conclude(exit);
        }
        let report = gradescope::Report::of(
            marked,
            suite,
            visibility,
            hidden_visibility.unwrap_or(visibility),
            started.elapsed(),
        );
        AtomicWrite::prepare(&file, |out| Ok(serde_json::to_writer_pretty(out, &report)?))
            .and_then(AtomicWrite::commit)
            .map_err(|error| Error::cannot_write(&file, &error))?;
        Ok(Exit::Success)
    }
}
