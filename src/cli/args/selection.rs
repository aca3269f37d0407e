//! The flags that choose cases, which `check`, `grade` and `bless` share.

use std::path::{Path, PathBuf};

use clap::Args;
use globset::{Glob, GlobBuilder};

use crate::base::input_error::InputError;
use crate::base::text::abbreviate_list;
use crate::cli::Error;
use crate::suite::{LoadPurpose, Suite, load_filtered};

#[derive(Args, Default)]
pub struct SelectionArgs {
    /// Only the cases whose whole id matches, such as 'laser/*'. `*` also matches `/`. May be repeated. One that matches no case is an error
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    pub filter: Vec<Glob>,
}

fn glob(text: &str) -> Result<Glob, globset::Error> {
    GlobBuilder::new(text).literal_separator(false).build()
}

impl SelectionArgs {
    /// The one suite at `path`, ready for marking.
    pub fn one_suite(&self, path: &Path, foreign: &[&Path]) -> Result<Suite, Error> {
        self.one_suite_for(path, LoadPurpose::Marking, foreign)
    }

    pub fn one_suite_for(
        &self,
        path: &Path,
        purpose: LoadPurpose,
        foreign: &[&Path],
    ) -> Result<Suite, Error> {
        let mut suites = self.suites(&[path.into()], purpose, foreign)?;
        if suites.len() > 1 {
            let names: Vec<&str> = suites.iter().map(|suite| suite.name.as_str()).collect();
            let cause = format!("this holds several suites ({}); name one", abbreviate_list(&names, 8));
            return Err(InputError::new(path, cause).into());
        }
        Ok(suites.remove(0))
    }

    /// The suites under `paths` that have a selected case. There is at least one.
    pub fn suites(
        &self,
        paths: &[PathBuf],
        need: LoadPurpose,
        foreign: &[&Path],
    ) -> Result<Vec<Suite>, Error> {
        load_filtered(paths, &self.filter, need, foreign).map_err(|error| Error::usage(error.to_string()))
    }
}
