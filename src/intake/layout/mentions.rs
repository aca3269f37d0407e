//! The names by which a submission's own code refers to files.

use std::collections::HashSet;
use std::path::Path;

use crate::files::FileSet;
use crate::intake::names::{is_code, is_makefile};

/// More code than this is no student's own.
const MAX_SCANNED_BYTES: usize = 4 << 20;

pub struct Mentions(HashSet<Vec<u8>>);

impl Mentions {
    pub fn in_code_of(files: &FileSet) -> Self {
        let (mut words, mut room) = (HashSet::new(), MAX_SCANNED_BYTES);
        let ends_word =
            |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"._-+".contains(byte);
        for (path, data) in files.by_path.iter().filter(|(path, _)| is_code(path) || is_makefile(path)) {
            let text = &data.bytes[..data.bytes.len().min(room)];
            room -= text.len();
            // A comment at the top of a file often gives its own name.
            let own = path.file_name().unwrap_or_default().as_encoded_bytes();
            let names = text
                .split(ends_word)
                .filter(|word| *word != own && word.iter().any(|byte| b".-".contains(byte)));
            words.extend(names.map(<[u8]>::to_vec));
        }
        Self(words)
    }

    /// Whether the code names this file, or the object that is made of it.
    pub fn include(&self, file: &Path) -> bool {
        let has = |path: &Path| path.file_name().is_some_and(|name| self.0.contains(name.as_encoded_bytes()));
        has(file)
            || (file.extension().is_some_and(|end| end.as_encoded_bytes().starts_with(b"c"))
                && has(&file.with_extension("o")))
    }
}
