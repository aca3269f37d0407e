//! The folder that reports go to. One run has it at a time, and replaces what is there whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::Error;
use crate::base::atomic_write::remove_leftovers;
use crate::base::input_error::{InputError, display_path};
use crate::base::text::{abbreviate_list, pluralize, quoted};
use crate::base::transaction;
use crate::marks::results::{Person, Results};
use crate::report::stored::{self, RESULTS_FILE};
use crate::report::{self, students_reported_in};

/// Holds the `results.json` that the latest one replaced.
const PREVIOUS: &str = "previous";
/// In that folder.
const UNREADABLE: &str = "unreadable-results.json";

pub struct OutFolder {
    pub path: PathBuf,
    /// The results that are there, if they can be read.
    pub stored: Option<Results>,
    /// Why they cannot be, if there are any.
    damage: Option<InputError>,
    /// The system frees it however the process ends.
    _lock: File,
}

impl OutFolder {
    /// Finds out before a long run, and not after it, that its reports could not be saved.
    pub fn take(path: &Path, console: &mut Console) -> Result<Self, Error> {
        if path.ancestors().any(Path::is_file) {
            return Err(Error::usage(format!(
                "{}: reports go in a folder, and a file is in the way",
                display_path(path)
            )));
        }
        let open = || {
            fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).and_then(|_| File::open(path))
        };
        let lock = open().map_err(|error| cannot_save(path, &error))?;
        let is_locked = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                console.note(&format!("waiting for another run to finish with {}", display_path(path)));
                lock.lock().is_ok()
            }
            // Some network disks have no locks. Each file is still replaced whole.
            locked => locked.is_ok(),
        };
        if transaction::is_unfinished(path) {
            transaction::finish(path).map_err(|error| cannot_save(path, &error))?;
            console.warn(&format!(
                "{}: the last run was interrupted as it saved its reports; they are now complete",
                display_path(path)
            ));
        }
        if is_locked {
            remove_leftovers(path);
        }
        let (stored, damage) = match path.join(RESULTS_FILE).exists().then(|| stored::read(path)) {
            Some(Ok(results)) => (Some(results), None),
            Some(Err(problem)) => (None, Some(problem)),
            None => (None, None),
        };
        if let Some(problem) = &damage {
            console.warn(&format!(
                "{problem}; new results will not put this in the place of those in {PREVIOUS}/"
            ));
        }
        Ok(Self { path: path.into(), stored, damage, _lock: lock })
    }

    /// Whose marks are here. Those of one shard, or of part of a suite, are not yet marks.
    fn students(&self) -> Vec<String> {
        match &self.stored {
            Some(results) if results.shard.is_some() || results.suites.iter().any(|suite| !suite.whole) => {
                Vec::new()
            }
            Some(results) => results.submissions.iter().map(|marked| marked.id.clone()).collect(),
            None => students_reported_in(&self.path).unwrap_or_default(),
        }
    }

    /// For a run of one submission or one shard, whose reports would replace those of a whole class.
    pub fn refuse_if_it_holds_a_class(self) -> Result<Self, Error> {
        let ids = match &self.stored {
            Some(results) if results.shard.is_none() => {
                results.submissions.iter().map(|it| it.id.clone()).collect()
            }
            _ => self.students(),
        };
        if ids.windows(2).any(|pair| pair[0] != pair[1]) {
            let cause = "this holds the marks of a whole class; give another --out";
            return Err(Error::usage(format!("{}: {cause}", display_path(&self.path))));
        }
        Ok(self)
    }

    /// Refuses results that would leave anyone who has a mark here without one. `to_keep` says how to avoid that.
    pub fn refuse_to_drop_students(&self, class: &[Person], to_keep: &str) -> Result<(), Error> {
        let kept: HashSet<&String> = class.iter().map(|person| &person.id).collect();
        let dropped: Vec<String> =
            self.students().iter().filter(|id| !kept.contains(id)).map(quoted).collect();
        if dropped.is_empty() {
            return Ok(());
        }
        let (number, who) = (pluralize(dropped.len(), "student"), abbreviate_list(&dropped, 20));
        Err(self.refusal(&format!("this would drop the marks and feedback of {number} ({who}); {to_keep}")))
    }

    /// Refuses to put one assignment's marks in the place of another's. Two that share no case are not the same.
    pub fn refuse_another_assignment<'a>(
        &self,
        name: &str,
        mut cases: impl Iterator<Item = &'a str>,
    ) -> Result<(), Error> {
        let Some(stored) = self.stored.as_ref().filter(|_| !self.students().is_empty()) else {
            return Ok(());
        };
        let old_cases: HashSet<&str> =
            stored.submissions.iter().flat_map(|marked| &marked.cases).map(|case| &*case.id).collect();
        match &stored.suites[..] {
            [old]
                if old.name != name
                    && !old_cases.is_empty()
                    && !cases.any(|case| old_cases.contains(case)) =>
            {
                let name = quoted(&old.name);
                Err(self
                    .refusal(&format!("this holds the marks for another suite, {name}; give another --out")))
            }
            _ => Ok(()),
        }
    }

    /// For results of only some cases, which are no marks.
    pub fn refuse_part_of_a_suite(&self) -> Result<(), Error> {
        if self.students().is_empty() {
            return Ok(());
        }
        Err(self.refusal("this holds marks for the whole suite, and only some of its cases are selected; give another --out"))
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::usage(format!(
            "{}: {cause}, or give --replace to drop what is there",
            display_path(&self.path)
        ))
    }

    /// The stored run, for a batch of the suite with this hash to be added to. There may be none yet.
    pub fn to_add_to(&self, suite_hash: &str) -> Result<Option<&Results>, Error> {
        if self.stored.is_none() && (self.damage.is_some() || !self.students().is_empty()) {
            return Err(Error::usage(format!(
                "{}: this is missing or cannot be read; grade the whole class again before you add to it",
                display_path(&self.path.join(RESULTS_FILE))
            )));
        }
        let is_another = |results: &Results| {
            results.shard.is_some() || results.suites.iter().any(|suite| suite.hash != suite_hash)
        };
        match &self.stored {
            Some(results) if is_another(results) => Err(Error::usage(format!(
                "{}: these are the marks of a shard, or of another version of the suite, so nothing can be added to them; \
                 put every submission in one class, and grade that",
                display_path(&self.path)
            ))),
            stored => Ok(stored.as_ref()),
        }
    }

    /// For a shard, whose earlier results must not be merged if this run of it is killed.
    pub fn note_start(&self) -> Result<(), Error> {
        stored::note_start(&self.path).map_err(|error| cannot_save(&self.path, &error))
    }

    /// Saves the reports, and returns the words that say where they are.
    pub fn save(&self, results: &Results) -> Result<String, Error> {
        self.save_with(results, &[])
    }

    /// For a file that people may have typed in: its place in `previous/` and its content, unless it is `new` already.
    pub fn copy_to_keep(&self, name: &str, new: &[u8]) -> Option<(PathBuf, Vec<u8>)> {
        let old = fs::read(self.path.join(name)).ok().filter(|old| old != new)?;
        Some((Path::new(PREVIOUS).join(name), old))
    }

    fn save_with(&self, results: &Results, others: &[(PathBuf, Vec<u8>)]) -> Result<String, Error> {
        let folder = report::write_all(results, &self.path, others)
            .map_err(|error| cannot_save(&self.path, &error))?;
        Ok(match results.complete {
            true => format!("Reports are in {}", display_path(&folder)),
            false => {
                format!("No earlier marks were replaced. What was finished is in {}", display_path(&folder))
            }
        })
    }

    /// The same, but results that are replaced by others are kept, to compare with. `others` are further
    /// files, by their paths below the folder.
    pub fn save_keeping_previous(
        &self,
        results: &Results,
        mut others: Vec<(PathBuf, Vec<u8>)>,
    ) -> Result<String, Error> {
        let old = fs::read(self.path.join(RESULTS_FILE))
            .ok()
            .filter(|_| results.complete && results.shard.is_none());
        let differs = |old: &Vec<u8>| {
            let mut new = Vec::with_capacity(old.len());
            report::write_json(results, &mut new).is_ok() && new != *old
        };
        let Some(old) = old.filter(differs) else { return self.save_with(results, &others) };
        let name = if self.damage.is_some() { UNREADABLE } else { RESULTS_FILE };
        others.push((Path::new(PREVIOUS).join(name), old));
        let (words, previous) = (self.save_with(results, &others)?, self.path.join(PREVIOUS));
        if self.damage.is_some() {
            return Ok(format!(
                "{words}. The results that could not be read are kept as {}",
                display_path(&previous.join(name))
            ));
        }
        Ok(format!(
            "{words}. They differ from the last: `playmark report {} --against {}` says whose marks moved.",
            display_path(&self.path),
            display_path(&previous)
        ))
    }
}

fn cannot_save(out: &Path, error: &io::Error) -> Error {
    Error::machine(format!("{}: cannot write reports there: {error}", display_path(out)))
}
