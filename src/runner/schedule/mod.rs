//! Sharing the work among jobs. Nothing here knows any one kind of case.

mod batch;
pub mod budget;
pub mod jobs;
pub mod submission;
