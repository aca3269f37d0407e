//! Files packed into one anonymous file, to pass between harness and worker.
//!
//! The worker streams a bundle and never holds it: its own peak memory would be
//! counted against the programs that it starts.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt, symlink};
use std::path::Path;

use walkdir::WalkDir;

use super::{Doing, ExecError};
use crate::files::FileSet;

/// The most that a build may leave behind.
const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 20_000;

/// Each entry is a kind, two lengths, a relative path and the content.
/// A folder comes before what it holds.
#[derive(Debug)]
pub struct Bundle {
    pub(super) file: File,
}

const FOLDER: u8 = b'd';
const PLAIN: u8 = b'f';
const EXECUTABLE: u8 = b'x';
const LINK: u8 = b'l';

impl Bundle {
    pub(super) fn empty() -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let file = rustix::fs::memfd_create("playmark-files", rustix::fs::MemfdFlags::CLOEXEC)?.into();
        #[cfg(not(target_os = "linux"))]
        let file = tempfile::tempfile()?;
        Ok(Self { file })
    }

    pub fn of(files: &FileSet) -> Result<Self, ExecError> {
        let pack = || -> io::Result<Self> {
            let bundle = Self::empty()?;
            let mut out = BufWriter::new(&bundle.file);
            let folders: BTreeSet<&Path> = files.0.keys().flat_map(|path| path.ancestors().skip(1)).collect();
            for folder in folders.into_iter().filter(|&folder| folder != Path::new("")) {
                write_entry(&mut out, FOLDER, folder, 0, io::empty())?;
            }
            for (path, data) in &files.0 {
                let kind = if data.executable { EXECUTABLE } else { PLAIN };
                write_entry(&mut out, kind, path, data.bytes.len() as u64, &data.bytes[..])?;
            }
            out.into_inner()?;
            Ok(bundle)
        };
        pack().doing("hold a program's files")
    }

    /// Packs a folder in which nothing is running. Too much is `FileTooLarge`.
    pub(super) fn fill_from(&self, root: &Path) -> io::Result<()> {
        let mut out = BufWriter::new(&self.file);
        let mut total = 0;
        for (index, entry) in WalkDir::new(root).min_depth(1).into_iter().enumerate() {
            let entry = entry?;
            let (path, metadata) = (entry.path(), entry.metadata()?);
            total += metadata.len();
            if total > MAX_BYTES || index >= MAX_ENTRIES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            let relative = path.strip_prefix(root).map_err(io::Error::other)?;
            if metadata.is_dir() {
                write_entry(&mut out, FOLDER, relative, 0, io::empty())?;
            } else if metadata.is_symlink() {
                let target = fs::read_link(path)?.into_os_string();
                write_entry(&mut out, LINK, relative, target.len() as u64, target.as_bytes())?;
            } else if metadata.is_file() {
                let kind = if metadata.permissions().mode() & 0o100 != 0 { EXECUTABLE } else { PLAIN };
                write_entry(&mut out, kind, relative, metadata.len(), File::open(path)?)?;
            }
        }
        out.flush()
    }

    /// Writes the files under `root`. What is in the way is replaced, never followed.
    pub(super) fn unpack(&self, root: &Path) -> io::Result<()> {
        let mut packed = BufReader::with_capacity(64 << 10, ReadAt { file: &self.file, offset: 0 });
        let mut kind = [0];
        while packed.read(&mut kind)? == 1 {
            let (path_length, size) = (read_length(&mut packed)?, read_length(&mut packed)?);
            let path = root.join(OsStr::from_bytes(&read_bytes(&mut packed, path_length)?));
            match path.symlink_metadata() {
                Ok(old) if old.is_dir() && kind[0] == FOLDER => continue,
                Ok(old) if old.is_dir() => fs::remove_dir_all(&path)?,
                Ok(_) => fs::remove_file(&path)?,
                Err(_) => {}
            }
            match kind[0] {
                FOLDER => fs::create_dir(&path)?,
                LINK => symlink(OsStr::from_bytes(&read_bytes(&mut packed, size)?), &path)?,
                kind => {
                    let mode = if kind == EXECUTABLE { 0o755 } else { 0o644 };
                    let mut file = File::options().write(true).create_new(true).mode(mode).open(&path)?;
                    io::copy(&mut packed.by_ref().take(size), &mut file)?;
                }
            }
        }
        Ok(())
    }
}

fn write_entry(out: &mut impl Write, kind: u8, path: &Path, size: u64, content: impl Read) -> io::Result<()> {
    let path = path.as_os_str().as_bytes();
    out.write_all(&[&[kind][..], &(path.len() as u64).to_le_bytes(), &size.to_le_bytes(), path].concat())?;
    if io::copy(&mut content.take(size), out)? == size {
        Ok(())
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

fn read_length(packed: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    packed.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}

fn read_bytes(packed: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    packed.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Reads with a position of its own, since all workers share the file's.
struct ReadAt<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for ReadAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}
