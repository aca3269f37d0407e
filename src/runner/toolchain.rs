//! Telling a broken or hidden toolchain from a broken submission.

use std::path::Path;

use super::jobs::Jobs;
use super::sanitize::with_sanitizers;
use crate::exec::{Bundle, Clock, ExecError, Finished, Launch, Whereabouts, Wiring};
use crate::files::FileSet;
use crate::judge::{Evidence, Failure, Keep, Verdict, WholeScript};
use crate::outcome::{Ending, Limits};
use crate::problem::shown;
use crate::suite::Suite;
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Plain,
    Sanitized,
}

/// How a suite builds.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub jobs: &'a Jobs,
    pub limits: Limits,
    pub flavour: Flavour,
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', ';', ':', '&', '|', '(', ')', '"', '\'', '‘', '’'])
        .filter(|word| !word.is_empty())
}

pub fn not_installed(program: &str) -> Failure {
    // A referee needs these though no suite names them, so the reader may not know what they are.
    let advice = match program {
        "racket" | "valgrind" => format!("; on Debian or Ubuntu, run `sudo apt-get install {program}`"),
        _ => String::new(),
    };
    Failure::new(
        Verdict::HarnessError,
        format!("{} is not installed, or is not on the PATH{advice}", quoted(program)),
    )
}

fn hidden_by_sandbox(verdict: Verdict, path: &Path) -> Failure {
    // A program in `bin` usually needs its neighbours in `lib`.
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let is_small =
        |prefix: &&Path| prefix.parent().is_some() && std::env::home_dir().as_deref() != Some(*prefix);
    let prefix = folder.parent().filter(|_| folder.ends_with("bin")).filter(is_small).unwrap_or(folder);
    Failure::new(
        verdict,
        format!(
            "the sandbox hides {}; to use it, add `allow: [{}]` to suite.yaml",
            shown(path),
            shown(prefix)
        ),
    )
}

impl Builder<'_> {
    /// Runs a shell line on `files`, with its two outputs as one log.
    pub fn run(&self, line: &str, files: &FileSet) -> Result<Finished, ExecError> {
        let mut bundles = vec![Bundle::of(files)?];
        let mut line = line.to_owned();
        if self.flavour == Flavour::Sanitized {
            let wrappers;
            (line, wrappers) = with_sanitizers(&line, self.jobs.policy());
            bundles.push(Bundle::of(&wrappers)?);
        }
        let launch = Launch {
            command: &["/bin/sh".into(), "-c".into(), line],
            env: &[("ASAN_OPTIONS", "detect_leaks=0")],
            files: &bundles.iter().collect::<Vec<_>>(),
            limits: self.limits,
            wiring: Wiring::Merged,
            clock: Clock::REAL,
            keep_files: true,
        };
        self.jobs.run(&launch, WholeScript::new(b""))
    }

    /// Before anything is built: what is wrong with the tools that the suite names, if anything.
    pub fn preflight(&self, suite: &Suite) -> Result<Option<Failure>, ExecError> {
        for tool in super::sandbox::tools(suite) {
            let fault = match self.jobs.policy().locate(&tool) {
                Whereabouts::Missing => suite.requires.contains(&tool).then(|| not_installed(&tool)),
                Whereabouts::Outside(path) => Some(hidden_by_sandbox(Verdict::HarnessError, &path)),
                // It may need files that the sandbox still hides.
                Whereabouts::Allowed => self.try_tool(&tool)?,
                Whereabouts::System => None,
            };
            if fault.is_some() {
                return Ok(fault);
            }
        }
        Ok(None)
    }

    /// Has a tool that we know build a program of our own. Returns the fault if it cannot.
    pub fn try_tool(&self, tool: &str) -> Result<Option<Failure>, ExecError> {
        let Some(trial) = trial_for(tool) else { return Ok(None) };
        let mut source = FileSet::default();
        source.add(trial.file, trial.source, false);
        let outcome =
            self.run(&format!("{} {}", shell_words::quote(tool), trial.arguments), &source)?.outcome;
        if outcome.ending == Ending::Exited(0) {
            return Ok(None);
        }
        let with = if self.flavour == Flavour::Sanitized { " with sanitizers" } else { "" };
        let advice = match (self.jobs.policy().locate(tool), crate::exec::find_program(tool)) {
            (Whereabouts::Allowed, Some(path)) => Some(format!(
                "It is {}. If it needs other folders, list them under `allow` in suite.yaml.",
                shown(&path)
            )),
            _ => None,
        };
        let failure = Failure::new(
            Verdict::HarnessError,
            format!("{} cannot build a trial program{with} on this machine", quoted(tool)),
        );
        Ok(Some(failure.with(advice.map(Evidence::text)).with(Evidence::quote(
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
        let (log, policy) = (&failed.outcome.printed.stdout, self.jobs.policy());
        // These are the shell's statuses for a command that it cannot find or start.
        if matches!(failed.outcome.ending, Ending::Exited(126 | 127)) {
            let log = String::from_utf8_lossy(log);
            let is_tool =
                |word: &str| (word.starts_with('/') || !word.contains('/')) && files.get(word).is_none();
            let is_blamed =
                |word: &str| log.lines().last().is_some_and(|last| last.contains(&format!(" {word}: ")));
            if let Some(word) = words(line).find(|word| {
                is_tool(word) && is_blamed(word) && matches!(policy.locate(word), Whereabouts::Missing)
            }) {
                return Ok(Some(not_installed(word)));
            }
        }
        // make's trial is in C, which says nothing about a Makefile for another language.
        let has_c = files.0.keys().any(|path| path.extension().is_some_and(|extension| extension == "c"));
        for word in words(line).filter(|word| {
            trial_for(word).is_some() && policy.offers(word) && (has_c || !word.ends_with("make"))
        }) {
            if let Some(fault) = self.try_tool(word)? {
                return Ok(Some(fault));
            }
        }
        Ok(blame_sandbox(self.jobs, line, log))
    }
}

/// Whether a failed `command` complained of something that is there, but that the sandbox hides.
///
/// If the suite's own command names it, the suite must allow it. If only the
/// submission does, a person decides, so that no student can halt a whole class.
pub fn blame_sandbox(jobs: &Jobs, command: &str, complaints: &[u8]) -> Option<Failure> {
    let text = String::from_utf8_lossy(&complaints[complaints.len().saturating_sub(4096)..]);
    let is_about_a_file = |line: &&str| {
        ["not found", "No such file", "Permission denied", "nable to access", "annot open"]
            .iter()
            .any(|words| line.contains(words))
    };
    let policy = jobs.policy();
    text.lines().filter(is_about_a_file).flat_map(words).find_map(|word| {
        let is_the_suites = words(command).any(|own| own == word);
        match policy.locate(word) {
            _ if is_the_suites && policy.hides(Path::new(word)) => {
                Some(hidden_by_sandbox(Verdict::HarnessError, Path::new(word)))
            }
            Whereabouts::Outside(path)
                if !word.contains('/')
                    && !policy.offers(word)
                    && text.contains(&format!("{word}: ")) | text.contains(&format!("{word}’: ")) =>
            {
                Some(hidden_by_sandbox(Verdict::NeedsReview, &path))
            }
            _ => None,
        }
    })
}
