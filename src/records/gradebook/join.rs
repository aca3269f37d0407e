//! Finding each submission's row. Ids are text, and only an exact match counts.

use std::collections::{BTreeMap, HashMap};

use super::layout::{Columns, known_as};
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, quoted, quoted_list};
use crate::marks::results::Person;
use crate::records::table::{Owner, Row, Table, fuzzy_key};

/// A number up to this may be a mark as well as an id.
const MOST_MARKS: u16 = 200;

pub struct Joined {
    /// The id of the submission on each row, by index of row.
    pub rows: BTreeMap<usize, String>,
    /// The columns that were joined on.
    pub columns: Vec<usize>,
    pub strays: Vec<String>,
    /// Each with the id of a submission that it is about.
    pub remarks: Vec<(String, String)>,
}

pub struct Join<'a> {
    pub table: &'a Table,
    pub layout: &'a Columns,
    pub class: &'a [Person],
}

impl Join<'_> {
    pub fn run(&self) -> Result<Joined, InputError> {
        let is_native = self.layout.platform.is_some()
            && self.class.iter().any(|person| person.student.platform == self.layout.platform);
        let columns = if is_native { self.layout.keys.clone() } else { Vec::from_iter(self.best_column()?) };
        let by_column: Vec<_> = columns.iter().map(|&column| self.matches(column)).collect();
        let mut claims = BTreeMap::<usize, Vec<&Person>>::new();
        let mut remarks = Vec::new();
        let mut resemblances = None;
        for (index, person) in self.class.iter().enumerate() {
            // A team's folder is given to its members later, and its number is nobody's.
            if let Some(name) = person.moodle_name()
                && let Owner::Team(_) = self.table.owner(&self.layout.groups, name)
            {
                continue;
            }
            let mut remark = |words: String| remarks.push((person.id.clone(), words));
            let id = quoted(&person.id);
            match by_column.iter().map(|matches| &matches[index][..]).find(|rows| !rows.is_empty()) {
                Some(&[row])
                    if self.table.is_someone_else(
                        &self.table.rows[row],
                        &self.layout.names,
                        person.moodle_name(),
                    ) =>
                {
                    remark(format!(
                        "The submission {id} is from {}, but that number is {} in the gradebook; its mark was not entered.",
                        quoted(person.student.name.as_deref().unwrap_or_default()),
                        self.place(row)
                    ))
                }
                Some(&[row]) => claims.entry(row).or_default().push(person),
                Some(rows) => remark(format!(
                    "The submission {id} fits several rows, {}; its mark was not entered.",
                    abbreviate_list(&rows.iter().map(|&row| self.place(row)).collect::<Vec<_>>(), 4)
                )),
                None => {
                    let known = resemblances.get_or_insert_with(|| self.resemblances(&columns));
                    if let Some(&(row, column)) = person.ids().find_map(|id| known.get(&fuzzy_key(id))) {
                        remark(format!(
                            "The submission {id} may be the student on line {}, whose {} is {}; its mark was not entered.",
                            self.table.rows[row].line,
                            quoted(self.table.headings.get(column)),
                            quoted(self.table.rows[row].get(column)),
                        ));
                    }
                }
            }
        }
        let mut rows = BTreeMap::new();
        for (row, people) in claims {
            match people[..] {
                [person] => _ = rows.insert(row, person.id.clone()),
                _ => remarks.push((
                    people[0].id.clone(),
                    format!(
                        "The submissions {} all fit {}; no mark was entered.",
                        quoted_list(people.iter().map(|person| &person.id), 4),
                        self.place(row)
                    ),
                )),
            }
        }
        let placed: std::collections::HashSet<&String> = rows.values().collect();
        let strays =
            self.class.iter().map(|person| person.id.clone()).filter(|id| !placed.contains(id)).collect();
        Ok(Joined { rows, columns, strays, remarks })
    }

    /// The one row of each of these people, who are students and not submissions. Any id of theirs will do.
    pub fn rows_of_students(&self) -> Result<Vec<Option<usize>>, InputError> {
        let is_native = self.layout.platform.is_some()
            && self.class.iter().all(|person| person.student.platform == self.layout.platform);
        let best = if is_native { self.layout.keys.first().copied() } else { self.best_column()? };
        let columns = best.iter().chain(&self.layout.ids).chain(self.layout.full_name());
        let by_column: Vec<_> = columns.map(|&column| self.matches(column)).collect();
        let row = |index: usize| match by_column
            .iter()
            .map(|rows| &rows[index][..])
            .find(|rows| !rows.is_empty())
        {
            Some(&[row]) => Some(row),
            _ => None,
        };
        Ok((0..self.class.len()).map(row).collect())
    }

    fn students(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.table.rows.iter().enumerate().filter(|(_, row)| self.layout.is_student(row))
    }

    fn place(&self, row: usize) -> String {
        let row = &self.table.rows[row];
        format!("{} on line {}", quoted(known_as(self.layout, &[], row)), row.line)
    }

    /// For each of the class, the rows that hold one of their ids in this column.
    fn matches(&self, column: usize) -> Vec<Vec<usize>> {
        let mut rows = HashMap::<&str, Vec<usize>>::new();
        for (index, row) in self.students() {
            rows.entry(self.layout.id(row, column)).or_default().push(index);
        }
        rows.remove("");
        // A column that does not say what it holds may hold another assignment's marks.
        let is_doubtful = !self.layout.ids.contains(&column) && !self.layout.names.contains(&column);
        let of = |person: &Person| {
            let could_be_a_mark = |id: &&str| {
                is_doubtful
                    && (!self.layout.ids.is_empty() || person.student.platform.is_some())
                    && id.parse::<u16>().is_ok_and(|number| number <= MOST_MARKS && number.to_string() == *id)
            };
            let mut ids = person.ids().filter(|id| !could_be_a_mark(id));
            ids.find_map(|id| rows.get(id)).cloned().unwrap_or_default()
        };
        self.class.iter().map(of).collect()
    }

    /// The column that names most of the class. One student's number may be another's in
    /// some other column, so the whole class is joined on the one.
    fn best_column(&self) -> Result<Option<usize>, InputError> {
        let labelled = [&self.layout.ids[..], &self.layout.names].concat();
        let teams = self.table.team_columns();
        let others = (0..self.table.headings.cells.len())
            .filter(|column| *column != self.layout.marks && !teams.contains(column));
        let mut found = Vec::new();
        for column in labelled.iter().copied().chain(others.filter(|column| !labelled.contains(column))) {
            let matches = self.matches(column);
            let count = matches.iter().filter(|rows| rows.len() == 1).count();
            found.push(((count, labelled.contains(&column)), column, matches));
        }
        found.sort_by_key(|(rank, ..)| std::cmp::Reverse(*rank));
        let Some((rank, column, matches)) = found.first().filter(|((count, _), ..)| *count > 0) else {
            return Ok(None);
        };
        let disagrees = |others: &[Vec<usize>]| {
            matches
                .iter()
                .zip(others)
                .any(|(one, other)| !one.is_empty() && !other.is_empty() && one != other)
        };
        match found.iter().find(|other| other.0 == *rank && disagrees(&other.2)) {
            Some((_, other, _)) => Err(self.table.error_at(
                &self.table.headings,
                format!(
                    "the submissions' ids fit both {} and {}, on different rows; rename the submissions, or drop a column",
                    quoted(self.table.headings.get(*column)),
                    quoted(self.table.headings.get(*other))
                ),
            )),
            None => Ok(Some(*column)),
        }
    }

    /// The row and column of each id, by its loose form.
    pub fn resemblances(&self, joined: &[usize]) -> HashMap<String, (usize, usize)> {
        let mut known = HashMap::new();
        for &column in joined.iter().chain(&self.layout.ids).chain(&self.layout.names) {
            for (index, row) in self.students() {
                known.entry(fuzzy_key(self.layout.id(row, column))).or_insert((index, column));
            }
        }
        known.remove("");
        known
    }
}
