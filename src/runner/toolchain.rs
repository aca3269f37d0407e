//! Telling a broken machine from a broken submission, and adding sanitizers to any build.

use std::path::Path;

use super::jobs::Jobs;
use crate::exec::{Bundle, ExecError, Finished, Launch, Wiring, find_program, search_path};
use crate::files::FileSet;
use crate::judge::{Evidence, Failure, Keep, Verdict, WholeScript};
use crate::outcome::{Ending, Limits};
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Plain,
    Sanitized,
}

const COMPILERS: &[&str] = &["cc", "gcc", "clang", "c++", "g++", "clang++"];
const WRAPPERS: &str = ".playmark-sanitize";
const SANITIZER_FLAGS: &str =
    "-g -O0 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all";

/// Each finding becomes a crash, with a report that names the line.
pub const SANITIZER_ENV: &[(&str, &str)] = &[
    (
        "ASAN_OPTIONS",
        "abort_on_error=1:detect_leaks=0:handle_abort=1:allocator_may_return_null=1:verify_asan_link_order=0",
    ),
    ("UBSAN_OPTIONS", "abort_on_error=1:print_stacktrace=1"),
];

/// Runs a build's shell line on `files`, with its two outputs as one log.
pub fn run_build(
    jobs: &Jobs,
    line: &str,
    files: &FileSet,
    limits: Limits,
    flavour: Flavour,
) -> Result<Finished, ExecError> {
    let mut bundles = vec![Bundle::of(files)?];
    let mut line = line.to_owned();
    if flavour == Flavour::Sanitized {
        bundles.push(Bundle::of(&wrappers())?);
        line = format!("PATH=\"$PWD/{WRAPPERS}:$PATH\"\n{line}");
    }
    let launch = Launch {
        command: &["/bin/sh".into(), "-c".into(), line],
        env: &[],
        files: &bundles.iter().collect::<Vec<_>>(),
        limits,
        wiring: Wiring::Merged,
        keep_files: true,
    };
    jobs.run(&launch, WholeScript::new(b""))
}

/// Stand-ins for the compilers that add the flags, so that a Makefile needs no change.
fn wrappers() -> FileSet {
    let mut files = FileSet::default();
    for name in COMPILERS.iter().filter(|name| find_program(name).is_some()) {
        let script = format!(
            "#!/bin/sh\nPATH={} exec {name} \"$@\" {SANITIZER_FLAGS}\n",
            shell_words::quote(search_path())
        );
        files.add(Path::new(WRAPPERS).join(name), script, true);
    }
    files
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
        arguments: "-o trial trial.c -lm",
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
];

pub fn not_installed(program: &str) -> Failure {
    Failure::new(
        Verdict::HarnessError,
        format!("{} is not installed, or is not on the PATH", quoted(program)),
    )
}

/// After a failed build of `files`: what is wrong with the machine, if anything.
pub fn fault(
    jobs: &Jobs,
    line: &str,
    files: &FileSet,
    limits: Limits,
    flavour: Flavour,
    failed: &Finished,
) -> Result<Option<Failure>, ExecError> {
    let log = String::from_utf8_lossy(&failed.outcome.printed.stdout);
    let words: Vec<&str> = line
        .split([' ', '\t', '\n', ';', '&', '|', '(', ')', '"', '\''])
        .filter(|word| !word.is_empty())
        .collect();
    // These are the shell's statuses for a command that it cannot find or start.
    if matches!(failed.outcome.ending, Ending::Exited(126 | 127)) {
        let is_tool =
            |word: &str| (word.starts_with('/') || !word.contains('/')) && files.get(word).is_none();
        let is_blamed =
            |word: &str| log.lines().last().is_some_and(|last| last.contains(&format!(" {word}: ")));
        if let Some(word) =
            words.iter().find(|word| is_tool(word) && is_blamed(word) && find_program(word).is_none())
        {
            return Ok(Some(not_installed(word)));
        }
    }
    for word in words.iter().filter(|word| find_program(word).is_some()) {
        // `gcc-12` and `/usr/bin/gcc` are both gcc.
        let name = word
            .rsplit('/')
            .next()
            .unwrap_or(word)
            .trim_end_matches(|last: char| last.is_ascii_digit() || last == '-');
        let Some(trial) = TRIALS.iter().find(|trial| trial.tools.contains(&name)) else { continue };
        let mut source = FileSet::default();
        source.add(trial.file, trial.source, false);
        let uses_this_language =
            files.0.keys().any(|path| path.extension() == Path::new(trial.file).extension());
        if name == "make" && !uses_this_language {
            continue;
        }
        let outcome =
            run_build(jobs, &format!("{word} {}", trial.arguments), &source, limits, flavour)?.outcome;
        if outcome.ending != Ending::Exited(0) {
            let with = if flavour == Flavour::Sanitized { " with sanitizers" } else { "" };
            let failure = Failure::new(
                Verdict::HarnessError,
                format!("{} cannot build a trial program{with} on this machine", quoted(word)),
            );
            return Ok(Some(failure.with(Evidence::quote(
                "It said:",
                &outcome.printed.stdout,
                Keep::Ends(10, 5),
            ))));
        }
    }
    Ok(None)
}
