//! Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder.

use std::collections::{BTreeMap, BTreeSet};

use super::{Download, Found, Sorted, files_or_text, is_file_name, sort, unclear};
use crate::intake::names::{is_number, names};
use crate::intake::{Node, Parcel};
use crate::results::{HandIn, Platform};

struct Member<'a> {
    /// Absent when marking is anonymous.
    person: Option<String>,
    id: String,
    late: bool,
    /// The attachment's id, which grows with time, and its name. Typed text and links have neither.
    upload: Option<(u64, &'a str)>,
}

pub fn read(nodes: &[Node]) -> Option<Download<'_>> {
    // The 1 of a group called `team_1` is no user id, unless some name can only be read that way.
    let has_short_ids =
        nodes.iter().any(|node| parse(&node.name, 3).is_none() && parse(&node.name, 1).is_some());
    let digits = if has_short_ids { 1 } else { 3 };
    let Sorted { fitting, strays } =
        sort(nodes, |node| parse(&node.name, digits).filter(|_| !node.is_folder))?;
    if !has_real_ids(&fitting) {
        return None;
    }
    let mut by_id = BTreeMap::<String, Vec<(Member, &Node)>>::new();
    for (member, node) in fitting {
        by_id.entry(member.id.clone()).or_default().push((member, node));
    }
    Some(Download { platform: Platform::Canvas, students: by_id.into_iter().map(student).collect(), strays })
}

/// `digits` is the fewest that a user id has.
fn parse(name: &str, digits: usize) -> Option<Member<'_>> {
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
        return Some(Member { person: None, id: format!("anon_{id}"), late, upload });
    }
    let (index, upload) = (1..words.len())
        .filter(|&index| is_number(words[index]) && words[index].len() >= digits)
        .find_map(|index| Some((index, upload(index)?)))?;
    let late = index > 1 && is_late(words[index - 1]);
    let person = words[..index - usize::from(late)].join("_");
    let is_squashed = !person.contains(|letter: char| letter.is_ascii_uppercase() || " .".contains(letter));
    is_squashed.then(|| Member { person: Some(person), id: words[index].into(), late, upload })
}

/// Names such as `ada_2026_3_game.c` fit the pattern too. But their numbers are shared, or are dates.
fn has_real_ids(members: &[(Member, &Node)]) -> bool {
    let members = || members.iter().map(|(member, _)| member);
    let ids: BTreeSet<_> = members().map(|member| &member.id).collect();
    let people: BTreeSet<_> = members().map(|member| (&member.id, &member.person)).collect();
    let uploads: BTreeSet<_> = members().filter_map(|member| Some((member.upload?, &member.id))).collect();
    let numbers: BTreeSet<_> = uploads.iter().map(|((number, _), _)| number).collect();
    let is_date =
        |id: &&String| id.len() == 8 && id.starts_with("20") && id.parse::<jiff::civil::Date>().is_ok();
    let is_one_exercise = ids.len() == 1 && ids.iter().all(|id| id.len() < 3);
    let nearly_all = |some: usize, all: usize| 10 * some >= 9 * all;
    nearly_all(ids.len(), people.len())
        && nearly_all(numbers.len(), uploads.len())
        && !ids.iter().all(is_date)
        && !is_one_exercise
}

fn student((id, mut members): (String, Vec<(Member, &Node)>)) -> Found {
    members.sort_by_key(|(member, _)| member.upload);
    let people: BTreeSet<&String> = members.iter().filter_map(|(member, _)| member.person.as_ref()).collect();
    let typed = members.iter().find(|(member, _)| member.upload.is_none()).map(|(_, node)| *node);
    let uploads: Vec<(&str, &Node)> =
        members.iter().filter_map(|(member, node)| Some((member.upload?.1, *node))).collect();
    let latest: BTreeMap<&str, usize> =
        (0..).zip(&uploads).map(|(index, (file, _))| (*file, index)).collect();
    let mut parcel = Parcel { numbers_uploads: true, ..Parcel::default() };
    for (index, (file, node)) in uploads.iter().enumerate() {
        if latest[file] == index {
            parcel.parts.push((file.into(), (*node).clone()));
        } else {
            parcel.notes.push(format!("a later upload replaced {}", names([&node.name])));
        }
    }
    let late = members.iter().any(|(member, _)| member.late);
    Found {
        id,
        name: people.first().filter(|name| !name.is_empty()).map(|name| name.to_string()),
        other_ids: Vec::new(),
        handed_in: Some(if late { HandIn::Late } else { HandIn::OnTime }),
        source: match people.len() {
            0 | 1 => files_or_text(parcel, typed),
            _ => unclear(format!("several names have this id ({})", names(&people))),
        },
    }
}
