//! Finding the submissions of the teams that one sheet lists.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::listing::Listed;
use super::names::{TeamNames, owners};
use crate::base::input_error::InputError;
use crate::base::text::{quoted, quoted_list};
use crate::marks::results::{Member, Person, Platform, Student, TeamRecord};
use crate::records::gradebook::Gradebook;
use crate::records::table::fuzzy_key;

/// The submissions that have no team yet.
pub struct Unplaced<'a> {
    pub people: Vec<&'a Person>,
    pub gradebook: Option<&'a Gradebook>,
    /// If so, the number on a folder may be a group's, and does not by itself name a participant.
    pub has_moodle_groups: bool,
    pub is_shard: bool,
}

/// A team, with what only the reading of sheets needs to know about it.
pub struct Placed {
    pub record: TeamRecord,
    /// Each member's row of the gradebook, by index.
    pub rows: Vec<Option<usize>>,
    /// The submissions that bear the team's name.
    pub named: Vec<String>,
}

/// A student of the sheet, and what is theirs.
struct Found<'a> {
    listed: &'a Listed<'a>,
    row: Option<usize>,
    submissions: Vec<&'a Person>,
}

impl Unplaced<'_> {
    /// Every team of the sheet, with or without a submission. Unless `is_given`, the sheet's groups may be no
    /// more than classes, so only those that a submission is named after are teams.
    pub fn place(&self, listing: &[Listed], is_given: bool) -> Result<Vec<Placed>, InputError> {
        let names = TeamNames::new(listing.iter().filter_map(|listed| listed.team.as_deref()));
        let mut named: BTreeMap<&str, &str> =
            self.people.iter().filter_map(|person| Some((&*person.id, names.on(person)?))).collect();
        if !is_given && named.is_empty() && listing.iter().all(|listed| listed.github.is_none()) {
            return Ok(Vec::new());
        }
        let mut students = self.find_students(listing, &named)?;
        prefer_students(&mut named, &students, is_given);
        let mut repositories = self.repositories(&students, &names, &mut named);
        let is_classroom = !repositories.is_empty() && listing.iter().any(Listed::is_from_classroom);
        for (index, student) in students.iter_mut().enumerate() {
            student.submissions.extend(repositories.remove(&index));
        }
        if is_given {
            refuse_two_teams(&students)?;
            self.refuse_near_misses(&students, &named)?;
        }
        let mut by_team = BTreeMap::<&str, Vec<&Found>>::new();
        let (mut placed, mut seen) = (Vec::new(), BTreeSet::new());
        for student in &students {
            let team = student.listed.team.as_deref();
            let is_named_otherwise =
                |person: &&&Person| named.get(&*person.id).is_some_and(|&on| Some(on) != team);
            if let Some(person) = student.submissions.iter().find(is_named_otherwise) {
                return Err(student.listed.error(format!(
                    "the submission {} has the name of the team {}, and the id of this student, who is not in it; correct this row, or rename the team",
                    quoted(&person.id),
                    quoted(named[&*person.id])
                )));
            }
            if !seen.insert((&student.listed.person.id, team)) {
                continue;
            }
            match team {
                // Classroom names a repository after a student only in an individual assignment.
                Some(team) if !is_classroom => by_team.entry(team).or_default().push(student),
                _ if student.submissions.iter().any(|own| student.has_repository(own)) => {
                    placed.push(self.team(None, &[student], Vec::new())?);
                }
                _ => {}
            }
        }
        for (team, members) in by_team {
            let named: Vec<String> =
                named.iter().filter(|(_, on)| **on == team).map(|(&id, _)| id.into()).collect();
            if is_given || !named.is_empty() {
                placed.push(self.team(Some(team), &members, named)?);
            }
        }
        Ok(placed)
    }

    fn find_students<'a>(
        &'a self,
        listing: &'a [Listed],
        named: &BTreeMap<&str, &str>,
    ) -> Result<Vec<Found<'a>>, InputError> {
        let people: Vec<Person> = listing.iter().map(|listed| listed.person.clone()).collect();
        let rows =
            self.gradebook.map_or_else(|| Ok(vec![None; people.len()]), |book| book.find_rows(&people))?;
        let on_rows = self.gradebook.map(Gradebook::rows_of_submissions).unwrap_or_default();
        let (mut by_id, mut by_row) = (HashMap::<&str, Vec<&Person>>::new(), HashMap::new());
        for &person in &self.people {
            let (is_moodle, is_named) =
                (person.student.platform == Some(Platform::Moodle), named.contains_key(&*person.id));
            if is_moodle && is_named {
                continue;
            }
            by_row.extend(on_rows.get(&*person.id).map(|row| (*row, person)));
            let ids = person.ids().filter(|_| !(is_moodle && self.has_moodle_groups));
            for id in BTreeSet::from_iter(ids.chain(person.student.name.as_deref().filter(|_| !is_named))) {
                by_id.entry(id).or_default().push(person);
            }
        }
        let mut students = Vec::new();
        for (listed, row) in listing.iter().zip(rows) {
            // One student's number may be another's in some other column, which the gradebook can tell apart.
            let could_be_theirs = |person: &&Person| row.is_none() || !on_rows.contains_key(&*person.id);
            let by_own_id = listed.person.ids().find_map(|id| by_id.get(id)).into_iter().flatten().copied();
            let mut submissions: Vec<&Person> = by_own_id.filter(could_be_theirs).collect();
            if submissions.len() > 1 {
                let ids = quoted_list(submissions.iter().map(|person| &person.id), 4);
                let id = quoted(&listed.person.id);
                return Err(listed.error(format!("{id} may be any of the submissions {ids}; use another id")));
            }
            submissions.extend(row.and_then(|row| by_row.get(&row)));
            students.push(Found { listed, row, submissions });
        }
        Ok(students)
    }

    /// Reads the remaining folders as GitHub Classroom names them. Those of teams are added to `named`, and
    /// those of students are returned, by index of student.
    fn repositories<'a>(
        &'a self,
        students: &[Found],
        names: &TeamNames<'a>,
        named: &mut BTreeMap<&'a str, &'a str>,
    ) -> HashMap<usize, &'a Person> {
        let left: BTreeMap<&str, &Person> =
            self.without_owner(students, named).map(|one| (&*one.id, one)).collect();
        let is_plain = |id: &&str| left[id].student.platform.is_none();
        let folders: Vec<&str> = left.keys().copied().filter(is_plain).collect();
        let mut usernames = HashMap::new();
        for (index, Found { listed, row, .. }) in students.iter().enumerate() {
            let on_roster = self
                .gradebook
                .zip(*row)
                .and_then(|(book, row)| book.table.github_username(&book.table.rows[row]));
            usernames
                .entry(listed.github.or(on_roster).unwrap_or(&listed.person.id).to_lowercase())
                .or_insert(index);
        }
        let of_students = owners(&folders, |owner| usernames.get(&owner.to_lowercase()).copied());
        let of_teams = owners(&folders, |owner| names.find(owner, false));
        if of_teams.len() > of_students.len() {
            named.extend(of_teams);
            return HashMap::new();
        }
        of_students.into_iter().map(|(folder, student)| (student, left[folder])).collect()
    }

    fn without_owner<'a>(
        &'a self,
        students: &[Found],
        named: &BTreeMap<&str, &str>,
    ) -> std::vec::IntoIter<&'a Person> {
        let owned: BTreeSet<&str> =
            students.iter().flat_map(|one| &one.submissions).map(|own| &*own.id).collect();
        let mut left = self.people.clone();
        left.retain(|person| !owned.contains(&*person.id) && !named.contains_key(&*person.id));
        left.into_iter()
    }

    /// Passing over `Z123` would leave the team of `z123` without its work.
    fn refuse_near_misses(&self, students: &[Found], named: &BTreeMap<&str, &str>) -> Result<(), InputError> {
        if self.is_shard || self.has_moodle_groups {
            return Ok(());
        }
        let ids = self.without_owner(students, named).flat_map(Person::ids);
        let mut by_loose_form: HashMap<String, &str> = ids.map(|id| (fuzzy_key(id), id)).collect();
        by_loose_form.remove("");
        let is_unknown = |student: &&Found| student.submissions.is_empty() && student.row.is_none();
        for Found { listed, .. } in students.iter().filter(is_unknown).filter(|one| one.listed.team.is_some())
        {
            if let Some(near) = by_loose_form.get(&fuzzy_key(&listed.person.id)) {
                let (id, near) = (quoted(&listed.person.id), quoted(near));
                return Err(listed.error(format!(
                    "unknown student {id}; did you mean {near}? If they are two people, add a row for {near} with no team"
                )));
            }
        }
        Ok(())
    }

    fn team(&self, name: Option<&str>, members: &[&Found], named: Vec<String>) -> Result<Placed, InputError> {
        let own = members.iter().flat_map(|member| &member.submissions).map(|own| own.id.clone());
        let mut submissions = Vec::from_iter(BTreeSet::from_iter(own.chain(named.iter().cloned())));
        let mut chosen = None;
        for Found { listed, .. } in members.iter().filter(|_| !self.is_shard) {
            let Some(id) = listed.counts else { continue };
            let of_member = members.iter().find(|member| member.listed.person.id == id);
            let of_member = of_member.and_then(|member| member.submissions.first()).map(|own| own.id.clone());
            let Some(id) = submissions.iter().find(|own| *own == id).cloned().or(of_member) else {
                let own = if submissions.is_empty() { "none".into() } else { quoted_list(&submissions, 6) };
                return Err(
                    listed.error(format!("{} is no submission of this team, which has {own}", quoted(id)))
                );
            };
            if let Some(other) = chosen.replace(id.clone()).filter(|other| *other != id) {
                let cause =
                    format!("an earlier row says that {} counts for this team; keep one", quoted(other));
                return Err(listed.error(cause));
            }
        }
        submissions.sort_by_key(|id| Some(id) != chosen.as_ref());
        let record = TeamRecord {
            name: name.map(String::from),
            submissions,
            is_chosen: chosen.is_some(),
            is_undecided: false,
            members: members.iter().map(|member| self.member(member, &named)).collect(),
        };
        Ok(Placed { record, rows: members.iter().map(|member| member.row).collect(), named })
    }

    fn member(&self, found: &Found, named: &[String]) -> Member {
        let Person { id, student: listed, .. } = &found.listed.person;
        // Canvas puts one member's id on work that bears the team's name.
        let is_theirs =
            |own: &&&Person| !named.contains(&own.id) || own.student.platform == Some(Platform::Canvas);
        let own = found.submissions.iter().find(is_theirs);
        let downloaded = own.filter(|own| !named.contains(&own.id)).and_then(|own| own.student.name.clone());
        let (on_row, participant) = self
            .gradebook
            .zip(found.row)
            .map(|(book, row)| book.name_and_participant(row))
            .unwrap_or_default();
        let mut other_ids = listed.other_ids.clone();
        other_ids.retain(|other| listed.platform.is_none() || !other.ends_with(id) || other.contains('@'));
        Member {
            id: id.clone(),
            student: Student {
                name: listed.name.clone().or(on_row).or(downloaded),
                other_ids,
                ..Student::default()
            },
            submission: own.map(|own| own.id.clone()),
            participant: listed.platform.map(|_| id.clone()).or(participant),
            ..Member::default()
        }
    }
}

impl Found<'_> {
    /// Whether a submission is theirs by a name that no other sheet would know them by.
    fn has_repository(&self, submission: &Person) -> bool {
        submission.student.platform.is_none()
            && submission.id != self.listed.person.id
            && (self.listed.github.is_some() || submission.id.contains('-'))
    }
}

/// Students `1` to `30` may be in groups `1` to `5`. Takes the names of such folders for students' ids, unless
/// `--teams` was given and every student's folder could as well be a team's.
fn prefer_students(named: &mut BTreeMap<&str, &str>, students: &[Found], is_given: bool) {
    let own = students.iter().flat_map(|student| &student.submissions);
    let own: BTreeSet<&str> =
        own.filter(|own| own.student.platform != Some(Platform::Canvas)).map(|own| &*own.id).collect();
    let are_all_students = named.keys().all(|id| own.contains(id)) && own.len() > named.len();
    if are_all_students || !is_given {
        named.retain(|id, _| !own.contains(id));
    }
}

fn refuse_two_teams(students: &[Found]) -> Result<(), InputError> {
    #[derive(PartialEq, Eq, Hash)]
    enum Identity<'a> {
        Id(String),
        Row(usize),
        Submission(&'a str),
    }
    let mut seen = HashMap::<Identity, &Listed>::new();
    for Found { listed, row, submissions } in students {
        let ids = [Some(&*listed.person.id), listed.github].into_iter().flatten();
        let identities = ids.map(|id| Identity::Id(id.to_lowercase())).chain(row.map(Identity::Row));
        for identity in identities.chain(submissions.iter().map(|own| Identity::Submission(&own.id))) {
            let earlier = *seen.entry(identity).or_insert(listed);
            let (id, line) = (quoted(&listed.person.id), earlier.row.line);
            let place = |listed: &Listed| listed.team.as_ref().map_or("no team".into(), quoted);
            if earlier.person.id != listed.person.id {
                let other = quoted(&earlier.person.id);
                return Err(listed.error(format!(
                    "{id} is the same student as {other} on line {line}; a student has one row, in one team"
                )));
            }
            if earlier.team != listed.team {
                return Err(listed.error(format!(
                    "{id} is in {} here, and in {} on line {line}; a student can be in only one team",
                    place(listed),
                    place(earlier)
                )));
            }
        }
    }
    Ok(())
}
