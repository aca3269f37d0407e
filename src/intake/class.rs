//! A class as a folder with one entry per student.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Entry, Source};
use crate::problem::Problem;
use crate::suite::is_hidden;
use crate::text::visible;

/// The entries of `folder` in order of id, less any that is one of `foreign`.
pub fn class(folder: &Path, foreign: &[&Path]) -> Result<Vec<Entry>, Problem> {
    if folder.is_file() {
        return Err(Problem::new(
            folder,
            "this is a file; a class is a folder with one entry for each student",
        ));
    }
    let real = folder.canonicalize().map_err(|error| Problem::unreadable(folder, &error))?;
    let foreign: Vec<PathBuf> = foreign.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut by_id = BTreeMap::<String, Vec<PathBuf>>::new();
    for entry in folder.read_dir().map_err(|error| Problem::unreadable(folder, &error))? {
        let name = entry.map_err(|error| Problem::unreadable(folder, &error))?.file_name();
        if !is_hidden(&name) && !foreign.contains(&real.join(&name)) {
            let path = folder.join(name);
            by_id.entry(id_of(&path)).or_default().push(path);
        }
    }
    if by_id.is_empty() {
        return Err(Problem::new(folder, "this folder holds no submissions"));
    }
    let entry = |(id, mut paths): (String, Vec<PathBuf>)| {
        paths.sort();
        Entry::new(
            id,
            if paths.len() == 1 { Source::Path(paths.remove(0)) } else { Source::Ambiguous(paths) },
        )
    };
    Ok(by_id.into_iter().map(entry).collect())
}

pub fn single(path: &Path) -> Result<Entry, Problem> {
    let real = path.canonicalize().map_err(|error| Problem::unreadable(path, &error))?;
    // `.` and `..` have no name of their own.
    let id = id_of(if path.file_name().is_some() { path } else { &real });
    Ok(Entry::new(id, Source::Path(path.into())))
}

/// A folder's name, or a file's stem.
fn id_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() }.unwrap_or_default();
    name.to_str().map_or_else(|| visible(name.as_encoded_bytes()), String::from)
}
