//! Deciding which of a submission's archives to open.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use super::referenced_names::ReferencedNames;
use crate::submissions::Unmarkable;
use crate::submissions::archive::{self, ArchiveKind, MAX_NESTING};
use crate::submissions::names::{clip_path, is_dotted, same_extension};

impl WorkingCopy<'_> {
    /// Replaces each archive with its members, as "extract here" would.
    pub(super) fn open_archives(&mut self) -> Result<(), Unmarkable> {
        for depth in 0.. {
            let archives = self.archives_to_open();
            let Some((path, _)) = archives.first() else { break };
            if depth == MAX_NESTING {
                let why = format!(
                    "the archive {} lies inside {MAX_NESTING} others, which is too deep",
                    clip_path(path)
                );
                return Err(Unmarkable::Refused(why));
            }
            let take = |(path, kind)| Some((self.collector.files.by_path.remove(&path)?, path, kind));
            for (data, path, kind) in archives.into_iter().filter_map(take).collect::<Vec<_>>() {
                if depth == 0 {
                    self.collector.uncount(&data);
                }
                archive::open(&path, kind, &data.bytes, &mut self.collector)?;
                self.collector.log(&path, "was opened");
                self.notes.push(format!("{} was opened", clip_path(path)));
            }
        }
        Ok(())
    }

    fn archives_to_open(&self) -> Vec<(PathBuf, ArchiveKind)> {
        let referenced = OnceCell::new();
        // Such as the program's data, or what `make zip` left behind.
        let is_used = |path: &Path| {
            self.is_in_place()
                && referenced
                    .get_or_init(|| ReferencedNames::in_code_of(&self.collector.files))
                    .contains(path)
        };
        let stays_closed = |path: &Path| is_dotted(path) || self.is_asked_for(path) || is_used(path);
        let archives =
            self.archives().filter(|(path, kind)| *kind != ArchiveKind::Other && !stays_closed(path));
        archives.map(|(path, kind)| (path.clone(), kind)).collect()
    }

    fn archives(&self) -> impl Iterator<Item = (&PathBuf, ArchiveKind)> {
        self.paths().filter_map(|path| Some((path, archive::kind(path, self.bytes(path))?)))
    }

    /// Where a suite requires `work.zip`, `ada.zip` is that file, unless it holds one of that name.
    fn is_asked_for(&self, path: &Path) -> bool {
        let holds = |wanted: &Path| {
            let name = wanted.file_name().unwrap_or_default().as_encoded_bytes();
            self.bytes(path).contains_str(name)
        };
        let stands_for = |wanted: &PathBuf| {
            archive::is_named_like_one(wanted) && same_extension(path, wanted) && !holds(wanted)
        };
        self.expected.may_require(path) || self.missing().any(stands_for)
    }

    /// One that cannot be opened matters only if the work may be in it.
    pub(super) fn note_unopened_archives(&mut self) -> Result<(), Unmarkable> {
        let stays_closed = |(path, kind): &(&PathBuf, ArchiveKind)| {
            *kind == ArchiveKind::Other && !self.expected.may_require(path)
        };
        let closed: Vec<PathBuf> =
            self.archives().filter(stays_closed).map(|(path, _)| path.clone()).collect();
        for path in closed {
            let has_work = !self.expected.required.is_empty()
                || self.program_files().any(|file| !archive::is_named_like_one(file) && *file != path);
            if !has_work || self.lacks_the_work() {
                return Err(archive::cannot_open(&path));
            }
            self.notes.push(format!("{} was not opened", clip_path(path)));
        }
        Ok(())
    }
}
