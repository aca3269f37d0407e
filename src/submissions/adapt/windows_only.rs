//! Headers, functions and modules that only Windows has.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::WorkingCopy;
use crate::base::text::decode;
use crate::submissions::names::{has_extension, is_c_or_cpp};

const HEADERS: &str = "windows.h conio.h direct.h tchar.h process.h stdafx.h";
const FUNCTIONS: &str = "scanf_s fscanf_s sscanf_s printf_s sprintf_s gets_s strcpy_s strncpy_s strcat_s strtok_s \
    fopen_s strrev strupr strlwr stricmp strcmpi _getch";
const MODULES: &str = "msvcrt winsound winreg";

/// What opens and closes each kind of comment and literal. The first that fits is taken.
type Delimiters = &'static [(&'static str, &'static str)];
const IN_C: Delimiters = &[("//", "\n"), ("/*", "*/"), ("\"", "\""), ("'", "'")];
const IN_PYTHON: Delimiters = &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")];

impl WorkingCopy<'_> {
    /// The first such name that each file uses. One that the student or staff supply does not count.
    pub(super) fn windows_only_names(&self) -> HashMap<&PathBuf, String> {
        let staffs = &self.suite.supplied.files.by_path;
        let files = || self.collector.files.by_path.iter().chain(staffs);
        let has_file = |name: &str| files().any(|(path, _)| path.ends_with(name));
        let mut defined = HashSet::new();
        for (_, data) in files().filter(|(path, _)| is_c_text(path)) {
            let code = code_only(&decode(&data.bytes), IN_C);
            defined.extend(uses(&code, FUNCTIONS).filter(is_definition).map(|(_, name, _)| name.to_owned()));
        }
        let first_in = |path: &Path| {
            if has_extension(path, &["py"]) {
                let code = code_only(&decode(self.bytes(path)), IN_PYTHON);
                let mut modules = uses(&code, MODULES).map(|(_, name, _)| name);
                return modules.find(|name| !has_file(&format!("{name}.py"))).map(String::from);
            }
            let code = code_only(&decode(self.bytes(path)), IN_C);
            let directives = code.lines().filter(|line| line.trim_start().starts_with('#'));
            let mut included = directives.filter_map(|line| line.split(['<', '>', '"']).nth(1));
            let header = included.find(|name| is_among(&name.to_lowercase(), HEADERS) && !has_file(name));
            let call = uses(&code, FUNCTIONS)
                .find(|(_, name, after)| after.starts_with('(') && !defined.contains(*name));
            header.or(call.map(|(_, name, _)| name)).map(String::from)
        };
        let sources = self.paths().filter(|path| is_c_text(path) || has_extension(path, &["py"]));
        sources.filter_map(|path| Some((path, first_in(path)?))).collect()
    }
}

fn is_c_text(path: &Path) -> bool {
    is_c_or_cpp(path) || has_extension(path, &["h", "hpp", "hh", "hxx", "tpp", "inc"])
}

fn is_among(word: &str, names: &str) -> bool {
    names.split_whitespace().any(|name| name == word)
}

/// Each word of the code that is one of `names`, between the code before it and the code after it.
fn uses<'a>(code: &'a str, names: &str) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> {
    let (names, mut start) = (HashSet::<&str>::from_iter(names.split_whitespace()), 0);
    let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    code.split_inclusive(ends_word).filter_map(move |piece| {
        let (at, word) = (start, piece.trim_end_matches(ends_word));
        start += piece.len();
        names.contains(word).then(|| (code[..at].trim_end(), word, code[at + word.len()..].trim_start()))
    })
}

/// Of a macro, or of a function with a body.
fn is_definition(&(before, _, after): &(&str, &str, &str)) -> bool {
    let rest = after.strip_prefix('(').map(|rest| rest.trim_start_matches(|letter| !"()".contains(letter)));
    let body = rest.and_then(|rest| rest.strip_prefix(')')).unwrap_or_default().trim_start();
    before.ends_with("define") || body.trim_start_matches("const").trim_start().starts_with('{')
}

/// Without comments and literals, except for the name after an `#include`.
fn code_only(mut rest: &str, delimiters: Delimiters) -> String {
    let mut code = String::new();
    while let Some(first) = rest.chars().next() {
        let Some(&(open, close)) = delimiters.iter().find(|(open, _)| rest.starts_with(open)) else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let (bytes, mut end) = (rest.as_bytes(), open.len());
        // A stray quotation mark spoils only its own line.
        let ends_line = |end: usize| close.len() == 1 && bytes[end] == b'\n';
        while end < bytes.len() && !ends_line(end) && !bytes[end..].starts_with(close.as_bytes()) {
            end += if bytes[end] == b'\\' && open == close { 2 } else { 1 };
        }
        let (skipped, after) = rest.split_at(end.min(rest.len()));
        let is_header = open == "\"" && code.strip_suffix([' ', '\t']).unwrap_or(&code).ends_with("include");
        code += if is_header { skipped } else { " " };
        rest = after.strip_prefix(close).filter(|_| close != "\n").unwrap_or(after);
    }
    code
}
