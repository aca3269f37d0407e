//! A Kattis problem takes any language, so its build looks at what was handed in.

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
    /// Its extensions, and the line that builds it. `"$@"` is its source files, with any `main` first.
    fn recipe(self) -> (&'static str, String) {
        // The tool is a command of the line itself, so that the sandbox offers it and its absence is noticed.
        let script = |check: &str, run: &str| {
            format!(
                "{check} && cp \"$1\" .start && mv .start \"main.${{1##*.}}\" &&\n    printf '#!/bin/sh\\nexec {run} %s \"$@\"\\n' \"main.${{1##*.}}\" > program"
            )
        };
        match self {
            Self::Cpp => ("cpp cc cxx", "g++ -O2 -std=gnu++17 -o program \"$@\"".into()),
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

pub fn build_line(languages: &[Language]) -> String {
    let mut languages = languages.to_vec();
    languages.sort();
    languages.dedup();
    let recipes: Vec<_> = languages.into_iter().map(Language::recipe).collect();
    let patterns = |ends: &str| ends.split(' ').map(|end| format!("./*.{end}")).collect::<Vec<_>>().join(" ");
    let branch = |(ends, line): &(&str, String)| {
        format!(
            "if sources {}; then\n  set -- $found; {line} && chmod +x program\n  exit\nfi\n",
            patterns(ends)
        )
    };
    let ends = recipes.iter().map(|(ends, _)| *ends).collect::<Vec<_>>().join(" ");
    // A file called `main` settles the language.
    format!("IFS='\n'\nlead=$(ls -d {} 2>/dev/null | grep -i '^./main[.]' | head -n 1)\n", patterns(&ends))
        + SOURCES
        + &recipes.iter().map(branch).collect::<String>()
        + &format!("echo 'No file ends in one of: .{}'; exit 1\n", ends.replace(' ', " ."))
}
