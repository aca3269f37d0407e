//! What every platform's download is read into, and the steps that the readers share.

use crate::marks::results::{HandIn, Platform, Student};
use crate::submissions::Unmarkable;
use crate::submissions::class_item::ClassItem;
use crate::submissions::entry::{EntryContent, Upload};
use crate::submissions::names::clip_path;

/// One student of a download.
pub struct Submitted {
    pub id: String,
    /// All but the platform.
    pub student: Student,
    pub handed_in: Option<HandIn>,
    pub content: EntryContent,
}

pub struct Download<'a> {
    pub platform: Platform,
    pub students: Vec<Submitted>,
    pub strays: Vec<&'a ClassItem>,
}

/// The members that fit a platform's pattern, with what their names say, and those that do not.
pub struct Partition<'a, T> {
    pub fitting: Vec<(T, &'a ClassItem)>,
    pub strays: Vec<&'a ClassItem>,
}

/// Most members must fit, so that an odd name or two cannot turn a plain class into a download.
pub fn partition<'a, T>(
    items: &'a [ClassItem],
    parse: impl Fn(&'a ClassItem) -> Option<T>,
) -> Option<Partition<'a, T>> {
    let mut split = Partition { fitting: Vec::new(), strays: Vec::new() };
    for item in items {
        match parse(item) {
            Some(parsed) => split.fitting.push((parsed, item)),
            None => split.strays.push(item),
        }
    }
    let documents = split.strays.iter().filter(|item| item.is_document());
    // A sheet and a note beside the download do not count against it.
    let against = split.strays.len() - documents.count().min(2);
    (split.fitting.len() > against).then_some(split)
}

pub fn unclear(why: impl Into<String>) -> EntryContent {
    EntryContent::Unmarkable(Unmarkable::Unclear(why.into()))
}

/// A hand-in's files. `typed` is the member that holds what the student typed or linked to, if any.
pub fn files_or_text(mut upload: Upload, typed: Option<&ClassItem>) -> EntryContent {
    match typed {
        Some(typed) if upload.parts.is_empty() => {
            return unclear(format!("it is text or a link, with no file; read {}", clip_path(&typed.name)));
        }
        Some(typed) => upload.notes.push(format!("the text in {} was not marked", clip_path(&typed.name))),
        None => {}
    }
    EntryContent::Upload(upload)
}

/// Whether the rest of a member's name can be the name of a file.
pub fn is_file_name(text: &str) -> bool {
    !["", ".", ".."].contains(&text) && !text.contains('/')
}
