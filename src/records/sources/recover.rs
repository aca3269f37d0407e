//! Finding the text of submissions that a run has not kept, through the paths that it recorded.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::store;
use super::text::Sources;
use crate::marks::results::{Person, Results, SubmissionResult};
use crate::records::saved::SavedInputs;
use crate::submissions::{self, SubmissionEntry};
use crate::suite::{LoadPurpose, SUITE_FILE, Suite, load_filtered};

/// Keeps in `reports` the text of each such submission that is still there and unchanged.
/// Returns the ids of those that had files, and whose text is still missing.
pub fn recover(results: &mut Results, reports: &Path) -> io::Result<Vec<String>> {
    let is_lost = |result: &SubmissionResult| {
        result.hash.is_some() && !result.paths.sources.as_ref().is_some_and(|path| path.exists())
    };
    let first = results.submissions.iter().find(|result| is_lost(result));
    if let Some(mut finder) = first.and_then(|result| Finder::new(results, result, reports)) {
        let mut has_found = false;
        for result in results.submissions.iter_mut().filter(|result| is_lost(result)) {
            if let Some(sources) = finder.read(result) {
                result.paths.sources = Some(store::keep(&sources, reports)?);
                has_found = true;
            }
        }
        if has_found {
            store::write_list(results, reports)?;
        }
    }
    Ok(results.submissions.iter().filter(|result| is_lost(result)).map(|result| result.id.clone()).collect())
}

struct Finder {
    /// The folder that the recorded paths start from.
    base: PathBuf,
    suite: Suite,
    everyone: Vec<Person>,
    inputs: SavedInputs,
    classes: HashMap<PathBuf, Vec<SubmissionEntry>>,
}

impl Finder {
    fn new(results: &Results, example: &SubmissionResult, reports: &Path) -> Option<Self> {
        // The run was most likely started here, or in a folder above its reports.
        let real = reports.canonicalize().ok()?;
        let mut bases = [Path::new(".")].into_iter().chain(real.ancestors());
        let base = bases.find(|base| base.join(&example.paths.suite).join(SUITE_FILE).exists())?;
        let suites = load_filtered(&[base.join(&example.paths.suite)], &[], LoadPurpose::Marking, &[reports]);
        let suite = suites.inspect_err(|error| log::debug!("cannot read the suite: {error}")).ok()?.pop()?;
        let mut inputs = SavedInputs::load_or_default(reports);
        if inputs.load_repairs(reports).is_err() {
            inputs.repairs = None;
        }
        let everyone = results.submissions.iter().map(SubmissionResult::person).collect();
        Some(Self { base: base.into(), suite, everyone, inputs, classes: HashMap::new() })
    }

    fn read(&mut self, result: &SubmissionResult) -> Option<Sources> {
        let path = self.base.join(result.paths.submission.as_ref()?);
        let mut entry = match &result.paths.student {
            Some(id) => {
                let open = |path: &PathBuf| submissions::open_class(path, &[]).unwrap_or_default();
                self.classes
                    .entry(path)
                    .or_insert_with_key(open)
                    .iter()
                    .find(|entry| entry.id == *id)?
                    .clone()
            }
            None => submissions::open_single(&path).ok()?,
        };
        entry.id.clone_from(&result.id);
        if !result.repairs.is_empty() {
            self.inputs.repairs.as_ref()?.give_to(std::slice::from_mut(&mut entry), &self.everyone).ok()?;
        }
        let submission = entry.read(&self.suite, &[]).ok()?;
        if result.hash.as_ref() != Some(&submission.hash) {
            log::debug!(
                "{}: its files have changed since they were graded, so they are not shown",
                result.id
            );
            return None;
        }
        Some(Sources::of(&submission.files, &self.suite.files))
    }
}
