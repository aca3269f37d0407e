//! The flags that say where builds and judgements are stored.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::cli::Console;
use crate::runner::{CacheSettings, Runner};
use crate::suite::Suite;

/// Inside the reports' folder.
const DEFAULT_FOLDER: &str = "cache";

#[derive(Args)]
pub struct CacheArgs {
    /// Where to store builds and results, so that they need not be run again [default: <OUT>/cache for `grade`, none for `check`]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Empty the cache, and run everything again
    #[arg(long)]
    no_cache: bool,
}

impl CacheArgs {
    /// The folder that was named, which is made now so that the sandbox can hide it.
    pub fn folder(&self) -> Option<&PathBuf> {
        self.cache.as_ref().inspect(|folder| _ = std::fs::create_dir_all(folder))
    }

    /// `out` holds the cache unless another folder was named. A run needs none, so trouble is only a warning.
    pub fn open(&self, runner: &mut Runner, suite: &Suite, out: Option<&Path>, console: &mut Console) {
        let Some(folder) = self.cache.clone().or(out.map(|out| out.join(DEFAULT_FOLDER))) else { return };
        let settings = CacheSettings { folder, reuse: !self.no_cache };
        if let Err(error) = runner.open_cache(suite, &settings) {
            console.warn(&format!("{}: going on without a cache: {error}", display_path(&settings.folder)));
        }
    }
}
