//! The keys under `makefile`, in an entry of `source`.

use serde::Deserialize;

use super::values::{Names, Parsed, Scalar};
use crate::base::input_error::InvalidValue;
use crate::base::text::unknown;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a map such as `{flags: [-Wall], conditional: DEBUG=1}`")]
pub struct MakefileKeys {
    /// What the makefile must get right. The default is all five.
    pub require: Option<Names<Parsed<PartName>>>,
    /// Flags that must reach the compiler. `-O2|-O3` accepts either.
    pub flags: Names<Parsed<Flag>>,
    /// What is typed after `make` to compile the program in another way, such as `DEBUG=1`.
    pub conditional: Option<Parsed<MakeWords>>,
    /// The target to make. The default is the makefile's first.
    pub goal: Option<Parsed<MakeWords>>,
}

/// One thing that a makefile must get right.
#[derive(Clone, Debug)]
pub enum MakefilePart {
    Targets,
    Objects,
    Prerequisites,
    Variables,
    Clean,
    Flags(Vec<String>),
    Conditional,
}

/// How make is called, in words that need no quotes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MakeCommand {
    pub goal: Option<String>,
    /// What is added for the other build.
    pub switch: Option<String>,
}

/// The parts that take no setting, by the names of their rules.
const PLAIN_PARTS: [(&str, MakefilePart); 5] = [
    ("targets", MakefilePart::Targets),
    ("objects", MakefilePart::Objects),
    ("prerequisites", MakefilePart::Prerequisites),
    ("variables", MakefilePart::Variables),
    ("clean", MakefilePart::Clean),
];

impl MakefileKeys {
    /// Each part that is asked for, with the name of its rule.
    pub fn parts(&self) -> Vec<(&'static str, MakefilePart)> {
        let is_wanted =
            |name: &str| self.require.as_ref().is_none_or(|names| names.0.iter().any(|it| it.0.0 == name));
        let mut parts: Vec<_> = PLAIN_PARTS.into_iter().filter(|(name, _)| is_wanted(name)).collect();
        let flags: Vec<String> = self.flags.0.iter().map(|flag| flag.0.0.clone()).collect();
        if !flags.is_empty() {
            parts.push(("flags", MakefilePart::Flags(flags)));
        }
        if self.conditional.is_some() {
            parts.push(("conditional", MakefilePart::Conditional));
        }
        parts
    }

    pub fn command(&self) -> MakeCommand {
        let [goal, switch] =
            [&self.goal, &self.conditional].map(|words| words.as_ref().map(|it| it.0.0.clone()));
        MakeCommand { goal, switch }
    }
}

pub struct PartName(&'static str);

impl Scalar for PartName {
    const EXPECTED: &'static str = "a part of a makefile, such as `prerequisites`";

    fn words() -> Vec<&'static str> {
        PLAIN_PARTS.map(|(name, _)| name).into()
    }

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        if ["flags", "conditional"].contains(&text) {
            return Err(
                format!("`{text}` is a key of its own under `makefile`, since it needs a value").into()
            );
        }
        let found = Self::words().into_iter().find(|name| *name == text);
        found.map(Self).ok_or_else(|| unknown("part of a makefile", text, Self::words()).into())
    }
}

pub struct Flag(String);

impl Scalar for Flag {
    const EXPECTED: &'static str = "one flag, such as `-Wall`, or a choice such as `-O2|-O3`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let is_flag =
            |flag: &str| flag.len() > 1 && flag.starts_with('-') && !flag.contains(char::is_whitespace);
        if text.split('|').map(str::trim).all(is_flag) {
            Ok(Self(text.into()))
        } else {
            Self::unexpected(text)
        }
    }
}

pub struct MakeWords(String);

impl Scalar for MakeWords {
    const EXPECTED: &'static str = "what is typed after `make`, such as `all` or `DEBUG=1`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-+=./ ".contains(letter);
        let is_target_or_setting = |word: &str| word != "make" && !word.starts_with('-');
        if text.trim().is_empty()
            || !text.chars().all(is_plain)
            || !text.split_whitespace().all(is_target_or_setting)
        {
            return Self::unexpected(text);
        }
        Ok(Self(text.trim().into()))
    }
}
