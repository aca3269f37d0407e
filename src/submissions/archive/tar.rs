//! Tar files, read as a stream.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tar::{Archive, Entry, EntryType};

use super::member::{ArchiveError, Destination, library_message, path_inside, read_content};
use crate::base::file_set::{FileData, MAX_BYTES};
use crate::submissions::collector::FileCollector;
use crate::submissions::names::{clip_path, composed};

/// Headers, padding and members that are passed over must be unpacked too.
const MAX_STREAM_BYTES: u64 = 2 * MAX_BYTES;

pub fn unpack(
    stream: impl Read,
    into: Destination,
    collector: &mut FileCollector,
) -> Result<(), ArchiveError> {
    let allowed = MAX_STREAM_BYTES.saturating_sub(collector.streamed);
    let mut stream = stream.take(allowed);
    // Only at its very end does gzip check what it gave.
    let read = members(&mut stream, into, collector)
        .and_then(|()| io::copy(&mut stream, &mut io::sink()).map_err(damaged));
    collector.streamed += allowed - stream.limit();
    if stream.limit() == 0 { Err(ArchiveError::TooLarge(MAX_BYTES)) } else { read.map(drop) }
}

fn members(stream: impl Read, into: Destination, collector: &mut FileCollector) -> Result<(), ArchiveError> {
    for entry in Archive::new(stream).entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let whole = entry.path().map_err(damaged)?.into_owned();
        let kind = entry.header().entry_type();
        // `git archive` starts with a header that is no member.
        if kind == EntryType::XGlobalHeader {
            continue;
        }
        let path = path_inside(&whole).ok_or_else(|| ArchiveError::Escapes(clip_path(&whole)))?;
        if !collector.admits(&path) {
            continue;
        }
        let bytes = match kind {
            EntryType::Directory => {
                collector.add_folder(&into.folder.join(path))?;
                continue;
            }
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                let size = entry.size();
                read_content(&mut entry, &whole, size, collector.room())?
            }
            // tar stores a file that it was given twice as a hard link to the first.
            EntryType::Link => linked(&entry, into.folder)
                .and_then(|first| collector.files.get(first))
                .map(|data| data.bytes.clone())
                .ok_or_else(|| ArchiveError::Special(clip_path(&whole)))?,
            EntryType::Symlink => {
                into.add_link(&path, &whole, collector)?;
                continue;
            }
            _ => return Err(ArchiveError::Special(clip_path(&whole))),
        };
        let executable = entry.header().mode().is_ok_and(|mode| mode & 0o100 != 0);
        into.add(&path, FileData { bytes, executable }, collector)?;
    }
    Ok(())
}

fn linked(entry: &Entry<impl Read>, folder: &Path) -> Option<PathBuf> {
    Some(composed(&folder.join(path_inside(&entry.link_name().ok()??)?)))
}

fn damaged(error: io::Error) -> ArchiveError {
    ArchiveError::Damaged(library_message(error))
}
