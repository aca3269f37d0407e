//! Matching the name on a submission to the name of a team, or to a GitHub username.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::marks::results::{Person, Platform};
use crate::records::table::normalize_heading;

/// A name as GitHub puts it in that of a repository: `Équipe No. 1` is `equipe-no-1`.
pub fn slug(name: &str) -> String {
    let plain: String = name.to_lowercase().nfkd().filter(|letter| !is_combining_mark(*letter)).collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// `Team 03`, `team_3` and `3` are alike, and `1.11` and `11.1` are not.
fn essence(name: &str) -> String {
    let letters: Vec<char> = slug(name).chars().collect();
    let part = |run: &[char]| match String::from_iter(run) {
        number if run[0].is_ascii_digit() => format!("<{}>", number.trim_start_matches('0')),
        words => words.replace('-', ""),
    };
    let whole: String =
        letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(part).collect();
    let rest = ["team", "group"].iter().find_map(|word| whole.strip_prefix(word));
    rest.filter(|rest| !rest.is_empty()).unwrap_or(&whole).into()
}

/// From the strictest. The last is for platforms that drop all punctuation.
const FORMS: [fn(&str) -> String; 4] = [str::to_owned, slug, essence, normalize_heading];

pub struct TeamNames<'a>([HashMap<String, BTreeSet<&'a str>>; FORMS.len()]);

impl<'a> TeamNames<'a> {
    pub fn new(teams: impl Iterator<Item = &'a str>) -> Self {
        let teams: BTreeSet<&str> = teams.collect();
        Self(FORMS.map(|form| {
            let mut by_form = HashMap::<_, BTreeSet<_>>::new();
            teams.iter().for_each(|&team| _ = by_form.entry(form(team)).or_default().insert(team));
            by_form.remove("");
            by_form
        }))
    }

    /// The one team that a submission is named after. The number on a download's folder is never a team's name.
    pub fn on(&self, person: &Person) -> Option<&'a str> {
        let name = person.student.name.as_deref();
        match person.student.platform {
            None => self.find(&person.id, false),
            Some(Platform::Blackboard) => self.find(&person.id, false).or_else(|| self.find(name?, false)),
            Some(Platform::Canvas | Platform::Moodle) => self.find(name?, true),
            Some(Platform::Gradescope) => None,
        }
    }

    pub fn find(&self, name: &str, lacks_punctuation: bool) -> Option<&'a str> {
        let mut forms = FORMS.iter().zip(&self.0).take(FORMS.len() - usize::from(!lacks_punctuation));
        let teams = forms.find_map(|(form, by_form)| by_form.get(&form(name)))?;
        teams.first().copied().filter(|_| teams.len() == 1)
    }
}

/// GitHub Classroom names each repository `<assignment>-<owner>`, and both parts may have hyphens. Takes the
/// assignment that gives most of `folders` an owner whom `find` knows, and returns those owners by folder.
pub fn owners<'a, T>(folders: &[&'a str], find: impl Fn(&str) -> Option<T>) -> BTreeMap<&'a str, T> {
    let mut by_assignment = BTreeMap::<&str, BTreeMap<&str, T>>::new();
    for &folder in folders {
        for (hyphen, _) in folder.match_indices('-') {
            let (assignment, rest) = folder.split_at(hyphen + 1);
            if let Some(owner) = find(rest) {
                by_assignment.entry(assignment).or_default().insert(folder, owner);
            }
        }
    }
    by_assignment.retain(|assignment, _| {
        2 * folders.iter().filter(|folder| folder.starts_with(assignment)).count() > folders.len()
    });
    // Of two that do equally well, the shorter comes first.
    by_assignment.into_values().rev().max_by_key(BTreeMap::len).unwrap_or_default()
}
