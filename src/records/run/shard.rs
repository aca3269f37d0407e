//! Splitting a class for `--shard I/N`.

use std::str::FromStr;

use crate::base::file_set::Digest;
use crate::base::input_error::InvalidValue;
use crate::marks::results::Shard;
use crate::submissions::SubmissionEntry;

const MOST_SHARDS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct ShardNumber {
    index: usize,
    of: usize,
}

impl FromStr for ShardNumber {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        if let Some((index, of)) = text.split_once('/')
            && let (Ok(index), Ok(of @ ..=MOST_SHARDS)) = (index.parse(), of.parse())
            && (1..=of).contains(&index)
        {
            return Ok(Self { index, of });
        }
        Err(format!("expected I/N, such as 2/8, where I is from 1 to N and N is at most {MOST_SHARDS}")
            .into())
    }
}

impl ShardNumber {
    /// Deals the class out in order of id, and keeps this shard's entries.
    pub fn cut(self, entries: &mut Vec<SubmissionEntry>) -> Shard {
        let mut digest = Digest::default();
        entries.iter().for_each(|entry| _ = digest.add(&entry.id));
        *entries = std::mem::take(entries).into_iter().skip(self.index - 1).step_by(self.of).collect();
        Shard { index: self.index, of: self.of, class: digest.finish() }
    }
}
