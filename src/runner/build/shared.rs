//! Staff's tools and drivers' helper programs, which are built once for all submissions.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use crate::exec::Bundle;
use crate::runner::error::NotRun;
use crate::runner::schedule::jobs::locked;

pub type SharedBuilds = Shared<String, Bundle>;

type Built<T> = Result<Arc<T>, NotRun>;

pub struct Shared<K, T>(Mutex<HashMap<K, Arc<OnceLock<Built<T>>>>>);

impl<K, T> Default for Shared<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, T> Shared<K, T> {
    /// Only the first job that asks for `key` calls `build`. The others wait for its result.
    pub fn get_or_build(&self, key: K, build: impl FnOnce() -> Result<T, NotRun>) -> Built<T> {
        let slot = Arc::clone(locked(&self.0).entry(key).or_default());
        slot.get_or_init(|| build().map(Arc::new)).clone()
    }
}
