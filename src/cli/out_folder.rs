//! The folder that reports go to. One run has it at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::Error;
use crate::problem::shown;
use crate::replace::{Replacement, remove_leftovers};
use crate::report;
use crate::report::stored::{self, RESULTS_FILE};
use crate::results::Results;

/// Holds the `results.json` that the latest one replaced.
const PREVIOUS: &str = "previous";

pub struct OutFolder {
    pub path: PathBuf,
    /// The system frees it however the process ends.
    _lock: File,
}

impl OutFolder {
    /// Finds out before a long run, and not after it, that its reports could not be saved.
    pub fn take(path: &Path, console: &mut Console) -> Result<Self, Error> {
        if path.ancestors().any(Path::is_file) {
            return Err(Error::usage(format!(
                "{}: reports go in a folder, and a file is in the way",
                shown(path)
            )));
        }
        let open = || {
            fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).and_then(|_| File::open(path))
        };
        let lock = open().map_err(|error| cannot_save(path, &error))?;
        let is_locked = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                console.note(&format!("waiting for another run to finish with {}", shown(path)));
                lock.lock().is_ok()
            }
            // Some network disks have no locks. Each file is still replaced whole.
            locked => locked.is_ok(),
        };
        if is_locked {
            remove_leftovers(path);
        }
        Ok(Self { path: path.into(), _lock: lock })
    }

    /// For a run of one submission or one shard, whose reports would replace those of a whole class.
    pub fn refuse_if_it_holds_a_class(self) -> Result<Self, Error> {
        let is_a_class = |results: Results| {
            let has_several = results.submissions.windows(2).any(|pair| pair[0].id != pair[1].id);
            has_several && results.shard.is_none()
        };
        match stored::read(&self.path).is_ok_and(is_a_class) {
            true => Err(Error::usage(format!(
                "{}: this holds the marks of a whole class; give another --out",
                shown(&self.path)
            ))),
            false => Ok(self),
        }
    }

    /// For a shard, whose earlier results must not be merged if this run of it is killed.
    pub fn note_start(&self) -> Result<(), Error> {
        stored::note_start(&self.path).map_err(|error| cannot_save(&self.path, &error))
    }

    /// Saves the reports, and returns the words that say where they are.
    pub fn save(&self, results: &Results) -> Result<String, Error> {
        self.save_and(results, || ())
    }

    fn save_and(&self, results: &Results, when_ready: impl FnOnce()) -> Result<String, Error> {
        let folder = report::write_all(results, &self.path, when_ready)
            .map_err(|error| cannot_save(&self.path, &error))?;
        Ok(match results.complete {
            true => format!("Reports are in {}", shown(&folder)),
            false => format!("No earlier marks were replaced. What was finished is in {}", shown(&folder)),
        })
    }

    /// The same, but results that are replaced by others are kept, to compare with.
    pub fn save_keeping_previous(&self, results: &Results) -> Result<String, Error> {
        let (file, previous) = (self.path.join(RESULTS_FILE), self.path.join(PREVIOUS));
        let old = fs::read(&file).ok().filter(|_| results.complete && results.shard.is_none());
        let differs = |old: &Vec<u8>| {
            let mut new = Vec::with_capacity(old.len());
            report::write_json(results, &mut new).is_ok() && new != *old
        };
        let Some(old) = old.filter(differs) else { return self.save(results) };
        // Any earlier, and a failed write would cost the results kept before. Any later, and a kill would cost these.
        let mut kept = Ok(());
        let words = self.save_and(results, || {
            kept = fs::create_dir_all(&previous)
                .and_then(|()| {
                    Replacement::prepare(&previous.join(RESULTS_FILE), |file| file.write_all(&old))
                })
                .and_then(Replacement::commit);
        })?;
        Ok(match kept {
            Ok(()) => format!(
                "{words}. They differ from the last: `playmark report {} --against {}` says whose marks moved.",
                shown(&self.path),
                shown(&previous)
            ),
            Err(error) => format!("{words}. The results that they replace could not be kept: {error}"),
        })
    }
}

fn cannot_save(out: &Path, error: &io::Error) -> Error {
    Error::machine(format!("{}: cannot write reports there: {error}", shown(out)))
}
