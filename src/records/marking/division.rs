//! Who marks whom.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::name::MarkerName;
use crate::base::file_set::Digest;
use crate::base::grouping::group_by;
use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;

type Assigned = BTreeMap<String, MarkerName>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Division {
    pub markers: Vec<MarkerName>,
    /// The roster's column, if it was divided by one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// By submission id.
    pub first: Assigned,
    /// For the sample that is marked twice.
    #[serde(default)]
    pub second: Assigned,
}

/// How many submissions are marked twice.
#[derive(Clone, Copy, Default)]
pub enum Sample {
    #[default]
    /// The same as in the earlier division among these markers, or else none.
    AsBefore,
    Count(usize),
    Percent(f64),
}

impl FromStr for Sample {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let sample = match text.trim().strip_suffix('%') {
            _ if text.trim().is_empty() => Some(Self::Count(0)),
            Some(percent) => percent
                .trim()
                .parse()
                .ok()
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(Self::Percent),
            None => text.trim().parse().ok().map(Self::Count),
        };
        sample.ok_or_else(|| {
            format!("expected a number of students, or a share such as 10%, found {}", quoted(text)).into()
        })
    }
}

impl Sample {
    fn of(self, class: usize, before: usize) -> usize {
        match self {
            Self::AsBefore => before,
            Self::Count(count) => count.min(class),
            Self::Percent(percent) => (percent * class as f64 / 100.0).ceil() as usize,
        }
    }
}

/// What a division is made from.
pub struct Plan<'a> {
    pub class: Vec<&'a str>,
    /// If there are none, the roster's column names them.
    pub markers: Vec<MarkerName>,
    /// A column's heading, and its value for each submission that has one.
    pub column: Option<(String, BTreeMap<&'a str, String>)>,
    pub sample: Sample,
    /// Who has begun each submission already.
    pub begun: BTreeMap<&'a str, &'a MarkerName>,
    pub earlier: Option<&'a Division>,
}

impl Division {
    /// The first marker of a submission, and any second. One that came after the division gets them by a hash
    /// of its id, so every marker's machine finds the same ones, and nobody else moves.
    pub fn markers_of(&self, id: &str) -> Vec<&MarkerName> {
        if let Some(first) = self.first.get(id) {
            return [first].into_iter().chain(self.second.get(id)).collect();
        }
        let is_sampled = rank(id, "sample") % (self.first.len().max(1) as u64) < self.second.len() as u64;
        let mut markers: Vec<_> = self.markers.iter().collect();
        markers.sort_by_key(|marker| rank(id, marker.key()));
        markers.truncate(1 + usize::from(is_sampled));
        markers
    }

    pub fn new(mut plan: Plan) -> Result<Self, InvalidValue> {
        plan.class.sort_by_cached_key(|id| rank(id, "order"));
        let (column, values) =
            plan.column.take().map_or((None, BTreeMap::new()), |(name, values)| (Some(name), values));
        if plan.markers.is_empty() {
            plan.markers = values.values().map(|value| value.parse()).collect::<Result<_, _>>()?;
        }
        plan.markers.sort();
        plan.markers.dedup();
        if plan.markers.is_empty() {
            return Err("name at least one marker".into());
        }
        let mut division =
            Self { markers: plan.markers.clone(), column, first: Assigned::new(), second: Assigned::new() };
        // The same markers keep the same students.
        plan.earlier.take_if(|old| (&old.markers, &old.column) != (&division.markers, &division.column));
        division.assign_groups(&plan, &values)?;
        division.assign_the_rest(&plan);
        division.choose_sample(&plan)?;
        Ok(division)
    }

    /// Each value of the column is a marker's name, or else they are all groups that stay together.
    fn assign_groups(&mut self, plan: &Plan, values: &BTreeMap<&str, String>) -> Result<(), InvalidValue> {
        let named = |value: &str| value.parse().ok().filter(|name| plan.markers.contains(name));
        let names_markers = values.values().any(|value| named(value).is_some());
        let mut groups: Vec<_> =
            group_by(values.iter().map(|(id, value)| (*id, value)), |(_, value)| value.to_lowercase())
                .into_values()
                .collect();
        let earlier = |group: &[(&str, &String)]| {
            group.iter().find_map(|(id, _)| plan.earlier?.first.get(*id)).cloned()
        };
        groups.sort_by_key(|group| (earlier(group).is_none(), std::cmp::Reverse(group.len())));
        for group in groups {
            let Some(&(_, value)) = group.first() else { continue };
            let marker = match named(value) {
                None if names_markers => {
                    return Err(
                        format!("the roster names {}, who is not one of the markers", quoted(value)).into()
                    );
                }
                None => earlier(&group).or_else(|| self.least_busy(None)),
                marker => marker,
            };
            self.first.extend(group.iter().filter_map(|(id, _)| Some((id.to_string(), marker.clone()?))));
        }
        Ok(())
    }

    fn assign_the_rest(&mut self, plan: &Plan) {
        for &id in &plan.class {
            let earlier = plan.earlier.and_then(|old| old.markers_of(id).first().copied());
            let begun = plan.begun.get(id).copied().filter(|marker| plan.markers.contains(marker));
            if let Some(marker) = earlier.or(begun) {
                self.first.entry(id.into()).or_insert_with(|| marker.clone());
            }
        }
        for &id in &plan.class {
            if !self.first.contains_key(id) {
                self.first.extend(self.least_busy(None).map(|marker| (id.into(), marker)));
            }
        }
    }

    /// The sample is taken from each marker's students in turn, so that every marker is compared.
    fn choose_sample(&mut self, plan: &Plan) -> Result<(), InvalidValue> {
        let before =
            plan.class.iter().filter(|id| plan.earlier.is_some_and(|old| old.markers_of(id).len() > 1));
        let wanted = plan.sample.of(plan.class.len(), before.count());
        if wanted > 0 && self.markers.len() < 2 {
            return Err("marking twice needs at least two markers".into());
        }
        let mut turns = BTreeMap::<&MarkerName, usize>::new();
        let mut candidates = Vec::new();
        for (&id, first) in plan.class.iter().filter_map(|id| Some((id, self.first.get(*id)?))) {
            let earlier = plan.earlier.and_then(|old| old.markers_of(id).get(1).copied());
            let turn = turns.entry(first).or_default();
            *turn += 1;
            candidates.push((earlier.filter(|second| *second != first), *turn, id, first.clone()));
        }
        candidates.sort_by_key(|(earlier, turn, ..)| (earlier.is_none(), *turn));
        for (earlier, _, id, first) in candidates.into_iter().take(wanted) {
            let second = earlier.cloned().or_else(|| self.least_busy(Some(&first)));
            self.second.extend(second.map(|marker| (id.into(), marker)));
        }
        Ok(())
    }

    fn least_busy(&self, except: Option<&MarkerName>) -> Option<MarkerName> {
        let load =
            |marker| self.first.values().chain(self.second.values()).filter(|own| *own == marker).count();
        self.markers
            .iter()
            .filter(|marker| Some(*marker) != except)
            .min_by_key(|marker| load(*marker))
            .cloned()
    }
}

fn rank(id: &str, purpose: &str) -> u64 {
    Digest::default().add(id).add(purpose).number()
}
