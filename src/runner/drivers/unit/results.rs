//! Running a set with whichever tool its group has, and judging each of its tests.

use super::set_run::{SetResults, SetRun};
use super::{command, hosted, junit, surroundings};
use crate::base::text::quoted;
use crate::judge::unit::{ProblemKind, TestResult};
use crate::judge::{Failure, Verdict};
use crate::runner::error::NotRun;
use crate::suite::{Framework, TestTool, without_row};

/// Runs these tests of the set. `None` runs every test that can be found.
pub fn run_set(run: &SetRun, names: Option<&[&str]>) -> Result<SetResults, NotRun> {
    match &run.group.tool {
        TestTool::Command(line) => command::run_command(run, line, names),
        TestTool::Framework(Framework::Junit) => junit::run_junit(run, names),
        TestTool::Framework(framework) => hosted::run_python(run, *framework, names),
    }
}

/// `None` if the test passed.
pub fn failure_of(run: &SetRun, results: &SetResults, name: &str) -> Option<Failure> {
    let mut result = results.by_name.get(name).cloned().unwrap_or_else(|| run.not_reported());
    if let TestResult::Failed(problem) = &mut result {
        // Any other package that the tests cannot find is a library, which the machine lacks.
        let is_missing = |package: &&String| problem.message == format!("package {package} does not exist");
        if let Some(package) = run.set.record.packages.iter().find(is_missing) {
            problem.message = format!("the submission has no class in the package {}", quoted(package));
            problem.kind = ProblemKind::MissingName;
        }
        // Students are shown these two even for a hidden test, so the word of a process that ran their code is not enough.
        let is_confirmed = match problem.kind {
            ProblemKind::MissingFile => {
                run.work_files().iter().any(|file| file.as_os_str() == &*problem.message)
            }
            ProblemKind::WorkNotCompiled => results.compile_errors.contains(problem),
            _ => true,
        };
        if !is_confirmed {
            return Some(Failure::new(
                Verdict::Crash,
                format!("the test stopped with {}", quoted(&problem.message)),
            ));
        }
    }
    if let TestResult::Passed = result {
        return None;
    }
    let result = run.made_steady(result);
    result.failure(without_row(name), &surroundings::of(run, name, &result))
}
