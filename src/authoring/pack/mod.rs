//! Bundling a suite for someone else to run: a student, or Gradescope.

mod copy;
pub mod gradescope;

use std::io::{self, Cursor, Write};
use std::path::Path;

pub use copy::{Audience, SuiteCopy};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::base::atomic_write::AtomicWrite;

/// Writes all that is under `folder` as a zip. The same files give the same bytes.
pub fn zip(folder: &Path, target: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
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
            io::copy(&mut std::fs::File::open(entry.path())?, &mut zip)?;
        }
    }
    let bytes = zip.finish()?.into_inner();
    AtomicWrite::prepare(&std::path::absolute(target)?, |file: &mut dyn Write| file.write_all(&bytes))?
        .commit()
}
