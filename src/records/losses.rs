//! What people have recorded that one set of sheets has and another lacks.

use super::{InputKind, Records, SavedInputs};
use crate::marks::results::{Decisions, Person, SuiteInfo};

impl Records {
    /// The students for whom `old` had a mark, a time, an extension or an adjustment of this kind, and
    /// these records have none. `None` if the old sheets can no longer be read.
    pub fn lacking_from(
        &self,
        old: &SavedInputs,
        kind: InputKind,
        suite: &SuiteInfo,
        class: &[Person],
    ) -> Option<Vec<String>> {
        // The gradebook gives students their other ids, and `manual` sets the most that a total can be.
        let mut needed = old.clone();
        needed.sheets.retain(|other, _| [kind, InputKind::Gradebook, InputKind::Manual].contains(other));
        let old = Self::read(&needed, self.decisions.deadline.clone(), suite, class, true).ok()?.decisions;
        let ids = class.iter().map(|person| &person.id);
        Some(ids.filter(|id| lacks(&self.decisions, &old, kind, id)).cloned().collect())
    }
}

fn lacks(new: &Decisions, old: &Decisions, kind: InputKind, id: &str) -> bool {
    match kind {
        InputKind::Manual => {
            let [new, old] =
                [new, old].map(|decisions| decisions.manual.as_ref().and_then(|sheet| sheet.get(id)));
            old.into_iter().flatten().any(|(line, was)| {
                let is = new.and_then(|new| new.get(line));
                is.is_none_or(|is| is.comment.is_none() && was.comment.is_some())
            })
        }
        InputKind::HandedIn => old.handed_in.contains_key(id) && !new.handed_in.contains_key(id),
        InputKind::Extensions => old.extensions.contains_key(id) && !new.extensions.contains_key(id),
        InputKind::Adjust => {
            let [new, old] =
                [new, old].map(|decisions| decisions.adjustments.get(id).map_or(&[][..], Vec::as_slice));
            old.iter().any(|was| new.iter().all(|is| (&is.target, &is.reason) != (&was.target, &was.reason)))
        }
        InputKind::Gradebook => false,
    }
}
