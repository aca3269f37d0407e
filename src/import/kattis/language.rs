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

/// Sets `found` to the files with these extensions, one to a line.
const SOURCES: &str = "IFS='\n'\n\
                       sources() {\n  \
                       found=$(for end; do ls -d ./main.$end; ls -d ./*.$end | grep -vx ./main.$end; done 2>/dev/null)\n  \
                       test -n \"$found\"\n\
                       }\n";

impl Language {
    /// Its extensions, and the line that builds it. `"$@"` is its source files, with any `main` first.
    fn recipe(self) -> (&'static str, String) {
        // The tool is a command of the line itself, so that the sandbox offers it and its absence is noticed.
        let script = |check: &str, run: &str| {
            format!(
                "{check} && cp \"$1\" .start && mv .start \"main.${{1##*.}}\" &&\n    printf '#!/bin/sh\\nexec {run} \"$@\"\\n' > program"
            )
        };
        match self {
            Self::Cpp => ("cpp cc cxx", "g++ -O2 -std=gnu++17 -o program \"$@\"".into()),
            Self::C => ("c", "gcc -O2 -o program \"$@\" -lm".into()),
            Self::Rust => ("rs", "rustc -O --edition 2021 --crate-name program -o program \"$1\"".into()),
            Self::Java => (
                "java",
                "javac -encoding UTF-8 \"$@\" && start=$(grep -l 'void *main' \"$@\" | head -n 1) &&\n    \
                 printf '#!/bin/sh\\nexec java -Xss64m %s \"$@\"\\n' \"$(basename \"$start\" .java)\" > program"
                    .into(),
            ),
            Self::Python => ("py", script("python3 -m py_compile \"$@\"", "python3 main.py")),
            Self::Racket => ("rkt", script("racket -n", "racket main.rkt")),
            Self::Javascript => ("js", script("node --check \"$1\"", "node main.js")),
            Self::Shell => ("sh", script("bash -n \"$1\"", "bash main.sh")),
        }
    }
}

pub fn build_line(languages: &[Language]) -> String {
    let mut languages = languages.to_vec();
    languages.sort();
    languages.dedup();
    let recipes: Vec<_> = languages.into_iter().map(Language::recipe).collect();
    let branch = |(ends, line): &(&str, String)| {
        format!("if sources {ends}; then\n  set -- $found; {line} && chmod +x program\n  exit\nfi\n")
    };
    let ends: Vec<String> =
        recipes.iter().flat_map(|(ends, _)| ends.split(' ')).map(|end| format!(".{end}")).collect();
    SOURCES.to_owned()
        + &recipes.iter().map(branch).collect::<String>()
        + &format!("echo 'No file ends in one of: {}'; exit 1\n", ends.join(" "))
}
