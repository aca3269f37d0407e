//! Recognising the unit tests that come with staff's own program.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::base::file_set::{FileSet, has_exact_extension};
use crate::base::input_error::InputError;
use crate::suite::{Framework, StaffFiles};

/// Where projects keep their tests, within the solution's folder or beside it.
const USUAL_FOLDERS: &[&str] = &["tests", "test", "src/test/java", "src/test"];

pub struct FoundTests {
    pub framework: Framework,
    pub files: FileSet,
}

/// The framework that a file's tests are for, if it holds any.
fn framework_of(path: &Path, text: &[u8]) -> Option<Framework> {
    if has_exact_extension(path, &["java"]) {
        return text.contains_str("org.junit.jupiter").then_some(Framework::Junit);
    }
    let name = path.file_stem()?.to_str()?.to_lowercase();
    let is_named_so = name.starts_with("test") || name.ends_with("test") || name.ends_with("tests");
    if !has_exact_extension(path, &["py"]) || !is_named_so || !text.contains_str("def test") {
        return None;
    }
    let has_functions = text.lines().any(|line| line.starts_with(b"def test"));
    let is_plain = text.contains_str("TestCase") && !text.contains_str("pytest") && !has_functions;
    Some(if is_plain { Framework::Unittest } else { Framework::Pytest })
}

impl FoundTests {
    fn among(files: FileSet) -> Option<Self> {
        let found: Vec<Framework> =
            files.by_path.iter().filter_map(|(path, data)| framework_of(path, &data.bytes)).collect();
        // pytest runs the tests of unittest too.
        let framework =
            if found.contains(&Framework::Pytest) { Framework::Pytest } else { *found.first()? };
        Some(Self { framework, files })
    }

    pub fn at(path: &Path) -> Option<Self> {
        Self::among(StaffFiles::read(path).ok()?.files)
    }

    /// The tests that the user has named.
    pub fn named(path: &Path) -> Result<Self, InputError> {
        path.metadata().map_err(|error| InputError::unreadable(path, &error))?;
        let files = StaffFiles::read(path).map_err(|error| InputError::new(path, error.to_string()))?.files;
        let cause = "no tests for pytest, unittest or JUnit 5 were found here; for other tests, write `tests` with a `run` line in suite.yaml";
        Self::among(files).ok_or_else(|| InputError::new(path, cause))
    }

    /// Takes the tests out of a solution's files, if it has any.
    pub fn take_from(solution: &mut FileSet) -> Option<Self> {
        let below = |folder: &str| {
            let inside = solution
                .by_path
                .iter()
                .filter_map(|(path, data)| Some((path.strip_prefix(folder).ok()?.into(), data.clone())));
            FileSet { by_path: inside.collect(), ..FileSet::default() }
        };
        if let Some((folder, found)) =
            USUAL_FOLDERS.iter().find_map(|folder| Some((folder, Self::among(below(folder))?)))
        {
            solution.by_path.retain(|path, _| !path.starts_with(folder));
            return Some(found);
        }
        let is_test =
            |path: &PathBuf, text: &[u8]| framework_of(path, text).is_some() || path.ends_with("conftest.py");
        let mut loose = solution.clone();
        loose.by_path.retain(|path, data| is_test(path, &data.bytes));
        let found = Self::among(loose)?;
        solution.by_path.retain(|path, _| found.files.get(path).is_none());
        Some(found)
    }

    /// The tests in a folder next to the solution, if they name one of its `files`.
    pub fn beside(solution: &Path, files: &FileSet) -> Option<Self> {
        let names_it = |found: &Self| {
            let mut stems = files.by_path.keys().filter_map(|path| path.file_stem());
            stems.any(|stem| {
                found.files.by_path.values().any(|data| data.bytes.contains_str(stem.as_encoded_bytes()))
            })
        };
        let parent = std::path::absolute(solution).ok()?.parent()?.to_owned();
        USUAL_FOLDERS.iter().find_map(|folder| Self::at(&parent.join(folder)).filter(names_it))
    }
}
