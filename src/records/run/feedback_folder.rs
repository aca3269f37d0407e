//! Bringing a folder of many small files up to date, with none ever seen half written.
//!
//! Files are not synced one by one, which would take longer than regrading. Each run compares
//! every file with what it should hold, so the next one mends any that a power cut has damaged.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use rayon::prelude::*;
use tempfile::TempDir;

use crate::base::atomic_write::PREFIX;
use crate::base::transaction::Transaction;

pub const FOLDER: &str = "feedback";
/// Every file ends with this, which tells it from one that a tutor has put in the folder.
pub const SIGNATURE: &str = "Marked with playmark.";

/// New files that wait in a hidden folder. Dropping it changes nothing.
pub struct StagedFeedback {
    folder: PathBuf,
    stage: TempDir,
    changed: Vec<String>,
    unwanted: HashSet<String>,
}

impl StagedFeedback {
    /// `files` gives the name and content of all that the folder should hold.
    pub fn prepare(folder: &Path, files: impl ParallelIterator<Item = (String, String)>) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // What a killed run left may be what fills the disk.
        let mut present = names_after_sweeping(folder)?;
        let stage = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?;
        let prepare = |(name, content): (String, String)| {
            // A disk that ignores case would also open a file that is about to be removed.
            let old = present.contains(&name).then(|| folder.join(&name));
            let changed = stage_if_changed(old.as_deref(), &stage.path().join(part(&name)), &content)?;
            Ok((name, changed))
        };
        let wanted: Vec<(String, bool)> = files.map(prepare).collect::<io::Result<_>>()?;
        wanted.iter().for_each(|(name, _)| _ = present.remove(name));
        let changed = wanted.into_iter().filter_map(|(name, changed)| changed.then_some(name)).collect();
        Ok(Self { folder: folder.into(), stage, changed, unwanted: present })
    }

    /// Commits `transaction` with these changes in it. `folder` is the path of the feedback below its own.
    pub fn commit_with(mut self, mut transaction: Transaction, folder: &Path) -> io::Result<()> {
        let stage = Path::new(self.stage.path().file_name().unwrap_or_default());
        for name in &self.changed {
            transaction.add_waiting(folder.join(name), stage.join(part(name)));
        }
        transaction.commit(|| self.stage.disable_cleanup(true))?;
        self.stage.disable_cleanup(false);
        remove_ours(&self.folder, &self.unwanted)
    }
}

/// Removes all feedback, and the folder too unless it holds anything else.
pub fn remove(folder: &Path) -> io::Result<()> {
    remove_ours(folder, &names_after_sweeping(folder)?)?;
    fs::remove_dir(folder)
}

fn part(name: &str) -> String {
    format!("{name}.part")
}

fn stage_if_changed(old: Option<&Path>, new: &Path, content: &str) -> io::Result<bool> {
    let old = old.and_then(|path| Some((path, path.metadata().ok()?)));
    if let Some((path, metadata)) = &old {
        if metadata.is_dir() {
            return Err(io::Error::other(format!("{} is a folder", path.display())));
        }
        if metadata.len() == content.len() as u64
            && fs::read(path).is_ok_and(|held| held == content.as_bytes())
        {
            return Ok(false);
        }
    }
    fs::write(new, content)?;
    // A private file stays private.
    old.map_or(Ok(()), |(_, metadata)| fs::set_permissions(new, metadata.permissions()))?;
    Ok(true)
}

/// Removes any stage that a killed run left. Names that are not UTF-8 are left out, since none of ours is.
fn names_after_sweeping(folder: &Path) -> io::Result<HashSet<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into_string().ok()));
    let mut names: HashSet<String> = names.filter_map(Result::transpose).collect::<io::Result<_>>()?;
    names
        .extract_if(|name| name.starts_with(PREFIX))
        .for_each(|name| _ = fs::remove_dir_all(folder.join(name)));
    Ok(names)
}

fn remove_ours(folder: &Path, names: &HashSet<String>) -> io::Result<()> {
    let paths = names.iter().filter(|name| name.ends_with(".html") || name.ends_with(".txt"));
    let is_ours =
        |path: &PathBuf| path.is_file() && fs::read(path).is_ok_and(|held| held.contains_str(SIGNATURE));
    paths.map(|name| folder.join(name)).filter(is_ours).try_for_each(fs::remove_file)
}
