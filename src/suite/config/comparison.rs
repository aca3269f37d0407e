//! The keys under `compare`, and which of them go together.

use serde::Deserialize;

use super::limits::LimitKeys;
use super::values::{CommandLine, Parsed, Phrase, Scalar};
use crate::base::input_error::InvalidValue;
use crate::base::text::unknown;
use crate::judge::{Characters, Compare, CompareMode, Tolerance};

/// All that `compare` says.
#[derive(Clone, Default)]
pub struct Comparison {
    pub compare: Compare,
    /// A command that both sides go through first.
    pub filter: Option<Vec<String>>,
    pub checker: Option<CheckerKeys>,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CompareKeys {
    mode: Option<Parsed<CompareMode>>,
    ignore_case: bool,
    ignore_blank_lines: bool,
    ignore_whitespace: bool,
    ignore_characters: Option<String>,
    keep_characters: Option<String>,
    float_tolerance: Option<Parsed<Bound>>,
    float_absolute_tolerance: Option<Parsed<Bound>>,
    float_relative_tolerance: Option<Parsed<Bound>>,
    /// For `tokens`: the blanks between them must match too.
    exact_spaces: bool,
    /// For `autotest`, where it is on by default.
    ignore_trailing_whitespace: Option<bool>,
    /// Whether `{{...}}` in an expected file is a wildcard or a regular expression.
    patterns: bool,
    /// With `ignore`, a program's prompts may be in its own words.
    prompts: Option<PromptsKey>,
    filter: Option<CommandLine>,
    checker: Option<CheckerSource>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum PromptsKey {
    Ignore,
    Compare,
}

#[derive(Clone, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckerKeys {
    /// A file or folder beside `suite.yaml`.
    pub source: Option<String>,
    /// With no `run`, both are worked out from the source.
    pub build: Option<Parsed<Phrase>>,
    pub run: Option<CommandLine>,
    /// These follow the three paths that the protocol gives.
    pub args: Option<CommandLine>,
    pub limits: LimitKeys,
}

/// The keys, or the source alone.
pub struct CheckerSource(pub CheckerKeys);

impl Scalar for CompareMode {
    const EXPECTED: &'static str = "`default`, `exact`, `tokens` or `autotest`";

    fn words() -> Vec<&'static str> {
        vec!["default", "exact", "tokens", "autotest"]
    }

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        match text {
            "default" => Ok(Self::Lines),
            "exact" => Ok(Self::Exact),
            "tokens" => Ok(Self::Tokens { exact_spaces: false }),
            "autotest" => Ok(Self::Autotest { trims: true, minds_emptiness: true }),
            _ => Err(unknown("comparison", text, Self::words()).into()),
        }
    }
}

#[derive(Clone, Copy)]
struct Bound(f64);

impl Scalar for Bound {
    const EXPECTED: &'static str = "a number that is not negative, such as `0.001` or `1e-6`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let bound = text.parse().ok().filter(|bound: &f64| bound.is_finite() && *bound >= 0.0);
        bound.map_or_else(|| Self::unexpected(text), |bound| Ok(Self(bound)))
    }
}

impl CompareKeys {
    pub fn only_mode(name: &str) -> Result<Self, InvalidValue> {
        Ok(Self { mode: Some(Parsed(CompareMode::parse(name)?)), ..Self::default() })
    }

    fn tolerance(&self) -> Result<Option<Tolerance>, InvalidValue> {
        let [both, absolute, relative] =
            [self.float_tolerance, self.float_absolute_tolerance, self.float_relative_tolerance]
                .map(|bound| bound.map(|bound| bound.0.0));
        if both.is_some() && absolute.or(relative).is_some() {
            return Err("`float_tolerance` sets both tolerances, so it cannot be given with the absolute or the relative one".into());
        }
        Ok(both.or(absolute).or(relative).map(|_| Tolerance {
            absolute: both.or(absolute).unwrap_or(0.0),
            relative: both.or(relative).unwrap_or(0.0),
        }))
    }

    /// A key that would do nothing in this mode is a mistake.
    fn mode(&self, has_tolerance: bool) -> Result<CompareMode, InvalidValue> {
        let (name, mode) = match self.mode.map(|mode| mode.0).unwrap_or_default() {
            CompareMode::Lines => ("default", CompareMode::Lines),
            CompareMode::Exact => ("exact", CompareMode::Exact),
            CompareMode::Tokens { .. } => ("tokens", CompareMode::Tokens { exact_spaces: self.exact_spaces }),
            CompareMode::Autotest { minds_emptiness, .. } => {
                let trims = self.ignore_trailing_whitespace.unwrap_or(true);
                ("autotest", CompareMode::Autotest { trims, minds_emptiness })
            }
        };
        let by_lines = ["default", "autotest"];
        let keys: [(&str, bool, &[&str]); 10] = [
            ("`patterns`", self.patterns, &["default"]),
            (
                "`prompts: ignore`",
                self.prompts == Some(PromptsKey::Ignore),
                &["default", "tokens", "autotest"],
            ),
            ("`ignore_case`", self.ignore_case, &["default", "tokens", "autotest"]),
            ("`ignore_blank_lines`", self.ignore_blank_lines, &by_lines),
            ("`ignore_whitespace`", self.ignore_whitespace, &by_lines),
            ("`ignore_characters`", self.ignore_characters.is_some(), &by_lines),
            ("`keep_characters`", self.keep_characters.is_some(), &by_lines),
            ("a float tolerance", has_tolerance, &["default", "tokens"]),
            ("`exact_spaces`", self.exact_spaces, &["tokens"]),
            ("`ignore_trailing_whitespace`", self.ignore_trailing_whitespace.is_some(), &["autotest"]),
        ];
        match keys.iter().find(|(_, given, modes)| *given && !modes.contains(&name)) {
            Some((key, _, modes)) => {
                Err(format!("{key} needs the `mode` to be {}, not {name}", modes.join(" or ")).into())
            }
            None => Ok(mode),
        }
    }
}

impl TryFrom<CompareKeys> for Comparison {
    type Error = InvalidValue;

    fn try_from(keys: CompareKeys) -> Result<Self, InvalidValue> {
        let tolerance = keys.tolerance()?;
        let mode = keys.mode(tolerance.is_some())?;
        let characters = match (keys.ignore_characters, keys.keep_characters) {
            (Some(_), Some(_)) => {
                return Err("give `ignore_characters` or `keep_characters`, not both".into());
            }
            (_, Some(kept)) if kept.is_empty() => {
                return Err("`keep_characters` is empty, so nothing would be compared".into());
            }
            (_, Some(kept)) => Characters::Keep(kept),
            (Some(ignored), _) => Characters::Ignore(ignored),
            (None, None) => Characters::All,
        };
        if keys.patterns && (characters != Characters::All || keys.checker.is_some()) {
            return Err(
                "`patterns` cannot be used with `ignore_characters`, `keep_characters` or a `checker`".into(),
            );
        }
        if keys.filter.as_ref().is_some_and(|filter| filter.0.is_empty()) {
            return Err("`filter` is empty; give it a command".into());
        }
        let CompareKeys { ignore_case, ignore_blank_lines, ignore_whitespace, .. } = keys;
        Ok(Self {
            compare: Compare {
                mode,
                ignore_case,
                ignore_blank_lines,
                ignore_whitespace,
                characters,
                tolerance,
                patterns: keys.patterns,
                ignores_prompts: keys.prompts == Some(PromptsKey::Ignore),
            },
            filter: keys.filter.map(|filter| filter.0),
            checker: keys.checker.map(|checker| checker.0),
        })
    }
}
