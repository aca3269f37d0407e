//! All that a suite says about marks, kept with its results so that they can be marked again without it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Group, LatePolicy, Points, Scheme};

#[derive(Clone, Debug, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Rules {
    pub scheme: Scheme,
    /// The weight of each case within its group, by id.
    pub weights: BTreeMap<String, Points>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub hidden: BTreeSet<String>,
    /// What the maximum score counts for in the mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<LatePolicy>,
}

impl Rules {
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.scheme.group(name)
    }

    pub fn group_of(case: &str) -> &str {
        case.split('/').next().unwrap_or_default()
    }

    /// A case's share of its group's points, before any curve.
    pub fn worth(&self, case: &str) -> Option<Points> {
        let group = self.group(Self::group_of(case))?;
        Some(&group.points * &self.weights.get(case)?.share_of(&group.weight))
    }

    /// The most that the cases of the whole suite can add to a mark.
    pub fn automated(&self) -> Points {
        let core = self.scheme.groups.iter().filter(|group| !group.bonus);
        self.scale.clone().unwrap_or_else(|| core.map(|group| &group.points).sum())
    }

    /// A marker's words, without the name of any hidden case.
    pub fn redact_hidden_names(&self, words: &str) -> String {
        let is_part_of_name = |character: char| character.is_alphanumeric() || "-_".contains(character);
        // A last part such as `overflow` is an ordinary word too; one such as `two-rows` is not.
        let last_parts = self.hidden.iter().filter_map(|id| Some(id.rsplit_once('/')?.1));
        let last_parts = last_parts.filter(|part| part.contains(['-', '_']));
        let mut words = words.to_owned();
        for name in self.hidden.iter().rev().map(String::as_str).chain(last_parts) {
            let stands_alone = |&start: &usize| {
                !words[..start].ends_with(is_part_of_name)
                    && !words[start + name.len()..].starts_with(is_part_of_name)
            };
            let found: Vec<usize> =
                words.rmatch_indices(name).map(|(start, _)| start).filter(stands_alone).collect();
            found.into_iter().for_each(|start| words.replace_range(start..start + name.len(), "[...]"));
        }
        words
    }
}
