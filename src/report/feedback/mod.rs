//! `feedback/`: a page and a text file for each student, with nothing in them that the student may not see.

mod comments;
mod names;
mod text;
mod upload;

use std::io;
use std::path::Path;

pub use names::file_stems;
use rayon::prelude::*;
pub use upload::{Destination, Upload};

use super::html::feedback_page;
use super::wording::warnings_for_students;
use crate::marks::results::Results;
use crate::records::run::feedback_folder::StagedFeedback;

/// Writes whatever must change in `folder`, beside what is there.
pub fn prepare(results: &Results, folder: &Path) -> io::Result<StagedFeedback> {
    let (stems, warnings) = (file_stems(results), warnings_for_students(results));
    let files = results.submissions.par_iter().zip(&stems).filter_map(|(result, stem)| {
        let suite = results.suites.iter().find(|suite| suite.name == result.suite)?;
        let public = result.for_feedback();
        Some([
            (format!("{stem}.html"), feedback_page(&public, suite, &warnings)),
            (format!("{stem}.txt"), text::feedback(&public, suite, &warnings, text::Extent::BesidePage)),
        ])
    });
    StagedFeedback::prepare(folder, files.flatten_iter())
}
