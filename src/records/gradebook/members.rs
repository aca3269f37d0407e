//! The rows of the members of teams.

use std::collections::{HashMap, HashSet};

use super::Gradebook;
use super::join::Join;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, quoted_list};
use crate::marks::results::{Person, Platform, TeamRecord};
use crate::records::table::{fuzzy_key, normalize_heading};

impl Gradebook {
    /// The index of each person's row, if just one is theirs.
    pub fn find_rows(&self, people: &[Person]) -> Result<Vec<Option<usize>>, InputError> {
        self.join(people).rows_of_students()
    }

    /// The index of the row that each submission's own id is on.
    pub fn rows_of_submissions(&self) -> HashMap<&str, usize> {
        self.joined.rows.iter().map(|(row, id)| (&**id, *row)).collect()
    }

    /// What a row calls its student, and their participant number if this is Moodle's worksheet.
    pub fn name_and_participant(&self, row: usize) -> (Option<String>, Option<String>) {
        let row = &self.table.rows[row];
        let names = self.layout.names.iter().map(|&column| row.get(column)).filter(|name| !name.is_empty());
        let name = Some(names.collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty());
        (name, self.table.worksheet.map(|worksheet| worksheet.id(row).into()))
    }

    /// Puts each team on its members' rows, which are given by index.
    pub fn seat<'a>(&mut self, teams: impl Iterator<Item = (&'a TeamRecord, &'a [Option<usize>])>) {
        let mut teams: Vec<_> = teams.collect();
        let on_rows = self.rows_of_submissions();
        // A sheet with a row for each team, and none for its members, is filled as it is.
        teams.retain(|(team, rows)| {
            rows.iter().any(Option::is_some) || !team.submissions.iter().any(|id| on_rows.contains_key(&**id))
        });
        if teams.is_empty() {
            return;
        }
        let of_teams: HashSet<&String> = teams.iter().flat_map(|(team, _)| &team.submissions).collect();
        self.joined.rows.retain(|_, id| !of_teams.contains(id));
        self.joined.strays.retain(|id| !of_teams.contains(id));
        self.joined.remarks.retain(|(id, _)| !of_teams.contains(id));
        let resemblances = self.join(&[]).resemblances(&self.joined.columns);
        for (team, rows) in teams {
            for (member, row) in team.members.iter().zip(rows) {
                if let Some(row) = row.filter(|row| !self.joined.rows.contains_key(row)) {
                    self.joined.rows.insert(row, team.submissions[0].clone());
                    self.members.insert(row, member.id.clone());
                    continue;
                }
                self.joined.strays.push(member.id.clone());
                if let Some(&(row, column)) = resemblances.get(&fuzzy_key(&member.id)) {
                    let row = &self.table.rows[row];
                    let words = format!(
                        "The team member {} may be the student on line {}, whose {} is {}; their mark was not entered.",
                        quoted(&member.id),
                        row.line,
                        quoted(self.table.headings.get(column)),
                        quoted(row.get(column)),
                    );
                    self.joined.remarks.push((member.id.clone(), words));
                }
            }
        }
    }

    /// Canvas names a group's work after the group and gives it one member's id. It lists the others nowhere.
    pub fn remark_on_canvas_groups(&mut self, class: &[Person]) {
        if self.layout.platform != Some(Platform::Canvas) {
            return;
        }
        let on_rows = self.rows_of_submissions();
        let is_a_groups = |person: &&Person| {
            let Some(&row) = on_rows.get(&*person.id).filter(|row| !self.members.contains_key(row)) else {
                return false;
            };
            let (Some(on_file), (Some(on_row), _)) = (&person.student.name, self.name_and_participant(row))
            else {
                return false;
            };
            // Canvas may drop the letters that are not ASCII.
            let ascii = |text: &str| normalize_heading(text).replace(|letter: char| !letter.is_ascii(), "");
            person.student.platform == Some(Platform::Canvas)
                && !on_row
                    .split([' ', ','])
                    .filter(|word| !word.is_empty())
                    .any(|word| ascii(on_file).contains(&ascii(word)))
        };
        let names: Vec<&String> =
            class.iter().filter(is_a_groups).flat_map(|one| &one.student.name).collect();
        if !names.is_empty() {
            let words = format!(
                "The work named {} may be a group's, and the mark is on one member's row only. Give --teams to reach the others.",
                quoted_list(names, 6)
            );
            self.joined.remarks.push((String::new(), words));
        }
    }

    fn join<'a>(&'a self, class: &'a [Person]) -> Join<'a> {
        Join { table: &self.table, layout: &self.layout, class }
    }
}
