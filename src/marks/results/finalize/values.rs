//! What people have given one submission, line by line.

use std::collections::HashMap;

use crate::marks::Points;
use crate::marks::results::{LineKind, SheetLine, SuiteInfo};

/// What a person gave for one line.
#[derive(Clone)]
pub struct Awarded {
    pub points: Points,
    pub comment: Option<String>,
}

/// A line that is no whole of others, with its value.
pub struct Value {
    pub name: String,
    pub points: Points,
    /// Of the line's points, from 0 to 1.
    pub share: Points,
    pub is_manual: bool,
    /// Its step in the working.
    pub what: String,
    pub comment: Option<String>,
}

pub fn values(suite: &SuiteInfo, given: &HashMap<String, Awarded>) -> Vec<Value> {
    let lines = suite.sheet_lines();
    let mut values = Vec::new();
    let mut add = |line: &SheetLine, points: Points, what: String, comment: Option<String>| {
        let (name, share) = (line.name.clone(), points.share_of(&line.points));
        let what = format!("Marked by a person: {what}");
        values.push(Value { name, points, share, is_manual: line.kind == LineKind::Manual, what, comment });
    };
    for line in lines.iter().filter(|line| !line.points.is_zero()) {
        let Some(Awarded { points, comment }) = given.get(&line.name) else { continue };
        let what = format!("{} {points} of {}", line.name, line.points);
        match &line.kind {
            LineKind::Manual | LineKind::Group => add(line, points.clone(), what, comment.clone()),
            LineKind::Cap => {
                let state = if *points < line.points { "broken" } else { "kept" };
                add(line, points.clone(), format!("{} is {state}", line.name), comment.clone());
            }
            LineKind::Whole(names) => {
                let open: Vec<_> = lines
                    .iter()
                    .filter(|it| names.contains(&it.name) && !given.contains_key(&it.name))
                    .collect();
                let taken: Points = names.iter().filter_map(|name| Some(&given.get(name)?.points)).sum();
                let share = (points - &taken)
                    .share_of(&open.iter().map(|part| &part.points).sum())
                    .min(Points::whole(1));
                let mut comment = comment.clone();
                for part in open {
                    let points = &share * &part.points;
                    let what = format!("{what}, of which {} is {points} of {}", part.name, part.points);
                    add(part, points, what, comment.take());
                }
            }
        }
    }
    values
}
