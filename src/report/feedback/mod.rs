//! `feedback/`: a page and a text file for each student, with nothing in them that the student may not see.

mod names;
mod text;

use std::io;
use std::path::Path;

pub use names::file_stems;
use rayon::prelude::*;

use super::html::feedback_page;
use super::wording::warnings_for_students;
use crate::marks::results::{Results, Status, SubmissionResult};
use crate::records::run::feedback_folder::StagedFeedback;

/// Writes whatever must change in `folder`, beside what is there.
pub fn prepare(results: &Results, folder: &Path) -> io::Result<StagedFeedback> {
    let (stems, warnings) = (file_stems(results), warnings_for_students(results));
    let files = results.submissions.par_iter().zip(&stems).filter_map(|(result, stem)| {
        let suite = results.suites.iter().find(|suite| suite.name == result.suite)?;
        let public = public(result);
        Some([
            (format!("{stem}.html"), feedback_page(&public, suite, &warnings)),
            (format!("{stem}.txt"), text::feedback(&public, suite, &warnings)),
        ])
    });
    StagedFeedback::prepare(folder, files.flatten_iter())
}

/// Why a mark is withheld is for staff: it may name their paths, or another student.
fn public(result: &SubmissionResult) -> SubmissionResult {
    let mut public = result.for_student();
    public.reason.take_if(|_| public.status != Status::Refused);
    if public.mark.is_some() {
        public.drop_overruled_failures();
    }
    // A person may since have marked what the run could not.
    if public.mark.is_none() || public.failures.iter().any(|cause| cause.failure.verdict.withholds_mark()) {
        public.failures.clear();
        public.diagnoses.clear();
    }
    public
}
