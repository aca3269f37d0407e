//! Reading suites and their cases into types that cannot be wrong.
//!
//! Nothing here knows how programs run.

mod behaviours;
mod blessed;
mod case;
mod case_folder;
mod checker;
mod checks;
mod comparison;
mod defaults;
mod expected;
mod find;
mod finds;
mod fingerprint;
mod game;
mod generated;
mod java;
pub mod json_schema;
mod load;
mod near_names;
mod new_case;
mod policy;
mod recipe;
mod schema;
mod scheme;
mod shell;
mod source;
mod staff_files;
mod tools;
mod values;
mod walk;
mod yaml;

use std::path::PathBuf;

pub use case::Case;
pub use checker::Checker;
pub use expected::{Also, Answer, Change, EXIT_FILE, FILES_FOLDER, STDERR_FILE};
pub use find::{Selection, generated_case, select};
pub use finds::FindsFolder;
pub use generated::{SECRET_FILE, choose_topics};
pub use java::JavaFile;
pub use load::Need;
pub use new_case::{About, NewCase};
pub use recipe::{CPP_EXTENSIONS, Recipe, defines_c_main, is_source};
pub use schema::BUILD_LIMITS;
pub use shell::{commands_of, commands_of_line};
pub use source::{Located, read_text};
pub use staff_files::{StaffFiles, copy_staff_files};
pub use values::settable;
pub use walk::is_hidden;
pub use yaml::{Tree, YamlFile, to_text as to_yaml};

use crate::engine::AnyGame;
use crate::marks::{Attempt, Credit, ManualLine, Scheme};
use crate::outcome::Limits;
use crate::problem::Problem;

pub const SUITE_FILE: &str = "suite.yaml";
pub const CASE_FILE: &str = "case.yaml";
pub const INPUT_FILE: &str = "input.txt";
pub const EXPECTED_FILE: &str = "expected.txt";
/// The exit status with which a build or a check asks for a person, as for a language that it does not know.
pub const CANNOT_TELL: i32 = 125;

/// A suite, with the cases that were selected from it.
pub struct Suite {
    /// The name of its folder.
    pub name: String,
    /// Its folder, as the user would type it.
    pub root: PathBuf,
    pub oracle: Oracle,
    /// What a submission must hold.
    pub files: Vec<PathBuf>,
    /// Staff's files, which are laid over every submission.
    pub supplied: StaffFiles,
    /// The shell line of each variant. Empty if the suite builds nothing.
    pub builds: Vec<String>,
    pub build_limits: Limits,
    /// Programs that the machine must have.
    pub requires: Vec<String>,
    /// Paths outside the system folders that programs may read.
    pub allow: Vec<PathBuf>,
    pub sanitize: bool,
    pub scheme: Scheme,
    pub manual: Vec<ManualLine>,
    /// Whether `suite.yaml` lists the groups, as opposed to each case being worth a point.
    pub lists_groups: bool,
    /// In order of id, and never empty.
    pub cases: Vec<Case>,
    /// Whether no case was left out.
    pub whole: bool,
    /// Whether it is a copy for students, without the hidden cases.
    pub visible_only: bool,
    /// Of `suite.yaml` and the selected cases.
    pub hash: String,
    pub warnings: Vec<Problem>,
    policy: policy::Policy,
    defaults: case::Defaults,
}

impl Suite {
    /// Each case with its credit. Those beyond the end of `credits` fail.
    pub fn attempts(&self, credits: &[Credit]) -> Vec<Attempt<'_>> {
        let credits = credits.iter().cloned().chain(std::iter::repeat(Credit::Fail));
        self.cases
            .iter()
            .zip(credits)
            .map(|(case, credit)| Attempt { group: case.group(), weight: &case.weight, credit })
            .collect()
    }

    /// Whether failing this case can cost anything.
    pub fn has_points(&self, case: &Case) -> bool {
        !case.weight.is_zero() && self.scheme.group(case.group()).is_some_and(|group| !group.points.is_zero())
    }

    /// Some games name no command, and can be replayed and blessed all the same.
    pub fn require_run(&self) -> Result<(), Problem> {
        let cause = "to run a submission, this suite needs `run`, the command that starts it";
        if self.cases.iter().any(|case| case.command.is_empty() && case.referee.is_none()) {
            Err(Problem::new(&self.root.join(SUITE_FILE), cause))
        } else {
            Ok(())
        }
    }
}

/// Where a suite's expected files come from.
pub enum Oracle {
    Game(AnyGame),
    /// Staff's own program.
    Reference(PathBuf),
    ByHand,
}
