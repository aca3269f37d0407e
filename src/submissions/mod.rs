//! Finding the submissions of a class, and reading each one's files.
//!
//! Nothing here knows how programs run.

mod archive;
mod class;
mod collector;
mod layout;
mod leftovers;
mod lms;
mod names;
mod node;
mod repair;
mod submission;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use class::{class, describe, member, single};
pub use names::text_of;
pub use repair::Repair;
pub use submission::{Submission, Unmarkable};

use crate::marks::results::{HandIn, Person, Student};
use node::Node;

/// One submission, not yet read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: String,
    pub student: Student,
    pub handed_in: Option<HandIn>,
    pub repair: Option<Repair>,
    source: Source,
    address: EntryLocator,
}

#[derive(Clone, Debug)]
enum Source {
    /// A folder or file that the user named. It is taken as it stands where a class would ask a person.
    Named(PathBuf),
    Parcel(Upload),
    Unmarkable(Unmarkable),
}

/// What one student handed in.
#[derive(Clone, Debug, Default)]
struct Upload {
    /// Each with its place in the submission, which is empty for a folder that is the whole of it.
    parts: Vec<(PathBuf, Node)>,
    /// The parts are in order of upload, and the platform numbers a name that it has seen before.
    numbers_uploads: bool,
    has_earlier_attempts: bool,
    notes: Vec<String>,
}

/// How `check` finds an entry again.
#[derive(Clone, Debug)]
enum EntryLocator {
    Own(PathBuf),
    /// By its id, in this class.
    In(PathBuf),
}

impl Entry {
    /// The id under which a suite's own engine or program is checked.
    pub const REFERENCE: &str = "reference";

    pub fn reference(path: PathBuf) -> Self {
        Self::new(Self::REFERENCE.into(), Source::Named(path.clone()), EntryLocator::Own(path))
    }

    fn new(id: String, source: Source, address: EntryLocator) -> Self {
        Self { id, student: Student::default(), handed_in: None, repair: None, source, address }
    }

    pub fn person(&self) -> Person {
        Person { id: self.id.clone(), student: self.student.clone(), handed_in: self.handed_in }
    }

    /// What to give `--submission` to check it again.
    pub fn path(&self) -> Option<PathBuf> {
        let (EntryLocator::Own(path) | EntryLocator::In(path)) = &self.address;
        Some(path.clone())
    }

    /// What to give `--student` as well, if [`Self::path`] is a whole class.
    pub fn id_in_class(&self) -> Option<String> {
        matches!(self.address, EntryLocator::In(_)).then(|| self.id.clone())
    }
}

impl Upload {
    /// One folder that is the submission, or one file that is all of it.
    fn of(node: Node) -> Self {
        let place = if node.is_folder { PathBuf::new() } else { node.name.clone().into() };
        Self { parts: vec![(place, node)], ..Self::default() }
    }

    fn count_the_latest_of(&mut self, attempts: usize) {
        if attempts > 1 {
            self.has_earlier_attempts = true;
            self.notes.push(format!("this is the latest of {attempts} attempts"));
        }
    }
}
