//! A student's work on their own computer: where it is, and whether it has been saved again.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::leftovers::Leftovers;
use super::web_page::is_page;
use crate::base::file_set::{MAX_FILES, has_exact_extension};
use crate::base::input_error::from_here;
use crate::suite::{Suite, is_hidden, is_source};

/// What compilers and editors write beside the source.
const BY_PRODUCTS: &[&str] = &["o", "d", "gch", "class", "pyc", "zo", "dep", "swp", "bak", "tmp"];

/// The folder that holds the work for a student's copy of a suite: the current one, the copy's, one inside the
/// copy, or the one that the copy was unpacked in.
pub fn find_own_work(suite: &Suite) -> Option<PathBuf> {
    let (here, root) = (Path::new(".").canonicalize().ok()?, suite.root.canonicalize().ok()?);
    let is_suites = |path: &Path| {
        path.strip_prefix(&root).is_ok_and(|relative| {
            relative.ancestors().any(|part| part != Path::new("") && suite.owns(&root, part))
        })
    };
    let holds_work = |folder: &PathBuf| {
        let is_work = |path: &PathBuf| match &suite.files[..] {
            [] => is_source(path) || is_page(path),
            files => files
                .iter()
                .filter_map(|file| file.iter().next())
                .any(|first| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(first))),
        };
        entries_of(folder).iter().any(|path| is_work(path) && !is_suites(path))
    };
    let inner = || {
        let folders: Vec<PathBuf> = entries_of(&root).into_iter().filter(holds_work).collect();
        // Of several, such as an old copy and a new one, the student must choose.
        (folders.len() == 1).then(|| root.clone())
    };
    let outer = || root.parent().map(PathBuf::from).filter(holds_work);
    let found = [here, root.clone()].into_iter().find(holds_work).or_else(inner).or_else(outer)?;
    Some(from_here(&found))
}

fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter(|entry| !is_hidden(&entry.file_name())).map(|entry| entry.path()).collect()
}

/// The size and time of each file of a submission.
///
/// Comparing these works on network drives and on Windows folders under WSL, where the kernel reports no changes.
#[derive(PartialEq, Eq)]
pub struct SavedState(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl SavedState {
    pub fn of(submission: &Path, suite: &Suite) -> Self {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let (top, root) = (real(submission), real(&suite.root));
        let mut leftovers = Leftovers::new(suite, false);
        let is_work = |entry: &DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().as_encoded_bytes());
            let Some(relative) = path.strip_prefix(&top).ok().filter(|_| entry.depth() > 0) else {
                return true;
            };
            let is_by_product = is_hidden(entry.file_name())
                || name.starts_with(b"#")
                || name.ends_with(b"~")
                || has_exact_extension(path, BY_PRODUCTS)
                || leftovers.take(relative);
            let is_suites = path == root || (top == root && suite.owns(&root, relative));
            !is_by_product && !is_suites
        };
        let entries = WalkDir::new(&top).sort_by_file_name().into_iter().filter_entry(is_work).flatten();
        let files = entries.take(2 * MAX_FILES).filter_map(|entry| {
            let metadata = entry.path().metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
        });
        Self(files.collect())
    }
}
