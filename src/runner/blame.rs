//! Reading a failed command's complaints for a fault that is not the student's.

use std::path::Path;

use super::jobs::Jobs;
use crate::exec::{Mode, Whereabouts};
use crate::files::FileSet;
use crate::judge::{Evidence, Failure, Keep, Verdict};
use crate::outcome::Ending;
use crate::problem::shown;
use crate::text::quoted;

pub fn words(text: &str) -> impl Iterator<Item = &str> {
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

pub fn hidden_by_sandbox(verdict: Verdict, path: &Path) -> Failure {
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

/// The end of what a program said, which is where it says why it failed.
fn last_words(complaints: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&complaints[complaints.len().saturating_sub(4096)..])
}

/// What the machine lacks or the sandbox hides, if that is why `command` failed on `files`.
pub fn blame_machine(
    jobs: &Jobs,
    command: &str,
    files: &FileSet,
    ending: Ending,
    complaints: &[u8],
) -> Option<Failure> {
    let text = last_words(complaints);
    // These are a shell's statuses, and env's, for a command that it cannot find or start.
    let last =
        text.lines().last().filter(|_| matches!(ending, Ending::Exited(126 | 127))).unwrap_or_default();
    let is_tool = |word: &&str| (word.starts_with('/') || !word.contains('/')) && files.get(word).is_none();
    let is_blamed =
        |word: &&str| last.contains(&format!(" {word}: ")) || last.contains(&format!("‘{word}’: "));
    let missing = words(command)
        .filter(is_tool)
        .filter(is_blamed)
        .find(|word| matches!(jobs.policy().locate(word), Whereabouts::Missing));
    let unknown_interpreter = || {
        let failure = Failure::new(Verdict::NeedsReview, "a `#!` line names no program that it can use");
        text.lines()
            .any(|line| line.starts_with("/usr/bin/env: ") && !last.is_empty())
            .then(|| failure.with(Evidence::quote("It said:", complaints, Keep::Ends(0, 3))))
    };
    missing
        .map(not_installed)
        .or_else(|| hidden_path(jobs, command, &text))
        .or_else(unknown_interpreter)
        .or_else(|| refused_by_sandbox(jobs, complaints))
}

/// A person decides on a program that wanted something ordinary which the sandbox withholds.
pub fn refused_by_sandbox(jobs: &Jobs, complaints: &[u8]) -> Option<Failure> {
    let (text, mode) = (last_words(complaints), jobs.policy().mode);
    let lacks_shared_memory = text.contains("Permission")
        && ["sem_open", "SemLock", "shm_open", "/dev/shm", "mkstemp", "socket"]
            .iter()
            .any(|word| text.contains(word));
    let refused = (mode != Mode::Off && text.contains("Function not implemented"))
        || (mode == Mode::Landlock && lacks_shared_memory);
    let failure = || {
        Failure::new(
            Verdict::NeedsReview,
            format!("the program seems to need something that the `{mode}` sandbox refuses"),
        )
    };
    refused.then(|| {
        failure().with(Evidence::quote(
            "Its standard error:",
            &jobs.without_scratch_path(complaints),
            Keep::Ends(0, 6),
        ))
    })
}

/// Whether a failed `command` complained of something that is there, but that the sandbox hides.
///
/// If the suite's own command names it, the suite must allow it. If only the
/// submission does, a person decides, so that no student can halt a whole class.
fn hidden_path(jobs: &Jobs, command: &str, text: &str) -> Option<Failure> {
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
