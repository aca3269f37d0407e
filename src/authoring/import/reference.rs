//! A suite around staff's own program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use serde_json::json;

use super::Draft;
use super::draft::{Keys, command};
use super::unit_tests::FoundTests;
use crate::base::file_set::{FileSet, Folder, has_exact_extension, stays_inside};
use crate::base::input_error::{InputError, InvalidValue, display_path};
use crate::base::text::{abbreviate_list, decode};
use crate::suite::{CASE_FILE, INPUT_FILE, Recipe, SUITE_FILE, StaffFiles, is_hidden, is_source, to_yaml};

const SOLUTION: &str = "solution";
const FIRST_GROUP: &str = "tests";
/// The one case of a suite that was given no inputs.
pub const FIRST_INPUT: &str = "tests/first/input.txt";
/// The folder of unit tests, and its name where [`FIRST_GROUP`] may be taken.
const TESTS: &str = "tests";
const TESTS_BESIDE_CASES: &str = "unit-tests";
const TESTS_TIPS: &str = "    # points: 10                # without this, each test is worth 1
    # weights: {test_big*: 3}
    # hidden: [test_secret*]
";
const ANSWERS: &[&str] = &["out", "ans", "expected", "stdout", "stderr"];

const TOLERANCE_TIP: &str = "# compare: {float_tolerance: 1e-6}   # numbers need only be close\n";
const TIPS: &str = "\
# limits: {cpu: 2s, memory: 256MiB}
# exit: recorded                     # a program must exit as the reference does, not always with 0
# stderr: compare                    # standard error counts too
# output_files: [report.txt]         # and so do these files
# groups: {tests: {points: 100}}     # without this, each case is worth 1
# checks: {tidy: {run: '! grep -rn goto .', points: 5}}
";

/// What the user has said, which then need not be worked out.
pub struct Overrides {
    pub inputs: Option<PathBuf>,
    pub tests: Option<PathBuf>,
    pub build: Option<String>,
    pub run: Option<Vec<String>>,
    pub float_tolerance: Option<f64>,
}

pub fn reference(path: &Path, overrides: &Overrides) -> Result<Draft, InputError> {
    path.metadata().map_err(|error| InputError::unreadable(path, &error))?;
    let invalid = |cause: InvalidValue| InputError::new(path, cause);
    let mut files = StaffFiles::read(path).map_err(|error| invalid(error.to_string().into()))?.files;
    let real = |path: &Path| path.canonicalize().ok();
    let inputs = overrides.inputs.as_deref().and_then(real).zip(real(path));
    if let Some(inside) = inputs.as_ref().and_then(|(inputs, root)| inputs.strip_prefix(root).ok()) {
        files.by_path.retain(|name, _| inside.as_os_str().is_empty() || !name.starts_with(inside));
    }
    let (tests, inputs) = unit_tests(path, &mut files, overrides)?;
    if let Some(tests) = tests.as_ref().filter(|_| inputs.is_none()) {
        let mut keys = Keys::from([("format", json!(1)), ("reference", json!(SOLUTION))]);
        keys.extend(overrides.build.clone().map(|line| ("build", line.into())));
        let yaml = to_yaml(&keys).map_err(|error| invalid(error.to_string().into()))?;
        let mut draft = Draft::default();
        draft.add(SUITE_FILE, yaml + &tests_key(tests, TESTS)).map_err(invalid)?;
        draft.add_all(TESTS, tests.files.clone()).map_err(invalid)?;
        return draft.add_all(SOLUTION, files).map(|()| draft).map_err(invalid);
    }
    let recipe = match (Recipe::of(&files), overrides.run.clone()) {
        (Ok(recipe), run) => Recipe { run: run.unwrap_or(recipe.run), ..recipe },
        (Err(_), Some(run)) => Recipe { files: Vec::new(), build: None, run },
        (Err(why), None) => {
            return Err(invalid(format!("{why}; give --run, and --build if it needs building").into()));
        }
    };
    let mut keys =
        Keys::from([("format", json!(1)), ("reference", json!(SOLUTION)), ("files", json!(recipe.files))]);
    keys.extend(overrides.build.clone().or(recipe.build).map(|line| ("build", line.into())));
    keys.insert("run", command(&recipe.run));
    keys.extend(overrides.float_tolerance.map(|bound| ("compare", json!({"float_tolerance": bound}))));
    let yaml = to_yaml(&keys).map_err(|error| invalid(error.to_string().into()))?;
    let tip = if overrides.float_tolerance.is_none() { TOLERANCE_TIP } else { "" };

    let mut draft = Draft::default();
    let yaml = yaml + &tests.as_ref().map_or(String::new(), |tests| tests_key(tests, TESTS_BESIDE_CASES));
    tests.map_or(Ok(()), |tests| draft.add_all(TESTS_BESIDE_CASES, tests.files)).map_err(invalid)?;
    draft.add(SUITE_FILE, format!("{yaml}\n# Some other keys:\n{tip}{TIPS}")).map_err(invalid)?;
    let is_read = |name: &Path| {
        let mut sources =
            files.by_path.iter().filter(|(path, _)| is_source(path) && !path.ends_with("Makefile"));
        !is_source(name)
            && sources.any(|(_, data)| data.bytes.contains_str(name.as_os_str().as_encoded_bytes()))
    };
    for name in files.by_path.keys().filter(|name| name.extension().is_some() && is_read(name)) {
        let cause = "the solution names this file. If it reads it, and students hand in no such file, move it to a folder \
                     that `supply` names; if it writes it, list it under `output_files`";
        draft.note(InputError::new(&path.join(name), cause));
    }
    draft.add_all(SOLUTION, files).map_err(invalid)?;
    match inputs {
        Some(folder) => add_inputs(&mut draft, folder, path)?,
        None => draft.add(FIRST_INPUT, "").map_err(invalid)?,
    }
    Ok(draft)
}

/// The unit tests, which are taken out of the solution's `files`, and the folder of inputs unless it is theirs.
fn unit_tests<'a>(
    solution: &Path,
    files: &mut FileSet,
    overrides: &'a Overrides,
) -> Result<(Option<FoundTests>, Option<&'a Path>), InputError> {
    let inputs = overrides.inputs.as_deref();
    let own = FoundTests::take_from(files);
    if let Some(path) = &overrides.tests {
        return Ok((Some(FoundTests::named(path)?), inputs));
    }
    if let Some(tests) = inputs.filter(|inputs| !solution.starts_with(inputs)).and_then(FoundTests::at) {
        return Ok((Some(tests), None));
    }
    // With a command or inputs, the user has asked for ordinary cases, and a folder nearby may be unrelated.
    let looks_beside = inputs.is_none() && overrides.run.is_none();
    Ok((own.or_else(|| FoundTests::beside(solution, files).filter(|_| looks_beside)), inputs))
}

fn tests_key(tests: &FoundTests, folder: &str) -> String {
    format!("tests:\n  unit:\n    framework: {}\n    source: {folder}/\n{TESTS_TIPS}", tests.framework.name())
}

/// A case for each file, or for each `.in` if there are any. `NAME.args` gives it arguments.
fn add_inputs(draft: &mut Draft, folder: &Path, solution: &Path) -> Result<(), InputError> {
    folder.read_dir().map_err(|error| InputError::unreadable(folder, &error))?;
    // The solution may lie among the inputs, or be their very folder, and students must not get it as a case.
    let solution = solution.canonicalize().ok();
    let is_solution = |path: &Path| {
        let Ok(real) = folder.join(path).canonicalize() else { return false };
        let is_in_it = solution == folder.canonicalize().ok() && is_source(path);
        is_in_it || solution == Some(real)
    };
    let Folder { files: FileSet { by_path, .. }, left_out } =
        Folder::read(folder, &|path| path.file_name().is_some_and(is_hidden) || is_solution(path))
            .map_err(|error| InputError::new(folder, error.to_string()))?;
    let has_ins = by_path.keys().any(|path| has_exact_extension(path, &["in"]));
    let is_input = |path: &Path| {
        if has_ins {
            has_exact_extension(path, &["in"])
        } else {
            !has_exact_extension(path, ANSWERS) && !has_exact_extension(path, &["args"])
        }
    };
    let mut arguments = BTreeMap::new();
    for (path, data) in by_path.iter().filter(|(path, _)| has_exact_extension(path, &["args"])) {
        let words = shell_words::split(&decode(&data.bytes));
        arguments
            .insert(&**path, words.map_err(|error| InputError::new(&folder.join(path), error.to_string()))?);
    }
    // A file that arguments name is for the program to open.
    let opened_by = |args: &Path| -> Vec<(&String, &PathBuf)> {
        let words = arguments[args]
            .iter()
            .filter(|word| stays_inside(word) && !has_exact_extension(word.as_ref(), ANSWERS));
        let beside = |word: &str| args.with_file_name(word.trim_start_matches("./"));
        words.filter_map(|word| Some((word, by_path.get_key_value(&beside(word))?.0))).collect()
    };
    let opened: BTreeSet<&PathBuf> =
        arguments.keys().flat_map(|args| opened_by(args)).map(|(_, path)| path).collect();
    let mut cases = indexmap::IndexMap::<PathBuf, [Option<&Path>; 2]>::new();
    let mut unused: Vec<String> = left_out.iter().map(|path| display_path(path)).collect();
    for path in by_path.keys().filter(|path| !opened.contains(path)) {
        if !is_input(path) && !has_exact_extension(path, &["args"]) {
            unused.push(display_path(path));
            continue;
        }
        let name = match path.parent().filter(|parent| *parent != Path::new("")) {
            Some(parent) if path.ends_with(INPUT_FILE) => parent.into(),
            _ => path.with_extension(""),
        };
        let id = if name.iter().count() == 1 { Path::new(FIRST_GROUP).join(name) } else { name };
        if let Some(other) = cases.entry(id).or_default()[usize::from(!is_input(path))].replace(path) {
            let cause = format!("this and {} would be the same case; rename one", display_path(other));
            return Err(InputError::new(&folder.join(path), cause));
        }
    }
    for (id, [input, args]) in &cases {
        let invalid =
            |cause: InvalidValue| InputError::new(&folder.join(args.or(*input).unwrap_or(id)), cause);
        if id.starts_with(SOLUTION) || id.ancestors().skip(1).any(|above| cases.contains_key(above)) {
            let cause = "this case would lie inside another, or inside the solution; rename its folder";
            return Err(invalid(cause.into()));
        }
        draft
            .add(id.join(INPUT_FILE), input.map_or(&[][..], |path| &by_path[path].bytes))
            .map_err(invalid)?;
        if let Some(path) = args {
            // In a case, that name means standard input.
            let renamed = |word: &str| match word.trim_start_matches("./") {
                INPUT_FILE => format!("given-{INPUT_FILE}"),
                _ => word.into(),
            };
            let opened = BTreeMap::from_iter(opened_by(path));
            for (word, file) in &opened {
                let name = id.join(renamed(word).trim_start_matches("./"));
                draft.add(name, &by_path[*file].bytes[..]).map_err(invalid)?;
            }
            let word = |word: &String| if opened.contains_key(word) { renamed(word) } else { word.clone() };
            let words: Vec<_> = arguments[path].iter().map(word).collect();
            let yaml = to_yaml(&Keys::from([("args", command(&words))]))
                .map_err(|error| invalid(error.to_string().into()))?;
            draft.add(id.join(CASE_FILE), yaml).map_err(invalid)?;
        }
    }
    if !unused.is_empty() {
        draft.note(InputError::new(folder, format!("not taken as inputs: {}", abbreviate_list(&unused, 6))));
    }
    if cases.is_empty() { Err(InputError::new(folder, "this folder holds no inputs")) } else { Ok(()) }
}
