//! Noticing what a program had on the student's own computer, and cannot be given here.

use bstr::ByteSlice;

use super::Layout;
use super::mentions::imports;
use crate::intake::names::{is_code, name};

/// How code asks for something that only Windows has, and what to call it.
const WINDOWS_ONLY: &[(&str, &str)] = &[
    ("<windows.h>", "windows.h"),
    ("<Windows.h>", "windows.h"),
    ("<conio.h>", "conio.h"),
    ("scanf_s(", "scanf_s"),
    ("strcpy_s(", "strcpy_s"),
    ("fopen_s(", "fopen_s"),
    ("import msvcrt", "msvcrt"),
    ("import winsound", "winsound"),
];
const HOME_FOLDERS: &[&str] = &[":\\\\Users\\", ":\\Users\\", ":/Users/", "\"/Users/", "'/Users/"];

impl Layout<'_> {
    pub(super) fn find_doubts(&mut self) {
        let mut doubts = Vec::new();
        for path in self.paths().filter(|path| is_code(path)) {
            let has = |text: &str| self.bytes(path).contains_str(text);
            if let Some((_, feature)) = WINDOWS_ONLY.iter().find(|(text, _)| has(text)) {
                doubts.push(format!("{} uses {feature}, which only Windows has", name(path)));
            }
            if HOME_FOLDERS.iter().any(|folder| has(folder)) {
                doubts.push(format!("{} names a folder on the student's own computer", name(path)));
            }
        }
        let installed = &self.pile.leftovers.packages;
        if !installed.is_empty()
            && let Some(package) = imports(&self.pile.files).intersection(installed).next()
        {
            doubts.push(format!(
                "it uses the package {}, which was installed in a folder that was left out",
                name(package)
            ));
        }
        self.doubts.extend(doubts);
    }
}
