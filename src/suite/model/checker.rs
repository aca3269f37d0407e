//! Staff's own program for judging output.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::staff_files::StaffFiles;
use crate::base::input_error::InvalidValue;
use crate::base::run_outcome::Limits;
use crate::suite::config::comparison::CheckerKeys;
use crate::suite::config::limits::BUILD_LIMITS;
use crate::suite::languages::recipe::Recipe;

/// A program that speaks the output validator protocol of Kattis.
#[derive(Clone)]
pub struct Checker {
    pub source: Arc<StaffFiles>,
    pub build: Option<String>,
    pub run: Vec<String>,
    pub args: Vec<String>,
    pub limits: Limits,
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

    pub fn load(&self, keys: &CheckerKeys) -> Result<Checker, InvalidValue> {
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

    fn source(&self, name: &str) -> Result<Arc<StaffFiles>, InvalidValue> {
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        if !sources.contains_key(name) {
            sources.insert(name.into(), Arc::new(StaffFiles::named(&self.root, name)?));
        }
        Ok(Arc::clone(&sources[name]))
    }
}
