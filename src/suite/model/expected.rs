//! What a case expects beside its standard output, and the files that say so.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use unicode_normalization::is_nfc;

use crate::base::file_set::{Digest, Folder, MAX_BYTES, read_limited};
use crate::base::input_error::InputError;
use crate::base::text::{Decoded, decode, has_old_line_ends, normalize_newlines, quoted, without_bom};
use crate::judge::Compare;
use crate::suite::load::walk::is_hidden;
use crate::suite::{Case, EXPECTED_FILE};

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
    pub fn without_files(asked: &ExtraKeys) -> Self {
        Self {
            stderr: (asked.stderr == Some(true)).then(Vec::new),
            status: (asked.status == Some(true)).then_some(0),
            files: asked.files.iter().map(|name| (name.clone(), None)).collect(),
        }
    }

    pub fn read(
        folder: &Path,
        has: impl Fn(&str) -> bool,
        asked: &ExtraKeys,
        compare: &Compare,
    ) -> Result<Self, InputError> {
        let mut also = Self::without_files(asked);
        if has(STDERR_FILE) && asked.stderr != Some(false) {
            also.stderr = Some(read_expected(&folder.join(STDERR_FILE), compare)?);
        }
        if has(EXIT_FILE) && asked.status != Some(false) {
            let path = folder.join(EXIT_FILE);
            let text = decode(
                &read_limited(&path, MAX_BYTES).map_err(|error| InputError::unreadable(&path, &error))?,
            );
            let cause = format!("expected a status from 0 to 255, found {}", quoted(text.trim()));
            also.status = Some(text.trim().parse().map_err(|_| InputError::at(&path, Some(1), cause))?);
        }
        if has(FILES_FOLDER) {
            let path = folder.join(FILES_FOLDER);
            let is_junk = |name: &Path| {
                is_hidden(name.as_os_str()) && !asked.files.iter().any(|file| file.starts_with(name))
            };
            let found =
                Folder::read(&path, &is_junk).map_err(|error| InputError::new(&path, error.to_string()))?;
            if let Some(odd) =
                found.left_out.first().map(|name| path.join(name)).or(path.is_file().then(|| path.clone()))
            {
                return Err(InputError::new(
                    &odd,
                    format!("{FILES_FOLDER} must be a folder of ordinary files"),
                ));
            }
            also.files.extend(found.files.by_path.into_iter().map(|(name, data)| (name, Some(data.bytes))));
        }
        Ok(also)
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
    let text = read_limited(path, MAX_BYTES).map_err(|error| InputError::unreadable(path, &error))?;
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

/// All that a reference or an engine gave for one case.
#[derive(PartialEq, Eq)]
pub struct Answer {
    pub stdout: Vec<u8>,
    pub also: ExtraExpectations,
}

/// An expected file that does not say what it should.
pub struct Change {
    pub path: PathBuf,
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

/// The text that an editor shows for a file in an old encoding or with old line ends, if it is one.
fn as_shown(saved: &[u8]) -> Option<Vec<u8>> {
    let text = Decoded::from(saved).text;
    if text.contains('\0') {
        return None;
    }
    if has_old_line_ends(text.as_bytes()) {
        return Some(normalize_newlines(text.as_bytes()));
    }
    (text.as_bytes() != &*without_bom(saved)).then(|| text.as_bytes().into())
}

impl Case {
    /// What the expected files say as text, if that differs from their bytes. Nothing tells a file that an
    /// editor saved so from one whose every byte is meant, so a program may match either.
    pub fn expected_as_text(&self) -> Option<Answer> {
        let stdout = self.expected.as_ref().filter(|_| !self.compare.is_exact())?;
        let mut saved =
            [stdout].into_iter().chain(&self.also.stderr).chain(self.also.files.values().flatten());
        saved.find_map(|text| as_shown(text))?;
        let mut answer = Answer { stdout: stdout.clone(), also: self.also.clone() };
        let files = answer.also.files.values_mut().flatten();
        for text in [&mut answer.stdout].into_iter().chain(&mut answer.also.stderr).chain(files) {
            if let Some(shown) = as_shown(text) {
                *text = shown;
            }
        }
        Some(answer)
    }

    /// What is easy to miss in the case's files, and would make right programs fail.
    pub fn likely_slip(&self) -> Option<&'static str> {
        let expected = self.expected.as_deref().filter(|_| self.recording.is_none())?;
        let last_line = expected.lines().next_back().filter(|_| expected.ends_with(b"\n"));
        if last_line.is_some_and(|line| line.trim_ascii().is_empty()) && !expected.trim_ascii().is_empty() {
            return Some("its expected.txt ends with a blank line, which a program must print too");
        }
        if expected.contains(&0) {
            return Some("its expected.txt holds NUL bytes, as UTF-16 without a byte order mark does");
        }
        if expected.contains(&0x1a) || expected.contains_str("\u{a0}") || expected.contains_str("\u{200b}") {
            return Some(
                "its expected.txt holds a character that editors do not show, such as a no-break space",
            );
        }
        if !is_nfc(&decode(expected)) {
            return Some("its expected.txt stores an accent apart from its letter, which few programs do");
        }
        if self.compare.is_exact() && decode(expected).as_bytes() != expected {
            return Some("every byte counts, and its expected.txt is not plain UTF-8 with LF line ends");
        }
        str::from_utf8(&self.input).is_err().then_some("its input.txt is not saved as UTF-8")
    }

    /// What must be written for this case to expect `answer`.
    pub fn changes(&self, answer: Answer) -> Vec<Change> {
        let Answer { stdout, also: ExtraExpectations { stderr, status, files } } = answer;
        let line = |status: Option<u8>| status.map(|status| format!("{status}\n").into_bytes());
        let mut texts = vec![
            (PathBuf::from(EXPECTED_FILE), self.expected.clone(), Some(stdout)),
            (STDERR_FILE.into(), self.also.stderr.clone(), stderr),
            (EXIT_FILE.into(), line(self.also.status), line(status)),
        ];
        texts.extend(files.into_iter().map(|(name, text)| {
            (Path::new(FILES_FOLDER).join(&name), self.also.files.get(&name).cloned().flatten(), text)
        }));
        let change = |(name, old, new): (PathBuf, Option<Vec<u8>>, Option<Vec<u8>>)| {
            let (path, new) = (self.folder.join(name), new?);
            let is_same =
                |old: &Vec<u8>| as_checked_in(old, &self.compare) == as_checked_in(&new, &self.compare);
            (!old.as_ref().is_some_and(is_same)).then(|| Change {
                old: old.filter(|_| path.exists()),
                path,
                new,
            })
        };
        texts.into_iter().filter_map(change).collect()
    }
}
