//! The languages that playmark can build and run. `init`, `import` and intake all take them from here.

use std::path::Path;

use bstr::ByteSlice;

use crate::base::file_set::has_exact_extension;

pub struct Language {
    /// The usual one comes first.
    pub extensions: &'static [&'static str],
    pub kind: LanguageKind,
    /// Its compiler or interpreter.
    pub tool: &'static str,
    /// Text that marks the file where a program starts. Java is parsed instead.
    pub main_marks: &'static [&'static str],
}

/// How a program is built and started.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LanguageKind {
    /// The compiler takes every source, and links them.
    Linked,
    Rust,
    Java,
    Racket,
    Script,
}

const C_MAIN: &[&str] = &["main(", "main ("];
pub const CPP: Language = language(&["cpp", "cc", "cxx"], LanguageKind::Linked, "g++", C_MAIN);
pub const C: Language = language(&["c"], LanguageKind::Linked, "gcc", C_MAIN);
pub const RUST: Language = language(&["rs"], LanguageKind::Rust, "rustc", &["fn main"]);
pub const JAVA: Language = language(&["java"], LanguageKind::Java, "javac", &[]);
pub const PYTHON: Language = language(&["py"], LanguageKind::Script, "python3", &["__main__"]);
pub const RACKET: Language = language(&["rkt"], LanguageKind::Racket, "racket", &["module+ main"]);
pub const JAVASCRIPT: Language = language(&["js", "mjs"], LanguageKind::Script, "node", &["#!"]);
pub const RUBY: Language = language(&["rb"], LanguageKind::Script, "ruby", &["#!"]);
pub const PERL: Language = language(&["pl"], LanguageKind::Script, "perl", &["#!"]);
pub const SHELL: Language = language(&["sh", "bash"], LanguageKind::Script, "bash", &["#!"]);
/// A program with files in several languages is taken to be in the first.
pub const ALL: &[Language] = &[CPP, C, RUST, JAVA, PYTHON, RACKET, JAVASCRIPT, RUBY, PERL, SHELL];
pub const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

type Words = &'static [&'static str];

const fn language(extensions: Words, kind: LanguageKind, tool: &'static str, main_marks: Words) -> Language {
    Language { extensions, kind, tool, main_marks }
}

/// Whether a file is part of a program in one of these languages.
pub fn is_source(path: &Path) -> bool {
    ALL.iter().any(|language| has_exact_extension(path, language.extensions))
        || has_exact_extension(path, &["h", "hpp"])
        || path.ends_with("Makefile")
}

/// Whether a line of this C or C++ source begins the function `main`.
pub fn defines_c_main(source: &[u8]) -> bool {
    source.lines().any(|line| {
        let line = line.trim_ascii_start();
        let rest =
            line.strip_prefix(b"int ").or(line.strip_prefix(b"void ")).unwrap_or(line).trim_ascii_start();
        C_MAIN.iter().any(|start| rest.starts_with(start.as_bytes()))
    })
}
