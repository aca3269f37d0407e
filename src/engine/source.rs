//! All that a game is played from, as it was written, and what can be wrong with it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::base::text::quoted;

/// A case's text. Line ends are LF, and there is no byte order mark.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Source {
    /// The content of `input.txt`.
    pub script: String,
    /// The seed of the game's random choices.
    pub seed: u64,
    /// The case's `options`, or the `--set` pairs of a command.
    pub options: BTreeMap<String, String>,
    /// The content of each of the game's [`FILES`](super::Game::FILES) that is there.
    pub files: BTreeMap<String, String>,
    /// The program's arguments, if they are not the suite's.
    pub(crate) args: Option<Vec<String>>,
    /// The id of the case whose settings and other files it is run with.
    pub(crate) based_on: Option<String>,
    /// The line on which each command starts, from 0, if that is known and the script does not show it.
    pub(crate) command_starts: Vec<usize>,
}

impl Source {
    /// A script with seed 0, and no options or files.
    pub fn new(script: impl Into<String>) -> Self {
        Self { script: script.into(), ..Self::default() }
    }

    /// Sets an option.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: impl ToString) -> Self {
        self.options.insert(name.into(), value.to_string());
        self
    }

    /// Adds a file.
    #[must_use]
    pub fn with_file(mut self, name: &str, text: impl Into<String>) -> Self {
        self.files.insert(name.into(), text.into());
        self
    }

    /// The content of a file that the game cannot do without.
    pub fn file(&self, name: &str) -> Result<&str, ScriptError> {
        let key = name.split('.').next().unwrap_or(name);
        let missing = || {
            ScriptError::in_option(
                key,
                format!("the game needs a {name} in the case's folder, or --set {key}=FILE"),
            )
        };
        self.files.get(name).map(String::as_str).ok_or_else(missing)
    }

    /// An option that is on or off, and off unless it is given.
    pub fn flag(&self, name: &str) -> Result<bool, ScriptError> {
        self.option(name, false, "`true` or `false`", |text| match &*text.to_lowercase() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        })
    }

    /// An option that is a whole number.
    pub fn number(&self, name: &str, default: i64, range: RangeInclusive<i64>) -> Result<i64, ScriptError> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.option(name, default, &expected, |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    /// An option that is one of some words.
    pub fn choice<T: Copy>(&self, name: &str, default: T, choices: &[(&str, T)]) -> Result<T, ScriptError> {
        let words: Vec<String> = choices.iter().map(|(word, _)| quoted(word)).collect();
        self.option(name, default, &words.join(" or "), |text| {
            choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, value)| value)
        })
    }

    fn option<T>(
        &self,
        name: &str,
        default: T,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ScriptError> {
        let Some(text) = self.options.get(name) else { return Ok(default) };
        read(text.trim()).ok_or_else(|| {
            ScriptError::in_option(
                name,
                format!("the option `{name}` must be {expected}, not {}", quoted(text)),
            )
        })
    }
}

/// Why a [`Source`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ScriptError {
    pub(crate) place: Place,
    pub(crate) cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Script { line: usize },
    File { name: String, line: usize },
    Option { name: String },
}

impl ScriptError {
    /// An error on a line of the script, counted from 1.
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { place: Place::Script { line }, cause: cause.into() }
    }

    /// An error on a line of one of the game's files, counted from 1.
    pub fn in_file(name: &str, line: usize, cause: impl Into<String>) -> Self {
        Self { place: Place::File { name: name.into(), line }, cause: cause.into() }
    }

    /// An error in the value of an option.
    pub fn in_option(name: &str, cause: impl Into<String>) -> Self {
        Self { place: Place::Option { name: name.into() }, cause: cause.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Script { line } => write!(out, "line {line}"),
            Self::File { name, line } => write!(out, "{name}:{line}"),
            Self::Option { name } => write!(out, "option {name}"),
        }
    }
}
