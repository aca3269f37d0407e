//! The keys of a group under `tests`.

use indexmap::IndexMap;
use serde::Deserialize;

use super::limits::LimitKeys;
use super::values::{Parsed, Phrase};
use crate::marks::Points;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{framework: pytest, source: tests/, points: 8}`")]
pub struct TestKeys {
    pub framework: Option<Framework>,
    /// Instead of a framework: a shell line that prints or writes JUnit XML or TAP.
    pub run: Option<Parsed<Phrase>>,
    /// The folder or file that holds the tests.
    pub source: Option<String>,
    /// What the tests are worth together. Without this, each is worth its weight.
    pub points: Option<Parsed<Points>>,
    /// The weight of the tests that a pattern matches. The first that matches counts, and the default is 1.
    #[serde(default)]
    pub weights: IndexMap<String, Parsed<Points>>,
    /// `true`, or patterns for the tests of which students are told only the count and points.
    #[serde(default)]
    pub hidden: HiddenKey,
    /// For each test, or for the whole of a `run` line.
    #[serde(default)]
    pub limits: LimitKeys,
    /// Shown with a failure.
    pub hint: Option<String>,
    /// Written by `pack student`: the weight of the tests that were left out, which keep their share of the points.
    pub withheld: Option<Parsed<Points>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Pytest,
    Unittest,
    Junit,
}

impl Framework {
    /// As the key `framework` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pytest => "pytest",
            Self::Unittest => "unittest",
            Self::Junit => "junit",
        }
    }
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected `true`, a pattern, or a list such as [test_big, \"*secret*\"]")]
pub enum HiddenKey {
    All(bool),
    One(String),
    Several(Vec<String>),
}

impl Default for HiddenKey {
    fn default() -> Self {
        Self::All(false)
    }
}

impl HiddenKey {
    pub fn patterns(&self) -> Vec<String> {
        match self {
            Self::All(false) => Vec::new(),
            Self::All(true) => vec!["*".into()],
            Self::One(pattern) => vec![pattern.clone()],
            Self::Several(patterns) => patterns.clone(),
        }
    }
}
