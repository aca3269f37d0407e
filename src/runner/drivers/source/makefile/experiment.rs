//! Running a student's makefile in the sandbox, with stand-ins for its compilers.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use bstr::ByteSlice;
use jiff::Timestamp;
use regex::bytes::Regex;

use super::text::{MakefileText, is_makefile};
use crate::base::file_set::{FileSet, has_exact_extension};
use crate::base::run_outcome::Ending;
use crate::judge::describe_ending;
use crate::runner::build::PreparedSubmission;
use crate::runner::build::toolchain::BuildMode;
use crate::runner::error::NotRun;
use crate::runner::log_subject::subject;
use crate::runner::make_log::MakeLog;
use crate::suite::MakeCommand;

pub const CODE: &[&str] = &["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "inc", "def"];
/// Each file and each variable costs a run of make.
pub const MOST_TRIED: usize = 200;

/// A compiler's name, with the folder and the version that a makefile may give it.
static COMPILER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?-u)(?:/usr/local/bin/|/usr/bin/|/bin/|\b)((?:gcc|cc|clang\+\+|clang|[gc]\+\+|c89|c99|dcc)(?:-\d+)?)")
        .ok()
});

/// The files whose change is tried, unless there are more than [`MOST_TRIED`].
pub fn code_files(files: &FileSet) -> impl Iterator<Item = &str> {
    files.by_path.keys().filter(|path| has_exact_extension(path, CODE)).filter_map(|path| path.to_str())
}

pub fn run(
    prepared: &PreparedSubmission,
    text: &MakefileText,
    command: &MakeCommand,
) -> Result<MakeLog, NotRun> {
    let folder = lay_out(&prepared.submission.files, text);
    let first = run_script(prepared, &folder, command, false)?;
    if first.cut_short.is_some() || first.build.succeeded || first.build.calls.is_empty() {
        return Ok(first);
    }
    // The makefile may strip the program, or run one that it has built.
    log::debug!("{}: trying the makefile with real compiling, as it failed with empty objects", subject());
    run_script(prepared, &folder, command, true)
}

fn lay_out(submitted: &FileSet, text: &MakefileText) -> FileSet {
    let (mut folder, project) = (FileSet::default(), Path::new(".project"));
    let mut compilers = BTreeSet::from(["cc", "gcc", "c++", "g++"].map(String::from));
    folder.folders.extend(submitted.folders.iter().map(|path| project.join(path)));
    for (path, data) in &submitted.by_path {
        let bytes = match COMPILER.as_ref().filter(|_| is_makefile(path)) {
            // A compiler that is named with its folder would pass the stand-in by.
            Some(compiler) => {
                compilers
                    .extend(compiler.captures_iter(&data.bytes).map(|found| found[1].to_str_lossy().into()));
                compiler.replace_all(&data.bytes, b"$1").into_owned()
            }
            None => data.bytes.clone(),
        };
        // On the student's own computer, make may have found `MakeFile`.
        let is_main = text.files.first().is_some_and(|(main, _)| path == Path::new(main));
        if is_main && !["GNUmakefile", "makefile", "Makefile"].map(Path::new).contains(&path.as_path()) {
            folder.add(project.join("Makefile"), bytes.clone(), false);
        }
        folder.add(project.join(path), bytes, data.executable);
    }
    for name in compilers {
        folder.add(Path::new("compilers").join(name), include_str!("compiler.sh"), true);
    }
    let listing =
        |names: Vec<&str>| names.iter().take(MOST_TRIED).flat_map(|name| [name, "\n"]).collect::<String>();
    folder.add("probes", listing(code_files(submitted).collect()), false);
    folder.add("variables", listing(text.variables().iter().map(|variable| variable.name).collect()), false);
    folder
}

fn run_script(
    prepared: &PreparedSubmission,
    folder: &FileSet,
    command: &MakeCommand,
    really_compiles: bool,
) -> Result<MakeLog, NotRun> {
    // System headers can be prerequisites too, so these times must be later than theirs.
    let now = Timestamp::now();
    let stamp =
        |minutes_ago: u64| (now - Duration::from_secs(60 * minutes_ago)).strftime("%Y%m%d%H%M").to_string();
    let settings = [
        ("goal", command.goal.clone().unwrap_or_default()),
        ("switch", command.switch.clone().unwrap_or_default()),
        ("older", stamp(4)),
        ("newer", stamp(2)),
        ("PLAYMARK_REALLY", if really_compiles { "yes".into() } else { String::new() }),
    ];
    let settings = settings.map(|(name, value)| format!("{name}={}\n", shell_words::quote(&value)));
    let script = settings.concat() + include_str!("experiment.sh");
    let outcome = prepared.builder(BuildMode::Plain).run(&script, folder)?.outcome;
    let log = MakeLog::read(&String::from_utf8_lossy(&outcome.printed.stdout));
    let is_whole = log.is_finished && outcome.ending == Ending::Exited(0);
    let cut_short = (!is_whole).then(|| describe_ending(outcome.ending, prepared.suite.build_limits));
    Ok(MakeLog { cut_short, ..log })
}
