//! A sheet that says who is in which team: the file of `--teams`, or a roster or worksheet with a column of groups.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::names::slug;
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::marks::results::{Person, Platform, Student};
use crate::records::table::{GITHUB_HEADING, Row, Table, is_blank, is_id, is_name, normalize_heading};

/// Normalized headings, best first.
const TEAM_HEADINGS: &[&str] = &[
    "team",
    "teamname",
    "groupname",
    "group",
    "groupcode",
    "teamnumber",
    "teamno",
    "teamid",
    "groupnumber",
    "groupno",
    "groupid",
    "pair",
    "gruppe",
    "groupe",
    "équipe",
    "grupo",
    "equipo",
    "gruppo",
    "groep",
];
/// A number up to this, in a column that does not name the class, may be just the number of a row.
const MOST_ROWS: u16 = 5000;

/// One student's row.
pub struct Listed<'a> {
    pub table: &'a Table,
    pub row: &'a Row,
    /// Their id, and every other that the row has.
    pub person: Person,
    /// `None` for someone who works alone.
    pub team: Option<String>,
    /// Their username, in the roster of GitHub Classroom.
    pub github: Option<&'a str>,
    /// The submission that counts for their team, if the row says.
    pub counts: Option<&'a str>,
}

impl Listed<'_> {
    /// Whether its team is a group of GitHub Classroom, and not one that staff wrote beside a username.
    pub fn is_from_classroom(&self) -> bool {
        self.github.is_some() && self.table.headings.texts().any(|heading| heading == "group_name")
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        self.table.error_at(self.row, cause)
    }
}

/// The file of `--teams`. `known` has every id and name of the class and the gradebook.
pub fn given<'a>(table: &'a Table, known: &HashSet<&str>) -> Result<Vec<Listed<'a>>, InputError> {
    let team = match table.column(TEAM_HEADINGS)? {
        None if table.is_from_classroom() => None,
        None => Some(*table.group_columns(table.worksheet).last().ok_or_else(|| table.lacks("team"))?),
        team => team,
    };
    let id = id_column(table, known).ok_or_else(|| table.lacks("student"))?;
    let counts = table.column(&["submission"])?;
    table.require_values([id].into_iter().chain(team).chain(counts))?;
    let mut all = Vec::new();
    for row in &table.rows {
        let mut listed = read_row(table, row, id, team);
        listed.counts = counts.map(|column| row.get(column)).filter(|id| !is_blank(id));
        match &listed.team {
            Some(team) if listed.person.id.is_empty() => {
                return Err(listed.error(format!("this row has the team {}, and no student", quoted(team))));
            }
            None if listed.person.id.is_empty() => {}
            _ => all.push(listed),
        }
    }
    Ok(all)
}

/// What a sheet that was given for another purpose says about teams, once for each column that may hold them.
pub fn stated<'a>(table: &'a Table, known: &HashSet<&str>) -> Vec<Vec<Listed<'a>>> {
    let mut columns: Vec<Option<usize>> = table.team_columns().into_iter().map(Some).collect();
    if columns.is_empty() && table.is_from_classroom() {
        columns.push(None);
    }
    let Some(id) = id_column(table, known) else { return Vec::new() };
    let listing = |team| {
        let rows = table.rows.iter().map(|row| read_row(table, row, id, team));
        rows.filter(|listed| !listed.person.id.is_empty()).collect()
    };
    columns.into_iter().map(listing).collect()
}

/// `Red` and `red` are more likely one team than two, but a guess would decide marks.
pub fn refuse_two_spellings(listing: &[Listed]) -> Result<(), InputError> {
    let mut spellings = HashMap::new();
    for listed in listing {
        let Some(team) = &listed.team else { continue };
        let (first, line) = *spellings.entry(slug(team)).or_insert((team, listed.row.line));
        if first != team && team.contains(char::is_alphanumeric) {
            return Err(listed.error(format!(
                "the team {} is spelt {} on line {line}; spell it one way, or give two teams names that differ more",
                quoted(team),
                quoted(first)
            )));
        }
    }
    Ok(())
}

fn id_columns(table: &Table) -> Vec<usize> {
    table.columns(|heading| is_id(heading) && normalize_heading(heading) != "submission")
}

/// The one headed `student`, unless it names nobody. Otherwise the one that names most of the class.
fn id_column(table: &Table, known: &HashSet<&str>) -> Option<usize> {
    let headed = |name: &str| table.columns(|heading| normalize_heading(heading) == name).first().copied();
    // A roster of GitHub Classroom has the course's own id for each username.
    if table.is_from_classroom() {
        let is_own = |column: &usize| Some(*column) != headed(GITHUB_HEADING);
        let own = headed("student").or(headed("identifier")).or(id_columns(table).into_iter().find(is_own));
        return own.or(headed(GITHUB_HEADING));
    }
    if let Some(worksheet) = table.worksheet {
        return Some(worksheet.identifier);
    }
    let rank = |&column: &usize| {
        let count = table.rows.iter().filter(|row| known.contains(row.get(column))).count();
        let is_student = Some(column) == headed("student");
        let is_name = is_name(table.headings.get(column));
        let counts_rows = (1..).zip(&table.rows).all(|(number, row)| row.get(column) == number.to_string());
        (is_student && count > 0, !counts_rows, !is_name && count > 0, count, is_student, !is_name)
    };
    let names = table.columns(is_name);
    let names = names.iter().copied().filter(|_| names.len() == 1);
    id_columns(table).into_iter().chain(names).rev().max_by_key(rank)
}

fn read_row<'a>(table: &'a Table, row: &'a Row, id_column: usize, team: Option<usize>) -> Listed<'a> {
    let filled = |column: usize| Some(row.get(column)).filter(|text| !text.is_empty());
    let (github, worksheet) = (table.github_username(row), table.worksheet);
    let id = match worksheet {
        Some(worksheet) => worksheet.id(row),
        None => filled(id_column).or(github).unwrap_or_default(),
    };
    let others = id_columns(table).into_iter().filter_map(filled);
    let others =
        others.filter(|other| *other != id && !other.parse::<u16>().is_ok_and(|row| row <= MOST_ROWS));
    let mut names = table.columns(is_name);
    names.extend(worksheet.and_then(|worksheet| worksheet.name).filter(|_| names.is_empty()));
    let name = names.into_iter().filter_map(filled).collect::<Vec<_>>().join(" ");
    let student = Student {
        platform: worksheet.map(|_| Platform::Moodle),
        name: Some(name).filter(|name| !name.is_empty() && name != id),
        other_ids: others.map(String::from).collect(),
        ..Student::default()
    };
    // Blackboard's code for a group is its name, with this for each space.
    let team = team
        .map(|column| row.get(column))
        .filter(|team| !is_blank(team))
        .map(|team| team.replace("_gc_", " ").nfc().collect());
    Listed {
        table,
        row,
        person: Person { id: id.into(), student, handed_in: None },
        team,
        github,
        counts: None,
    }
}
