//! The keys under `generator`, as they are written. `suite::grammar` gives them their meaning.

use indexmap::IndexMap;
use serde::Deserialize;

use super::limits::LimitKeys;
use super::values::{CommandLine, FileName, Parsed, Phrase};

/// The keys, or a program's path alone.
pub struct GeneratorKey(pub GeneratorKeys);

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GeneratorKeys {
    /// Names for choices, such as `colour: red|green|blue`. A line uses one as `<colour>`.
    pub words: IndexMap<String, Lines>,
    /// The program's arguments, as one line that is split at spaces.
    pub args: Option<String>,
    /// The lines of each file that the program is given.
    pub files: IndexMap<Parsed<FileName>, Lines>,
    /// The lines that every input starts with.
    pub setup: Option<Lines>,
    /// What an input goes on with: a list of commands, or each command with its weight.
    pub commands: Option<Choices>,
    /// How many commands an input has, such as `1..40`.
    pub length: Option<String>,
    /// The lines that every input ends with.
    pub ending: Option<Lines>,
    /// Instead of a grammar: a file or folder beside this one. It is given a seed, and prints an input.
    pub program: Option<String>,
    /// How that program is built. With no `run`, both are worked out from its source.
    pub build: Option<Parsed<Phrase>>,
    /// The command that starts that program. The seed is added to it.
    pub run: Option<CommandLine>,
    /// For each run of that program.
    pub limits: Option<LimitKeys>,
}

/// One line, some lines in order, or a map that repeats or chooses lines.
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
pub enum Lines {
    One(#[schemars(extend("type" = ["string", "integer"]))] String),
    Several(Vec<Lines>),
    Keys(Box<LinesKeys>),
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LinesKeys {
    /// How many items there are, such as `0..8`. The number is written on a line before them.
    pub count: Option<String>,
    /// The same, but the number is not written.
    pub repeat: Option<String>,
    /// One item of the list.
    pub each: Option<Lines>,
    /// Puts the items on one line, with this between them.
    pub join: Option<String>,
    /// Whether no two items may be the same.
    pub distinct: bool,
    /// Some lines in order.
    pub lines: Option<Lines>,
    /// A choice, written as `commands` is.
    pub one_of: Option<Choices>,
    /// In a list of choices, how often this one is taken. The default is 1.
    pub weight: Option<u16>,
}

#[derive(schemars::JsonSchema)]
#[serde(untagged)]
pub enum Choices {
    Listed(Vec<Lines>),
    Weighted(IndexMap<String, u16>),
}

impl LinesKeys {
    /// Whether its keys go together.
    pub fn check(&self) -> Result<(), &'static str> {
        let has_length = self.count.is_some() || self.repeat.is_some();
        let kinds = [self.each.is_some(), self.lines.is_some(), self.one_of.is_some()];
        if self.count.is_some() && self.repeat.is_some() {
            return Err("give `count`, which writes the number of items, or `repeat`, which does not");
        }
        if self.each.is_some() && !has_length {
            return Err("`each` needs `count` or `repeat`, the number of items");
        }
        if self.each.is_none() && (has_length || self.join.is_some() || self.distinct) {
            return Err("this list needs `each`, which says what one item is");
        }
        if kinds.iter().filter(|&&is_given| is_given).count() != 1 {
            return Err("give exactly one of `each`, `lines` and `one_of`");
        }
        Ok(())
    }
}
