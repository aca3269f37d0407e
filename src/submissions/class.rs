//! A class: a folder or zip with one entry for each student, or a platform's download.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::names::{has_extension, is_document, is_makefile, name, names, text_of};
use super::{Entry, EntryLocator, Node, Source, Unmarkable, Upload, archive, lms};
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, pluralize, quoted};

/// How many folders may enclose a class.
const MAX_ENCLOSING: usize = 4;

/// The entries of a class in order of id, less any that is one of `foreign`.
pub fn class(path: &Path, foreign: &[&Path]) -> Result<Vec<Entry>, InputError> {
    let foreign: Vec<PathBuf> = foreign.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let (top, escaping) = open(path)?;
    let nodes = top.children(&foreign)?;
    let mut entries = match find_download(&nodes, path, &foreign)? {
        Some(entries) => entries,
        None if top.is_on_disk() => plain(nodes, path),
        None => unenclosed(nodes, path)?,
    };
    entries.extend(escaping.into_iter().map(|member| {
        let why = archive::Fault::Escapes(name(&member)).of("the class's zip");
        Entry::new(name(member), Source::Unmarkable(why), EntryLocator::In(path.into()))
    }));
    if entries.is_empty() {
        let kind = if top.is_on_disk() { "folder" } else { "zip" };
        return Err(InputError::new(path, format!("this {kind} holds no submissions")));
    }
    Ok(one_for_each_id(entries))
}

/// The entry of a class that has this id.
pub fn member(path: &Path, id: &str) -> Result<Entry, InputError> {
    let (id, mut entries) = (text_of(id.as_ref()), class(path, &[])?);
    if let Some(index) = entries.iter().position(|entry| entry.id == id) {
        return Ok(entries.swap_remove(index));
    }
    let lower = id.to_lowercase();
    let is_near = |entry: &&Entry| {
        let known = [&entry.id].into_iter().chain(&entry.student.name).chain(&entry.student.other_ids);
        known.into_iter().any(|text| text.to_lowercase().contains(&lower))
    };
    let listed = |entry: &Entry| match &entry.student.name {
        Some(person) => format!("{} ({})", name(&entry.id), name(person)),
        None => name(&entry.id),
    };
    let near: Vec<String> = entries.iter().filter(is_near).map(listed).collect();
    let advice = match near.is_empty() {
        true => {
            format!("the ids are {}", abbreviate_list(&entries.iter().map(listed).collect::<Vec<_>>(), 5))
        }
        false => format!("did you mean {}?", abbreviate_list(&near, 5)),
    };
    Err(InputError::new(path, format!("no submission here has the id {}; {advice}", quoted(id))))
}

/// One submission: a folder, a file or an archive.
pub fn single(path: &Path) -> Result<Entry, InputError> {
    let real = path.canonicalize().map_err(|error| InputError::unreadable(path, &error))?;
    let as_download = open(path).and_then(|(top, _)| lms::recognise(&top.children(&[])?, path));
    if let Ok(Some(entries)) = as_download
        && entries.iter().filter(|entry| entry.student.platform.is_some()).count() > 1
        && let Some(platform) = entries.iter().find_map(|entry| entry.student.platform)
    {
        let cause = format!("this is a {platform} download of a whole class; choose one with --student ID");
        return Err(InputError::new(path, cause));
    }
    // `.` and `..` have no name of their own.
    let id = id_of(&Node::on_disk(if path.file_name().is_some() { path.into() } else { real }));
    Ok(Entry::new(id, Source::Named(path.into()), EntryLocator::Own(path.into())))
}

/// What the class was taken for, unless it is a plain folder.
pub fn describe(entries: &[Entry]) -> Option<String> {
    let students = entries.iter().filter(|entry| entry.student.platform.is_some()).count();
    let Some(platform) = entries.iter().find_map(|entry| entry.student.platform) else {
        let is_zip = matches!(&entries.first()?.address, EntryLocator::In(path) if path.is_file());
        return is_zip.then(|| format!("This is a plain zip of {}.", pluralize(entries.len(), "submission")));
    };
    let strays = match entries.len() - students {
        0 => String::new(),
        1 => " 1 other entry belongs to no student.".into(),
        strays => format!(" {strays} other entries belong to no student."),
    };
    Some(format!("This is a {platform} download of {}.{strays}", pluralize(students, "student")))
}

fn open(path: &Path) -> Result<(Node, Vec<String>), InputError> {
    let metadata = path.metadata().map_err(|error| InputError::unreadable(path, &error))?;
    if metadata.is_dir() {
        Ok((Node::on_disk(path.into()), Vec::new()))
    } else if metadata.is_file() && is_zip(path) {
        Node::zip(path)
    } else if archive::is_named_like_one(path) {
        Err(InputError::new(path, "a class is a folder or a zip; unpack this archive first"))
    } else {
        Err(InputError::new(
            path,
            "this is a file; a class is a folder or a zip with one entry for each student",
        ))
    }
}

fn is_zip(path: &Path) -> bool {
    let mut mark = [0; 4];
    let read = || std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut mark));
    has_extension(path, &["zip"]) || ({ read }().is_ok() && mark == *b"PK\x03\x04")
}

/// Looks through enclosing folders. A sheet or a note that lies beside one is reported.
fn find_download(
    nodes: &[Node],
    class: &Path,
    foreign: &[PathBuf],
) -> Result<Option<Vec<Entry>>, InputError> {
    let (mut nodes, mut beside) = (nodes.to_vec(), Vec::new());
    for _ in 0..=MAX_ENCLOSING {
        if let Some(mut entries) = lms::recognise(&nodes, class)? {
            entries.extend(beside.iter().map(|node| lms::stray(node, class)));
            return Ok(Some(entries));
        }
        let (documents, rest): (Vec<_>, Vec<_>) =
            nodes.into_iter().partition(|node| !node.is_folder && is_document(node.name.as_ref()));
        let [only] = &rest[..] else { break };
        // If it is one student's and cannot be read, that is said of the student.
        let inner = match only.is_folder {
            true => only.children(foreign).ok(),
            false if only.is_on_disk() => open(&only.path)
                .ok()
                .and_then(|(top, escaping)| top.children(&[]).ok().filter(|_| escaping.is_empty())),
            false => None,
        };
        nodes = inner.unwrap_or_default();
        beside.extend(documents);
    }
    Ok(None)
}

/// Zipping a class's folder puts that folder around it. One with a makefile or a lone file is a student's.
/// A sheet or a note that lies beside such a folder is reported.
fn unenclosed(mut nodes: Vec<Node>, class: &Path) -> Result<Vec<Entry>, InputError> {
    let (mut inner, mut passed, mut beside) = (nodes.clone(), Vec::new(), Vec::new());
    for _ in 0..MAX_ENCLOSING {
        let (documents, rest): (Vec<_>, Vec<_>) =
            inner.into_iter().partition(|node| !node.is_folder && is_document(node.name.as_ref()));
        let [only @ Node { is_folder: true, .. }] = &rest[..] else { break };
        inner = only.children(&[])?;
        passed.extend(documents);
        let is_a_students = |node: &Node| is_makefile(node.name.as_ref()) || node.name.ends_with(".h");
        if inner.iter().any(is_a_students) {
            break;
        } else if inner.len() > 1 || inner.iter().any(|node| node.is_folder) {
            nodes.clone_from(&inner);
            beside.append(&mut passed);
        }
    }
    Ok(plain(nodes, class).into_iter().chain(beside.iter().map(|node| lms::stray(node, class))).collect())
}

fn plain(nodes: Vec<Node>, class: &Path) -> Vec<Entry> {
    let entry = |node: Node| {
        let address = if node.is_on_disk() {
            EntryLocator::Own(node.path.clone())
        } else {
            EntryLocator::In(class.into())
        };
        Entry::new(id_of(&node), Source::Parcel(Upload::of(node)), address)
    };
    nodes.into_iter().map(entry).collect()
}

fn one_for_each_id(entries: Vec<Entry>) -> Vec<Entry> {
    let mut by_id = BTreeMap::<String, Vec<Entry>>::new();
    for entry in entries {
        by_id.entry(entry.id.clone()).or_default().push(entry);
    }
    let label = |entry: &Entry| match &entry.source {
        Source::Parcel(Upload { parts, .. }) if !parts.is_empty() => parts[0].1.name.clone(),
        _ => entry.id.clone(),
    };
    let merge = |mut same: Vec<Entry>| {
        if same.len() > 1 {
            let why = format!("several entries have this id ({}); keep one", names(same.iter().map(label)));
            same[0].source = Source::Unmarkable(Unmarkable::Unclear(why));
        }
        same.swap_remove(0)
    };
    by_id.into_values().map(merge).collect()
}

/// A folder's name, or a file's without its extension.
fn id_of(node: &Node) -> String {
    let mut id = PathBuf::from(&node.name);
    if !node.is_folder {
        id.set_extension("");
        if archive::is_named_like_one(node.name.as_ref()) && has_extension(&id, &["tar"]) {
            id.set_extension("");
        }
    }
    id.to_string_lossy().into()
}
