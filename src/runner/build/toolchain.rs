//! Telling a broken or hidden toolchain from a broken submission.

use super::sanitize::{SANITIZER_FLAGS, with_flags};
use crate::base::file_set::FileSet;
use crate::base::input_error::display_path;
use crate::base::run_outcome::{Ending, Limits};
use crate::base::text::quoted;
use crate::exec::browser::find_browser;
use crate::exec::{Bundle, Clock, ExecError, Finished, Launch, StdioMode, ToolLocation};
use crate::judge::{Evidence, Failure, Keep, Verdict, WholeScript};
use crate::runner::fault_attribution::{
    CommandRequirements, blame_machine, hidden_by_sandbox, no_browser, not_installed,
};
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::{Jobs, lost_its_compiler};
use crate::suite::language::CPP;
use crate::suite::shell::path_words;
use crate::suite::{CANNOT_TELL, Suite};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildMode {
    Plain,
    Sanitized,
    /// With line numbers, and without sanitizers, which valgrind cannot run.
    Debuggable,
}

/// How a suite builds.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub jobs: &'a Jobs,
    pub limits: Limits,
    pub build_mode: BuildMode,
}

/// A program of our own that a tool must be able to build.
struct Trial {
    tools: &'static [&'static str],
    file: &'static str,
    source: &'static str,
    arguments: &'static str,
}

const C_SOURCE: &str = "#include <math.h>\n#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n";
const TRIALS: &[Trial] = &[
    Trial {
        tools: &["cc", "gcc", "clang", "dcc"],
        file: "trial.c",
        source: C_SOURCE,
        arguments: "-o trial trial.c -lm && ./trial",
    },
    Trial {
        tools: &["c++", "g++", "clang++"],
        file: "trial.cc",
        source: C_SOURCE,
        arguments: "-o trial trial.cc",
    },
    Trial { tools: &["make"], file: "trial.c", source: C_SOURCE, arguments: "trial" },
    Trial { tools: &["javac"], file: "Trial.java", source: "class Trial {}\n", arguments: "Trial.java" },
    Trial { tools: &["rustc"], file: "trial.rs", source: "fn main() {}\n", arguments: "trial.rs" },
    Trial { tools: &["python"], file: "trial.py", source: "import math, random\n", arguments: "trial.py" },
    Trial { tools: &["ruby"], file: "trial.rb", source: "require 'set'\n", arguments: "trial.rb" },
    Trial {
        tools: &["racket"],
        file: "trial.rkt",
        source: "#lang htdp/bsl\n(require 2htdp/image)\n",
        arguments: "trial.rkt",
    },
    Trial { tools: &["node"], file: "trial.js", source: "require('fs');\n", arguments: "trial.js" },
];

/// `gcc-12` and `/usr/bin/gcc` are both gcc, and `python3.11` is python.
fn trial_for(tool: &str) -> Option<&'static Trial> {
    let name = tool
        .rsplit('/')
        .next()?
        .trim_end_matches(|last: char| last.is_ascii_digit() || last == '-' || last == '.');
    TRIALS.iter().find(|trial| trial.tools.contains(&name))
}

impl Builder<'_> {
    /// Runs a shell line on `files`, with its two outputs as one log. It gives files only if it succeeds.
    pub fn run(&self, line: &str, files: &FileSet) -> Result<Finished, ExecError> {
        self.run_beside(line, files, None)
    }

    /// The same, with some files of our own laid over them.
    pub fn run_beside(
        &self,
        line: &str,
        files: &FileSet,
        ours: Option<&Bundle>,
    ) -> Result<Finished, ExecError> {
        let mut bundles = vec![Bundle::of(files)?];
        let mut line = line.to_owned();
        let flags = match self.build_mode {
            BuildMode::Plain => None,
            BuildMode::Sanitized => Some(SANITIZER_FLAGS),
            BuildMode::Debuggable => Some("-g -fno-omit-frame-pointer -fno-sanitize=all"),
        };
        if let Some(flags) = flags {
            let wrappers;
            (line, wrappers) = with_flags(&line, flags, self.jobs.policy());
            bundles.push(Bundle::of(&wrappers)?);
        }
        let launch = Launch {
            command: &["/bin/sh".into(), "-c".into(), line],
            // A makefile may call `clear` or `tput`, which fail on a dumb terminal.
            env: &[("ASAN_OPTIONS", "detect_leaks=0"), ("TERM", "xterm")],
            files: &bundles.iter().chain(ours).collect::<Vec<_>>(),
            limits: self.limits,
            stdio: StdioMode::Merged,
            clock: Clock::REAL,
            keep_files: true,
        };
        let finished = self.jobs.run(&launch, WholeScript::new(b""))?;
        Ok(Finished {
            files: finished.files.filter(|_| finished.outcome.ending == Ending::Exited(0)),
            ..finished
        })
    }

    /// Before anything is built: what is wrong with the tools that the suite names, if anything.
    pub fn preflight(&self, suite: &Suite) -> Result<Option<Failure>, ExecError> {
        if suite.plays_pages() && find_browser().is_none() {
            return Ok(Some(no_browser()));
        }
        for tool in suite.tools() {
            let fault = match self.jobs.policy().locate(&tool) {
                ToolLocation::Missing => suite.requires.contains(&tool).then(|| not_installed(&tool)),
                ToolLocation::Outside(path) => Some(hidden_by_sandbox(Verdict::HarnessError, &path)),
                // A framework that cannot start says so itself, and a trial takes as long as its tests.
                ToolLocation::Allowed if suite.runs_only_frameworks() => None,
                // It may need files that the sandbox still hides.
                ToolLocation::Allowed => self.try_tool(&tool, &[])?,
                ToolLocation::System => None,
            };
            if fault.is_some() {
                return Ok(fault);
            }
        }
        Ok(None)
    }

    /// Has a tool that we know build a program of our own. Returns the fault if it cannot.
    pub fn try_tool(&self, tool: &str, flags: &[&str]) -> Result<Option<Failure>, ExecError> {
        let Some(trial) = trial_for(tool) else { return Ok(None) };
        log::debug!("{}: trying {tool} on a program of our own, to see if it works here", subject());
        let mut source = FileSet::default();
        source.add(trial.file, trial.source, false);
        let outcome = self
            .run(
                &format!("{} {} {}", shell_words::quote(tool), shell_words::join(flags), trial.arguments),
                &source,
            )?
            .outcome;
        if outcome.ending == Ending::Exited(0) {
            return Ok(None);
        }
        let with = if self.build_mode == BuildMode::Sanitized { " with sanitizers" } else { "" };
        let advice = match (self.jobs.policy().locate(tool), crate::exec::find_program(tool)) {
            (ToolLocation::Allowed, Some(path)) => Some(format!(
                "It is {}. If it needs other folders, list them under `allow` in suite.yaml.",
                display_path(&path)
            )),
            _ => None,
        };
        let failure = Failure::new(
            Verdict::HarnessError,
            format!("{} cannot build a trial program{with} on this machine", quoted(tool)),
        );
        Ok(Some(failure.with(advice.map(Evidence::text)).with(Evidence::log(
            "It said:",
            &outcome.printed.stdout,
            Keep::Ends(10, 5),
        ))))
    }

    /// After `line` has failed on `files`: what is wrong with the machine, if anything.
    pub fn fault(
        &self,
        line: &str,
        files: &FileSet,
        failed: &Finished,
    ) -> Result<Option<Failure>, ExecError> {
        let (outcome, policy) = (&failed.outcome, self.jobs.policy());
        let (requirements, log) = (CommandRequirements::of_line(line, files), &outcome.printed.stdout);
        if let Some(fault) = blame_machine(self.jobs, &requirements, outcome.ending, failed.usage, log) {
            return Ok(Some(fault));
        }
        if outcome.ending == Ending::Exited(CANNOT_TELL) {
            let failure =
                Failure::new(Verdict::NeedsReview, "the suite has no way to build or check this submission");
            let said = Evidence::log("It said:", &self.jobs.without_scratch_path(log), Keep::Ends(6, 4));
            return Ok(Some(failure.with(said)));
        }
        if lost_its_compiler(failed) {
            let failure = Failure::new(
                Verdict::NeedsReview,
                "the compiler was killed, perhaps because the machine ran out of memory",
            );
            return Ok(Some(failure.with(Evidence::log(
                "It said:",
                &outcome.printed.stdout,
                Keep::Ends(0, 5),
            ))));
        }
        // A standard or a library that the suite asks for must be there too, unless the build makes it.
        let makes_libraries = path_words(line).any(|word| word.starts_with("-L"));
        let is_asked_for = |word: &&str| {
            word.starts_with("-std=")
                || word.starts_with("-fsanitize")
                || (word.starts_with("-l") && !makes_libraries)
        };
        let flags: Vec<&str> = path_words(line).filter(is_asked_for).collect();
        let tools = path_words(line).flat_map(|word| match word {
            // make's own trial is in C, which says nothing about another language.
            "make" => [
                files.has_extension(&["c"]).then_some("make"),
                files.has_extension(CPP.extensions).then_some("g++"),
            ],
            _ => [Some(word), None],
        });
        for tool in tools.flatten().filter(|tool| trial_for(tool).is_some() && policy.offers(tool)) {
            let is_only_compiler =
                path_words(line).filter(|word| trial_for(word).is_some()).all(|word| word == tool);
            let takes_flags = is_only_compiler
                && tool != "make"
                && trial_for(tool).is_some_and(|trial| trial.source == C_SOURCE);
            if let Some(fault) = self.try_tool(tool, if takes_flags { &flags } else { &[] })? {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }
}
