//! What a suite's groups and rubric lines are worth.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Amount, Curve, Points};

/// How a suite's cases turn into a score.
#[derive(Clone, Debug, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Scheme {
    /// The groups that this run takes in, in the order that reports show them.
    pub groups: Vec<Group>,
    /// The group that alone pays for an unclean end after the right output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unclean_end: Option<String>,
    /// If only one behaviour of that group pays. It has no cases of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unclean_end_behaviour: Option<String>,
    /// Where there are bonus groups, the most that the whole suite can score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap: Option<Points>,
    /// The groups that are `checks`, whose passing says nothing of how a program ends.
    pub checks: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub caps: Vec<Cap>,
    /// The groups for which a person's value replaces the tool's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrulable: Vec<ManualLine>,
    /// Lines of the rubric that are made of several groups or `manual` lines, with the names of those.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub whole_lines: BTreeMap<String, Vec<String>>,
}

/// If a rule of the group `by` is broken, `group` can earn no more than `most`.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Cap {
    pub by: String,
    pub group: String,
    pub most: Amount,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Group {
    pub name: String,
    pub points: Points,
    /// The sum of the weights of all its cases, whether they are run or not.
    pub weight: Points,
    /// Bonus points add to the score and not to the maximum.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Curve>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub behaviours: Vec<Behaviour>,
}

/// A line of the rubric that only a person can mark. It is no part of a score.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ManualLine {
    pub name: String,
    pub points: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<RubricItem>,
}

/// A named deduction that a marker can apply.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RubricItem {
    pub name: String,
    /// What it takes off.
    pub points: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

/// A named part of a group, such as "the lantern comes back".
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Behaviour {
    pub name: String,
    /// Its weight within its group.
    pub share: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}
