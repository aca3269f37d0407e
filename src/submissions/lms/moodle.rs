//! Moodle: a folder `<name>_<participant>_assignsubmission_file` each, or that in front of each file's name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Download, Found, Sorted, files_or_text, is_file_name, sort, unclear};
use crate::marks::results::Platform;
use crate::submissions::names::{is_number, names};
use crate::submissions::{Node, Upload};

struct Member<'a> {
    person: &'a str,
    id: &'a str,
    /// Its place in the submission. What the student typed has none.
    place: Option<&'a str>,
}

pub fn read(nodes: &[Node]) -> Option<Download<'_>> {
    let Sorted { fitting, strays } = sort(nodes, parse)?;
    let mut by_id = BTreeMap::<&str, Vec<(Member, &Node)>>::new();
    for (member, node) in fitting {
        by_id.entry(member.id).or_default().push((member, node));
    }
    Some(Download { platform: Platform::Moodle, students: by_id.into_iter().map(student).collect(), strays })
}

fn parse(node: &Node) -> Option<Member<'_>> {
    let (who, what) = node.name.split_once("_assignsubmission_")?;
    let (person, id) = who.rsplit_once('_')?;
    let (plugin, place) = what.split_once('_').unwrap_or((what, ""));
    let has_place = is_file_name(place) || (place.is_empty() && node.is_folder);
    (is_number(id) && has_place).then_some(Member { person, id, place: (plugin == "file").then_some(place) })
}

fn student((id, members): (&str, Vec<(Member, &Node)>)) -> Found {
    let people: BTreeSet<&str> = members.iter().map(|(member, _)| member.person).collect();
    let typed = members.iter().find(|(member, _)| member.place.is_none()).map(|(_, node)| *node);
    let parts = members.iter().filter_map(|(member, node)| Some((member.place?.into(), (*node).clone())));
    Found {
        id: id.into(),
        name: people.first().filter(|name| !["", "Participant"].contains(name)).map(|name| name.to_string()),
        other_ids: Vec::new(),
        handed_in: None,
        source: match people.len() {
            1 => files_or_text(Upload { parts: parts.collect(), ..Upload::default() }, typed),
            _ => unclear(format!("several names have this id ({})", names(&people))),
        },
    }
}
