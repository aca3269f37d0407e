//! Reading one member of any archive, and what can go wrong with it.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::base::file_set::{FileData, MAX_BYTES, ReadError};
use crate::submissions::Unmarkable;
use crate::submissions::collector::FileCollector;
use crate::submissions::names::clip_path;

/// What is wrong with an archive, in words that follow its name.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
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
    #[error(transparent)]
    NotCollected(#[from] Unmarkable),
}

impl ArchiveError {
    pub fn of(self, archive: &str) -> Unmarkable {
        match self {
            Self::NotCollected(why) => why,
            Self::TooLarge(_) => ReadError::TooLarge.into(),
            Self::Repeated(_) => Unmarkable::Unclear(format!("{archive} {self}")),
            _ => Unmarkable::Refused(format!("{archive} {self}")),
        }
    }
}

/// Where members go.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub folder: &'a Path,
    /// What their paths start with in a message.
    pub label: &'a Path,
}

impl Destination<'_> {
    /// `whole` is the member's name in its archive.
    pub fn add_link(
        self,
        member: &Path,
        whole: &Path,
        collector: &mut FileCollector,
    ) -> Result<(), Unmarkable> {
        let archive = match self.label == self.folder {
            true => "the download".into(),
            false => format!("the archive {}", clip_path(self.label)),
        };
        collector.add_link(&self.folder.join(member), ArchiveError::Link(clip_path(whole)).of(&archive))
    }

    pub fn add(self, member: &Path, data: FileData, collector: &mut FileCollector) -> Result<(), Unmarkable> {
        collector.add(&self.folder.join(member), self.label.join(member).components().as_path(), data)
    }
}

/// Whether a member's name begins at a root, a drive or the folder above.
pub fn starts_outside(name: &str) -> bool {
    let has_drive = matches!(name.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    let first = Path::new(name).components().find(|part| *part != Component::CurDir);
    name != "/" && (has_drive || matches!(first, Some(Component::RootDir | Component::ParentDir)))
}

/// A member's name as a path below the archive, if it stays there.
pub fn path_inside(member: &Path) -> Option<PathBuf> {
    let escapes = starts_outside(&member.to_string_lossy())
        || member.components().any(|part| part == Component::ParentDir);
    (!escapes).then(|| member.components().filter(|part| matches!(part, Component::Normal(_))).collect())
}

/// Reads a member that claims `size` bytes, stopping as soon as it proves longer.
pub fn read_content(
    stream: impl Read,
    member: &Path,
    size: u64,
    limit: u64,
) -> Result<Vec<u8>, ArchiveError> {
    if size > limit {
        return Err(ArchiveError::TooLarge(limit.max(MAX_BYTES)));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let read = stream.take(size + 1).read_to_end(&mut bytes);
    match read {
        _ if bytes.len() as u64 > size => Err(ArchiveError::Understated(clip_path(member))),
        // The `zip` crate may notice first.
        Err(error) if error.to_string().contains("larger than its declared") => {
            Err(ArchiveError::Understated(clip_path(member)))
        }
        Err(error) => Err(ArchiveError::DamagedMember(clip_path(member), library_message(error))),
        Ok(length) if (length as u64) < size => {
            Err(ArchiveError::DamagedMember(clip_path(member), "it is cut short".into()))
        }
        Ok(_) => Ok(bytes),
    }
}

/// A library's complaint, which may quote the archive.
pub fn library_message(error: impl ToString) -> String {
    crate::base::text::clip(error.to_string().to_lowercase(), 100)
}
