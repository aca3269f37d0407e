//! The folder that reports go to. One run has it at a time, and replaces what is there whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::error::RunError;
use super::read::read_results;
use super::timings::students_reported_in;
use super::write::{RESULTS_FILE, Reports, write_all, write_results};
use crate::base::atomic_write::remove_leftovers;
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::text::{pluralize, quoted, quoted_list};
use crate::base::transaction;
use crate::marks::results::{Person, Results};
use crate::suite::Suite;

/// Holds the `results.json` that the latest one replaced.
const PREVIOUS: &str = "previous";
/// In that folder.
const UNREADABLE: &str = "unreadable-results.json";

pub struct OutFolder {
    pub path: PathBuf,
    /// The results that are there, if they can be read.
    pub stored: Option<Results>,
    /// Whether there are results that cannot be.
    is_damaged: bool,
    /// The system frees it however the process ends.
    _lock: File,
}

impl OutFolder {
    /// Waits for any other run to finish with the folder, and completes a save that was cut short.
    /// Finds out before a long run, and not after it, that its reports could not be saved.
    pub fn open(path: &Path, notices: &mut dyn Notices) -> Result<Self, RunError> {
        if path.ancestors().any(Path::is_file) {
            return Err(InputError::new(path, "reports go in a folder, and a file is in the way").into());
        }
        let writable = fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
        let lock = writable.and_then(|_| File::open(path)).map_err(RunError::cannot_write(path))?;
        let is_locked = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                notices.note(&format!("waiting for another run to finish with {}", display_path(path)));
                lock.lock().is_ok()
            }
            // Some network disks have no locks. Each file is still replaced whole.
            locked => locked.is_ok(),
        };
        if transaction::is_unfinished(path) {
            transaction::finish(path).map_err(RunError::cannot_write(path))?;
            let words = "the last run was interrupted as it saved its reports; they are now complete";
            notices.warn(&format!("{}: {words}", display_path(path)));
        }
        if is_locked {
            remove_leftovers(path);
        }
        let stored = path.join(RESULTS_FILE).exists().then(|| read_results(path)).transpose();
        if let Err(error) = &stored {
            notices.warn(&format!("{error}; this file will not replace the results in {PREVIOUS}/"));
        }
        Ok(Self {
            path: path.into(),
            is_damaged: stored.is_err(),
            stored: stored.unwrap_or(None),
            _lock: lock,
        })
    }

    /// Whose marks are here. Those of one shard, or of part of a suite, are not yet marks.
    fn students(&self) -> Vec<String> {
        match &self.stored {
            Some(results) if !results.is_whole() => Vec::new(),
            Some(results) => results.submissions.iter().map(|result| result.id.clone()).collect(),
            None => students_reported_in(&self.path).unwrap_or_default(),
        }
    }

    /// For a run of one submission or one shard, whose reports would replace those of a whole class.
    pub fn refuse_if_it_holds_a_class(self) -> Result<Self, RunError> {
        let ids = match &self.stored {
            Some(results) if results.shard.is_none() => {
                results.submissions.iter().map(|result| result.id.clone()).collect()
            }
            _ => self.students(),
        };
        if ids.windows(2).any(|pair| pair[0] != pair[1]) {
            let cause = "this holds the marks of a whole class; give another --out";
            return Err(InputError::new(&self.path, cause).into());
        }
        Ok(self)
    }

    /// Refuses results that would leave anyone who has a mark here without one. `advice` says how to avoid that.
    pub fn refuse_to_drop_students(&self, class: &[Person], advice: &str) -> Result<(), RunError> {
        let kept: HashSet<&String> = class.iter().map(|person| &person.id).collect();
        let dropped: Vec<String> = self.students().into_iter().filter(|id| !kept.contains(id)).collect();
        if dropped.is_empty() {
            return Ok(());
        }
        let (number, who) = (pluralize(dropped.len(), "student"), quoted_list(dropped, 20));
        self.refuse(&format!("this would drop the marks and feedback of {number} ({who}); {advice}"))
    }

    /// Refuses to put one assignment's marks in the place of another's. Two that share no case are not the same.
    pub fn refuse_another_assignment(&self, suite: &Suite) -> Result<(), RunError> {
        let Some(stored) = &self.stored else { return Ok(()) };
        let [old] = &stored.suites[..] else { return Ok(()) };
        let old_cases: HashSet<&str> =
            stored.submissions.iter().flat_map(|result| &result.cases).map(|case| &*case.id).collect();
        let may_be_same =
            old.name == suite.name || suite.cases.iter().any(|case| old_cases.contains(&*case.id));
        if may_be_same || old_cases.is_empty() || self.students().is_empty() {
            return Ok(());
        }
        self.refuse(&format!(
            "this holds the marks for another suite, {}; give another --out",
            quoted(&old.name)
        ))
    }

    /// For results of only some cases, which are no marks.
    pub fn refuse_part_of_a_suite(&self) -> Result<(), RunError> {
        if self.students().is_empty() {
            return Ok(());
        }
        self.refuse("this holds marks for the whole suite, and only some of its cases are selected; give another --out")
    }

    fn refuse(&self, cause: &str) -> Result<(), RunError> {
        Err(RunError::WouldDropMarks(InputError::new(&self.path, cause)))
    }

    /// The stored run, for a batch of the suite with this hash to be added to. There may be none yet.
    pub fn to_add_to(&self, suite_hash: &str) -> Result<Option<&Results>, InputError> {
        match &self.stored {
            None if self.is_damaged || !self.students().is_empty() => Err(InputError::new(
                &self.path.join(RESULTS_FILE),
                "this is missing or cannot be read; grade the whole class again before you add to it",
            )),
            Some(run) if run.shard.is_some() || run.suites.iter().any(|suite| suite.hash != suite_hash) => {
                let cause = "these are the marks of a shard, or of another version of the suite, so nothing can \
                             be added to them; put every submission in one class, and grade that";
                Err(InputError::new(&self.path, cause))
            }
            stored => Ok(stored.as_ref()),
        }
    }

    /// Whether saving here would replace these stored results, which are a file or its folder.
    pub fn holds(&self, run: &Path) -> bool {
        let own = [self.path.clone(), self.path.join(RESULTS_FILE)].map(|path| path.canonicalize().ok());
        run.canonicalize().is_ok_and(|run| own.contains(&Some(run)))
    }

    /// For a file that people may have typed in: its place in `previous/` and its content, unless it is `new` already.
    pub fn copy_to_keep(&self, name: &str, new: &[u8]) -> Option<(PathBuf, Vec<u8>)> {
        let old = fs::read(self.path.join(name)).ok().filter(|old| old != new)?;
        Some((Path::new(PREVIOUS).join(name), old))
    }

    /// Saves the reports, and returns the words that say where they are. `others` are further files, by their
    /// paths below the folder.
    pub fn save(
        &self,
        results: &Results,
        reports: &Reports,
        others: &[(PathBuf, Vec<u8>)],
    ) -> Result<String, RunError> {
        let folder =
            write_all(results, &self.path, reports, others).map_err(RunError::cannot_write(&self.path))?;
        if !results.complete {
            return Ok(format!(
                "No earlier marks were replaced. What was finished is in {}",
                display_path(&folder)
            ));
        }
        Ok(format!("Reports are in {}", display_path(&folder)))
    }

    /// The same, but results that are replaced by others are kept, to compare with.
    pub fn save_keeping_previous(
        &self,
        results: &Results,
        reports: &Reports,
        mut others: Vec<(PathBuf, Vec<u8>)>,
    ) -> Result<String, RunError> {
        let is_replaced = |old: &Vec<u8>| {
            let mut new = Vec::with_capacity(old.len());
            results.complete
                && results.shard.is_none()
                && write_results(results, &mut new).is_ok()
                && new != *old
        };
        let Some(old) = fs::read(self.path.join(RESULTS_FILE)).ok().filter(is_replaced) else {
            return self.save(results, reports, &others);
        };
        let name = if self.is_damaged { UNREADABLE } else { RESULTS_FILE };
        others.push((Path::new(PREVIOUS).join(name), old));
        let words = self.save(results, reports, &others)?;
        let (out, previous) = (display_path(&self.path), display_path(&self.path.join(PREVIOUS)));
        if self.is_damaged {
            return Ok(format!("{words}. The results that could not be read are kept as {previous}/{name}"));
        }
        Ok(format!(
            "{words}. They differ from the last: `playmark report {out} --against {previous}` says whose marks moved."
        ))
    }
}
