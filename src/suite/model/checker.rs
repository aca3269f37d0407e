//! Staff's own program for judging output.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::staff_files::StaffFiles;
use crate::base::input_error::InvalidValue;
use crate::base::run_outcome::Limits;
use crate::marks::Points;
use crate::suite::config::comparison::CheckerKeys;
use crate::suite::config::limits::BUILD_LIMITS;
use crate::suite::languages::recipe::Recipe;

/// A program that speaks the output validator protocol of Kattis: a checker or an interactor.
#[derive(Clone)]
pub struct Checker {
    pub source: Arc<StaffFiles>,
    pub build: Option<String>,
    pub run: Vec<String>,
    pub args: Vec<String>,
    pub limits: Limits,
    /// The points of the case that it judges, which its `score.txt` is out of.
    pub worth: Points,
}

/// Reads each checker's source once, however many cases name it.
pub struct Checkers {
    root: PathBuf,
    /// The suite's `supply`.
    supply: Option<String>,
    sources: Mutex<HashMap<String, Arc<StaffFiles>>>,
}

impl Checkers {
    pub fn new(root: &Path, supply: Option<String>) -> Self {
        Self { root: root.into(), supply, sources: Mutex::default() }
    }

    pub fn load(&self, keys: &CheckerKeys) -> Result<Checker, InvalidValue> {
        self.load_as("checker", keys)
    }

    pub fn load_interactor(&self, keys: &CheckerKeys) -> Result<Checker, InvalidValue> {
        let real = |name: &String| self.root.join(name).canonicalize().ok();
        if let (Some(source), Some(supply)) =
            (keys.source.as_ref().and_then(real), self.supply.as_ref().and_then(real))
            && source.starts_with(supply)
        {
            return Err("programs could read an interactor that is in `supply`; move it out".into());
        }
        self.load_as("interactor", keys)
    }

    fn load_as(&self, role: &str, keys: &CheckerKeys) -> Result<Checker, InvalidValue> {
        let source = keys.source.as_deref().map(|name| self.source(name)).transpose()?.unwrap_or_default();
        let own_build = keys.build.clone().map(|line| line.0.0);
        let (build, run) = match keys.run.clone().filter(|run| !run.0.is_empty()) {
            Some(run) => (own_build, run.0),
            None if own_build.is_some() || keys.source.is_none() => {
                return Err(format!("this {role} needs `run`, the command that starts it").into());
            }
            None => Recipe::of(&source.files)
                .map(|recipe| (recipe.build, recipe.run))
                .map_err(|why| format!("{why}, so give the {role}'s `run`, and its `build` if it has one"))?,
        };
        let args = keys.args.clone().map(|args| args.0).unwrap_or_default();
        Ok(Checker {
            source,
            build,
            run,
            args,
            limits: keys.limits.over(BUILD_LIMITS),
            worth: Points::default(),
        })
    }

    fn source(&self, name: &str) -> Result<Arc<StaffFiles>, InvalidValue> {
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        if !sources.contains_key(name) {
            sources.insert(name.into(), Arc::new(StaffFiles::named(&self.root, name)?));
        }
        Ok(Arc::clone(&sources[name]))
    }
}
