//! Opening archives in memory, trusting nothing that they say.

mod member;
mod tar;
mod zip;

use std::io::{Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

pub use self::member::{ArchiveError, Destination, starts_outside};
pub use self::zip::Zip;
use super::Unmarkable;
use super::collector::FileCollector;
use super::names::{clip_path, has_extension, parent};

/// How many archives may lie one inside another, not counting the class's own.
pub const MAX_NESTING: usize = 3;
/// The most that the list of members of a student's zip may take up.
const MAX_INDEX_BYTES: u64 = 4 << 20;
const EXTENSIONS: &[&str] =
    &["zip", "tar", "tgz", "gz", "bz2", "tbz2", "xz", "txz", "zst", "7z", "rar", "zipx"];
const OTHER_MARKS: &[&[u8]] = &[b"Rar!\x1a", b"7z\xbc\xaf", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArchiveKind {
    Zip,
    Tar,
    GzippedTar,
    /// One that cannot be opened here.
    Other,
}

pub fn is_named_like_one(path: &Path) -> bool {
    has_extension(path, EXTENSIONS)
}

/// The content decides, since names lie. But a `.docx` or `.jar` is no archive here, though it is a zip.
pub fn kind(path: &Path, bytes: &[u8]) -> Option<ArchiveKind> {
    let is_named = is_named_like_one(path);
    if !is_named && path.extension().is_some() {
        return None;
    }
    let is_tar = |bytes: &[u8]| bytes.get(257..262) == Some(b"ustar");
    if bytes.starts_with(b"PK\x03\x04") {
        Some(ArchiveKind::Zip)
    } else if is_tar(bytes) {
        Some(ArchiveKind::Tar)
    } else if bytes.starts_with(b"\x1f\x8b") {
        let mut start = [0; 512];
        let holds_tar = MultiGzDecoder::new(bytes).read_exact(&mut start).is_ok() && is_tar(&start);
        Some(if holds_tar || says_tar(path) { ArchiveKind::GzippedTar } else { ArchiveKind::Other })
    } else if !is_named {
        None
    } else if OTHER_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        Some(ArchiveKind::Other)
    } else if has_extension(path, &["zip"]) {
        Some(ArchiveKind::Zip)
    } else {
        let is_tar = says_tar(path) && has_extension(path, &["tar", "tgz", "gz"]);
        Some(if is_tar { ArchiveKind::Tar } else { ArchiveKind::Other })
    }
}

fn says_tar(path: &Path) -> bool {
    has_extension(path, &["tar", "tgz"]) || has_extension(&path.with_extension(""), &["tar"])
}

/// Adds the members of the archive at `path` to the folder that it lies in.
pub fn open(
    path: &Path,
    kind: ArchiveKind,
    bytes: &[u8],
    collector: &mut FileCollector,
) -> Result<(), Unmarkable> {
    open_into(parent(path), path, kind, bytes, collector)
}

pub fn open_into(
    folder: &Path,
    path: &Path,
    kind: ArchiveKind,
    bytes: &[u8],
    collector: &mut FileCollector,
) -> Result<(), Unmarkable> {
    let into = Destination { folder, label: path };
    let opened = match kind {
        ArchiveKind::Zip => Zip::open(Cursor::new(bytes), MAX_INDEX_BYTES).and_then(|zip| {
            let mut members = zip.names().enumerate();
            members.try_for_each(|(index, name)| {
                zip.unpack(&mut Cursor::new(bytes), index, &name, into, collector)
            })
        }),
        ArchiveKind::Tar => tar::unpack(bytes, into, collector),
        ArchiveKind::GzippedTar => tar::unpack(MultiGzDecoder::new(bytes), into, collector),
        ArchiveKind::Other => return Err(cannot_open(path)),
    };
    opened.map_err(|error| error.of(&format!("the archive {}", clip_path(path))))
}

pub fn cannot_open(path: &Path) -> Unmarkable {
    Unmarkable::Refused(format!(
        "the archive {} is of a kind that cannot be opened here; unpack it, or ask for a zip, tar or tar.gz",
        clip_path(path)
    ))
}
