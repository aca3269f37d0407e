//! A suite that is put together in memory, and then saved whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::Value;

use crate::authoring::staging::{hidden_folder_in, is_free};
use crate::base::file_set::{FileData, FileSet};
use crate::base::input_error::{InputError, InvalidValue, display_path};
use crate::base::text::{escape_control, quoted};
use crate::suite::{CASE_FILE, EXPECTED_FILE, LoadPurpose, SUITE_FILE, Suite, select, to_yaml};

/// The folder that an imported suite's `supply` names. No label of an autotest test has a dash.
pub const SUPPLIED: &str = "supplied-files";
const MOST_BYTES: usize = 1 << 30;
/// Passing all but the last ten-thousandth earns nothing.
const NEARLY_ALL: &str = "99.99";

pub type Keys = IndexMap<&'static str, Value>;

#[derive(Default)]
pub struct Draft {
    files: FileSet,
    bytes: usize,
    /// What could not be carried over.
    pub notes: Vec<InputError>,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Refused(InputError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

/// The keys of a group whose points need every one of its cases.
pub fn all_or_nothing(mut group: Value) -> Value {
    group["curve"] = serde_json::json!({NEARLY_ALL: 0});
    group
}

/// A command as one line, where that reads back as the same words.
pub fn command(words: &[String]) -> Value {
    let is_plain = |word: &String| shell_words::quote(word) == word.as_str();
    if !words.is_empty() && words.iter().all(is_plain) { words.join(" ").into() } else { words.into() }
}

impl Draft {
    pub fn note(&mut self, note: InputError) {
        let is_same =
            |old: &InputError| (&old.path, old.line, &old.cause) == (&note.path, note.line, &note.cause);
        if !self.notes.iter().any(is_same) {
            self.notes.push(note);
        }
    }

    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Result<(), InvalidValue> {
        self.add_file(path.into(), FileData { bytes: bytes.into(), executable: false })
    }

    pub fn add_all(&mut self, folder: &str, files: FileSet) -> Result<(), InvalidValue> {
        let mut files = files.by_path.into_iter();
        files.try_for_each(|(name, data)| self.add_file(Path::new(folder).join(name), data))
    }

    fn add_file(&mut self, path: PathBuf, data: FileData) -> Result<(), InvalidValue> {
        self.bytes += data.bytes.len();
        let next = self.files.by_path.range(path.clone()..).next();
        if next.is_some_and(|(other, _)| other.starts_with(&path))
            || path.ancestors().any(|above| self.files.get(above).is_some())
        {
            let cause = format!(
                "two files or folders in the suite would be named {}; rename one",
                quoted(display_path(&path))
            );
            return Err(cause.into());
        }
        self.files.by_path.insert(path, data);
        if self.bytes > MOST_BYTES { Err("the suite would hold more than 1 GiB".into()) } else { Ok(()) }
    }

    /// Writes `suite.yaml` and each `case.yaml`. What every case says alike is said once, by the suite.
    pub fn add_keys(
        &mut self,
        heading: &[String],
        mut suite: Keys,
        groups: Option<Value>,
        mut cases: Vec<(String, Keys)>,
    ) -> Result<(), InvalidValue> {
        for key in ["run", "args", "env", "input", "limits", "compare", "interactor", "exit", "stderr"] {
            let Some(first) = cases.first().and_then(|(_, keys)| keys.get(key)).cloned() else { continue };
            if key == "run" || cases.iter().all(|(_, keys)| keys.get(key) == Some(&first)) {
                for (_, keys) in cases.iter_mut().filter(|(_, keys)| keys.get(key) == Some(&first)) {
                    keys.shift_remove(key);
                }
                suite.insert(key, first);
            }
        }
        suite.shift_insert(0, "format", 1.into());
        suite.extend(groups.map(|groups| ("groups", groups)));
        self.notes.sort_by(|one, other| (&one.path, one.line).cmp(&(&other.path, other.line)));
        let note = |note: &InputError| {
            let name = Path::new(note.path.file_name().unwrap_or_default());
            format!("Not carried over: {}", InputError::at(name, note.line, &note.cause))
        };
        let comments = heading.iter().map(escape_control).chain(self.notes.iter().take(100).map(note));
        let comments: String = comments.map(|line| format!("# {line}\n")).collect();
        let text = |keys: &Keys| to_yaml(keys).map_err(|error| InvalidValue(error.to_string()));
        self.add(SUITE_FILE, comments + &text(&suite)?)?;
        cases.retain(|(_, keys)| !keys.is_empty());
        cases.iter().try_for_each(|(id, keys)| self.add(Path::new(id).join(CASE_FILE), text(keys)?))
    }

    /// Refuses a place that holds anything.
    pub fn require_free(place: &Path) -> Result<(), InputError> {
        if place.ancestors().any(Path::is_file) || !is_free(place) {
            let cause = "something is there already, and playmark never overwrites; name a new folder";
            return Err(InputError::new(place, cause));
        }
        Ok(())
    }

    /// Saves it once it is known to load, with a game's transcripts. Returns how many cases it has,
    /// not counting unit tests, which only `bless` can find.
    pub fn save(&self, place: &Path) -> Result<usize, SaveError> {
        Self::require_free(place).map_err(SaveError::Refused)?;
        let exists = place.exists();
        let absolute = std::path::absolute(place)?;
        let parent = absolute.parent().filter(|_| !exists).unwrap_or(&absolute);
        if let Some(outer) = parent.ancestors().find(|above| above.join(SUITE_FILE).exists()) {
            let cause =
                format!("this lies inside the suite {}; name a folder outside it", display_path(outer));
            return Err(SaveError::Refused(InputError::new(place, cause)));
        }
        let scratch = hidden_folder_in(parent)?;
        for (name, FileData { bytes, executable }) in &self.files.by_path {
            let path = scratch.path().join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mode = if *executable { 0o777 } else { 0o666 };
            fs::File::options().write(true).create_new(true).mode(mode).open(path)?.write_all(bytes)?;
        }
        let suite = load(scratch.path()).map_err(|error| {
            let inside =
                error.path.iter().skip_while(|part| Some(*part) != scratch.path().file_name()).skip(1);
            let cause = format!("the suite was not created, because it would not load: {}", error.cause);
            SaveError::Refused(InputError::new(&place.iter().chain(inside).collect::<PathBuf>(), cause))
        })?;
        for case in &suite.cases {
            let transcript = case.script().and_then(|script| script.transcript(case.run.limits.output));
            transcript.map_or(Ok(()), |text| fs::write(case.folder.join(EXPECTED_FILE), text))?;
        }
        if exists {
            // It may be the current folder, which cannot be replaced.
            for entry in fs::read_dir(scratch.path())?.collect::<io::Result<Vec<_>>>()? {
                fs::rename(entry.path(), place.join(entry.file_name()))?;
            }
        } else {
            fs::rename(scratch.path(), place)?;
        }
        Ok(suite.cases.iter().filter(|case| case.unit_test().is_none()).count())
    }
}

fn load(root: &Path) -> Result<Suite, InputError> {
    let selection = select(&[root.into()], None)?.pop();
    let suite = selection.map(|selection| selection.load(LoadPurpose::InputOnly, &[])).transpose()?.flatten();
    suite.ok_or_else(|| InputError::new(root, "it has no cases"))
}
