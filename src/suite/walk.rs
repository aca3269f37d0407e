//! Finding the case folders of a suite.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{CASE_FILE, EXPECTED_FILE, INPUT_FILE, SUITE_FILE};
use crate::problem::{Problem, from_here};

/// A folder that holds an `input.txt`.
pub struct CaseFolder {
    pub id: String,
    /// The names of its entries.
    pub names: Vec<OsString>,
}

impl CaseFolder {
    pub fn group(&self) -> &str {
        self.id.split('/').next().unwrap_or_default()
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

pub fn walk_problem(start: &Path, error: &walkdir::Error) -> Problem {
    let path = from_here(error.path().unwrap_or(start));
    error.io_error().map_or_else(
        || Problem::new(&path, "its links form a loop"),
        |error| Problem::unreadable(&path, error),
    )
}

/// The cases under `start`, which is `root` or lies below it. `foreign` folders are passed over.
pub fn case_folders(root: &Path, start: &Path, foreign: &[PathBuf]) -> Result<Vec<CaseFolder>, Problem> {
    let mut cases = Vec::new();
    let mut walk = WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| walk_problem(start, &error))?;
        let path = entry.path();
        if !entry.file_type().is_dir() {
            continue;
        }
        if entry.depth() > 0 && (is_hidden(entry.file_name()) || foreign.iter().any(|other| other == path)) {
            walk.skip_current_dir();
            continue;
        }
        let names = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let names = names.map_err(|error| Problem::unreadable(&from_here(path), &error))?;
        let id = path.strip_prefix(root).ok().and_then(Path::to_str);
        let id = id.ok_or_else(|| Problem::new(&from_here(path), "this folder's name is not UTF-8"))?;
        let folder = CaseFolder { id: id.into(), names };
        if let Some(cause) = fault(&folder) {
            return Err(Problem::new(&from_here(path), cause));
        }
        if folder.has(INPUT_FILE) {
            cases.push(folder);
            walk.skip_current_dir();
        }
    }
    Ok(cases)
}

/// A folder that was meant as a case must not be passed over in silence.
fn fault(folder: &CaseFolder) -> Option<&'static str> {
    let (is_root, is_case) = (folder.id.is_empty(), folder.has(INPUT_FILE));
    if is_root {
        is_case.then_some("a case needs a folder of its own; move input.txt into one")
    } else if folder.has(SUITE_FILE) {
        Some("this folder has a suite.yaml, but lies inside another suite")
    } else if folder.has("case.yml") {
        Some("rename case.yml to case.yaml")
    } else if folder.names.iter().all(|name| is_hidden(name)) {
        Some("this folder is empty, and a case needs an input.txt")
    } else {
        (!is_case && (folder.has(EXPECTED_FILE) || folder.has(CASE_FILE)))
            .then_some("this case has no input.txt")
    }
}
