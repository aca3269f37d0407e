//! A case, as it is once it has been read and checked.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::case_kind::CaseKind;
use super::checker::Checker;
use super::expected::ExtraExpectations;
use super::source_rule::{RacketRule, RuleKind};
use crate::base::file_set::FileSet;
use crate::base::run_outcome::Limits;
use crate::engine::{DynScript, Source};
use crate::judge::{Compare, CompareMode, ExitRule, Expectation};
use crate::marks::{Part, Points, Rules};
use crate::suite::AUDIT_FOLDER;
use crate::suite::unit::group::UnitTest;

pub struct Case {
    /// Its path below the suite.
    pub id: Arc<str>,
    /// Its folder, as the user would type it.
    pub folder: PathBuf,
    pub description: Option<String>,
    pub hint: Option<String>,
    pub hidden: bool,
    pub hash: String,
    pub kind: CaseKind,
    pub worth: Worth,
    pub run: RunSettings,
    pub expected: Expected,
    pub game: Option<GameScript>,
    /// The suite's other cases, if this one is judged by running them.
    pub covers: Vec<Case>,
}

pub struct Worth {
    /// The case's `points` key, which is also its weight unless it names behaviours.
    pub points: Points,
    /// Its share of its group's points, against the other cases' weights.
    pub weight: Points,
    /// How that weight is divided among the behaviours that it names, if it names any.
    pub parts: Vec<Part>,
}

/// How a case's program is run.
#[derive(Clone)]
pub struct RunSettings {
    /// An index into [`crate::suite::Suite::builds`], unless that is empty.
    pub variant: usize,
    pub command: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// `env` and `command` as a shell line, if the case has its own.
    pub invocation: Option<String>,
    pub seed: u64,
    /// Whether the program is denied a clock that starts from the seed.
    pub real_clock: bool,
    /// Whether the suite has chosen that clock, so that the expected output may depend on it.
    pub clock_is_given: bool,
    /// Whether the suite says `random: seeded`.
    pub seeds_interpreters: bool,
    /// What the program is given on standard input, and in its folder.
    pub input: Vec<u8>,
    pub files: FileSet,
    pub limits: Limits,
}

/// What a case's program must do, and how that is compared.
#[derive(Clone)]
pub struct Expected {
    /// Present wherever [`Case::is_compared`]. In a refereed case it is only the engine's transcript.
    pub stdout: Option<Vec<u8>>,
    pub extra: ExtraExpectations,
    pub compare: Compare,
    /// A command that both sides go through before they are compared.
    pub filter: Option<Vec<String>>,
    /// If there is one, it judges standard output.
    pub checker: Option<Checker>,
    pub exit: ExitRule,
}

impl Expected {
    /// Nothing but an exit status of 0.
    pub fn clean_exit() -> Self {
        Self {
            stdout: None,
            extra: ExtraExpectations::default(),
            compare: Compare::default(),
            filter: None,
            checker: None,
            exit: ExitRule::Status(0),
        }
    }
}

/// The game that a case plays.
pub struct GameScript {
    pub source: Source,
    /// `source`, as the game has parsed it.
    pub script: Box<dyn DynScript>,
    /// What a referee judges.
    pub rule: String,
    /// Whether the expected output is the script's transcript, as far as the case's comparison can tell.
    pub follows_engine: bool,
}

/// What the cases are loaded for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoadPurpose {
    /// Checking the engine: each must have its expected file.
    Expected,
    /// Marking a program: each must have one, unless it is refereed.
    Marking,
    /// Replaying or blessing.
    InputOnly,
}

impl Case {
    pub fn group(&self) -> &str {
        Rules::group_of(&self.id)
    }

    pub fn is_from_audit(&self) -> bool {
        let mut names = self.id.split('/').skip(1);
        names.next() == Some(AUDIT_FOLDER) && names.next().is_some()
    }

    /// Whether it is a line of the rubric with no folder, input or expected output of its own.
    pub fn is_check(&self) -> bool {
        matches!(self.kind, CaseKind::Check { .. } | CaseKind::Leaks { .. } | CaseKind::Source(_))
    }

    pub fn racket_rule(&self) -> Option<&RacketRule> {
        let CaseKind::Source(rule) = &self.kind else { return None };
        if let RuleKind::Racket(rule) = &rule.kind { Some(rule) } else { None }
    }

    pub fn unit_test(&self) -> Option<&UnitTest> {
        if let CaseKind::UnitTest(test) = &self.kind { Some(test) } else { None }
    }

    /// Whether it needs an expected file, and has none yet.
    pub fn is_unblessed(&self) -> bool {
        matches!(self.kind, CaseKind::Transcript) && self.expected.stdout.is_none()
    }

    pub fn is_refereed(&self) -> bool {
        matches!(self.kind, CaseKind::Terminal(_) | CaseKind::Racket(_) | CaseKind::Page(_))
    }

    pub fn source(&self) -> Option<&Source> {
        self.game.as_ref().map(|game| &game.source)
    }

    pub fn script(&self) -> Option<&dyn DynScript> {
        self.game.as_ref().map(|game| &*game.script)
    }

    /// What a referee judges. Empty if the case plays no game.
    pub fn rule(&self) -> &str {
        self.game.as_ref().map_or("", |game| &game.rule)
    }

    pub fn follows_engine(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.follows_engine)
    }

    /// Whether its expected file is used.
    pub fn is_compared(&self, purpose: LoadPurpose) -> bool {
        match purpose {
            LoadPurpose::Expected => matches!(self.kind, CaseKind::Transcript) || self.is_refereed(),
            LoadPurpose::Marking => matches!(self.kind, CaseKind::Transcript),
            LoadPurpose::InputOnly => false,
        }
    }

    pub fn expectation(&self) -> Expectation<'_> {
        let Self { run, expected, .. } = self;
        // A game's steps are found by counting lines.
        let has_steps = !matches!(expected.compare.mode, CompareMode::Tokens { .. });
        Expectation {
            input: &run.input,
            output: expected.stdout.as_deref().unwrap_or_default(),
            compare: &expected.compare,
            exit: expected.exit,
            limits: run.limits,
            invocation: run.invocation.as_deref(),
            script: if self.follows_engine() && has_steps { self.script() } else { None },
        }
    }

    /// Its own variables, and then those of `usual` that it does not set.
    pub fn environment<'a>(&'a self, usual: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
        let usual = usual.iter().copied().filter(|(name, _)| !self.run.env.contains_key(*name));
        self.run.env.iter().map(|(name, value)| (&**name, &**value)).chain(usual).collect()
    }

    /// Its checker or its interactor.
    pub fn validator(&self) -> Option<&Checker> {
        if let CaseKind::Interactive(interactor) = &self.kind {
            Some(interactor)
        } else {
            self.expected.checker.as_ref()
        }
    }

    pub fn validator_mut(&mut self) -> Option<&mut Checker> {
        if let CaseKind::Interactive(interactor) = &mut self.kind {
            Some(interactor)
        } else {
            self.expected.checker.as_mut()
        }
    }

    /// Every command that judging it runs.
    pub fn commands(&self) -> impl Iterator<Item = &[String]> {
        let checker = self.validator().map(|checker| &checker.run);
        [&self.run.command].into_iter().chain(&self.expected.filter).chain(checker).map(Vec::as_slice)
    }
}
