//! Moodle: a folder `<name>_<participant>_assignsubmission_file` each, or that in front of each file's name.

use std::collections::BTreeSet;

use super::download::{Download, Partition, Submitted, files_or_text, is_file_name, partition, unclear};
use crate::base::grouping::group_by;
use crate::marks::results::{Platform, Student};
use crate::submissions::class_item::ClassItem;
use crate::submissions::entry::Upload;
use crate::submissions::names::{is_number, list_paths};

struct Member<'a> {
    person: &'a str,
    id: &'a str,
    /// Its place in the submission. What the student typed has none.
    place: Option<&'a str>,
}

pub fn read(items: &[ClassItem]) -> Option<Download<'_>> {
    let Partition { fitting, strays } = partition(items, parse)?;
    let by_id = group_by(fitting, |(member, _)| member.id);
    Some(Download { platform: Platform::Moodle, students: by_id.into_iter().map(student).collect(), strays })
}

fn parse(item: &ClassItem) -> Option<Member<'_>> {
    let (who, what) = item.name.split_once("_assignsubmission_")?;
    let (person, id) = who.rsplit_once('_')?;
    let (plugin, place) = what.split_once('_').unwrap_or((what, ""));
    let has_place = is_file_name(place) || (place.is_empty() && item.is_folder);
    (is_number(id) && has_place).then_some(Member { person, id, place: (plugin == "file").then_some(place) })
}

fn student((id, members): (&str, Vec<(Member, &ClassItem)>)) -> Submitted {
    let people: BTreeSet<&str> = members.iter().map(|(member, _)| member.person).collect();
    let typed = members.iter().find(|(member, _)| member.place.is_none()).map(|(_, item)| *item);
    let parts = members.iter().filter_map(|(member, item)| Some((member.place?.into(), (*item).clone())));
    let name = people.first().filter(|name| !["", "Participant"].contains(name)).map(|name| name.to_string());
    Submitted {
        id: id.into(),
        student: Student { name, ..Student::default() },
        handed_in: None,
        content: match people.len() {
            1 => files_or_text(Upload { parts: parts.collect(), ..Upload::default() }, typed),
            _ => unclear(format!("several names have this id ({})", list_paths(&people))),
        },
    }
}
