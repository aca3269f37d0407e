//! Finding the submissions of a class, and reading each one's files.
//!
//! Nothing here knows how programs run.

mod adapt;
mod archive;
mod class;
mod class_item;
mod collector;
mod entry;
mod gather;
mod leftovers;
mod lms;
mod names;
mod own_work;
mod repair;
mod submission;
#[cfg(test)]
mod tests;
mod unarranged;
mod unmarkable;
mod web_page;

pub use class::{describe_class, find_in_class, open_class, open_single};
pub use entry::SubmissionEntry;
pub use names::{clip_path, is_code, is_makefile, list_paths, text_of};
pub use own_work::{SavedState, find_own_work};
pub use repair::Repair;
pub use submission::Submission;
pub use unmarkable::Unmarkable;
pub use web_page::{NoPage, find_page};
