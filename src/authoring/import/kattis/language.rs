//! A Kattis problem takes any language, so its build looks at what was handed in.

use crate::suite::{CANNOT_TELL, language as table};

// The values of `--language`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum KattisLanguage {
    Cpp,
    C,
    Rust,
    Java,
    Python,
    Racket,
    Javascript,
    Shell,
}

/// The folder, within the supplied files and so in each submission's folder, of a package's `include`.
pub const INCLUDED: &str = "kattis-include";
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
const PYTHON: &str = r#"-m py_compile "$@" && set -- $lead $(for file in "$@"; do
      grep -qE "^\s*(from|import( .*,)?) +$(basename "$file" .py)\b" "$@" || echo "$file"; done) "$@""#;

impl KattisLanguage {
    /// Its name in a package, and its row of the table.
    pub fn details(self) -> (&'static str, &'static table::Language) {
        match self {
            Self::Cpp => ("cpp", &table::CPP),
            Self::C => ("c", &table::C),
            Self::Rust => ("rust", &table::RUST),
            Self::Java => ("java", &table::JAVA),
            Self::Python => ("python3", &table::PYTHON),
            Self::Racket => ("racket", &table::RACKET),
            Self::Javascript => ("javascript", &table::JAVASCRIPT),
            Self::Shell => ("bash", &table::SHELL),
        }
    }

    /// Its extensions, and the line that builds it. `"$@"` is its source files, with any `main` first.
    fn recipe(self) -> (String, String) {
        let table::Language { extensions, tool, .. } = self.details().1;
        let compiled = |line: String| (extensions.join(" "), line);
        // The tool is a command of the line itself, so that the sandbox offers it and its absence is noticed.
        let script = |arguments: &str| {
            let line = format!(
                "{tool} {arguments} && cp \"$1\" .start && mv .start \"main.${{1##*.}}\" &&\n    printf '#!/bin/sh\\nexec {tool} %s \"$@\"\\n' \"main.${{1##*.}}\" > program"
            );
            (extensions[0].into(), line)
        };
        match self {
            Self::Cpp => compiled(CPP.into()),
            Self::C => compiled(format!("{tool} -O2 -o program \"$@\" -lm")),
            Self::Rust => {
                compiled(format!("{tool} -O --edition 2021 --crate-name program -o program \"$1\""))
            }
            Self::Java => compiled(JAVA.into()),
            Self::Python => script(PYTHON),
            Self::Racket => script("-n"),
            Self::Javascript => script("--check \"$1\""),
            Self::Shell => script("-n \"$1\""),
        }
    }
}

/// `included` gives the folder of staff's files for each language that has one.
pub fn build_line(languages: &[KattisLanguage], included: &[(KattisLanguage, String)]) -> String {
    let mut languages = languages.to_vec();
    languages.sort();
    languages.dedup();
    let patterns = |ends: &str| ends.split(' ').map(|end| format!("./*.{end}")).collect::<Vec<_>>().join(" ");
    let main_among =
        |patterns: &str| format!("$(ls -d {patterns} 2>/dev/null | grep -i '^./main[.]' | head -n 1)");
    let branch = |&language: &KattisLanguage| {
        let (ends, line) = language.recipe();
        let patterns = patterns(&ends);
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
