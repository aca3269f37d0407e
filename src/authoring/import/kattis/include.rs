//! A package's `include` folder, whose files join each submission in their language.

use std::path::Path;

use super::constants::Constants;
use super::language::{INCLUDED, KattisLanguage};
use crate::authoring::import::Draft;
use crate::authoring::import::draft::SUPPLIED;
use crate::base::input_error::{InputError, InvalidValue};
use crate::suite::{StaffFiles, is_hidden};

/// Adds the files to the suite. Returns each language that has any, with the folder in which a build finds them.
pub fn add(
    root: &Path,
    languages: &[KattisLanguage],
    constants: &Constants,
    draft: &mut Draft,
) -> Result<Vec<(KattisLanguage, String)>, InputError> {
    let include = root.join("include");
    let folder_of = |language: KattisLanguage| {
        [language.details().0, "default"].into_iter().find(|name| include.join(name).is_dir())
    };
    let mut included = Vec::new();
    for entry in
        include.read_dir().into_iter().flatten().flatten().filter(|entry| !is_hidden(&entry.file_name()))
    {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let users: Vec<KattisLanguage> =
            languages.iter().copied().filter(|&language| folder_of(language) == Some(&name)).collect();
        let invalid = |cause: InvalidValue| InputError::new(&path, cause);
        if users.is_empty() {
            let cause = "this is for none of the languages that `--language` chooses, so it is left out";
            draft.note(invalid(cause.into()));
            continue;
        }
        let mut files = StaffFiles::read(&path).map_err(|error| invalid(error.to_string().into()))?.files;
        if files.by_path.is_empty() {
            continue;
        }
        constants.fill_all(&mut files).map_err(invalid)?;
        draft.add_all(&format!("{SUPPLIED}/{INCLUDED}/{name}"), files).map_err(invalid)?;
        included.extend(users.into_iter().map(|language| (language, format!("{INCLUDED}/{name}"))));
    }
    Ok(included)
}
