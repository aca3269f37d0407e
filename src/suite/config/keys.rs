//! The keys of `suite.yaml` and `case.yaml`, as they are written.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;

use super::comparison::{CheckerSource, Comparison};
use super::dialogue::DialogueItem;
use super::generator::GeneratorKey;
use super::late::LateKeys;
use super::limits::LimitKeys;
use super::manual_items::ManualItems;
use super::source_keys::SourceKeys;
use super::steps::StepsKey;
use super::test_keys::TestKeys;
use super::values::{
    AllowedPath, Builds, CommandLine, ExitKey, FileName, GameName, InputMode, JudgeBy, Names, Parsed, Phrase,
    Variable,
};
use super::yaml::YamlFile;
use crate::base::input_error::InputError;
use crate::marks::Points;
use crate::source::evidence::Topic;
use crate::suite::SUITE_FILE;

/// The newest format that this version reads.
const FORMAT: u32 = 1;

/// Read before the rest, which a newer format may have changed.
#[derive(Default, Deserialize)]
#[serde(expecting = "keys such as `game: freefall`")]
struct Version {
    format: Option<u32>,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SuiteFile {
    /// The version of this format.
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// A built-in game. It gives the expected files, and defaults for `files`, `build`, `run` and `exit`.
    pub game: Option<Parsed<GameName>>,
    /// The game's options, for every case.
    pub options: BTreeMap<String, String>,
    /// Instead of a game: staff's own program, as a folder or file beside this one.
    pub reference: Option<String>,
    /// What makes inputs for the reference: a grammar, or a program that is given a seed.
    pub generator: Option<GeneratorKey>,
    /// What a submission must hold.
    pub files: Option<Names<Parsed<FileName>>>,
    /// A folder of staff's files that are laid over every submission.
    pub supply: Option<String>,
    /// For web pages: addresses on other sites, where `*` is any text, and the file beside this one to give for each.
    pub libraries: IndexMap<String, String>,
    /// Programs that the machine must have.
    pub requires: Option<Names<String>>,
    /// Paths outside the system folders that programs may read.
    pub allow: Vec<Parsed<AllowedPath>>,
    /// A shell line, or a map of variant names to shell lines.
    pub build: Builds,
    /// For each build.
    pub build_limits: LimitKeys,
    /// Whether C and C++ are marked with memory checks on.
    pub sanitize: bool,
    /// Whether a compiled program's clock starts from the case's seed.
    pub clock: Option<SeededOrReal>,
    /// Whether Python, Node and Java take their random numbers and their clock from the case's seed.
    pub random: Option<SeededOrReal>,
    /// The command that starts the program: a line that is split into words, or a list. No shell reads it.
    pub run: Option<CommandLine>,
    /// For each case that has none of its own.
    pub args: Option<CommandLine>,
    /// Variables for the program.
    pub env: EnvKeys,
    /// For each run of the program, and all that it starts.
    pub limits: LimitKeys,
    /// `raw` gives the program its input with any BOM and carriage returns.
    pub input: Option<Parsed<InputMode>>,
    /// Which differences in output do not count.
    pub compare: Option<Comparison>,
    /// Staff's program that talks to the student's and judges it, by the protocol of Kattis.
    pub interactor: Option<CheckerSource>,
    /// The exit status of a clean end.
    pub exit: Option<Parsed<ExitKey>>,
    /// Whether standard error is compared.
    pub stderr: Option<StderrKey>,
    /// The files that the program must leave.
    pub output_files: Option<Names<Parsed<FileName>>>,
    /// The program's prompt or board, where the guess from the reference is wrong. `off` gives plain diffs.
    pub steps: Option<StepsKey>,
    /// How a game that has a referee is marked.
    pub judge: Option<Parsed<JudgeBy>>,
    /// What only a person can mark, and its points.
    pub manual: IndexMap<String, ManualKeys>,
    /// What the maximum score counts for in the mark.
    pub scale: Option<Parsed<Points>>,
    /// The deadline, and what missing it costs.
    pub late: Option<LateKeys>,
    /// Commands that earn points by exiting with 0.
    pub checks: IndexMap<String, CheckKeys>,
    /// Rules about the code itself. Each entry is a group.
    pub source: IndexMap<String, SourceKeys>,
    /// A folder of the code that students were given to start from. It breaks no source rule, wherever they put it.
    pub starter: Option<String>,
    /// Groups whose points a person may replace in a `--manual` sheet. Those under `source` always can be.
    pub overrule: Names<String>,
    /// Points for a C or C++ program that frees its memory in every case.
    pub leaks: Option<LeakKeys>,
    /// Groups of unit tests. Each test that `bless` records is a case.
    pub tests: IndexMap<String, TestKeys>,
    /// Who pays when the output is right and the ending is not: the case, or one group.
    pub unclean_end: UncleanEnd,
    /// Written by `pack student`: scores then say that they cover the visible cases only.
    pub visible_only: bool,
    /// Each folder of cases, and its points. Without this, each case is worth its own.
    pub groups: Option<IndexMap<String, GroupKeys>>,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "keys such as `description: ...`")]
pub struct CaseFile {
    /// Shown with a failure.
    pub description: Option<String>,
    /// Shown with a failure.
    pub hint: Option<String>,
    /// Its weight within its group.
    pub points: Option<Parsed<Points>>,
    /// Which of its group's behaviours it tests.
    pub behaviours: Option<Names<String>>,
    /// Whether students are told only its points. The default is its group's.
    pub hidden: Option<bool>,
    /// Lets a recorded case be replayed outside any suite.
    pub game: Option<Parsed<GameName>>,
    /// What a referee judges, if not the rule that the group is named after.
    pub rule: Option<String>,
    /// For the game, the clock and `random: seeded`.
    pub seed: u64,
    /// Added to the suite's.
    pub options: BTreeMap<String, String>,
    /// Added to `run`.
    pub args: Option<CommandLine>,
    /// Added to the suite's.
    pub env: EnvKeys,
    /// The name of one of the suite's variants.
    pub build: Option<String>,
    /// The command that starts the program: a line that is split into words, or a list. No shell reads it.
    pub run: Option<CommandLine>,
    /// For each run of the program, and all that it starts.
    pub limits: LimitKeys,
    /// `raw` gives the program its input with any BOM and carriage returns.
    pub input: Option<Parsed<InputMode>>,
    /// Which differences in output do not count.
    pub compare: Option<Comparison>,
    /// Staff's program that talks to the student's and judges it, by the protocol of Kattis.
    pub interactor: Option<CheckerSource>,
    /// Instead of an input and an expected file: steps such as `send: 3` and `expect: Fizz`.
    pub dialogue: Option<Vec<DialogueItem>>,
    /// The exit status of a clean end.
    pub exit: Option<Parsed<ExitKey>>,
    /// Whether standard error is compared.
    pub stderr: Option<StderrKey>,
    /// The files that the program must leave.
    pub output_files: Option<Names<Parsed<FileName>>>,
}

#[derive(Deserialize, schemars::JsonSchema)]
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
    /// The named parts of this line of the rubric. Each is judged apart from the others.
    #[serde(default)]
    pub behaviours: IndexMap<String, BehaviourKeys>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{share: 2, description: ...}`")]
pub struct BehaviourKeys {
    /// Its weight within its group, which the cases that name it divide among themselves.
    pub share: Parsed<Points>,
    /// What a program that has it does, for the student.
    pub description: Option<String>,
    /// Written by `pack student`: the `points` of the cases that name it and were left out.
    pub withheld: Option<Parsed<Points>>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{points: 20, description: ...}`")]
pub struct ManualKeys {
    pub points: Parsed<Points>,
    pub description: Option<String>,
    /// What to find in the code and show to the marker.
    #[serde(default)]
    pub evidence: Vec<Topic>,
    /// A line of the rubric that this is a part of. A sheet may give one value for that whole line.
    pub part_of: Option<String>,
    /// Named deductions for `playmark mark`, such as `{Magic numbers: 2}`.
    #[serde(default)]
    pub items: ManualItems,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{run: gcc -Wall -Werror -c main.c, points: 5}`")]
pub struct CheckKeys {
    /// A shell line.
    pub run: Parsed<Phrase>,
    pub points: Parsed<Points>,
    pub description: Option<String>,
    pub hint: Option<String>,
    /// Whether the last line that it prints is its share of the points, such as `3/4`.
    #[serde(default)]
    pub partial: bool,
    /// A folder of staff's files that this check gets, and no case does.
    pub supply: Option<String>,
    /// The default is the suite's `build_limits`.
    #[serde(default)]
    pub limits: LimitKeys,
    #[serde(default)]
    pub hidden: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{points: 5}`")]
pub struct LeakKeys {
    pub points: Parsed<Points>,
    /// Whether a block counts even if a global variable still points to it at the end.
    #[serde(default)]
    pub reachable: bool,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{scripts: 20}`")]
pub struct GenerateKeys {
    /// How many cases to add to the group.
    pub scripts: NonZeroU16,
    /// Any text. The default is the content of `secret-seed.txt`.
    pub seed: Option<String>,
    /// What the scripts test. The default is the topic that the group is named after, or else all.
    pub topics: Option<Names<String>>,
    /// Every topic up to this stage of the handout.
    pub stage: Option<usize>,
}

pub type EnvKeys = BTreeMap<Parsed<Variable>, Parsed<Phrase>>;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StderrKey {
    Ignore,
    Compare,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SeededOrReal {
    Seeded,
    Real,
}

#[derive(Default)]
pub enum UncleanEnd {
    #[default]
    Fail,
    Group(UncleanEndKeys),
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UncleanEndKeys {
    pub group: String,
    /// The one behaviour of that group that pays, if not the whole group. No case names it.
    pub behaviour: Option<String>,
}

pub fn read_keys(root: &Path) -> Result<(YamlFile, SuiteFile), InputError> {
    let yaml = YamlFile::read(&root.join(SUITE_FILE))?;
    if let Some(format) = yaml.parse::<Version>()?.format.filter(|format| !(1..=FORMAT).contains(format)) {
        let cause = format!("this playmark reads format {FORMAT}, not format {format}");
        return Err(yaml.error_at(&["format"], cause));
    }
    yaml.parse().map(|keys| (yaml, keys))
}
