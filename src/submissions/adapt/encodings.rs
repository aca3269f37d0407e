//! Saving text again as the tools of this machine expect it: UTF-8, with LF line ends where they matter.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use super::referenced_names::ReferencedNames;
use crate::base::text::{Decoded, has_old_line_ends, normalize_newlines, without_bom};
use crate::submissions::names::{clip_path, has_extension, is_code, is_makefile, is_script};

/// How code asks for a file to be read in an encoding other than UTF-8.
const OLD_ENCODINGS: &[&str] =
    &["latin-1", "latin1", "iso-8859-1", "iso_8859_1", "cp1250", "cp1251", "cp1252", "windows-1252", "gbk"];
/// Some old Windows programs end a file with Ctrl-Z.
const END_OF_FILE: u8 = 0x1a;

impl WorkingCopy<'_> {
    pub(super) fn resave_text(&mut self) {
        let is_program = |path: &&PathBuf| {
            let start = self.bytes(path).get(..8).unwrap_or_default();
            is_code(path) || is_makefile(path) || without_bom(start).starts_with(b"#!")
        };
        for path in self.paths().filter(is_program).cloned().collect::<Vec<_>>() {
            self.recode(&path);
            self.fix_line_ends(&path);
        }
        self.resave_data_files();
    }

    /// On Windows, a program reads a text file in the local encoding, and never sees its carriage returns.
    fn resave_data_files(&mut self) {
        let is_data = |path: &&PathBuf| {
            let bytes = self.bytes(path);
            has_extension(path, &["txt", "csv", "tsv"])
                && !bytes.contains(&0)
                && (bytes.contains_str("\r\n") || !bytes.is_utf8())
        };
        let data: Vec<PathBuf> = self.paths().filter(is_data).cloned().collect();
        if data.is_empty() {
            return;
        }
        let referenced = ReferencedNames::in_code_of(&self.collector.files);
        let states_encoding =
            OLD_ENCODINGS.iter().any(|word| referenced.contains_in_any_case(Path::new(word)));
        for path in data.iter().filter(|path| referenced.contains_in_any_case(path)) {
            if !states_encoding {
                self.recode(path);
            }
            self.replace_crlf(path);
        }
    }

    fn recode(&mut self, path: &Path) {
        let bytes = self.bytes(path);
        let Decoded { text, encoding } = Decoded::from(bytes);
        if text.as_bytes() == bytes || text.contains('\0') || self.has_stated_encoding(path) {
            return;
        }
        let change = match encoding.name() {
            "UTF-8" => "began with a byte order mark, which was left out".into(),
            other => format!("was not saved as UTF-8, and was read as {other}"),
        };
        self.resave(path, text.as_bytes().into(), &change);
    }

    /// Whether the script or the suite tells the tools how to read these bytes.
    fn has_stated_encoding(&self, path: &Path) -> bool {
        let names_another = |line: &[u8], keys: &[&str]| {
            keys.iter().any(|key| line.contains_str(key)) && !line.to_ascii_lowercase().contains_str("utf")
        };
        let mut comments = self.bytes(path).lines().take(2).filter(|line| line.starts_with(b"#"));
        let makefile = self.bytes(Path::new("Makefile")).lines();
        let mut builds = self.suite.builds.iter().map(String::as_bytes).chain(makefile);
        (is_script(path) && comments.any(|line| names_another(line, &["coding:", "coding="])))
            || builds.any(|line| names_another(line, &["-encoding ", "-finput-charset"]))
    }

    /// Compilers take CRLF as it is. Shells, make and the `#!` line do not, and few tools take CR alone.
    fn fix_line_ends(&mut self, path: &Path) {
        if self.bytes(path).contains(&0) {
            let issue = format!("{} holds NUL bytes, so it may not be saved as plain text", clip_path(path));
            return self.portability_issues.push(issue);
        }
        if let Some(rest) = self.bytes(path).strip_suffix(&[END_OF_FILE]) {
            self.resave(path, rest.to_vec(), "ended with Ctrl-Z, which was left out");
        }
        let bytes = self.bytes(path);
        let minds_crlf = bytes.starts_with(b"#!")
            || is_makefile(path)
            || has_extension(path, &["sh", "bash", "mk", "awk"]);
        if has_old_line_ends(bytes) {
            self.resave(path, normalize_newlines(bytes), "had CR line ends, and was read with LF");
        } else if minds_crlf {
            self.replace_crlf(path);
        }
    }

    fn replace_crlf(&mut self, path: &Path) {
        let bytes = self.bytes(path);
        if bytes.contains_str("\r\n") {
            self.resave(path, bytes.replace("\r\n", "\n"), "had Windows line ends, and was read with LF");
        }
    }

    fn resave(&mut self, path: &Path, bytes: Vec<u8>, change: &str) {
        self.rewrite(path, bytes, change);
        self.notes.push(format!("{} {change}", clip_path(path)));
    }
}
