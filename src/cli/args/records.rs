//! The flags that lead from scores to a gradebook, which `grade` and `report` share.

use std::path::PathBuf;

use clap::Args;

use crate::marks::{Moment, Zone};
use crate::records::InputKind;
use crate::records::run::{Forget, RecordOptions};

#[derive(Args)]
#[command(next_help_heading = "From scores to marks (each is remembered in the --out folder)")]
pub struct RecordArgs {
    /// Who works with whom: a sheet with `student` and `team`, or the roster of GitHub Classroom
    #[arg(long, value_name = "FILE")]
    teams: Vec<PathBuf>,
    /// Marks given by a person: a sheet with `student`, and a column for each `manual` line of the suite
    #[arg(long, value_name = "FILE")]
    manual: Vec<PathBuf>,
    /// When the work was due, such as '2025-07-13 18:00' [default: the suite's `late.deadline`]
    #[arg(long, value_name = "TIME")]
    deadline: Option<Moment>,
    /// The course's time zone, such as Europe/Paris [default: the suite's `late.zone`]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    zone: Option<Zone>,
    /// Times of hand-in: a sheet with `student` and `time`, or Moodle's grading worksheet
    #[arg(long, value_name = "FILE")]
    handed_in: Vec<PathBuf>,
    /// A sheet with `student` and `extension`, which is a new deadline or a length such as `2 days`
    #[arg(long, value_name = "FILE")]
    extensions: Vec<PathBuf>,
    /// Appeals and decisions: a sheet with `student`, `target`, `action`, `value` and `reason`
    #[arg(long, value_name = "FILE")]
    adjust: Vec<PathBuf>,
    /// The course's exported sheet, as CSV or .xlsx. A copy with the marks filled in goes beside the reports
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, if playmark cannot tell which it is
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Drop something that is remembered. Separate several with commas
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    forget: Vec<Forget>,
    /// Add these submissions and sheets to those in the --out folder, as for a late batch or one more marker
    #[arg(long)]
    add: bool,
    /// Go ahead even if students or sheets that are in the --out folder would be dropped
    #[arg(long, conflicts_with = "add")]
    replace: bool,
}

impl RecordArgs {
    pub fn into_options(self, repairs: Option<PathBuf>) -> RecordOptions {
        let Self { deadline, zone, column, forget, add, replace, .. } = self;
        let sheets = [
            (InputKind::Teams, self.teams),
            (InputKind::Manual, self.manual),
            (InputKind::HandedIn, self.handed_in),
            (InputKind::Extensions, self.extensions),
            (InputKind::Adjust, self.adjust),
            (InputKind::Gradebook, Vec::from_iter(self.gradebook)),
        ];
        RecordOptions { sheets: sheets.into(), deadline, zone, column, repairs, forget, add, replace }
    }
}
