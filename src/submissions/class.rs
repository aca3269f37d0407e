//! A class: a folder or zip with one entry for each student, or a platform's download.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::class_item::ClassItem;
use super::entry::{EntryContent, EntryLocator, Upload};
use super::names::{clip_path, has_extension, is_makefile, list_paths, text_of};
use super::{SubmissionEntry, Unmarkable, archive, lms};
use crate::base::grouping::group_by;
use crate::base::input_error::InputError;
use crate::base::text::{abbreviate_list, pluralize, quoted};

/// How many folders may enclose a class.
const MAX_ENCLOSING: usize = 4;

/// The entries of a class in order of id, less any that is one of `excluded`.
pub fn open_class(path: &Path, excluded: &[&Path]) -> Result<Vec<SubmissionEntry>, InputError> {
    let excluded: Vec<PathBuf> = excluded.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let (top, escaping) = open(path)?;
    let items = top.children(&excluded)?;
    let mut entries = match find_download(&items, path, &excluded)? {
        Some(entries) => entries,
        None if top.is_on_disk() => plain(items, path),
        None => without_enclosing_folders(items, path)?,
    };
    entries.extend(escaping.into_iter().map(|member| {
        let why = archive::ArchiveError::Escapes(clip_path(&member)).of("the class's zip");
        let locator = EntryLocator::InClass(path.into());
        SubmissionEntry::new(clip_path(member), EntryContent::Unmarkable(why), locator)
    }));
    if entries.is_empty() {
        let kind = if top.is_on_disk() { "folder" } else { "zip" };
        return Err(InputError::new(path, format!("this {kind} holds no submissions")));
    }
    Ok(one_for_each_id(entries))
}

/// The entry of a class that has this id.
pub fn find_in_class(path: &Path, id: &str) -> Result<SubmissionEntry, InputError> {
    let (id, mut entries) = (text_of(id.as_ref()), open_class(path, &[])?);
    if let Some(index) = entries.iter().position(|entry| entry.id == id) {
        return Ok(entries.swap_remove(index));
    }
    let lower = id.to_lowercase();
    let is_near = |entry: &&SubmissionEntry| {
        let known = [&entry.id].into_iter().chain(&entry.student.name).chain(&entry.student.other_ids);
        known.into_iter().any(|text| text.to_lowercase().contains(&lower))
    };
    let listed = |entry: &SubmissionEntry| match &entry.student.name {
        Some(person) => format!("{} ({})", clip_path(&entry.id), clip_path(person)),
        None => clip_path(&entry.id),
    };
    let near: Vec<String> = entries.iter().filter(is_near).map(listed).collect();
    let advice = if near.is_empty() {
        format!("the ids are {}", abbreviate_list(&entries.iter().map(listed).collect::<Vec<_>>(), 5))
    } else {
        format!("did you mean {}?", abbreviate_list(&near, 5))
    };
    Err(InputError::new(path, format!("no submission here has the id {}; {advice}", quoted(id))))
}

/// One submission: a folder, a file or an archive.
pub fn open_single(path: &Path) -> Result<SubmissionEntry, InputError> {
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
    let id = id_of(&ClassItem::on_disk(if path.file_name().is_some() { path.into() } else { real }));
    Ok(SubmissionEntry::named(id, path.into()))
}

/// What the class was taken for, unless it is a plain folder.
pub fn describe_class(entries: &[SubmissionEntry]) -> Option<String> {
    let students = entries.iter().filter(|entry| entry.student.platform.is_some()).count();
    let Some(platform) = entries.iter().find_map(|entry| entry.student.platform) else {
        let is_zip = matches!(&entries.first()?.locator, EntryLocator::InClass(path) if path.is_file());
        return is_zip.then(|| format!("This is a plain zip of {}.", pluralize(entries.len(), "submission")));
    };
    let strays = match entries.len() - students {
        0 => String::new(),
        1 => " 1 other entry belongs to no student.".into(),
        strays => format!(" {strays} other entries belong to no student."),
    };
    Some(format!("This is a {platform} download of {}.{strays}", pluralize(students, "student")))
}

fn open(path: &Path) -> Result<(ClassItem, Vec<String>), InputError> {
    let metadata = path.metadata().map_err(|error| InputError::unreadable(path, &error))?;
    if metadata.is_dir() {
        Ok((ClassItem::on_disk(path.into()), Vec::new()))
    } else if metadata.is_file() && is_zip(path) {
        ClassItem::zip(path)
    } else if archive::is_named_like_one(path) {
        Err(InputError::new(path, "a class is a folder or a zip; unpack this archive first"))
    } else {
        let cause = "this is a file; a class is a folder or a zip with one entry for each student";
        Err(InputError::new(path, cause))
    }
}

fn is_zip(path: &Path) -> bool {
    let mut mark = [0; 4];
    let read = || std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut mark));
    has_extension(path, &["zip"]) || ({ read }().is_ok() && mark == *b"PK\x03\x04")
}

/// Looks through enclosing folders. A sheet or a note that lies beside one is reported.
fn find_download(
    items: &[ClassItem],
    class: &Path,
    excluded: &[PathBuf],
) -> Result<Option<Vec<SubmissionEntry>>, InputError> {
    let (mut items, mut beside) = (items.to_vec(), Vec::new());
    for _ in 0..=MAX_ENCLOSING {
        if let Some(mut entries) = lms::recognise(&items, class)? {
            entries.extend(beside.iter().map(|item| lms::stray(item, class)));
            return Ok(Some(entries));
        }
        let (documents, rest): (Vec<_>, Vec<_>) = items.into_iter().partition(ClassItem::is_document);
        let [only] = &rest[..] else { break };
        // If it is one student's and cannot be read, that is said of the student.
        let inner = match only.is_folder {
            true => only.children(excluded).ok(),
            false if only.is_on_disk() => open(&only.path)
                .ok()
                .and_then(|(top, escaping)| top.children(&[]).ok().filter(|_| escaping.is_empty())),
            false => None,
        };
        items = inner.unwrap_or_default();
        beside.extend(documents);
    }
    Ok(None)
}

/// Zipping a class's folder puts that folder around it. One with a makefile or a lone file is a student's.
/// A sheet or a note that lies beside such a folder is reported.
fn without_enclosing_folders(
    mut items: Vec<ClassItem>,
    class: &Path,
) -> Result<Vec<SubmissionEntry>, InputError> {
    let (mut inner, mut passed, mut beside) = (items.clone(), Vec::new(), Vec::new());
    for _ in 0..MAX_ENCLOSING {
        let (documents, rest): (Vec<_>, Vec<_>) = inner.into_iter().partition(ClassItem::is_document);
        let [only @ ClassItem { is_folder: true, .. }] = &rest[..] else { break };
        inner = only.children(&[])?;
        passed.extend(documents);
        let is_a_students = |item: &ClassItem| is_makefile(item.name.as_ref()) || item.name.ends_with(".h");
        if inner.iter().any(is_a_students) {
            break;
        } else if inner.len() > 1 || inner.iter().any(|item| item.is_folder) {
            items.clone_from(&inner);
            beside.append(&mut passed);
        }
    }
    Ok(plain(items, class).into_iter().chain(beside.iter().map(|item| lms::stray(item, class))).collect())
}

fn plain(items: Vec<ClassItem>, class: &Path) -> Vec<SubmissionEntry> {
    let entry = |item: ClassItem| {
        let locator = if item.is_on_disk() {
            EntryLocator::OwnPath(item.path.clone())
        } else {
            EntryLocator::InClass(class.into())
        };
        SubmissionEntry::new(id_of(&item), EntryContent::Upload(Upload::of(item)), locator)
    };
    items.into_iter().map(entry).collect()
}

fn one_for_each_id(entries: Vec<SubmissionEntry>) -> Vec<SubmissionEntry> {
    let by_id = group_by(entries, |entry| entry.id.clone());
    let label = |entry: &SubmissionEntry| match &entry.content {
        EntryContent::Upload(Upload { parts, .. }) if !parts.is_empty() => parts[0].1.name.clone(),
        _ => entry.id.clone(),
    };
    let merge = |mut same: Vec<SubmissionEntry>| {
        if same.len() > 1 {
            let why =
                format!("several entries have this id ({}); keep one", list_paths(same.iter().map(label)));
            same[0].content = EntryContent::Unmarkable(Unmarkable::Unclear(why));
        }
        same.swap_remove(0)
    };
    by_id.into_values().map(merge).collect()
}

/// A folder's name, or a file's without its extension.
fn id_of(item: &ClassItem) -> String {
    let mut id = PathBuf::from(&item.name);
    if !item.is_folder {
        id.set_extension("");
        if archive::is_named_like_one(item.name.as_ref()) && has_extension(&id, &["tar"]) {
            id.set_extension("");
        }
    }
    id.to_string_lossy().into()
}
