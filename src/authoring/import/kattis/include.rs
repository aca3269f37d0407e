//! A package's `include` folder, whose files join each submission in their language.

use std::path::Path;

use super::Language;
use super::constants::Constants;
use crate::authoring::import::Draft;
use crate::base::input_error::InputError;
use crate::suite::{StaffFiles, is_hidden};

/// The suite's `supply`.
pub const SUPPLIED: &str = "supplied-files";
/// Within that, and so in each submission's folder.
pub const INCLUDED: &str = "kattis-include";

/// Adds the files to the suite. Returns each language that has any, with the folder in which a build finds them.
pub fn add(
    root: &Path,
    languages: &[Language],
    constants: &Constants,
    draft: &mut Draft,
) -> Result<Vec<(Language, String)>, InputError> {
    let include = root.join("include");
    let folder_of = |language: Language| {
        [language.code(), "default"].into_iter().find(|name| include.join(name).is_dir())
    };
    let mut included = Vec::new();
    for entry in
        include.read_dir().into_iter().flatten().flatten().filter(|entry| !is_hidden(&entry.file_name()))
    {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let users: Vec<Language> =
            languages.iter().copied().filter(|&language| folder_of(language) == Some(&name)).collect();
        let problem = |cause: String| InputError::new(&path, cause);
        if users.is_empty() {
            draft.note(problem(
                "this is for none of the languages that `--language` chooses, so it is left out".into(),
            ));
            continue;
        }
        let mut files = StaffFiles::read(&path).map_err(|error| problem(error.to_string()))?.files;
        if files.by_path.is_empty() {
            continue;
        }
        constants.fill_all(&mut files).map_err(problem)?;
        draft.add_all(&format!("{SUPPLIED}/{INCLUDED}/{name}"), files).map_err(problem)?;
        included.extend(users.into_iter().map(|language| (language, format!("{INCLUDED}/{name}"))));
    }
    Ok(included)
}
