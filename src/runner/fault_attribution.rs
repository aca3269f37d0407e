//! Deciding whether a failed command's fault is the machine's, the sandbox's or the student's.
//!
//! A student can print anything, so what a program says only tells us where to look. A mark is withheld from
//! the whole class only if the suite's own command needs something that the machine is seen to lack.

use std::path::Path;

use super::log_subject::subject;
use super::schedule::jobs::Jobs;
use crate::base::file_set::FileSet;
use crate::base::input_error::display_path;
use crate::base::run_outcome::Ending;
use crate::base::text::quoted;
use crate::exec::browser::BROWSER_VARIABLE;
use crate::exec::{Mode, ToolLocation, Usage};
use crate::judge::{Evidence, Failure, Keep, Verdict, missing_library};
use crate::suite::shell::path_words;
use crate::suite::{commands_of, commands_of_line};

/// What one of the suite's commands asks of the machine.
pub struct CommandRequirements {
    /// The programs that it starts by name.
    programs: Vec<String>,
    /// Whether it changes `PATH`, so that one of them may be a file that the student should have had.
    sets_path: bool,
    /// The words that may be paths which it cannot do without.
    needed: Vec<String>,
    /// All of its words. A program may be given a path in order to see it report an error.
    given: Vec<String>,
}

impl CommandRequirements {
    /// For a build or a check, which runs on `files`.
    pub fn of_line(line: &str, files: &FileSet) -> Self {
        Self {
            needed: path_words(line).map(String::from).collect(),
            ..Self::new(&commands_of_line(line), line, files)
        }
    }

    /// For a case.
    pub fn of_command(command: &[String], files: &FileSet) -> Self {
        Self::new(&commands_of(command), &command.join(" "), files)
    }

    fn new(commands: &[Vec<String>], line: &str, files: &FileSet) -> Self {
        let is_students = |word: &String| files.get(word.trim_start_matches("./")).is_some();
        let is_tool = |word: &String| (word.starts_with('/') || !word.contains('/')) && !is_students(word);
        let (mut programs, mut needed) = (Vec::new(), Vec::new());
        for (program, arguments) in commands.iter().filter_map(|words| words.split_first()) {
            // From here on, any name may be a function that the student should have written.
            if [".", "source"].contains(&program.as_str()) && arguments.first().is_some_and(is_students) {
                break;
            }
            if is_tool(program) {
                let script = arguments.iter().find(|word| !word.starts_with('-'));
                programs.push(program.clone());
                needed.extend(
                    [program].into_iter().chain(script).flat_map(|word| path_words(word)).map(String::from),
                );
            }
        }
        let given: Vec<String> = path_words(line).map(String::from).collect();
        Self { programs, sets_path: given.iter().any(|word| word.starts_with("PATH=")), needed, given }
    }

    /// One of its programs that `is_blamed`, and that the machine does lack.
    pub fn missing_program(&self, jobs: &Jobs, is_blamed: impl Fn(&str) -> bool) -> Option<Failure> {
        let is_missing = |program: &str| matches!(jobs.policy().locate(program), ToolLocation::Missing);
        let program = self.programs.iter().find(|program| is_blamed(program) && is_missing(program))?;
        if self.sets_path {
            let headline =
                format!("neither the submission nor this machine has a program {}", quoted(program));
            return Some(Failure::new(Verdict::NeedsReview, headline));
        }
        Some(not_installed(program))
    }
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

pub fn no_browser() -> Failure {
    let headline = match std::env::var(BROWSER_VARIABLE).ok().filter(|name| !name.is_empty()) {
        Some(name) => format!("{BROWSER_VARIABLE} is set to {}, and there is no such program", quoted(name)),
        None => format!(
            "web pages are marked in Chromium or Chrome, and neither is on the PATH; on Debian, run \
             `sudo apt-get install chromium`, or set {BROWSER_VARIABLE} to the browser's path"
        ),
    };
    Failure::new(Verdict::HarnessError, headline)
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
            display_path(path),
            display_path(prefix)
        ),
    )
}

/// The end of what a program said, which is where it says why it failed.
fn end_of_log(complaints: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&complaints[complaints.len().saturating_sub(4096)..])
}

/// What the machine lacks or the sandbox hides, if that is why a command failed.
pub fn blame_machine(
    jobs: &Jobs,
    requirements: &CommandRequirements,
    ending: Ending,
    usage: Usage,
    complaints: &[u8],
) -> Option<Failure> {
    let text = end_of_log(complaints);
    // These are a shell's statuses, and env's, for a command that it cannot find or start.
    let last =
        text.lines().last().filter(|_| matches!(ending, Ending::Exited(126 | 127))).unwrap_or_default();
    let is_blamed =
        |word: &str| last.contains(&format!(" {word}: ")) || last.contains(&format!("‘{word}’: "));
    let unknown_interpreter = || {
        let failure =
            Failure::new(Verdict::NeedsReview, "a `#!` line names a program that cannot be started here");
        text.lines()
            .any(|line| line.starts_with("/usr/bin/env: ") && !last.is_empty())
            .then(|| failure.with(Evidence::log("It said:", complaints, Keep::Ends(0, 3))))
    };
    requirements
        .missing_program(jobs, is_blamed)
        .or_else(|| hidden_path(jobs, requirements, &text))
        .or_else(unknown_interpreter)
        .or_else(|| lacks_a_library(&jobs.without_scratch_path(text.as_bytes())))
        .or_else(|| refused_by_sandbox(jobs, usage, complaints))
        .inspect(|fault| log::debug!("{}: giving {}, as {}", subject(), fault.verdict, fault.headline))
}

/// The student's own computer may have had the library, so a person decides.
fn lacks_a_library(complaints: &[u8]) -> Option<Failure> {
    let lack = missing_library(&String::from_utf8_lossy(complaints))?;
    let said = Evidence::log("It said:", complaints, Keep::Ends(6, 6));
    Some(Failure::new(Verdict::NeedsReview, format!("the program needs {lack}")).with(said))
}

/// A person decides on a program that wanted something ordinary which the sandbox withholds.
pub fn refused_by_sandbox(jobs: &Jobs, usage: Usage, complaints: &[u8]) -> Option<Failure> {
    let (text, mode) = (end_of_log(complaints), jobs.policy().mode);
    // Landlock's refusals look like any other lack of permission, and cannot be varied to tell them apart.
    let lacks_shared_memory = text.contains("Permission denied")
        && ["sem_open", "SemLock", "shm_open", "/dev/shm", "mkstemp", "socket"]
            .iter()
            .any(|word| text.contains(word));
    if !(usage.met_refusal || (mode == Mode::Landlock && lacks_shared_memory)) {
        return None;
    }
    let headline = format!("the program seems to need something that the `{mode}` sandbox refuses");
    let said = Evidence::log("Its standard error:", &jobs.without_scratch_path(complaints), Keep::Ends(0, 6));
    Some(Failure::new(Verdict::NeedsReview, headline).with(said))
}

/// Whether a failed command complained of something that is there, but that the sandbox hides.
///
/// If the suite's own command needs it, the suite must allow it. If only the
/// submission does, a person decides, so that no student can halt a whole class.
fn hidden_path(jobs: &Jobs, requirements: &CommandRequirements, text: &str) -> Option<Failure> {
    let is_about_a_file = |line: &&str| {
        ["not found", "No such file", "Permission denied", "nable to access", "annot open"]
            .iter()
            .any(|words| line.contains(words))
    };
    let policy = jobs.policy();
    text.lines().filter(is_about_a_file).flat_map(path_words).find_map(|word| {
        let is_among = |words: &[String]| words.iter().any(|own| own == word);
        if is_among(&requirements.given) && policy.hides(Path::new(word)) {
            let verdict =
                if is_among(&requirements.needed) { Verdict::HarnessError } else { Verdict::NeedsReview };
            return Some(hidden_by_sandbox(verdict, Path::new(word)));
        }
        match policy.locate(word) {
            ToolLocation::Outside(path)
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
