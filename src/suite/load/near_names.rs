//! Staff's files under a name that is nearly right, which would otherwise be passed over in silence.

use std::ffi::OsString;
use std::path::Path;

use crate::base::file_set::read_limited;
use crate::base::input_error::InputError;
use crate::base::text::decode;
use crate::suite::{CASE_FILE, EXIT_FILE, EXPECTED_FILE, INPUT_FILE, STDERR_FILE, SUITE_FILE};

const MAX_SETTINGS_BYTES: u64 = 64 << 10;

/// A file that was meant as one of a case's own, with the name that it should have. It would be passed over
/// or given to the program, and with it perhaps `hidden: true`.
pub fn misnamed(names: &[OsString]) -> Option<(&str, &'static str)> {
    names.iter().filter_map(|name| name.to_str()).find_map(|name| {
        let lower = name.trim().to_lowercase();
        // Notepad adds `.txt`, and Windows then hides it.
        let (stem, endings) = lower.split_once('.')?;
        let is_yaml = |ending: &str| ["yaml", "yml"].contains(&ending);
        if !endings.split('.').all(|ending| is_yaml(ending) || ["txt", "rtf"].contains(&ending)) {
            return None;
        }
        if stem == "case" && endings.split('.').any(is_yaml) {
            return (name != CASE_FILE).then_some((name, CASE_FILE));
        }
        let texts = [INPUT_FILE, EXPECTED_FILE, STDERR_FILE, EXIT_FILE];
        let meant =
            texts.into_iter().find(|own| own.strip_suffix(".txt") == Some(&stem.replace('_', "-")))?;
        (!names.iter().any(|name| name == meant) && !endings.split('.').any(is_yaml)).then_some((name, meant))
    })
}

/// For a case that does not say whether it is hidden: a file such as `case (1).yaml` must not say so either.
pub fn refuse_stray_settings(folder: &Path, names: &[OsString]) -> Result<(), InputError> {
    let is_near =
        |name: &&OsString| *name != CASE_FILE && name.to_string_lossy().to_lowercase().contains("case");
    for path in names.iter().filter(is_near).map(|name| folder.join(name)) {
        let text = decode(&read_limited(&path, MAX_SETTINGS_BYTES).unwrap_or_default());
        if let Some(line) = text.lines().position(|line| line.replace(' ', "").starts_with("hidden:true")) {
            let cause = format!("only {CASE_FILE} can hide a case; move this line there, or remove it");
            return Err(InputError::at(&path, Some(line + 1), cause));
        }
    }
    Ok(())
}

/// An editor may have saved the latest settings under such a name.
pub fn warnings_of_other_suite_files(root: &Path) -> impl Iterator<Item = InputError> {
    let others = ["suite.yaml.txt", "suite.yml", "suite.yml.txt"].map(|name| root.join(name));
    let cause = format!("this file is not read; the suite's settings come from {SUITE_FILE}");
    others.into_iter().filter(|path| path.exists()).map(move |path| InputError::new(&path, cause.clone()))
}
