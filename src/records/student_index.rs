//! Which submission a row of somebody's sheet is about.

use std::collections::{BTreeSet, HashMap};

use super::gradebook::Gradebook;
use super::table::{MoodleColumns, Owner, Row, Table, fuzzy_key, is_id, is_name, normalize_heading};
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, quoted};
use crate::marks::results::Person;

/// Every id that a student goes by, in the download or in the gradebook.
pub struct StudentIndex<'a> {
    /// An empty set is a student of the gradebook who handed nothing in.
    submissions: HashMap<&'a str, BTreeSet<&'a str>>,
    /// What the gradebook calls both a student with a submission and one without.
    shared: BTreeSet<&'a str>,
    by_loose_form: HashMap<String, &'a str>,
    /// The name on each submission's folder, if it came from Moodle.
    moodle_names: HashMap<&'a str, &'a str>,
    /// The submissions that the gradebook shows to be a team's.
    teams: BTreeSet<&'a str>,
    /// Whether the class is one shard, so that most rows are about others.
    pub is_shard: bool,
}

pub enum Lookup<'a> {
    Submission(&'a str),
    /// Known to have no submission here.
    Absent,
    /// With the id that it nearly is, if there is one.
    Unknown(Option<&'a str>),
}

/// The rows of one sheet, and how they name students.
#[derive(Clone)]
pub struct SheetIndex<'a> {
    students: &'a StudentIndex<'a>,
    table: &'a Table,
    column: usize,
    moodle: Option<MoodleColumns>,
    /// In a Moodle worksheet that lists groups: the team's submission for each line.
    team_on_line: HashMap<usize, &'a str>,
}

impl<'a> StudentIndex<'a> {
    pub fn new(class: &'a [Person], gradebook: Option<&'a Gradebook>, is_shard: bool) -> Self {
        let own = class.iter().flat_map(|person| {
            person.ids().chain(person.student.name.as_deref()).map(|alias| (alias, Some(person.id.as_str())))
        });
        let (mut submissions, mut by_loose_form) = (HashMap::<_, BTreeSet<_>>::new(), HashMap::new());
        for (alias, submission) in own.chain(gradebook.into_iter().flat_map(Gradebook::aliases)) {
            submissions.entry(alias).or_default().extend(submission);
            if submission.is_some() {
                by_loose_form.entry(fuzzy_key(alias)).or_insert(alias);
            }
        }
        let listed = |has_submission: bool| -> BTreeSet<&str> {
            let aliases = gradebook.into_iter().flat_map(Gradebook::aliases);
            aliases
                .filter(|(_, submission)| submission.is_some() == has_submission)
                .map(|(alias, _)| alias)
                .collect()
        };
        let mut shared = &listed(true) & &listed(false);
        class.iter().for_each(|person| _ = shared.remove(&*person.id));
        submissions.remove("");
        by_loose_form.remove("");
        let moodle_names =
            class.iter().filter_map(|person| Some((&*person.id, person.moodle_name()?))).collect();
        let is_team = |id: &&str| gradebook.is_some_and(|gradebook| gradebook.is_team(id));
        let teams = class.iter().map(|person| &*person.id).filter(is_team).collect();
        Self { submissions, shared, by_loose_form, moodle_names, teams, is_shard }
    }

    /// Of the columns that may name a student, takes the one that names most of this class.
    pub fn for_sheet(&'a self, table: &'a Table) -> Result<SheetIndex<'a>, InputError> {
        let moodle = table.moodle();
        if let Some(worksheet) = moodle
            && let team_on_line = self.teams_in(table, worksheet)
            && !team_on_line.is_empty()
        {
            let column = worksheet.identifier;
            return Ok(SheetIndex { students: self, table, column, moodle, team_on_line });
        }
        let columns = moodle.map(|moodle| moodle.identifier).into_iter();
        let columns = columns.chain(table.columns(is_id)).chain(table.columns(is_name));
        let known = |sheet: &SheetIndex| {
            table.rows.iter().filter(|row| self.submissions.contains_key(sheet.text(row))).count()
        };
        let mut choices: Vec<_> = columns
            .map(|column| SheetIndex { students: self, table, column, moodle, team_on_line: HashMap::new() })
            .collect();
        choices.sort_by_cached_key(|sheet| std::cmp::Reverse(known(sheet)));
        let best = choices.first().ok_or_else(|| table.lacks("student"))?.clone();
        if moodle.is_some_and(|moodle| moodle.identifier == best.column) {
            return Ok(best);
        }
        // A column of row numbers can pass for one of ids.
        let is_rival = |other: &&SheetIndex| {
            let found = |sheet: &SheetIndex, row| self.submissions.get(sheet.text(row));
            let mut pairs = table.rows.iter().filter_map(|row| found(&best, row).zip(found(other, row)));
            pairs.any(|(one, other)| one != other && one.is_disjoint(other))
        };
        let is_student =
            |sheet: &&SheetIndex| normalize_heading(table.headings.get(sheet.column)) == "student";
        let rivals = || choices.iter().filter(is_rival);
        if let Some(student) = rivals().chain([&best]).find(is_student) {
            return Ok(student.clone());
        }
        match rivals().find(|other| known(other) == known(&best)) {
            Some(other) => {
                let [one, other] =
                    [best.column, other.column].map(|column| quoted(table.headings.get(column)));
                let cause = format!(
                    "{one} and {other} name different students; rename the right column to `student`"
                );
                Err(table.error_at(&table.headings, cause))
            }
            None => Ok(best),
        }
    }

    fn teams_in(&self, table: &Table, worksheet: MoodleColumns) -> HashMap<usize, &'a str> {
        let groups = table.group_columns(Some(worksheet));
        // In order of id, so that two folders of one name give the same result on every run.
        let folders = BTreeSet::from_iter(&self.moodle_names);
        let mut team_on_line = HashMap::new();
        for (&submission, name) in folders {
            if let Owner::Team(members) = table.owner(&groups, name) {
                team_on_line.extend(members.into_iter().map(|row| (table.rows[row].line, submission)));
            }
        }
        team_on_line
    }

    /// The id that a mistyped one is most like.
    pub fn nearest(&self, id: &str) -> Option<&str> {
        let present = self.submissions.iter().filter(|(_, submissions)| !submissions.is_empty());
        present.map(|(alias, _)| *alias).min_by_key(|alias| (strsim::damerau_levenshtein(id, alias), *alias))
    }
}

impl<'a> SheetIndex<'a> {
    pub fn text<'r>(&self, row: &'r Row) -> &'r str {
        match self.moodle {
            Some(moodle) if moodle.identifier == self.column => moodle.id(row),
            _ => row.get(self.column),
        }
    }

    pub fn look_up(&self, row: &Row) -> Result<Lookup<'a>, InputError> {
        let id = self.text(row);
        let StudentIndex { submissions, shared, by_loose_form, moodle_names, teams, is_shard } =
            self.students;
        if let Some(team) = self.team_on_line.get(&row.line) {
            return Ok(Lookup::Submission(team));
        }
        let worksheet = self.moodle.filter(|moodle| moodle.identifier == self.column);
        let is_someone_else = |submission: &str| {
            let Some(worksheet) = worksheet else { return false };
            self.team_on_line.values().any(|team| *team == submission)
                || self.table.is_someone_else(
                    row,
                    worksheet.name.as_slice(),
                    moodle_names.get(submission).copied(),
                )
        };
        // A participant's number is never a team's, though the two may be equal.
        let names_a_member = |team: &str| {
            teams.contains(team)
                && (worksheet.is_some() || (id != team && moodle_names.get(team) != Some(&id)))
        };
        let refuse = |cause: &str| Err(self.table.error_at(row, format!("{} {cause}", quoted(id))));
        match submissions.get(id).map(|found| found.iter().copied().collect::<Vec<_>>()).as_deref() {
            Some(&[submission]) if is_someone_else(submission) => Ok(Lookup::Unknown(None)),
            Some(found) if found.iter().any(|submission| names_a_member(submission)) => {
                refuse("may be one member of a team, and a team has one mark; write the team's name instead")
            }
            Some(&[_]) if shared.contains(id) => {
                refuse("fits several students of the gradebook; use another id")
            }
            Some(&[submission]) => Ok(Lookup::Submission(submission)),
            Some([]) => Ok(Lookup::Absent),
            Some(several) => refuse(&format!(
                "may be any of the submissions {}; use another id",
                abbreviate_list(several, 4)
            )),
            None if *is_shard => Ok(Lookup::Absent),
            None => Ok(Lookup::Unknown(by_loose_form.get(&fuzzy_key(id)).copied())),
        }
    }
}
