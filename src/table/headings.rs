//! What the headings of a sheet say that its columns hold.

use std::collections::HashSet;

use super::{Row, Table, number};

const IDS: &str = "id student studentid studentnumber studentno number submission user userid username login \
    loginid sid zid uid netid email emailaddress mail identifier idnumber sisuserid sisloginid integrationid \
    matrikelnummer kennung emailadresse identifiant adressedecourriel identificador direccióndecorreo";
const NAMES: &str = "name fullname studentname firstname lastname surname givenname familyname \
    vollständigername vorname nachname nom nomcomplet prénom nombre nombrecompleto nomecompleto";

/// Only the letters and digits, in lower case.
pub fn plain(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

pub fn is_id(heading: &str) -> bool {
    let heading = plain(heading);
    IDS.split(' ').any(|name| name == heading)
}

pub fn is_name(heading: &str) -> bool {
    let heading = plain(heading);
    NAMES.split(' ').any(|name| name == heading)
}

/// A Moodle grading worksheet. Its headings are in its user's language, so it is known by its shape.
#[derive(Clone, Copy)]
pub struct MoodleColumns {
    pub identifier: usize,
    pub grade: Option<usize>,
    pub maximum: Option<usize>,
    pub handed_in: Option<usize>,
    /// It follows the identifier.
    pub name: Option<usize>,
}

impl Table {
    pub fn moodle(&self) -> Option<MoodleColumns> {
        let named = |names: &[&str]| self.column(names).ok().flatten();
        let identifier = named(&["identifier"]).unwrap_or(0);
        // `Last modified (submission)` and `Last modified (grade)`.
        let stem = |column: usize| self.headings.get(column).split_once(['(', '（']).map(|parts| parts.0);
        let dated = self.columns(|heading| heading.ends_with([')', '）']));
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
        // Before those come the grade, its maximum, and whether it can be changed.
        let is_maximum = |column: &usize| {
            self.rows
                .iter()
                .filter(is_participant)
                .all(|row| number(row.get(*column)).is_ok_and(|most| !most.is_zero()))
        };
        let grade = named(GRADE).or_else(|| pair?.checked_sub(2).filter(is_maximum)?.checked_sub(1));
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
            maximum: named(&["maximumgrade"]).or(grade.map(|grade| grade + 1).filter(is_maximum)),
            handed_in: named(&["lastmodifiedsubmission"]).or(pair),
            name: Some(identifier + 1).filter(is_names),
        })
    }

    /// Whether a row with the number of a folder from Moodle is not of the one named on that folder. Moodle
    /// numbers a team's folder by its group, which may be some other student's participant number.
    pub fn is_someone_else(&self, row: &Row, name_columns: &[usize], name: Option<&str>) -> bool {
        let Some(name) = name else { return false };
        let words = |text: &str| -> Vec<String> {
            text.split([' ', '_', ',', '-']).map(plain).filter(|word| !word.is_empty()).collect()
        };
        let on_row: Vec<String> = name_columns.iter().flat_map(|&column| words(row.get(column))).collect();
        // Under anonymous marking the folder is named after the identifier.
        let identifier = plain(row.get(self.column(&["identifier"]).ok().flatten().unwrap_or(0)));
        let own = words(name);
        let is_known = |word: &String| on_row.contains(word) || identifier.starts_with(word.as_str());
        let is_a_team = || {
            let groups = self.columns(|heading| GROUPS.contains(&&*plain(heading)));
            groups.iter().any(|&column| self.rows.iter().any(|row| row.get(column) == name))
        };
        !on_row.is_empty() && !own.iter().all(is_known) && (!own.iter().any(is_known) || is_a_team())
    }
}

const GROUPS: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep"];
const GRADE: &[&str] = &["grade", "bewertung", "calificación", "nota", "valutazione", "cijfer"];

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

/// The form in which two ids that are nearly the same are equal: it has no capitals,
/// punctuation, leading zeros or mail domain, nor the letter that some put before a number.
pub fn near(id: &str) -> String {
    let id = plain(id.split('@').next().unwrap_or_default().trim_end_matches(".0"));
    let digits = id.strip_prefix(char::is_alphabetic).filter(|rest| rest.parse::<u64>().is_ok());
    digits.unwrap_or(&id).trim_start_matches('0').into()
}
