//! The bulk downloads of learning platforms, each known by the names of its members.

mod blackboard;
mod canvas;
mod download;
mod gradescope;
mod moodle;

use std::path::Path;

use super::SubmissionEntry;
use super::class_item::ClassItem;
use super::entry::EntryLocator;
use super::names::clip_path;
use crate::base::input_error::InputError;
use crate::marks::results::Student;
use download::{Download, Submitted, unclear};

/// The entries of the download that these are the members of, if they are one.
pub fn recognise(items: &[ClassItem], class: &Path) -> Result<Option<Vec<SubmissionEntry>>, InputError> {
    // Canvas's names are the least distinctive, so they are tried last.
    let download = gradescope::read(items)?
        .or_else(|| moodle::read(items))
        .or_else(|| blackboard::read(items))
        .or_else(|| canvas::read(items));
    Ok(download.map(|Download { platform, students, strays }| {
        let entry = |Submitted { id, student, handed_in, content }| SubmissionEntry {
            student: Student { platform: Some(platform), ..student },
            handed_in,
            ..SubmissionEntry::new(id, content, EntryLocator::InClass(class.into()))
        };
        students.into_iter().map(entry).chain(strays.into_iter().map(|item| stray(item, class))).collect()
    }))
}

/// A member that belongs to no student. It may be someone's work all the same, so a person is told.
pub fn stray(item: &ClassItem, class: &Path) -> SubmissionEntry {
    let why = format!(
        "the download holds {}, but it cannot be matched to a student; move it out, or check it by itself",
        clip_path(&item.name)
    );
    SubmissionEntry::new(item.name.clone(), unclear(why), EntryLocator::InClass(class.into()))
}
