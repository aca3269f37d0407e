//! Comparing a case's expected files with what a reference or an engine gives.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use unicode_normalization::is_nfc;

use super::expected::{EXIT_FILE, ExtraExpectations, FILES_FOLDER, STDERR_FILE, as_checked_in};
use crate::base::text::{Decoded, decode, has_old_line_ends, normalize_newlines, without_bom};
use crate::suite::{Case, EXPECTED_FILE, TestRecord, YamlFile};

/// All that a reference or an engine gave for one case.
#[derive(PartialEq, Eq)]
pub struct Answer {
    pub stdout: Vec<u8>,
    pub extra: ExtraExpectations,
}

/// An expected file that does not say what it should.
#[derive(Clone)]
pub struct Change {
    pub path: PathBuf,
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

/// The text that an editor shows for a file in an old encoding or with old line ends, if it is one.
fn as_editor_shows(saved: &[u8]) -> Option<Vec<u8>> {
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
        let stdout = self.expected.stdout.as_ref().filter(|_| !self.expected.compare.is_exact())?;
        let extra = &self.expected.extra;
        let mut saved = [stdout].into_iter().chain(&extra.stderr).chain(extra.files.values().flatten());
        saved.find_map(|text| as_editor_shows(text))?;
        let mut answer = Answer { stdout: stdout.clone(), extra: extra.clone() };
        let files = answer.extra.files.values_mut().flatten();
        for text in [&mut answer.stdout].into_iter().chain(&mut answer.extra.stderr).chain(files) {
            if let Some(shown) = as_editor_shows(text) {
                *text = shown;
            }
        }
        Some(answer)
    }

    /// What is easy to miss in the case's files, and would make right programs fail.
    pub fn likely_file_problem(&self) -> Option<&'static str> {
        let expected = self.expected.stdout.as_deref().filter(|_| self.script().is_none())?;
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
        if self.expected.compare.is_exact() && decode(expected).as_bytes() != expected {
            return Some(
                "output is compared byte for byte, and its expected.txt is not plain UTF-8 with LF line ends",
            );
        }
        str::from_utf8(&self.run.input).is_err().then_some("its input.txt is not saved as UTF-8")
    }

    /// How many cases this one stands for in a blessing: 1, or the tests in its group's record after `change`.
    pub fn number_recorded(&self, change: Option<&Change>) -> usize {
        let Some(test) = self.unit_test() else { return 1 };
        let record = match change {
            Some(Change { path, new, .. }) => YamlFile::of(path, &decode(new)).parse(),
            None => TestRecord::read(&test.group.record_path),
        };
        record.map_or(1, |record| record.tests.len())
    }

    /// What must be written for this case to expect `answer`.
    pub fn changes(&self, answer: Answer) -> Vec<Change> {
        let Answer { stdout, extra: ExtraExpectations { stderr, status, files } } = answer;
        let line = |status: Option<u8>| status.map(|status| format!("{status}\n").into_bytes());
        let mut texts = vec![
            (PathBuf::from(EXPECTED_FILE), self.expected.stdout.clone(), Some(stdout)),
            (STDERR_FILE.into(), self.expected.extra.stderr.clone(), stderr),
            (EXIT_FILE.into(), line(self.expected.extra.status), line(status)),
        ];
        for (name, text) in files {
            let old = self.expected.extra.files.get(&name).cloned().flatten();
            texts.push((Path::new(FILES_FOLDER).join(name), old, text));
        }
        let change = |(name, old, new): (PathBuf, Option<Vec<u8>>, Option<Vec<u8>>)| {
            let (path, new) = (self.folder.join(name), new?);
            let plain = |text| as_checked_in(text, &self.expected.compare);
            if old.as_deref().is_some_and(|old| plain(old) == plain(&new)) {
                return None;
            }
            Some(Change { old: old.filter(|_| path.exists()), path, new })
        };
        texts.into_iter().filter_map(change).collect()
    }
}
