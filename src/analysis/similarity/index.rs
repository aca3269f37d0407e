//! Which submissions hold each fingerprint.

use rayon::prelude::*;

/// While the index is sorted, the low bits of each hash give way to the number of its holder.
const HOLDER_BITS: u32 = 20;

/// Only fingerprints with several holders are kept. Each is known by its place in order of hash.
pub struct Index {
    keys: Vec<u64>,
    /// Where each one's holders start, and then where the last one's end.
    starts: Vec<usize>,
    holders: Vec<u32>,
    /// By submission.
    held: Vec<Vec<u32>>,
    /// By submission, how many fingerprints nobody else has.
    unique: Vec<usize>,
}

impl Index {
    /// Takes the hashes of each submission.
    pub fn new(submissions: Vec<Vec<u64>>) -> Self {
        let count = submissions.len();
        let mut entries = Vec::with_capacity(submissions.iter().map(Vec::len).sum());
        for (holder, hashes) in submissions.into_iter().enumerate() {
            entries.extend(hashes.into_iter().map(|hash| key_of(hash) << HOLDER_BITS | holder as u64));
        }
        entries.par_sort_unstable();
        entries.dedup();
        let (keys, starts, holders) = (Vec::new(), vec![0], Vec::new());
        let mut index = Self { keys, starts, holders, held: vec![Vec::new(); count], unique: vec![0; count] };
        let holder_of = |entry: &u64| (entry & ((1 << HOLDER_BITS) - 1)) as u32;
        for same in entries.chunk_by(|one, other| key_of(*one) == key_of(*other)) {
            if let [only] = same {
                index.unique[holder_of(only) as usize] += 1;
                continue;
            }
            for holder in same.iter().map(holder_of) {
                index.holders.push(holder);
                index.held[holder as usize].push(index.keys.len() as u32);
            }
            index.keys.push(key_of(same[0]));
            index.starts.push(index.holders.len());
        }
        index
    }

    pub fn shared_count(&self) -> usize {
        self.keys.len()
    }

    pub fn find(&self, hash: u64) -> Option<usize> {
        self.keys.binary_search(&key_of(hash)).ok()
    }

    /// In order.
    pub fn holders(&self, fingerprint: usize) -> &[u32] {
        &self.holders[self.starts[fingerprint]..self.starts[fingerprint + 1]]
    }

    /// In order.
    pub fn held_by(&self, submission: usize) -> impl Iterator<Item = usize> {
        self.held[submission].iter().map(|&fingerprint| fingerprint as usize)
    }

    pub fn unique_to(&self, submission: usize) -> usize {
        self.unique[submission]
    }
}

fn key_of(hash: u64) -> u64 {
    hash >> HOLDER_BITS
}
