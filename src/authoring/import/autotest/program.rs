//! Which files a test needs, how they are built and what is run.

use std::path::Path;

use super::build::{COMPILERS, checks, compiles, extension, is_glob, operand};
use super::lexer::Value;
use super::path::{ADD_FOLDER, needs_folder, with_folder_on_path};
use super::spec::Test;
use crate::base::file_set::{FileData, MAX_BYTES};
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::exec::find_program;
use crate::suite::shell::OPERATORS;
use crate::suite::{CANNOT_TELL, commands_of, commands_of_line, is_source};

pub struct TestProgram {
    /// What students hand in. These may hold wildcards.
    pub files: Vec<String>,
    /// The rest of the test's `files`, such as a driver.
    pub staffs: Vec<String>,
    pub name: String,
    /// A shell line for each build that the test runs on. An empty one builds nothing.
    pub builds: Vec<String>,
    pub run: Vec<String>,
    pub note: Option<InputError>,
}

/// A command parameter as words to run, unless it is unset or empty.
pub fn command(test: &Test, name: &str) -> Result<Option<Vec<String>>, InputError> {
    let Some(words) = test.words(name)?.filter(|words| !words.is_empty()) else { return Ok(None) };
    let uses_shell = test.switch(&format!("{name}_shell"), false);
    let line = test.get(name).and_then(Value::word).or(uses_shell.then(|| words.join(" ")));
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
    let words = command.iter().flat_map(|word| word.split(OPERATORS));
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

impl TestProgram {
    pub fn of(test: &Test) -> Result<Self, InputError> {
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
            let label = quoted(&test.label);
            let cause = format!("the test {label} needs `files`, `program` or `command` to say what it runs");
            return Err(test.error_at("", cause));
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
        if let Some(first) = run.first_mut().filter(|first| *first == program) {
            first.insert_str(0, "./");
        }
        let is_started = commands_of(&run).iter().any(|words| words[0].trim_start_matches("./") == program);
        if let Some(setup) = command(test, "setup_command")? {
            let line =
                format!("{} </dev/null >/dev/null 2>&1\nexec {}", as_line(setup), shell_words::join(run));
            run = vec!["sh".into(), "-c".into(), line];
        }

        let staffs = staffs_among(test, &files);
        let handed_in = files.iter().filter(|name| !staffs.contains(name)).map(String::as_str);
        let handed_in: Vec<&str> = handed_in.chain([program]).collect();
        let run = with_folder_on_path(test, run, &handed_in);

        let mut steps = checks(test, &files)?;
        steps.extend(command(test, "pre_compile_command")?.map(as_line));
        let mut compiles = compiles(test, &files, program)?;
        if compiles.is_empty() && files.iter().any(|name| name == program) {
            steps.push(format!("chmod +x {}", operand(program)));
        }
        let may_be_made = !compiles.is_empty()
            || ["pre_compile_command", "setup_command"].iter().any(|name| test.get(name).is_some())
            || files.iter().any(|name| name == program)
            || test.path.with_file_name(program).is_file()
            || find_program(program).is_some();
        let mut note = None;
        if is_started && !may_be_made {
            let (made, sources, path) = (quoted(program), quoted(files.join(" ")), operand(program));
            let cause = format!("playmark has no recipe that makes {made} from {sources}");
            let words = shell_words::quote(&cause);
            steps.push(format!("{{ test -e {path} || {{ echo {words}; exit {CANNOT_TELL}; }}; }}"));
            let cause = format!("{cause}, so submissions need review until the suite's `build` does that");
            note = Some(test.error_at("files", cause));
        }
        compiles.resize(compiles.len().max(1), String::new());
        let line = |compile: String| {
            let all = steps.iter().cloned().chain(Some(compile).filter(|line| !line.is_empty()));
            let line = all.collect::<Vec<_>>().join(" && ");
            if needs_folder(test, &commands_of_line(&line), &handed_in) {
                format!("{ADD_FOLDER}; {line}")
            } else {
                line
            }
        };
        let builds = compiles.into_iter().map(line).collect();
        let files = files.iter().filter(|name| !staffs.contains(name)).cloned().collect();
        Ok(Self { builds, name: program.into(), files, staffs, run, note })
    }
}

/// Those of `files` that lie beside the spec, provided that some source is left for students to write.
/// Otherwise they are staff's solution, on which no student must be marked.
fn staffs_among(test: &Test, files: &[String]) -> Vec<String> {
    let (beside, absent): (Vec<&String>, Vec<&String>) =
        files.iter().filter(|name| !is_glob(name)).partition(|name| test.path.with_file_name(name).is_file());
    let is_work = |name: &&String| {
        let is_code = is_source(Path::new(name)) || extension(name).eq_ignore_ascii_case("s");
        is_code && !["h", "hpp", ""].contains(&extension(name))
    };
    if absent.iter().any(is_work) { beside.into_iter().cloned().collect() } else { Vec::new() }
}
