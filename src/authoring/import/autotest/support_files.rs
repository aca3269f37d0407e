//! Which of the files beside `tests.txt` each program is given. autotest copies them all, answers included.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::build::is_glob;
use super::case::ConvertedTest;
use super::program::TestProgram;
use super::spec::{Spec, Test};
use crate::authoring::import::Draft;
use crate::authoring::import::draft::SUPPLIED;
use crate::base::file_set::{FileData, FileSet, has_exact_extension};
use crate::base::input_error::{InputError, display_path};
use crate::base::text::{abbreviate_list, decode, quoted};
use crate::suite::INPUT_FILE;
use crate::suite::shell::names_file;

const MARKING: [&str; 2] = ["automarking.txt", "automarking"];
/// Files with these extensions belong to one test, which may come to be hidden.
const STREAMS: &[&str] = &[
    "stdin",
    "stdout",
    "stderr",
    "expected_stdout",
    "expected_stderr",
    "expected_file",
    "expected_file_contents",
];

#[derive(Default)]
pub struct SupportFiles {
    pub files: FileSet,
    /// What only the marking tests name.
    pub for_marking: BTreeSet<PathBuf>,
    /// What holds some test's expected output.
    pub answers: BTreeSet<PathBuf>,
    /// What some test's input names, as for a program that asks which file to open.
    pub asked_for: BTreeSet<PathBuf>,
}

/// `path` is the spec that is being imported, and `own` its text.
pub fn named_only_for_marking(files: &FileSet, path: &Path, own: &str) -> BTreeSet<PathBuf> {
    let named = |path: &Path, text: &str| -> BTreeSet<PathBuf> {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let words = lines
            .flat_map(|line| line.split(|one: char| one.is_whitespace() || "\"'[]{}=,:<>;|".contains(one)));
        // An f-string names its file only once it is filled in.
        let tests = Spec::parse(path, text).map(|spec| spec.tests).unwrap_or_default();
        let converted = tests.values().filter_map(|test| ConvertedTest::of(test).ok());
        let read = converted.flat_map(|test| test.answers.into_iter().chain(test.inputs));
        words.map(|word| word.trim_start_matches("./").into()).chain(read).collect()
    };
    let Some(marking) = files.get(MARKING[0]).filter(|_| !path.ends_with(MARKING[0])) else {
        return BTreeSet::new();
    };
    &named(&path.with_file_name(MARKING[0]), &decode(&marking.bytes)) - &named(path, own)
}

/// The files that students hand in.
struct HandedIn {
    names: BTreeSet<PathBuf>,
    patterns: Vec<GlobMatcher>,
}

impl HandedIn {
    fn by(tests: &[(&Test, TestProgram)]) -> Result<Self, InputError> {
        let mut all = BTreeSet::new();
        for (test, program) in tests {
            all.extend(program.files.iter().cloned());
            all.extend(test.words("optional_files")?.unwrap_or_default());
        }
        let all = || all.iter().map(|file| file.trim_start_matches("./"));
        let pattern = |file| GlobBuilder::new(file).literal_separator(true).build().ok();
        let patterns = all().filter(|file| is_glob(file)).filter_map(pattern);
        Ok(Self {
            names: all().map(PathBuf::from).collect(),
            patterns: patterns.map(|glob| glob.compile_matcher()).collect(),
        })
    }

    fn may_be(&self, name: &Path) -> bool {
        self.patterns.iter().any(|pattern| pattern.is_match(name))
    }
}

impl SupportFiles {
    pub fn learn(&mut self, test: &ConvertedTest) {
        self.answers.extend(test.answers.iter().cloned());
        let input = decode(&test.files[Path::new(INPUT_FILE)]);
        self.asked_for.extend(self.files.by_path.keys().filter(|name| names_file(&input, name)).cloned());
    }

    pub fn supplied(
        self,
        path: &Path,
        tests: &[(&Test, TestProgram)],
        draft: &mut Draft,
    ) -> Result<FileSet, InputError> {
        let Self { mut files, for_marking, answers, asked_for } = self;
        let (for_marking, answers) = (&for_marking - &asked_for, &answers - &asked_for);
        let mut note =
            |name: &Path, cause: &str| draft.note(InputError::new(&path.with_file_name(name), cause));
        for name in
            MARKING.into_iter().filter(|name| !path.ends_with(name) && path.with_file_name(name).exists())
        {
            note(name.as_ref(), "these marking tests are left out; import them as a suite of their own");
        }
        let theirs = for_marking.iter().filter(|name| files.by_path.remove(*name).is_some());
        let theirs: Vec<String> = theirs.map(|name| quoted(display_path(name))).collect();
        if !theirs.is_empty() {
            let theirs = abbreviate_list(&theirs, 8);
            let cause = format!("only these tests name {theirs}, which students are not given");
            note(MARKING[0].as_ref(), &cause);
        }

        let handed_in = HandedIn::by(tests)?;
        let is_named = |name: &Path| {
            let mut commands =
                tests.iter().flat_map(|(_, program)| program.run.iter().chain(&program.builds));
            commands.any(|line| names_file(line, name))
        };
        let is_the_program = |name: &Path| {
            tests
                .iter()
                .any(|(_, program)| [name, &name.with_extension("")].iter().any(|one| **one == *program.name))
        };
        // `make` would take it for up to date, and every student would be marked on staff's solution.
        let is_built_from_theirs = |name: &Path, data: &FileData| {
            let is_its_source = |source: &PathBuf| source.with_extension("") == name.with_extension("");
            data.is_compiled() && (is_the_program(name) || handed_in.names.iter().any(is_its_source))
        };
        let is_a_tests_own = |name: &Path| has_exact_extension(name, STREAMS);
        let mut withheld = Vec::new();
        files.by_path.retain(|name, data| {
            let is_spec = path.file_name() == Some(name.as_os_str())
                || ["tests.txt"].iter().chain(&MARKING).any(|spec| name.to_string_lossy().starts_with(spec));
            let (is_kept, cause) = if handed_in.names.contains(name) {
                (false, Some(format!("students hand in their own {}, so this one is not supplied to them", quoted(display_path(name)))))
            } else if tests.iter().any(|(_, program)| program.staffs.iter().any(|file| Path::new(file.trim_start_matches("./")) == name)) {
                let cause = "this is in `files` and is supplied, so it replaces a student's own; if it is a solution, delete it from the suite";
                (true, Some(cause.into()))
            } else if is_built_from_theirs(name, data) {
                (false, Some("this is built from what students hand in, so it is not supplied to them".into()))
            } else if handed_in.may_be(name) && (is_the_program(name) || is_named(name)) {
                let advice = format!("if it is staff's driver, copy it to {SUPPLIED}/, which `supply` must name");
                (false, Some(format!("this fits `files`, so it is taken for a solution and not supplied; {advice}")))
            } else if is_spec || ((answers.contains(name) || is_a_tests_own(name)) && !is_named(name)) {
                (false, None)
            } else {
                let cause = "this is supplied, and replaces a student's file of its name; if it is a solution, delete it from the suite";
                (true, handed_in.may_be(name).then(|| cause.into()))
            };
            let is_labelled = tests.iter().any(|(test, _)| name.to_string_lossy().contains(&test.label));
            if !is_kept && answers.contains(name) && !is_a_tests_own(name) && !is_labelled {
                withheld.push(quoted(display_path(name)));
            }
            cause.iter().for_each(|cause| note(name, cause));
            is_kept
        });
        if !withheld.is_empty() {
            let cause = format!(
                "what tests expect is not supplied: {}; if a program opens one by a fixed name, supply it",
                abbreviate_list(&withheld, 6)
            );
            draft.note(InputError::new(path, cause));
        }
        Ok(files)
    }
}
