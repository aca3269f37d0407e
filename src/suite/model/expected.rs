//! What a case expects beside its standard output, and the files that say so.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::base::file_set::{Digest, Folder, read_input};
use crate::base::input_error::InputError;
use crate::base::text::{decode, quoted, without_bom};
use crate::judge::Compare;
use crate::suite::load::walk::is_hidden;

pub const STDERR_FILE: &str = "expected-stderr.txt";
pub const EXIT_FILE: &str = "expected-exit.txt";
pub const FILES_FOLDER: &str = "expected-files";

#[derive(Clone, Default, PartialEq, Eq)]
pub struct ExtraExpectations {
    /// Present if standard error is compared.
    pub stderr: Option<Vec<u8>>,
    /// Present if the exit status is one that `bless` records.
    pub status: Option<u8>,
    /// The files that the program must leave. One has no content until it is blessed.
    pub files: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

/// What a suite's and a case's keys ask for. `None` leaves it to whether the file is there.
pub struct ExtraKeys<'a> {
    pub stderr: Option<bool>,
    pub status: Option<bool>,
    pub files: &'a [PathBuf],
}

impl ExtraExpectations {
    /// What holds for a case with none of the files.
    pub fn without_files(requested: &ExtraKeys) -> Self {
        Self {
            stderr: (requested.stderr == Some(true)).then(Vec::new),
            status: (requested.status == Some(true)).then_some(0),
            files: requested.files.iter().map(|name| (name.clone(), None)).collect(),
        }
    }

    pub fn read(
        folder: &Path,
        has: impl Fn(&str) -> bool,
        requested: &ExtraKeys,
        compare: &Compare,
    ) -> Result<Self, InputError> {
        let mut extra = Self::without_files(requested);
        if has(STDERR_FILE) && requested.stderr != Some(false) {
            extra.stderr = Some(read_expected(&folder.join(STDERR_FILE), compare)?);
        }
        if has(EXIT_FILE) && requested.status != Some(false) {
            let path = folder.join(EXIT_FILE);
            let text = decode(&read_input(&path)?);
            let cause = format!("expected a status from 0 to 255, found {}", quoted(text.trim()));
            extra.status = Some(text.trim().parse().map_err(|_| InputError::at(&path, Some(1), cause))?);
        }
        if has(FILES_FOLDER) {
            let path = folder.join(FILES_FOLDER);
            let is_junk = |name: &Path| {
                is_hidden(name.as_os_str()) && !requested.files.iter().any(|file| file.starts_with(name))
            };
            let found =
                Folder::read(&path, &is_junk).map_err(|error| InputError::new(&path, error.to_string()))?;
            if let Some(odd) =
                found.left_out.first().map(|name| path.join(name)).or(path.is_file().then(|| path.clone()))
            {
                let cause = format!("{FILES_FOLDER} must be a folder of ordinary files");
                return Err(InputError::new(&odd, cause));
            }
            extra.files.extend(found.files.by_path.into_iter().map(|(name, data)| (name, Some(data.bytes))));
        }
        Ok(extra)
    }

    /// `form` gives each text as it is to be hashed.
    pub fn digest_into(&self, digest: &mut Digest, form: impl Fn(&[u8]) -> Cow<[u8]>) {
        digest.add(format!("{:?}", (self.stderr.is_some(), self.status, self.files.keys())));
        for text in self.stderr.iter().chain(self.files.values().flatten()) {
            digest.add(form(text));
        }
    }
}

pub fn read_expected(path: &Path, compare: &Compare) -> Result<Vec<u8>, InputError> {
    let text = read_input(path)?;
    // PowerShell saves redirected output as UTF-16.
    Ok(match without_bom(&text) {
        Cow::Owned(converted) if !compare.is_exact() => converted,
        _ => text,
    })
}

/// Text without what a checkout or an editor may have added, unless every byte counts.
pub fn as_checked_in<'a>(text: &'a [u8], compare: &Compare) -> Cow<'a, [u8]> {
    if compare.is_exact() {
        return Cow::Borrowed(text);
    }
    let text = without_bom(text);
    if text.contains(&b'\r') { Cow::Owned(text.replace("\r\n", "\n")) } else { text }
}
