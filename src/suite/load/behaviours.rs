//! Dividing each behaviour's share among the cases that name it.

use std::collections::HashMap;

use super::case_keys::CaseKeys;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, unknown};
use crate::marks::{Behaviour, Part, Points};
use crate::suite::config::keys::{BehaviourKeys, SuiteFile, UncleanEnd};
use crate::suite::config::yaml::YamlFile;

/// What each case of the groups that were read is worth.
pub struct Shares<'a> {
    keys: &'a SuiteFile,
    /// By group and behaviour, the `points` of all the cases that name it.
    totals: HashMap<(&'a str, &'a str), Points>,
}

impl<'a> Shares<'a> {
    pub fn new(keys: &'a SuiteFile, cases: &'a [CaseKeys]) -> Result<Self, InputError> {
        let mut shares = Self { keys, totals: HashMap::new() };
        for case in cases {
            let group = case.folder.group();
            for name in shares.named_by(case) {
                let invalid = |cause| case.error_at(&["behaviours"], cause);
                if !shares.listed(group).any(|(known, _)| known == name) {
                    let known = shares.listed(group).map(|(name, _)| name);
                    return Err(invalid(unknown("behaviour", name, known)));
                }
                if shares.pays_for_endings(group, name) {
                    let cause = "is earned by ending cleanly in every case, so no one case can name it";
                    return Err(invalid(format!("the behaviour {} {cause}", quoted(name))));
                }
                let total = shares.totals.entry((group, name)).or_default();
                *total = &*total + &case.points();
            }
        }
        Ok(shares)
    }

    fn listed(&self, group: &str) -> impl Iterator<Item = (&'a str, &'a BehaviourKeys)> + use<'a> {
        let group = self.keys.groups.as_ref().and_then(|groups| groups.get(group));
        group.into_iter().flat_map(|group| &group.behaviours).map(|(name, keys)| (&**name, keys))
    }

    /// A suite that does not split the group can use the same case.
    fn named_by<'c>(&self, case: &'c CaseKeys) -> Vec<&'c str> {
        if self.listed(case.folder.group()).next().is_none() {
            return Vec::new();
        }
        case.behaviours().iter().map(String::as_str).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn pays_for_endings(&self, group: &str, behaviour: &str) -> bool {
        matches!(&self.keys.unclean_end, UncleanEnd::Group(keys)
            if keys.group == group && keys.behaviour.as_deref() == Some(behaviour))
    }

    /// A case's parts, in the order of the group's behaviours.
    pub fn parts(&self, case: &CaseKeys) -> Vec<Part> {
        let (group, named) = (case.folder.group(), self.named_by(case));
        let part = |(name, keys): (&str, &BehaviourKeys)| {
            let all = keys.withheld.iter().map(|withheld| &withheld.0).chain(self.totals.get(&(group, name)));
            Part { behaviour: name.into(), weight: &keys.share.0 * &case.points().share_of(&all.sum()) }
        };
        self.listed(group).filter(|(name, _)| named.contains(name)).map(part).collect()
    }

    /// A case's weight within its group.
    pub fn weight(&self, case: &CaseKeys) -> Points {
        match &self.parts(case)[..] {
            [] => case.points(),
            parts => parts.iter().map(|part| &part.weight).sum(),
        }
    }

    /// The weight that a case adds to its group beyond the shares of the behaviours.
    pub fn own_weight(&self, case: &CaseKeys) -> Points {
        if self.named_by(case).is_empty() { case.points() } else { Points::default() }
    }

    fn is_tested(&self, group: &str, name: &str) -> bool {
        self.pays_for_endings(group, name)
            || self.totals.get(&(group, name)).is_some_and(|total| !total.is_zero())
    }

    /// Those that can be earned. The others are left out, as a case that is deleted would be.
    pub fn behaviours(&self, group: &str) -> Vec<Behaviour> {
        let behaviour = |(name, keys): (&str, &BehaviourKeys)| Behaviour {
            name: name.into(),
            share: keys.share.0.clone(),
            description: keys.description.clone(),
        };
        self.listed(group).filter(|(name, _)| self.is_tested(group, name)).map(behaviour).collect()
    }

    pub fn warnings(&self, yaml: &YamlFile, group: &str) -> Vec<InputError> {
        let warning = |(name, _): (&str, _)| {
            let cause =
                format!("no case with points names the behaviour {}, so it is left out", quoted(name));
            yaml.error_at(&["groups", group, "behaviours", name], cause)
        };
        self.listed(group).filter(|(name, _)| !self.is_tested(group, name)).map(warning).collect()
    }
}
