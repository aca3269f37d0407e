//! The folders that a worker's programs run in.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, StatVfs, Timespec, Timestamps, statvfs, utimensat};
use walkdir::WalkDir;

use crate::exec::wire::Refusal;
use crate::exec::{Bundle, clock};

const WORK: &str = "work";
pub const TEMPORARY: &str = "tmp";
/// In the `full` sandbox, where paths that are allowed under `/tmp` really are.
pub const HOST_TEMPORARY: &str = "/.playmark/tmp";
/// With less room than this, a program's failure may be the disk's.
const LEAST_FREE_BYTES: u64 = 64 << 10;
/// What an entry counts for even if it is empty.
const ENTRY_BYTES: u64 = 4096;
/// Every file that is laid out was last changed at the start of 2020.
const LAID_OUT_AT: Timespec = Timespec { tv_sec: 1_577_836_800, tv_nsec: 0 };

/// The one place where programs may write.
pub struct Scratch {
    root: PathBuf,
    work: PathBuf,
    temporary: PathBuf,
    clock: PathBuf,
    /// Whether `root` is a whole disk that nothing else uses.
    is_own_disk: bool,
    /// Removed on drop.
    owned: Option<PathBuf>,
    snapshot: Option<FolderSnapshot>,
}

/// The folders as they were laid out.
struct FolderSnapshot {
    bundles: Vec<u64>,
    entries: Vec<(PathBuf, Fingerprint)>,
    bytes: u64,
}

/// Changes with a file's name, size or mode, or with a folder's list of entries.
type Fingerprint = [i64; 7];

fn fingerprint(path: &Path) -> io::Result<Fingerprint> {
    let file = path.symlink_metadata()?;
    Ok([
        file.ino() as i64,
        file.size() as i64,
        file.mode().into(),
        file.mtime(),
        file.mtime_nsec(),
        file.ctime(),
        file.ctime_nsec(),
    ])
}

impl Scratch {
    /// A private folder among the user's temporary files.
    pub fn on_host() -> Result<Self, Refusal> {
        let place = std::env::temp_dir();
        let make = || {
            let outer = tempfile::Builder::new()
                .prefix("playmark-")
                .permissions(Permissions::from_mode(0o711))
                .tempdir_in(&place);
            // Its own message holds a random name, and would make one fault look like many.
            let outer = outer.map_err(|error| error.kind())?.keep().canonicalize()?;
            let scratch = Self::new(&outer.join("run"), &outer.join("clock"), false, Some(outer));
            fs::create_dir(&scratch.root)?;
            fs::set_permissions(&scratch.root, Permissions::from_mode(0o700))?;
            clock::write_files(&scratch.clock)?;
            if statvfs(&scratch.root).is_ok_and(|disk| forbids_programs(&disk))
                || scratch.clock.to_string_lossy().contains([' ', ':'])
            {
                return Err(io::Error::other(
                    "programs cannot run from there; set TMPDIR to another folder, with no space in its name",
                ));
            }
            Ok(scratch)
        };
        make().map_err(|error: io::Error| {
            Refusal::Failed(format!("could not make a scratch folder in {}: {error}", place.display()))
        })
    }

    #[cfg(target_os = "linux")]
    pub fn own_disk(root: &Path, clock: &Path) -> Self {
        Self::new(root, clock, true, None)
    }

    fn new(root: &Path, clock: &Path, is_own_disk: bool, owned: Option<PathBuf>) -> Self {
        Self {
            root: root.into(),
            work: root.join(WORK),
            temporary: root.join(TEMPORARY),
            clock: clock.into(),
            is_own_disk,
            owned,
            snapshot: None,
        }
    }

    #[cfg(target_os = "linux")]
    pub fn left_for_another_to_remove(mut self) -> Self {
        self.owned = None;
        self
    }

    #[cfg(target_os = "linux")]
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The program's current folder.
    pub fn work(&self) -> &Path {
        &self.work
    }

    /// Its `HOME` and `TMPDIR`.
    pub fn temporary(&self) -> &Path {
        &self.temporary
    }

    /// The folder of the files that pin chance and the clock.
    pub fn clock(&self) -> &Path {
        &self.clock
    }

    /// Leaves nothing in the folders but the bundles' files. Most programs write no
    /// file, and checking that every name and byte is unchanged is quicker than starting again.
    pub fn lay_out(&mut self, bundles: &[Bundle]) -> io::Result<()> {
        if self.snapshot.as_ref().is_some_and(|snapshot| snapshot.bundles == ids(bundles))
            && bundles.iter().all(|bundle| bundle.is_unpacked_in(&self.work))
        {
            return Ok(());
        }
        self.lay_out_afresh(bundles)
    }

    pub fn lay_out_afresh(&mut self, bundles: &[Bundle]) -> io::Result<()> {
        self.snapshot = None;
        fs::set_permissions(&self.root, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(&self.root)? {
            remove(&entry?.path())?;
        }
        fs::create_dir(&self.work)?;
        fs::create_dir(&self.temporary)?;
        if self.is_own_disk {
            for entry in fs::read_dir(HOST_TEMPORARY)?.flatten() {
                symlink(entry.path(), self.temporary.join(entry.file_name()))?;
            }
        }
        bundles.iter().try_for_each(|bundle| bundle.unpack(&self.work))?;
        let mut entries = Vec::new();
        for entry in WalkDir::new(&self.root).contents_first(true) {
            let path = entry?.into_path();
            let times = Timestamps { last_access: LAID_OUT_AT, last_modification: LAID_OUT_AT };
            utimensat(CWD, &path, &times, AtFlags::SYMLINK_NOFOLLOW)?;
            entries.push((path.clone(), fingerprint(&path)?));
        }
        self.snapshot = Some(FolderSnapshot { bundles: ids(bundles), entries, bytes: self.used() });
        Ok(())
    }

    /// Whether the folders have gained no entry since they were laid out.
    #[cfg(target_os = "linux")]
    pub fn has_nothing_new(&self) -> bool {
        let count = WalkDir::new(&self.root).into_iter().count();
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.entries.len() == count)
    }

    /// How many bytes the running program has added. One that has used up the disk has added too many.
    pub fn written(&self) -> u64 {
        self.used().saturating_sub(self.snapshot.as_ref().map_or(0, |snapshot| snapshot.bytes))
    }

    /// The same once it has ended.
    pub fn finally_written(&mut self) -> u64 {
        let is_untouched = |snapshot: &FolderSnapshot| {
            snapshot.entries.iter().all(|(path, then)| fingerprint(path).is_ok_and(|now| now == *then))
        };
        if self.snapshot.as_ref().is_some_and(is_untouched) {
            return 0;
        }
        let written = self.written();
        self.snapshot = None;
        written
    }

    fn used(&self) -> u64 {
        if self.is_own_disk {
            let used = |disk: StatVfs| {
                if is_full(&disk) { u64::MAX } else { (disk.f_blocks - disk.f_bfree) * disk.f_frsize }
            };
            return statvfs(&self.root).map_or(0, used);
        }
        let mut bytes = 0;
        visit(&self.root, |path, entry| {
            bytes += ENTRY_BYTES.max(entry.blocks() * 512);
            // A folder that cannot be listed could hide any amount.
            if entry.is_dir() {
                grant(path, entry, 0o500);
            }
        });
        bytes
    }

    pub fn pack_into(&self, bundle: &Bundle) -> io::Result<()> {
        unlock(&self.work);
        if self.work.is_symlink() || !self.work.is_dir() { Ok(()) } else { bundle.fill_from(&self.work) }
    }

    /// Whether the machine's own disk has run out under it.
    pub fn host_is_full(&self) -> bool {
        !self.is_own_disk && statvfs(&self.root).is_ok_and(|disk| is_full(&disk))
    }

    pub fn is_own_disk(&self) -> bool {
        self.is_own_disk
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.owned.iter().for_each(|folder| _ = remove(folder));
    }
}

fn ids(bundles: &[Bundle]) -> Vec<u64> {
    bundles.iter().map(|bundle| bundle.id).collect()
}

fn is_full(disk: &StatVfs) -> bool {
    let free = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    (disk.f_blocks > 0 && free * disk.f_frsize < LEAST_FREE_BYTES) || (disk.f_files > 0 && disk.f_ffree == 0)
}

#[cfg(target_os = "linux")]
fn forbids_programs(disk: &StatVfs) -> bool {
    disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC)
}

#[cfg(not(target_os = "linux"))]
fn forbids_programs(_: &StatVfs) -> bool {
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
    visit(root, |path, entry| grant(path, entry, if entry.is_dir() { 0o700 } else { 0o400 }));
}

fn grant(path: &Path, entry: &fs::Metadata, bits: u32) {
    if entry.mode() & bits != bits && !entry.is_symlink() {
        let _ = fs::set_permissions(path, Permissions::from_mode(entry.mode() | bits));
    }
}

/// Shows `see` each entry before looking inside it, and follows no link.
fn visit(root: &Path, mut see: impl FnMut(&Path, &fs::Metadata)) {
    let mut paths = vec![root.to_owned()];
    while let Some(path) = paths.pop() {
        let Ok(entry) = path.symlink_metadata() else { continue };
        see(&path, &entry);
        if entry.is_dir() {
            paths.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
}
