//! A folder's files, held in memory: a submission, or what a case gives its program.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::input_error::InputError;
use super::text::quoted;

pub const MAX_BYTES: u64 = 64 << 20;
pub const MAX_FILES: usize = 5000;

#[derive(Clone, Debug)]
pub struct FileData {
    pub bytes: Vec<u8>,
    pub executable: bool,
}

impl FileData {
    /// Whether it begins as an ELF file, a Mach-O file, a Java class or a static library does.
    pub fn is_compiled(&self) -> bool {
        let marks: [&[u8]; 4] = [b"\x7fELF", b"!<arch>\n", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
        marks.iter().any(|mark| self.bytes.starts_with(mark))
    }
}

/// Every path is relative.
#[derive(Clone, Debug, Default)]
pub struct FileSet {
    pub by_path: BTreeMap<PathBuf, FileData>,
    /// Folders that must exist even if they hold no file.
    pub folders: BTreeSet<PathBuf>,
}

/// A folder that was read.
#[derive(Default)]
pub struct Folder {
    pub files: FileSet,
    /// Entries that are not files, and links that lead to no file of the folder.
    pub left_out: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it holds more than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it holds more than {MAX_FILES} files")]
    TooMany,
    #[error("cannot read {}: {error}", quoted(path.as_os_str().as_bytes()))]
    Io { path: PathBuf, error: io::Error },
}

/// Whether it is relative and has no `..`. Links are not looked at.
pub fn stays_inside(path: impl AsRef<Path>) -> bool {
    path.as_ref().components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// `name` without any `./`, if it names a file and [`stays_inside`].
pub fn file_inside(name: &str) -> Option<PathBuf> {
    let path: PathBuf = Path::new(name).components().filter(|part| *part != Component::CurDir).collect();
    (stays_inside(&path) && path.file_name().is_some()).then_some(path)
}

/// Capitals count.
pub fn has_exact_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|one| found == *one))
}

/// Reads one of the user's files, of at most [`MAX_BYTES`].
pub fn read_input(path: &Path) -> Result<Vec<u8>, InputError> {
    read_limited(path, MAX_BYTES).map_err(|error| InputError::unreadable(path, &error))
}

/// Reads a regular file, refusing one of more than `limit` bytes before reading it.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        return Err(too_large(limit));
    }
    read_up_to(std::fs::File::open(path)?, metadata.len(), limit)
}

/// Reads a stream of about `size_hint` bytes, refusing it once it passes `limit`.
pub fn read_up_to(stream: impl Read, size_hint: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size_hint as usize);
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

fn too_large(limit: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than the limit of {} MiB", limit >> 20))
}

impl FileData {
    pub fn read(path: &Path, limit: u64) -> Result<Self, ReadError> {
        let read = || {
            let executable = path.metadata()?.permissions().mode() & 0o100 != 0;
            Ok(Self { bytes: read_limited(path, limit)?, executable })
        };
        read().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::FileTooLarge => ReadError::TooLarge,
            _ => ReadError::Io { path: path.file_name().unwrap_or_default().into(), error },
        })
    }
}

impl Folder {
    /// Reads all under `root` but the paths, relative to it, that `skip` names.
    /// A link is followed only to a file that would be read anyway.
    pub fn read(root: &Path, skip: &dyn Fn(&Path) -> bool) -> Result<Self, ReadError> {
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let leads_inside = |link: &Path| {
            let target = link.canonicalize().ok().filter(|target| target.is_file())?;
            let inside = target.strip_prefix(root.canonicalize().ok()?).ok()?;
            Some(!inside.ancestors().any(|path| path != Path::new("") && skip(path)))
        };
        let mut folder = Self::default();
        let mut room = MAX_BYTES;
        let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !skip(&relative(entry.path()))) {
            let entry = entry.map_err(|error| ReadError::Io {
                path: Path::new(".").join(relative(error.path().unwrap_or(root))),
                error: error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")),
            })?;
            let kind = entry.file_type();
            if kind.is_file() || (kind.is_symlink() && leads_inside(entry.path()) == Some(true)) {
                let data = FileData::read(entry.path(), room)?;
                room -= data.bytes.len() as u64;
                folder.files.by_path.insert(relative(entry.path()), data);
            } else if kind.is_dir() {
                folder.files.folders.insert(relative(entry.path()));
            } else {
                folder.left_out.push(relative(entry.path()));
            }
            if folder.files.by_path.len() + folder.files.folders.len() + folder.left_out.len() > MAX_FILES {
                return Err(ReadError::TooMany);
            }
        }
        Ok(folder)
    }
}

impl FileSet {
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>, executable: bool) {
        self.by_path.insert(path.into(), FileData { bytes: bytes.into(), executable });
    }

    pub fn get(&self, path: impl AsRef<Path>) -> Option<&FileData> {
        self.by_path.get(path.as_ref())
    }

    /// Whether any file has one of these.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        self.by_path.keys().any(|path| has_exact_extension(path, extensions))
    }

    /// Feeds every name and content to `digest`.
    pub fn digest_into(&self, digest: &mut Digest) {
        digest.add(self.by_path.len().to_string());
        for (path, data) in &self.by_path {
            digest.add(path.as_os_str().as_bytes()).add(&data.bytes);
        }
    }

    /// The same, with all else that a program could notice: permissions and empty folders.
    pub fn digest_with_modes_into(&self, digest: &mut Digest) {
        self.digest_into(digest);
        digest.add(self.by_path.values().map(|data| u8::from(data.executable)).collect::<Vec<_>>());
        digest.add(format!("{:?}", self.folders));
    }
}

/// A content hash of a list of byte strings.
#[derive(Default)]
pub struct Digest(blake3::Hasher);

impl Digest {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        let part = part.as_ref();
        self.0.update(&(part.len() as u64).to_le_bytes()).update(part);
        self
    }

    pub fn finish(&self) -> String {
        format!("blake3:{}", self.hex())
    }

    pub fn hex(&self) -> String {
        self.0.finalize().to_string()
    }

    /// The start of the hash, as a seed.
    pub fn number(&self) -> u64 {
        let mut bytes = [0; 8];
        self.0.finalize_xof().fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }
}
