//! What `--repairs` adds to a run: giving each student their repair, and warning of one that is stale.

use std::collections::HashMap;

use super::console::Console;
use super::exit::Error;
use crate::base::text::{abbreviate_list, quoted};
use crate::marks::results::{Person, Results};
use crate::records::Repairs;
use crate::submissions::Entry;

/// `class` is everyone, and `entries` those of them who are marked now. A folder that is nobody's is
/// most likely misspelt, so it is an error when the repairs `are_new`.
pub fn hand_out(
    repairs: &Repairs,
    are_new: bool,
    class: &[Person],
    entries: &mut [Entry],
    console: &mut Console,
) -> Result<(), Error> {
    let mut assigned = repairs.assign(class)?;
    assigned.give_to(entries);
    for stray in assigned.strays {
        if are_new && stray.path.is_dir() {
            return Err(stray.into());
        }
        console.warn(&stray.to_string());
    }
    Ok(())
}

/// A repair of an earlier attempt would replace the student's newer work.
pub fn warn_of_stale_repairs(
    entries: &[Entry],
    results: &Results,
    earlier: Option<&Results>,
    console: &mut Console,
) {
    let repaired = entries.iter().filter(|entry| entry.repair.is_some());
    let find = |entry: &Entry| results.submissions.iter().find(|marked| marked.id == entry.id);
    let (changed, idle): (Vec<_>, Vec<_>) =
        repaired.filter_map(find).partition(|marked| !marked.repairs.is_empty());
    for marked in idle {
        console.warn(&format!("the repair for {} changed nothing", quoted(&marked.id)));
    }
    let Some(earlier) = earlier else { return };
    let was_repaired = earlier.submissions.iter().filter(|marked| !marked.repairs.is_empty());
    let hashes: HashMap<_, _> = was_repaired.map(|marked| (&marked.id, &marked.hash)).collect();
    let stale =
        changed.iter().filter(|marked| hashes.get(&marked.id).is_some_and(|old| **old != marked.hash));
    let stale: Vec<String> = stale.map(|marked| quoted(&marked.id)).collect();
    if !stale.is_empty() {
        console.warn(&format!(
            "the files of {} have changed since they were last repaired; check that the repair does not undo newer work",
            abbreviate_list(&stale, 20)
        ));
    }
}
