//! The folder that `similar` writes to. What goes there names students, and is for staff alone.

use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use super::run::{INCOMPLETE, RESULTS_FILE, feedback_folder};
use crate::base::file_set::{MAX_BYTES, read_limited};
use crate::base::input_error::{InputError, display_path};

pub const PAGE: &str = "index.html";
pub const PAIRS: &str = "pairs.csv";
pub const HEADER: [&str; 3] = ["first", "second", "score"];
/// The page ends with this, which tells it from any other of the same name.
pub const SIGNATURE: &str = "Compared with playmark. For staff only.";

/// Refuses a folder where students might see the reports, or where they would replace something else.
/// `classes` hold submissions, and `starters` are given to students.
pub fn check(out: &Path, classes: &[&Path], starters: &[PathBuf]) -> Result<(), InputError> {
    let refuse = |why: &str| Err(InputError::new(out, format!("{why}; choose another folder for --out")));
    let real = resolved(out);
    if real.exists() && !real.is_dir() {
        return refuse("this is a file");
    }
    let is_run = |folder: &Path| folder.join(RESULTS_FILE).exists() || folder.join(INCOMPLETE).exists();
    let is_feedback = |folder: &Path| {
        folder.ends_with(feedback_folder::FOLDER) && (folder == real || folder.parent().is_some_and(is_run))
    };
    if real.ancestors().any(is_feedback) {
        return refuse("this folder is among the feedback that students get");
    }
    if is_run(&real) {
        return refuse(&format!("this folder holds a marked run, whose {PAGE} would be replaced"));
    }
    let read = |name: &str| read_limited(&real.join(name), MAX_BYTES).unwrap_or_default();
    let has_our_page = read(PAGE).contains_str(SIGNATURE);
    for (name, is_ours) in
        [(PAGE, has_our_page), (PAIRS, has_our_page || read(PAIRS).starts_with(HEADER.join(",").as_bytes()))]
    {
        if real.join(name).exists() && !is_ours {
            return refuse(&format!("this folder has a file {name} that `playmark similar` did not write"));
        }
    }
    if let Some(starter) = starters.iter().find(|starter| real.starts_with(resolved(starter))) {
        return refuse(&format!("this folder is in the starter code, {}", display_path(starter)));
    }
    // A folder of its own beside the submissions is nobody's.
    let is_its_own = has_our_page || real.read_dir().map_or(true, |mut entries| entries.next().is_none());
    for class in classes.iter().map(|class| resolved(class)) {
        if real.starts_with(&class) && !(is_its_own && real.parent() == Some(&class)) {
            return refuse("this folder is among the students' own files");
        }
    }
    Ok(())
}

/// Without links or `..`, even if its last parts do not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
