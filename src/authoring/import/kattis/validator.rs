//! A package's output validator and its flags, as `compare`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::constants::Constants;
use crate::authoring::import::Draft;
use crate::base::input_error::{InputError, InvalidValue};
use crate::base::text::{quoted, unknown};
use crate::suite::{Recipe, StaffFiles, is_hidden};

const CHECKER: &str = "output-validator";
const TOLERANCES: [&str; 3] = ["float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"];

/// Copies the package's own validator into the suite. Returns its keys as a checker, if it has one.
pub fn add_custom(
    root: &Path,
    constants: &Constants,
    draft: &mut Draft,
) -> Result<Option<Value>, InputError> {
    let (current, legacy) = (root.join("output_validator"), root.join("output_validators"));
    let folder = if current.is_dir() { &current } else { &legacy };
    let entries =
        folder.read_dir().into_iter().flatten().flatten().filter(|entry| !is_hidden(&entry.file_name()));
    let mut programs: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    programs.sort();
    let program = match &programs[..] {
        [] => return Ok(None),
        [only] => only,
        _ if *folder == current => folder,
        [first, others @ ..] => {
            for other in others {
                let cause = "a case has one checker, so only the first validator is used";
                draft.note(InputError::new(other, cause));
            }
            first
        }
    };
    let invalid = |cause: InvalidValue| InputError::new(program, cause);
    let mut files = StaffFiles::read(program).map_err(|error| invalid(error.to_string().into()))?.files;
    for script in ["build", "run"] {
        files.by_path.entry(script.into()).and_modify(|data| data.executable = true);
    }
    constants.fill_all(&mut files).map_err(invalid)?;
    let recipe = Recipe::of(&files)
        .map_err(|why| invalid(format!("{why}; give the validator a `run` script").into()))?;
    draft.add_all(CHECKER, files).map_err(invalid)?;
    let mut checker = json!({"source": CHECKER});
    // Kattis builds C++ by a newer standard than the compiler's default.
    if let Some(rest) = recipe.build.as_ref().and_then(|line| line.strip_prefix("g++ ")) {
        checker["build"] = format!("g++ -std=gnu++23 {rest} || g++ {rest}").into();
        checker["run"] = recipe.run.into();
    }
    Ok(Some(checker))
}

pub fn custom(flags: Vec<String>, checker: &Value) -> Value {
    let mut checker = checker.clone();
    if !flags.is_empty() {
        checker["args"] = flags.into();
    }
    checker
}

/// What the default validator does when it is given these flags.
pub fn default(flags: &[String]) -> Result<Value, InvalidValue> {
    let mut compare = json!({"mode": "tokens", "ignore_case": true});
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        match flag {
            "case_sensitive" => compare["ignore_case"] = false.into(),
            "space_change_sensitive" => compare["exact_spaces"] = true.into(),
            _ if TOLERANCES.contains(&flag) => {
                let clashes = |other: &&str| *other == flag || [flag, other].contains(&TOLERANCES[0]);
                if let Some(other) =
                    TOLERANCES.into_iter().filter(clashes).find(|other| compare.get(other).is_some())
                {
                    let cause =
                        format!("{} sets a tolerance that {} has set already", quoted(flag), quoted(other));
                    return Err(cause.into());
                }
                let bound = flags.next().and_then(|word| word.parse().ok());
                let bound = bound.filter(|bound: &f64| bound.is_finite() && *bound >= 0.0);
                compare[flag] =
                    bound.ok_or_else(|| format!("{} needs a number after it", quoted(flag)))?.into();
            }
            _ => {
                let known = ["case_sensitive", "space_change_sensitive"].into_iter().chain(TOLERANCES);
                return Err(unknown("validator flag", flag, known).into());
            }
        }
    }
    Ok(compare)
}
