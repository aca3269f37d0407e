//! The folders that a worker's programs run in.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::exec::Bundle;

/// With less room than this, a program's failure may be the disk's.
const LEAST_FREE_BYTES: u64 = 64 << 10;

/// A private folder, removed on drop, that holds the two below.
pub struct Scratch {
    root: PathBuf,
    work: PathBuf,
    temporary: PathBuf,
}

impl Scratch {
    pub fn new(place: &Path) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let root = tempfile::Builder::new().prefix("playmark-").permissions(private).tempdir_in(place);
        // Its own message holds a random name, and would make one fault look like many.
        let root = root.map_err(|error| error.kind())?;
        if rustix::fs::statvfs(root.path()).is_ok_and(|disk| forbids_programs(&disk)) {
            return Err(io::Error::other(
                "programs may not run from there; set TMPDIR to a folder where they may",
            ));
        }
        let root = root.keep().canonicalize()?;
        Ok(Self { work: root.join("work"), temporary: root.join("tmp"), root })
    }

    /// The program's current folder.
    pub fn work(&self) -> &Path {
        &self.work
    }

    /// Its `HOME` and `TMPDIR`.
    pub fn temporary(&self) -> &Path {
        &self.temporary
    }

    /// Makes both folders anew, with nothing in them but the bundles' files.
    pub fn lay_out(&self, bundles: &[Bundle]) -> io::Result<()> {
        for entry in fs::read_dir(&self.root)? {
            remove(&entry?.path())?;
        }
        fs::create_dir(&self.work)?;
        fs::create_dir(&self.temporary)?;
        bundles.iter().try_for_each(|bundle| bundle.unpack(&self.work))
    }

    pub fn pack_into(&self, bundle: &Bundle) -> io::Result<()> {
        unlock(&self.work);
        bundle.fill_from(&self.work)
    }

    pub fn is_full(&self) -> bool {
        rustix::fs::statvfs(&self.root).is_ok_and(|disk| {
            let free = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
            (disk.f_blocks > 0 && free * disk.f_frsize < LEAST_FREE_BYTES)
                || (disk.f_files > 0 && disk.f_ffree == 0)
        })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.root);
    }
}

#[cfg(target_os = "linux")]
fn forbids_programs(disk: &rustix::fs::StatVfs) -> bool {
    disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC)
}

#[cfg(not(target_os = "linux"))]
fn forbids_programs(_: &rustix::fs::StatVfs) -> bool {
    false
}

fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        unlock(path);
        fs::remove_dir_all(path)
    })
}

/// Gives back the permissions that a program took from its own files.
fn unlock(root: &Path) {
    let mut paths = vec![root.to_owned()];
    while let Some(path) = paths.pop() {
        let Some(metadata) = path.symlink_metadata().ok().filter(|metadata| !metadata.is_symlink()) else {
            continue;
        };
        let needed = if metadata.is_dir() { 0o700 } else { 0o400 };
        let _ = fs::set_permissions(&path, Permissions::from_mode(metadata.permissions().mode() | needed));
        paths.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
    }
}
