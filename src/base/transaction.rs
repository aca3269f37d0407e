//! Replacing many files of one folder as a whole.
//!
//! Every new file first waits beside its place. Then a journal lists them all, and only then are they
//! moved. So a process that is killed has either changed nothing, or left what [`finish`] completes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::atomic_write::{AtomicWrite, PREFIX};
use super::file_set::{MAX_BYTES, read_limited, stays_inside};

const JOURNAL: &str = "unfinished-save.json";

/// Dropping it changes nothing.
pub struct Transaction {
    folder: PathBuf,
    moves: Vec<Move>,
    waiting: Vec<AtomicWrite>,
}

#[derive(Serialize, Deserialize)]
struct Move {
    /// Below the folder.
    target: PathBuf,
    /// From the folder that really holds the target, which may be a link.
    source: PathBuf,
}

impl Transaction {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), moves: Vec::new(), waiting: Vec::new() }
    }

    /// `file` was prepared for `target`, which is a path below the folder.
    pub fn add(&mut self, target: impl Into<PathBuf>, file: AtomicWrite) {
        self.add_waiting(target, file.waiting_name());
        self.waiting.push(file);
    }

    /// For a file that the caller keeps at `source`, beside `target`, until the commit.
    pub fn add_waiting(&mut self, target: impl Into<PathBuf>, source: impl Into<PathBuf>) {
        self.moves.push(Move { target: target.into(), source: source.into() });
    }

    /// Adds a file with this content, unless it has it already.
    pub fn write(&mut self, target: impl Into<PathBuf>, bytes: &[u8]) -> io::Result<()> {
        let target = target.into();
        let path = self.folder.join(&target);
        if read_limited(&path, bytes.len() as u64).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        let file = AtomicWrite::prepare(&path, |file| file.write_all(bytes))?;
        file.sync()?;
        self.add(target, file);
        Ok(())
    }

    /// The files are moved in the order in which they were added. `when_decided` is called once there
    /// is no way back, so that the caller's own waiting files outlive an error.
    pub fn commit(self, when_decided: impl FnOnce()) -> io::Result<()> {
        let write = |file: &mut dyn io::Write| Ok(serde_json::to_writer(file, &self.moves)?);
        let journal = AtomicWrite::prepare(&self.folder.join(JOURNAL), write)?;
        journal.sync()?;
        journal.commit()?;
        when_decided();
        self.waiting.into_iter().for_each(AtomicWrite::leave_waiting);
        carry_out(&self.folder, &self.moves)
    }
}

pub fn is_unfinished(folder: &Path) -> bool {
    folder.join(JOURNAL).exists()
}

/// Completes a transaction that was cut short. Nothing else may be writing in the folder.
pub fn finish(folder: &Path) -> io::Result<()> {
    let moves: Vec<Move> = serde_json::from_slice(&read_limited(&folder.join(JOURNAL), MAX_BYTES)?)?;
    // The folder may have come from someone else.
    let is_ours = |Move { target, source }: &Move| {
        stays_inside(target) && stays_inside(source) && source.to_string_lossy().starts_with(PREFIX)
    };
    if !moves.iter().all(is_ours) {
        return Err(io::Error::other(format!("{JOURNAL} was not written by playmark")));
    }
    carry_out(folder, &moves)
}

fn carry_out(folder: &Path, moves: &[Move]) -> io::Result<()> {
    for Move { target, source } in moves {
        let target = folder.join(target);
        let places = target.canonicalize().ok().into_iter().chain([target.clone()]);
        let mut pairs = places.filter_map(|target| Some((target.parent()?.join(source), target)));
        // One that is no longer waiting has been moved already.
        if let Some((source, target)) = pairs.find(|(source, _)| source.exists()) {
            fs::rename(source, target)?;
        }
    }
    fs::remove_file(folder.join(JOURNAL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_decided_is_finished_and_what_was_not_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let read = || ["one", "two"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        let prepared = |text: &str| {
            let mut transaction = Transaction::new(folder.path());
            ["one", "two"].into_iter().for_each(|name| transaction.write(name, text.as_bytes()).unwrap());
            transaction
        };
        prepared("old").commit(|| ()).unwrap();
        drop(prepared("never"));
        assert_eq!(read(), ["old", "old"]);

        // A folder in the way stops it between the two files.
        let second = folder.path().join("two");
        let obstruct = || fs::remove_file(&second).and_then(|()| fs::create_dir(&second)).unwrap();
        assert!(prepared("new").commit(obstruct).is_err() && is_unfinished(folder.path()));
        fs::remove_dir(&second).unwrap();
        finish(folder.path()).unwrap();
        assert_eq!(read(), ["new", "new"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_journal_cannot_move_files_that_are_not_waiting() {
        let folder = tempfile::tempdir().unwrap();
        for entry in
            [r#"{"target": "../x", "source": ".playmark-1"}"#, r#"{"target": "x", "source": "notes"}"#]
        {
            fs::write(folder.path().join(JOURNAL), format!("[{entry}]")).unwrap();
            assert!(finish(folder.path()).is_err());
        }
    }
}
