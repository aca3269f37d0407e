//! Who works with whom, and which submissions are each team's.
//!
//! `--teams` comes first. Then come the teams that a download states, and last the groups of a worksheet or roster.

mod aliases;
mod listing;
mod names;
mod placing;

pub use names::slug;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use listing::Listed;
use names::TeamNames;
use placing::{Placed, Unplaced};

use super::gradebook::Gradebook;
use super::saved::{InputFile, InputKind};
use super::table::Table;
use crate::base::grouping::group_by;
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, escape_control, pluralize, quoted, quoted_list};
use crate::marks::results::{Member, Person, Platform, Student, TeamRecord};

#[derive(Default)]
pub struct Teams {
    /// Those that handed something in.
    pub(super) placed: Vec<Placed>,
    /// Those of `--teams` that did not.
    pub(super) absent: Vec<Placed>,
    /// The index of each submission's team in `placed`.
    by_submission: HashMap<String, usize>,
    /// What a person should look at.
    pub remarks: Vec<String>,
}

impl Teams {
    /// From the files of `--teams`, if there are any, and from what a download states.
    pub fn from_files(files: &[PathBuf], class: &[Person]) -> Result<Self, InputError> {
        let tables = files
            .iter()
            .map(|path| InputFile::read(InputKind::Teams, path)?.table_for(InputKind::Teams, None));
        Self::read(&tables.collect::<Result<Vec<_>, _>>()?, &[], class, None, false)
    }

    /// `given` are the sheets of `--teams`, and `others` are further sheets that may list groups.
    pub(super) fn read(
        given: &[Table],
        others: &[&Table],
        class: &[Person],
        gradebook: Option<&Gradebook>,
        is_shard: bool,
    ) -> Result<Self, InputError> {
        let known = class.iter().flat_map(|person| person.ids().chain(person.student.name.as_deref()));
        let on_rows = gradebook.into_iter().flat_map(Gradebook::aliases).map(|(alias, _)| alias);
        let known: HashSet<&str> = known.chain(on_rows).collect();
        let mut listed = Vec::new();
        for table in given {
            listed.extend(listing::given(table, &known)?);
        }
        listing::refuse_two_spellings(&listed)?;
        let stated: Vec<Vec<Listed>> =
            others.iter().flat_map(|table| listing::stated(table, &known)).collect();
        let names =
            TeamNames::new(stated.iter().flatten().chain(&listed).filter_map(|one| one.team.as_deref()));
        let has_moodle_groups =
            class.iter().any(|person| person.moodle_name().and(names.on(person)).is_some());

        let mut teams = Self::default();
        let mut unplaced =
            Unplaced { people: class.iter().collect(), gradebook, has_moodle_groups, is_shard };
        unplaced.people.sort_by_key(|person| &person.id);
        if !listed.is_empty() {
            teams.add(unplaced.place(&listed, true)?, &mut unplaced);
        }
        teams.add(of_download(&unplaced), &mut unplaced);
        for listing in &stated {
            teams.add(unplaced.place(listing, false)?, &mut unplaced);
        }
        // A worksheet may have found their work under another name.
        let taken = teams.taken_rows();
        teams.absent.retain(|team| !team.rows.iter().all(|row| row.is_some_and(|row| taken.contains(&row))));
        if !is_shard && !given.is_empty() {
            teams.remark(&listed, &unplaced.people);
        }
        Ok(teams)
    }

    pub fn are_teammates(&self, submission: &str, other: &str) -> bool {
        self.by_submission.get(submission).is_some_and(|team| Some(team) == self.by_submission.get(other))
    }

    pub(super) fn of_submission(&self, id: &str) -> Option<&Placed> {
        self.placed.get(*self.by_submission.get(id)?)
    }

    pub(super) fn records(&self) -> Vec<TeamRecord> {
        self.placed.iter().map(|team| team.record.clone()).collect()
    }

    fn taken_rows(&self) -> HashSet<usize> {
        self.placed.iter().flat_map(|team| &team.rows).flatten().copied().collect()
    }

    /// A student who has a team already stays in it.
    fn add(&mut self, teams: Vec<Placed>, unplaced: &mut Unplaced) {
        let taken = self.taken_rows();
        for mut team in teams {
            let members = std::mem::take(&mut team.record.members).into_iter().zip(team.rows);
            (team.record.members, team.rows) =
                members.filter(|(_, row)| row.is_none_or(|row| !taken.contains(&row))).unzip();
            if team.record.submissions.is_empty() {
                self.absent.push(team);
            } else if !team.record.members.is_empty() {
                for id in &team.record.submissions {
                    log::debug!("{id}: this is the work of {}", member_ids(&team.record));
                    self.by_submission.insert(id.clone(), self.placed.len());
                }
                self.placed.push(team);
            }
        }
        unplaced.people.retain(|person| !self.by_submission.contains_key(&person.id));
    }

    fn remark(&mut self, listed: &[Listed], unplaced: &[&Person]) {
        if listed.iter().all(|one| one.team.is_none() && one.github.is_none()) {
            return self.remarks.push("The --teams file puts nobody in a team.".into());
        }
        let described = |Placed { record: team, .. }: &Placed| {
            format!("{} ({})", quoted(team.name.as_deref().unwrap_or_default()), member_ids(team))
        };
        if let absent @ [_, ..] = &self.absent.iter().map(described).collect::<Vec<_>>()[..] {
            self.remarks.push(escape_control(format!(
                "No submission was found for {} of --teams, whose members get no mark: {}.",
                pluralize(absent.len(), "team"),
                abbreviate_list(absent, 20)
            )));
        }
        let alone: HashSet<&str> =
            listed.iter().filter(|one| one.team.is_none()).flat_map(|one| one.person.ids()).collect();
        let strays = unplaced.iter().filter(|person| !person.ids().any(|id| alone.contains(id)));
        if let strays @ [_, ..] = &strays.map(|person| &person.id).collect::<Vec<_>>()[..] {
            self.remarks.push(escape_control(format!(
                "No student or team of --teams fits {}, so each is marked as one person's work: {}.",
                pluralize(strays.len(), "submission"),
                quoted_list(strays, 20)
            )));
        }
    }
}

fn member_ids(team: &TeamRecord) -> String {
    abbreviate_list(&team.members.iter().map(|member| &member.id).collect::<Vec<_>>(), 8)
}

/// The people whom a download shows to have handed in one thing together.
fn of_download(unplaced: &Unplaced) -> Vec<Placed> {
    let on_rows = unplaced.gradebook.map(Gradebook::rows_of_submissions).unwrap_or_default();
    let mut by_team: BTreeMap<_, Vec<&Person>> =
        group_by(unplaced.people.iter().copied(), |person| person.student.team.clone());
    by_team.retain(|team, people| team.is_some() && people.len() > 1);
    let team = |(name, people): (Option<String>, Vec<&Person>)| {
        let is_named = |person: &Person| {
            person.student.platform == Some(Platform::Canvas) && person.student.name == name
        };
        let member = |person: &&Person| Member {
            id: person.id.clone(),
            student: Student {
                name: person.student.name.clone().filter(|_| !is_named(person)),
                other_ids: person.student.other_ids.clone(),
                ..Student::default()
            },
            submission: Some(person.id.clone()),
            ..Member::default()
        };
        let ids = || people.iter().map(|person| person.id.clone());
        Placed {
            rows: ids().map(|id| on_rows.get(&*id).copied()).collect(),
            named: people.iter().filter(|person| is_named(person)).map(|person| person.id.clone()).collect(),
            record: TeamRecord {
                submissions: ids().collect(),
                members: people.iter().map(member).collect(),
                name: name.clone(),
                is_chosen: false,
                is_undecided: false,
            },
        }
    };
    by_team.into_iter().map(team).collect()
}
