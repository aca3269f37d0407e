//! Squares on the board that look just like bricks, and are none: a solid shadow of the piece,
//! which is known by its paint, and a preview of the next, which is known by its exact marks.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::program::{Identity, Mark};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    pub shadow_paints: BTreeSet<i32>,
    /// The marks of each preview, topmost first.
    pub previews: BTreeSet<Vec<Identity>>,
    /// Whether the preview is drawn over the piece, which may pass through the very same places.
    pub is_on_top: bool,
}

impl Extras {
    pub fn strip(&self, marks: &mut Vec<&Mark>) {
        if let Some(preview) = self.preview_in(marks) {
            marks.drain(preview);
        }
        marks.retain(|mark| !self.shadow_paints.contains(&mark.paint));
    }

    pub fn preview_in(&self, marks: &[&Mark]) -> Option<std::ops::Range<usize>> {
        let matches = self.previews.iter().flat_map(|preview| {
            let is_it = |run: &[&Mark]| run.iter().map(|mark| mark.identity()).eq(preview.iter().copied());
            let runs = marks.windows(preview.len()).enumerate();
            runs.filter(move |(_, run)| is_it(run)).map(|(start, run)| start..start + run.len())
        });
        if self.is_on_top { matches.min_by_key(|run| run.start) } else { matches.max_by_key(|run| run.end) }
    }

    pub fn kinds(&self) -> usize {
        self.shadow_paints.len().max(self.previews.len())
    }
}
