//! Which submission a row of somebody's sheet is about.

use std::collections::{BTreeSet, HashMap};

use super::gradebook::Gradebook;
use super::table::{MoodleColumns, Owner, Row, Table, fuzzy_key, is_id, is_name, normalize_heading};
use super::teams::Teams;
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, quoted};
use crate::marks::results::{Member, Person, Who};

/// Every id that a student or a team goes by, in the download, the teams or the gradebook.
pub struct StudentIndex<'a> {
    /// An empty set is a student who handed nothing in. A team goes by the first of its submissions.
    submissions: HashMap<&'a str, BTreeSet<Who<'a>>>,
    /// What the gradebook calls both a student with a submission and one without.
    shared: BTreeSet<&'a str>,
    by_loose_form: HashMap<String, &'a str>,
    /// The name on each submission's folder, if it came from Moodle.
    moodle_names: HashMap<&'a str, &'a str>,
    pub teams: &'a Teams,
    /// Whether the class is one shard, so that most rows are about others.
    pub is_shard: bool,
}

pub enum Lookup<'a> {
    Submission(Who<'a>),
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
    pub fn new(
        class: &'a [Person],
        teams: &'a Teams,
        gradebook: Option<&'a Gradebook>,
        is_shard: bool,
    ) -> Self {
        let (mut submissions, mut by_loose_form) = (HashMap::<_, BTreeSet<_>>::new(), HashMap::new());
        for (alias, who) in
            teams.aliases(class).into_iter().chain(gradebook.into_iter().flat_map(Gradebook::aliases))
        {
            submissions.entry(alias).or_default().extend(who.map(|who| teams.canonical(who)));
            if who.is_some() {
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
        Self { submissions, shared, by_loose_form, moodle_names, teams, is_shard }
    }

    /// Of the columns that may name a student, takes the one that names most of this class.
    pub fn for_sheet(&'a self, table: &'a Table) -> Result<SheetIndex<'a>, InputError> {
        let sheet = self.choose_column(table)?;
        table.require_values([sheet.column])?;
        Ok(sheet)
    }

    fn choose_column(&'a self, table: &'a Table) -> Result<SheetIndex<'a>, InputError> {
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
        let mut columns: Vec<usize> = columns.collect();
        // Beside a column of students, one of groups may be no more than their classes.
        if columns.is_empty() {
            columns = table.group_columns(None);
        }
        let known = |sheet: &SheetIndex| {
            table.rows.iter().filter(|row| self.submissions.contains_key(sheet.text(row))).count()
        };
        let mut choices: Vec<_> = columns
            .into_iter()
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
            // A sheet may name a student on some rows, and a team on others.
            _ if row.get(self.column).is_empty() => {
                self.table.group_columns(None).first().map_or("", |&column| row.get(column))
            }
            _ => row.get(self.column),
        }
    }

    pub fn look_up(&self, row: &Row) -> Result<Lookup<'a>, InputError> {
        let id = self.text(row);
        let StudentIndex { submissions, shared, by_loose_form, moodle_names, teams, is_shard } =
            self.students;
        if let Some(&submission) = self.team_on_line.get(&row.line) {
            return Ok(Lookup::Submission(teams.participant(submission, id)));
        }
        let worksheet = self.moodle.filter(|moodle| moodle.identifier == self.column);
        let is_someone_else = |who: Who| {
            let Some(worksheet) = worksheet else { return false };
            // A participant's number is never a team's, though the two may be equal.
            if let Some(team) = teams.of_submission(who.submission) {
                let is_theirs = |member: &Member| {
                    [&member.participant, &member.submission]
                        .into_iter()
                        .flatten()
                        .chain([&member.id])
                        .any(|own| own == id)
                };
                return !team.record.members.iter().any(is_theirs);
            }
            self.team_on_line.values().any(|team| *team == who.submission)
                || self.table.is_someone_else(
                    row,
                    worksheet.name.as_slice(),
                    moodle_names.get(who.submission).copied(),
                )
        };
        let refuse = |cause: &str| Err(self.table.error_at(row, format!("{} {cause}", quoted(id))));
        let Some(found) = submissions.get(id) else {
            let near = by_loose_form.get(&fuzzy_key(id)).copied();
            return Ok(if *is_shard { Lookup::Absent } else { Lookup::Unknown(near) });
        };
        let is_a_team = |who: &Who| {
            who.member.is_none()
                && teams
                    .of_submission(who.submission)
                    .is_some_and(|team| team.named.iter().any(|own| own == id))
        };
        match &found.iter().copied().filter(|who| !is_someone_else(*who)).collect::<Vec<_>>()[..] {
            [] if found.is_empty() => Ok(Lookup::Absent),
            [] => Ok(Lookup::Unknown(None)),
            [_] if shared.contains(id) => refuse("fits several students of the gradebook; use another id"),
            &[who] => Ok(Lookup::Submission(who)),
            several if several.iter().any(is_a_team) => refuse(
                "may be a team or one student; write the team's name, or another id of the student, such as their email address",
            ),
            several => {
                let ids: Vec<&str> = several.iter().map(|who| who.member.unwrap_or(who.submission)).collect();
                refuse(&format!("may be any of the submissions {}; use another id", abbreviate_list(&ids, 4)))
            }
        }
    }
}
