//! Noticing what a program had on the student's own computer, and cannot be given here.

use bstr::ByteSlice;

use super::WorkingCopy;
use super::referenced_names::imports;
use crate::submissions::names::{clip_path, is_c_or_cpp, is_code};

const HOME_FOLDERS: &[&str] = &[":\\\\Users\\", ":\\Users\\", ":/Users/", "\"/Users/", "'/Users/"];

impl WorkingCopy<'_> {
    pub(super) fn find_portability_issues(&mut self) {
        let mut issues = Vec::new();
        let windows_only = self.windows_only_names();
        for path in self.paths().filter(|path| is_code(path)) {
            let has = |text: &str| self.bytes(path).contains_str(text);
            let mut found = |issue: &str| issues.push(format!("{} {issue}", clip_path(path)));
            if let Some(word) = windows_only.get(path) {
                found(&format!("uses {word}, which only Windows has"));
            }
            if is_c_or_cpp(path) && (has("void main(") || has("void main (")) {
                found("has `void main`, so its exit status is unpredictable");
            }
            if is_c_or_cpp(path) && has("\u{a0}") {
                found("holds a no-break space, which only some compilers accept");
            }
            if self.bytes(path).starts_with(b"{\\rtf") {
                found("was saved as rich text, and not as plain text");
            }
            if HOME_FOLDERS.iter().any(|folder| has(folder)) {
                found("names a folder on the student's own computer");
            }
        }
        let installed = &self.collector.leftovers.packages;
        if !installed.is_empty()
            && let Some(package) = imports(&self.collector.files).intersection(installed).next()
        {
            issues.push(format!(
                "it uses the package {}, which was installed in a folder that was left out",
                clip_path(package)
            ));
        }
        self.portability_issues.extend(issues);
    }
}
