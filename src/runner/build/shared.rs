//! Staff's tools and drivers' helper programs, which are built once for all submissions.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::exec::Bundle;
use crate::runner::error::NotRun;
use crate::runner::schedule::jobs::locked;

type Built = Result<Arc<Bundle>, NotRun>;

#[derive(Default)]
pub struct SharedBuilds(Mutex<HashMap<String, Arc<OnceLock<Built>>>>);

impl SharedBuilds {
    /// Only the first job that asks for `key` calls `build`. The others wait for its result.
    pub fn get_or_build(&self, key: String, build: impl FnOnce() -> Result<Bundle, NotRun>) -> Built {
        let slot = Arc::clone(locked(&self.0).entry(key).or_default());
        slot.get_or_init(|| build().map(Arc::new)).clone()
    }
}
