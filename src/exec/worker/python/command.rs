//! Which commands start Python in a way that a fork can stand in for.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rustix::fs::{Access, access};

use crate::exec::python_start::SpawnReason;
use crate::exec::search::find_in;
use crate::exec::worker::spawn::ProgramSpec;

/// `-E`, `-I` and `-R` are not among them, since they give each start a hash seed of its own.
const HARMLESS_OPTIONS: &str = "BOPSbqsu";
const HARMLESS_VARIABLES: &[&str] = &[
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONIOENCODING",
    "PYTHONOPTIMIZE",
    "PYTHONSAFEPATH",
    "PYTHONUNBUFFERED",
    "PYTHONUTF8",
    "PYTHON_COLORS",
];
/// With a variable that begins so, starting may read the submission's files.
const STARTUP_VARIABLES: &[&str] =
    &["PYTHON", "PYENV", "LD_", "BASH_ENV=", "HOME=", "PATH=", "PLAYMARK_SEED=", "PLAYMARK_SCRIPT="];
/// The kernel reads at least this much of a `#!` line.
const FIRST_BYTES: usize = 127;
const ENV: &str = "/usr/bin/env";

/// A command, split where Python's own words end.
pub struct PythonCommand<'a> {
    /// The interpreter, its options and the script.
    pub start: Vec<String>,
    pub arguments: &'a [String],
}

impl<'a> PythonCommand<'a> {
    /// `None` if it has nothing to do with Python. The program's folder has been laid out.
    pub fn of(program: &ProgramSpec<'a>) -> Option<Result<Self, SpawnReason>> {
        let (first, rest) = program.command.split_first()?;
        let command = if first.contains('/') && !first.starts_with('/') {
            let start = interpreter_of(&program.folder.join(first))?;
            Self { start: [start, vec![first.clone()]].concat(), arguments: rest }
        } else if is_python(first) {
            let Some(script) = rest.iter().position(|word| !word.starts_with('-')) else {
                return Some(Err(SpawnReason::Options));
            };
            Self { start: program.command[..script + 2].into(), arguments: &rest[script + 1..] }
        } else {
            let mut words = rest.iter().flat_map(|word| word.split_whitespace());
            return words.any(is_python).then_some(Err(SpawnReason::ThroughAnotherProgram));
        };
        Some(command.check(program).map(|()| command))
    }

    fn check(&self, program: &ProgramSpec) -> Result<(), SpawnReason> {
        let words = &self.start[usize::from(self.start[0] == ENV)..];
        let [python, options @ .., script] = words else { return Err(SpawnReason::Options) };
        let is_harmless = |option: &String| {
            let letters = option.strip_prefix('-').unwrap_or_default();
            !letters.is_empty() && letters.chars().all(|letter| HARMLESS_OPTIONS.contains(letter))
        };
        if !options.iter().all(is_harmless) || !program.folder.join(script).is_file() {
            return Err(SpawnReason::Options);
        }
        let path = find_in(program.path, python).ok_or(SpawnReason::CannotWait)?;
        let is_interpreter = first_bytes(&path).starts_with(b"\x7fELF")
            && path.canonicalize().is_ok_and(|real| is_python(&real.to_string_lossy()));
        // A shim ends by becoming the interpreter, which it chooses in the same way each time.
        let is_pyenv = || {
            path.parent().is_some_and(|shims| shims.with_file_name("libexec/pyenv").is_file())
                && !program.folder.join(".python-version").exists()
        };
        if is_interpreter || is_pyenv() { Ok(()) } else { Err(SpawnReason::Wrapper) }
    }
}

/// Whether a case's own `NAME=value` keeps it from being forked.
pub fn changes_startup(setting: &str) -> bool {
    match setting.split_once('=') {
        Some(("PYTHONHASHSEED", seed)) => seed.parse::<u32>().is_err(),
        Some((name, _)) if HARMLESS_VARIABLES.contains(&name) => false,
        _ => STARTUP_VARIABLES.iter().any(|start| setting.starts_with(start)),
    }
}

fn is_python(program: &str) -> bool {
    let version = program.rsplit('/').next().and_then(|name| name.strip_prefix("python"));
    version.is_some_and(|version| version.chars().all(|sign| sign.is_ascii_digit() || sign == '.'))
}

/// The words that the kernel would put before this script's name, if they start Python.
fn interpreter_of(script: &Path) -> Option<Vec<String>> {
    let bytes = first_bytes(script);
    let line = bytes.strip_prefix(b"#!")?;
    let line = str::from_utf8(&line[..line.iter().position(|&byte| byte == b'\n')?]).ok()?;
    let words: Vec<&str> = line.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
    let starts_python = match words[..] {
        [ENV, python] => is_python(python) && !python.contains('/'),
        [python] | [python, _] => is_python(python) && python.starts_with('/'),
        _ => false,
    };
    (starts_python && access(script, Access::EXEC_OK).is_ok())
        .then(|| words.into_iter().map(String::from).collect())
}

/// Empty if the file cannot be read.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = vec![0; FIRST_BYTES];
    // A link in a submission may lead to something that makes its reader wait.
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path);
    let count = file.and_then(|mut file| file.read(&mut bytes));
    bytes.truncate(count.unwrap_or(0));
    bytes
}
