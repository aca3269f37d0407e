//! All that was done to a page. Playing it again brings back any moment, so no picture is taken until it is wanted.

use super::orders::{Action, Look};
use crate::base::text::pluralize;
use crate::engine::referee::page::Site;

#[derive(Default)]
pub struct Recording {
    /// A moment is a number of these.
    pub steps: Vec<Step>,
    /// The first few distinct errors of the page's scripts.
    pub errors: Vec<ScriptError>,
}

pub enum Step {
    Load(u64),
    Act(Action),
    /// With a hash of what was seen.
    Look(Look, blake3::Hash),
    /// It is not known to have been finished, so nothing can be shown from here until the next load.
    Lost,
}

#[derive(PartialEq, Eq)]
pub struct ScriptError {
    pub message: String,
    pub site: Option<Site>,
}

impl Recording {
    /// For the log.
    pub fn summary(&self) -> String {
        let (mut loads, mut frames, mut looks) = (0, 0, 0);
        for step in &self.steps {
            match step {
                Step::Load(_) => loads += 1,
                Step::Act(Action::Frames(count)) => frames += *count as usize,
                Step::Look(..) => looks += 1,
                Step::Act(_) | Step::Lost => {}
            }
        }
        [(loads, "load"), (frames, "frame"), (looks, "look")]
            .map(|(count, noun)| pluralize(count, noun))
            .join(", ")
    }
}

pub fn hash_of(seen: &serde_json::Value) -> blake3::Hash {
    blake3::hash(seen.as_str().unwrap_or_default().as_bytes())
}
