//! Zips: a student's, or the class's own.

use std::collections::HashSet;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use zip::CompressionMethod::{Deflate64, Deflated, Stored};
use zip::ZipArchive;
use zip::read::{ZipArchiveMetadata, ZipFileEntry, ZipReadOptions};
use zip::result::ZipError;

use super::member::{ArchiveError, Destination, library_message, path_inside, read_content};
use crate::base::file_set::FileData;
use crate::submissions::collector::FileCollector;
use crate::submissions::names::clip_path;

/// The index of a zip. Any number of readers can share it.
pub struct Zip {
    index: Arc<ZipArchiveMetadata>,
    /// Where the records are that repeat an earlier one's name, and so hide it.
    repeats: HashSet<u64>,
}

impl Zip {
    /// Reads the list of members, which may take up `limit` bytes.
    pub fn open(reader: impl Read + Seek, limit: u64) -> Result<Self, ArchiveError> {
        let mut reader = LimitedReader { reader, left: limit };
        let opened = ZipArchive::new(&mut reader).and_then(|zip| match zip.offset() {
            0 => Ok((zip.metadata(), zip.central_directory_start())),
            // In a zip that was cut short, the last index to be found is that of a zip inside it.
            _ => Err(ZipError::FileNotFound),
        });
        let (index, start) = opened.map_err(|error| match error {
            _ if reader.left == 0 => ArchiveError::LongIndex,
            ZipError::UnsupportedArchive(_) => ArchiveError::Damaged(library_message(error)),
            _ => ArchiveError::Damaged(
                "its list of files is missing or broken, as when a copy is cut short".into(),
            ),
        })?;
        let repeats = match index.has_duplicate_names() {
            true => repeats(&mut reader.reader, start)
                .map_err(|error| ArchiveError::Damaged(library_message(error)))?,
            false => HashSet::new(),
        };
        Ok(Self { index, repeats })
    }

    /// In order of index. What is not UTF-8 is read as CP437, and Windows's backslashes become slashes.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.index.len())
            .map(|index| self.index.entry(index).map(|entry| name_of(&entry)).unwrap_or_default())
    }

    pub fn bytes(
        &self,
        reader: &mut (impl Read + Seek),
        index: usize,
        limit: u64,
    ) -> Result<Vec<u8>, ArchiveError> {
        let entry = self.entry(index)?;
        let (member, size) = (name_of(&entry), entry.size());
        if entry.is_symlink() {
            return Err(ArchiveError::Link(clip_path(member)));
        } else if entry.encrypted() {
            return Err(ArchiveError::Encrypted(clip_path(member)));
        } else if ![Stored, Deflated, Deflate64].contains(&entry.compression()) {
            return Err(ArchiveError::Method(clip_path(member)));
        } else if self.repeats.contains(&entry.central_header_start()) {
            return Err(ArchiveError::Repeated(clip_path(member)));
        }
        let stream = entry
            .with_reader(reader, ZipReadOptions::new())
            .map_err(|error| ArchiveError::DamagedMember(clip_path(&member), library_message(error)))?;
        read_content(stream, Path::new(&member), size, limit)
    }

    /// Adds one member to `collector`, under the name `rest`.
    pub fn unpack(
        &self,
        reader: &mut (impl Read + Seek),
        index: usize,
        rest: &str,
        into: Destination,
        collector: &mut FileCollector,
    ) -> Result<(), ArchiveError> {
        let entry = self.entry(index)?;
        let whole = name_of(&entry);
        let path = path_inside(Path::new(&whole)).and(path_inside(Path::new(rest)));
        let path = path.ok_or_else(|| ArchiveError::Escapes(clip_path(&whole)))?;
        if !collector.admits(&into.folder.join(&path)) {
            return Ok(());
        }
        if entry.is_symlink() {
            return Ok(into.add_link(&path, Path::new(&whole), collector)?);
        }
        let mode = entry.unix_mode().unwrap_or(0);
        if whole.ends_with('/') || (mode & 0o170_000 == 0o040_000 && entry.size() == 0) {
            return Ok(collector.add_folder(&into.folder.join(path))?);
        }
        let data =
            FileData { bytes: self.bytes(reader, index, collector.room())?, executable: mode & 0o100 != 0 };
        Ok(into.add(&path, data, collector)?)
    }

    fn entry(&self, index: usize) -> Result<ZipFileEntry<'_>, ArchiveError> {
        self.index.entry(index).map_err(|error| ArchiveError::Damaged(library_message(error)))
    }
}

fn name_of(entry: &ZipFileEntry) -> String {
    entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw())).replace('\\', "/")
}

/// The `zip` crate keeps the last of the members that share a name, and does not say which those were.
fn repeats(reader: &mut (impl Read + Seek), mut position: u64) -> io::Result<HashSet<u64>> {
    let (mut seen, mut repeats) = (HashSet::new(), HashSet::new());
    let mut record = [0; 46];
    reader.seek(SeekFrom::Start(position))?;
    while reader.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let mut name = vec![0; length(28).into()];
        reader.read_exact(&mut name)?;
        repeats.extend((!seen.insert(name)).then_some(position));
        position = reader.seek(SeekFrom::Current(i64::from(length(30)) + i64::from(length(32))))?;
    }
    Ok(repeats)
}

/// Runs dry after `left` bytes, which bounds the memory that an index can claim.
struct LimitedReader<R> {
    reader: R,
    left: u64,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&mut self.reader).take(self.left).read(buffer)?;
        self.left -= length as u64;
        Ok(length)
    }
}

impl<R: Seek> Seek for LimitedReader<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}
