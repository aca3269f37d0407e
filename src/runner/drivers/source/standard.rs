//! Asking the compiler whether code keeps to a version of its language.
//!
//! Only what the version changes counts. A fault that a modern compiler finds too is the build's concern.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexMap;

use super::ruling::Ruling;
use crate::base::run_outcome::Ending;
use crate::base::text::quoted;
use crate::judge::{Evidence, Failure, Keep, Verdict, describe_ending};
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::BuildMode;
use crate::runner::error::NotRun;
use crate::source::rules::line_comments_after_directives;
use crate::source::{Code, Finding, FindingKind, Language};
use crate::suite::Standard;

/// Words by which a compiler says that a message is about the standard.
const ABOUT_THE_STANDARD: &[&str] = &[
    "ISO C",
    "C90",
    "C99",
    "C11",
    "C2X",
    "C23",
    "-std=",
    "-Wpedantic",
    "-extensions]",
    "not supported in -source",
];
/// True of the standard, but nothing that a course means by it.
const HARMLESS: &[&str] = &["empty translation unit", "extra ‘;’", "extra ';'", "at least one declaration"];

struct Message {
    path: String,
    line: usize,
    is_error: bool,
    is_fatal: bool,
    text: String,
}

pub fn rule(prepared: &PreparedSubmission, standard: Standard, code: &Code) -> Result<Ruling, NotRun> {
    let name = standard.name.to_uppercase().replace("JAVA", "Java ");
    let (strict, modern) = match standard.language {
        Language::Java => (format!("--release {}", standard.name.trim_start_matches("java")), ""),
        Language::Cpp => (format!("-std={} -pedantic", standard.name), "-std=gnu++2b"),
        _ => (format!("-std={} -pedantic", standard.name), "-std=gnu17"),
    };
    let finding = |kind, message: &Message, sentence: String| {
        let unit = code.all_units().find(|unit| unit.path == message.path);
        Finding::new(kind, sentence).at(&message.path, message.line, unit.map_or("", |unit| &unit.written))
    };
    let breaks = |message: &Message| {
        finding(
            FindingKind::Broken,
            message,
            format!("this is not {name}: the compiler says \"{}\"", message.text),
        )
    };
    if code.units().all(|unit| unit.language() != standard.language) {
        let sentence = format!("the suite asks for {name}, and the program has no code in that language");
        return Ok(Ruling::from(vec![Finding::new(FindingKind::Unsure, sentence)]));
    }
    let mut messages = compile(prepared, standard.language, code, &strict)?;
    if let Some(fatal) = messages.iter().find(|message| message.is_fatal) {
        let sentence =
            format!("the compiler could not check that this is {name}: it says \"{}\"", fatal.text);
        return Ok(vec![finding(FindingKind::Unsure, fatal, sentence)].into());
    }
    let says_any = |message: &Message, words: &[&str]| words.iter().any(|word| message.text.contains(word));
    messages.retain(|message| !says_any(message, HARMLESS) && code.is_students(&message.path, message.line));
    let (plain, mut others): (Vec<_>, Vec<_>) =
        messages.into_iter().partition(|it| says_any(it, ABOUT_THE_STANDARD));
    others.retain(|message| message.is_error);
    let mut findings: Vec<Finding> = plain.iter().map(breaks).collect();
    if ["c89", "c90"].contains(&standard.name) {
        let sentence = format!("this is not {name}: write a comment as `/* ... */`, and not with `//`");
        findings.extend(line_comments_after_directives(code, &sentence));
    }
    if !findings.is_empty() || others.is_empty() {
        return Ok(Ruling::from(findings));
    }
    // An error may be a newer keyword, or it may be a fault in any version.
    let anyway = compile(prepared, standard.language, code, modern)?;
    others.retain(|error| anyway.iter().all(|it| !it.is_error || it.path != error.path));
    Ok(Ruling::from(others.iter().map(breaks).collect::<Vec<_>>()).or_unsure(code))
}

fn compile(
    prepared: &PreparedSubmission,
    language: Language,
    code: &Code,
    flags: &str,
) -> Result<Vec<Message>, NotRun> {
    let commands = commands(prepared, language, code, flags);
    let line = format!(
        "status=0\n{}exit $status",
        commands.iter().map(|it| format!("{it} || status=$?\n")).collect::<String>()
    );
    let builder = prepared.builder(BuildMode::Plain);
    let outcome = builder.run(&line, &prepared.submission.files)?.outcome;
    let log = prepared.jobs.without_scratch_path(&outcome.printed.stdout);
    let messages: Vec<Message> = String::from_utf8_lossy(&log).lines().filter_map(message).collect();
    let failure = match outcome.ending {
        Ending::Exited(status) if status == 0 || messages.iter().any(|message| message.is_error) => {
            return Ok(messages);
        }
        Ending::Exited(_) => Failure::new(
            Verdict::HarnessError,
            format!("this machine's compiler does not work with {}", quoted(flags)),
        ),
        ending => {
            let how = describe_ending(ending, builder.limits);
            Failure::new(
                Verdict::NeedsReview,
                format!("the compiler {how} as it checked the language standard"),
            )
        }
    };
    Err(NotRun::Failed(failure.with(Evidence::log("It said:", &log, Keep::Start(10)))))
}

/// One for each set of macros, with the files that those macros change.
fn commands(prepared: &PreparedSubmission, language: Language, code: &Code, flags: &str) -> Vec<String> {
    let argument = |path: &str| shell_words::quote(&format!("./{path}")).into_owned();
    if language == Language::Java {
        let files: Vec<String> = code
            .all_units()
            .filter(|unit| unit.language() == language)
            .map(|it| argument(&it.path))
            .collect();
        return vec![format!(
            "javac {flags} -nowarn -proc:none -encoding UTF-8 -d .classes {}",
            files.join(" ")
        )];
    }
    // The real build's values and folders, and the system's functions that it may ask for in its own way.
    let mut given = prepared.build_defines();
    given.retain(|define| define.contains('=') || define.starts_with('_'));
    let folders = code.all_units().filter_map(|unit| Path::new(&unit.path).parent()?.to_str());
    let folders = BTreeSet::from_iter(folders.chain([""]))
        .into_iter()
        .map(|folder| format!("-idirafter {}", argument(folder)));
    let folders: Vec<String> = folders.collect();
    let mut by_defines = IndexMap::<Vec<&String>, Vec<String>>::new();
    for (path, defines) in code.builds() {
        if code.all_units().any(|unit| unit.path == *path && unit.language() == language) {
            // `-DDARK=1` in a makefile picks one variant. Given to them all, it would hide the `#else`.
            let picks_a_variant = |define: &str| {
                let variants = code.builds().iter().filter(|(other, _)| other == path);
                let mut tested = variants.flat_map(|(_, defines)| defines);
                tested.any(|other| other.split('=').next() == define.split('=').next())
            };
            let shared = given.iter().filter(|define| define.starts_with('_') || !picks_a_variant(define));
            let own = defines.iter().filter(|define| !define.starts_with("__"));
            by_defines.entry(shared.chain(own).collect()).or_default().push(argument(path));
        }
    }
    let compiler = if language == Language::Cpp { "g++ -x c++" } else { "gcc -x c" };
    let command = |(defines, files): (Vec<&String>, Vec<String>)| {
        let defines = defines.iter().map(|define| format!("-D{define}"));
        format!(
            "{compiler} {flags} -fsyntax-only -D_DEFAULT_SOURCE -Wno-format -Wno-overlength-strings {} {} {}",
            folders.join(" "),
            shell_words::join(defines),
            files.join(" ")
        )
    };
    by_defines.into_iter().map(command).collect()
}

/// Reads `./game.c:12:5: warning: text`, or the same without a column.
fn message(line: &str) -> Option<Message> {
    let (place, text, kind) = [": fatal error: ", ": error: ", ": warning: "]
        .into_iter()
        .find_map(|kind| line.split_once(kind).map(|(place, text)| (place, text, kind)))?;
    let mut parts = place.split(':');
    let (written, line) = (parts.next()?, parts.next()?.parse().ok()?);
    let mut path = Vec::new();
    for part in written.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." { _ = path.pop() } else { path.push(part) }
    }
    let (is_error, is_fatal) = (kind.contains("error"), kind.contains("fatal"));
    Some(Message { path: path.join("/"), line, is_error, is_fatal, text: text.into() })
}
