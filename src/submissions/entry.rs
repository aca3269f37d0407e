//! A submission that has been found, and not yet read.

use std::path::PathBuf;

use super::class_item::ClassItem;
use super::{Repair, Unmarkable};
use crate::marks::results::{Attachment, HandIn, Person, Student};

#[derive(Clone, Debug)]
pub struct SubmissionEntry {
    pub id: String,
    pub student: Student,
    pub handed_in: Option<HandIn>,
    pub repair: Option<Repair>,
    pub(super) content: EntryContent,
    pub(super) locator: EntryLocator,
}

#[derive(Clone, Debug)]
pub enum EntryContent {
    /// A folder or file that the user named. It is taken as it stands where a class would ask a person.
    UserPath(Upload),
    Upload(Upload),
    Unmarkable(Unmarkable),
}

/// What one student handed in.
#[derive(Clone, Debug, Default)]
pub struct Upload {
    /// Each with its place in the submission, which is empty for a folder that is the whole of it.
    pub parts: Vec<(PathBuf, ClassItem)>,
    /// The parts are in order of upload, and the platform numbers a name that it has seen before.
    pub numbers_uploads: bool,
    pub has_earlier_attempts: bool,
    pub notes: Vec<String>,
    pub attachment: Option<Attachment>,
}

/// How `check` finds an entry again.
#[derive(Clone, Debug)]
pub enum EntryLocator {
    OwnPath(PathBuf),
    /// By its id, in this class.
    InClass(PathBuf),
}

impl SubmissionEntry {
    /// The id under which a suite's own engine or program is checked.
    pub const REFERENCE: &str = "reference";

    pub fn reference(path: PathBuf) -> Self {
        Self::named(Self::REFERENCE.into(), path)
    }

    pub(super) fn named(id: String, path: PathBuf) -> Self {
        let upload = Upload::of(ClassItem::on_disk(path.clone()));
        Self::new(id, EntryContent::UserPath(upload), EntryLocator::OwnPath(path))
    }

    pub(super) fn new(id: String, content: EntryContent, locator: EntryLocator) -> Self {
        Self { id, student: Student::default(), handed_in: None, repair: None, content, locator }
    }

    pub fn person(&self) -> Person {
        Person { id: self.id.clone(), student: self.student.clone(), handed_in: self.handed_in }
    }

    /// What to give `--submission` to check it again.
    pub fn path(&self) -> Option<PathBuf> {
        let (EntryLocator::OwnPath(path) | EntryLocator::InClass(path)) = &self.locator;
        Some(path.clone())
    }

    pub fn attachment(&self) -> Option<Attachment> {
        let EntryContent::Upload(upload) = &self.content else { return None };
        upload.attachment.clone()
    }

    /// What to give `--student` as well, if [`Self::path`] is a whole class.
    pub fn id_in_class(&self) -> Option<String> {
        matches!(self.locator, EntryLocator::InClass(_)).then(|| self.id.clone())
    }
}

impl Upload {
    /// One folder that is the submission, or one file that is all of it.
    pub fn of(item: ClassItem) -> Self {
        let place = if item.is_folder { PathBuf::new() } else { item.name.clone().into() };
        Self { parts: vec![(place, item)], ..Self::default() }
    }

    pub fn note_attempts(&mut self, attempts: usize) {
        if attempts > 1 {
            self.has_earlier_attempts = true;
            self.notes.push(format!("this is the latest of {attempts} attempts"));
        }
    }
}
