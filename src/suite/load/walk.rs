//! Finding the case folders of a suite.

use std::ffi::{OsStr, OsString};
use std::fs::DirEntry;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::near_names::misnamed;
use crate::base::input_error::{InputError, from_here};
use crate::marks::Rules;
use crate::suite::config::keys::SuiteFile;
use crate::suite::{CASE_FILE, EXPECTED_FILE, INPUT_FILE, SUITE_FILE};

const MAX_DEPTH: usize = 16;
pub const NO_INPUT: &str = "this case has no input.txt";

/// A folder that holds an `input.txt`, or a `case.yaml` that may have a dialogue instead.
pub struct CaseFolder {
    pub id: String,
    /// The names of its entries.
    pub names: Vec<OsString>,
}

impl CaseFolder {
    pub fn group(&self) -> &str {
        Rules::group_of(&self.id)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|other| other == name)
    }
}

/// What editors, archivers and version control leave about.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|junk| name == *junk)
}

/// The cases at or under `path`, which is `root` or lies below it. What is `excluded` is passed over.
pub fn case_folders(root: &Path, path: &Path, excluded: &[PathBuf]) -> Result<Vec<CaseFolder>, InputError> {
    let invalid = |cause: &str| InputError::new(&from_here(path), cause);
    let id = path.strip_prefix(root).ok().and_then(Path::to_str);
    let id = id.ok_or_else(|| invalid("this folder's name is not UTF-8"))?;
    if id.matches('/').count() >= MAX_DEPTH {
        return Err(invalid(
            "this folder is nested too deeply; check for a link that leads back to a folder above it",
        ));
    }
    let entries: io::Result<Vec<DirEntry>> = path.read_dir().and_then(Iterator::collect);
    let entries = entries.map_err(|error| InputError::unreadable(&from_here(path), &error))?;
    let mut folder = CaseFolder { id: id.into(), names: entries.iter().map(DirEntry::file_name).collect() };
    folder.names.sort();
    if folder.id.is_empty() {
        folder.names.retain(|name| !excluded.contains(&path.join(name)));
    }
    if let Some((name, meant)) = misnamed(&folder.names)
        && !folder.id.is_empty()
    {
        return Err(invalid(&format!("rename {name} to {meant}")));
    }
    if let Some(cause) = fault(&folder) {
        return Err(invalid(cause));
    }
    if folder.has(INPUT_FILE) || (folder.has(CASE_FILE) && !folder.id.is_empty()) {
        return Ok(vec![folder]);
    }
    let inner = folder.names.par_iter().filter(|name| !is_hidden(name)).map(|name| path.join(name));
    let inner = inner.filter(|inner| inner.is_dir() && !excluded.contains(inner));
    let found: Vec<_> = inner.map(|inner| case_folders(root, &inner, excluded)).collect();
    Ok(found.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// What a student has put in their copy of a suite, and must not be read as cases: each folder in `root` that holds
/// none at any depth, and an `input.txt` on which they try their program.
pub fn students_own(root: &Path, keys: &SuiteFile) -> Vec<PathBuf> {
    if !keys.visible_only {
        return Vec::new();
    }
    let holds_a_case = |folder: &Path| {
        let may_be_a_group =
            keys.groups.as_ref().is_none_or(|groups| groups.keys().any(|name| root.join(name) == folder));
        let is_case = |path: &Path| {
            path.ends_with(CASE_FILE)
                || (path.ends_with(INPUT_FILE)
                    && (may_be_a_group || path.with_file_name(EXPECTED_FILE).exists()))
        };
        let entries = WalkDir::new(folder).follow_links(true).max_depth(MAX_DEPTH).into_iter();
        entries
            .filter_entry(|entry| !is_hidden(entry.file_name()))
            .flatten()
            .any(|entry| is_case(entry.path()))
    };
    let entries = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries
        .filter(|path| if path.is_dir() { !holds_a_case(path) } else { path.ends_with(INPUT_FILE) })
        .collect()
}

/// A folder that was meant as a case must not be passed over in silence.
fn fault(folder: &CaseFolder) -> Option<&'static str> {
    let (is_root, is_case) = (folder.id.is_empty(), folder.has(INPUT_FILE));
    if is_root {
        is_case.then_some("a case needs a folder of its own; move input.txt into one")
    } else if folder.has(SUITE_FILE) {
        Some("this folder has a suite.yaml, but lies inside another suite")
    } else if folder.names.iter().all(|name| is_hidden(name)) {
        Some("this folder is empty, and a case needs an input.txt")
    } else {
        (!is_case && folder.has(EXPECTED_FILE) && !folder.has(CASE_FILE)).then_some(NO_INPUT)
    }
}
