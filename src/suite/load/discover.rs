//! From the paths on a command line to suites, and the parts of each that are meant.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use walkdir::WalkDir;

use super::generated::GENERATED;
use super::walk::{is_hidden, students_own};
use crate::base::input_error::{InputError, from_here};
use crate::suite::config::keys::{CaseFile, read_keys};
use crate::suite::config::yaml::YamlFile;
use crate::suite::{CASE_FILE, EXPECTED_FILE, INPUT_FILE, SUITE_FILE};

/// Some or all of the cases of one suite.
pub struct Selection {
    /// The real path of the suite's folder.
    pub root: PathBuf,
    /// Folders below it. The empty path is the whole suite.
    pub parts: Vec<PathBuf>,
    pub filter: Option<GlobSet>,
}

impl Selection {
    /// The first path that was asked for.
    pub fn place(&self) -> PathBuf {
        from_here(&self.root.iter().chain(self.parts.iter().take(1).flatten()).collect::<PathBuf>())
    }

    pub fn includes(&self, id: &str) -> bool {
        self.parts.iter().any(|part| Path::new(id).starts_with(part))
            && self.filter.as_ref().is_none_or(|filter| filter.is_match(id))
    }
}

/// Each path may be a folder of suites, a suite, a group or one case.
pub fn select(paths: &[PathBuf], filter: Option<&GlobSet>) -> Result<Vec<Selection>, InputError> {
    let mut parts = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for path in paths {
        if let Some((root, id)) =
            generated_case(path).or_else(|| group_without_folder(path)).or_else(|| listed_case(path))
        {
            parts.entry(root).or_default().push(id);
            continue;
        }
        let mut real = path
            .canonicalize()
            .map_err(|error| fault_above(path).unwrap_or_else(|| InputError::unreadable(path, &error)))?;
        if !real.is_dir() {
            // A case's or suite's own file stands for its folder.
            let own_files = [SUITE_FILE, CASE_FILE, INPUT_FILE, EXPECTED_FILE];
            if !own_files.iter().any(|name| real.ends_with(name)) {
                let cause = "this is a file; give the folder of a suite, a group or a case";
                return Err(InputError::new(path, cause));
            }
            real.pop();
        }
        match suite_above(&real) {
            Some(root) => {
                parts.entry(root.into()).or_default().extend(real.strip_prefix(root).map(PathBuf::from))
            }
            None => suites_below(&real)?
                .into_iter()
                .for_each(|root| parts.entry(root).or_default().push(PathBuf::new())),
        }
    }
    Ok(parts.into_iter().map(|(root, parts)| Selection { root, parts, filter: filter.cloned() }).collect())
}

/// A group need have no folder, so a path may seem to lead nowhere only because its suite cannot be read.
fn fault_above(path: &Path) -> Option<InputError> {
    read_keys(&from_here(suite_above(&std::path::absolute(path).ok()?)?)).err()
}

/// What a command with no path means: the suite or group that the user is in, else the folder `cases`, else the
/// students' copies that lie in this folder.
pub fn default_paths() -> Vec<PathBuf> {
    let is_a_copy = |root: &Path| {
        root.join(SUITE_FILE).exists() && read_keys(root).is_ok_and(|(_, keys)| keys.visible_only)
    };
    let (cases, here) = (PathBuf::from("cases"), Path::new(".").canonicalize().unwrap_or_default());
    if let Some(root) = suite_above(&here).filter(|root| is_a_copy(root) || !cases.exists()) {
        let is_own_folder = read_keys(root)
            .is_ok_and(|(_, keys)| students_own(root, &keys).iter().any(|own| here.starts_with(own)));
        return vec![from_here(if is_own_folder { root } else { &here })];
    }
    let inside = here.read_dir().into_iter().flatten().flatten().map(|entry| from_here(&entry.path()));
    let copies: Vec<PathBuf> = inside.filter(|path| is_a_copy(path)).collect();
    if cases.exists() || copies.is_empty() { vec![cases] } else { copies }
}

/// The real path of the suite and the id, if this is where a generated case would lie.
pub fn generated_case(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let name = path.file_name()?.to_str().filter(|name| name.starts_with(GENERATED) && !path.exists())?;
    let group = std::path::absolute(path).ok()?.parent()?.to_owned();
    let root = group.parent()?.canonicalize().ok().filter(|root| root.join(SUITE_FILE).exists())?;
    Some((root, Path::new(group.file_name()?).join(name)))
}

/// The same for one of a suite's `checks`, or a group of generated cases alone.
fn group_without_folder(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let name = path.file_name()?.to_str().filter(|_| !path.exists())?;
    let root = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    let keys = read_keys(&root).ok()?.1;
    let is_generated =
        keys.groups.iter().filter_map(|groups| groups.get(name)).any(|group| group.generate.is_some());
    let is_leaks = keys.leaks.is_some() && name == super::leaks::LEAKS;
    (is_generated || is_leaks || keys.checks.contains_key(name)).then(|| (root, name.into()))
}

/// The same for a group under `tests` or `source`, or one of its cases, whose name may hold slashes.
fn listed_case(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let path = std::path::absolute(path).ok().filter(|path| !path.exists())?;
    let root = suite_above(&path)?;
    let id = path.strip_prefix(root).ok()?;
    let (keys, group) = (read_keys(root).ok()?.1, id.iter().next()?.to_str()?);
    (keys.tests.contains_key(group) || keys.source.contains_key(group))
        .then_some((root.canonicalize().ok()?, id.into()))
}

/// The nearest suite that holds this real path, or is it.
pub fn suite_above(real: &Path) -> Option<&Path> {
    real.ancestors().find(|folder| folder.join(SUITE_FILE).exists())
}

/// Whether the case in `folder` replays a program and no built-in game: it is in a suite with a reference, in
/// a student's copy of one, or is a lone recording that names no game.
pub fn replays_a_program(folder: &Path) -> bool {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    if let Some(root) = suite_above(&real) {
        return read_keys(root)
            .is_ok_and(|(_, keys)| keys.game.is_none() && (keys.reference.is_some() || keys.visible_only));
    }
    let keys = || YamlFile::read(&real.join(CASE_FILE))?.parse::<CaseFile>();
    real.join(EXPECTED_FILE).exists()
        && (!real.join(CASE_FILE).exists() || keys().is_ok_and(|keys| keys.game.is_none()))
}

fn suites_below(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let mut roots = Vec::new();
    let mut walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| walk_error(folder, &error))?;
        let path = entry.path();
        if !entry.file_type().is_dir() {
            continue;
        } else if entry.depth() > 0 && is_hidden(entry.file_name()) {
            walk.skip_current_dir();
        } else if path.join(SUITE_FILE).exists() {
            roots.push(path.canonicalize().map_err(|error| InputError::unreadable(path, &error))?);
            walk.skip_current_dir();
        } else if path.join("suite.yml").exists() {
            let misnamed = from_here(&path.join("suite.yml"));
            return Err(InputError::new(&misnamed, "rename this file to suite.yaml"));
        }
    }
    if roots.is_empty() {
        let cause = "no cases to run: there is no suite.yaml in this folder, above it or below it";
        return Err(InputError::new(&from_here(folder), cause));
    }
    Ok(roots)
}

fn walk_error(start: &Path, error: &walkdir::Error) -> InputError {
    let path = from_here(error.path().unwrap_or(start));
    error.io_error().map_or_else(
        || InputError::new(&path, "its links form a loop"),
        |error| InputError::unreadable(&path, error),
    )
}
