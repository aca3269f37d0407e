//! Moodle's grading worksheet, and whose rows a folder of a Moodle download belongs to.

use std::collections::HashSet;

use super::{GITHUB_HEADING, Row, Table, is_id, is_name, normalize_heading, number};

/// A Moodle grading worksheet. Its headings are in its user's language, so it is known by its shape.
#[derive(Clone, Copy)]
pub struct MoodleColumns {
    pub identifier: usize,
    pub grade: Option<usize>,
    pub handed_in: Option<usize>,
    /// It follows the identifier.
    pub name: Option<usize>,
}

/// Whose a Moodle folder is. Moodle numbers a team's folder by its group and a person's by their participant
/// number, so one number can mean both. Only a sheet that lists the groups can tell which is meant.
pub enum Owner {
    /// The folder's number is on this person's row, if they have one.
    Person,
    /// With its members, by index of row. The folder's number is on none of those rows.
    Team(Vec<usize>),
}

impl Table {
    pub fn moodle(&self) -> Option<MoodleColumns> {
        if self.is_from_classroom() {
            return None;
        }
        let named = |names: &[&str]| self.column(names).ok().flatten();
        let identifier = named(&["identifier"]).unwrap_or(0);
        // `Last modified (submission)` and `Last modified (grade)`.
        let stem = |column: usize| self.headings.get(column).split_once(['(', '（']).map(|parts| parts.0);
        let dated = self.date_columns();
        let pair = dated.windows(2).find(|pair| stem(pair[0]) == stem(pair[1])).map(|pair| pair[0]);
        // Every identifier has the same word before its number, as usernames do not.
        let word = |row: &Row| {
            let text = row.get(identifier);
            participant(text).map(|number| text[..text.len() - number.len()].to_owned())
        };
        let first = self.rows.iter().find_map(word)?;
        let is_participant = |row: &&Row| word(row).as_ref() == Some(&first);
        let is_english = self.rows.iter().any(|row| row.get(identifier).starts_with("Participant"));
        let has_shape = pair.is_some() || is_english || (!dated.is_empty() && named(GRADE).is_some());
        if !has_shape || 2 * self.rows.iter().filter(is_participant).count() <= self.rows.len() {
            return None;
        }
        // Before those come the grade, its maximum or scale, perhaps a workflow, and whether it can be changed.
        let grade = named(GRADE).or_else(|| {
            let mut columns = (2..=3).filter_map(|back| pair?.checked_sub(back + 1));
            columns
                .find(|&grade| self.holds_a_maximum(grade + 1, identifier) || self.holds_a_scale(grade + 1))
        });
        // Under a heading in a language that is not known, names are told from statuses by differing.
        let is_names = |column: &usize| {
            let different: HashSet<&str> = self.rows.iter().map(|row| row.get(*column)).collect();
            let is_foreign =
                !is_english && pair.is_some() && Some(*column) != grade && !dated.contains(column);
            is_name(self.headings.get(*column)) || (is_foreign && 2 * different.len() > self.rows.len())
        };
        Some(MoodleColumns {
            identifier,
            grade,
            handed_in: named(&["lastmodifiedsubmission"]).or(pair),
            name: Some(identifier + 1).filter(is_names),
        })
    }

    /// In every language, the headings of a worksheet's two dates end with a bracket.
    pub fn date_columns(&self) -> Vec<usize> {
        self.columns(|heading| heading.ends_with([')', '）']))
    }

    /// The column that says what the grades in `marks` are out of.
    pub fn moodle_maximum(&self, moodle: MoodleColumns, marks: usize) -> Option<usize> {
        let named = self.column(&["maximumgrade"]).ok().flatten();
        let mut next = [Some(marks), moodle.grade].into_iter().flatten().map(|grade| grade + 1);
        named.or_else(|| next.find(|&column| self.holds_a_maximum(column, moodle.identifier)))
    }

    fn holds_a_maximum(&self, column: usize, identifier: usize) -> bool {
        let mut participants = self.rows.iter().filter(|row| participant(row.get(identifier)).is_some());
        participants.all(|row| number(row.get(column)).is_ok_and(|most| !most.is_zero()))
    }

    /// In any language, every row lists the scale's words, one to a line.
    pub fn holds_a_scale(&self, column: usize) -> bool {
        let lists_words =
            |row: &Row| row.get(column) == self.rows[0].get(column) && row.prose(column).contains('\n');
        SCALES.contains(&&*normalize_heading(self.headings.get(column)))
            || (!self.rows.is_empty() && self.rows.iter().all(lists_words))
    }

    /// The columns that may give each student's group.
    pub fn group_columns(&self, moodle: Option<MoodleColumns>) -> Vec<usize> {
        let headed = self.columns(|heading| GROUPS.contains(&&*normalize_heading(heading)));
        match moodle {
            // In any language it comes after the name, and before the grade and perhaps a marker.
            Some(MoodleColumns { identifier, grade: Some(grade), .. }) if headed.is_empty() => {
                let columns = grade.saturating_sub(2).max(identifier + 2)..grade;
                columns
                    .filter(|&column| {
                        !is_name(self.headings.get(column)) && !is_id(self.headings.get(column))
                    })
                    .collect()
            }
            _ => headed,
        }
    }

    /// Those of them that several students share a group in. A sheet with a row for each team has none.
    pub fn team_columns(&self) -> Vec<usize> {
        let mut columns = self.group_columns(self.worksheet);
        columns.retain(|&column| {
            let (mut groups, mut seen) = (self.rows.iter().map(|row| row.get(column)), HashSet::new());
            self.worksheet.is_some()
                || self.is_from_classroom()
                || groups.any(|group| !group.is_empty() && !seen.insert(group))
        });
        columns
    }

    /// Whether it is a roster of GitHub Classroom.
    pub fn is_from_classroom(&self) -> bool {
        self.headings.texts().any(|heading| normalize_heading(heading) == GITHUB_HEADING)
    }

    pub fn github_username<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let column =
            self.headings.texts().position(|heading| normalize_heading(heading) == GITHUB_HEADING)?;
        Some(row.get(column)).filter(|username| !username.is_empty())
    }

    /// `name` is the one on the folder, from which Moodle has dropped what a file's name cannot hold.
    pub fn owner(&self, group_columns: &[usize], name: &str) -> Owner {
        let groups = self.rows.iter().flat_map(|row| group_columns.iter().map(|&column| row.get(column)));
        let groups: HashSet<&str> = groups.filter(|group| !group.is_empty()).collect();
        let letters = normalize_heading(name);
        let alike: Vec<&str> =
            groups.iter().copied().filter(|group| normalize_heading(group) == letters).collect();
        // `Lab 1.11` and `Lab 11.1` are two teams.
        let team = match alike[..] {
            _ if groups.contains(name) => name,
            [only] => only,
            _ => return Owner::Person,
        };
        let is_member =
            |index: &usize| group_columns.iter().any(|&column| self.rows[*index].get(column) == team);
        Owner::Team((0..self.rows.len()).filter(is_member).collect())
    }

    /// Whether a row with the number of a folder from Moodle is not of the one named on that folder.
    pub fn is_someone_else(&self, row: &Row, name_columns: &[usize], name: Option<&str>) -> bool {
        let Some(name) = name else { return false };
        let words = |text: &str| -> Vec<String> {
            text.split([' ', '_', ',', '-']).map(normalize_heading).filter(|word| !word.is_empty()).collect()
        };
        let on_row: Vec<String> = name_columns.iter().flat_map(|&column| words(row.get(column))).collect();
        // Under anonymous marking the folder is named after the identifier.
        let identifier_column = self.column(&["identifier"]).ok().flatten().unwrap_or(0);
        let identifier = row.get(identifier_column);
        let is_anonymous =
            |word: &String| word.len() > 5 && normalize_heading(identifier).starts_with(word.as_str());
        let is_known = |word: &String| on_row.contains(word) || is_anonymous(word);
        let (own, groups) = (words(name), self.group_columns(None));
        let is_worksheet = participant(identifier).is_some();
        if is_worksheet && !groups.is_empty() {
            // `Team Lee` is not Jo Lee. Older versions of Moodle put the group before a person's name.
            let group: Vec<String> = groups.iter().flat_map(|&column| words(row.get(column))).collect();
            return !own.iter().any(is_known)
                || !own.iter().all(|word| is_known(word) || group.contains(word));
        }
        // In a whole worksheet, the status follows the identifier only if marking is anonymous. Then only a
        // team's folder has a name.
        let is_whole = is_worksheet && !self.date_columns().is_empty();
        let hides_names =
            is_whole && STATUSES.contains(&&*normalize_heading(self.headings.get(identifier_column + 1)));
        (hides_names || !on_row.is_empty()) && !own.iter().any(is_known)
    }
}

const GROUPS: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep", "team", "groupname"];
const GRADE: &[&str] = &["grade", "bewertung", "calificación", "nota", "valutazione", "cijfer"];
const SCALES: &[&str] = &["scale", "skala", "barème", "escala", "scala", "schaal"];
const STATUSES: &[&str] = &["status", "statut", "estado", "stato"];

impl MoodleColumns {
    /// The number of `Participant 12`, which is the id in a download.
    pub fn id(self, row: &Row) -> &str {
        participant(row.get(self.identifier)).unwrap_or_default()
    }
}

fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|character: char| character.is_ascii_digit());
    // An id such as `z123` has no whole word in it.
    let is_word = word.len() > 5 && !word.contains(|character: char| character.is_ascii_digit());
    (is_word && word.len() < identifier.len()).then(|| &identifier[word.len()..])
}
