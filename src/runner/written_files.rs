//! Noticing the files that a reference writes, so that students' programs are asked for them too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Runner;
use super::build::PreparedSubmission;
use super::error::{Interrupted, NotRun};
use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::base::text::{pluralize, quoted};
use crate::exec::{Finished, Launch, StdioMode};
use crate::suite::{Case, FILES_FOLDER, Suite, is_hidden};

/// What becomes of a file that the reference wrote.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Expected,
    NotText,
    Varies,
}

impl Runner {
    /// Makes each case that has never been blessed expect the text files that the reference writes in it, if
    /// `is_wanted` takes their names. Blessing then gives them their content, and reports a reference that fails.
    pub fn expect_written_files(
        &self,
        suite: &mut Suite,
        is_wanted: &(dyn Fn(&Path) -> bool + Sync),
        notices: &mut dyn Notices,
    ) -> Result<(), Interrupted> {
        let written: Vec<BTreeMap<PathBuf, Use>> = self.jobs.pool().install(|| {
            let Ok(reference) = self.prepare_reference(suite) else { return Ok(Vec::new()) };
            reference.build_for(suite.cases.iter().filter(|case| case.is_unblessed()))?;
            let written = |case: &Case| match case.is_unblessed() {
                true => Ok(NotRun::sort_out(reference.written_files(case, is_wanted))?.unwrap_or_default()),
                false => Ok(BTreeMap::new()),
            };
            suite.cases.par_iter().map(written).collect()
        })?;
        let mut counts = BTreeMap::<(&PathBuf, Use), usize>::new();
        for (case, written) in suite.cases.iter_mut().zip(&written) {
            for (name, &used) in written {
                *counts.entry((name, used)).or_default() += 1;
                case.expected.extra.files.extend((used == Use::Expected).then(|| (name.clone(), None)));
            }
        }
        for ((name, used), count) in counts {
            let writes = format!(
                "The reference writes {} in {}",
                quoted(display_path(name)),
                pluralize(count, "case")
            );
            notices.say(&match used {
                Use::Expected => format!("{writes}, so students' programs must write it too. If they need not, remove it from {FILES_FOLDER} there."),
                Use::NotText => format!("{writes}. It is not checked, because it is not text; to check it, list it under `output_files`."),
                Use::Varies => format!("{writes}. It is not checked, because it differs from run to run."),
            });
        }
        Ok(())
    }
}

impl PreparedSubmission<'_> {
    /// The files that a run makes or changes, other than those that the case expects already.
    fn written_files(
        &self,
        case: &Case,
        is_wanted: &dyn Fn(&Path) -> bool,
    ) -> Result<BTreeMap<PathBuf, Use>, NotRun> {
        self.log_as(case);
        let built = self.built(case)?;
        let left_by = |run: Finished| {
            run.files.map(|files| files.plain_files()).transpose().map(Option::unwrap_or_default)
        };
        let mut files =
            left_by(self.with_launch(case, built, case.run.limits, StdioMode::Pipes, |usual| {
                self.jobs.run_case(case, Launch { keep_files: true, ..usual })
            })?)?;
        let supplied = built.files.plain_files()?;
        let given = |name: &Path| case.run.files.get(name).map(|data| &data.bytes).or(supplied.get(name));
        files.retain(|name, bytes| {
            let is_litter = name.iter().any(|part| is_hidden(part) || part == "__pycache__");
            given(name) != Some(bytes)
                && !is_litter
                && !case.expected.extra.files.contains_key(name)
                && is_wanted(name)
        });
        if files.is_empty() {
            return Ok(BTreeMap::new());
        }
        let again = left_by(self.run_differently(case, true)?)?;
        let steady: BTreeSet<&PathBuf> =
            files.keys().filter(|name| again.get(*name) == files.get(*name)).collect();
        let use_of = |name, bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => {
                if steady.contains(name) {
                    Use::Expected
                } else {
                    Use::Varies
                }
            }
            _ => Use::NotText,
        };
        Ok(files.iter().map(|(name, bytes)| (name.clone(), use_of(name, bytes))).collect())
    }
}
