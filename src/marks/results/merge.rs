//! Joining runs of one suite, such as the shards of a class, into one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Results, Shard, withhold_if_none_ran};
use crate::base::text::{abbreviate_list, quoted};

/// Why runs cannot be joined, and which of them, by its place in the list, is to blame.
pub struct Conflict {
    pub run: usize,
    pub cause: String,
}

/// Joins at least one run. All the shards of a class give what one run of the whole class would have.
pub fn merge(runs: Vec<Results>) -> Result<Results, Conflict> {
    check_suites(&runs)?;
    check_shards(&runs)?;
    let mut seen = BTreeMap::new();
    for (run, results) in runs.iter().enumerate() {
        if let Some(result) =
            results.submissions.iter().find(|result| seen.insert((&result.id, &result.suite), run).is_some())
        {
            let cause = format!("{} is in another of the runs too", quoted(&result.id));
            return Err(Conflict { run, cause });
        }
    }
    let mut runs = runs.into_iter();
    let mut whole = runs.next().ok_or(Conflict { run: 0, cause: "there is no run".into() })?;
    for run in runs {
        whole.submissions.extend(run.submissions);
        whole.suites.iter_mut().zip(run.suites).for_each(|(suite, other)| suite.replays.merge(other.replays));
        whole.marked_with.extend(run.marked_with);
        for (marker, count) in run.marking {
            whole.marking.entry(marker).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
        whole.roster = None;
    }
    whole.submissions.sort_by(|one, other| (&one.id, &one.suite).cmp(&(&other.id, &other.suite)));
    if whole.shard.take().is_some() && withhold_if_none_ran(&mut whole.submissions) {
        whole.complete = false;
    }
    Ok(whole)
}

impl Results {
    /// Takes in everyone from a stored run of the same suite who is not in this one.
    pub fn add_others_from(&mut self, stored: &Self) {
        let own: BTreeSet<String> = self.submissions.iter().map(|result| result.id.clone()).collect();
        self.submissions
            .extend(stored.submissions.iter().filter(|result| !own.contains(&result.id)).cloned());
        self.submissions.sort_by(|one, other| one.id.cmp(&other.id));
        for (suite, other) in self.suites.iter_mut().zip(&stored.suites) {
            suite.replays.merge(other.replays.clone());
        }
    }
}

fn check_suites(runs: &[Results]) -> Result<(), Conflict> {
    let hashes = |run: &Results| {
        run.suites.iter().map(|suite| (suite.name.clone(), suite.hash.clone())).collect::<Vec<_>>()
    };
    for (run, results) in runs.iter().enumerate() {
        let cause = if hashes(results) != hashes(&runs[0]) {
            "this was marked with a different suite from the first run, or with other cases of it"
        } else if !results.complete && (runs.len() > 1 || results.shard.is_some()) {
            "this run is incomplete; run it again, which resumes it"
        } else {
            continue;
        };
        return Err(Conflict { run, cause: cause.into() });
    }
    Ok(())
}

fn check_shards(runs: &[Results]) -> Result<(), Conflict> {
    let Some((first, Shard { of, class, .. })) =
        runs.iter().enumerate().find_map(|(run, results)| Some((run, results.shard.as_ref()?)))
    else {
        return Ok(());
    };
    let mut indices = Vec::new();
    for (run, results) in runs.iter().enumerate() {
        let cause = match &results.shard {
            None => "this is a whole run, and another is a shard".into(),
            Some(shard) if shard.of != *of => {
                format!("this is one of {} shards, and another is one of {of}", shard.of)
            }
            Some(shard) if shard.class != *class => "this shard is of a class with other students".into(),
            Some(shard) if indices.contains(&shard.index) => {
                format!("shard {}/{of} is given twice", shard.index)
            }
            Some(shard) => {
                indices.push(shard.index);
                continue;
            }
        };
        return Err(Conflict { run, cause });
    }
    let missing = (1..=*of).filter(|index| !indices.contains(index));
    let cause = match &missing.take(1000).map(|index| format!("{index}/{of}")).collect::<Vec<_>>()[..] {
        [] => return Ok(()),
        [one] => format!("shard {one} of this class is missing"),
        many => format!("shards {} of this class are missing", abbreviate_list(many, 8)),
    };
    Err(Conflict { run: first, cause })
}
