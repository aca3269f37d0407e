//! A Kattis problem takes any language, so its build looks at what was handed in.

use super::include::INCLUDED;
use crate::suite::CANNOT_TELL;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Language {
    Cpp,
    C,
    Rust,
    Java,
    Python,
    Racket,
    Javascript,
    Shell,
}

/// Each build leaves this behind.
pub const PROGRAM: &str = "./program";

/// Sets `found` to those of its arguments that exist, one to a line. If there is a `lead`, it must be among them.
const SOURCES: &str = r#"sources() {
  found=$(ls -d "$@" 2>/dev/null | grep -xF "$lead"; ls -d "$@" 2>/dev/null | grep -vxF "$lead")
  test -n "$found" && { test -z "$lead" || test "${found%%$IFS*}" = "$lead"; }
}
"#;

/// Newer standards have dropped a few things that older programs use, and older compilers lack them.
const CPP: &str =
    r#"{ g++ -O2 -std=gnu++23 -o program "$@" || g++ -O2 -std=gnu++17 -o program "$@" 2>/dev/null; }"#;

/// A `main` with one of these extensions is the program, even where a script in a known language lies beside it.
const OTHER_LANGUAGES: &str =
    "c|cc|cpp|cxx|rs|java|py|rkt|js|go|kt|cs|hs|ml|rb|scala|swift|ts|php|pas|lua|jl|zig";

/// A class that is not public may be in a file of any name.
const JAVA: &str = r#"javac -encoding UTF-8 -d . "$@" && start=$(grep -l 'void *main' "$@" | head -n 1) &&
    package=$(grep '^ *package ' "$start" | head -n 1 | cut -d ';' -f 1 | awk '{print $2}') &&
    class=$(basename "$start" .java) && { grep -qE "class +$class\b" "$start" ||
      class=$(awk '$0 ~ /^(final +)?class / {name = $0} /void *main/ {print name; exit}' "$start" | grep -oE 'class +[[:alnum:]_]+' | awk 'NR == 1 {print $2}'); } &&
    printf '#!/bin/sh\nexec java -Xss64m %s "$@"\n' "${package:+$package.}$class" > program"#;

/// Unless there is a `main`, puts first the files that none imports.
const PYTHON: &str = r#"python3 -m py_compile "$@" && set -- $lead $(for file in "$@"; do
      grep -qE "^\s*(from|import( .*,)?) +$(basename "$file" .py)\b" "$@" || echo "$file"; done) "$@""#;

impl Language {
    /// Its name in a package.
    pub fn code(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::C => "c",
            Self::Rust => "rust",
            Self::Java => "java",
            Self::Python => "python3",
            Self::Racket => "racket",
            Self::Javascript => "javascript",
            Self::Shell => "bash",
        }
    }

    /// Its extensions, and the line that builds it. `"$@"` is its source files, with any `main` first.
    fn recipe(self) -> (&'static str, String) {
        // The tool is a command of the line itself, so that the sandbox offers it and its absence is noticed.
        let script = |check: &str, run: &str| {
            format!(
                "{check} && cp \"$1\" .start && mv .start \"main.${{1##*.}}\" &&\n    printf '#!/bin/sh\\nexec {run} %s \"$@\"\\n' \"main.${{1##*.}}\" > program"
            )
        };
        match self {
            Self::Cpp => ("cpp cc cxx", CPP.into()),
            Self::C => ("c", "gcc -O2 -o program \"$@\" -lm".into()),
            Self::Rust => ("rs", "rustc -O --edition 2021 --crate-name program -o program \"$1\"".into()),
            Self::Java => ("java", JAVA.into()),
            Self::Python => ("py", script(PYTHON, "python3")),
            Self::Racket => ("rkt", script("racket -n", "racket")),
            Self::Javascript => ("js", script("node --check \"$1\"", "node")),
            Self::Shell => ("sh", script("bash -n \"$1\"", "bash")),
        }
    }
}

/// `included` gives the folder of staff's files for each language that has one.
pub fn build_line(languages: &[Language], included: &[(Language, String)]) -> String {
    let mut languages = languages.to_vec();
    languages.sort();
    languages.dedup();
    let patterns = |ends: &str| ends.split(' ').map(|end| format!("./*.{end}")).collect::<Vec<_>>().join(" ");
    let main_among =
        |patterns: &str| format!("$(ls -d {patterns} 2>/dev/null | grep -i '^./main[.]' | head -n 1)");
    let branch = |&language: &Language| {
        let (ends, line) = language.recipe();
        let patterns = patterns(ends);
        // Staff's files win. Their sources come after the student's, unless one is the `main`.
        let include = included.iter().find(|(other, _)| *other == language).map_or(String::new(), |(_, folder)| {
            format!(
                "  cp -R {folder}/. . || exit\n  lead={}\n  found=$(printf '%s\\n' $lead $found $(ls -d {patterns} 2>/dev/null) | awk '!seen[$0]++')\n",
                main_among(&patterns)
            )
        });
        format!(
            "if sources {patterns}; then\n{include}  set -- $found; {line} && chmod +x program\n  exit\nfi\n"
        )
    };
    let ends = languages.iter().map(|language| language.recipe().0).collect::<Vec<_>>().join(" ");
    // A file called `main` settles the language.
    format!("IFS='\n'\nlead={}\n", main_among(&patterns(&ends)))
        + &format!("test -n \"$lead\" || lead=$(ls | grep -iE '^main[.]({OTHER_LANGUAGES})$' | head -n 1)\n")
        + SOURCES
        + &languages.iter().map(branch).collect::<String>()
        + &format!("echo 'No file ends in one of: .{}, or the main one does not.'\n", ends.replace(' ', " ."))
        + &format!("ls | grep -qvxF {INCLUDED} && exit {CANNOT_TELL}\nexit 1\n")
}
