//! The shell lines that check and compile a test's files.

use super::lexer::Value;
use super::spec::Test;
use crate::base::input_error::InputError;
use crate::exec::find_program;
use crate::suite::language::{JAVASCRIPT, Language, PERL, PYTHON, SHELL};

/// autotest's own defaults, which differ from playmark's: an extension, its compilers from the most wanted,
/// and their usual arguments.
pub const COMPILERS: &[(&str, &[&str], &str)] = &[
    ("c", &["dcc", "clang -Wall", "gcc -Wall"], "-o %"),
    ("cc", &["g++ -Wall"], "-o %"),
    ("java", &["javac"], ""),
    ("rs", &["rustc"], ""),
];
/// The options with which a language's tool only checks a file.
const SYNTAX_CHECKS: &[(Language, &str)] =
    &[(JAVASCRIPT, "--check"), (PERL, "-cw"), (PYTHON, "-B -m py_compile"), (SHELL, "-n")];

pub fn is_glob(name: &str) -> bool {
    name.contains(['*', '?', '['])
}

pub fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A file's name as a shell word, with its wildcards still working.
pub fn operand(name: &str) -> String {
    let escaped = |one: char| {
        if one.is_alphanumeric() || "*?[]-_./".contains(one) { one.into() } else { format!("\\{one}") }
    };
    if is_glob(name) { name.chars().map(escaped).collect() } else { shell_words::quote(name).into() }
}

/// A string is a shell line already, and a list is words that no shell reads.
fn shell_line(value: &Value) -> Option<String> {
    value.word().or_else(|| value.words().map(shell_words::join))
}

pub fn checks(test: &Test, files: &[String]) -> Result<Vec<String>, InputError> {
    let own = test.read("checkers", "a list of commands", |value| {
        entries(value)?.iter().map(shell_line).collect::<Option<Vec<_>>>()
    })?;
    let mut steps = Vec::new();
    for file in files {
        let usual = SYNTAX_CHECKS.iter().filter(|(language, _)| language.extensions[0] == extension(file));
        let usual = usual.map(|(language, options)| format!("{} {options}", language.tool));
        for line in own.clone().unwrap_or_else(|| usual.collect()) {
            steps.push(match is_glob(file) {
                true => format!("for file in {}; do {line} \"$file\" || exit; done", operand(file)),
                false => format!("{line} {}", operand(file)),
            });
        }
    }
    Ok(steps)
}

/// A list's items, or in the old style a string's parts between colons.
fn entries(value: &Value) -> Option<Vec<Value>> {
    if let Value::List(items) = value {
        return Some(items.to_vec());
    }
    let line = value.word()?;
    let parts = line.split(':').filter(|part| !part.trim().is_empty());
    Some(parts.map(|part| Value::Text(part.as_bytes().into())).collect())
}

/// The first that this machine has, or else the last.
fn first_installed(choices: Vec<String>) -> Option<String> {
    let is_installed = |line: &&String| line.split_whitespace().next().and_then(find_program).is_some();
    choices.iter().find(is_installed).or(choices.last()).cloned()
}

pub fn compiles(test: &Test, files: &[String], program: &str) -> Result<Vec<String>, InputError> {
    let is_nested = |value: &Value| matches!(value, Value::List(items) if items.iter().any(|item| matches!(item, Value::List(_))));
    let named = |line: String| {
        let fill = |word: &str| if word == "%" { operand(program) } else { word.into() };
        line.replace("'%'", "%").split(' ').map(fill).collect::<Vec<_>>().join(" ")
    };
    let sources: Vec<String> = files.iter().map(|name| operand(name)).collect();
    // Bare words make one command, where a list of lists or of whole lines makes several.
    let several = |value: &Value| match value {
        Value::List(items)
            if is_nested(value)
                || items.iter().all(|item| item.word().is_some_and(|line| line.contains(' '))) =>
        {
            items.iter().map(shell_line).collect()
        }
        _ => shell_line(value).map(|line| vec![line]),
    };
    if let Some(lines) = test.read("compile_commands", "a list of commands", several)? {
        let whole = |line: String| {
            let has_sources =
                test.get("compiler_args").is_some() || files.iter().any(|name| line.contains(name));
            if has_sources { named(line) } else { format!("{} {}", named(line), sources.join(" ")) }
        };
        return Ok(lines.into_iter().filter(|line| !line.is_empty()).map(whole).collect());
    }
    let language = files.iter().find_map(|name| COMPILERS.iter().find(|(end, ..)| *end == extension(name)));
    let compiler = |entry: &Value| match entry {
        Value::List(choices) if is_nested(entry) => {
            first_installed(choices.iter().map(shell_line).collect::<Option<_>>()?)
        }
        _ => shell_line(entry),
    };
    let own =
        test.read("compilers", "a list of commands", |value| entries(value)?.iter().map(compiler).collect())?;
    let usual = language
        .and_then(|(_, choices, _)| first_installed(choices.iter().map(|&line| line.into()).collect()));
    let compilers: Vec<String> = own.unwrap_or(Vec::from_iter(usual));
    let arguments = test.read("compiler_args", "a list of arguments", |value| {
        if is_nested(value) { several(value) } else { shell_line(value).map(|line| vec![line]) }
    })?;
    let arguments = arguments.filter(|lines| !lines.is_empty()).unwrap_or_else(|| {
        let usual = language.map_or("", |(.., usual)| usual);
        vec![[vec![usual.to_owned()], sources].concat().join(" ")]
    });
    let finish = match language {
        Some(("java", ..)) => {
            let script = format!("#!/bin/sh\nexec java {} \"$@\"", operand(program));
            format!(
                " && printf '%s\\n' {} > {1} && chmod +x {1}",
                shell_words::join(script.lines()),
                operand(program)
            )
        }
        _ => String::new(),
    };
    let pairs =
        compilers.iter().flat_map(|compiler| arguments.iter().map(move |words| (compiler, words.trim())));
    let line = |(compiler, words): (&String, &str)| {
        // Arguments that name no output would otherwise leave an a.out.
        let names_output = format!("{compiler} {words}").split(' ').any(|word| word.starts_with("-o"));
        let output =
            if !names_output && language.is_some_and(|(.., usual)| !usual.is_empty()) { " -o %" } else { "" };
        named(format!("{compiler} {words}{output}")) + &finish
    };
    Ok(pairs.map(line).collect())
}
