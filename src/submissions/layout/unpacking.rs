//! Deciding which of a submission's archives to open.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::Layout;
use super::referenced_names::ReferencedNames;
use crate::submissions::Unmarkable;
use crate::submissions::archive::{self, Kind, MAX_NESTING};
use crate::submissions::names::{is_dotted, is_in_node_modules, name, same_extension};

impl Layout<'_> {
    /// Replaces each archive with its members, as "extract here" would.
    pub(super) fn open_archives(&mut self) -> Result<(), Unmarkable> {
        for depth in 0.. {
            let archives = self.archives_to_open();
            match archives.first() {
                None => break,
                Some((path, _)) if depth == MAX_NESTING => {
                    let why = format!(
                        "the archive {} lies inside {MAX_NESTING} others, which is too deep",
                        name(path)
                    );
                    return Err(Unmarkable::Refused(why));
                }
                Some(_) => {}
            }
            let take = |(path, kind)| Some((self.collector.files.by_path.remove(&path)?, path, kind));
            for (data, path, kind) in archives.into_iter().filter_map(take).collect::<Vec<_>>() {
                if depth == 0 {
                    self.collector.uncount(&data);
                }
                archive::open(&path, kind, &data.bytes, &mut self.collector)?;
                self.notes.push(format!("{} was opened", name(path)));
            }
        }
        Ok(())
    }

    fn archives_to_open(&self) -> Vec<(PathBuf, Kind)> {
        let mentions = OnceCell::new();
        // Such as the program's data, or what `make zip` left behind.
        let is_used = |path: &Path| {
            self.is_in_place()
                && mentions.get_or_init(|| ReferencedNames::in_code_of(&self.collector.files)).include(path)
        };
        let is_shut = |path: &Path| is_dotted(path) || self.is_asked_for(path) || is_used(path);
        let archives = self.archives().filter(|(path, kind)| *kind != Kind::Other && !is_shut(path));
        archives.map(|(path, kind)| (path.clone(), kind)).collect()
    }

    fn archives(&self) -> impl Iterator<Item = (&PathBuf, Kind)> {
        self.collector
            .files
            .by_path
            .iter()
            .filter(|(path, _)| !is_in_node_modules(path))
            .filter_map(|(path, data)| Some((path, archive::kind(path, &data.bytes)?)))
    }

    /// Where a suite requires `work.zip`, `ada.zip` is that file, unless it holds one of that name.
    fn is_asked_for(&self, path: &Path) -> bool {
        let holds = |wanted: &Path| {
            let name = wanted.file_name().unwrap_or_default().as_encoded_bytes();
            self.collector.files.get(path).is_some_and(|data| data.bytes.contains_str(name))
        };
        let stands_for = |wanted: &PathBuf| {
            archive::is_named_like_one(wanted) && same_extension(path, wanted) && !holds(wanted)
        };
        self.wanted.may_require(path) || self.missing().any(stands_for)
    }

    /// One that cannot be opened matters only if the work may be in it.
    pub(super) fn account_for_shut_archives(&mut self) -> Result<(), Unmarkable> {
        let is_shut =
            |(path, kind): &(&PathBuf, Kind)| *kind == Kind::Other && !self.wanted.may_require(path);
        let shut: Vec<PathBuf> = self.archives().filter(is_shut).map(|(path, _)| path.clone()).collect();
        for path in shut {
            let has_work = !self.wanted.required.is_empty()
                || self.work().any(|file| !archive::is_named_like_one(file) && *file != path);
            if !has_work || (self.can_tell() && !self.is_in_place()) {
                return Err(archive::cannot_open(&path));
            }
            self.notes.push(format!("{} was not opened", name(path)));
        }
        Ok(())
    }
}
