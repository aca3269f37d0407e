//! A submission's files as they are gathered, within the limits and with no two in one place.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Unmarkable;
use super::leftovers::Leftovers;
use super::names::{clip_path, composed, is_os_junk, parent};
use crate::base::file_set::{FileData, FileSet, MAX_BYTES, MAX_FILES, ReadError};

const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub struct FileCollector {
    pub files: FileSet,
    /// Links that lead outside, and special files.
    pub left_out: Vec<PathBuf>,
    pub os_junk: BTreeSet<PathBuf>,
    pub leftovers: Leftovers,
    /// The symbolic links in archives, each with the refusal that it earns unless a tool made it.
    pub links: Vec<(PathBuf, Unmarkable)>,
    /// How much has been read from tar files, whether or not it was kept.
    pub streamed: u64,
    /// The submission's, for the log.
    id: String,
    /// Where a file came from, if that was an archive.
    origins: BTreeMap<PathBuf, PathBuf>,
    bytes: u64,
    count: usize,
}

impl FileCollector {
    pub fn new(id: &str, leftovers: Leftovers) -> Self {
        Self { id: id.into(), leftovers, ..Self::default() }
    }

    /// For `-v`, which names every file. A note names only the first few.
    pub fn log(&self, path: &Path, change: &str) {
        log::debug!("{}: {} {change}", self.id, path.display());
    }

    /// `reason` completes "was left out, as".
    pub fn log_left_out(&self, path: &Path, reason: &str) {
        log::debug!("{}: {} was left out, as {reason}", self.id, path.display());
    }

    /// Returns whether the file was there.
    pub fn remove_file(&mut self, path: &Path, reason: &str) -> bool {
        self.files.by_path.remove(path).inspect(|_| self.log_left_out(path, reason)).is_some()
    }

    pub fn remove_files(&mut self, reason: &str, is_unwanted: impl Fn(&Path) -> bool) {
        for path in self.files.by_path.keys().filter(|path| is_unwanted(path)).cloned().collect::<Vec<_>>() {
            self.remove_file(&path, reason);
        }
    }

    /// How many more bytes it takes.
    pub fn room(&self) -> u64 {
        MAX_BYTES.saturating_sub(self.bytes)
    }

    /// Stops counting an archive that was handed in, since its content is about to count.
    pub fn uncount(&mut self, archive: &FileData) {
        self.bytes = self.bytes.saturating_sub(archive.bytes.len() as u64);
        self.count = self.count.saturating_sub(1);
    }

    /// Whether a path is worth reading. What is not is remembered for a note.
    pub fn admits(&mut self, path: &Path) -> bool {
        let os_junk = path.iter().find(|part| is_os_junk(part));
        self.os_junk.extend(os_junk.filter(|_| self.os_junk.len() < MAX_FILES).map(PathBuf::from));
        let is_wanted =
            os_junk.is_none() && !path.iter().any(|part| part == ".git") && !self.leftovers.take(path);
        if !is_wanted {
            self.log_left_out(path, "a tool or the operating system made it");
        }
        is_wanted
    }

    pub fn add_folder(&mut self, path: &Path) -> Result<(), Unmarkable> {
        let path = usable(path)?;
        for folder in path.ancestors().take_while(|folder| *folder != Path::new("")) {
            if self.files.get(folder).is_some() {
                return Err(both_file_and_folder(folder));
            }
            if !self.files.folders.insert(folder.into()) {
                break;
            }
            self.charge(0)?;
        }
        Ok(())
    }

    /// `origin` is how a person would find the file.
    pub fn add(&mut self, path: &Path, origin: &Path, data: FileData) -> Result<(), Unmarkable> {
        let path = usable(path)?;
        self.charge(data.bytes.len() as u64)?;
        self.add_folder(parent(&path))?;
        if path == Path::new("") || self.files.folders.contains(&path) {
            return Err(both_file_and_folder(origin));
        }
        if self.files.get(&path).is_some_and(|first| first.bytes != data.bytes) {
            let first = self.origins.get(&path).unwrap_or(&path);
            let [path, first, second] = [&*path, first, origin].map(clip_path);
            return Err(Unmarkable::Unclear(format!(
                "it holds two versions of {path}: {first} and {second}"
            )));
        }
        if origin != path {
            self.origins.insert(path.clone(), origin.into());
        }
        self.files.by_path.insert(path, data);
        Ok(())
    }

    /// A link is never followed. Whether it matters is known once the files around it are.
    pub fn add_link(&mut self, path: &Path, refusal: Unmarkable) -> Result<(), Unmarkable> {
        self.charge(0)?;
        self.links.push((composed(path), refusal));
        Ok(())
    }

    /// Counts one more file or folder.
    fn charge(&mut self, bytes: u64) -> Result<(), ReadError> {
        self.bytes += bytes;
        self.count += 1;
        match (self.bytes > MAX_BYTES, self.count > MAX_FILES) {
            (true, _) => Err(ReadError::TooLarge),
            (_, true) => Err(ReadError::TooMany),
            _ => Ok(()),
        }
    }
}

/// A path that no file system will refuse, since that would look like a fault of the machine.
fn usable(path: &Path) -> Result<PathBuf, Unmarkable> {
    let path: PathBuf = composed(path).components().collect();
    let bytes = path.as_os_str().as_encoded_bytes();
    let fault = if bytes.contains(&0) {
        "holds a NUL"
    } else if bytes.len() > MAX_PATH_BYTES || path.iter().any(|part| part.len() > MAX_NAME_BYTES) {
        "is too long"
    } else if path.iter().count() > MAX_DEPTH {
        "goes through too many folders"
    } else {
        return Ok(path);
    };
    Err(Unmarkable::Refused(format!("the name {} {fault}", clip_path(&path))))
}

fn both_file_and_folder(path: &Path) -> Unmarkable {
    Unmarkable::Refused(format!("the name {} is both a file and a folder", clip_path(path)))
}
