//! A student's work on their own computer: where it is, and whether it has been saved again.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::leftovers::Leftovers;
use super::web_page::is_page;
use crate::base::file_set::{MAX_FILES, has_exact_extension};
use crate::base::input_error::from_here;
use crate::suite::{Suite, is_hidden, is_source};

/// What compilers, editors and `tee` write beside the source.
const BY_PRODUCTS: &[&str] = &["o", "d", "gch", "class", "pyc", "zo", "dep", "swp", "bak", "tmp", "log"];

/// How far down a folder its source code may lie, as in `mine/src/main/java/game/Main.java`.
const DEEPEST_WORK: usize = 6;

/// The folders that may hold the work for a student's copy of a suite: the current one, the copy's, or the one that
/// the copy was unpacked in. Of several inside the copy, such as an old and a new version, the student must choose.
pub fn find_own_work(suite: &Suite) -> Vec<PathBuf> {
    let (Ok(here), Ok(root)) = (Path::new(".").canonicalize(), suite.root.canonicalize()) else {
        return Vec::new();
    };
    let is_suites = |path: &Path| {
        path.strip_prefix(&root).is_ok_and(|relative| {
            relative.ancestors().any(|part| part != Path::new("") && suite.owns(&root, part))
        })
    };
    let is_work = |path: &Path| match &suite.files[..] {
        [] => is_source(path) || is_page(path),
        files => files
            .iter()
            .filter_map(|file| file.iter().next())
            .any(|first| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(first))),
    };
    let holds_work = |folder: &Path, depth| {
        let may_be_work = |entry: &DirEntry| {
            let is_virtual_environment = || entry.path().join("pyvenv.cfg").exists();
            let is_junk = entry.depth() > 0 && is_hidden(entry.file_name());
            !is_junk && !is_suites(entry.path()) && !is_virtual_environment()
        };
        let mut entries =
            WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(may_be_work).flatten();
        entries.any(|entry| entry.depth() > 0 && is_work(entry.path()))
    };
    let outer = root.parent().unwrap_or(&root);
    let is_in_own_folder = here != root && here.starts_with(&root);
    let found = if holds_work(&here, if is_in_own_folder { DEEPEST_WORK } else { 1 }) {
        vec![here]
    } else if holds_work(&root, 1) {
        vec![root.clone()]
    } else {
        let inner = |depth| {
            let folders =
                WalkDir::new(&root).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
            let folders = folders.filter(|entry| !is_hidden(entry.file_name())).map(DirEntry::into_path);
            Some(folders.filter(|folder| holds_work(folder, depth)).collect::<Vec<_>>())
                .filter(|folders| !folders.is_empty())
        };
        let is_outer = || holds_work(outer, 1) || holds_work(&outer.join("src"), DEEPEST_WORK);
        let found =
            inner(1).or_else(|| is_outer().then(|| vec![outer.into()])).or_else(|| inner(DEEPEST_WORK));
        match found.unwrap_or_default() {
            // Its data files may lie beside its folder.
            one if one.len() == 1 && one[0] != outer => vec![root.clone()],
            others => others,
        }
    };
    found.iter().map(|folder| from_here(folder)).collect()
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
        // What playmark prints may be going to a file in this folder.
        let identity = |file: &Metadata| (file.dev(), file.ino());
        let outputs =
            ["/dev/stdout", "/dev/stderr"].map(|path| Path::new(path).metadata().ok().as_ref().map(identity));
        let files = entries.take(2 * MAX_FILES).filter_map(|entry| {
            let metadata = entry
                .path()
                .metadata()
                .ok()
                .filter(|file| file.is_file() && !outputs.contains(&Some(identity(file))))?;
            Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
        });
        Self(files.collect())
    }
}
