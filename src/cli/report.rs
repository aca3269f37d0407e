//! `playmark report`

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::exit::{Error, Exit};
use super::marking;
use super::out_folder::OutFolder;
use crate::problem::{Problem, shown};
use crate::report::{moved, stored, terminal};
use crate::results::{Results, changes, merge};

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
    /// Write all the reports to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Report {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let results = merged(&self.runs, console)?;
        let old = self.against.as_deref().map(stored::read).transpose()?;
        let out = self.out.as_deref().map(|out| OutFolder::take(out, console)).transpose()?;
        let saved = out.map(|out| out.save_keeping_previous(&results));

        match &old {
            Some(old) => console.show(&moved::page(&changes(old, &results), results.submissions.len())),
            None => console.show(&terminal::class(&results)),
        }
        match saved {
            Some(saved) => console.say(&saved?),
            None if self.runs.len() > 1 => {
                console.say("Nothing was written; `--out` saves the merged reports.")
            }
            None => {}
        }
        match marking::least_exit(&results.submissions) {
            _ if !results.complete => {
                Err(Error::machine("this run is incomplete, so its marks are withheld"))
            }
            exit => Ok(exit),
        }
    }
}

fn merged(paths: &[PathBuf], console: &mut Console) -> Result<Results, Problem> {
    let runs = paths.iter().map(|path| stored::read(path)).collect::<Result<_, _>>()?;
    for path in paths.iter().filter(|path| stored::has_unfinished_run(path)) {
        console.warn(&format!(
            "{}: a later run there did not finish; these are the results before it",
            shown(path)
        ));
    }
    merge(runs).map_err(|conflict| Problem::new(&paths[conflict.run], conflict.cause))
}
