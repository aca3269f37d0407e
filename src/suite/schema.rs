//! The keys of `suite.yaml` and `case.yaml`, as they are written.

use std::collections::BTreeMap;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Deserialize;

use super::checks::CheckKeys;
use super::comparison::Comparison;
use super::generated::GenerateKeys;
use super::policy::LateKeys;
use super::values::{
    AllowedPath, Builds, CommandLine, ExitKey, FileName, GameName, InputMode, JudgeBy, Memory, Names, Parsed,
    Phrase, Size, Span, Variable,
};
use crate::marks::Points;
use crate::outcome::Limits;

/// The newest format that this version reads.
pub const FORMAT: u32 = 1;

/// Read before the rest, which a newer format may have changed.
#[derive(Default, Deserialize)]
#[serde(expecting = "keys such as `game: freefall`")]
pub struct Version {
    pub format: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SuiteFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub game: Option<Parsed<GameName>>,
    pub options: BTreeMap<String, String>,
    pub reference: Option<String>,
    pub files: Option<Names<Parsed<FileName>>>,
    /// A folder of staff's files that are laid over every submission.
    pub supply: Option<String>,
    pub requires: Option<Names<String>>,
    pub allow: Vec<Parsed<AllowedPath>>,
    pub build: Builds,
    pub build_limits: LimitKeys,
    pub sanitize: bool,
    pub clock: Option<ClockKey>,
    pub run: Option<CommandLine>,
    /// For each case that has none of its own.
    pub args: Option<CommandLine>,
    pub env: EnvKeys,
    pub limits: LimitKeys,
    pub input: Option<Parsed<InputMode>>,
    pub compare: Option<Comparison>,
    pub exit: Option<Parsed<ExitKey>>,
    pub stderr: Option<StderrKey>,
    /// The files that the program must leave.
    pub output_files: Option<Names<Parsed<FileName>>>,
    pub judge: Option<Parsed<JudgeBy>>,
    /// What only a person can mark, and its points.
    pub manual: IndexMap<String, ManualKeys>,
    pub scale: Option<Parsed<Points>>,
    pub late: Option<LateKeys>,
    /// Commands that earn points by exiting with 0.
    pub checks: IndexMap<String, CheckKeys>,
    pub unclean_end: UncleanEnd,
    /// Written by `pack student`: scores then say that they cover the visible cases only.
    pub visible_only: bool,
    pub groups: Option<IndexMap<String, GroupKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "keys such as `description: ...`")]
pub struct CaseFile {
    pub description: Option<String>,
    pub hint: Option<String>,
    pub points: Option<Parsed<Points>>,
    /// Whether students are told only its points. The default is its group's.
    pub hidden: Option<bool>,
    /// Lets a recorded case be replayed outside any suite.
    pub game: Option<Parsed<GameName>>,
    /// What a referee judges, if not the rule that the group is named after.
    pub rule: Option<String>,
    pub seed: u64,
    pub options: BTreeMap<String, String>,
    pub args: Option<CommandLine>,
    /// Added to the suite's.
    pub env: EnvKeys,
    /// The name of one of the suite's variants.
    pub build: Option<String>,
    pub run: Option<CommandLine>,
    pub limits: LimitKeys,
    pub input: Option<Parsed<InputMode>>,
    pub compare: Option<Comparison>,
    pub exit: Option<Parsed<ExitKey>>,
    pub stderr: Option<StderrKey>,
    /// The files that the program must leave.
    pub output_files: Option<Names<Parsed<FileName>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map such as `{points: 10}`")]
pub struct GroupKeys {
    pub points: Parsed<Points>,
    #[serde(default)]
    pub bonus: bool,
    /// Whether students are told only the count and points of its cases.
    pub hidden: Option<bool>,
    pub generate: Option<GenerateKeys>,
    /// Written by `pack student`: the weight of the cases that were left out, which keep their share of the points.
    pub withheld: Option<Parsed<Points>>,
    /// Percent passed to percent earned.
    pub curve: Option<IndexMap<String, Parsed<Points>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map such as `{points: 20, description: ...}`")]
pub struct ManualKeys {
    pub points: Parsed<Points>,
    pub description: Option<String>,
}

pub type EnvKeys = BTreeMap<Parsed<Variable>, Parsed<Phrase>>;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StderrKey {
    Ignore,
    Compare,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClockKey {
    Seeded,
    Real,
}

#[derive(Default)]
pub enum UncleanEnd {
    #[default]
    Fail,
    Group(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UncleanEndKeys {
    pub group: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a map such as `{cpu: 2s, memory: 256MiB}`")]
pub struct LimitKeys {
    cpu: Option<Parsed<Span>>,
    wall: Option<Parsed<Span>>,
    memory: Option<Parsed<Memory>>,
    output: Option<Parsed<Size>>,
    disk: Option<Parsed<Size>>,
    processes: Option<std::num::NonZeroU16>,
}

pub const RUN_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(2),
    wall: Duration::from_secs(10),
    memory: 256 << 20,
    output: 8 << 20,
    disk: 64 << 20,
    processes: 32,
};

pub const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(60),
    memory: 2 << 30,
    output: 8 << 20,
    disk: 256 << 20,
    processes: 128,
};

impl LimitKeys {
    /// `base` with these keys changed. Raising `cpu` alone raises `wall` to make room for it.
    pub fn over(self, base: Limits) -> Limits {
        let cpu = self.cpu.map(|cpu| cpu.0.0);
        Limits {
            cpu: cpu.unwrap_or(base.cpu),
            wall: self.wall.map_or(base.wall.max(2 * cpu.unwrap_or_default()), |wall| wall.0.0),
            memory: self.memory.map_or(base.memory, |memory| memory.0.0),
            output: self.output.map_or(base.output, |output| output.0.0),
            disk: self.disk.map_or(base.disk, |size| size.0.0),
            processes: self.processes.map_or(base.processes, |processes| processes.get().into()),
        }
    }
}
