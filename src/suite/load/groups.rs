//! A suite's groups, checked against its cases.

use indexmap::IndexMap;

use super::behaviours::Shares;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::{quoted, unknown};
use crate::marks::{Curve, Group, Points, Scheme};
use crate::suite::config::keys::{GroupKeys, SuiteFile, UncleanEnd};
use crate::suite::config::values::Parsed;
use crate::suite::config::yaml::YamlFile;

/// The cases found in one group.
#[derive(Default)]
pub struct GroupTotals {
    /// The weight of those that name no behaviour.
    pub weight: Points,
    /// The weight of them all.
    pub present: Points,
    pub any_selected: bool,
}

/// `found` has every group that was looked in, and that is all of them if the suite is `whole`.
pub fn scheme(
    yaml: &YamlFile,
    keys: &SuiteFile,
    found: &IndexMap<String, GroupTotals>,
    shares: &Shares,
    whole: bool,
) -> Result<Scheme, InputError> {
    let (unclean_end, unclean_end_behaviour) = match &keys.unclean_end {
        UncleanEnd::Fail => (None, None),
        UncleanEnd::Group(keys) => (Some(keys.group.clone()), keys.behaviour.clone()),
    };
    let Some(listed) = &keys.groups else {
        if unclean_end.is_some() {
            let cause = "this names a group, so the suite must list its `groups`";
            return Err(yaml.error_at(&["unclean_end"], cause));
        }
        let group = |(name, found): (&String, &GroupTotals)| Group {
            name: name.clone(),
            points: found.weight.clone(),
            weight: found.weight.clone(),
            ..Group::default()
        };
        return Ok(Scheme {
            groups: found.iter().filter(|(_, found)| found.any_selected).map(group).collect(),
            ..Scheme::default()
        });
    };

    if let Some(name) = unclean_end.as_ref().filter(|name| !listed.contains_key(*name)) {
        return Err(yaml
            .error_at(&["unclean_end", "group"], unknown("group", name, listed.keys().map(String::as_str))));
    }
    if let Some((group, name)) = unclean_end.as_ref().zip(unclean_end_behaviour.as_ref())
        && !listed[group].behaviours.contains_key(name)
    {
        let known = listed[group].behaviours.keys().map(String::as_str);
        return Err(yaml.error_at(&["unclean_end", "behaviour"], unknown("behaviour", name, known)));
    }
    let weight_of = |name: &str, keys: &GroupKeys, found: &GroupTotals| -> Points {
        let behaviours = shares.behaviours(name);
        let withheld = keys.withheld.iter().map(|withheld| &withheld.0);
        withheld.chain([&found.weight]).chain(behaviours.iter().map(|behaviour| &behaviour.share)).sum()
    };
    if let Some(name) = found.keys().find(|name| !listed.contains_key(*name)) {
        let cause = format!("the folder {} holds cases, but is not listed in `groups`", quoted(name));
        return Err(yaml.error_at(&["groups"], cause));
    }
    let mut groups = Vec::new();
    for (name, keys) in listed {
        let invalid =
            |cause: &str| yaml.error_at(&["groups", name], format!("the group {} {cause}", quoted(name)));
        let curve =
            curve(keys.curve.as_ref()).map_err(|cause| yaml.error_at(&["groups", name, "curve"], cause))?;
        let weight = match found.get(name) {
            Some(found) if found.present.is_zero() && !keys.points.0.is_zero() => {
                return Err(invalid("has points, but each of its cases has `points: 0`"));
            }
            Some(found) if found.any_selected => weight_of(name, keys, found),
            None if whole && unclean_end.as_ref() == Some(name) => Points::default(),
            None if whole && keys.generate.is_none() => return Err(invalid("has no cases")),
            _ => continue,
        };
        groups.push(Group {
            name: name.clone(),
            points: keys.points.0.clone(),
            weight,
            bonus: keys.bonus,
            curve,
            behaviours: shares.behaviours(name),
        });
    }
    // A bonus makes up for no case that a student's copy lacks.
    let has_withheld = |keys: &GroupKeys| {
        keys.withheld.is_some() || keys.behaviours.values().any(|behaviour| behaviour.withheld.is_some())
    };
    let available = |(name, keys): (&String, &GroupKeys)| match found.get(name) {
        Some(found) if has_withheld(keys) => {
            &keys.points.0 * &found.present.share_of(&weight_of(name, keys, found))
        }
        _ => keys.points.0.clone(),
    };
    let core: Vec<Points> = listed.iter().filter(|(_, keys)| !keys.bonus).map(available).collect();
    let cap = listed.values().any(|keys| keys.bonus).then(|| core.iter().sum());
    Ok(Scheme { groups, unclean_end, unclean_end_behaviour, cap, ..Scheme::default() })
}

pub fn curve(written: Option<&IndexMap<String, Parsed<Points>>>) -> Result<Option<Curve>, InvalidValue> {
    let Some(written) = written else { return Ok(None) };
    let mut points = Vec::new();
    for (passed, earned) in written {
        points.push((passed.parse()?, earned.0.clone()));
    }
    Ok(Some(Curve::through(points)?))
}
