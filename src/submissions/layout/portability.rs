//! Noticing what a program had on the student's own computer, and cannot be given here.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::Layout;
use super::referenced_names::imports;
use crate::submissions::names::{has_extension, is_code, name};
use crate::suite::CPP_EXTENSIONS;

/// Headers, functions and modules that only Windows has.
const WINDOWS_ONLY: &str = "windows.h Windows.h conio.h direct.h tchar.h process.h stdafx.h scanf_s fscanf_s sscanf_s \
    printf_s sprintf_s gets_s strcpy_s strncpy_s strcat_s strtok_s fopen_s strrev strupr strlwr stricmp strcmpi _getch \
    msvcrt winsound winreg";
const HOME_FOLDERS: &[&str] = &[":\\\\Users\\", ":\\Users\\", ":/Users/", "\"/Users/", "'/Users/"];

impl Layout<'_> {
    pub(super) fn find_doubts(&mut self) {
        let mut doubts = Vec::new();
        let windows_only: HashSet<&[u8]> = WINDOWS_ONLY.split_whitespace().map(str::as_bytes).collect();
        for path in self.paths().filter(|path| is_code(path)) {
            let has = |text: &str| self.bytes(path).contains_str(text);
            let ends_word = |letter: char| !letter.is_alphanumeric() && !"._".contains(letter);
            let mut words = self.bytes(path).fields_with(ends_word);
            if let Some(word) = words.find(|word| windows_only.contains(word)) {
                doubts.push(format!("{} uses {}, which only Windows has", name(path), word.as_bstr()));
            }
            if has_extension(path, &["c"]) || has_extension(path, CPP_EXTENSIONS) {
                if has("void main(") || has("void main (") {
                    doubts.push(format!(
                        "{} has `void main`, which leaves its exit status to chance",
                        name(path)
                    ));
                }
                if has("\u{a0}") {
                    doubts.push(format!(
                        "{} holds a no-break space, which only some compilers accept",
                        name(path)
                    ));
                }
            }
            if self.bytes(path).starts_with(b"{\\rtf") {
                doubts.push(format!("{} was saved as rich text, and not as plain text", name(path)));
            }
            if HOME_FOLDERS.iter().any(|folder| has(folder)) {
                doubts.push(format!("{} names a folder on the student's own computer", name(path)));
            }
        }
        let installed = &self.collector.leftovers.packages;
        if !installed.is_empty()
            && let Some(package) = imports(&self.collector.files).intersection(installed).next()
        {
            doubts.push(format!(
                "it uses the package {}, which was installed in a folder that was left out",
                name(package)
            ));
        }
        self.doubts.extend(doubts);
    }
}
