//! One rule about a submission's code, and what all such rules share.

use globset::{Glob, GlobSet};

use super::staff_files::StaffFiles;
use crate::marks::Points;
use crate::source::Language;
use crate::source::evidence::Topic;
use crate::source::rules::Rule;
use crate::suite::config::makefile_keys::{MakeCommand, MakefilePart};
use crate::suite::config::racket_keys::Level;
use crate::suite::config::source_keys::Standard;

pub struct SourceRule {
    pub kind: RuleKind,
    pub files: FileChoice,
    /// Whether it passes whatever it finds.
    pub is_evidence_only: bool,
    /// [`SourceSettings::hash`].
    pub settings_hash: String,
}

/// Its `Debug` form is its fingerprint, so that must show all that can change a verdict.
#[derive(Debug)]
pub enum RuleKind {
    /// It is decided by reading the code.
    Static(Rule),
    Standard(Standard),
    Makefile(MakefilePart, MakeCommand),
    GenericList,
    Racket(RacketRule),
}

/// A rule that Racket itself must compile or run the program for.
#[derive(Debug)]
pub enum RacketRule {
    /// The levels that are allowed.
    Level(Vec<Level>),
    OwnTests,
    /// `goal` is a percentage.
    Coverage {
        goal: Points,
        is_proportional: bool,
    },
}

impl RuleKind {
    /// The programs that the machine must have.
    pub fn requires(&self) -> &'static [&'static str] {
        match self {
            Self::Static(_) | Self::GenericList => &[],
            Self::Makefile(..) => &["make", "gcc"],
            Self::Racket(_) => &["racket"],
            Self::Standard(Standard { language: Language::Java, .. }) => &["javac"],
            Self::Standard(Standard { language: Language::Cpp, .. }) => &["g++"],
            Self::Standard(_) => &["gcc"],
        }
    }
}

/// The files that a group's rules judge.
#[derive(Clone)]
pub struct FileChoice {
    only: GlobSet,
    except: GlobSet,
    /// The patterns of both.
    pub patterns: String,
}

impl FileChoice {
    /// With no patterns in `only`, it is every file but those in `except`.
    pub fn new(only: &[&Glob], except: &[&Glob]) -> Result<Self, globset::Error> {
        let patterns =
            format!("{:?}", [only, except].map(|globs| Vec::from_iter(globs.iter().map(|it| it.glob()))));
        Ok(Self { only: GlobSet::new(only)?, except: GlobSet::new(except)?, patterns })
    }

    /// A pattern may name the file's path, its name alone, or a folder that holds it.
    pub fn includes(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        let names: Vec<&str> = folders.chain([path]).chain(path.rsplit('/').next()).collect();
        let is_in = |set: &GlobSet| names.iter().any(|name| set.is_match(name));
        (self.only.is_empty() || is_in(&self.only)) && !is_in(&self.except)
    }
}

#[derive(Default)]
pub struct SourceSettings {
    /// Code that students were given, and that is not laid over their work.
    pub starter: StaffFiles,
    /// The words of the suite's own commands, which name the files that a program starts from.
    pub command_words: Vec<String>,
    pub has_unit_tests: bool,
    /// For the lines that a person marks, by name.
    pub evidence: Vec<(String, Topic)>,
    /// Of all that decides which code is the student's.
    pub hash: String,
}
