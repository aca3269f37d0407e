//! Remembering which version of the reference wrote the expected files.

use std::path::{Path, PathBuf};

use crate::base::file_set::{Digest, read_limited};
use crate::base::input_error::InputError;
use crate::base::text::{decode, normalize_newlines};
use crate::suite::{StaffFiles, Suite, is_hidden, is_source};

const BLESSED_FILE: &str = ".blessed";

impl Suite {
    /// The file that `bless` writes once every case is up to date, and its text, unless it says that already.
    pub fn updated_blessed_file(&self) -> Option<(PathBuf, String)> {
        let hash = self.reference_hash()?;
        (self.blessed_hash().as_ref() != Some(&hash)).then(|| (self.root.join(BLESSED_FILE), hash + "\n"))
    }

    pub fn warning_of_changed_reference(&self) -> Option<InputError> {
        let path = self.reference()?;
        let cause = "the reference has changed since the expected files were written; run `playmark bless`";
        (self.blessed_hash()? != self.reference_hash()?).then(|| InputError::new(path, cause))
    }

    fn blessed_hash(&self) -> Option<String> {
        Some(decode(&read_limited(&self.root.join(BLESSED_FILE), 1024).ok()?).trim().into())
    }

    /// Of its source code, or of all its files if the language is not known. Line ends do not count.
    fn reference_hash(&self) -> Option<String> {
        let path = self.reference()?;
        let files = StaffFiles::read(path).ok()?.files.by_path;
        let has_sources = files.keys().any(|path| is_source(path));
        let counts = |path: &Path| !path.iter().any(is_hidden) && (is_source(path) || !has_sources);
        let mut digest = Digest::default();
        for (path, data) in files.iter().filter(|(path, data)| counts(path) && !data.is_compiled()) {
            digest.add(path.as_os_str().as_encoded_bytes()).add(normalize_newlines(&data.bytes));
        }
        Some(digest.finish())
    }
}
