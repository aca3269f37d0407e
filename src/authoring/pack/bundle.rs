//! Writing a bundle whole or not at all, and never over anything else.

use std::fs::{self, Permissions};
use std::io::{self, Cursor};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::copy::{Audience, SuiteCopy};
use super::gradescope;
use crate::authoring::import::SaveError;
use crate::base::atomic_write::{self, PREFIX};
use crate::base::input_error::InputError;
use crate::exec::find_program;
use crate::suite::{RecordedSteps, Suite};

/// Writes the students' copy to `out`, which is a zip or a new folder.
pub fn for_students(suite: &Suite, steps: &RecordedSteps, out: &Path) -> Result<(), SaveError> {
    if !is_zip(out) && !crate::authoring::staging::is_free(out) {
        return refuse(out, "this already exists; remove it, or give another --out");
    }
    let draft = draft_beside(out, suite)?;
    let folder = draft.path().join(&suite.name);
    SuiteCopy { suite, audience: Audience::Students, steps }.write(&folder).map_err(SaveError::Refused)?;
    Ok(if is_zip(out) { zip(draft.path(), out) } else { fs::rename(folder, out) }?)
}

/// Writes the autograder's zip. `binary` is the playmark to put in it, and `flags` are for its `autograde`.
pub fn for_gradescope(
    suite: &Suite,
    steps: &RecordedSteps,
    out: &Path,
    binary: &Path,
    packages: &[String],
    flags: &[String],
) -> Result<(), SaveError> {
    if out.exists() && !is_zip(out) {
        return refuse(out, "this already exists, and is not a zip; give another --out");
    }
    if !binary.is_file() {
        return refuse(binary, "there is no such file");
    }
    let program =
        fs::read(binary).map_err(|error| SaveError::Refused(InputError::unreadable(binary, &error)))?;
    if !gradescope::can_run_there(&program) {
        let cause =
            "this is not a program for x86-64 Linux, which Gradescope runs; give a playmark built for that";
        return refuse(binary, cause);
    }
    let draft = draft_beside(out, suite)?;
    let folder = draft.path().join(gradescope::SUITES).join(&suite.name);
    SuiteCopy { suite, audience: Audience::Staff, steps }.write(&folder).map_err(SaveError::Refused)?;
    for (name, content) in [
        ("setup.sh", gradescope::setup(suite, packages, |tool| find_program(tool).is_some()).into_bytes()),
        ("run_autograder", gradescope::run_autograder(flags).into_bytes()),
        (gradescope::PROGRAM, program),
    ] {
        fs::write(draft.path().join(name), content)?;
        fs::set_permissions(draft.path().join(name), Permissions::from_mode(0o755))?;
    }
    Ok(zip(draft.path(), out)?)
}

fn refuse<T>(path: &Path, cause: &str) -> Result<T, SaveError> {
    Err(SaveError::Refused(InputError::new(path, cause)))
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// A folder on the same disk as `out`, which is removed when it is dropped.
fn draft_beside(out: &Path, suite: &Suite) -> Result<TempDir, SaveError> {
    let parent = std::path::absolute(out)?.parent().map(PathBuf::from).unwrap_or_default();
    fs::create_dir_all(&parent)?;
    let draft = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent.canonicalize()?)?;
    if suite.root.canonicalize().is_ok_and(|root| draft.path().starts_with(root)) {
        return refuse(out, "this lies inside the suite; give another --out");
    }
    Ok(draft)
}

/// Writes all that is under `folder` as a zip. The same files give the same bytes.
fn zip(folder: &Path, target: &Path) -> io::Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder).ok().and_then(Path::to_str);
        let name = name.ok_or_else(|| io::Error::other("a file's name is not UTF-8"))?;
        let metadata = entry.metadata()?;
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1))
            .unix_permissions(if metadata.permissions().mode() & 0o100 != 0 { 0o755 } else { 0o644 });
        if metadata.is_dir() {
            zip.add_directory(name, options)?;
        } else {
            zip.start_file(name, options)?;
            io::copy(&mut fs::File::open(entry.path())?, &mut zip)?;
        }
    }
    atomic_write::replace(&std::path::absolute(target)?, &zip.finish()?.into_inner())
}
