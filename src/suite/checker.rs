//! Staff's own files: a checker that judges output, and those that are supplied to every submission.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;

use super::recipe::Recipe;
use super::schema::{BUILD_LIMITS, LimitKeys};
use super::values::{CommandLine, Parsed, Phrase};
use super::walk::is_hidden;
use crate::files::{Digest, FileData, FileSet, Folder, MAX_BYTES, ReadError};
use crate::outcome::Limits;
use crate::text::quoted;

#[derive(Clone, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckerKeys {
    /// A file or folder beside `suite.yaml`.
    pub source: Option<String>,
    /// With no `run`, both are worked out from the source.
    pub build: Option<Parsed<Phrase>>,
    pub run: Option<CommandLine>,
    /// These follow the three paths that the protocol gives.
    pub args: Option<CommandLine>,
    pub limits: LimitKeys,
}

/// The keys, or the source alone.
pub struct CheckerSource(pub CheckerKeys);

/// A program that speaks the output validator protocol of Kattis.
#[derive(Clone)]
pub struct Checker {
    pub source: Arc<StaffFiles>,
    pub build: Option<String>,
    pub run: Vec<String>,
    pub args: Vec<String>,
    pub limits: Limits,
}

#[derive(Default)]
pub struct StaffFiles {
    pub files: FileSet,
    pub hash: String,
}

impl StaffFiles {
    /// A folder's files, or one file under its own name.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let mut files = FileSet::default();
        if path.is_dir() {
            let is_junk =
                |path: &Path| path.ends_with(".git") || path.ends_with("__pycache__") || is_litter(path);
            let folder = Folder::read(path, &is_junk)?;
            files = folder.files;
            for link in folder.left_out {
                files.by_path.insert(link.clone(), FileData::read(&path.join(link), MAX_BYTES)?);
            }
        } else {
            files
                .by_path
                .insert(path.file_name().unwrap_or_default().into(), FileData::read(path, MAX_BYTES)?);
        }
        // A script that came through a download has lost its permission to run.
        files.by_path.values_mut().for_each(|data| data.executable |= data.bytes.starts_with(b"#!"));
        let mut digest = Digest::default();
        files.digest_with_modes_into(&mut digest);
        Ok(Self { files, hash: digest.finish() })
    }

    pub(super) fn named(root: &Path, name: &str) -> Result<Self, String> {
        let path = root.join(name);
        let real =
            path.canonicalize().map_err(|_| format!("there is no {} beside suite.yaml", quoted(name)))?;
        if root.canonicalize().is_ok_and(|root| root.starts_with(real)) {
            return Err(format!(
                "{} holds the whole suite; give these files a folder of their own",
                quoted(name)
            ));
        }
        Self::read(&path).map_err(|error| format!("{}: {error}", quoted(name)))
    }
}

/// What a file manager leaves about. Other dotted files, such as a linter's settings, are meant.
fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        name == ".DS_Store" || (is_hidden(name) && !name.as_encoded_bytes().starts_with(b"."))
    })
}

/// Reads each checker's source once, however many cases name it.
pub struct Checkers {
    root: PathBuf,
    sources: Mutex<HashMap<String, Arc<StaffFiles>>>,
}

impl Checkers {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), sources: Mutex::default() }
    }

    pub fn load(&self, keys: &CheckerKeys) -> Result<Checker, String> {
        let source = keys.source.as_deref().map(|name| self.source(name)).transpose()?.unwrap_or_default();
        let own_build = keys.build.clone().map(|line| line.0.0);
        let (build, run) = match keys.run.clone().filter(|run| !run.0.is_empty()) {
            Some(run) => (own_build, run.0),
            None if own_build.is_some() || keys.source.is_none() => {
                return Err("this checker needs `run`, the command that starts it".into());
            }
            None => Recipe::of(&source.files).map(|recipe| (recipe.build, recipe.run)).map_err(|why| {
                format!("{why}, so give the checker's `run`, and its `build` if it has one")
            })?,
        };
        let args = keys.args.clone().map(|args| args.0).unwrap_or_default();
        Ok(Checker { source, build, run, args, limits: keys.limits.over(BUILD_LIMITS) })
    }

    fn source(&self, name: &str) -> Result<Arc<StaffFiles>, String> {
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        if !sources.contains_key(name) {
            sources.insert(name.into(), Arc::new(StaffFiles::named(&self.root, name)?));
        }
        Ok(Arc::clone(&sources[name]))
    }
}
