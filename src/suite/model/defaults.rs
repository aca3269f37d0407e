//! What a suite gives each case that does not say otherwise.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;

use super::case::{Case, Expected, RunSettings, Worth};
use super::case_kind::CaseKind;
use super::checker::{Checker, Checkers};
use super::expected::{ExtraExpectations, ExtraKeys};
use crate::base::file_set::FileSet;
use crate::base::run_outcome::Limits;
use crate::engine::AnyGame;
use crate::engine::referee::MakeReferee;
use crate::judge::ExitRule;
use crate::marks::Points;
use crate::suite::config::comparison::Comparison;
use crate::suite::config::keys::{EnvKeys, StderrKey};
use crate::suite::config::values::{ExitKey, InputMode};
use crate::suite::config::yaml::YamlFile;

pub struct Defaults {
    pub game: Option<AnyGame>,
    pub referee: Option<MakeReferee>,
    pub real_clock: bool,
    pub clock_is_given: bool,
    pub seeds_interpreters: bool,
    pub hidden_groups: Vec<String>,
    pub yaml: YamlFile,
    pub options: BTreeMap<String, String>,
    pub builds: IndexMap<String, String>,
    pub run: Vec<String>,
    pub limits: Limits,
    pub input: InputMode,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub comparison: Comparison,
    pub checker: Option<Checker>,
    pub interactor: Option<Checker>,
    pub checkers: Checkers,
    pub exit: ExitKey,
    pub stderr: Option<StderrKey>,
    pub output_files: Vec<PathBuf>,
}

impl Defaults {
    /// A visible case worth 1, with no folder, input or expected output.
    pub fn blank_case(&self, id: &str) -> Case {
        let stderr = self.stderr.map(|key| key == StderrKey::Compare);
        let extra =
            ExtraExpectations::without_files(&ExtraKeys { stderr, status: None, files: &self.output_files });
        Case {
            id: id.into(),
            folder: PathBuf::new(),
            description: None,
            hint: None,
            hidden: false,
            hash: String::new(),
            kind: CaseKind::Transcript,
            worth: Worth { points: Points::whole(1), weight: Points::whole(1), parts: Vec::new() },
            run: RunSettings {
                variant: self.builds.get_index_of("default").unwrap_or(0),
                command: [&self.run[..], &self.args].concat(),
                env: self.env.clone(),
                invocation: None,
                seed: 0,
                real_clock: self.real_clock,
                clock_is_given: self.clock_is_given,
                seeds_interpreters: self.seeds_interpreters,
                input: Vec::new(),
                files: FileSet::default(),
                limits: self.limits,
            },
            expected: Expected {
                stdout: None,
                compare: self.comparison.compare.clone(),
                filter: self.comparison.filter.clone(),
                checker: self.checker.clone(),
                exit: exit_rule(self.exit, &extra),
                extra,
            },
            game: None,
            covers: Vec::new(),
        }
    }
}

pub fn exit_rule(key: ExitKey, extra: &ExtraExpectations) -> ExitRule {
    match (key, extra.status) {
        (ExitKey::Rule(rule), None) => rule,
        (_, status) => ExitRule::Status(status.unwrap_or(0)),
    }
}

pub fn variables(keys: &EnvKeys) -> impl Iterator<Item = (String, String)> {
    keys.iter().map(|(name, value)| (name.0.0.clone(), value.0.0.clone()))
}
