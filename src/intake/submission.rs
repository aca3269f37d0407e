//! Reading one submission into the files that will be built.

use std::path::{Path, PathBuf};

use super::{Entry, Source};
use crate::files::{Digest, FileData, FileSet, Folder, MAX_BYTES, ReadError};
use crate::problem::shown;
use crate::suite::{EXPECTED_FILE, INPUT_FILE, SUITE_FILE, Suite};
use crate::text::{clip, some_of};

pub struct Submission {
    pub files: FileSet,
    /// Required files that it does not have.
    pub missing: Vec<PathBuf>,
    /// Anything that was done to it which a marker should know.
    pub notes: Vec<String>,
    pub hash: String,
}

/// Why a submission needs a person before it can be marked.
pub enum Unmarkable {
    /// It cannot be read, or is past a limit.
    Refused(String),
    /// It may well hold the work, but not where the suite looks.
    Unclear(String),
}

impl From<ReadError> for Unmarkable {
    fn from(error: ReadError) -> Self {
        Self::Refused(error.to_string())
    }
}

const ARCHIVES: &[&str] = &["zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar"];
const BUILD_PRODUCTS: &[&str] = &["o", "obj", "gch", "class", "pyc", "exe"];
/// How ELF files, Mach-O files and static libraries begin.
const EXECUTABLE_MARKS: &[&[u8]] = &[b"\x7fELF", b"!<arch>\n", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

impl Entry {
    /// `foreign` are folders that are no part of a submission even if they lie inside it.
    pub fn read(&self, suite: &Suite, foreign: &[PathBuf]) -> Result<Submission, Unmarkable> {
        let path = match &self.source {
            Source::Path(path) => path,
            Source::Ambiguous(paths) => {
                let names = names(paths.iter().filter_map(|path| path.file_name()).map(Path::new));
                return Err(Unmarkable::Unclear(format!("several entries have this id ({names}); keep one")));
            }
        };
        let mut notes = Vec::new();
        let Folder { mut files, left_out } =
            if path.is_dir() { folder(path, suite, foreign)? } else { lone_file(path, suite, &mut notes)? };
        let mut digest = Digest::default();
        files.digest_into(&mut digest);
        if !left_out.is_empty() {
            notes.push(format!(
                "left out, as links that lead outside it or special files: {}",
                names(left_out.iter().map(AsRef::as_ref))
            ));
        }
        if !suite.builds.is_empty() {
            files.by_path.retain(|path, data| suite.files.contains(path) || !is_build_product(path, data));
        }
        let missing: Vec<PathBuf> =
            suite.files.iter().filter(|name| files.get(name).is_none()).cloned().collect();
        if (!missing.is_empty() || files.by_path.len() == 1)
            && let Some(archive) =
                files.by_path.keys().find(|path| has_extension(path, ARCHIVES) && !suite.files.contains(path))
        {
            return Err(Unmarkable::Refused(format!(
                "{} is an archive; unpack it into a folder",
                names([&**archive])
            )));
        }
        for name in &missing {
            let same_name = |other: &&PathBuf| {
                other
                    .file_name()
                    .zip(name.file_name())
                    .is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
            };
            if let Some(near) = files.by_path.keys().chain(&left_out).find(same_name) {
                let how =
                    if left_out.contains(near) { "is a link that leads outside it" } else { "may be meant" };
                return Err(Unmarkable::Unclear(format!(
                    "it has no file {}, but {} {how}",
                    shown(name),
                    names([&**near])
                )));
            }
        }
        Ok(Submission { files, missing, notes, hash: digest.finish() })
    }
}

fn folder(path: &Path, suite: &Suite, foreign: &[PathBuf]) -> Result<Folder, ReadError> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let (root, suite_root) = (real(path), real(&suite.root));
    let skip = |relative: &Path| {
        let full = root.join(relative);
        // Where the suite and the submission share one folder, the cases are still staff's.
        let is_staff_file = || {
            full == suite_root.join(SUITE_FILE)
                || (full.join(INPUT_FILE).exists() && full.join(EXPECTED_FILE).exists())
        };
        relative.ends_with(".git")
            || full == suite_root
            || foreign.contains(&full)
            || (root == suite_root && is_staff_file())
    };
    Folder::read(&root, &skip)
}

/// A file that stands for a student is named after them, so it takes the name that the suite asks for.
fn lone_file(path: &Path, suite: &Suite, notes: &mut Vec<String>) -> Result<Folder, ReadError> {
    let mut name = Path::new(path.file_name().unwrap_or_default());
    if let [wanted] = &suite.files[..]
        && wanted != name
        && wanted.extension().unwrap_or_default().eq_ignore_ascii_case(name.extension().unwrap_or_default())
    {
        notes.push(format!("{} was taken as {}", names([name]), shown(wanted)));
        name = wanted;
    }
    Ok(Folder {
        files: FileSet {
            by_path: [(name.into(), FileData::read(path, MAX_BYTES)?)].into(),
            ..FileSet::default()
        },
        left_out: Vec::new(),
    })
}

fn is_build_product(path: &Path, data: &FileData) -> bool {
    has_extension(path, BUILD_PRODUCTS) || EXECUTABLE_MARKS.iter().any(|mark| data.bytes.starts_with(mark))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

fn names<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    some_of(&paths.into_iter().map(|path| clip(shown(path), 100)).collect::<Vec<_>>(), 8)
}

impl Submission {
    /// What it does hold, for a student who is told that a file is missing.
    pub fn listing(&self) -> String {
        if self.files.by_path.is_empty() {
            "nothing".into()
        } else {
            names(self.files.by_path.keys().map(AsRef::as_ref))
        }
    }
}
