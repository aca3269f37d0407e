//! Scoring pairs. A fingerprint weighs less the more submissions hold it, and a pair's score is the share of
//! their weight that they have in common.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use rayon::prelude::*;

use super::index::Index;

/// How far a pair's share is of the smaller's weight, and not the larger's. Padding a copy then hides little.
const LEAN_TO_SMALLER: f64 = 0.75;
/// Added to the weight that a share is taken of, so that a few lines cannot make a high score.
const DOUBT: f64 = 20.0;
/// However small the class, code that only this many hold may have been copied.
const LARGEST_SMALL_RING: usize = 5;
/// With less weight than this, a submission has nothing to compare.
const LEAST_OWN_WEIGHT: f64 = 3.0;
/// A pair is listed if either is among this many of the other's closest.
const MOST_PARTNERS: usize = 100;

/// From 0 to 100, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(u16);

impl Score {
    pub const LEAST: Self = Self(1);

    pub const fn whole(score: u16) -> Self {
        Self(10 * score)
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// `first` is less than `second`, and so is always of the class. The most alike sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    pub first: usize,
    pub second: usize,
    pub score: Score,
}

impl Ord for Pair {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |pair: &Self| (Reverse(pair.score), pair.first, pair.second);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Pair {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct Scorer<'a> {
    structure: Weights<'a>,
    wording: Weights<'a>,
    class_size: usize,
    teams: &'a [usize],
}

impl<'a> Scorer<'a> {
    /// `indexes` are of structure and of wording. `teams` and `families` give the first submission of the group
    /// that each is in. The holders of a fingerprint count once for each family.
    pub fn new(indexes: &'a [Index; 2], class_size: usize, teams: &'a [usize], families: &[usize]) -> Self {
        let [structure, wording] =
            indexes.each_ref().map(|index| Weights::new(index, class_size, teams, families));
        Self { structure, wording, class_size, teams }
    }

    /// In order, without teammates or two of the archives.
    pub fn pairs(&self, least: Score) -> Vec<Pair> {
        let closest = |one: usize| {
            let mut pairs: Vec<Pair> = self.pairs_of(one).filter(|pair| pair.score >= least).collect();
            pairs.sort_unstable();
            pairs.into_iter().take(MOST_PARTNERS)
        };
        let mut pairs: Vec<Pair> = (0..self.class_size).into_par_iter().flat_map_iter(closest).collect();
        pairs.par_sort_unstable();
        pairs.dedup();
        pairs
    }

    /// One submission of the class with each that is not of its team, in their order.
    pub fn pairs_of(&self, one: usize) -> impl Iterator<Item = Pair> {
        let shares = self.structure.shares_with(one).zip(self.wording.shares_with(one)).enumerate();
        shares.filter(move |&(other, _)| self.teams[other] != self.teams[one]).map(
            move |(other, (structure, wording))| {
                // The same rare words add to a likeness of structure, but never make one.
                let share = structure + (1.0 - structure) * structure * wording;
                Pair {
                    first: one.min(other),
                    second: one.max(other),
                    score: Score((1000.0 * share).round() as u16),
                }
            },
        )
    }

    pub fn has_own_code(&self, submission: usize) -> bool {
        self.structure.totals[submission] >= LEAST_OWN_WEIGHT
    }

    /// From 0 to 1, for a hash of structure that several submissions hold.
    pub fn weight_of(&self, hash: u64) -> f64 {
        self.structure.index.find(hash).map_or(0.0, |fingerprint| self.structure.by_fingerprint[fingerprint])
    }
}

struct Weights<'a> {
    index: &'a Index,
    by_fingerprint: Vec<f64>,
    /// By submission.
    totals: Vec<f64>,
}

impl<'a> Weights<'a> {
    fn new(index: &'a Index, class_size: usize, teams: &[usize], families: &[usize]) -> Self {
        // Code may be common in this year's class alone, or over all the years.
        let populations = [class_size, teams.len()].map(|end| {
            let team_count = (0..end).filter(|&submission| teams[submission] == submission).count();
            (end, LARGEST_SMALL_RING.max(team_count / 2))
        });
        let weigh = |counter: &mut GroupCounter, fingerprint: usize| {
            let holders = index.holders(fingerprint);
            let weights = populations.map(|(end, most)| {
                let holders = &holders[..holders.partition_point(|&holder| (holder as usize) < end)];
                if counter.count(holders, teams) > most {
                    return 0.0;
                }
                let others = counter.count(holders, families).max(2) - 1;
                1.0 - (others as f64).ln() / (most as f64).ln()
            });
            weights[0].min(weights[1])
        };
        let by_fingerprint: Vec<f64> = (0..index.shared_count())
            .into_par_iter()
            .map_init(|| GroupCounter::new(teams.len()), weigh)
            .collect();
        let total = |submission: usize| {
            let shared: f64 = index.held_by(submission).map(|fingerprint| by_fingerprint[fingerprint]).sum();
            shared + index.unique_to(submission) as f64
        };
        Self { index, totals: (0..teams.len()).map(total).collect(), by_fingerprint }
    }

    /// For each submission, from 0 to 1. The sums are made in one order, so both of a pair get the same figure.
    fn shares_with(&self, one: usize) -> impl Iterator<Item = f64> {
        let mut shared = vec![0.0; self.totals.len()];
        for fingerprint in self.index.held_by(one) {
            let weight = self.by_fingerprint[fingerprint];
            if weight > 0.0 {
                self.index.holders(fingerprint).iter().for_each(|&holder| shared[holder as usize] += weight);
            }
        }
        let own = self.totals[one];
        shared.into_iter().zip(&self.totals).map(move |(shared, &other)| {
            let (smaller, larger) = (own.min(other), own.max(other));
            shared / (smaller.powf(LEAN_TO_SMALLER) * larger.powf(1.0 - LEAN_TO_SMALLER) + DOUBT)
        })
    }
}

/// Counts the distinct groups of some submissions, without clearing anything between counts.
struct GroupCounter {
    last_seen_in: Vec<usize>,
    round: usize,
}

impl GroupCounter {
    fn new(submissions: usize) -> Self {
        Self { last_seen_in: vec![0; submissions], round: 0 }
    }

    fn count(&mut self, submissions: &[u32], groups: &[usize]) -> usize {
        self.round += 1;
        let is_new = |submission: &&u32| {
            std::mem::replace(&mut self.last_seen_in[groups[**submission as usize]], self.round) != self.round
        };
        submissions.iter().filter(is_new).count()
    }
}
