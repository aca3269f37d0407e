//! Opening archives in memory, trusting nothing that they say.

mod tar;
mod zip;

use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;

pub use self::zip::Zip;
use super::Unmarkable;
use super::collector::FileCollector;
use super::names::{has_extension, name, parent};
use crate::base::file_set::{FileData, MAX_BYTES, ReadError};

/// How many archives may lie one inside another, not counting the class's own.
pub const MAX_NESTING: usize = 3;
/// The most that the list of members of a student's zip may take up.
const MAX_INDEX_BYTES: u64 = 4 << 20;
const EXTENSIONS: &[&str] =
    &["zip", "tar", "tgz", "gz", "bz2", "tbz2", "xz", "txz", "zst", "7z", "rar", "zipx"];
const OTHER_MARKS: &[&[u8]] = &[b"Rar!\x1a", b"7z\xbc\xaf", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Zip,
    Tar,
    GzippedTar,
    /// One that cannot be opened here.
    Other,
}

/// What is wrong with an archive, in words that follow its name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("has a damaged member, {0} ({1})")]
    DamagedMember(String, String),
    #[error("is encrypted: {0} needs a password")]
    Encrypted(String),
    #[error("packs {0} by a method that cannot be read here; an ordinary zip uses deflate")]
    Method(String),
    #[error("understates the size of {0}")]
    Understated(String),
    #[error("holds {0}, a path that leads outside it")]
    Escapes(String),
    #[error("holds {0}, which is a symbolic link")]
    Link(String),
    #[error("holds {0}, which is neither a file nor a folder")]
    Special(String),
    #[error("holds two members named {0}")]
    Repeated(String),
    #[error("lists too many files")]
    LongIndex,
    #[error("unpacks to more than {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("cannot be taken in")]
    Pile(Unmarkable),
}

impl Fault {
    pub fn of(self, archive: &str) -> Unmarkable {
        match self {
            Self::Pile(why) => why,
            Self::TooLarge(_) => ReadError::TooLarge.into(),
            Self::Repeated(_) => Unmarkable::Unclear(format!("{archive} {self}")),
            _ => Unmarkable::Refused(format!("{archive} {self}")),
        }
    }
}

impl From<Unmarkable> for Fault {
    fn from(why: Unmarkable) -> Self {
        Self::Pile(why)
    }
}

/// Where members go.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub folder: &'a Path,
    /// What their paths start with in a message.
    pub label: &'a Path,
}

impl Target<'_> {
    /// `whole` is the member's name in its archive.
    fn add_link(self, member: &Path, whole: &Path, collector: &mut FileCollector) -> Result<(), Unmarkable> {
        let archive = match self.label == self.folder {
            true => "the download".into(),
            false => format!("the archive {}", name(self.label)),
        };
        collector.add_link(&self.folder.join(member), Fault::Link(name(whole)).of(&archive))
    }

    fn add(self, member: &Path, data: FileData, collector: &mut FileCollector) -> Result<(), Unmarkable> {
        collector.add(&self.folder.join(member), self.label.join(member).components().as_path(), data)
    }
}

pub fn is_named_like_one(path: &Path) -> bool {
    has_extension(path, EXTENSIONS)
}

/// The content decides, since names lie. But a `.docx` or `.jar` is no archive here, though it is a zip.
pub fn kind(path: &Path, bytes: &[u8]) -> Option<Kind> {
    let is_named = is_named_like_one(path);
    if !is_named && path.extension().is_some() {
        return None;
    }
    let is_tar = |bytes: &[u8]| bytes.get(257..262) == Some(b"ustar");
    if bytes.starts_with(b"PK\x03\x04") {
        Some(Kind::Zip)
    } else if is_tar(bytes) {
        Some(Kind::Tar)
    } else if bytes.starts_with(b"\x1f\x8b") {
        let mut start = [0; 512];
        let holds_tar = MultiGzDecoder::new(bytes).read_exact(&mut start).is_ok() && is_tar(&start);
        Some(if holds_tar || says_tar(path) { Kind::GzippedTar } else { Kind::Other })
    } else if !is_named {
        None
    } else if OTHER_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        Some(Kind::Other)
    } else if has_extension(path, &["zip"]) {
        Some(Kind::Zip)
    } else {
        Some(if says_tar(path) && has_extension(path, &["tar", "tgz", "gz"]) {
            Kind::Tar
        } else {
            Kind::Other
        })
    }
}

fn says_tar(path: &Path) -> bool {
    has_extension(path, &["tar", "tgz"]) || has_extension(&path.with_extension(""), &["tar"])
}

/// Adds the members of the archive at `path` to the folder that it lies in.
pub fn open(path: &Path, kind: Kind, bytes: &[u8], collector: &mut FileCollector) -> Result<(), Unmarkable> {
    let into = Target { folder: parent(path), label: path };
    let opened = match kind {
        Kind::Zip => Zip::open(Cursor::new(bytes), MAX_INDEX_BYTES).and_then(|zip| {
            let mut members = zip.names().enumerate();
            members.try_for_each(|(index, name)| {
                zip.unpack(&mut Cursor::new(bytes), index, &name, into, collector)
            })
        }),
        Kind::Tar => tar::unpack(bytes, into, collector),
        Kind::GzippedTar => tar::unpack(MultiGzDecoder::new(bytes), into, collector),
        Kind::Other => return Err(cannot_open(path)),
    };
    opened.map_err(|fault| fault.of(&format!("the archive {}", name(path))))
}

pub fn cannot_open(path: &Path) -> Unmarkable {
    Unmarkable::Refused(format!(
        "the archive {} is of a kind that cannot be opened here; unpack it, or ask for a zip, tar or tar.gz",
        name(path)
    ))
}

/// Whether a member's name begins at a root, a drive or the folder above.
pub fn starts_outside(name: &str) -> bool {
    let has_drive = matches!(name.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    let first = Path::new(name).components().find(|part| *part != Component::CurDir);
    name != "/" && (has_drive || matches!(first, Some(Component::RootDir | Component::ParentDir)))
}

/// A member's name as a path below the archive, if it stays there.
fn inside(member: &Path) -> Option<PathBuf> {
    let escapes = starts_outside(&member.to_string_lossy())
        || member.components().any(|part| part == Component::ParentDir);
    (!escapes).then(|| member.components().filter(|part| matches!(part, Component::Normal(_))).collect())
}

/// Reads a member that claims `size` bytes, stopping as soon as it proves longer.
fn content(stream: impl Read, member: &Path, size: u64, limit: u64) -> Result<Vec<u8>, Fault> {
    if size > limit {
        return Err(Fault::TooLarge(limit.max(MAX_BYTES)));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let read = stream.take(size + 1).read_to_end(&mut bytes);
    match read {
        _ if bytes.len() as u64 > size => Err(Fault::Understated(name(member))),
        // The `zip` crate may notice first.
        Err(error) if error.to_string().contains("larger than its declared") => {
            Err(Fault::Understated(name(member)))
        }
        Err(error) => Err(Fault::DamagedMember(name(member), words(error))),
        Ok(length) if (length as u64) < size => {
            Err(Fault::DamagedMember(name(member), "it is cut short".into()))
        }
        Ok(_) => Ok(bytes),
    }
}

/// A library's complaint, which may quote the archive.
fn words(error: impl ToString) -> String {
    crate::base::text::clip(error.to_string().to_lowercase(), 100)
}
