//! Staff's own files: a checker's source, and those that are supplied to every submission.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::base::file_set::{Digest, FileData, FileSet, Folder, MAX_BYTES, ReadError};
use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;
use crate::suite::load::walk::is_hidden;

#[derive(Default)]
pub struct StaffFiles {
    pub files: FileSet,
    pub hash: String,
}

impl StaffFiles {
    /// A folder's files, or one file under its own name.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let mut files = FileSet::default();
        if path.is_dir() {
            let folder = Folder::read(path, &is_clutter)?;
            files = folder.files;
            for link in folder.left_out {
                files.by_path.insert(link.clone(), FileData::read(&path.join(link), MAX_BYTES)?);
            }
        } else {
            let name = path.file_name().unwrap_or_default();
            files.by_path.insert(name.into(), FileData::read(path, MAX_BYTES)?);
        }
        // A script that came through a download has lost its permission to run.
        files.by_path.values_mut().for_each(|data| data.executable |= data.bytes.starts_with(b"#!"));
        let mut digest = Digest::default();
        files.digest_with_modes_into(&mut digest);
        Ok(Self { files, hash: digest.finish() })
    }

    pub fn named(root: &Path, name: &str) -> Result<Self, InvalidValue> {
        let path = root.join(name);
        let real =
            path.canonicalize().map_err(|_| format!("there is no {} beside suite.yaml", quoted(name)))?;
        if root.canonicalize().is_ok_and(|root| root.starts_with(real)) {
            let cause =
                format!("{} holds the whole suite; give these files a folder of their own", quoted(name));
            return Err(cause.into());
        }
        Self::read(&path).map_err(|error| format!("{}: {error}", quoted(name)).into())
    }
}

/// Copies a file or folder into another suite. Links are followed, and a file that is there already stays.
pub fn copy_staff_files(from: &Path, to: &Path) -> io::Result<()> {
    let entries = WalkDir::new(from).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path())) {
        let entry = entry?;
        let target: PathBuf =
            to.iter().chain(entry.path().strip_prefix(from).map_err(io::Error::other)?).collect();
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if target.symlink_metadata().is_err() {
            fs::create_dir_all(target.parent().unwrap_or(to))?;
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}

/// What editors, file managers and version control leave about. Other dotted files, such as a linter's settings, are meant.
fn is_clutter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        [".git", ".DS_Store", "__pycache__"].iter().any(|clutter| name == *clutter)
            || (is_hidden(name) && !name.as_encoded_bytes().starts_with(b"."))
    })
}
