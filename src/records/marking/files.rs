//! `marking/`: a file for each marker, with a line of JSON for each change. Lines are only ever added.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use serde::de::IgnoredAny;

use super::entry::Entry;
use super::name::MarkerName;
use crate::base::file_set::{MAX_BYTES, read_limited};
use crate::base::input_error::{InputError, display_path};
use crate::base::text::normalize_newlines;

pub const FOLDER: &str = "marking";
const EXTENSION: &str = ".jsonl";
/// What git leaves around the two sides of a conflict. Both sides count.
const CONFLICT_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// Enough to tell that a file has changed. `None` if it is not there.
pub type Stamp = Option<[i64; 4]>;

pub fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some([file.ino() as i64, file.len() as i64, file.ctime(), file.ctime_nsec()])
}

/// The markers' files of some folders of reports, as they were last read.
#[derive(Default)]
pub struct MarkerFiles(BTreeMap<PathBuf, MarkerFile>);

#[derive(Default)]
struct MarkerFile {
    stamp: Stamp,
    bytes: Vec<u8>,
    entries: Vec<Arc<Entry>>,
    problem: Option<InputError>,
}

impl MarkerFiles {
    pub fn read(folders: &[&Path]) -> Self {
        let mut files = Self::default();
        files.refresh(folders);
        files
    }

    /// Reads whatever has changed, and returns whether anything has.
    pub fn refresh(&mut self, folders: &[&Path]) -> bool {
        let paths: Vec<PathBuf> = folders.iter().flat_map(|folder| paths_in(&folder.join(FOLDER))).collect();
        let mut has_changed = self.0.keys().any(|path| !paths.contains(path));
        self.0.retain(|path, _| paths.contains(path));
        for path in paths {
            let (now, file) = (stamp(&path), self.0.entry(path.clone()).or_default());
            if file.stamp != now || now.is_none() {
                file.stamp = now;
                file.read(&path);
                has_changed = true;
            }
        }
        has_changed
    }

    /// An entry that is in several files comes several times.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.0.values().flat_map(|file| &file.entries)
    }

    /// The first line that cannot be read. It may have moved a mark, so none is given until it is mended.
    pub fn problem(&self) -> Option<&InputError> {
        self.0.values().find_map(|file| file.problem.as_ref())
    }
}

/// A sync tool puts its own words before or after the extension of a conflict copy.
fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let listing = match fs::read_dir(folder) {
        Ok(listing) => listing,
        // Reading it as a file then says why it cannot be read.
        Err(_) if folder.is_dir() => return vec![folder.into()],
        Err(_) => return Vec::new(),
    };
    let is_ours = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.contains(EXTENSION) && !name.starts_with(['.', '~', '#']) && path.is_file()
    };
    listing.flatten().map(|entry| entry.path()).filter(is_ours).collect()
}

impl MarkerFile {
    fn read(&mut self, path: &Path) {
        let bytes = match read_limited(path, MAX_BYTES) {
            Ok(bytes) => normalize_newlines(&bytes),
            Err(error) => return self.problem = Some(InputError::unreadable(path, &error)),
        };
        let has_only_grown =
            self.problem.take().is_none() && self.bytes.ends_with(b"\n") && bytes.starts_with(&self.bytes);
        if !has_only_grown {
            self.bytes.clear();
            self.entries.clear();
        }
        let earlier_lines = self.bytes.lines().count();
        for (index, line) in bytes[self.bytes.len()..].lines().enumerate() {
            match parse(line) {
                Ok(entry) => self.entries.extend(entry.map(Arc::new)),
                Err(cause) if self.problem.is_none() => {
                    self.problem = Some(InputError::at(path, Some(earlier_lines + index + 1), cause));
                }
                Err(_) => {}
            }
        }
        self.bytes = bytes;
    }
}

/// `None` for a line that holds no change. One that stops short was cut off as it was written, and so was never
/// reported as saved.
fn parse(line: &[u8]) -> Result<Option<Entry>, String> {
    let line = line.trim_with(|letter| letter.is_whitespace() || ['\0', '\u{feff}'].contains(&letter));
    if line.is_empty() || CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark.as_bytes())) {
        return Ok(None);
    }
    let error = match serde_json::from_slice(line) {
        Ok(entry) => return Ok(Some(entry)),
        Err(error) => error.to_string(),
    };
    // A number that stops at its point is the one cut that is not reported as an early end.
    let is_cut = |text: &[u8]| serde_json::from_slice::<IgnoredAny>(text).is_err_and(|error| error.is_eof());
    if is_cut(line) || line.strip_suffix(b".").is_some_and(is_cut) {
        log::debug!("passing over a line of a marker's file that was cut off");
        return Ok(None);
    }
    let cause = error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause);
    Err(format!("this is not a marker's change ({cause}); mend the line, or delete it"))
}

/// Adds entries to a marker's file, and returns once they and all before them would survive a power cut.
pub fn append(reports: &Path, marker: &MarkerName, entries: &[&Entry]) -> io::Result<()> {
    let folder = reports.join(FOLDER);
    let path = folder.join(format!("{marker}{EXTENSION}"));
    let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", display_path(&path)));
    // If the reports' folder has gone, as a drive can, a new one in its place would hide the loss.
    match fs::create_dir(&folder) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(named(error)),
        _ => {}
    }
    if add_lines(&path, entries).map_err(named)? {
        // Some network disks cannot sync a folder.
        [&*folder, reports]
            .iter()
            .for_each(|folder| _ = File::open(folder).and_then(|folder| folder.sync_all()));
    }
    Ok(())
}

/// Returns whether the file is new. It is opened afresh each time, since git and sync tools replace files.
fn add_lines(path: &Path, entries: &[&Entry]) -> io::Result<bool> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // Some network disks have no locks.
    let _ = file.lock();
    let (length, mut lines) = (file.metadata()?.len(), Vec::new());
    if length > 0 {
        let (mut first, mut last) = ([0], [0]);
        file.read_exact_at(&mut first, 0)?;
        file.read_exact_at(&mut last, length - 1)?;
        if first[0] >= 0xfe {
            return Err(io::Error::other("it was saved as UTF-16; save it as UTF-8"));
        }
        lines.extend((last != *b"\n").then_some(b'\n'));
    }
    for entry in entries {
        serde_json::to_writer(&mut lines, entry)?;
        lines.push(b'\n');
    }
    if length + lines.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it has reached the limit of {} MiB", MAX_BYTES >> 20)));
    }
    file.write_all(&lines)?;
    file.sync_data()?;
    Ok(length == 0)
}
