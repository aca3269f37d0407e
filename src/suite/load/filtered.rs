//! Loading the cases that some paths and filters choose, and refusing a choice of nothing.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet};

use super::discover::select;
use crate::base::input_error::{InputError, display_path};
use crate::base::text::quoted;
use crate::suite::{LoadPurpose, Suite};

#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    #[error("{0}")]
    Input(#[from] InputError),
    #[error("{0}")]
    BadFilter(#[from] globset::Error),
    #[error("{}: no cases to run; a case is a folder that holds an input.txt", display_path(.0))]
    NoCases(PathBuf),
    #[error("the filter {} matches no case; a filter matches a whole case id, as `GROUP/*` and `*WORD*` do", quoted(.0.glob()))]
    NoMatch(Glob),
}

/// The suites under `paths` that have a selected case. There is at least one.
pub fn load_filtered(
    paths: &[PathBuf],
    globs: &[Glob],
    need: LoadPurpose,
    foreign: &[&Path],
) -> Result<Vec<Suite>, SelectionError> {
    let filter = (!globs.is_empty()).then(|| GlobSet::new(globs)).transpose()?;
    let mut suites = Vec::new();
    for selection in select(paths, filter.as_ref())? {
        match selection.load(need, foreign)? {
            Some(suite) => suites.push(suite),
            None if filter.is_some() => {}
            None => return Err(SelectionError::NoCases(selection.place())),
        }
    }
    for glob in globs {
        let matcher = glob.compile_matcher();
        if !suites.iter().flat_map(|suite| &suite.cases).any(|case| matcher.is_match(&*case.id)) {
            return Err(SelectionError::NoMatch(glob.clone()));
        }
    }
    Ok(suites)
}
