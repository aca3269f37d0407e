//! Laying a tutor's mended files over a submission, in memory. What was handed in is never changed.

use std::path::{Path, PathBuf};

use super::adapt::{WorkingCopy, is_build_product};
use super::names::{is_os_junk, list_paths};
use crate::base::file_set::FileSet;
use crate::base::text::{Decoded, escape_control};
use crate::judge::diff_of_sources;
use crate::marks::results::RepairedFile;

/// One student's folder of mended files.
#[derive(Clone, Debug)]
pub struct Repair {
    pub files: FileSet,
    /// The folder of all the repairs, as the user would type it.
    pub folder: PathBuf,
}

impl Repair {
    /// Returns what differs from the files as they were, which is nothing for a file that was only copied.
    pub(super) fn lay_over(&self, copy: &mut WorkingCopy) -> Vec<RepairedFile> {
        let is_left_over = |path: &Path| path.iter().any(is_os_junk) || path.to_string_lossy().ends_with('~');
        let files = self.files.by_path.iter();
        let files = files.filter(|(path, data)| !is_left_over(path) && !is_build_product(path, data));
        let files: Vec<_> = files.map(|(path, data)| (path, counterpart(copy, path), data)).collect();
        // A new file goes where its neighbours went, if they left an enclosing folder behind.
        let enclosing = files.iter().find_map(|(path, target, _)| {
            let target = target.as_ref().filter(|target| path.ends_with(target))?;
            path.ancestors().nth(target.iter().count())
        });
        let (mut repaired, mut paths) = (Vec::new(), Vec::new());
        for (path, target, data) in &files {
            let beside_others = enclosing.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
            let target = target.clone().unwrap_or_else(|| beside_others.into());
            let old = copy.collector.files.get(&target).cloned();
            if old.as_ref().is_some_and(|old| old.bytes == data.bytes && (old.executable || !data.executable))
            {
                continue;
            }
            repaired.push(RepairedFile {
                path: escape_control(target.to_string_lossy().as_bytes()),
                added: old.is_none(),
                diff: diff_of_sources(
                    Decoded::from(old.as_ref().map_or(&[], |old| &old.bytes)).text.as_bytes(),
                    Decoded::from(&data.bytes).text.as_bytes(),
                ),
            });
            copy.put(&target, &data.bytes, data.executable || old.is_some_and(|old| old.executable));
            paths.push(target);
        }
        if !paths.is_empty() {
            copy.notes.push(format!("staff repaired {} before it was marked", list_paths(paths)));
        }
        repaired
    }
}

/// The file that `path` stands for. A tutor may have copied it under the name that it was handed in
/// with, inside the student's own folders, or by itself.
fn counterpart(copy: &WorkingCopy, path: &Path) -> Option<PathBuf> {
    let known: Vec<&PathBuf> = copy.collector.files.by_path.keys().chain(copy.missing()).collect();
    for outer_folders in 0..path.iter().count() {
        let tail: PathBuf = path.iter().skip(outer_folders).collect();
        if known.contains(&&tail) {
            return Some(tail);
        }
        if let Some((_, to)) = copy.renamed.iter().find(|(from, _)| *from == tail) {
            return Some(to.clone());
        }
    }
    let has_its_name = |other: &&&PathBuf| {
        other.file_name().zip(path.file_name()).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
    };
    match known.iter().filter(has_its_name).collect::<Vec<_>>()[..] {
        [only] => Some(only.to_path_buf()),
        _ => None,
    }
}
