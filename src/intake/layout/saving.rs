//! Saving text again as the tools of this machine expect it: UTF-8, with LF line ends where they matter.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::Layout;
use super::mentions::Mentions;
use crate::intake::names::{has_extension, is_code, is_makefile, is_script, name};
use crate::text::{Decoded, tidy, without_bom};

const BOM: &[u8] = b"\xef\xbb\xbf";
/// Some old Windows programs end a file with Ctrl-Z.
const END_OF_FILE: u8 = 0x1a;

impl Layout<'_> {
    pub(super) fn resave_text(&mut self) {
        let is_program = |path: &&PathBuf| {
            let start = self.bytes(path).get(..8).unwrap_or_default();
            is_code(path) || is_makefile(path) || without_bom(start).starts_with(b"#!")
        };
        for path in self.paths().filter(is_program).cloned().collect::<Vec<_>>() {
            self.recode(&path);
            self.mend_line_ends(&path);
        }
        // On Windows, a program that reads a text file never sees its carriage returns.
        let is_data = |path: &&PathBuf| {
            let bytes = self.bytes(path);
            has_extension(path, &["txt", "csv", "tsv"]) && bytes.contains_str("\r\n") && !bytes.contains(&0)
        };
        let data: Vec<PathBuf> = self.paths().filter(is_data).cloned().collect();
        if data.is_empty() {
            return;
        }
        let mentions = Mentions::in_code_of(&self.pile.files);
        for path in data.iter().filter(|path| mentions.include_in_any_case(path)) {
            self.resave(
                path,
                self.bytes(path).replace("\r\n", "\n"),
                "had Windows line ends, and was read with LF",
            );
        }
    }

    fn recode(&mut self, path: &Path) {
        let bytes = self.bytes(path);
        if let Some(rest) = bytes.strip_prefix(BOM) {
            return self.resave(path, rest.to_vec(), "began with a byte order mark, which was left out");
        }
        if bytes.is_utf8() {
            return;
        }
        if let Cow::Owned(text) = without_bom(bytes) {
            return self.resave(path, text, "was saved as UTF-16, and was read as such");
        }
        if bytes.contains(&0) || self.has_stated_encoding(path) {
            return;
        }
        // Converting the whole file would spoil the lines that are right already.
        if bytes.lines().any(|line| !line.is_ascii() && line.is_utf8()) {
            return self.doubts.push(format!("{} mixes UTF-8 with another encoding", name(path)));
        }
        let Decoded { text, encoding } = Decoded::from(bytes);
        let change = format!("was not saved as UTF-8, and was read as {}", encoding.name());
        self.resave(path, text.into_owned().into_bytes(), &change);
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
    fn mend_line_ends(&mut self, path: &Path) {
        if self.bytes(path).contains(&0) {
            return self
                .doubts
                .push(format!("{} holds NUL bytes, so it may not be saved as plain text", name(path)));
        }
        if let Some(rest) = self.bytes(path).strip_suffix(&[END_OF_FILE]) {
            self.resave(path, rest.to_vec(), "ended with Ctrl-Z, which was left out");
        }
        let bytes = self.bytes(path);
        let minds_crlf = bytes.starts_with(b"#!")
            || is_makefile(path)
            || has_extension(path, &["sh", "bash", "mk", "awk"]);
        if bytes.contains_str("\r\r\n") || (bytes.contains(&b'\r') && !bytes.contains(&b'\n')) {
            self.resave(path, tidy(bytes), "had CR line ends, and was read with LF");
        } else if minds_crlf && bytes.contains_str("\r\n") {
            self.resave(path, bytes.replace("\r\n", "\n"), "had Windows line ends, and was read with LF");
        }
    }

    fn resave(&mut self, path: &Path, bytes: Vec<u8>, change: &str) {
        self.rewrite(path, bytes);
        self.notes.push(format!("{} {change}", name(path)));
    }
}
