//! Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder.

use std::collections::{BTreeMap, BTreeSet};

use super::download::{Download, Partition, Submitted, files_or_text, is_file_name, partition, unclear};
use crate::base::grouping::group_by;
use crate::marks::results::{Attachment, HandIn, Platform, Student};
use crate::submissions::class_item::ClassItem;
use crate::submissions::entry::Upload;
use crate::submissions::names::{clip_path, is_code, is_number, is_rich_document, list_paths};

struct Member<'a> {
    /// Absent when marking is anonymous.
    person: Option<String>,
    id: String,
    late: bool,
    /// The attachment's id, which grows with time, and its name. Typed text and links have neither.
    upload: Option<(u64, &'a str)>,
}

/// Words after which a number is a team's own.
const TEAMS: &[&str] =
    &["team", "group", "pair", "gruppe", "groupe", "grupo", "gruppo", "groep", "equipo", "équipe"];

impl Member<'_> {
    fn follows_a_word_for_team(&self) -> bool {
        let last_word = self.person.as_deref().and_then(|name| name.rsplit('_').next());
        !self.late && last_word.is_some_and(|word| TEAMS.contains(&word))
    }

    /// Of its two ids.
    fn lengths(&self) -> (usize, Option<u32>) {
        (self.id.len(), self.upload.and_then(|(number, _)| number.checked_ilog10()))
    }
}

pub fn read(items: &[ClassItem]) -> Option<Download<'_>> {
    // The 1 of a group called `team_1` is no user id, unless some name can only be read that way.
    let has_short_ids =
        items.iter().any(|item| readings(&item.name, 3).is_empty() && !readings(&item.name, 1).is_empty());
    let digits = if has_short_ids { 1 } else { 3 };
    // `team_101_4473_902_a.c` can be read in two ways. Its numbers will be as long as other members' are.
    let plain = items.iter().map(|item| readings(&item.name, digits)).filter(|readings| readings.len() == 1);
    let usual: BTreeSet<_> = plain.flatten().map(|member| member.lengths()).collect();
    // A name that most of the class would share, each with another id, is the start of their teams' names.
    let firsts = items.iter().filter_map(|item| readings(&item.name, digits).into_iter().next());
    let firsts: BTreeSet<_> = firsts.map(|member| (member.person, member.id)).collect();
    let mut sharers = BTreeMap::<&Option<String>, usize>::new();
    firsts.iter().for_each(|(person, _)| *sharers.entry(person).or_default() += 1);
    let is_team_number = |member: &Member| {
        member.follows_a_word_for_team()
            || sharers.get(&member.person).is_some_and(|&ids| ids > 1 && 2 * ids > firsts.len())
    };
    let Partition { fitting, strays } = partition(items, |item| {
        let readings = readings(&item.name, digits).into_iter().filter(|_| !item.is_folder);
        readings.min_by_key(|member| {
            (is_team_number(member), !usual.contains(&member.lengths()), member.id.len() <= 3)
        })
    })?;
    let teams = shared_uploads(&fitting);
    if !has_real_ids(&fitting, &teams) {
        return None;
    }
    let by_id = group_by(fitting, |(member, _)| member.id.clone());
    let students = by_id.into_iter().map(|(id, members)| student(id, members, &teams)).collect();
    Some(Download { platform: Platform::Canvas, students, strays })
}

/// Where a group's members are graded one by one, each has a copy of its uploads. Returns a name for the team
/// of each such upload.
fn shared_uploads(members: &[(Member, &ClassItem)]) -> BTreeMap<u64, String> {
    /// A smaller number may be that of an exercise, or a year.
    const LEAST_ID: u64 = 10_000;
    let mut by_upload = group_by(members.iter().map(|(member, _)| member), |member| member.upload);
    by_upload.remove(&None);
    let everyone: BTreeSet<_> = members.iter().map(|(member, _)| &member.id).collect();
    let team = |(upload, sharers): (Option<(u64, &str)>, Vec<&Member>)| {
        let (number, _) = upload.filter(|_| sharers.len() > 1)?;
        if sharers.iter().all(|member| member.person == sharers[0].person) && sharers[0].person.is_some() {
            return Some((number, sharers[0].person.clone()?)).filter(|_| number >= LEAST_ID);
        }
        let is_an_id = number >= LEAST_ID && !is_date(&number.to_string()) && sharers.len() < everyone.len();
        is_an_id.then(|| (number, format!("upload {number}")))
    };
    by_upload.into_iter().filter_map(team).collect()
}

fn is_date(number: &str) -> bool {
    number.len() == 8 && number.starts_with("20") && number.parse::<jiff::civil::Date>().is_ok()
}

/// Each way in which a name fits. `digits` is the fewest that a user id has.
fn readings(name: &str, digits: usize) -> Vec<Member<'_>> {
    let words: Vec<&str> = name.split('_').collect();
    let is_late = |word: &str| word == "LATE" || word == "late";
    let after = |index: usize| name.splitn(index + 2, '_').nth(index + 1);
    let upload = |index: usize| match after(index)? {
        "text.html" | "link.html" => Some(None),
        rest => {
            let (number, file) = rest.split_once('_')?;
            (is_number(number) && is_file_name(file)).then_some(Some((number.parse().ok()?, file)))
        }
    };
    let late = is_late(words[0]);
    if let ["anon", id, ..] = words[usize::from(late)..]
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && let Some(upload) = upload(usize::from(late) + 1)
    {
        return vec![Member { person: None, id: format!("anon_{id}"), late, upload }];
    }
    let reading = |index: usize| {
        let late = index > 1 && is_late(words[index - 1]);
        let person = words[..index - usize::from(late)].join("_");
        let is_squashed =
            !person.contains(|letter: char| letter.is_ascii_uppercase() || " .".contains(letter));
        let upload = upload(index).filter(|_| is_squashed)?;
        Some(Member { person: Some(person), id: words[index].into(), late, upload })
    };
    (1..words.len())
        .filter(|&index| is_number(words[index]) && words[index].len() >= digits)
        .filter_map(reading)
        .collect()
}

/// Names such as `ada_2026_3_game.c` fit the pattern too. But their numbers are shared, or are dates.
fn has_real_ids(members: &[(Member, &ClassItem)], teams: &BTreeMap<u64, String>) -> bool {
    let members = || members.iter().map(|(member, _)| member);
    let ids: BTreeSet<_> = members().map(|member| &member.id).collect();
    let people: BTreeSet<_> = members().map(|member| (&member.id, &member.person)).collect();
    let mut uploads: BTreeSet<_> =
        members().filter_map(|member| Some((member.upload?, &member.id))).collect();
    uploads.retain(|((number, _), _)| !teams.contains_key(number));
    let numbers: BTreeSet<_> = uploads.iter().map(|((number, _), _)| number).collect();
    let is_one_exercise = ids.len() == 1 && ids.iter().all(|id| id.len() < 3);
    let nearly_all = |some: usize, all: usize| 10 * some >= 9 * all;
    nearly_all(ids.len(), people.len())
        && nearly_all(numbers.len(), uploads.len())
        && !ids.iter().all(|id| is_date(id))
        && !is_one_exercise
}

fn student(id: String, mut members: Vec<(Member, &ClassItem)>, teams: &BTreeMap<u64, String>) -> Submitted {
    members.sort_by_key(|(member, _)| member.upload);
    let people: BTreeSet<&String> = members.iter().filter_map(|(member, _)| member.person.as_ref()).collect();
    let typed = members.iter().find(|(member, _)| member.upload.is_none()).map(|(_, item)| *item);
    let uploads: Vec<(&str, &ClassItem)> =
        members.iter().filter_map(|(member, item)| Some((member.upload?.1, *item))).collect();
    let latest: BTreeMap<&str, usize> =
        (0..).zip(&uploads).map(|(index, (file, _))| (*file, index)).collect();
    let mut upload = Upload { numbers_uploads: true, ..Upload::default() };
    for (index, (file, item)) in uploads.iter().enumerate() {
        if latest[file] == index {
            upload.parts.push((file.into(), (*item).clone()));
            let later =
                uploads[index + 1..].iter().map(|(other, _)| *other).find(|other| is_version_of(other, file));
            if let Some(later) = later {
                let (later, file) = (clip_path(later), clip_path(file));
                upload.notes.push(format!("{later} was uploaded after {file}, and may be meant instead"));
            }
        } else {
            upload.notes.push(format!("a later upload replaced {}", list_paths([&item.name])));
        }
    }
    let late = members.iter().any(|(member, _)| member.late);
    let numbered = || members.iter().filter_map(|(member, _)| member.upload);
    // Feedback comes back under this file's name, so one that holds text is best.
    let attachment = numbered()
        .max_by_key(|(number, file)| (is_code(file.as_ref()), !is_rich_document(file.as_ref()), *number));
    upload.attachment = attachment.map(|(id, name)| Attachment { id, name: name.into() });
    Submitted {
        id,
        student: Student {
            name: people.first().filter(|name| !name.is_empty()).map(|name| name.to_string()),
            team: numbered().next_back().and_then(|(number, _)| teams.get(&number).cloned()),
            ..Student::default()
        },
        handed_in: Some(if late { HandIn::Late } else { HandIn::OnTime }),
        content: match people.len() {
            0 | 1 => files_or_text(upload, typed),
            _ => unclear(format!("several names have this id ({})", list_paths(&people))),
        },
    }
}

/// Such as `game_final.c` of `game.c`. Canvas's own `game-1.c` is understood, and so is none.
fn is_version_of(name: &str, other: &str) -> bool {
    let added = other
        .rsplit_once('.')
        .and_then(|(stem, end)| name.strip_prefix(stem)?.strip_suffix(end)?.strip_suffix('.'));
    added.is_some_and(|added| added.contains(char::is_alphabetic))
}
