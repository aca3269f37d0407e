//! `playmark autograde`, which only the `run_autograder` of `pack gradescope` starts.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use crate::authoring::pack::gradescope::{SUITES, jobs_that_fit};
use crate::base::atomic_write::AtomicWrite;
use crate::base::input_error::InvalidValue;
use crate::cli::args::{RunArgs, SelectionArgs};
use crate::cli::{Console, Error, Exit, own_name};
use crate::marks::results::Status;
use crate::report::gradescope::{self, Visibility};
use crate::report::terminal::summary;
use crate::runner::{Unisolated, gather_results};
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
fn budget(text: &str) -> Result<Duration, InvalidValue> {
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
    autograde: AutogradeArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

impl Autograde {
    /// Only staff see what it prints. If the machine fails it writes no results, which Gradescope
    /// shows as a fault of the autograder, and not as a score.
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (started, AutogradeArgs { visibility, hidden_visibility, time_budget }) =
            (Instant::now(), self.autograde);
        let [source, submission, folder] =
            ["source", "submission", "results"].map(|name| self.root.join(name));
        let file = folder.join("results.json");
        let _ = std::fs::remove_file(&file);
        let suites = [SelectionArgs::default().one_suite(&source.join(SUITES), &[])?];
        let entry = submissions::open_single(&submission)?;
        let metadata = self.root.join("submission_metadata.json");
        let private: [&Path; 4] = [&source, &submission, &folder, &metadata];
        let mut runners = self.run_args.runners(&suites, &private, Unisolated::DropRoot)?;
        if let Some(most) = jobs_that_fit(&suites[0]) {
            runners.limit_jobs(most);
        }
        let runner = runners.start(&suites[0], console)?;
        let result = runner.mark_within(&suites[0], &entry, time_budget.saturating_sub(started.elapsed()));

        let results = gather_results(&suites, vec![result], 1);
        let (result, suite) = (&results.submissions[0], &results.suites[0]);
        console.show(&summary::submission(result, suite, usize::MAX, &own_name()));
        if result.status == Status::Error {
            return Exit::Machine.into_result();
        }
        let of_hidden = hidden_visibility.unwrap_or(visibility);
        let report = gradescope::Report::of(result, suite, visibility, of_hidden, started.elapsed());
        AtomicWrite::prepare(&file, |out| Ok(serde_json::to_writer_pretty(out, &report)?))
            .and_then(AtomicWrite::commit)
            .map_err(|error| Error::cannot_write(&file, &error))?;
        Ok(Exit::Success)
    }
}
