//! The flags that choose cases, which `check`, `grade` and `bless` share.

use std::path::{Path, PathBuf};

use clap::Args;
use globset::{Glob, GlobBuilder, GlobSet};

use crate::base::input_error::{InputError, display_path};
use crate::base::text::{abbreviate_list, quoted};
use crate::cli::Error;
use crate::suite::{LoadPurpose, Suite, select};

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
        let mut suites = self.suites(&[path.into()], LoadPurpose::Marking, foreign)?;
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
        let filter = (!self.filter.is_empty()).then(|| GlobSet::new(&self.filter)).transpose();
        let filter = filter.map_err(|error| Error::usage(error.to_string()))?;
        let mut suites = Vec::new();
        for selection in select(paths, filter.as_ref())? {
            match selection.load(need, foreign)? {
                Some(suite) => suites.push(suite),
                None if filter.is_some() => {}
                None => {
                    let cause = "no cases to run; a case is a folder that holds an input.txt";
                    return Err(Error::usage(format!("{}: {cause}", display_path(&selection.place()))));
                }
            }
        }
        for glob in &self.filter {
            let matcher = glob.compile_matcher();
            if !suites.iter().flat_map(|suite| &suite.cases).any(|case| matcher.is_match(&*case.id)) {
                let advice = "a filter matches a whole case id, as `GROUP/*` and `*WORD*` do";
                let glob = quoted(glob.glob());
                return Err(Error::usage(format!("the filter {glob} matches no case; {advice}")));
            }
        }
        Ok(suites)
    }
}
