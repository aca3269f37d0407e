//! `playmark bless`

use std::path::PathBuf;

use clap::Args;
use indexmap::IndexMap;

use super::console::Console;
use super::exit::{Error, Exit};
use super::running::{Running, Unisolated};
use super::selecting::Selecting;
use crate::judge::{Failure, Verdict};
use crate::problem::{Problem, shown};
use crate::replace::Replacement;
use crate::report::Page;
use crate::runner::{Recorded, transcript};
use crate::suite::{EXPECTED_FILE, Need, Oracle, SUITE_FILE, Suite};
use crate::text::{count, some_of};

/// Write each case's expected.txt from the suite's game or reference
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
    selecting: Selecting,
    #[command(flatten)]
    running: Running,
}

impl Bless {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let suites = self.selecting.suites(&self.paths, Need::InputOnly, &[])?;
        let (by_hand, suites): (Vec<_>, Vec<_>) =
            suites.into_iter().partition(|suite| matches!(suite.oracle, Oracle::ByHand));
        for suite in by_hand {
            let cause = "this suite has no `game` or `reference`, so its expected files are written by hand";
            let problem = Problem::new(&suite.root.join(SUITE_FILE), cause);
            if suites.is_empty() {
                return Err(problem.into());
            }
            console.warn(&problem.to_string());
        }
        let mut runners = self.running.runners(&suites, &[], Unisolated::Warn)?;
        suites.iter().try_fold(Exit::Success, |exit, suite| {
            let recorded = match &suite.oracle {
                Oracle::Reference(path) => runners.start(suite, console)?.record(suite, path)?,
                _ => suite.cases.iter().map(transcript).collect(),
            };
            Ok(exit.max(self.bless(suite, recorded, console)?))
        })
    }

    fn bless(&self, suite: &Suite, recorded: Vec<Recorded>, console: &mut Console) -> Result<Exit, Error> {
        let mut failures = IndexMap::<String, (Failure, Vec<&str>)>::new();
        let (mut current, mut changed) = (0, 0);
        for (case, recorded) in suite.cases.iter().zip(recorded) {
            match recorded {
                Err(failure) => {
                    failures.entry(failure.cause.clone()).or_insert((failure, Vec::new())).1.push(&case.id)
                }
                Ok(output) if case.expects(&output) => current += 1,
                Ok(output) => {
                    let path = case.folder.join(EXPECTED_FILE);
                    if !self.check {
                        Replacement::prepare(&path, |file| file.write_all(&output))
                            .and_then(Replacement::commit)
                            .map_err(|error| {
                                Error::machine(format!("{}: cannot write it: {error}", shown(&path)))
                            })?;
                    }
                    let word = match (self.check, case.expected.is_some()) {
                        (true, true) => "stale",
                        (true, false) => "missing",
                        (false, true) => "updated",
                        (false, false) => "created",
                    };
                    console.show(
                        Page::default()
                            .put(anstyle::Style::new(), format_args!("{word}: {}", shown(&path)))
                            .end(),
                    );
                    changed += 1;
                }
            }
        }
        let mut exit = if self.check && changed > 0 { Exit::Failed } else { Exit::Success };
        for (failure, ids) in failures.values() {
            console.say(&format!("Left unchanged ({}): {}", failure.verdict, some_of(ids, 6)));
            console.show(Page::default().failure(failure).end());
            exit =
                exit.max(if failure.verdict == Verdict::HarnessError { Exit::Machine } else { Exit::Failed });
        }
        let (verb, failed) =
            (if self.check { "stale or missing" } else { "written" }, suite.cases.len() - current - changed);
        let failed = if failed > 0 { format!(", {failed} failed") } else { String::new() };
        console.say(&format!(
            "{}: {} up to date, {changed} {verb}{failed}",
            suite.name,
            count(current, "case")
        ));
        Ok(exit)
    }
}
