//! Which files a test needs, how they are built and what is run.

use super::lexer::Value;
use super::spec::Test;
use crate::exec::find_program;
use crate::files::{FileData, MAX_BYTES};
use crate::problem::Problem;
use crate::text::quoted;

/// An extension, its compilers from the most wanted, and their usual arguments.
const COMPILERS: &[(&str, &[&str], &str)] = &[
    ("c", &["dcc", "clang -Wall", "gcc -Wall"], "-o %"),
    ("cc", &["g++ -Wall"], "-o %"),
    ("java", &["javac"], ""),
    ("rs", &["rustc"], ""),
];
const SYNTAX_CHECKS: &[(&str, &str)] =
    &[("js", "node --check"), ("pl", "perl -cw"), ("py", "python3 -B -m py_compile"), ("sh", "bash -n")];

pub struct Program {
    /// These may hold wildcards.
    pub files: Vec<String>,
    pub name: String,
    /// A shell line for each build that the test runs on. An empty one builds nothing.
    pub builds: Vec<String>,
    pub run: Vec<String>,
}

pub fn is_glob(name: &str) -> bool {
    name.contains(['*', '?', '['])
}

fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A file's name as a shell word, with its wildcards still working.
fn operand(name: &str) -> String {
    let escaped = |one: char| {
        if one.is_alphanumeric() || "*?[]-_./".contains(one) { one.into() } else { format!("\\{one}") }
    };
    if is_glob(name) { name.chars().map(escaped).collect() } else { shell_words::quote(name).into() }
}

/// A string is a shell line already, and a list is words that no shell reads.
fn shell_line(value: &Value) -> Option<String> {
    value.word().or_else(|| value.words().map(shell_words::join))
}

/// A command parameter as words to run, unless it is unset or empty.
pub fn command(test: &Test, name: &str) -> Result<Option<Vec<String>>, Problem> {
    let Some(words) = test.words(name)?.filter(|words| !words.is_empty()) else { return Ok(None) };
    let line = test
        .get(name)
        .and_then(Value::word)
        .or_else(|| test.switch(&format!("{name}_shell"), false).then(|| words.join(" ")));
    // A shell would only split a line of plain words, and then report a crash on standard error.
    let is_plain = |line: &String| {
        line.chars().all(|one| one.is_alphanumeric() || " -_./,+".contains(one))
            && (line.starts_with("./") || find_program(&words[0]).is_some())
    };
    Ok(Some(line.filter(|line| !is_plain(line)).map_or(words, |line| vec!["sh".into(), "-c".into(), line])))
}

fn as_line(command: Vec<String>) -> String {
    match &command[..] {
        [shell, flag, line] if shell == "sh" && flag == "-c" => format!("(\n{line}\n)"),
        _ => shell_words::join(command),
    }
}

/// The student's program, out of all that a command names, such as `cat ./data.txt | ./sum>out`.
fn started_by(test: &Test, command: &[String], lists_files: bool, in_files: Option<&str>) -> Option<String> {
    let words = command.iter().flat_map(|word| word.split([';', '|', '&', '<', '>', '(', ')']));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let line = command.join(" ");
    let is_written = |word: &str| {
        line.split('>')
            .skip(1)
            .any(|rest| rest.split([' ', ';', '|', '&', ')']).find(|part| !part.is_empty()) == Some(word))
    };
    let local = || words.iter().filter(|word| !is_written(word)).filter_map(|word| word.strip_prefix("./"));
    // Staff's compiled solution may lie there too, under the program's name.
    let is_staffs = |name: &&str| {
        FileData::read(&test.path.with_file_name(name), MAX_BYTES)
            .is_ok_and(|data| name.contains('.') || data.bytes.starts_with(b"#!"))
    };
    let found = (local().chain(words.iter().copied()).find(|name| Some(*name) == in_files))
        .or_else(|| local().find(|name| !is_staffs(name)))
        .or_else(|| local().chain(words.first().copied()).next().filter(|_| !lists_files));
    found.map(String::from)
}

impl Program {
    pub fn of(test: &Test) -> Result<Self, Problem> {
        let listed = test.words("files")?;
        let in_files =
            listed.as_ref().and_then(|files| files.first()).filter(|name| !is_glob(name)).map(|name| {
                let compiled =
                    COMPILERS.iter().find_map(|(end, ..)| name.strip_suffix(end)?.strip_suffix('.'));
                compiled.unwrap_or(name).to_owned()
            });
        let words = test.words("command")?.unwrap_or_default();
        let in_command = started_by(test, &words, listed.is_some(), in_files.as_deref());
        // A command such as `python3 main.py` needs no name for the program.
        let nameless = words.first().map(|_| "a.out".into());
        let Some(program) = test.text("program")?.or(in_command).or(in_files).or(nameless) else {
            let cause = format!(
                "the test {} needs `files`, `program` or `command` to say what it runs",
                quoted(&test.label)
            );
            return Err(test.problem("", cause));
        };
        let program = program.trim_start_matches("./");
        let files = listed.unwrap_or_else(|| {
            vec![if program.contains('.') { program.into() } else { format!("{program}.c") }]
        });

        let arguments = test.read("arguments", "a string or a list of strings", |value| {
            value.word().map(|word| Vec::from_iter((!word.is_empty()).then_some(word))).or(value.words())
        })?;
        let usual = || [format!("./{program}")].into_iter().chain(arguments.into_iter().flatten()).collect();
        let mut run = command(test, "command")?.unwrap_or_else(usual);
        // autotest has the current folder on its PATH.
        match &mut run[..] {
            [shell, _, line] if shell == "sh" && line.split([' ', ';', '|']).any(|word| word == program) => {
                line.insert_str(0, "PATH=$PATH:.; ");
            }
            [first, ..] if first == program => first.insert_str(0, "./"),
            _ => {}
        }
        if let Some(setup) = command(test, "setup_command")? {
            let line =
                format!("{} </dev/null >/dev/null 2>&1\nexec {}", as_line(setup), shell_words::join(run));
            run = vec!["sh".into(), "-c".into(), line];
        }

        let mut steps = checks(test, &files)?;
        steps.extend(command(test, "pre_compile_command")?.map(as_line));
        let mut compiles = compiles(test, &files, program)?;
        if compiles.is_empty() && files.iter().any(|name| name == program) {
            steps.push(format!("chmod +x {}", operand(program)));
        }
        compiles.resize(compiles.len().max(1), String::new());
        let line = |compile: String| {
            steps
                .iter()
                .cloned()
                .chain(Some(compile).filter(|line| !line.is_empty()))
                .collect::<Vec<_>>()
                .join(" && ")
        };
        Ok(Self { builds: compiles.into_iter().map(line).collect(), name: program.into(), files, run })
    }
}

fn checks(test: &Test, files: &[String]) -> Result<Vec<String>, Problem> {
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

fn compiles(test: &Test, files: &[String], program: &str) -> Result<Vec<String>, Problem> {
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
