//! Files packed into one anonymous file, to pass between harness and worker.
//!
//! The worker streams a bundle and never holds it: its own peak memory would be
//! counted against the programs that it starts.

use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use bstr::ByteSlice;
use elf::ElfBytes;
use elf::endian::AnyEndian;
use walkdir::WalkDir;

use super::error::Context;
use super::shortcuts::{HIDES_THE_COUNT, NEEDED_LIBRARY};
use super::{ClockPinning, ExecError, Shortcuts};
use crate::base::file_set::FileSet;

/// The most that a build may leave behind.
pub(super) const MAX_BYTES: u64 = 256 << 20;
pub(super) const MAX_ENTRIES: usize = 20_000;

/// Each entry is a kind, two lengths, a relative path and the content.
/// A folder comes before what it holds.
#[derive(Debug)]
pub struct Bundle {
    pub(super) file: File,
    /// No other bundle of this harness has the same.
    pub(super) id: u64,
    /// The folder that it was built in, if its files hold that path.
    pub(super) names_folder: Option<String>,
}

/// A bundle as plain data, to be stored.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Packed {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    names_folder: Option<String>,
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
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Ok(Self { file, id: NEXT_ID.fetch_add(1, Ordering::Relaxed), names_folder: None })
    }

    pub fn of(files: &FileSet) -> Result<Self, ExecError> {
        let pack = || -> io::Result<Self> {
            let bundle = Self::empty()?;
            let mut out = BufWriter::new(&bundle.file);
            let parents = files.by_path.keys().flat_map(|path| path.ancestors().skip(1));
            let folders: BTreeSet<&Path> = parents.chain(files.folders.iter().map(AsRef::as_ref)).collect();
            for folder in folders.into_iter().filter(|&folder| folder != Path::new("")) {
                write_entry(&mut out, FOLDER, folder, 0, io::empty())?;
            }
            for (path, data) in &files.by_path {
                let kind = if data.executable { EXECUTABLE } else { PLAIN };
                write_entry(&mut out, kind, path, data.bytes.len() as u64, &data.bytes[..])?;
            }
            out.into_inner()?;
            Ok(bundle)
        };
        pack().context("hold a program's files")
    }

    /// A copy without the entries that `is_left_out` names, nor what lies inside those.
    pub fn without(&self, is_left_out: impl Fn(&Path) -> bool) -> Result<Self, ExecError> {
        let copy = || -> io::Result<Self> {
            let bundle = Self { names_folder: self.names_folder.clone(), ..Self::empty()? };
            let (mut out, mut left_out) = (BufWriter::new(&bundle.file), BTreeSet::new());
            self.each_entry(|kind, path, content| {
                if path.parent().is_some_and(|folder| left_out.contains(folder)) || is_left_out(path) {
                    left_out.insert(path.to_owned());
                    return Ok(());
                }
                let mut bytes = Vec::new();
                content.read_to_end(&mut bytes)?;
                write_entry(&mut out, kind, path, bytes.len() as u64, &bytes[..])
            })?;
            out.into_inner()?;
            Ok(bundle)
        };
        copy().context("hold a program's files")
    }

    /// Its ordinary files.
    pub fn files(&self) -> Result<FileSet, ExecError> {
        let mut files = FileSet::default();
        let read = self.each_entry(|kind, path, content| {
            if [PLAIN, EXECUTABLE].contains(&kind) {
                let mut bytes = Vec::new();
                content.read_to_end(&mut bytes)?;
                files.add(path, bytes, kind == EXECUTABLE);
            }
            Ok(())
        });
        read.map(|()| files).context("read the files that a program left")
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    pub fn to_packed(&self) -> io::Result<Packed> {
        Ok(Packed { bytes: self.bytes()?, names_folder: self.names_folder.clone() })
    }

    pub fn from_packed(Packed { bytes, names_folder }: Packed) -> io::Result<Self> {
        let bundle = Self { names_folder, ..Self::empty()? };
        (&bundle.file).write_all(&bytes).map(|()| bundle)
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
        self.each_entry(|kind, path, content| {
            let path = root.join(path);
            match path.symlink_metadata() {
                Ok(old) if old.is_dir() && kind == FOLDER => return Ok(()),
                Ok(old) if old.is_dir() => fs::remove_dir_all(&path)?,
                Ok(_) => fs::remove_file(&path)?,
                Err(_) => {}
            }
            match kind {
                FOLDER => fs::create_dir(&path),
                LINK => symlink(read_path(content)?, &path),
                _ => {
                    let mode = if kind == EXECUTABLE { 0o755 } else { 0o644 };
                    let mut file = File::options().write(true).create_new(true).mode(mode).open(&path)?;
                    io::copy(content, &mut file).map(drop)
                }
            }
        })
    }

    /// Whether each file under `root` starts with its packed bytes. A write through a
    /// memory map need not change a file's times, so only the bytes can tell.
    pub(super) fn is_unpacked_in(&self, root: &Path) -> bool {
        let mut found = Vec::new();
        let compared = self.each_entry(|kind, path, content| {
            if ![PLAIN, EXECUTABLE].contains(&kind) {
                return Ok(());
            }
            let mut file = File::open(root.join(path))?;
            while let packed @ [_, ..] = content.fill_buf()? {
                found.resize(packed.len(), 0);
                file.read_exact(&mut found)?;
                if found != packed {
                    return Err(io::ErrorKind::InvalidData.into());
                }
                content.consume(found.len());
            }
            Ok(())
        });
        compared.is_ok()
    }

    /// Notes whether a build has baked its folder's path into its files, as `-rpath` does.
    pub(super) fn note_build_folder(mut self, folder: &str) -> io::Result<Self> {
        self.names_folder = self.bytes()?.contains_str(folder).then(|| folder.into());
        Ok(self)
    }

    /// A copy for a worker with another folder, if it needs one. All such paths are equally long.
    pub(super) fn moved_to(&self, folder: &str) -> io::Result<Option<Self>> {
        let Some(old) = self.names_folder.as_ref().filter(|old| *old != folder && old.len() == folder.len())
        else {
            return Ok(None);
        };
        let copy = Self::empty()?;
        (&copy.file).write_all(&self.bytes()?.replace(old, folder))?;
        Ok(Some(copy))
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        ReadAt { file: &self.file, offset: 0 }.read_to_end(&mut bytes).map(|_| bytes)
    }

    /// How much of the clock to pin for the programs in it.
    pub fn pinning(&self) -> Result<ClockPinning, ExecError> {
        let mut pinning = ClockPinning::Nothing;
        self.each_program(|imports| pinning = pinning.max(ClockPinning::for_program(imports)))
            .map(|()| pinning)
    }

    /// The most shortcuts that are safe for the programs in it.
    pub fn safe_shortcuts(&self) -> Result<Shortcuts, ExecError> {
        if !self.bytes().context("read the files of a build")?.contains_str(NEEDED_LIBRARY) {
            return Ok(Shortcuts::Nothing);
        }
        Ok(if self.imports_any(HIDES_THE_COUNT)? { Shortcuts::Terminal } else { Shortcuts::CountBlocks })
    }

    /// Whether any program in it calls one of these functions of a shared library.
    pub fn imports_any(&self, functions: &[&str]) -> Result<bool, ExecError> {
        let mut found = false;
        self.each_program(|imports| found |= imports.iter().any(|name| functions.contains(name)))
            .map(|()| found)
    }

    /// Whether any of its files has one of these words in its first mebibyte.
    #[cfg(target_os = "linux")]
    pub(super) fn mentions_any(&self, words: &[&str]) -> io::Result<bool> {
        let (mut found, mut bytes) = (false, Vec::new());
        self.each_entry(|_, _, content| {
            bytes.clear();
            content.take(1 << 20).read_to_end(&mut bytes)?;
            found |= words.iter().any(|word| bytes.contains_str(word));
            Ok(())
        })?;
        Ok(found)
    }

    /// Whether it has an entry at this relative path.
    pub fn holds(&self, wanted: &str) -> Result<bool, ExecError> {
        let mut found = false;
        let read = self.each_entry(|_, path, _| {
            found |= path == Path::new(wanted.trim_start_matches("./"));
            Ok(())
        });
        read.map(|()| found).context("read the files of a build")
    }

    /// The content of the ordinary file at this relative path. A link is never followed.
    pub fn read(&self, wanted: &Path) -> Result<Option<Vec<u8>>, ExecError> {
        let mut found = None;
        let read = self.each_entry(|kind, path, content| {
            if path == wanted && [PLAIN, EXECUTABLE].contains(&kind) {
                content.read_to_end(found.insert(Vec::new()))?;
            }
            Ok(())
        });
        read.map(|()| found).context("read the files that a program left")
    }

    /// Its ordinary files that are not programs, by their relative paths.
    pub fn plain_files(&self) -> Result<BTreeMap<PathBuf, Vec<u8>>, ExecError> {
        let mut files = BTreeMap::new();
        let read = self.each_entry(|kind, path, content| {
            if kind == PLAIN {
                content.read_to_end(files.entry(path.into()).or_default())?;
            }
            Ok(())
        });
        read.map(|()| files).context("read the files that a program left")
    }

    /// The names of the source files that its programs were compiled from, unless they were stripped of them.
    pub fn source_names(&self) -> Result<BTreeSet<String>, ExecError> {
        let mut found = BTreeSet::new();
        let read = self.each_entry(|kind, _, content| {
            let mut bytes = Vec::new();
            if kind == EXECUTABLE {
                content.read_to_end(&mut bytes)?;
            }
            if let Ok(Some((symbols, names))) =
                ElfBytes::<AnyEndian>::minimal_parse(&bytes).and_then(|elf| elf.symbol_table())
            {
                let files = symbols.iter().filter(|symbol| symbol.st_symtype() == elf::abi::STT_FILE);
                found.extend(files.flat_map(|symbol| names.get(symbol.st_name as usize)).map(String::from));
            }
            Ok(())
        });
        found.remove("");
        read.map(|()| found).context("read the files of a build")
    }

    /// Shows `see` what each executable imports.
    fn each_program(&self, mut see: impl FnMut(&[&str])) -> Result<(), ExecError> {
        let read = self.each_entry(|kind, _, content| {
            let mut bytes = Vec::new();
            if kind == EXECUTABLE {
                content.read_to_end(&mut bytes)?;
            }
            if let Ok(Some((symbols, names))) =
                ElfBytes::<AnyEndian>::minimal_parse(&bytes).and_then(|elf| elf.dynamic_symbol_table())
            {
                let imports = symbols.iter().filter(|symbol| symbol.is_undefined());
                see(&imports.flat_map(|symbol| names.get(symbol.st_name as usize)).collect::<Vec<_>>());
            }
            Ok(())
        });
        read.context("read the files of a build")
    }

    fn each_entry(
        &self,
        mut see: impl FnMut(u8, &Path, &mut dyn BufRead) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut packed = BufReader::with_capacity(32 << 10, ReadAt { file: &self.file, offset: 0 });
        let mut kind = [0];
        while packed.read(&mut kind)? == 1 {
            let (path_length, size) = (read_length(&mut packed)?, read_length(&mut packed)?);
            let path = read_path(&mut packed.by_ref().take(path_length))?;
            let mut content = packed.by_ref().take(size);
            see(kind[0], &path, &mut content)?;
            io::copy(&mut content, &mut io::sink())?;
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

fn read_path(content: &mut dyn BufRead) -> io::Result<PathBuf> {
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes)?;
    Ok(OsStr::from_bytes(&bytes).into())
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
