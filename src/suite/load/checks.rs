//! `checks`: commands that earn points by exiting with 0. Each is a group with one case.

use std::path::Path;

use super::leaks::LEAKS;
use crate::base::file_set::Digest;
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::marks::{Group, Points, Scheme};
use crate::suite::config::keys::{CheckKeys, SuiteFile};
use crate::suite::config::limits::BUILD_LIMITS;
use crate::suite::model::case::{Expected, RunSettings};
use crate::suite::model::defaults::Defaults;
use crate::suite::{Case, CaseKind, StaffFiles};

/// A case for each check. `is_folder` says whether the suite has cases under a name.
pub fn cases(
    root: &Path,
    keys: &SuiteFile,
    defaults: &Defaults,
    is_folder: impl Fn(&str) -> bool,
) -> Result<Vec<Case>, InputError> {
    let case = |(name, check): (&String, &CheckKeys)| {
        let invalid = |cause: &str| {
            defaults.yaml.error_at(&["checks", name], format!("the check {} {cause}", quoted(name)))
        };
        if !is_plain_name(name) {
            return Err(invalid("needs a name of letters, digits and dashes"));
        }
        let is_group = keys.groups.as_ref().is_some_and(|groups| groups.contains_key(name));
        if is_group || is_folder(name) || keys.manual.contains_key(name) {
            return Err(invalid("has the name of a group, or of a line under `manual`"));
        }
        if check.run.0.0.trim().is_empty() {
            return Err(invalid("has no command to run"));
        }
        let supplied = check.supply.as_ref().map(|folder| StaffFiles::named(root, folder)).transpose();
        let supplied =
            supplied.map_err(|cause| defaults.yaml.error_at(&["checks", name, "supply"], cause))?;
        let supplied = supplied.unwrap_or_default();
        let blank = defaults.blank_case(name);
        Ok(Case {
            // The suite's hash has the check's keys from suite.yaml.
            hash: Digest::default().add(name).add(&supplied.hash).finish(),
            kind: CaseKind::Check { is_partial: check.partial },
            description: check.description.clone(),
            hint: check.hint.clone(),
            hidden: check.hidden,
            run: RunSettings {
                command: vec!["/bin/sh".into(), "-c".into(), check.run.0.0.clone()],
                files: supplied.files,
                limits: check.limits.over(keys.build_limits.over(BUILD_LIMITS)),
                ..blank.run
            },
            expected: Expected::clean_exit(),
            ..blank
        })
    };
    keys.checks.iter().map(case).collect()
}

/// Whether it will do as the name of a group that has no folder.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|one| one.is_alphanumeric() || "-_+.".contains(one))
}

/// Gives each of the `selected` checks its group, and the count of leaks too.
pub fn add_groups(scheme: &mut Scheme, keys: &SuiteFile, selected: &[Case]) {
    let checks = keys.checks.iter().map(|(name, check)| (name.as_str(), &check.points));
    for (name, points) in checks.chain(keys.leaks.iter().map(|leaks| (LEAKS, &leaks.points))) {
        let points = points.0.clone();
        scheme.cap = scheme.cap.take().map(|cap| &cap + &points);
        if selected.iter().any(|case| *case.id == *name) {
            scheme.checks.push(name.into());
            scheme.groups.push(Group {
                name: name.into(),
                points,
                weight: Points::whole(1),
                ..Group::default()
            });
        }
    }
}
