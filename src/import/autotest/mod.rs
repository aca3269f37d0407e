//! A suite from the `tests.txt` of UNSW's autotest.

mod case;
mod lexer;
mod names;
mod program;
mod spec;
mod strings;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use case::Converted;
use globset::GlobBuilder;
use indexmap::IndexSet;
use program::{Program, is_glob};
use serde_json::{Map, Value as Json, json};
use spec::{Spec, Test};

use super::Draft;
use super::draft::{Keys, all_or_nothing, command};
use crate::files::{FileSet, is_word_of};
use crate::problem::{Problem, shown};
use crate::suite::{INPUT_FILE, StaffFiles, read_text};
use crate::text::{decode, quoted, some_of};

/// No label has a dash.
const SUPPLIED: &str = "supplied-files";
const MARKING: [&str; 2] = ["automarking.txt", "automarking"];
/// Files with these extensions belong to one test, which may come to be hidden.
const STREAMS: &[&str] = &["stdin", "stdout", "stderr", "expected_stdout", "expected_stderr"];

/// `source` is a `tests.txt` under any name, or its folder.
pub fn autotest(source: &Path) -> Result<Draft, Problem> {
    let path = if source.is_dir() { source.join("tests.txt") } else { source.into() };
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let text = read_text(&path)?;
    let spec = Spec::parse(&path, &text)?;
    let beside = StaffFiles::read(folder).map_err(|error| {
        Problem::new(folder, format!("all of this folder is given to each program, but {error}; give the tests a folder of their own"))
    })?;
    let mut files = beside.files;
    let theirs = take_marking_files(&mut files, &path, &text);
    let mut draft = convert(&path, spec, files)?;
    if !theirs.is_empty() {
        let cause = format!("only these tests name {}, which students are not given", some_of(&theirs, 8));
        draft.note(Problem::new(&path.with_file_name(MARKING[0]), cause));
    }
    Ok(draft)
}

/// What only the marking tests name is theirs, and must not reach students among the supplied files.
fn take_marking_files(files: &mut FileSet, path: &Path, own: &str) -> Vec<String> {
    let words = |text: &str| -> BTreeSet<PathBuf> {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let words = lines
            .flat_map(|line| line.split(|one: char| one.is_whitespace() || "\"'[]{}=,:<>;|".contains(one)));
        words.map(|word| word.trim_start_matches("./").into()).collect()
    };
    let marking = files.get(MARKING[0]).filter(|_| !path.ends_with(MARKING[0]));
    let theirs = &words(&marking.map(|data| decode(&data.bytes)).unwrap_or_default()) - &words(own);
    let taken = theirs.iter().filter(|name| files.by_path.remove(*name).is_some());
    taken.map(|name| quoted(shown(name))).collect()
}

/// Reads `text`, and only if `opens_files` goes on to the files that it names.
#[cfg(any(test, fuzzing))]
pub fn try_autotest(path: &Path, text: &str, opens_files: bool) -> Result<(), Problem> {
    let spec = Spec::parse(path, text)?;
    if opens_files { convert(path, spec, FileSet::default()).map(drop) } else { Ok(()) }
}

fn convert(path: &Path, spec: Spec, beside: FileSet) -> Result<Draft, Problem> {
    let mut draft = Draft::default();
    spec.notes.into_iter().for_each(|note| draft.note(note));
    let tests: Vec<(&Test, Program)> =
        spec.tests.values().map(|test| Ok((test, Program::of(test)?))).collect::<Result<_, Problem>>()?;
    let builds: IndexSet<&str> =
        tests.iter().flat_map(|(_, program)| &program.builds).map(String::as_str).collect();
    let build_name = |line: &str| format!("build-{}", builds.get_index_of(line).unwrap_or(0) + 1);

    let (mut cases, mut groups, mut answers) = (Vec::new(), Map::new(), BTreeSet::new());
    let mut asked_for = BTreeSet::new();
    for (test, program) in &tests {
        let converted = Converted::of(test)?;
        let lines: IndexSet<&String> = program.builds.iter().collect();
        // A test with several builds passes only if it passes on each.
        let group = json!({"points": 1});
        groups.insert(test.label.clone(), if lines.len() > 1 { all_or_nothing(group) } else { group });
        for line in &lines {
            let id = if lines.len() > 1 {
                format!("{}/{}", test.label, build_name(line))
            } else {
                test.label.clone()
            };
            for (name, bytes) in &converted.files {
                draft.add(Path::new(&id).join(name), &bytes[..]).map_err(|cause| test.problem("", cause))?;
            }
            let mut keys = converted.keys.clone();
            keys.insert("run", command(&program.run));
            keys.extend((builds.len() > 1).then(|| ("build", build_name(line).into())));
            cases.push((id, keys));
        }
        answers.extend(converted.answers);
        // A program may ask which file to open.
        let input = decode(&converted.files[Path::new(INPUT_FILE)]);
        asked_for.extend(beside.by_path.keys().filter(|name| is_word_of(name, &input)).cloned());
        converted.notes.into_iter().for_each(|note| draft.note(note));
    }

    let mut suite = Keys::from([("files", required(&tests, &mut draft).into())]);
    let supplied = supplied(path, beside, &(&answers - &asked_for), &tests, &mut draft)?;
    let problem = |cause| Problem::new(path, cause);
    suite.extend((!supplied.by_path.is_empty()).then(|| ("supply", SUPPLIED.into())));
    draft.add_all(SUPPLIED, supplied).map_err(problem)?;
    let named = |line: &&str| (build_name(line), Json::from(if line.is_empty() { "true" } else { line }));
    match builds.first().filter(|_| builds.len() == 1) {
        Some(only) => suite.extend((!only.is_empty()).then(|| ("build", Json::from(*only)))),
        None => _ = suite.insert("build", builds.iter().map(named).collect::<Map<_, _>>().into()),
    }
    let groups = (cases.len() > tests.len()).then(|| groups.into());
    let heading = format!("Imported from autotest's {}.", path.file_name().unwrap_or_default().display());
    draft.add_keys(&[heading], suite, groups, cases).map_err(problem)?;
    Ok(draft)
}

/// The files that every test needs. A suite can require only those.
fn required(tests: &[(&Test, Program)], draft: &mut Draft) -> Vec<String> {
    let mut names = IndexSet::new();
    for (test, name) in
        tests.iter().flat_map(|(test, program)| program.files.iter().map(move |name| (test, name)))
    {
        if !is_glob(name)
            && (names.contains(name) || tests.iter().all(|(_, other)| other.files.contains(name)))
        {
            names.insert(name.clone());
        } else {
            let cause = format!(
                "{} is not required of every submission; without it, the tests that use it fail to build or run",
                quoted(name)
            );
            draft.note(test.problem("files", cause));
        }
    }
    names.into_iter().collect()
}

/// What autotest would copy to a program's folder, less the answers and anything that a student hands in.
fn supplied(
    path: &Path,
    mut files: FileSet,
    answers: &BTreeSet<PathBuf>,
    tests: &[(&Test, Program)],
    draft: &mut Draft,
) -> Result<FileSet, Problem> {
    let mut handed_in = IndexSet::new();
    for (test, program) in tests {
        handed_in
            .extend(program.files.iter().cloned().chain(test.words("optional_files")?.into_iter().flatten()));
    }
    for name in MARKING.into_iter().filter(|name| !path.ends_with(name) && path.with_file_name(name).exists())
    {
        draft.note(Problem::new(
            &path.with_file_name(name),
            "these marking tests are left out; import them as a suite of their own",
        ));
    }
    let pattern =
        |file: &String| GlobBuilder::new(file.trim_start_matches("./")).literal_separator(true).build().ok();
    let patterns: Vec<_> = handed_in
        .iter()
        .filter(|file| is_glob(file))
        .filter_map(pattern)
        .map(|glob| glob.compile_matcher())
        .collect();
    let is_named = |name: &Path| {
        let mut commands = tests.iter().flat_map(|(_, program)| program.run.iter().chain(&program.builds));
        commands.any(|line| is_word_of(name, line))
    };
    files.by_path.retain(|name, _| {
        let is_spec = path.file_name() == Some(name.as_os_str())
            || ["tests.txt"].iter().chain(&MARKING).any(|spec| name.to_string_lossy().starts_with(spec));
        let is_answer = answers.contains(name)
            || name.extension().is_some_and(|end| STREAMS.iter().any(|one| end == *one));
        let fits_a_pattern = patterns.iter().any(|pattern| pattern.is_match(name));
        let is_the_program =
            tests.iter().any(|(_, program)| [name, &name.with_extension("")].iter().any(|one| **one == *program.name));
        if (fits_a_pattern && (is_the_program || is_named(name)))
            || handed_in.iter().any(|file| name == Path::new(file.trim_start_matches("./")))
        {
            let cause = format!(
                "students hand in their own {}, so this one is not supplied to them",
                quoted(shown(name))
            );
            draft.note(Problem::new(&path.with_file_name(name), cause));
            return false;
        }
        let is_kept = !is_spec && (!is_answer || is_named(name));
        if is_kept && fits_a_pattern {
            let cause = "this is supplied, and replaces a student's file of its name; if it is a solution, delete it from the suite";
            draft.note(Problem::new(&path.with_file_name(name), cause));
        }
        is_kept
    });
    Ok(files)
}
