//! What marking by hand needs of a run that is on disk.

use std::collections::BTreeSet;
use std::path::Path;

use super::error::RunError;
use super::options::RecordOptions;
use super::prepared::{MarkingContext, PreparedRecords};
use super::stored_run::StoredRun;
use super::write::Reports;
use crate::base::notices::Notices;
use crate::marks::results::{Person, Results, SubmissionResult};
use crate::records::sheets::Records;

/// The sheets that `folder` remembers. It lays their teams over `results`, and writes nothing.
pub(in crate::records) fn remembered_records(
    results: &mut Results,
    folder: &Path,
    notices: &mut dyn Notices,
) -> Result<Records, RunError> {
    let class: Vec<Person> = results.submissions.iter().map(SubmissionResult::person).collect();
    let context = MarkingContext {
        suites: &results.suites,
        class: &class,
        runs_programs: false,
        is_shard: false,
        folders: &[folder],
        marked_with: BTreeSet::clone(&results.marked_with),
    };
    let mut records = PreparedRecords::new(&RecordOptions::default(), context, notices)?.records;
    records.decisions.choose_submissions(results);
    results.finalize(&records.decisions);
    Ok(records)
}

/// Brings the reports and the gradebook in `folder` up to date with the markers' files, as `report` does.
/// Returns the results, and the sentences that say where they are.
pub fn publish(
    folder: &Path,
    reports: &Reports,
    notices: &mut dyn Notices,
) -> Result<(Results, Vec<String>), RunError> {
    let (runs, options) = ([folder.to_owned()], RecordOptions::default());
    let mut run = StoredRun::open(&runs, Some(folder), &options, notices)?;
    run.apply(notices)?;
    let saved = run.save(reports)?;
    Ok((run.results, saved))
}
