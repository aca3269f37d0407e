//! The bulk downloads of learning platforms, each known by the names of its members.

mod blackboard;
mod canvas;
mod gradescope;
mod moodle;

use std::path::Path;

use super::names::{is_document, name};
use super::{Entry, EntryLocator, Node, Source, Unmarkable, Upload};
use crate::base::input_error::InputError;
use crate::marks::results::{HandIn, Platform, Student};

/// One student of a download.
struct Found {
    id: String,
    name: Option<String>,
    other_ids: Vec<String>,
    handed_in: Option<HandIn>,
    source: Source,
}

struct Download<'a> {
    platform: Platform,
    students: Vec<Found>,
    strays: Vec<&'a Node>,
}

/// The entries of the download that these are the members of, if they are one.
pub fn recognise(nodes: &[Node], class: &Path) -> Result<Option<Vec<Entry>>, InputError> {
    // Canvas's names are the least distinctive, so they are tried last.
    let download = gradescope::read(nodes)?
        .or_else(|| moodle::read(nodes))
        .or_else(|| blackboard::read(nodes))
        .or_else(|| canvas::read(nodes));
    Ok(download.map(|Download { platform, students, strays }| {
        let entry = |Found { id, name, other_ids, handed_in, source }| Entry {
            student: Student { platform: Some(platform), name, other_ids },
            handed_in,
            ..Entry::new(id, source, EntryLocator::In(class.into()))
        };
        students.into_iter().map(entry).chain(strays.into_iter().map(|node| stray(node, class))).collect()
    }))
}

/// A member that belongs to no student. It may be someone's work all the same, so a person is told.
pub fn stray(node: &Node, class: &Path) -> Entry {
    let why = format!(
        "the download holds {}, but nothing says whose it is; move it out, or check it by itself",
        name(&node.name)
    );
    Entry::new(node.name.clone(), unclear(why), EntryLocator::In(class.into()))
}

/// The members that fit a platform's pattern, with what their names say, and those that do not.
struct Sorted<'a, T> {
    fitting: Vec<(T, &'a Node)>,
    strays: Vec<&'a Node>,
}

/// Most members must fit, so that an odd name or two cannot turn a plain class into a download.
fn sort<'a, T>(nodes: &'a [Node], parse: impl Fn(&'a Node) -> Option<T>) -> Option<Sorted<'a, T>> {
    let mut sorted = Sorted { fitting: Vec::new(), strays: Vec::new() };
    for node in nodes {
        match parse(node) {
            Some(parsed) => sorted.fitting.push((parsed, node)),
            None => sorted.strays.push(node),
        }
    }
    let documents = sorted.strays.iter().filter(|node| !node.is_folder && is_document(node.name.as_ref()));
    // A sheet and a note beside the download do not count against it.
    let against = sorted.strays.len() - documents.count().min(2);
    (sorted.fitting.len() > against).then_some(sorted)
}

fn unclear(why: impl Into<String>) -> Source {
    Source::Unmarkable(Unmarkable::Unclear(why.into()))
}

/// A hand-in's files. `typed` is the member that holds what the student typed or linked to, if any.
fn files_or_text(mut upload: Upload, typed: Option<&Node>) -> Source {
    match typed {
        Some(typed) if upload.parts.is_empty() => {
            return unclear(format!("it is text or a link, with no file; read {}", name(&typed.name)));
        }
        Some(typed) => upload.notes.push(format!("the text in {} was not marked", name(&typed.name))),
        None => {}
    }
    Source::Parcel(upload)
}

/// Whether the rest of a member's name can be the name of a file.
fn is_file_name(text: &str) -> bool {
    !["", ".", ".."].contains(&text) && !text.contains('/')
}
