//! `playmark bless`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::authoring::bless::{self, Summary};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::text::{abbreviate_list, pluralize};
use crate::cli::args::{RunArgs, Runners, SelectionArgs};
use crate::cli::{Console, Error, Exit};
use crate::judge::{Compare, CompareMode, Verdict, diff_of};
use crate::report::TextBuffer;
use crate::runner::Unisolated;
use crate::suite::{Blessing, Change, LoadPurpose, SUITE_FILE, Suite};

/// How many of a suite's changed files have their difference shown.
const MOST_DIFFS: usize = 5;

/// Write each case's expected files from the suite's game or reference
#[derive(Args)]
#[command(after_help = "Example:\n  playmark bless cases/freefall --check")]
pub struct Bless {
    /// A folder of suites, a suite, a group or one case
    #[arg(value_name = "PATH", default_value = "cases")]
    paths: Vec<PathBuf>,
    /// Write nothing, and exit with 1 if any file is stale or missing
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    run_args: RunArgs,
    /// Whether its new cases come to expect every file that the reference writes, as opposed to only the
    /// files that other cases expect.
    #[arg(skip)]
    is_new_suite: bool,
}

impl Bless {
    /// Blesses all of a suite that has just been made from a reference.
    pub fn whole(suite: PathBuf, run_args: RunArgs) -> Self {
        Self {
            paths: vec![suite],
            check: false,
            selection: SelectionArgs::default(),
            run_args,
            is_new_suite: true,
        }
    }

    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let suites = self.selection.suites(&self.paths, LoadPurpose::InputOnly, &[])?;
        let (by_hand, mut suites): (Vec<_>, Vec<_>) =
            suites.into_iter().partition(|suite| suite.oracle.is_none());
        for suite in by_hand {
            let cause = "this suite has no `game` or `reference`, so its expected files are written by hand";
            let error = InputError::new(&suite.root.join(SUITE_FILE), cause);
            if suites.is_empty() {
                return Err(error.into());
            }
            console.warn(&error.to_string());
        }
        let mut runners = self.run_args.runners(&suites, &[], Unisolated::Warn)?;
        for suite in &mut suites {
            self.expect_written_files(suite, &mut runners, console)?;
        }
        suites.iter().try_fold(Exit::Success, |exit, suite| {
            let Some(oracle) = &suite.oracle else { return Ok(exit) };
            let mut run = |program: &Path| Ok(runners.start(suite, console)?.bless(suite, program)?);
            let mut error: Option<Error> = None;
            let recorded = oracle.bless(&suite.cases, &mut |program| {
                run(program).map_err(|cause| error = Some(cause)).unwrap_or_default()
            });
            error.map_or(Ok(()), Err)?;
            Ok(exit.max(self.bless(suite, recorded, console)?))
        })
    }

    fn expect_written_files(
        &self,
        suite: &mut Suite,
        runners: &mut Runners,
        console: &mut Console,
    ) -> Result<(), Error> {
        let blessed = suite.cases.iter().filter(|case| case.expected.stdout.is_some());
        let known: BTreeSet<PathBuf> =
            blessed.flat_map(|case| case.expected.extra.files.keys().cloned()).collect();
        let has_new_case = suite.cases.iter().any(|case| case.is_unblessed());
        if suite.reference().is_none() || !has_new_case || (known.is_empty() && !self.is_new_suite) {
            return Ok(());
        }
        let is_new_suite = self.is_new_suite;
        let is_wanted = |name: &Path| is_new_suite || known.contains(name);
        Ok(runners.start(suite, console)?.expect_written_files(suite, &is_wanted, console)?)
    }

    fn bless(&self, suite: &Suite, recorded: Vec<Blessing>, console: &mut Console) -> Result<Exit, Error> {
        let mut diffs = 0;
        let applied = bless::apply(suite, recorded, self.check, |change| {
            diffs += usize::from(change.old.is_some());
            console.show(&self.describe(change, diffs <= MOST_DIFFS));
        });
        let Summary { current, changed, failures } =
            applied.map_err(|(path, error)| Error::cannot_write(&path, &error))?;
        if diffs > MOST_DIFFS {
            console.say(&format!("Only the first {MOST_DIFFS} of {diffs} differences are shown."));
        }
        let mut exit = Exit::failed_if(self.check && changed > 0);
        for (failure, ids) in failures.values() {
            console.say(&format!("Left unchanged ({}): {}", failure.verdict, abbreviate_list(ids, 6)));
            console.show(TextBuffer::default().failure(failure).end());
            exit =
                exit.max(if failure.verdict == Verdict::HarnessError { Exit::Machine } else { Exit::Failed });
        }
        let verb = if self.check { "stale or missing" } else { "written" };
        let failed: usize = failures.values().map(|(_, ids)| ids.len()).sum();
        let failed = if failed > 0 { format!(", {failed} failed") } else { String::new() };
        let current = pluralize(current, "case");
        console.say(&format!("{}: {current} up to date, {changed} {verb}{failed}", suite.name));
        Ok(exit)
    }

    fn describe(&self, Change { path, old, new }: &Change, with_diff: bool) -> TextBuffer {
        let word = match (self.check, old.is_some()) {
            (true, true) => "stale",
            (true, false) => "missing",
            (false, true) => "updated",
            (false, false) => "created",
        };
        let mut buffer = TextBuffer::default();
        buffer.put(anstyle::Style::new(), format_args!("{word}: {}", display_path(path))).end();
        let diff = old.as_ref().filter(|_| with_diff).and_then(|old| {
            diff_of(&Compare::default(), old, new)
                .or_else(|| diff_of(&Compare::of(CompareMode::Exact), old, new))
        });
        diff.inspect(|diff| buffer.labelled_diff(diff, ["old", "new"]));
        buffer
    }
}
