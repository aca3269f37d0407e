//! `playmark check`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::cli::args::cache::{self, CacheArgs};
use crate::cli::args::gate::GateArgs;
use crate::cli::args::run::{RunArgs, Unisolated};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::out_folder::OutFolder;
use crate::cli::{github_actions, marking};
use crate::records::Repairs;
use crate::report::github;
use crate::report::terminal::summary;
use crate::runner::check_engine;
use crate::submissions::{self, Entry};
use crate::suite::{LoadPurpose, Oracle, SUITE_FILE, Suite};

/// Run one submission against some cases, and explain what fails
#[derive(Args)]
#[command(after_help = "Example:\n  playmark check cases/freefall/laser --submission freefall.c")]
pub struct Check {
    /// A folder of suites, a suite, a group or one case
    #[arg(value_name = "PATH", default_value = "cases")]
    paths: Vec<PathBuf>,
    /// The folder, file or archive to check [default: the suite's own engine or reference]
    #[arg(long, value_name = "PATH")]
    submission: Option<PathBuf>,
    /// Check this student's work, out of the class or download that --submission names
    #[arg(long, value_name = "ID", requires = "submission", allow_hyphen_values = true)]
    student: Option<String>,
    /// Lay the files under DIR/<student>/ over the submission, as `grade` does
    #[arg(long, value_name = "DIR", requires = "submission")]
    repairs: Option<PathBuf>,
    #[command(flatten)]
    selecting: SelectionArgs,
    #[command(flatten)]
    running: RunArgs,
    #[command(flatten)]
    caching: CacheArgs,
    #[command(flatten)]
    gating: GateArgs,
    /// How many distinct failures to explain in full, or `all`
    #[arg(long, value_name = "N", default_value = "5", value_parser = number_or_all)]
    explain: usize,
    /// Explain hidden cases too. Without it, what is printed is fit for the student
    #[arg(long)]
    show_hidden: bool,
    /// Also write the reports to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn number_or_all(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().map_err(|_| "expected a number or `all`") }
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let find = |path| match &self.student {
            Some(id) => submissions::member(path, id),
            None => submissions::single(path),
        };
        let mut submission = self.submission.as_deref().map(find).transpose()?;
        if let Some((folder, entry)) = self.repairs.as_ref().zip(submission.as_mut()) {
            Repairs::read(folder)?.assign(&[entry.person()])?.give_to(std::slice::from_mut(entry));
            if entry.repair.is_none() {
                return Err(
                    InputError::new(folder, format!("this has no folder for {}", quoted(&entry.id))).into()
                );
            }
        }
        let foreign: Vec<&Path> = self
            .submission
            .iter()
            .chain(&self.out)
            .chain(&self.repairs)
            .chain(self.caching.folder())
            .map(PathBuf::as_path)
            .collect();
        let need = if submission.is_some() { LoadPurpose::Marking } else { LoadPurpose::Expected };
        let suites = self.selecting.suites(&self.paths, need, &foreign)?;
        let entries =
            suites.iter().map(|suite| entry(suite, submission.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let gate =
            self.gating.read(&suites, &[submission.as_ref().map_or(Entry::REFERENCE, |entry| &entry.id)])?;
        let out = self
            .out
            .as_deref()
            .map(|out| OutFolder::take(out, console)?.refuse_if_it_holds_a_class())
            .transpose()?;
        if submission.is_some() {
            marking::warn_about(&suites, self.show_hidden, console);
        }

        let mut runners = self.running.runners(&suites, &foreign, Unisolated::Warn)?;
        let mut marked = Vec::new();
        for (suite, entry) in suites.iter().zip(entries) {
            match entry {
                Some(entry) => {
                    let mut runner = runners.start(suite, console)?;
                    // A submission could bring a cache of its own making, so none is looked for.
                    self.caching.open(&mut runner, suite, None, console);
                    marked.extend(marking::mark(&runner, suite, &[entry]));
                    cache::account(&runner, suite.cases.len(), console);
                }
                None => marked.push(check_engine(suite)),
            }
        }
        let (results, exit) = marking::results(&suites, marked, suites.len());
        let loses_any = gate.baseline.as_ref().is_some_and(|baseline| baseline.loses_any(&results));
        // Otherwise the same run would pass when it was tried again.
        let saved = out.map(|out| match loses_any && self.gating.has_baseline_in(&out.path) {
            true => Ok("No reports were saved, since they would replace the baseline.".into()),
            false => out.save(&results),
        });

        let program = marking::own_name();
        let public = if self.show_hidden { &results } else { &results.for_student() };
        for marked in &public.submissions {
            if let Some(index) = suites.iter().position(|suite| suite.root == marked.places.suite) {
                console.show(&summary::submission(marked, &results.suites[index], self.explain, &program));
            }
        }
        let passes = gate.admits_submission(&results, self.show_hidden, console);
        github_actions::publish(console, public, |public| {
            github::of_submission(public, gate.baseline.as_ref().filter(|_| loses_any), !passes)
        });
        saved.transpose()?.iter().for_each(|words| console.say(words));
        marking::conclude(exit.max(if passes { Exit::Success } else { Exit::Failed }))
    }
}

/// What to check against this suite. `None` is its game's engine.
fn entry(suite: &Suite, submission: Option<&Entry>) -> Result<Option<Entry>, InputError> {
    match (submission, &suite.oracle) {
        (Some(submission), _) => suite.require_run().map(|()| Some(submission.clone())),
        (None, Oracle::Game(_)) => Ok(None),
        (None, Oracle::Reference(path)) => Ok(Some(Entry::reference(path.clone()))),
        (None, Oracle::ByHand) => Err(InputError::new(
            &suite.root.join(SUITE_FILE),
            "this suite has no `game` or `reference` to check, so give --submission",
        )),
    }
}
