//! The shell lines that check and compile a test's files.

use super::lexer::Value;
use super::program::{extension, is_glob, operand};
use super::spec::Test;
use crate::base::input_error::InputError;
use crate::exec::find_program;

/// An extension, its compilers from the most wanted, and their usual arguments.
pub const COMPILERS: &[(&str, &[&str], &str)] = &[
    ("c", &["dcc", "clang -Wall", "gcc -Wall"], "-o %"),
    ("cc", &["g++ -Wall"], "-o %"),
    ("java", &["javac"], ""),
    ("rs", &["rustc"], ""),
];
const SYNTAX_CHECKS: &[(&str, &str)] =
    &[("js", "node --check"), ("pl", "perl -cw"), ("py", "python3 -B -m py_compile"), ("sh", "bash -n")];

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
        let usual =
            SYNTAX_CHECKS.iter().filter(|(end, _)| *end == extension(file)).map(|(_, line)| line.to_string());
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
    let parts = value.word()?;
    Some(
        parts
            .split(':')
            .filter(|part| !part.trim().is_empty())
            .map(|part| Value::Text(part.as_bytes().into()))
            .collect(),
    )
}

/// The first that this machine has, or else the last.
fn first_installed(choices: Vec<String>) -> Option<String> {
    let is_installed = |line: &&String| line.split_whitespace().next().and_then(find_program).is_some();
    choices.iter().find(is_installed).or(choices.last()).cloned()
}

pub fn compiles(test: &Test, files: &[String], program: &str) -> Result<Vec<String>, InputError> {
    let is_nested = |value: &Value| matches!(value, Value::List(items) if items.iter().any(|item| matches!(item, Value::List(_))));
    let named = |line: &str| {
        line.split(' ')
            .map(|word| if word == "%" { operand(program) } else { word.into() })
            .collect::<Vec<_>>()
            .join(" ")
    };
    let named = |line: String| named(&line.replace("'%'", "%"));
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
        let sources = files.iter().map(|name| operand(name)).collect::<Vec<_>>().join(" ");
        let whole = |line: String| match test.get("compiler_args").is_some()
            || files.iter().any(|name| line.contains(name))
        {
            true => named(line),
            false => format!("{} {sources}", named(line)),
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
        vec![
            [usual.to_owned()]
                .into_iter()
                .chain(files.iter().map(|name| operand(name)))
                .collect::<Vec<_>>()
                .join(" "),
        ]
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
