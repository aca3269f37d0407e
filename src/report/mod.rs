//! Showing results: one file for each format, all reading the same `Results`.
//!
//! Nothing here knows how programs run.

mod feedback;
pub mod github;
mod grades;
pub mod gradescope;
mod html;
mod junit;
mod markdown;
mod marking_server;
mod marks;
pub mod similarity;
pub mod terminal;
mod wording;

pub use feedback::{Destination, Upload};
pub use marking_server::{MarkingServer, published};
pub use terminal::TextBuffer;
pub use terminal::progress::{Progress, SharedProgress, StagedProgress};

use crate::records::run::Reports;

/// Every format that a folder of reports holds.
pub const REPORTS: Reports = Reports {
    files: &[
        ("junit.xml", junit::write),
        ("summary.md", markdown::write),
        ("grades.csv", grades::write),
        ("index.html", html::write),
    ],
    feedback: feedback::prepare,
};

#[cfg(test)]
mod tests {
    use std::fs;

    use super::REPORTS;
    use crate::base::notices::Notices;
    use crate::records::InputKind;
    use crate::records::run::{RecordOptions, StoredRun, read_results};

    impl Notices for Vec<String> {
        fn say(&mut self, _: &str) {}
        fn note(&mut self, _: &str) {}
        fn warn(&mut self, text: &str) {
            self.push(text.into());
        }
    }

    #[test]
    fn a_run_is_opened_applied_and_saved_without_a_terminal() {
        let folder = tempfile::tempdir().unwrap();
        let [results, sheet] = ["results.json", "appeal.csv"].map(|name| folder.path().join(name));
        fs::write(&results, include_str!("../../tests/fixtures/fuzz/results/seed.json")).unwrap();
        fs::write(&sheet, "student,target,action,value,reason\nz1,total,set,7,Appeal\n").unwrap();
        let sheets = [(InputKind::Adjust, vec![sheet])].into();
        let (runs, options) = ([results], RecordOptions { sheets, ..RecordOptions::default() });
        let mut warnings = Vec::new();
        let mut run = StoredRun::open(&runs, None, &options, &mut warnings).unwrap();
        run.apply(&mut warnings).unwrap();
        run.save(&REPORTS).unwrap();
        assert!(warnings.concat().contains("give --handed-in"), "{warnings:?}");
        assert_eq!(read_results(folder.path()).unwrap().submissions[0].mark, "7".parse().ok());
        assert!(folder.path().join("feedback/z1.html").exists());
    }
}
