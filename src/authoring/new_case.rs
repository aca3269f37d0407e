//! Saving a script as a case folder.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use indexmap::IndexMap;
use serde::Serialize;
use tempfile::TempDir;

use super::staging::{hidden_folder_in, is_free};
use crate::base::file_set::MAX_BYTES;
use crate::base::input_error::{InputError, display_path};
use crate::engine::{AnyGame, Source};
use crate::marks::Points;
use crate::suite::{
    CASE_FILE, Case, EXIT_FILE, EXPECTED_FILE, ExtraExpectations, FILES_FOLDER, INPUT_FILE, RUN_LIMITS,
    STDERR_FILE, Suite, YamlFile, YamlTree, to_yaml,
};

/// The keys of a `case.yaml` that say how its program is run and judged.
const RUN_KEYS: [&str; 10] =
    ["seed", "args", "env", "build", "run", "limits", "input", "compare", "exit", "stderr"];

/// A place for a case, found to be free and writable before anything is played.
pub struct NewCase {
    target: PathBuf,
    /// A hidden folder beside it, which becomes the case in one step.
    draft: TempDir,
}

/// What a new case says of itself.
#[derive(Default, Serialize)]
pub struct CaseMetadata<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<&'a str>,
    /// What a referee judges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'a str>,
}

#[derive(Serialize)]
struct Keys<'a> {
    #[serde(flatten)]
    about: CaseMetadata<'a>,
    game: &'a str,
    seed: u64,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    options: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    limits: BTreeMap<&'a str, usize>,
}

impl NewCase {
    pub fn reserve(target: &Path) -> Result<Self, InputError> {
        if !is_free(target) {
            let cause = "this already exists, and a recording never overwrites anything";
            return Err(InputError::new(target, cause));
        }
        let draft = std::path::absolute(target)
            .and_then(|target| hidden_folder_in(target.parent().unwrap_or(&target)))
            .map_err(|error| InputError::new(target, format!("cannot make a case here: {}", error.kind())))?;
        Ok(Self { target: target.into(), draft })
    }

    /// If the place was taken meanwhile, the case is kept under its hidden name, which the error gives.
    pub fn save(self, game: &AnyGame, source: &Source, about: CaseMetadata) -> io::Result<()> {
        let write = |name: &str, text: &str| fs::write(self.draft.path().join(name), text);
        let transcript = (game.read)(source).map_err(io::Error::other)?.transcript(MAX_BYTES);
        let length = transcript.as_ref().map_or(0, String::len);
        let limits =
            (2 * length as u64 > RUN_LIMITS.output).then_some(("output", 2 * length)).into_iter().collect();
        let keys = Keys { about, game: game.name, seed: source.seed, options: &source.options, limits };
        write(CASE_FILE, &to_yaml(&keys)?)?;
        write(INPUT_FILE, &source.script)?;
        source.files.iter().try_for_each(|(name, text)| write(name, text))?;
        transcript.iter().try_for_each(|text| write(EXPECTED_FILE, text))?;
        self.commit()?;
        transcript.map(drop).ok_or_else(|| {
            io::Error::other("the script is saved, but its transcript is too long for an expected.txt")
        })
    }

    /// Saves a case that is these files, each at a path below its folder.
    pub fn save_files(self, files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
        files.iter().try_for_each(|(name, content)| self.write(name, content))?;
        self.commit()
    }

    fn write(&self, name: &Path, content: &[u8]) -> io::Result<()> {
        let path = self.draft.path().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content))
    }

    /// Saves a case that has no folder, with the answer that it has. `base` is the case whose own settings it has.
    pub fn save_answered(self, suite: &Suite, case: &Case, base: Option<&Case>) -> io::Result<()> {
        self.save_weighted(suite, case, base, &Points::whole(1))
    }

    /// The same, with these `points`.
    pub fn save_weighted(
        self,
        suite: &Suite,
        case: &Case,
        base: Option<&Case>,
        points: &Points,
    ) -> io::Result<()> {
        let write = |name: &Path, bytes: &[u8]| self.write(name, bytes);
        let ExtraExpectations { stderr, status, files } = &case.expected.extra;
        write(INPUT_FILE.as_ref(), &case.run.input)?;
        write(EXPECTED_FILE.as_ref(), case.expectation().output)?;
        stderr.iter().try_for_each(|text| write(STDERR_FILE.as_ref(), text))?;
        status.iter().try_for_each(|status| write(EXIT_FILE.as_ref(), format!("{status}\n").as_bytes()))?;
        for (name, text) in files {
            write(&Path::new(FILES_FOLDER).join(name), text.as_deref().unwrap_or_default())?;
        }
        case.run
            .files
            .folders
            .iter()
            .try_for_each(|name| fs::create_dir_all(self.draft.path().join(name)))?;
        for (name, data) in &case.run.files.by_path {
            write(name, &data.bytes)?;
            if data.executable {
                fs::set_permissions(self.draft.path().join(name), fs::Permissions::from_mode(0o755))?;
            }
        }
        let mut keys = own_keys(suite, case, base).map_err(io::Error::other)?;
        if *points != Points::whole(1) {
            keys.insert("points".into(), YamlTree::of_points(points));
        }
        if !keys.is_empty() {
            write(CASE_FILE.as_ref(), to_yaml(&keys)?.as_bytes())?;
        }
        self.commit()
    }

    fn commit(self) -> io::Result<()> {
        let draft = self.draft.keep();
        // Renaming a folder fails if the target holds anything.
        fs::rename(&draft, &self.target).map_err(|error| {
            io::Error::other(format!("{error}; the recording is in {}", display_path(&draft)))
        })
    }
}

/// What the `case.yaml` of an answered case must say.
fn own_keys(
    suite: &Suite,
    case: &Case,
    base: Option<&Case>,
) -> Result<IndexMap<String, YamlTree>, InputError> {
    let mut keys = IndexMap::new();
    if let Some(path) = base.map(|base| base.folder.join(CASE_FILE)).filter(|path| path.exists()) {
        keys = YamlFile::read(&path)?.tree()?.map_at(&[]).cloned().unwrap_or_default();
        keys.retain(|key, _| RUN_KEYS.contains(&key.as_str()));
    }
    let list = |words: Vec<String>| YamlTree::List(words.into_iter().map(YamlTree::Text).collect());
    if let Some(args) = suite.own_arguments(case).filter(|_| !keys.contains_key("run")) {
        keys.insert("args".into(), list(args.to_vec()));
    } else if !keys.contains_key("run") {
        keys.shift_remove("args");
    }
    let made = &case.expected.extra.files;
    if !suite.output_files().iter().all(|name| made.contains_key(name)) {
        keys.insert(
            "output_files".into(),
            list(made.keys().map(|name| name.to_string_lossy().into()).collect()),
        );
    }
    let is_hidden = case.hidden || base.is_some_and(|base| base.hidden);
    keys.extend(is_hidden.then(|| ("hidden".into(), YamlTree::TRUE)));
    Ok(keys)
}
