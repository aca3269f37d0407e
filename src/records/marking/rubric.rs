//! The lines that a person may mark, each with its deductions as they now stand.

use std::sync::Arc;

use super::entry::{Change, Entry, ItemChange};
use super::history::History;
use crate::marks::Points;
use crate::marks::results::{LineKind, SheetLine, SuiteInfo};

pub struct Rubric {
    pub lines: Vec<SheetLine>,
    /// The suite's, and then the markers' in the order that they were made. So a new one moves no other's key.
    pub items: Vec<Item>,
}

pub struct Item {
    pub line: String,
    pub name: String,
    pub title: String,
    pub description: Option<String>,
    pub points: Points,
    /// Its points in `suite.yaml`, if it is there.
    pub in_suite: Option<Points>,
    /// The changes to it that stand. There are several if markers changed it without seeing each other's.
    pub changes: Vec<Arc<Entry>>,
}

impl Rubric {
    pub fn new(suite: &SuiteInfo, history: &History) -> Self {
        let mut lines = suite.sheet_lines();
        // The page marks the parts of such a line.
        lines.retain(|line| !matches!(line.kind, LineKind::Whole(_)));
        let listed = suite.manual.iter().flat_map(|line| line.items.iter().map(move |item| (line, item)));
        let listed = listed.map(|(line, item)| Item {
            line: line.name.clone(),
            name: item.name.clone(),
            title: item.name.clone(),
            description: item.description.clone(),
            points: item.points.clone(),
            in_suite: Some(item.points.clone()),
            changes: Vec::new(),
        });
        let mut rubric = Self { lines, items: listed.collect() };
        let from_suite = rubric.items.len();
        history.shared.iter().for_each(|entry| rubric.take_in(entry));
        rubric.items[from_suite..].sort_by_cached_key(|item| {
            history.entries.iter().position(|entry| {
                item_change(entry).is_some_and(|change| item.is(&change.line, &change.name))
            })
        });
        rubric
    }

    fn take_in(&mut self, entry: &Arc<Entry>) {
        let Some(change) = item_change(entry).filter(|change| self.line(&change.line).is_some_and(is_manual))
        else {
            return;
        };
        let place = self.items.iter().position(|item| item.is(&change.line, &change.name));
        let old = place.map(|place| &self.items[place]);
        let in_suite = old.and_then(|old| old.in_suite.clone());
        if in_suite.is_some() && in_suite != change.in_suite {
            return;
        }
        let changes = old.into_iter().flat_map(|old| &old.changes).chain([entry]).cloned().collect();
        let ItemChange { line, name, title, points, description, .. } = change;
        let (line, name, title) = (line.clone(), name.clone(), title.clone());
        let item = Item {
            line,
            name,
            title,
            description: description.clone(),
            points: points.clone(),
            in_suite,
            changes,
        };
        match place {
            Some(place) => self.items[place] = item,
            None => self.items.push(item),
        }
    }

    pub fn line(&self, name: &str) -> Option<&SheetLine> {
        self.lines.iter().find(|line| line.name == name)
    }

    pub fn item(&self, line: &str, name: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.is(line, name))
    }
}

impl Item {
    pub fn is(&self, line: &str, name: &str) -> bool {
        self.line == line && self.name == name
    }

    /// Such as "ana 2, ben 3", if markers have given it different points.
    pub fn disagreement(&self) -> Option<String> {
        let given = || self.changes.iter().filter_map(|entry| Some((&entry.by, &item_change(entry)?.points)));
        let each = || given().map(|(by, points)| format!("{by} {points}")).collect::<Vec<_>>().join(", ");
        given().any(|(_, points)| *points != self.points).then(each)
    }
}

/// Whether only a person marks it. A value for any other line overrules the automatic one.
pub fn is_manual(line: &SheetLine) -> bool {
    matches!(line.kind, LineKind::Manual)
}

fn item_change(entry: &Entry) -> Option<&ItemChange> {
    match &entry.change {
        Change::Item(change) => Some(change),
        _ => None,
    }
}
