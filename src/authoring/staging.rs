//! Making a folder under a hidden name, so that it can take its place whole.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::TempDir;

use crate::base::atomic_write::PREFIX;

/// Whether nothing is there, or only an empty folder.
pub fn is_free(place: &Path) -> bool {
    place.symlink_metadata().is_err() || place.read_dir().is_ok_and(|mut entries| entries.next().is_none())
}

/// Makes `parent` too, if it is missing.
pub fn hidden_folder_in(parent: &Path) -> io::Result<TempDir> {
    fs::create_dir_all(parent)?;
    tempfile::Builder::new().prefix(PREFIX).permissions(Permissions::from_mode(0o777)).tempdir_in(parent)
}
