//! Results that are on disk: open and merge them, apply records, and save. No program is run.

use std::path::{Path, PathBuf};

use super::error::RunError;
use super::options::RecordOptions;
use super::out_folder::OutFolder;
use super::prepared::{MarkingContext, PreparedRecords};
use super::read::{has_unfinished_run, read_results};
use super::write::{RESULTS_FILE, Reports};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::transaction;
use crate::marks::results::{Person, Results, SubmissionResult, merge};
use crate::records::marking::{self, History};
use crate::records::saved;

pub struct StoredRun<'a> {
    pub results: Results,
    /// Whether the marks are worked out again. One whole run stays as it was marked, unless something is to
    /// change or it is to be written with records.
    pub is_remarked: bool,
    runs: &'a [PathBuf],
    options: &'a RecordOptions,
    /// Where it will be saved, if anywhere.
    target: Option<&'a Path>,
    out: Option<OutFolder>,
    prepared: Option<PreparedRecords>,
}

impl<'a> StoredRun<'a> {
    /// Reads and merges `runs`, each a results file or its folder. Without `out`, a lone run whose records
    /// change is saved where it is.
    pub fn open(
        runs: &'a [PathBuf],
        out: Option<&'a Path>,
        options: &'a RecordOptions,
        notices: &mut dyn Notices,
    ) -> Result<Self, RunError> {
        let first = folder_of(runs.first().ok_or_else(|| RunError::options("there is no run"))?);
        runs.iter().try_for_each(|run| finish_interrupted_save(run, notices))?;
        // Another run may be about to replace what is read here, so a folder that is there is locked first.
        let changes = options.changes_anything() || matches!(runs, [run] if has_new_marking(run));
        let own = (runs.len() == 1 && changes).then_some(first);
        let locked = out.or(own).filter(|out| out.is_dir());
        let locked = locked.map(|out| OutFolder::open(out, notices)).transpose()?;
        let mut parts = read_all(runs, notices)?;
        let is_alone = matches!(&parts[..], [run] if run.shard.is_none());
        let has_records = |out| {
            [out, first]
                .iter()
                .any(|folder| [saved::FOLDER, marking::FOLDER].iter().any(|name| folder.join(name).exists()))
        };
        let is_remarked =
            (!is_alone || changes || out.is_some_and(has_records)) && parts.iter().all(|run| run.complete);
        if is_remarked {
            parts.iter_mut().flat_map(|run| &mut run.submissions).for_each(SubmissionResult::reset_to_score);
        }
        let results =
            merge(parts).map_err(|conflict| InputError::new(&runs[conflict.run], conflict.cause))?;
        let target = out.or((is_alone && is_remarked).then_some(first));
        Ok(Self { results, is_remarked, runs, options, target, out: target.and(locked), prepared: None })
    }

    /// Refuses to lose anything in the folder to be saved to, checks the records, and turns scores into marks.
    pub fn apply(&mut self, notices: &mut dyn Notices) -> Result<(), RunError> {
        if let (None, Some(target)) = (&self.out, self.target) {
            self.out = Some(OutFolder::open(target, notices)?);
        }
        let class: Vec<Person> = self.results.submissions.iter().map(SubmissionResult::person).collect();
        if let (Some(out), true) = (&self.out, self.results.complete && !self.options.replace) {
            out.refuse_to_drop_students(&class, "name that folder as one of the runs to merge with it")?;
            if self.results.suites.iter().any(|suite| !suite.whole) {
                out.refuse_part_of_a_suite()?;
            }
        }
        if self.is_remarked {
            let own: Vec<&Path> = self.runs.iter().map(|run| folder_of(run)).collect();
            let folders: Vec<&Path> = self.target.into_iter().chain(own.iter().copied()).collect();
            let context = MarkingContext {
                suites: &self.results.suites,
                class: &class,
                runs_programs: false,
                is_shard: false,
                folders: &folders,
                marked_with: self.results.marked_with.clone(),
            };
            let mut prepared = PreparedRecords::new(self.options, context, notices)?;
            if self.results.is_whole() && self.results.suites.len() == 1 {
                let replaced = self.out.iter().filter_map(|out| Some((out.stored.as_ref()?, &*out.path)));
                let stored = own.first().map(|folder| (&self.results, *folder)).into_iter().chain(replaced);
                prepared.read_marking(&folders, &Vec::from_iter(stored.filter(|_| !self.options.replace)))?;
            }
            self.prepared.insert(prepared).apply(&mut self.results);
        }
        Ok(())
    }

    /// Writes the records, reports and any gradebook, unlocks the folder, and returns the sentences that say
    /// where they are. There are none if there is no folder to save to. Call [`Self::apply`] first.
    pub fn save(&mut self, reports: &Reports) -> Result<Vec<String>, RunError> {
        let Some(out) = self.out.take() else { return Ok(Vec::new()) };
        match &mut self.prepared {
            Some(prepared) => {
                prepared.remember(&out.path)?;
                prepared.save(&self.results, &out, reports)
            }
            None if self.is_remarked => Err(RunError::options("the records have not been applied")),
            None => Ok(vec![out.save_keeping_previous(&self.results, reports, Vec::new())?]),
        }
    }
}

/// Completes any save that was cut short in the folder of this run, so that its files agree with each other.
pub fn finish_interrupted_save(run: &Path, notices: &mut dyn Notices) -> Result<(), RunError> {
    if transaction::is_unfinished(folder_of(run)) {
        OutFolder::open(folder_of(run), notices)?;
    }
    Ok(())
}

/// Whether the markers' files beside a run differ from those that its marks were made from. Results under
/// another name, and a shard's, are only ever shown.
pub fn has_new_marking(run: &Path) -> bool {
    let folder = folder_of(run);
    if !(run.is_dir() || run.ends_with(RESULTS_FILE)) || !folder.join(marking::FOLDER).exists() {
        return false;
    }
    let is_behind = |results: Results| {
        results.is_whole()
            && History::read(&[folder]).ok().is_none_or(|history| history.counts() != results.marking)
    };
    read_results(run).is_ok_and(is_behind)
}

fn folder_of(run: &Path) -> &Path {
    let parent = run.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    if run.is_dir() { run } else { parent }
}

fn read_all(paths: &[PathBuf], notices: &mut dyn Notices) -> Result<Vec<Results>, InputError> {
    let runs: Vec<Results> = paths.iter().map(|path| read_results(path)).collect::<Result<_, _>>()?;
    for (path, run) in paths.iter().zip(&runs).filter(|(path, _)| has_unfinished_run(path)) {
        if run.shard.is_some() {
            let cause = "the latest run of this shard did not finish; run it again, which resumes it";
            return Err(InputError::new(path, cause));
        }
        let path = display_path(path);
        notices.warn(&format!("{path}: a later run there did not finish; these are the results before it"));
    }
    let mut modes =
        runs.iter().flat_map(|run| &run.submissions).filter_map(|result| Some(result.sandbox?.sandbox));
    if let Some((one, other)) = modes.next().and_then(|one| Some((one, modes.find(|other| *other != one)?))) {
        notices.warn(&format!(
            "some of these ran in the `{one}` sandbox and some in `{other}`, so they may not be marked alike"
        ));
    }
    Ok(runs)
}
