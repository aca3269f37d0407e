//! How the lines of a rubric bear on each other: caps, lines in parts, and groups that a person may overrule.

use std::path::Path;

use super::leaks::LEAKS;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, unknown};
use crate::marks::{Amount, Cap, ManualLine, Scheme};
use crate::suite::config::keys::SuiteFile;
use crate::suite::config::yaml::YamlFile;

/// The groups that `suite.yaml` names, less those under `source`.
pub fn listed_groups(keys: &SuiteFile) -> impl Iterator<Item = &str> {
    let named = keys
        .groups
        .iter()
        .flat_map(|groups| groups.keys())
        .chain(keys.checks.keys())
        .chain(keys.tests.keys());
    named.map(String::as_str).chain(keys.leaks.as_ref().map(|_| LEAKS))
}

/// Adds them to a scheme that has all its groups.
pub fn add_to(scheme: &mut Scheme, yaml: &YamlFile, keys: &SuiteFile, root: &Path) -> Result<(), InputError> {
    let known = || listed_groups(keys).chain(keys.source.keys().map(String::as_str));
    let is_group = |name: &str| {
        known().any(|known| known == name)
            || (keys.groups.is_none() && !name.contains(['/', '.']) && root.join(name).is_dir())
    };
    for (by, own) in &keys.source {
        for (group, most) in &own.caps {
            let invalid = |cause: String| Err(yaml.error_at(&["source", by, "caps", group], cause));
            if group == by || !is_group(group) {
                return invalid(unknown("group to cap", group, known().filter(|name| name != by)));
            }
            if let Some(full) = scheme.group(group).map(|group| &group.points)
                && most.0.out_of(full) > *full
            {
                return invalid(format!(
                    "{} is worth {full}, so a cap of {} would do nothing",
                    quoted(group),
                    most.0
                ));
            }
            scheme.caps.push(Cap { by: by.clone(), group: group.clone(), most: Amount::clone(&most.0) });
        }
    }
    if let Some(name) = keys.overrule.0.iter().find(|name| !is_group(name)) {
        return Err(yaml.error_at(&["overrule"], unknown("group", name, known())));
    }
    for group in &scheme.groups {
        let source = keys.source.get(&group.name);
        let can_matter = !group.points.is_zero() || source.is_some_and(|own| !own.caps.is_empty());
        if can_matter && (source.is_some() || keys.overrule.0.contains(&group.name)) {
            let description = source.and_then(|own| own.description.clone());
            scheme.overrulable.push(ManualLine {
                name: group.name.clone(),
                points: group.points.clone(),
                description,
                items: Vec::new(),
            });
        }
    }
    let of_source = keys.source.iter().map(|(name, own)| ("source", name, &own.part_of, own.points.as_ref()));
    let of_manual = keys.manual.iter().map(|(name, own)| ("manual", name, &own.part_of, Some(&own.points)));
    for (key, part, whole, points) in of_source.chain(of_manual) {
        let Some(whole) = whole else { continue };
        let invalid = |cause: String| Err(yaml.error_at(&[key, part, "part_of"], cause));
        if is_group(whole) || keys.manual.contains_key(whole) {
            return invalid(format!(
                "{} is already a group or a line; a whole line needs a name of its own",
                quoted(whole)
            ));
        }
        if points.is_none_or(|points| points.0.is_zero()) {
            return invalid(format!("{} has no points, so it cannot be a part of a line", quoted(part)));
        }
        scheme.whole_lines.entry(whole.clone()).or_default().push(part.clone());
    }
    Ok(())
}
