//! A case, and what its suite gives it by default.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::checker::{Checker, Checkers};
use super::expected::{ExtraExpectations, ExtraKeys};
use crate::base::file_set::FileSet;
use crate::base::run_outcome::Limits;
use crate::engine::referee::{MakeReferee, Referee};
use crate::engine::{AnyGame, DynScript, Source};
use crate::judge::{Compare, CompareMode, ExitRule, Expectation};
use crate::marks::{Part, Points, Rules};
use crate::suite::LoadPurpose;
use crate::suite::config::comparison::Comparison;
use crate::suite::config::keys::{EnvKeys, StderrKey};
use crate::suite::config::values::{ExitKey, InputMode};
use crate::suite::config::yaml::YamlFile;

pub struct Case {
    /// Its path below the suite.
    pub id: Arc<str>,
    /// Its folder, as the user would type it.
    pub folder: PathBuf,
    pub description: Option<String>,
    pub hint: Option<String>,
    pub hidden: bool,
    /// Whether it is one of the suite's `checks`, whose command runs on the submission's own files.
    pub is_check: bool,
    /// Its `points` key, which is also its weight unless it names behaviours.
    pub points: Points,
    /// Its share of its group's points, against the other cases' weights.
    pub weight: Points,
    /// How that weight is divided among the behaviours that it names, if it names any.
    pub parts: Vec<Part>,
    /// An index into [`crate::suite::Suite::builds`], unless that is empty.
    pub variant: usize,
    pub command: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// The two as a shell line, if the case has its own.
    pub invocation: Option<String>,
    pub seed: u64,
    /// Whether the program is denied a clock that starts from the seed.
    pub real_clock: bool,
    /// Whether the suite has chosen that clock, so that the expected output may depend on it.
    pub clock_is_given: bool,
    /// What the program is given on standard input, and in its folder.
    pub input: Vec<u8>,
    pub files: FileSet,
    /// Present wherever [`Case::is_compared`].
    pub expected: Option<Vec<u8>>,
    pub also: ExtraExpectations,
    pub compare: Compare,
    /// A command that both sides go through before they are compared.
    pub filter: Option<Vec<String>>,
    /// If there is one, it judges standard output.
    pub checker: Option<Checker>,
    pub exit: ExitRule,
    pub limits: Limits,
    /// What a game is played from, and the same when it has been read.
    pub source: Option<Source>,
    pub recording: Option<Box<dyn DynScript>>,
    /// What a referee judges.
    pub rule: String,
    /// If there is one, it judges submissions, and `expected` is only the engine's transcript.
    pub referee: Option<Referee>,
    /// Whether `expected` is the recording's transcript, as far as `compare` can tell.
    pub follows_engine: bool,
    pub hash: String,
}

impl Case {
    pub fn group(&self) -> &str {
        Rules::group_of(&self.id)
    }

    /// Whether its expected file is used.
    pub fn is_compared(&self, need: LoadPurpose) -> bool {
        !self.is_check
            && (need == LoadPurpose::Expected || (need == LoadPurpose::Marking && self.referee.is_none()))
    }

    pub fn expectation(&self) -> Expectation<'_> {
        // A game's steps are found by counting lines.
        let has_steps = !matches!(self.compare.mode, CompareMode::Tokens { .. });
        Expectation {
            input: &self.input,
            output: self.expected.as_deref().unwrap_or_default(),
            compare: &self.compare,
            exit: self.exit,
            limits: self.limits,
            invocation: self.invocation.as_deref(),
            recording: self.recording.as_deref().filter(|_| self.follows_engine && has_steps),
        }
    }

    /// Its own variables, and then those of `usual` that it does not set.
    pub fn environment<'a>(&'a self, usual: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
        let usual = usual.iter().copied().filter(|(name, _)| !self.env.contains_key(*name));
        self.env.iter().map(|(name, value)| (&**name, &**value)).chain(usual).collect()
    }

    /// Every command that judging it runs.
    pub fn commands(&self) -> impl Iterator<Item = &[String]> {
        let checker = self.checker.as_ref().map(|checker| &checker.run);
        [&self.command].into_iter().chain(&self.filter).chain(checker).map(Vec::as_slice)
    }
}

/// What a suite gives each case that does not say otherwise.
pub struct Defaults {
    pub game: Option<AnyGame>,
    pub referee: Option<MakeReferee>,
    pub real_clock: bool,
    pub clock_is_given: bool,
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
    pub checkers: Checkers,
    pub exit: ExitKey,
    pub stderr: Option<StderrKey>,
    pub output_files: Vec<PathBuf>,
}

impl Defaults {
    /// A visible case worth 1, with no folder, input or expected output.
    pub fn blank_case(&self, id: &str) -> Case {
        let stderr = self.stderr.map(|key| key == StderrKey::Compare);
        let also =
            ExtraExpectations::without_files(&ExtraKeys { stderr, status: None, files: &self.output_files });
        Case {
            id: id.into(),
            folder: PathBuf::new(),
            description: None,
            hint: None,
            hidden: false,
            is_check: false,
            points: Points::whole(1),
            weight: Points::whole(1),
            parts: Vec::new(),
            variant: self.builds.get_index_of("default").unwrap_or(0),
            command: [&self.run[..], &self.args].concat(),
            env: self.env.clone(),
            invocation: None,
            clock_is_given: self.clock_is_given,
            seed: 0,
            real_clock: self.real_clock,
            input: Vec::new(),
            files: FileSet::default(),
            expected: None,
            compare: self.comparison.compare.clone(),
            filter: self.comparison.filter.clone(),
            checker: self.checker.clone(),
            exit: exit_rule(self.exit, &also),
            also,
            limits: self.limits,
            source: None,
            recording: None,
            rule: String::new(),
            referee: None,
            follows_engine: false,
            hash: String::new(),
        }
    }
}

pub fn exit_rule(key: ExitKey, also: &ExtraExpectations) -> ExitRule {
    match (key, also.status) {
        (ExitKey::Rule(rule), None) => rule,
        (_, status) => ExitRule::Status(status.unwrap_or(0)),
    }
}

pub fn variables(keys: &EnvKeys) -> impl Iterator<Item = (String, String)> {
    keys.iter().map(|(name, value)| (name.0.0.clone(), value.0.0.clone()))
}
