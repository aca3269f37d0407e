//! A suite from a Kattis problem package, legacy or 2025, or from any folder of inputs and answers.

mod constants;
mod groups;
mod include;
mod language;
mod package;
mod settings;
mod validator;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use groups::Groups;
pub use language::KattisLanguage;
use package::Package;
use settings::Settings;
use walkdir::WalkDir;

use super::Draft;
use super::draft::{Keys, SUPPLIED, command};
use crate::base::file_set::{has_exact_extension, read_input};
use crate::base::input_error::{InputError, InvalidValue, display_path};
use crate::base::text::abbreviate_list;
use crate::suite::{EXPECTED_FILE, INPUT_FILE, StaffFiles, is_hidden, read_text};

/// What may lie beside `X.in` and belong to it.
const COMPANIONS: [&str; 7] = ["in", "ans", "out", "yaml", "desc", "hint", "files"];

/// `flags` are given to the validator before any of the package's own.
pub fn kattis(root: &Path, languages: &[KattisLanguage], flags: &[String]) -> Result<Draft, InputError> {
    root.read_dir().map_err(|error| match root.is_file() {
        true => InputError::new(root, "this is a file; give the package's folder, unpacked"),
        false => InputError::unreadable(root, &error),
    })?;
    let mut draft = Draft::default();
    let package = Package::read(root, flags, &mut draft)?;
    let mut groups = Groups::new(&package);
    let mut cases = Vec::new();
    for name in case_names(&package, &mut draft)? {
        let id = groups.enter(&name, &mut draft)?;
        cases.push((id.clone(), case(&package, &groups, &name, Path::new(&id), &mut draft)?));
    }
    let included = include::add(root, languages, &package.constants, &mut draft)?;
    let mut suite = Keys::from([("build", language::build_line(languages, &included).into())]);
    if !included.is_empty() {
        suite.insert("supply", SUPPLIED.into());
    }
    suite.extend(package.build_limits.clone().map(|limits| ("build_limits", limits)));
    let groups = groups.keys(&mut draft)?;
    draft.add_keys(&package.heading, suite, groups, cases).map_err(|cause| InputError::new(root, cause))?;
    Ok(draft)
}

fn with_extension(name: &Path, extension: &str) -> PathBuf {
    let mut name = name.as_os_str().to_owned();
    name.extend([".", extension].map(AsRef::<std::ffi::OsStr>::as_ref));
    name.into()
}

/// The path below `data` of each `.in` file, without the extension.
fn case_names(package: &Package, draft: &mut Draft) -> Result<BTreeSet<PathBuf>, InputError> {
    let data = &package.data;
    let is_looked_at = |entry: &walkdir::DirEntry| {
        let is_case_files = has_exact_extension(entry.path(), &["files"]);
        entry.depth() == 0 || !(is_hidden(entry.file_name()) || is_case_files)
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(data).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_looked_at)
    {
        let entry = entry.map_err(|error| {
            InputError::new(error.path().unwrap_or(data), format!("cannot read it: {error}"))
        })?;
        if entry.file_type().is_file() {
            files.extend(entry.path().strip_prefix(data).map(PathBuf::from));
        }
    }
    let is_case = |file: &&PathBuf| {
        let is_marked = !package.is_whole || ["sample", "secret"].iter().any(|group| file.starts_with(group));
        is_marked && has_exact_extension(file, &["in"])
    };
    let names: BTreeSet<PathBuf> = files.iter().filter(is_case).map(|file| file.with_extension("")).collect();
    let is_used = |file: &&PathBuf| {
        let is_companion = has_exact_extension(file, &COMPANIONS);
        (is_companion && names.contains(&file.with_extension("")))
            // This only shows a conversation to readers of the statement.
            || has_exact_extension(file, &["interaction"])
            || ["test_group.yaml", "testdata.yaml", "problem.yaml"].iter().any(|name| file.ends_with(name))
    };
    let unused: Vec<String> =
        files.iter().filter(|file| !is_used(file)).map(|file| display_path(file)).collect();
    if !unused.is_empty() {
        draft
            .note(InputError::new(data, format!("these belong to no case: {}", abbreviate_list(&unused, 8))));
    }
    if let Some(outer) =
        names.iter().flat_map(|name| name.ancestors().skip(1)).find(|above| names.contains(*above))
    {
        let cause = "this folder of cases has the name of a case; rename one";
        return Err(InputError::new(&data.join(outer), cause));
    }
    if names.is_empty() { Err(InputError::new(data, "there is no `.in` file here")) } else { Ok(names) }
}

fn case(
    package: &Package,
    groups: &Groups,
    name: &Path,
    id: &Path,
    draft: &mut Draft,
) -> Result<Keys, InputError> {
    let beside = |extension: &str| with_extension(&package.data.join(name), extension);
    let invalid = |cause: InvalidValue| InputError::new(&beside("in"), cause);
    let answer = ["ans", "out"].map(beside).into_iter().find(|path| path.exists());
    if answer.is_none() && !package.is_interactive {
        return Err(invalid("this has no `.ans` or `.out` file beside it".into()));
    }
    let answer = answer.as_deref().map(read_input).transpose()?;
    let limits = package.limits(answer.as_ref().map_or(0, Vec::len));
    answer.map_or(Ok(()), |answer| draft.add(id.join(EXPECTED_FILE), answer)).map_err(invalid)?;
    draft.add(id.join(INPUT_FILE), read_input(&beside("in"))?).map_err(invalid)?;
    if beside("files").is_dir() {
        let files =
            StaffFiles::read(&beside("files")).map_err(|error| invalid(error.to_string().into()))?.files;
        let is_ours = |file: &&PathBuf| {
            ["expected", INPUT_FILE, "case.yaml", "."]
                .iter()
                .any(|own| file.to_string_lossy().starts_with(own))
        };
        if let Some(file) = files.by_path.keys().find(is_ours) {
            let cause = "a case cannot give a program a file of this name; rename it";
            return Err(InputError::new(&beside("files").join(file), cause));
        }
        draft.add_all(&id.to_string_lossy(), files).map_err(invalid)?;
    }

    let own = Settings::read(&beside("yaml"), &package.constants)?;
    let used = ["args", "output_validator_args", "output_validator_flags", "description", "hint"];
    own.note_others(None, &used, draft);
    let nearest = |key: &str| Some(&own).filter(|own| own.has(key)).or(groups.inherited(name.parent()?, key));
    let mut keys = Keys::new();
    for (key, extension) in [("description", "desc"), ("hint", "hint")] {
        let in_file = beside(extension).exists().then(|| read_text(&beside(extension))).transpose()?;
        let text = own.keys.get(key).and_then(|text| text.as_str()).map(String::from).or(in_file);
        keys.extend(text.map(|text| (key, text.trim().into())));
    }
    keys.insert("run", language::PROGRAM.into());
    if let Some(file) = nearest("args") {
        keys.insert("args", command(&file.words("args")?));
    }
    let source = ["output_validator_args", "output_validator_flags"]
        .into_iter()
        .find_map(|key| Some((key, nearest(key)?)));
    let flags =
        [package.flags.clone(), source.map_or(Ok(Vec::new()), |(key, file)| file.words(key))?].concat();
    let judged_by = match &package.checker {
        Some(checker) if package.is_interactive => ("interactor", validator::custom(flags, checker)),
        Some(checker) => ("compare", serde_json::json!({"checker": validator::custom(flags, checker)})),
        None => (
            "compare",
            validator::default(&flags).map_err(|cause| match source {
                Some((key, file)) => file.yaml.error_at(&[key], cause),
                None => invalid(cause),
            })?,
        ),
    };
    // Files from a package are exact, but loose ones may have been saved on Windows.
    keys.extend(package.is_whole.then(|| ("input", "raw".into())));
    keys.extend([("limits", limits), judged_by]);
    Ok(keys)
}
