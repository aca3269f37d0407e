//! The whole file system of the `full` sandbox: read-only, but for one disk in memory.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_bind_recursive, mount_change, unmount,
};
use rustix::process::{chdir, pivot_root};

use super::identity::NOBODY;
use super::landlock_rules::DEVICES;
use crate::exec::worker::folder::{HOST_TEMPORARY, TEMPORARY};
use crate::exec::{Policy, bundle, clock};

pub const SCRATCH: &str = "/playmark";
pub const CLOCK: &str = "/.playmark/clock";
/// The machine's own root, while the new one is made.
const HOST: &str = "/.host";
/// The disk holds a program's files and its case's, beside what it may write.
const LAID_OUT_BYTES: u64 = bundle::MAX_BYTES + 2 * crate::base::file_set::MAX_BYTES;
const MOST_FILES: usize = 4 * bundle::MAX_ENTRIES;

pub fn build(policy: &Policy) -> io::Result<()> {
    // No mount made here is ever seen outside.
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    in_memory("/tmp", "mode=755")?;
    fs::create_dir(format!("/tmp{HOST}"))?;
    pivot_root("/tmp", format!("/tmp{HOST}"))?;
    chdir("/")?;

    // What lies deeper is mounted later, so the nearest rule above a path decides.
    let shown =
        policy.readable.iter().filter(|grant| grant.name == grant.real).map(|grant| (&grant.real, false));
    let mut rules: Vec<(&PathBuf, bool)> =
        shown.chain(policy.hidden.iter().map(|path| (path, true))).collect();
    rules.sort();
    for (path, is_hidden) in rules {
        match place_for(path) {
            place if !is_hidden => bind(path, &place)?,
            place if place.is_dir() => in_memory(&place, "mode=755")?,
            place if place.exists() => bind(Path::new("/dev/null"), &place)?,
            _ => {}
        }
    }
    for grant in &policy.readable {
        let link = place_for(&grant.name);
        if let (Err(_), Some(folder)) = (link.symlink_metadata(), link.parent()) {
            fs::create_dir_all(folder).and_then(|()| symlink(&grant.real, &link))?;
        }
    }
    for device in DEVICES.iter().map(Path::new).filter(|device| on_host(device).exists()) {
        bind(device, device)?;
    }
    let temporary = format!("{SCRATCH}/{TEMPORARY}");
    let streams = [
        ("/dev/stdin", "/proc/self/fd/0"),
        ("/dev/stdout", "/proc/self/fd/1"),
        ("/dev/stderr", "/proc/self/fd/2"),
    ];
    for (link, target) in [("/tmp", &*temporary), ("/dev/shm", &temporary), ("/dev/fd", "/proc/self/fd")]
        .into_iter()
        .chain(streams)
    {
        // A suite may have allowed the machine's own.
        let _ = symlink(target, link);
    }
    fs::create_dir_all(HOST_TEMPORARY)?;
    clock::write_files(CLOCK.as_ref())?;
    fs::create_dir_all(SCRATCH)?;
    fs::create_dir_all("/proc")?;
    // The kernel allows a new /proc only while the machine's own is in sight.
    mount("proc", "/proc", "proc", MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC, None)?;
    unmount(HOST, UnmountFlags::DETACH)?;
    fs::remove_dir(HOST)?;

    set_attributes("/", libc::AT_RECURSIVE, libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID, 0)?;
    set_attributes("/proc", 0, 0, libc::MOUNT_ATTR_RDONLY)?;
    let size = policy.disk + LAID_OUT_BYTES;
    in_memory(SCRATCH, &format!("mode=755,uid={NOBODY},gid={NOBODY},size={size},nr_inodes={MOST_FILES}"))
}

/// `/tmp` is emptied for each run, so what is allowed under it is mounted elsewhere and linked to.
fn place_for(name: &Path) -> PathBuf {
    name.strip_prefix("/tmp").map_or_else(|_| name.into(), |below| Path::new(HOST_TEMPORARY).join(below))
}

fn on_host(path: &Path) -> PathBuf {
    Path::new(HOST).join(path.strip_prefix("/").unwrap_or(path))
}

fn bind(real: &Path, place: &Path) -> io::Result<()> {
    let source = on_host(real);
    if source.is_dir() {
        fs::create_dir_all(place)?;
    } else if !place.exists() {
        place.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(place, ""))?;
    }
    Ok(mount_bind_recursive(&source, place)?)
}

fn in_memory(place: impl AsRef<Path>, options: &str) -> io::Result<()> {
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    Ok(mount("tmpfs", place.as_ref(), "tmpfs", flags, CString::new(options)?.as_c_str())?)
}

fn set_attributes(place: &str, flags: libc::c_int, set: u64, clear: u64) -> io::Result<()> {
    let place = CString::new(Path::new(place).as_os_str().as_bytes())?;
    // The kernel's `mount_attr`: to set, to clear, propagation, and a user namespace.
    let attributes: [u64; 4] = [set, clear, 0, 0];
    let (path, size) = (place.as_ptr(), size_of_val(&attributes));
    // SAFETY: the path is a C string, and the attributes are as long as the size given.
    let result = unsafe {
        libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path, flags, attributes.as_ptr(), size)
    };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
