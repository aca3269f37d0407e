//! Names in code that find a file on Windows and macOS, where capitals do not count, and would not here.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use super::referenced_names::{ReferencedNames, imports};
use crate::base::text::abbreviate_list;
use crate::submissions::names::{clip_path, has_extension, is_c_or_cpp, is_code, is_makefile};

const MAX_NAME_BYTES: usize = 255;
const PATH_MAKERS: &[&str] = &["path.join(", "Path(", "Paths.get(", "Path.of("];
const SYSTEM_HEADERS: &str = "assert.h ctype.h errno.h float.h limits.h locale.h math.h signal.h stdarg.h stdbool.h \
    stddef.h stdint.h stdio.h stdlib.h string.h time.h unistd.h algorithm cmath cstdio cstdlib cstring fstream iomanip \
    iostream map set sstream string vector bits/stdc++.h";

/// Every way to name a file that the program will find, by its form in lower case.
#[derive(Default)]
struct Spellings(HashMap<String, BTreeSet<String>>);

impl Spellings {
    /// Code may name a file from any folder above it.
    fn add(&mut self, path: &Path) {
        let Some(path) = path.to_str() else { return };
        let tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
        for tail in tails.chain([path]) {
            self.0.entry(tail.to_lowercase()).or_default().insert(tail.into());
        }
    }

    /// The right spelling of a name, if it is wrong and only one file can be meant.
    fn correct(&self, written: &str) -> Option<String> {
        let slashed = written.replace("\\\\", "/").replace('\\', "/");
        let mut rest = &*slashed;
        while let Some(shorter) = rest.strip_prefix("./").or(rest.strip_prefix("../")) {
            rest = shorter;
        }
        let known = self.0.get(&rest.to_lowercase())?;
        let right = known.get(rest).or(known.first().filter(|_| known.len() == 1))?;
        Some(format!("{}{right}", &slashed[..slashed.len() - rest.len()])).filter(|right| right != written)
    }
}

impl WorkingCopy<'_> {
    pub(super) fn respell_file_names(&mut self) {
        let spellings = self.spellings();
        let sources = self
            .paths()
            .filter(|path| is_code(path) || is_makefile(path) || self.bytes(path).starts_with(b"#!"));
        for path in sources.cloned().collect::<Vec<_>>() {
            let Ok(text) = str::from_utf8(self.bytes(&path)) else { continue };
            let mut corrections = HashMap::new();
            let (mut corrected, mut copied) = (String::new(), 0);
            for span in possible_names(&path, text) {
                let written = &text[span.clone()];
                let correction = || spellings.correct(written).filter(|_| !self.is_expected_output(written));
                if let Some(right) = corrections.entry(written).or_insert_with(correction)
                    && span.start >= copied
                {
                    corrected.extend([&text[copied..span.start], right]);
                    copied = span.end;
                }
            }
            if copied == 0 {
                continue;
            }
            let changes = corrections.iter().filter_map(|(written, right)| {
                Some(format!("{} as {}", clip_path(written), clip_path(right.as_ref()?)))
            });
            let changes = Vec::from_iter(changes.collect::<BTreeSet<_>>());
            let corrected = corrected + &text[copied..];
            let (file, changes) = (clip_path(&path), abbreviate_list(&changes, 8));
            self.notes
                .push(format!("file names in {file} were read as the files are really spelt: {changes}"));
            self.rewrite(&path, corrected.into_bytes(), "had its file names corrected");
        }
    }

    fn spellings(&self) -> Spellings {
        let given = self.suite.cases.iter().flat_map(|case| case.run.files.by_path.keys());
        let given = given.chain(self.suite.supplied.files.by_path.keys());
        let files = self.paths().chain(given).chain(&self.expected.implied);
        let files: BTreeSet<&Path> = files.map(PathBuf::as_path).collect();
        let mut spellings = Spellings::default();
        for file in files {
            spellings.add(file);
            if is_c_or_cpp(file) {
                spellings.add(&file.with_extension("o"));
            } else if has_extension(file, &["js"]) {
                spellings.add(&file.with_extension(""));
            }
        }
        self.collector.files.folders.iter().for_each(|folder| spellings.add(folder));
        SYSTEM_HEADERS.split_whitespace().for_each(|header| spellings.add(Path::new(header)));
        spellings
    }

    /// A name that the program must print stays as it is written.
    fn is_expected_output(&self, written: &str) -> bool {
        let mut outputs = self.suite.cases.iter().filter_map(|case| case.expected.stdout.as_ref());
        written.contains('.') && outputs.any(|output| output.contains_str(written))
    }

    /// Python and Rust name a file without its extension.
    pub(super) fn adapt_module_names(&mut self) {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let imported = imports(&self.collector.files);
        for (from, to) in self.renamed.clone() {
            if has_extension(&from, &["py"])
                && imported.contains(&stem(&from))
                && !self.has(&from)
                && self.has(&to)
            {
                let bytes = self.bytes(&to).to_vec();
                self.put(&from, &bytes, false);
                let note =
                    format!("{} was also kept under its own name, which the code imports", clip_path(&from));
                self.notes.push(note);
            }
        }
        for path in
            self.paths().filter(|path| has_extension(path, &["py", "rs"])).cloned().collect::<Vec<_>>()
        {
            let own = stem(&path);
            let other = imported.iter().find(|module| module.eq_ignore_ascii_case(&own));
            let Some(module) = other.filter(|_| !imported.contains(&own)) else { continue };
            let meant = path.with_file_name(module).with_extension(path.extension().unwrap_or_default());
            if self.has(&meant) {
                continue;
            }
            if has_extension(&path, &["rs"]) {
                self.rename(&path, &meant);
            } else {
                // `import random` beside `Random.py` means Python's own module.
                let issue =
                    format!("the code imports {}, and the file is {}", clip_path(module), clip_path(&path));
                self.portability_issues.push(issue);
            }
        }
    }

    /// In `gcc *.c`, a file called `-old.c` would be taken for an option.
    pub(super) fn rename_options(&mut self) {
        let is_option = |path: &&PathBuf| {
            path.iter().count() == 1 && path.as_os_str().as_encoded_bytes().starts_with(b"-") && is_code(path)
        };
        let options: Vec<PathBuf> = self.paths().filter(is_option).cloned().collect();
        if options.is_empty() {
            return;
        }
        let referenced = ReferencedNames::in_code_of(&self.collector.files);
        for path in options {
            let plain = PathBuf::from(path.to_string_lossy().replacen('-', "_", 1));
            if !self.expected.anchors().contains(&path) && !referenced.contains(&path) && !self.has(&plain) {
                self.rename(&path, &plain);
            }
        }
    }
}

/// The places in a source file where a file may be named, in order.
fn possible_names(path: &Path, text: &str) -> Vec<Range<usize>> {
    let is_commands = is_makefile(path) || has_extension(path, &["sh", "bash", "mk"]);
    let mut spans = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let is_include =
            line.trim_start().strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with("include"));
        let joins_a_path = PATH_MAKERS.iter().any(|call| line.contains(call));
        let ends_name = |letter: char| match letter {
            '"' | '\'' => true,
            '<' | '>' => is_include || is_commands,
            _ => is_commands && (letter.is_ascii_whitespace() || ";:=&|()".contains(letter)),
        };
        let mut at = start;
        for piece in line.split(ends_name) {
            let is_enclosed = at > start && at + piece.len() < start + line.len();
            // A bare word is a name only as a header, a part of a path, or the program that a makefile makes.
            let may_be_bare = is_include || joins_a_path || (is_makefile(path) && !is_variable(piece));
            let is_name = piece.len() <= MAX_NAME_BYTES && (piece.contains(['.', '/']) || may_be_bare);
            if is_name && (is_enclosed || is_commands) {
                spans.push(at..at + piece.len());
            }
            at += piece.len() + 1;
        }
        start += line.len();
    }
    spans
}

/// By custom, a makefile's variables have only capitals.
fn is_variable(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}
