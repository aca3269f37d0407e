//! The flags that decide whether `check` and `grade` succeed.

use std::path::PathBuf;

use clap::Args;

use crate::base::input_error::InputError;
use crate::marks::{Gate, MinScore};
use crate::records::run::read_baseline;
use crate::suite::Suite;

#[derive(Args)]
pub struct GateArgs {
    /// Succeed only with at least this share of the maximum, whichever cases fail. `check` adds up its suites
    #[arg(long, value_name = "PERCENT")]
    min_score: Option<MinScore>,
    /// Fail only on a case that passed in these stored results
    #[arg(long, value_name = "RESULTS")]
    pub baseline: Option<PathBuf>,
}

impl GateArgs {
    /// Reads the baseline before the run, which may replace it. `ids` are those that will be marked.
    pub fn read(&self, suites: &[Suite], ids: &[&str]) -> Result<Gate, InputError> {
        let baseline = self.baseline.as_ref().map(|run| read_baseline(run, suites, ids)).transpose()?;
        Ok(Gate { min_score: self.min_score.clone(), baseline })
    }
}
