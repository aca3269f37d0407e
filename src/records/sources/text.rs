//! The part of a submission that a person can read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::file_set::{Digest, FileSet};
use crate::base::text::{decode, escape_control};
use crate::source::racket_text;
use crate::submissions::{is_code, is_makefile};

const MOST_FILE_BYTES: usize = 512 << 10;
const MOST_LINES: usize = 20_000;
/// For one submission.
const MOST_BYTES: usize = 2 << 20;
/// For all its files that are not code, which are mostly data.
const MOST_OTHER_BYTES: usize = 256 << 10;
const MOST_FILES: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub struct Sources {
    /// The files that the suite asks for, then other code, then other text.
    pub files: Vec<SourceText>,
    /// The names of those that are not text, or are past the limits.
    pub left_out: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SourceText {
    /// It is safe to print, and is never opened.
    pub path: String,
    /// With LF line ends.
    pub text: String,
}

impl Sources {
    /// `required` are the suite's `files`.
    pub fn of(files: &FileSet, required: &[PathBuf]) -> Self {
        let is_work =
            |path: &Path| required.iter().any(|own| own == path) || is_code(path) || is_makefile(path);
        let mut files: Vec<_> = files.by_path.iter().collect();
        files.sort_by_cached_key(|(path, _)| {
            let place = required.iter().position(|own| own == *path).unwrap_or(usize::MAX);
            (place, !is_work(path), path.iter().count())
        });
        let (mut sources, mut room) = (Self::default(), MOST_BYTES);
        for (path, data) in files {
            if !is_work(path) {
                room = room.min(MOST_OTHER_BYTES);
            }
            // DrRacket saves a file that has pictures in a format of its own.
            let is_racket = path.extension().is_some_and(|end| end == "rkt");
            let code = if is_racket { racket_text(&data.bytes) } else { None };
            let bytes: &[u8] = code.as_ref().map_or(&data.bytes[..], |code| code.as_bytes());
            let fits = bytes.len() <= room.min(MOST_FILE_BYTES) && sources.files.len() < MOST_FILES;
            let path = escape_control(path.as_os_str().as_encoded_bytes());
            match fits.then(|| text_of(bytes)).flatten() {
                Some(text) => {
                    room -= bytes.len();
                    sources.files.push(SourceText { path, text });
                }
                None => sources.left_out.push(path),
            }
        }
        sources
    }

    pub fn file(&self, path: &str) -> Option<&SourceText> {
        self.files.iter().find(|file| file.path == path)
    }
}

impl SourceText {
    pub fn hash(&self) -> String {
        Digest::default().add(&self.text).hex()[..16].into()
    }

    /// Stands for this very file in a request, and tells nothing of its name.
    pub fn key(&self) -> String {
        Digest::default().add(&self.path).add(&self.text).hex()[..16].into()
    }
}

fn text_of(bytes: &[u8]) -> Option<String> {
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    if (bytes.contains(&0) && !is_utf16) || bytes.starts_with(b"%PDF-") {
        return None;
    }
    // Guessing an encoding is slow, and few files need it.
    let text = match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\r') => text.trim_start_matches('\u{feff}').into(),
        _ => decode(bytes),
    };
    (text.lines().count() <= MOST_LINES).then_some(text)
}
