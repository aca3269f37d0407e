//! What the results say of a suite.

use super::Suite;
use crate::marks::results::{Replays, SuiteInfo};

impl Suite {
    /// All that can be said of a suite before it is run.
    pub fn info(&self) -> SuiteInfo {
        let listed = if self.lists_groups { &self.scheme.groups[..] } else { &[] };
        SuiteInfo {
            name: self.name.clone(),
            game: self.game().map(|game| game.name.into()),
            hash: self.hash.clone(),
            whole: self.whole,
            visible_only: self.visible_only,
            groups: listed.iter().map(|group| group.name.clone()).collect(),
            unclean_end: self.scheme.unclean_end.clone(),
            manual: self.manual.clone(),
            rules: self.rules(),
            replays: Replays::default(),
        }
    }
}
