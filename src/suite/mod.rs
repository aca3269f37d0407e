//! Reading suites and their cases into types that cannot be wrong.
//!
//! Nothing here knows how programs run.

mod config;
mod grammar;
mod info;
mod languages;
mod load;
mod model;
mod unit;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use config::json_schema;
pub use config::keys::read_keys;
pub use config::limits::{BUILD_LIMITS, RUN_LIMITS};
pub use config::makefile_keys::{MakeCommand, MakefilePart};
pub use config::racket_keys::Level;
pub use config::source_keys::Standard;
pub use config::test_keys::Framework;
pub use config::values::check_variable_name;
pub use config::yaml::{YamlFile, YamlTree, to_text as to_yaml};
pub use languages::chance::ChanceSigns;
pub use languages::java::JavaFile;
pub use languages::recipe::Recipe;
pub use languages::shell::{self, commands_of, commands_of_line};
pub use languages::table::{self as language, is_source};
pub use load::discover::{Selection, default_paths, generated_case, replays_a_program, select, suite_above};
pub use load::filtered::load_filtered;
pub use load::game_source::{GameSource, read_text};
pub use load::generated::{PendingCase, SECRET_FILE, choose_topics, digest_of};
pub use load::walk::is_hidden;
pub use model::answer::{Answer, Change};
pub use model::case::{Case, LoadPurpose};
pub use model::case_kind::CaseKind;
pub use model::checker::Checker;
pub use model::expected::{EXIT_FILE, ExtraExpectations, FILES_FOLDER, STDERR_FILE};
pub use model::oracle::{Blessing, Oracle};
pub use model::reference::GeneratorProgram;
pub use model::source_rule::{FileChoice, RacketRule, RuleKind, SourceRule, SourceSettings};
pub use model::staff_files::{StaffFiles, copy_staff_files};
pub use model::steps::{RecordedSteps, STEPS_FILE, StepSettings, StepSource};
pub use unit::group::{TestGroup, TestSet, TestTool, UnitTest};
pub use unit::outline::{DefinitionKind, outline};
pub use unit::pattern::{function_name, without_row};
pub use unit::record::{MOST_TESTS, TestRecord};

use crate::base::input_error::InputError;
use crate::base::run_outcome::Limits;
use crate::engine::generator::Generator;
use crate::exec::browser::Library;
use crate::marks::{Attempt, Credit, LatePolicy, ManualLine, Points, Rules, Scheme};

pub const SUITE_FILE: &str = "suite.yaml";
pub const CASE_FILE: &str = "case.yaml";
pub const INPUT_FILE: &str = "input.txt";
pub const EXPECTED_FILE: &str = "expected.txt";
/// In a group, the folder of the cases that `audit --fix` has added.
pub const AUDIT_FOLDER: &str = "audit";
/// The exit status with which a build or a check asks for a person, as for a language that it does not know.
pub const CANNOT_TELL: i32 = 125;

/// A suite, with the cases that were selected from it.
pub struct Suite {
    /// The name of its folder.
    pub name: String,
    /// Its folder, as the user would type it.
    pub root: PathBuf,
    /// `None` if the expected files are written by hand.
    pub oracle: Option<Arc<dyn Oracle>>,
    generator: Option<Arc<dyn Generator>>,
    pub generator_program: Option<GeneratorProgram>,
    /// Generated cases that still need a run of the reference. Until then, those in `cases` have no input.
    pub pending: Vec<PendingCase>,
    /// What a submission must hold.
    pub files: Vec<PathBuf>,
    /// Staff's files, which are laid over every submission.
    pub supplied: StaffFiles,
    /// What web pages are given in place of addresses on other sites.
    pub libraries: Vec<Library>,
    /// The shell line of each variant. Empty if the suite builds nothing.
    pub builds: Vec<String>,
    pub build_limits: Limits,
    /// Programs that the machine must have.
    pub requires: Vec<String>,
    /// Paths outside the system folders that programs may read.
    pub allow: Vec<PathBuf>,
    pub sanitize: bool,
    pub steps: StepSettings,
    pub scheme: Scheme,
    pub manual: Vec<ManualLine>,
    pub source: SourceSettings,
    /// Whether `suite.yaml` lists the groups, as opposed to each case being worth a point.
    pub lists_groups: bool,
    /// In order of id, and never empty.
    pub cases: Vec<Case>,
    /// Whether no case was left out.
    pub whole: bool,
    /// Whether it is a copy for students, without the hidden cases.
    pub visible_only: bool,
    /// The real paths of the supplied files, checkers and tests that `suite.yaml` names.
    tool_paths: Vec<PathBuf>,
    /// In a copy for students, the real paths of what holds no case.
    students_own: Vec<PathBuf>,
    /// Of `suite.yaml` and the selected cases.
    pub hash: String,
    pub warnings: Vec<InputError>,
    scale: Option<Points>,
    late: Option<LatePolicy>,
    defaults: model::defaults::Defaults,
}

impl Suite {
    pub fn rules(&self) -> Rules {
        Rules {
            scheme: self.scheme.clone(),
            weights: self.cases.iter().map(|case| (case.id.to_string(), case.worth.weight.clone())).collect(),
            hidden: self.cases.iter().filter(|case| case.hidden).map(|case| case.id.to_string()).collect(),
            scale: self.scale.clone(),
            late: self.late.clone(),
        }
    }

    /// Each case with its credit. Those beyond the end of `credits` fail.
    pub fn attempts(&self, credits: &[Credit]) -> Vec<Attempt<'_>> {
        let credits = credits.iter().cloned().chain(std::iter::repeat(Credit::Fail));
        let cases = self.cases.iter().zip(credits);
        cases
            .map(|(case, credit)| Attempt { group: case.group(), weight: &case.worth.weight, credit })
            .collect()
    }

    /// A case that has only the suite's settings, and as yet no folder, input or expected output.
    pub fn new_case(&self, id: &str, seed: u64) -> Case {
        let mut case = self.defaults.blank_case(id);
        case.run.seed = seed;
        case.run.clock_is_given |= seed != 0;
        case.expected.extra.status = (self.defaults.exit == config::values::ExitKey::Recorded).then_some(0);
        case
    }

    /// Whether a file or folder is the suite's own, and so no part of a submission that shares the suite's folder.
    /// `root` is the real path of that folder.
    pub fn owns(&self, root: &Path, relative: &Path) -> bool {
        let path = root.join(relative);
        let is_of_a_copy = || {
            self.tool_paths.contains(&path)
                || relative == Path::new(STEPS_FILE)
                || self.test_groups().any(|test| test.group.record_path.ends_with(relative))
                || ([INPUT_FILE, CASE_FILE].iter().any(|name| path.join(name).exists())
                    && !self.students_own.iter().any(|own| path.starts_with(own)))
        };
        [SUITE_FILE, SECRET_FILE].iter().any(|name| relative == Path::new(name))
            || (path.join(INPUT_FILE).exists() && path.join(EXPECTED_FILE).exists())
            || (self.visible_only && is_of_a_copy())
    }

    /// Its `suite.yaml`, as it was read.
    pub fn yaml(&self) -> &YamlFile {
        &self.defaults.yaml
    }

    /// One test of each group of unit tests.
    pub fn test_groups(&self) -> impl Iterator<Item = &UnitTest> {
        let mut seen = std::collections::HashSet::new();
        self.cases.iter().filter_map(Case::unit_test).filter(move |test| seen.insert(&test.group.name))
    }

    /// Whether failing this case can cost anything.
    pub fn has_points(&self, case: &Case) -> bool {
        let has_cap = self.scheme.caps.iter().any(|cap| cap.by == case.group());
        !case.worth.weight.is_zero()
            && (has_cap || self.scheme.group(case.group()).is_some_and(|group| !group.points.is_zero()))
    }

    /// For a command that gives a program an input file. An interactor's cases have none that is for the program.
    pub fn refuse_interactor(&self, command: &str) -> Result<(), InputError> {
        if self.defaults.interactor.is_none() {
            return Ok(());
        }
        let cause = format!(
            "`{command}` cannot be used with an interactor, as the inputs of its cases are not for the program"
        );
        Err(self.yaml().error_at(&["interactor"], cause))
    }

    /// Some games name no command, and can be replayed and blessed all the same.
    pub fn require_run(&self) -> Result<(), InputError> {
        let cause = "to run a submission, this suite needs `run`, the command that starts it";
        if self
            .cases
            .iter()
            .any(|case| case.run.command.is_empty() && !case.is_check() && !case.is_refereed())
        {
            Err(InputError::new(&self.root.join(SUITE_FILE), cause))
        } else {
            Ok(())
        }
    }
}
