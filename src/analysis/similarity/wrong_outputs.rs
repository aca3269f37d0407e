//! Pairs whose programs go wrong in the same rare way. Right programs all print the same, but wrong ones seldom do.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::scores::{Pair, Scorer};
use crate::base::grouping::group_by;
use crate::marks::results::Results;

pub struct SharedFailure {
    pub pair: Pair,
    /// The cases on which both print the same wrong thing, the rarest first. Each has how many others print it too.
    pub cases: Vec<(usize, String)>,
}

/// `places` has the id and the number of each submission that is to be looked at.
pub fn find(
    run: &Results,
    places: &HashMap<&str, usize>,
    teams: &[usize],
    scorer: &Scorer,
) -> Vec<SharedFailure> {
    let mut by_output = HashMap::<_, Vec<usize>>::new();
    for result in &run.submissions {
        let Some(&place) = places.get(result.id.as_str()) else {
            continue;
        };
        for case in &result.cases {
            if let Some(digest) = &case.wrong_output {
                by_output.entry((&result.suite, &case.id, digest)).or_default().push(place);
            }
        }
    }
    let mut by_pair = BTreeMap::<(usize, usize), Vec<(usize, String)>>::new();
    for ((_, case, _), holders) in by_output {
        let count = holders.iter().map(|&holder| teams[holder]).collect::<BTreeSet<_>>().len();
        if count > most_sharers(places.len()) {
            continue;
        }
        for &first in &holders {
            for &second in holders.iter().filter(|&&second| first < second && teams[first] != teams[second]) {
                by_pair.entry((first, second)).or_default().push((count - 2, case.to_string()));
            }
        }
    }
    let mut shared = Vec::new();
    for (first, partners) in group_by(by_pair, |((first, _), _)| *first) {
        let pairs: Vec<Pair> = scorer.pairs_of(first).collect();
        for ((_, second), mut cases) in partners {
            cases.sort();
            shared.extend(
                pairs.iter().find(|pair| pair.second == second).map(|&pair| SharedFailure { pair, cases }),
            );
        }
    }
    shared.sort_by_key(|shared| shared.pair);
    shared
}

/// A wrong output that more than this many share is a common mistake.
fn most_sharers(class_size: usize) -> usize {
    (class_size / 4).clamp(2, 5)
}
