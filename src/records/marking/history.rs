//! All markers' entries together, and which of them stand. Neither the order of lines nor a repeated one matters.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::division::Division;
use super::entry::{Change, Entry};
use super::files::MarkerFiles;
use super::name::MarkerName;

#[derive(Default)]
pub struct History {
    /// Oldest first, and each once.
    pub entries: Vec<Arc<Entry>>,
    undone: HashSet<String>,
    /// Those that are neither undone nor replaced, oldest first, by submission id.
    standing: HashMap<String, Vec<Arc<Entry>>>,
    /// The same, for those that are about no one submission.
    pub shared: Vec<Arc<Entry>>,
}

impl History {
    pub fn of(files: &MarkerFiles) -> Self {
        let mut seen = HashSet::new();
        let mut entries: Vec<&Arc<Entry>> = files.entries().collect();
        entries.sort_by(|one, other| (one.seq, &one.at, &one.id).cmp(&(other.seq, &other.at, &other.id)));
        entries.retain(|entry| seen.insert(&entry.id));

        let (mut history, mut replaced) = (Self::default(), HashSet::new());
        let mut standing = Vec::new();
        for &entry in entries.iter().rev() {
            let (is_undone, is_replaced) = (history.undone.contains(&entry.id), replaced.contains(&entry.id));
            // Undoing the middle one of three does not bring back the first.
            if is_replaced || !is_undone {
                replaced.extend(&entry.replaces);
            }
            match &entry.change {
                _ if is_undone || is_replaced => {}
                Change::Undo { entry } => _ = history.undone.insert(entry.clone()),
                Change::Remove => {}
                _ => standing.push(Arc::clone(entry)),
            }
        }
        for entry in standing.into_iter().rev() {
            match &entry.student {
                Some(id) => history.standing.entry(id.clone()).or_default().push(entry),
                None => history.shared.push(entry),
            }
        }
        history.entries = entries.into_iter().cloned().collect();
        history
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().rev().find(|entry| entry.id == id).map(|entry| &**entry)
    }

    /// What stands for one submission, oldest first.
    pub fn about(&self, id: &str) -> impl DoubleEndedIterator<Item = &Entry> + Clone + use<'_> {
        self.standing.get(id).into_iter().flatten().map(|entry| &**entry)
    }

    /// What stands for every submission, in no order.
    pub fn about_anyone(&self) -> impl Iterator<Item = &Entry> {
        self.standing.values().flatten().map(|entry| &**entry)
    }

    /// How many submissions have this deduction.
    pub fn users_of(&self, line: &str, name: &str) -> usize {
        let applies = |entry: &Arc<Entry>| match &entry.change {
            Change::Comment(comment) => {
                comment.item.as_deref() == Some(name) && comment.line.as_deref() == Some(line)
            }
            _ => false,
        };
        self.standing.values().filter(|entries| entries.iter().any(applies)).count()
    }

    pub fn division(&self) -> Option<&Division> {
        self.shared.iter().rev().find_map(|entry| match &entry.change {
            Change::Divide(division) => Some(division),
            _ => None,
        })
    }

    /// How many entries each marker has made. No count ever falls, unless some of a file is lost.
    pub fn counts(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::<&str, usize>::new();
        self.entries.iter().for_each(|entry| *counts.entry(entry.by.key()).or_default() += 1);
        counts.into_iter().map(|(marker, count)| (marker.into(), count)).collect()
    }

    pub fn next_seq(&self) -> u64 {
        self.entries.last().map_or(1, |entry| entry.seq.saturating_add(1))
    }

    /// The marker's latest change that is not undone.
    pub fn to_undo(&self, marker: &MarkerName) -> Option<&Entry> {
        self.in_force(marker).find(|entry| !matches!(entry.change, Change::Undo { .. }))
    }

    /// The marker's latest undoing, if no change has come after it, and what it undid.
    pub fn to_redo(&self, marker: &MarkerName) -> Option<(&Entry, &Entry)> {
        for entry in self.in_force(marker) {
            let Change::Undo { entry: target } = &entry.change else { return None };
            let target = self.get(target)?;
            if !matches!(target.change, Change::Undo { .. }) {
                return Some((entry, target));
            }
        }
        None
    }

    /// Newest first.
    fn in_force(&self, marker: &MarkerName) -> impl Iterator<Item = &Entry> + use<'_> {
        let marker = marker.clone();
        let own = self.entries.iter().rev().filter(move |entry| entry.by == marker);
        own.filter(|entry| !self.undone.contains(&entry.id)).map(|entry| &**entry)
    }
}
