//! Choosing and parsing the files of one submission that are to be compared.

use std::path::{Path, PathBuf};

use super::libraries::is_borrowed;
use crate::base::file_set::FileSet;
use crate::source::fingerprint::{Code, Format};
use crate::submissions::{SubmissionEntry, clip_path, list_paths};

/// The most code of one submission that is compared. It bounds the time and memory that a class takes.
const MOST_BYTES: usize = 512 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RemarkKind {
    NotCompared,
    PartlyCompared,
    NothingOfItsOwn,
    LeftOut,
}

/// Something that limits what a comparison can say of a submission.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub kind: RemarkKind,
    pub words: String,
}

#[derive(Default)]
pub struct CodeFiles {
    pub files: Vec<(PathBuf, Code)>,
    pub remarks: Vec<Remark>,
}

type Candidate<'a> = (&'a Path, Format, &'a [u8]);

impl CodeFiles {
    /// What cannot be read or compared gets a remark.
    pub fn read(entry: &SubmissionEntry, excluded: &[PathBuf]) -> Self {
        let mut found = Self::default();
        let files = match entry.read_all(excluded) {
            Ok(files) => files,
            Err(why) => {
                found.remark(RemarkKind::NotCompared, why.to_string());
                return found;
            }
        };
        let (mut borrowed, mut own): (Vec<_>, Vec<_>) =
            candidates(&files).partition(|(path, _, bytes)| is_borrowed(path, bytes));
        // Work that is all in a folder named `build` is still the work.
        if own.is_empty() {
            std::mem::swap(&mut own, &mut borrowed);
        }
        if !borrowed.is_empty() {
            let paths = list_paths(borrowed.iter().map(|(path, ..)| path));
            found.remark(RemarkKind::LeftOut, format!("taken for a library or a build product: {paths}"));
        }
        found.parse(own, MOST_BYTES, Code::new);
        if found.files.is_empty() {
            if found.remarks.is_empty() {
                found.remark(RemarkKind::NotCompared, "it holds no source code".into());
            }
            found.remarks.iter_mut().for_each(|remark| remark.kind = RemarkKind::NotCompared);
        }
        found
    }

    /// Libraries are kept, since a student may move them.
    pub fn of_starter(files: &FileSet, read: fn(Format, String) -> Code) -> Self {
        let mut found = Self::default();
        found.parse(candidates(files).collect(), usize::MAX, read);
        found
    }

    /// Takes the smallest first, so that one huge file does not keep the others out.
    fn parse(&mut self, mut candidates: Vec<Candidate>, mut room: usize, read: fn(Format, String) -> Code) {
        candidates.sort_by_key(|(_, _, bytes)| bytes.len());
        let (mut unreadable, mut too_large, mut flawed) = (Vec::new(), Vec::new(), Vec::new());
        for (path, format, bytes) in candidates {
            match format.text_of(bytes) {
                None => unreadable.push(path),
                Some(text) if text.trim().is_empty() => {}
                Some(text) if text.len() > room => too_large.push(path),
                Some(text) => {
                    room -= text.len();
                    let code = read(format, text);
                    flawed.extend(code.flaw.iter().map(|flaw| format!("{}: {flaw}", clip_path(path))));
                    self.files.push((path.into(), code));
                }
            }
        }
        self.files.sort_by(|one, other| one.0.cmp(&other.0));
        let limit = format!("past the limit of {} KiB of code", MOST_BYTES >> 10);
        for (paths, why) in [(unreadable, "damaged, or not text"), (too_large, &limit)] {
            if !paths.is_empty() {
                self.remark(RemarkKind::PartlyCompared, format!("{why}: {}", list_paths(paths)));
            }
        }
        flawed.into_iter().take(3).for_each(|words| self.remark(RemarkKind::PartlyCompared, words));
    }

    fn remark(&mut self, kind: RemarkKind, words: String) {
        self.remarks.push(Remark { kind, words });
    }
}

fn candidates(files: &FileSet) -> impl Iterator<Item = Candidate<'_>> {
    let has_cpp = files.has_extension(&["cpp", "cc", "cxx", "hpp"]);
    files.by_path.iter().filter_map(move |(path, data)| {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        // Notepad adds `.txt`.
        let format = match name.trim_end_matches(".txt").rsplit_once('.') {
            Some((_, extension)) => Format::of_extension(extension, has_cpp),
            None => Format::of_script(&data.bytes),
        };
        Some((path.as_path(), format?, &data.bytes[..]))
    })
}
