//! `checks`: commands that earn points by exiting with 0. Each is a group with one case.

use std::path::Path;

use serde::Deserialize;

use crate::base::file_set::Digest;
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::judge::{Compare, ExitRule};
use crate::marks::{Group, Points, Scheme};
use crate::suite::config::keys::{BUILD_LIMITS, LimitKeys, SuiteFile};
use crate::suite::config::values::{Parsed, Phrase};
use crate::suite::model::case::Defaults;
use crate::suite::{Case, StaffFiles};

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map such as `{run: gcc -Wall -Werror -c main.c, points: 5}`")]
pub struct CheckKeys {
    /// A shell line.
    pub run: Parsed<Phrase>,
    pub points: Parsed<Points>,
    pub description: Option<String>,
    pub hint: Option<String>,
    /// A folder of staff's files that this check gets, and no case does.
    pub supply: Option<String>,
    /// The default is the suite's `build_limits`.
    #[serde(default)]
    pub limits: LimitKeys,
    #[serde(default)]
    pub hidden: bool,
}

/// A case for each check. `is_folder` says whether the suite has cases under a name.
pub fn cases(
    root: &Path,
    keys: &SuiteFile,
    defaults: &Defaults,
    is_folder: impl Fn(&str) -> bool,
) -> Result<Vec<Case>, InputError> {
    let case = |(name, check): (&String, &CheckKeys)| {
        let problem = |cause: &str| {
            defaults.yaml.problem(&["checks", name], format!("the check {} {cause}", quoted(name)))
        };
        let is_plain = |one: char| one.is_alphanumeric() || "-_+.".contains(one);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
            return Err(problem("needs a name of letters, digits and dashes"));
        }
        let is_group = keys.groups.as_ref().is_some_and(|groups| groups.contains_key(name));
        if is_group || is_folder(name) || keys.manual.contains_key(name) {
            return Err(problem("has the name of a group, or of a line under `manual`"));
        }
        if check.run.0.0.trim().is_empty() {
            return Err(problem("has no command to run"));
        }
        let supplied = check.supply.as_ref().map(|folder| StaffFiles::named(root, folder)).transpose();
        let supplied = supplied.map_err(|cause| defaults.yaml.problem(&["checks", name, "supply"], cause))?;
        let supplied = supplied.unwrap_or_default();
        Ok(Case {
            // The suite's hash has the check's keys from suite.yaml.
            hash: Digest::default().add(name).add(&supplied.hash).finish(),
            files: supplied.files,
            is_check: true,
            description: check.description.clone(),
            hint: check.hint.clone(),
            hidden: check.hidden,
            command: vec!["/bin/sh".into(), "-c".into(), check.run.0.0.clone()],
            limits: check.limits.over(keys.build_limits.over(BUILD_LIMITS)),
            compare: Compare::default(),
            exit: ExitRule::Status(0),
            filter: None,
            checker: None,
            also: Default::default(),
            ..defaults.blank_case(name)
        })
    };
    keys.checks.iter().map(case).collect()
}

/// Gives each of the `selected` checks its group.
pub fn add_groups(scheme: &mut Scheme, keys: &SuiteFile, selected: &[Case]) {
    for (name, check) in &keys.checks {
        let points = check.points.0.clone();
        scheme.cap = scheme.cap.take().map(|cap| &cap + &points);
        if selected.iter().any(|case| *case.id == *name) {
            scheme.checks.push(name.clone());
            scheme.groups.push(Group {
                name: name.clone(),
                points,
                weight: Points::whole(1),
                ..Group::default()
            });
        }
    }
}
