//! What one marker has done on one submission.

use super::entry::{Change, Comment, Entry, TypedPoints};
use super::name::MarkerName;
use super::rubric::{Item, Rubric};
use crate::marks::Points;
use crate::marks::results::{SheetLine, SubmissionResult};

pub struct Work<'a> {
    pub marker: &'a MarkerName,
    /// Oldest first.
    pub entries: Vec<&'a Entry>,
    /// The [`version`] of the submission as it is now.
    version: &'a str,
}

/// What an entry's `files` is, if its marker read the submission as it is now.
pub fn version(result: &SubmissionResult) -> &str {
    let of_text = || result.paths.sources.as_ref()?.file_stem()?.to_str();
    result.hash.as_deref().or_else(of_text).unwrap_or_default()
}

impl<'a> Work<'a> {
    /// In the order that the markers began.
    pub fn all(entries: impl Iterator<Item = &'a Entry>, version: &'a str) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for entry in entries {
            if !matches!(entry.change, Change::Comment(_) | Change::Points(_) | Change::Done { .. }) {
                continue;
            }
            match all.iter_mut().find(|work| *work.marker == entry.by) {
                Some(work) => work.entries.push(entry),
                None => all.push(Self { marker: &entry.by, entries: vec![entry], version }),
            }
        }
        all
    }

    pub fn is_current(&self, entry: &Entry) -> bool {
        entry.files.as_deref() == Some(self.version)
    }

    /// Each time that the marker finished, with the lines that it covered.
    pub fn finishes(&self) -> impl Iterator<Item = (&'a Entry, &'a [String])> {
        self.entries.iter().filter_map(|&entry| match &entry.change {
            Change::Done { lines } => Some((entry, &lines[..])),
            _ => None,
        })
    }

    /// Whether the marker has finished with the files as they are now.
    pub fn is_done(&self) -> bool {
        self.finishes().any(|(entry, _)| self.is_current(entry))
    }

    /// Whether any of it was for files that have been replaced, and the marker has not finished since.
    pub fn is_outdated(&self) -> bool {
        !self.is_done() && self.entries.iter().any(|entry| !self.is_current(entry))
    }

    pub fn comments(&self) -> impl Iterator<Item = (&'a Entry, &'a Comment)> {
        self.entries.iter().filter_map(|&entry| match &entry.change {
            Change::Comment(comment) => Some((entry, comment)),
            _ => None,
        })
    }

    /// What was typed for a line. The last one counts.
    pub fn typed(&self, line: &str) -> Vec<(&'a Entry, &'a TypedPoints)> {
        let typed = self.entries.iter().filter_map(|&entry| match &entry.change {
            Change::Points(typed) if typed.line == line => Some((entry, typed)),
            _ => None,
        });
        typed.collect()
    }

    /// The comments that apply a deduction.
    pub fn uses(&self, item: &Item) -> impl Iterator<Item = (&'a Entry, &'a Comment)> {
        self.comments().filter(|(_, comment)| {
            comment.line.as_ref().zip(comment.item.as_ref()).is_some_and(|(line, name)| item.is(line, name))
        })
    }

    /// Each deduction of this line that the marker applied, however many times.
    pub fn deductions<'r>(&self, line: &str, rubric: &'r Rubric) -> Vec<&'r Item> {
        rubric.items.iter().filter(|item| item.line == line && self.uses(item).next().is_some()).collect()
    }

    pub fn deducted(&self, line: &str, rubric: &Rubric) -> Points {
        self.deductions(line, rubric).into_iter().map(|item| &item.points).sum()
    }

    /// Whether the marker has typed a mark for the line, or applied one of its deductions.
    pub fn touches(&self, line: &str) -> bool {
        let applies =
            |(_, comment): (_, &Comment)| comment.item.is_some() && comment.line.as_deref() == Some(line);
        !self.typed(line).is_empty() || self.comments().any(applies)
    }

    pub fn start(&self, line: &SheetLine) -> Points {
        self.typed(&line.name).last().map_or(&line.points, |(_, typed)| &typed.start).clone()
    }

    /// From 0 to the line's maximum.
    pub fn points(&self, line: &SheetLine, rubric: &Rubric) -> Points {
        (&self.start(line) - &self.deducted(&line.name, rubric)).min(line.points.clone())
    }
}
