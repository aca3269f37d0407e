//! Running one of a suite's `checks` on a submission's own files.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::driver::{Driver, Judged, judge_alone};
use super::partial_credit::{earning, parse_share};
use crate::base::file_set::FileSet;
use crate::base::run_outcome::Ending;
use crate::base::text::quoted;
use crate::exec::{Bundle, Clock, ExecError, Finished, Launch, StdioMode, Usage};
use crate::judge::{Evidence, Failure, Judgement, Keep, Verdict, WholeScript, describe_ending};
use crate::marks::Points;
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::{BuildMode, Builder};
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::fault_attribution::CommandRequirements;
use crate::runner::log_subject::subject;
use crate::suite::Case;
use crate::suite::shell::path_words;

pub struct CheckDriver {
    pub is_partial: bool,
}

impl Driver for CheckDriver {
    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        cases
            .iter()
            .map(|case| judge_alone(prepared, case, |program| program.judge_check(case, self.is_partial)))
            .collect()
    }
}

impl PreparedSubmission<'_> {
    fn judge_check(&self, case: &Case, is_partial: bool) -> Result<(Judgement, Usage), NotRun> {
        // A build that merely fails is no reason to skip a check.
        match self.built(case) {
            Err(NotRun::Failed(failure))
                if matches!(failure.verdict, Verdict::BuildFailed | Verdict::NeedsReview) => {}
            built => _ = built?,
        }
        let files = &self.submission.files;
        if files.by_path.keys().all(|path| self.suite.supplied.files.get(path).is_some()) {
            return Err(NotRun::Failed(Failure::new(Verdict::MissingFile, "the submission has no files")));
        }
        let line = case.run.command.last().map_or("", String::as_str);
        if let Some(module) = self.shadowed_module(case, line) {
            let headline = format!(
                "the submission has a module {}, which a check would run instead of the machine's",
                quoted(module)
            );
            return Err(NotRun::Failed(Failure::new(Verdict::NeedsReview, headline)));
        }
        let finished = self.run_check(case, files)?;
        // The command is staff's, so a process that it leaves running is no note on the submission.
        let (ending, usage) = (finished.outcome.ending, Usage { left_running: false, ..finished.usage });
        let log = self.jobs.without_scratch_path(&finished.outcome.printed.stdout);
        let keep = if matches!(ending, Ending::Exited(_)) { Keep::Ends(30, 8) } else { Keep::Start(30) };
        let explained = |failure: Failure| {
            failure
                .with(Evidence::quote("The command:", line.as_bytes(), Keep::Start(10)))
                .with(Evidence::log("It said:", &log, keep))
        };
        // In a pipeline, or after `!`, a missing tool may even leave the status at 0.
        let text = String::from_utf8_lossy(&log);
        if let Some(fault) = self.lacking_program(line, &text, ending) {
            return Err(NotRun::Failed(explained(fault)));
        }
        if let Some(fault) = self.lacking_part(case, line, &text)? {
            return Err(NotRun::Failed(explained(fault)));
        }
        if ending == Ending::Exited(0) {
            let lost = if is_partial { short_of_full_points(&case.id, &text) } else { None };
            return Ok((lost.map(explained).map_or(Judgement::PASS, Judgement::not_run), usage));
        }
        let builder =
            Builder { jobs: self.jobs, limits: self.suite.build_limits, build_mode: BuildMode::Plain };
        if let Some(fault) = builder.fault(line, files, &finished)? {
            return Err(NotRun::Failed(fault));
        }
        let name = quoted(&*case.id);
        // This is how make reports a tool that it cannot find.
        let make_lacks_one =
            log.lines().any(|said| said.starts_with(b"make") && said.ends_with(b"Error 127"));
        let failure = match ending {
            Ending::Exited(status) if matches!(status, 126 | 127) || make_lacks_one => Failure::new(
                Verdict::NeedsReview,
                format!("the check {name} could not start a program that it needs"),
            ),
            Ending::Exited(_) => Failure::new(Verdict::BadExit, format!("the check {name} did not pass")),
            _ => Failure::new(
                case.expected.exit.fault(ending).unwrap_or(Verdict::Crash),
                format!("the check {name} {}", describe_ending(ending, case.run.limits)),
            ),
        };
        Ok((Judgement::not_run(explained(failure)), usage))
    }

    fn run_check(&self, case: &Case, files: &FileSet) -> Result<Finished, ExecError> {
        let launch = Launch {
            command: &case.run.command,
            env: &case.environment(&[]),
            files: &[&Bundle::of(files)?, &Bundle::of(&case.run.files)?],
            limits: case.run.limits,
            stdio: StdioMode::Merged,
            clock: Clock::REAL,
            keep_files: false,
        };
        let finished = self.jobs.run(&launch, WholeScript::new(b""))?;
        if finished.outcome.printed.stdout.lines().any(reports_a_kill) {
            log::debug!("{}: running the check again alone, as one of its processes was killed", subject());
            return self.jobs.run_alone(&launch, WholeScript::new(b""));
        }
        Ok(finished)
    }

    /// `python3 -m NAME` looks in the submission's folder first. The suite may mean that, by listing the file.
    fn shadowed_module<'a>(&self, case: &Case, line: &'a str) -> Option<&'a str> {
        let words: Vec<&str> = path_words(line).collect();
        let modules = words.windows(3).filter(|run| run[0].contains("python") && run[1] == "-m");
        modules.filter_map(|run| run[2].split('.').next()).find(|&module| {
            let is_it =
                |path: &PathBuf| path.starts_with(module) || path.with_extension("") == Path::new(module);
            let supplied = self.suite.supplied.files.by_path.keys().chain(case.run.files.by_path.keys());
            let is_meant = self.suite.files.iter().chain(supplied).any(is_it);
            let is_code = |path: &&PathBuf| path.extension().is_some_and(|end| end == "py" || end == "pyc");
            !is_meant && self.submission.files.by_path.keys().filter(is_code).any(is_it)
        })
    }

    /// A program that `line` starts and this machine does not have.
    fn lacking_program(&self, line: &str, log: &str, ending: Ending) -> Option<Failure> {
        let is_blamed = |word: &str| {
            let complaints = [format!(" {word}: not found"), format!(" {word}: command not found")];
            let is_builtin = ["cd", "exit", "for", "case", "set", "export", "exec", ".", ":"].contains(&word);
            // Its complaint may have been sent to /dev/null.
            (ending == Ending::Exited(127) && path_words(line).next() == Some(word) && !is_builtin)
                || log.contains(&format!("‘{word}’: No such file"))
                || log.lines().any(|said| complaints.iter().any(|complaint| said.ends_with(complaint)))
        };
        CommandRequirements::of_line(line, &self.submission.files).missing_program(self.jobs, is_blamed)
    }

    /// A module or an option that `line` names and this machine does not have.
    fn lacking_part(&self, case: &Case, line: &str, log: &str) -> Result<Option<Failure>, ExecError> {
        let Some(named) = part_complained_of(log) else { return Ok(None) };
        let package = named.split('.').next().unwrap_or(named);
        let is_students = self.submission.files.by_path.keys().any(|path| path.starts_with(package));
        if is_students || !path_words(line).any(|word| word == named) {
            return Ok(None);
        }
        // The machine's complaint is still made when the student's files are empty.
        log::debug!("{}: running the check on empty files, to see if the machine lacks {named}", subject());
        let mut emptied = self.submission.files.clone();
        emptied.by_path.values_mut().for_each(|data| data.bytes.clear());
        emptied.by_path.extend(self.suite.supplied.files.by_path.clone());
        let again = self.jobs.without_scratch_path(&self.run_check(case, &emptied)?.outcome.printed.stdout);
        if part_complained_of(&String::from_utf8_lossy(&again)) != Some(named) {
            return Ok(None);
        }
        let headline = format!("a check needs {}, which this machine does not have", quoted(named));
        Ok(Some(Failure::new(Verdict::HarnessError, headline)))
    }
}

/// For the `log` of a check that gives part of its points.
fn short_of_full_points(name: &str, log: &str) -> Option<Failure> {
    let giver = format!("the check {}", quoted(name));
    match log.trim_end().lines().next_back().and_then(parse_share) {
        Some(share) if share == Points::whole(1) => None,
        Some(share) => Some(earning(&giver, &share)),
        None => Some(Failure::new(
            Verdict::NeedsReview,
            format!(
                "{giver} must end with a line that gives its share of the points, such as `3/4`, `75%` or `0.75`"
            ),
        )),
    }
}

/// The module or option that a tool says it does not know.
pub fn part_complained_of(log: &str) -> Option<&str> {
    // These come before any of the student's work is read, so only the first line can be one.
    const COMPLAINTS: &[&str] = &[
        ": No module named ",
        ": error: unrecognized command-line option ",
        "error: unknown warning option ",
        ": error: unknown argument",
        "Error: Unable to access jarfile ",
        ": Unrecognized command: ",
    ];
    let first = log.lines().next().filter(|first| !first.starts_with("ModuleNotFoundError"))?;
    COMPLAINTS.iter().find_map(|complaint| {
        let (speaker, rest) = first.split_once(complaint)?;
        path_words(rest).next().filter(|_| !speaker.contains([':', ' ']))
    })
}

/// Whether this is how a shell or make says that a process was killed. The check's own status may not show it.
fn reports_a_kill(line: &[u8]) -> bool {
    line.fields_with(|one| one.is_whitespace()).any(|word| word == b"Killed" || word == b"Terminated")
        || line.ends_with(b"Error 137")
}
