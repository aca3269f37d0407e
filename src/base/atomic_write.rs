//! Replacing a file in one step, so that it is never seen or left half written.

use std::fs::Permissions;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::file_set::read_limited;

/// How the name of a file or folder starts while it is not yet in its place.
pub const PREFIX: &str = ".playmark-";

/// Removes the new content that a killed run left waiting in this folder or one just below it.
/// Nothing else may be writing there.
pub fn remove_leftovers(folder: &Path) {
    for entry in walkdir::WalkDir::new(folder).max_depth(2).into_iter().flatten() {
        if entry.file_type().is_file() && entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// Replaces the file at `path`, or creates it.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    AtomicWrite::prepare(path, |file| file.write_all(bytes))?.commit()
}

/// The same, but it survives a power cut, and a file that has this content already is left alone.
pub fn replace_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if read_limited(path, bytes.len() as u64).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let file = AtomicWrite::prepare(path, |file| file.write_all(bytes))?;
    file.sync()?;
    file.commit()
}

/// New content that waits beside the file it will replace. Dropping it changes nothing.
pub struct AtomicWrite {
    file: NamedTempFile,
    target: PathBuf,
}

impl AtomicWrite {
    pub fn prepare(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        // A link stays a link, and a private file stays private.
        let target = target.canonicalize().unwrap_or_else(|_| target.into());
        let folder = target.parent().unwrap_or(Path::new("."));
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        match target.metadata() {
            Ok(old) if old.is_dir() => {
                return Err(io::Error::other(format!("{} is a folder", target.display())));
            }
            Ok(old) => file.as_file().set_permissions(old.permissions())?,
            Err(_) => {}
        }
        let mut out = BufWriter::with_capacity(64 << 10, file.as_file());
        write(&mut out)?;
        out.into_inner()?;
        Ok(Self { file, target })
    }

    /// Waits until the content would survive a power cut.
    pub fn sync(&self) -> io::Result<()> {
        self.file.as_file().sync_data()
    }

    /// The name under which it waits, in the target's folder.
    pub fn waiting_name(&self) -> PathBuf {
        self.file.path().file_name().unwrap_or_default().into()
    }

    /// Leaves it on disk for someone else to move.
    pub fn leave_waiting(mut self) {
        self.file.disable_cleanup(true);
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.persist(self.target).map(drop).map_err(|error| error.error)
    }
}
