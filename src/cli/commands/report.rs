//! `playmark report`

use std::path::PathBuf;

use clap::Args;

use crate::base::notices::Notices;
use crate::cli::args::RecordArgs;
use crate::cli::{Console, Error, Exit};
use crate::marks::results::changes;
use crate::records::run::{StoredRun, finish_interrupted_save, read_results};
use crate::report::terminal::{mark_changes, summary};
use crate::report::{REPORTS, github};

/// Show a stored run, apply sheets to it, merge shards, or list whose marks changed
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
        let options = self.records.into_options(None);
        self.against.iter().try_for_each(|old| finish_interrupted_save(old, console))?;
        let mut run = StoredRun::open(&self.runs, self.out.as_deref(), &options, console)?;
        // Saving may replace it.
        let old = self.against.as_deref().map(read_results).transpose()?;
        run.apply(console)?;
        let saved = run.save(&REPORTS);

        let results = &run.results;
        console.show(&match &old {
            Some(old) => {
                let (old, new) = (old.by_student(), results.by_student());
                mark_changes::render(&changes(&old, &new), new.submissions.len())
            }
            None => summary::class(results),
        });
        console.publish(results, github::of_class);
        let saved = saved?;
        saved.iter().for_each(|words| console.say(words));
        if saved.is_empty() && self.runs.len() > 1 {
            console.say("Nothing was written; `--out` saves the merged reports.");
        }
        if !results.complete {
            return Err(Error::machine("this run is incomplete, so its marks are withheld"));
        }
        Ok(if run.is_remarked { Exit::failed_if(results.needs_a_person()) } else { Exit::of_run(results, 0) })
    }
}
