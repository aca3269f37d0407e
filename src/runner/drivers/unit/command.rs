//! A `run` line that prints or writes its own report.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::set_run::{Process, SetResults, SetRun};
use crate::base::run_outcome::Ending;
use crate::base::text::{decode, quoted};
use crate::exec::{Bundle, Finished, StdioMode};
use crate::judge::unit::{Place, Problem, TestResult, read_report};
use crate::judge::{Failure, Verdict, WholeScript};
use crate::runner::build::BuildOutput;
use crate::runner::drivers::check::part_complained_of;
use crate::runner::error::NotRun;
use crate::runner::log_subject::subject;
use crate::suite::function_name;
use crate::suite::shell::path_words;

/// A line or a test that reads this variable can be asked to run one test alone.
const ONE_TEST: &str = "PLAYMARK_TEST";
/// A submission's module of one of these names would take the place of a framework that the line starts.
const FRAMEWORK_MODULES: &[&str] = &["pytest", "_pytest", "pluggy", "py", "iniconfig", "unittest"];

struct Command<'a> {
    run: &'a SetRun<'a>,
    line: &'a str,
    work: BuildOutput,
    staff_files: Bundle,
    /// Whether it is not yet known where the report is.
    is_listing: bool,
}

pub fn run_command(run: &SetRun, line: &str, names: Option<&[&str]>) -> Result<SetResults, NotRun> {
    let words: Vec<&str> = path_words(line).collect();
    let started = words.windows(2).filter(|pair| pair[0] == "-m").map(|pair| pair[1]);
    let modules: Vec<&str> = started.chain(FRAMEWORK_MODULES.iter().copied()).collect();
    let (files, work_files) = (&run.prepared.submission.files, run.work_files());
    let is_unwanted = |path: &Path| {
        let top = Path::new(path.iter().next().unwrap_or_default());
        let is_module = modules.iter().any(|module| top.with_extension("") == Path::new(module));
        let is_old_report = || names.is_none() && files.get(path).is_some_and(|data| is_report(&data.bytes));
        (is_module || is_old_report()) && !work_files.iter().any(|file| file.starts_with(top))
    };
    let work = run.work(&run.prepared.built(run.case)?.files, is_unwanted)?;
    let command = Command {
        run,
        line,
        work,
        staff_files: Bundle::of(&run.staff_files())?,
        is_listing: names.is_none(),
    };
    let mut results = SetResults::default();
    let first = command.run_once(&[], StdioMode::Pipes, &mut results)?;
    if results.by_name.is_empty() {
        command.blame_machine(&first)?;
    }
    let Some(names) = names else {
        if results.by_name.is_empty() || !matches!(first.outcome.ending, Ending::Exited(..128)) {
            results.enter("", command.not_reported(&first));
        }
        return Ok(results);
    };
    let mut sources = run.set.files.by_path.values().map(|data| &data.bytes[..]).chain([line.as_bytes()]);
    if sources.any(|text| text.contains_str(ONE_TEST)) {
        for name in results.pending(names) {
            log::debug!("{}: running `{name}` alone, as the whole run gave no result for it", subject());
            let mut alone = SetResults::default();
            let finished =
                command.run_once(&[(ONE_TEST, function_name(name))], StdioMode::Pipes, &mut alone)?;
            results.enter(
                name,
                alone.by_name.swap_remove(name).unwrap_or_else(|| command.not_reported(&finished)),
            );
        }
    } else if !results.pending(names).is_empty()
        && run.set.record.reports.is_empty()
        && !matches!(first.outcome.ending, Ending::Exited(..128))
    {
        log::debug!("{}: running again on a terminal, as results may have been lost in a buffer", subject());
        command.run_once(&[], StdioMode::LineByLine, &mut results)?;
    }
    for name in results.pending(names) {
        results.enter(name, command.not_reported(&first));
    }
    Ok(results)
}

/// A file counts as TAP only if it has a plan, since any text may have a line that starts with "ok".
fn is_report(bytes: &[u8]) -> bool {
    let has_sign = bytes.contains_str("<testcase") || bytes.lines().any(|line| line.starts_with(b"1.."));
    has_sign && !bytes.contains(&0) && !read_report(&decode(bytes)).is_empty()
}

impl Command<'_> {
    fn run_once(
        &self,
        env: &[(&str, &str)],
        stdio: StdioMode,
        results: &mut SetResults,
    ) -> Result<Finished, NotRun> {
        let (run, reports) = (self.run, &self.run.set.record.reports);
        let process = Process {
            command: &run.case.run.command,
            env,
            over: &[&self.staff_files],
            limits: run.case.run.limits,
            stdio,
            keep_files: self.is_listing || !reports.is_empty(),
        };
        let finished = run.launch(&self.work, &process, WholeScript::new(b""))?;
        results.add_usage(&finished);
        let mut left = finished.files.as_ref().map(Bundle::files).transpose()?.unwrap_or_default().by_path;
        if self.is_listing {
            let given = run.staff_paths();
            left.retain(|path, data| {
                !given.contains(path)
                    && !self.work.files.holds(&path.to_string_lossy()).unwrap_or(true)
                    && is_report(&data.bytes)
            });
            results.reports = left.keys().cloned().collect();
        } else {
            left.retain(|path, _| reports.contains(path));
        }
        let mut texts: Vec<&[u8]> = left.values().map(|data| &data.bytes[..]).collect();
        if texts.is_empty() && reports.is_empty() {
            texts.push(&finished.outcome.printed.stdout);
        }
        for text in texts {
            for (name, problem) in read_report(&decode(&run.prepared.jobs.without_scratch_path(text))) {
                results.enter(&name, problem.map_or(TestResult::Passed, |problem| self.failed(problem)));
            }
        }
        Ok(finished)
    }

    /// Finds the student's line in the report's own words, such as `calc.js:3` or `"calc.py", line 3`.
    fn failed(&self, mut problem: Problem) -> TestResult {
        let place_in = |file: &PathBuf| {
            let file = file.to_str()?;
            let line_after = |(start, _): (usize, &str)| {
                let is_whole = !problem.message[..start]
                    .ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
                let rest = &problem.message[start + file.len()..];
                let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line ")).filter(|_| is_whole)?;
                rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
            };
            let mut lines = problem.message.match_indices(file).filter_map(line_after);
            // Only Python gives the innermost call last.
            let line = if file.ends_with(".py") { lines.last() } else { lines.next() }?;
            Some(Place { file: file.into(), line })
        };
        problem.student_place = self.run.work_files().iter().find_map(place_in);
        TestResult::Failed(problem.into())
    }

    fn not_reported(&self, finished: &Finished) -> TestResult {
        let (ending, printed) = (finished.outcome.ending, &finished.outcome.printed);
        // How much a program had printed when it was stopped is chance.
        let said = match ending {
            Ending::Exceeded(_) => &[][..],
            _ if printed.stderr.trim_ascii().is_empty() => &printed.stdout,
            _ => &printed.stderr,
        };
        // This is how the shell reports a program that a signal ended.
        let ending = if let Ending::Exited(status @ 129..160) = ending {
            Ending::Signalled(status - 128)
        } else {
            ending
        };
        TestResult::NotReported { ending, limits: self.run.case.run.limits, said: self.run.steady_text(said) }
    }

    /// For a run that reported no test at all.
    fn blame_machine(&self, finished: &Finished) -> Result<(), NotRun> {
        let said = String::from_utf8_lossy(&finished.outcome.printed.stderr);
        let is_ours = |named: &&str| {
            path_words(self.line).any(|word| word == *named)
                && !self.run.work_files().iter().any(|file| file.with_extension("").ends_with(named))
        };
        let lacking = part_complained_of(&said).filter(is_ours).map(|named| {
            Failure::new(
                Verdict::HarnessError,
                format!("the tests need {}, which this machine does not have; install it", quoted(named)),
            )
        });
        let fault = lacking
            .or_else(|| self.run.prepared.machine_at_fault(self.run.case, &finished.outcome, finished.usage));
        fault.map_or(Ok(()), |fault| Err(NotRun::Failed(fault)))
    }
}
