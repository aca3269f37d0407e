//! `--shard I/N`

use std::str::FromStr;

use crate::base::file_set::Digest;
use crate::marks::results::Shard;
use crate::submissions::Entry;

const MOST_SHARDS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct ShardArgs {
    index: usize,
    of: usize,
}

impl FromStr for ShardArgs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = || {
            let (index, of) = text.split_once('/')?;
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        numbers().filter(|Self { index, of }| (1..=*of).contains(index) && *of <= MOST_SHARDS).ok_or_else(
            || format!("expected I/N, such as 2/8, where I is from 1 to N and N is at most {MOST_SHARDS}"),
        )
    }
}

impl ShardArgs {
    /// Deals the class out in order of id, and keeps this shard's entries.
    pub fn cut(self, entries: &mut Vec<Entry>) -> Shard {
        let mut digest = Digest::default();
        entries.iter().for_each(|entry| _ = digest.add(&entry.id));
        *entries = std::mem::take(entries).into_iter().skip(self.index - 1).step_by(self.of).collect();
        Shard { index: self.index, of: self.of, class: digest.finish() }
    }
}
