//! `playmark report`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::input_error::{InputError, display_path};
use crate::base::transaction;
use crate::cli::args::records::{MarkingContext, PreparedRecords, RecordArgs, RepairsUse};
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::out_folder::OutFolder;
use crate::cli::{github_actions, marking};
use crate::marks::results::{Person, Results, SubmissionResult, changes, merge};
use crate::report::terminal::{mark_changes, summary};
use crate::report::{github, stored};

/// Show a stored run, merge shards, or list whose marks moved
#[derive(Args)]
#[command(
    after_help = "Examples:\n  playmark report shards/* --out reports/freefall\n  playmark report reports/freefall --against reports/freefall/previous"
)]
pub struct Report {
    /// A folder of reports, or its results.json. Several are merged
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// List whose marks differ from this earlier run, and why
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// Write all the reports to this folder [default: none, or RUN's own if marks or records are to change]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    records: RecordArgs,
}

impl Report {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        for folder in self.runs.iter().chain(&self.against).map(|run| folder_of(run)) {
            if transaction::is_unfinished(folder) {
                OutFolder::take(folder, console)?;
            }
        }
        // Another run may be about to replace what is read here, so a folder that is there is waited for first.
        let own = (self.runs.len() == 1 && self.records.are_given()).then(|| folder_of(&self.runs[0]));
        let held = self.out.as_deref().or(own).filter(|out| out.is_dir());
        let held = held.map(|out| OutFolder::take(out, console)).transpose()?;
        let runs = read(&self.runs, console)?;
        // One whole run is shown as it was marked, unless something is to change or to be written with records.
        let is_alone = matches!(&runs[..], [run] if run.shard.is_none());
        let has_records = |out: &PathBuf| {
            [out, folder_of(&self.runs[0])].iter().any(|folder| folder.join(crate::records::FOLDER).exists())
        };
        let is_remarked =
            (!is_alone || self.records.are_given() || self.out.as_ref().is_some_and(has_records))
                && runs.iter().all(|run| run.complete);
        let mut results = self.merged(runs, is_remarked)?;
        let old = self.against.as_deref().map(stored::read).transpose()?;
        let in_place = (is_alone && is_remarked).then(|| folder_of(&self.runs[0]));
        let out = self
            .out
            .as_deref()
            .or(in_place)
            .map(|out| held.map_or_else(|| OutFolder::take(out, console), Ok))
            .transpose()?;
        if let Some(out) = out.as_ref().filter(|_| !self.records.replace && results.complete) {
            let class: Vec<Person> = results.submissions.iter().map(SubmissionResult::person).collect();
            out.refuse_to_drop_students(&class, "name that folder as one of the runs to merge with it")?;
            if results.suites.iter().any(|suite| !suite.whole) {
                out.refuse_part_of_a_suite()?;
            }
        }
        let mut exit = marking::least_exit(&results.submissions);
        let saved = if is_remarked {
            let mut records = self.prepare(&results, out.as_ref(), console)?;
            exit = records.apply(&mut results);
            out.map(|out| records.remember(&out.path).and_then(|()| records.save(&results, &out)))
        } else {
            out.map(|out| out.save_keeping_previous(&results, Vec::new()).map(|words| vec![words]))
        };

        match &old {
            Some(old) => {
                console.show(&mark_changes::page(&changes(old, &results), results.submissions.len()))
            }
            None => console.show(&summary::class(&results)),
        }
        github_actions::publish(console, &results, github::of_class);
        match saved {
            Some(saved) => saved?.iter().for_each(|words| console.say(words)),
            None if self.runs.len() > 1 => {
                console.say("Nothing was written; `--out` saves the merged reports.")
            }
            None => {}
        }
        match results.complete {
            true => Ok(exit),
            false => Err(Error::machine("this run is incomplete, so its marks are withheld")),
        }
    }

    fn merged(&self, mut runs: Vec<Results>, is_remarked: bool) -> Result<Results, InputError> {
        runs.iter_mut()
            .flat_map(|run| &mut run.submissions)
            .filter(|_| is_remarked)
            .for_each(SubmissionResult::unsettle);
        merge(runs).map_err(|conflict| InputError::new(&self.runs[conflict.run], conflict.cause))
    }

    fn prepare(
        &self,
        results: &Results,
        out: Option<&OutFolder>,
        console: &mut Console,
    ) -> Result<PreparedRecords, Error> {
        let occasion = MarkingContext {
            suites: &results.suites,
            class: results.submissions.iter().map(SubmissionResult::person).collect(),
            repairs: RepairsUse::Keep,
            is_shard: false,
            folders: out
                .map(|out| &*out.path)
                .into_iter()
                .chain(self.runs.iter().map(|run| folder_of(run)))
                .collect(),
            marked_with: results.marked_with.clone(),
        };
        self.records.prepare(&occasion, console)
    }
}

fn folder_of(run: &Path) -> &Path {
    let parent = run.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    if run.is_dir() { run } else { parent }
}

fn read(paths: &[PathBuf], console: &mut Console) -> Result<Vec<Results>, InputError> {
    let runs: Vec<Results> = paths.iter().map(|path| stored::read(path)).collect::<Result<_, _>>()?;
    for (path, run) in paths.iter().zip(&runs).filter(|(path, _)| stored::has_unfinished_run(path)) {
        if run.shard.is_some() {
            return Err(InputError::new(
                path,
                "the latest run of this shard did not finish; run it again, which resumes it",
            ));
        }
        console.warn(&format!(
            "{}: a later run there did not finish; these are the results before it",
            display_path(path)
        ));
    }
    let mut modes =
        runs.iter().flat_map(|run| &run.submissions).filter_map(|marked| Some(marked.facts?.sandbox));
    if let Some((one, other)) = modes.next().and_then(|one| Some((one, modes.find(|other| *other != one)?))) {
        console.warn(&format!(
            "some of these ran in the `{one}` sandbox and some in `{other}`, so they may not be marked alike"
        ));
    }
    Ok(runs)
}
