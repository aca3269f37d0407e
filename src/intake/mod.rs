//! Finding the submissions of a class, and reading each one's files.
//!
//! Nothing here knows how programs run.

mod class;
mod submission;

use std::path::PathBuf;

pub use class::{class, single};
pub use submission::{Submission, Unmarkable};

use crate::results::{HandIn, Student};

/// One submission, not yet read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: String,
    pub student: Student,
    pub handed_in: Option<HandIn>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// A folder, or a lone file.
    Path(PathBuf),
    /// Several entries of a class that have the same id.
    Ambiguous(Vec<PathBuf>),
}

impl Entry {
    /// The id under which a suite's own engine or program is checked.
    pub const REFERENCE: &str = "reference";

    pub fn reference(path: PathBuf) -> Self {
        Self::new(Self::REFERENCE.into(), Source::Path(path))
    }

    fn new(id: String, source: Source) -> Self {
        Self { id, student: Student::default(), handed_in: None, source }
    }

    /// What to give `--submission` to check it again, if any path will do.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.source {
            Source::Path(path) => Some(path.clone()),
            Source::Ambiguous(_) => None,
        }
    }
}
