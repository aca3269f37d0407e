//! Whose gradebook it is, which columns name a student, and which one takes the marks.

use super::titles::{
    blackboard_title, canvas_title, is_for_marks, is_named, leads_with, mentions, out_of, title,
};
use crate::base::input_error::InputError;
use crate::base::text::{escape_control, quoted, quoted_list, unknown};
use crate::marks::Points;
use crate::marks::results::Platform;
use crate::records::table::{MoodleColumns, Row, Table, is_id, is_name, normalize_heading, number};

/// The heading of the column that a roster gains if it has none for marks.
pub const NEW_COLUMN: &str = "mark";

pub struct Columns {
    /// `None` for a plain roster.
    pub platform: Option<Platform>,
    /// The columns that hold the ids of that platform's own downloads, best first.
    pub keys: Vec<usize>,
    /// Every column of ids, and then of names.
    pub ids: Vec<usize>,
    pub names: Vec<usize>,
    /// The columns that may name each student's team.
    pub groups: Vec<usize>,
    /// One past the last if the column is new.
    pub marks: usize,
    pub maximum: Option<Points>,
    moodle: Option<MoodleColumns>,
}

impl Columns {
    pub fn of(table: &Table, wanted: Option<&str>, suite: &str) -> Result<Self, InputError> {
        let named = |names: &[&str]| -> Vec<usize> {
            names
                .iter()
                .flat_map(|name| table.columns(|heading| normalize_heading(heading) == *name))
                .collect()
        };
        let has = |names: &[&str]| !named(names).is_empty();
        let moodle = table.moodle();
        let canvas_columns = table.columns(|heading| canvas_title(heading).is_some());
        let blackboard_columns = table.columns(|heading| blackboard_title(heading).is_some());
        // A roster's `Quiz (5)` gives a maximum, where Canvas's gives the number of an assignment.
        let is_numbered = |&column: &usize| {
            has(&["section"])
                || table.rows.iter().any(is_maxima)
                || out_of(table.headings.get(column)).is_none()
        };
        let (platform, keys, choices) = if has(&["id"])
            && has(&["student", "lastname"])
            && (has(&["sisuserid", "sisloginid"]) || canvas_columns.iter().any(is_numbered))
        {
            (Some(Platform::Canvas), named(&["id"]), canvas_columns)
        } else if let Some(moodle) = moodle {
            (Some(Platform::Moodle), vec![moodle.identifier], Vec::from_iter(moodle.grade))
        } else if !blackboard_columns.is_empty() {
            // In any language, the username follows the two names.
            let username = named(&["username"]).first().copied().unwrap_or(2);
            (Some(Platform::Blackboard), vec![username], blackboard_columns)
        } else if has(&["sid"]) && !table.columns(|heading| heading.ends_with("Max Points")).is_empty() {
            let is_score = |heading: &str| {
                heading == "Total Score" || has(&[&normalize_heading(&format!("{heading} max points"))])
            };
            let scores = table.columns(|heading| !heading.is_empty() && is_score(heading));
            (Some(Platform::Gradescope), named(&["sid", "email"]), scores)
        } else {
            let takes_marks =
                |heading: &str| is_for_marks(title(heading), suite) && !is_id(heading) && !is_name(heading);
            (None, Vec::new(), table.columns(takes_marks))
        };
        let marks = match wanted {
            Some(wanted) => by_name(table, wanted)?,
            None if platform.is_none() && choices.is_empty() => table.headings.cells.len(),
            None => choose(table, &choices, suite)?,
        };
        if platform == Some(Platform::Moodle) && table.holds_a_scale(marks + 1) {
            let cause = "this assignment is graded on a scale, so Moodle would drop every number; set its type of \
                         grade to Point, and download the worksheet again";
            return Err(table.error_at(&table.headings, cause));
        }
        // `Grade` may be the whole course's, beside `Lab 1: Loops`.
        let rivals = table.columns(|heading| leads_with(heading, suite));
        if wanted.is_none()
            && platform.is_none()
            && !choices.is_empty()
            && !rivals.is_empty()
            && !mentions(table.headings.get(marks), suite)
        {
            return Err(which(table, &[rivals, vec![marks]].concat()));
        }
        let mut names =
            table.columns(|heading| is_name(heading) || (platform.is_some() && heading == "Student"));
        let mut ids = [keys.clone(), table.columns(is_id)].concat();
        ids.retain(|column| !names.contains(column));
        if ids.contains(&marks) || names.contains(&marks) {
            let column = quoted(table.headings.get(marks));
            let cause = format!("the column {column} says who a student is; it cannot take marks");
            return Err(table.error_at(&table.headings, cause));
        }
        // A platform writes these headings in other languages too.
        if names.is_empty() {
            names.extend(moodle.and_then(|moodle| moodle.name));
        }
        let ids = indexmap::IndexSet::<usize>::from_iter(ids).into_iter().collect();
        let groups = table.group_columns(moodle);
        let mut layout = Self { platform, keys, ids, names, groups, marks, maximum: None, moodle };
        layout.maximum = layout.find_maximum(table).filter(|most| !most.is_zero());
        Ok(layout)
    }

    /// What a row holds in a column of ids.
    pub fn id<'a>(&self, row: &'a Row, column: usize) -> &'a str {
        match self.moodle {
            Some(moodle) if column == moodle.identifier => moodle.id(row),
            _ => row.get(column),
        }
    }

    /// A first name or a surname alone is no id.
    pub fn full_name(&self) -> Option<&usize> {
        self.names.first().filter(|_| self.names.len() == 1)
    }

    /// Canvas keeps maxima and posting rules in rows of their own.
    pub fn is_student(&self, row: &Row) -> bool {
        let lacks_id = self.platform == Some(Platform::Canvas)
            && self.ids.iter().all(|&column| row.get(column).is_empty());
        !is_maxima(row) && !lacks_id
    }

    fn find_maximum(&self, table: &Table) -> Option<Points> {
        let heading = table.headings.get(self.marks);
        let in_column =
            |column: Option<usize>| table.rows.iter().find_map(|row| number(row.get(column?)).ok());
        let named = |names: &[&str]| table.column(names).ok().flatten();
        let mut maxima = table.rows.iter().filter(|row| !self.is_student(row));
        maxima.find_map(|row| number(row.get(self.marks)).ok()).or_else(|| match self.platform {
            Some(Platform::Canvas) => None,
            Some(Platform::Moodle) => in_column(table.moodle_maximum(self.moodle?, self.marks)),
            Some(Platform::Blackboard) => {
                let (_, inside) = heading.rsplit_once('[')?;
                inside.split([' ', ':', ']']).find_map(|word| number(word).ok())
            }
            Some(Platform::Gradescope) => {
                in_column(named(&[&normalize_heading(&format!("{heading} max points")), "maxpoints"]))
            }
            None => out_of(heading)
                .map(|parts| parts.1)
                .or_else(|| in_column(named(&["max", "maximum", "maxpoints", "outof"]))),
        })
    }
}

fn is_maxima(row: &Row) -> bool {
    row.get(0).contains("Points Possible")
}

fn by_name(table: &Table, wanted: &str) -> Result<usize, InputError> {
    let exact = table.columns(|heading| heading == wanted.trim());
    let loose = table.columns(|heading| {
        !heading.is_empty() && normalize_heading(title(heading)) == normalize_heading(wanted)
    });
    match &(if exact.is_empty() { loose } else { exact })[..] {
        [column] => Ok(*column),
        [] => {
            Err(table.error_at(&table.headings, unknown("column", wanted, table.headings.texts().map(title))))
        }
        several => Err(which(table, several)),
    }
}

/// The only choice, or else the only one that has the suite's name, or else the only one that mentions it.
fn choose(table: &Table, choices: &[usize], suite: &str) -> Result<usize, InputError> {
    let those = |test: fn(&str, &str) -> bool| -> Vec<usize> {
        choices.iter().copied().filter(|&column| test(title(table.headings.get(column)), suite)).collect()
    };
    match (choices, &those(is_named)[..], &those(mentions)[..]) {
        ([column], ..) | (_, [column], _) | (.., [column]) => Ok(*column),
        ([], ..) => Err(which(
            table,
            &table.columns(|heading| !heading.is_empty() && !is_id(heading) && !is_name(heading)),
        )),
        _ => Err(which(table, choices)),
    }
}

fn which(table: &Table, columns: &[usize]) -> InputError {
    let headings = quoted_list(columns.iter().map(|&column| table.headings.get(column)), 12);
    let among = match columns {
        [] => "the sheet has no column that could hold them".into(),
        _ => format!("give --column with one of {headings}"),
    };
    table.error_at(&table.headings, format!("cannot tell which column takes the marks; {among}"))
}

/// "z123 (Example, Ada)"
pub fn known_as(layout: &Columns, joined: &[usize], row: &Row) -> String {
    let mut ids = joined.iter().chain(&layout.ids).map(|&column| layout.id(row, column)).chain(row.texts());
    let id = ids.find(|id| !id.is_empty()).unwrap_or_default();
    let names =
        layout.names.iter().map(|&column| row.get(column)).filter(|name| !name.is_empty() && *name != id);
    match names.collect::<Vec<_>>().join(" ") {
        name if name.is_empty() => escape_control(id),
        name => escape_control(format!("{id} ({name})")),
    }
}
