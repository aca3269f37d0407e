//! Running one of a suite's `checks` on a submission's own files.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::blame::{not_installed, words};
use super::build::{Candidate, NotRun};
use super::toolchain::{Builder, Flavour};
use crate::exec::{Bundle, Clock, Launch, Usage, Whereabouts, Wiring};
use crate::judge::{Evidence, Failure, Judgement, Keep, Verdict, WholeScript, describe_ending};
use crate::outcome::Ending;
use crate::suite::Case;
use crate::text::quoted;

impl Candidate<'_> {
    pub(super) fn judge_check(&self, case: &Case) -> Result<(Judgement, Usage), NotRun> {
        // A build that merely fails is no reason to skip a check.
        match self.built(case) {
            Err(NotRun::Failed(failure))
                if matches!(failure.verdict, Verdict::BuildFailed | Verdict::NeedsReview) => {}
            built => drop(built.map_err(Clone::clone)?),
        }
        let files = &self.submission.files;
        if files.by_path.keys().all(|path| self.suite.supplied.files.get(path).is_some()) {
            return Err(NotRun::Failed(Failure::new(Verdict::MissingFile, "the submission has no files")));
        }
        let line = case.command.last().map_or("", String::as_str);
        if let Some(module) = self.shadowed_module(case, line) {
            let headline = format!(
                "the submission has a module {}, which a check would run instead of the machine's",
                quoted(module)
            );
            return Err(NotRun::Failed(Failure::new(Verdict::NeedsReview, headline)));
        }
        let launch = Launch {
            command: &case.command,
            env: &case.environment(&[]),
            files: &[&Bundle::of(files)?, &Bundle::of(&case.files)?],
            limits: case.limits,
            wiring: Wiring::Merged,
            clock: Clock::REAL,
            keep_files: false,
        };
        let finished = self.jobs.run(&launch, WholeScript::new(b""))?;
        let ending = finished.outcome.ending;
        let log = self.jobs.without_scratch_path(&finished.outcome.printed.stdout);
        let keep = if matches!(ending, Ending::Exited(_)) { Keep::Ends(30, 8) } else { Keep::Start(30) };
        let explained = |failure: Failure| {
            failure
                .with(Evidence::quote("The command:", line.as_bytes(), Keep::Start(10)))
                .with(Evidence::quote("It said:", &log, keep))
        };
        // In a pipeline, or after `!`, a missing tool may even leave the status at 0.
        if let Some(fault) = self.lacking_tool(line, &String::from_utf8_lossy(&log), ending) {
            return Err(NotRun::Failed(explained(fault)));
        }
        if ending == Ending::Exited(0) {
            return Ok((Judgement::PASS, finished.usage));
        }
        let builder = Builder { jobs: self.jobs, limits: self.suite.build_limits, flavour: Flavour::Plain };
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
                case.exit.fault(ending).unwrap_or(Verdict::Crash),
                format!("the check {name} {}", describe_ending(ending, case.limits)),
            ),
        };
        Ok((Judgement::not_run(explained(failure)), finished.usage))
    }

    /// `python3 -m NAME` looks in the submission's folder first. The suite may mean that, by listing the file.
    fn shadowed_module<'a>(&self, case: &Case, line: &'a str) -> Option<&'a str> {
        let words: Vec<&str> = words(line).collect();
        let modules = words.windows(3).filter(|run| run[0].contains("python") && run[1] == "-m");
        modules.filter_map(|run| run[2].split('.').next()).find(|&module| {
            let is_it =
                |path: &PathBuf| path.starts_with(module) || path.with_extension("") == Path::new(module);
            let supplied = self.suite.supplied.files.by_path.keys().chain(case.files.by_path.keys());
            let is_meant = self.suite.files.iter().chain(supplied).any(is_it);
            let is_code = |path: &&PathBuf| path.extension().is_some_and(|end| end == "py" || end == "pyc");
            !is_meant && self.submission.files.by_path.keys().filter(is_code).any(is_it)
        })
    }

    /// A program, module or option that `line` names and this machine does not have.
    fn lacking_tool(&self, line: &str, log: &str, ending: Ending) -> Option<Failure> {
        let complained_of = |word: &&str| {
            let complaints = [format!(" {word}: not found"), format!(" {word}: command not found")];
            // Its complaint may have been sent to /dev/null.
            (ending == Ending::Exited(127) && words(line).next() == Some(word))
                || (line.contains(&format!("-exec {word} "))
                    && log.contains(&format!("‘{word}’: No such file")))
                || log.lines().any(|said| complaints.iter().any(|complaint| said.ends_with(complaint)))
        };
        let is_tool = |word: &&str| word.starts_with('/') || !word.contains(['/', '=']);
        let is_builtin =
            |word: &&str| ["cd", "exit", "for", "if", "while", "set", "exec", "!"].contains(word);
        let mut tools = words(line).filter(is_tool).filter(|word| !is_builtin(word)).filter(complained_of);
        if let Some(tool) = tools.find(|tool| matches!(self.jobs.policy().locate(tool), Whereabouts::Missing))
        {
            return Some(not_installed(tool));
        }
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
        let named = COMPLAINTS.iter().find_map(|complaint| {
            let (speaker, rest) = first.split_once(complaint)?;
            words(rest).next().filter(|_| !speaker.contains([':', ' ']))
        })?;
        let headline = format!("a check needs {}, which this machine does not have", quoted(named));
        words(line).any(|word| word == named).then(|| Failure::new(Verdict::HarnessError, headline))
    }
}
