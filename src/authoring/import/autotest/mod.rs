//! A suite from the `tests.txt` of UNSW's autotest.

mod build;
mod case;
mod lexer;
mod names;
mod path;
mod program;
mod spec;
mod strings;
mod support_files;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::Path;

use build::is_glob;
use case::ConvertedTest;
use indexmap::IndexSet;
use program::TestProgram;
use serde_json::{Map, Value as Json, json};
use spec::{Spec, Test};
use support_files::{SupportFiles, named_only_for_marking};

use super::Draft;
use super::draft::{Keys, SUPPLIED, all_or_nothing, command};
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::suite::{StaffFiles, read_text};

/// `source` is a `tests.txt` under any name, or its folder.
pub fn autotest(source: &Path) -> Result<Draft, InputError> {
    let path = if source.is_dir() { source.join("tests.txt") } else { source.into() };
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let text = read_text(&path)?;
    let spec = Spec::parse(&path, &text)?;
    let support = StaffFiles::read(folder).map_err(|error| {
        InputError::new(folder, format!("all of this folder is given to each program, but {error}; give the tests a folder of their own"))
    })?;
    let for_marking = named_only_for_marking(&support.files, &path, &text);
    convert(&path, spec, SupportFiles { files: support.files, for_marking, ..SupportFiles::default() })
}

/// Reads `text`, and only if `opens_files` goes on to the files that it names.
#[cfg(any(test, fuzzing))]
pub fn try_autotest(path: &Path, text: &str, opens_files: bool) -> Result<(), InputError> {
    let spec = Spec::parse(path, text)?;
    if opens_files { convert(path, spec, SupportFiles::default()).map(drop) } else { Ok(()) }
}

fn convert(path: &Path, spec: Spec, mut support: SupportFiles) -> Result<Draft, InputError> {
    let mut draft = Draft::default();
    spec.notes.into_iter().for_each(|note| draft.note(note));
    let mut tests = Vec::new();
    for test in spec.tests.values() {
        tests.push((test, TestProgram::of(test)?));
    }
    let builds: IndexSet<&str> =
        tests.iter().flat_map(|(_, program)| &program.builds).map(String::as_str).collect();
    let build_name = |line: &str| format!("build-{}", builds.get_index_of(line).unwrap_or(0) + 1);

    let (mut cases, mut groups) = (Vec::new(), Map::new());
    for (test, program) in &tests {
        let converted = ConvertedTest::of(test)?;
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
                draft.add(Path::new(&id).join(name), &bytes[..]).map_err(|cause| test.error_at("", cause))?;
            }
            let mut keys = converted.keys.clone();
            keys.insert("run", command(&program.run));
            keys.extend((builds.len() > 1).then(|| ("build", build_name(line).into())));
            cases.push((id, keys));
        }
        support.learn(&converted);
        program.note.iter().for_each(|note| draft.note(note.clone()));
        converted.notes.into_iter().for_each(|note| draft.note(note));
    }

    let mut suite = Keys::from([("files", required(&tests, &mut draft).into())]);
    let supplied = support.supplied(path, &tests, &mut draft)?;
    let invalid = |cause| InputError::new(path, cause);
    suite.extend((!supplied.by_path.is_empty()).then(|| ("supply", SUPPLIED.into())));
    draft.add_all(SUPPLIED, supplied).map_err(invalid)?;
    let named = |line: &&str| (build_name(line), Json::from(if line.is_empty() { "true" } else { line }));
    match builds.first().filter(|_| builds.len() == 1) {
        Some(only) => suite.extend((!only.is_empty()).then(|| ("build", Json::from(*only)))),
        None => _ = suite.insert("build", builds.iter().map(named).collect::<Map<_, _>>().into()),
    }
    let groups = (cases.len() > tests.len()).then(|| groups.into());
    let heading = format!("Imported from autotest's {}.", path.file_name().unwrap_or_default().display());
    draft.add_keys(&[heading], suite, groups, cases).map_err(invalid)?;
    Ok(draft)
}

/// The files that every test needs. A suite can require only those.
fn required(tests: &[(&Test, TestProgram)], draft: &mut Draft) -> Vec<String> {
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
            draft.note(test.error_at("files", cause));
        }
    }
    names.into_iter().collect()
}
