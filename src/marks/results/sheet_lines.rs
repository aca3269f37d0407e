//! The lines for which a person may give a value.

use super::SuiteInfo;
use crate::marks::{ManualLine, Points};

pub struct SheetLine {
    pub name: String,
    /// The most that can be given.
    pub points: Points,
    pub description: Option<String>,
    pub kind: LineKind,
}

#[derive(PartialEq, Eq)]
pub enum LineKind {
    /// Only a person can mark it.
    Manual,
    /// A value replaces the tool's score for this group. If the group has caps, less than all its points imposes them.
    Group,
    /// A group with caps and no points. 1 lifts the caps, and 0 imposes them.
    Cap,
    /// A value is shared among these lines, less any that has a value of its own.
    Whole(Vec<String>),
}

impl SuiteInfo {
    pub fn sheet_lines(&self) -> Vec<SheetLine> {
        let line = |ManualLine { name, points, description, .. }, kind| SheetLine {
            name,
            points,
            description,
            kind,
        };
        let mut lines: Vec<SheetLine> =
            self.manual.iter().map(|own| line(own.clone(), LineKind::Manual)).collect();
        for group in self.rules.scheme.overrulable.iter().cloned() {
            lines.push(match group.points.is_zero() {
                true => line(ManualLine { points: Points::whole(1), ..group }, LineKind::Cap),
                false => line(group, LineKind::Group),
            });
        }
        for (name, parts) in &self.rules.scheme.whole_lines {
            let points = lines.iter().filter(|own| parts.contains(&own.name)).map(|own| &own.points).sum();
            lines.push(line(
                ManualLine { name: name.clone(), points, description: None, items: Vec::new() },
                LineKind::Whole(parts.clone()),
            ));
        }
        lines
    }
}
