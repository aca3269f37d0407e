//! Choosing which of a submission's files are its program, and parsing them once for all the source rules.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use globset::GlobBuilder;

use super::build::PreparedSubmission;
use super::build::toolchain::BuildMode;
use super::log_subject::subject;
use crate::base::text::decode;
use crate::marks::results::LineFinding;
use crate::source::{Language, Program, ProgramFiles, language_of, racket_text, without_repeats};
use crate::submissions::find_page;
use crate::suite::language::MAKEFILES;
use crate::suite::shell::words;

impl PreparedSubmission<'_> {
    pub fn program(&self) -> &Program {
        self.source.program.get_or_init(|| {
            let files = self.files_to_parse();
            let staffs = [&self.suite.supplied, &self.suite.source.starter]
                .into_iter()
                .flat_map(|it| &it.files.by_path);
            let mut program = ProgramFiles {
                files: files.iter().map(|(path, bytes)| (*path, &**bytes)).collect(),
                staffs: staffs.filter_map(|(path, data)| Some((path.to_str()?, &*data.bytes))).collect(),
                roots: BTreeSet::new(),
                defines: self.build_defines(),
                library_macros: String::new(),
            };
            let code = program.code();
            program.roots = self.roots(&code);
            log::debug!("{}: the source rules start from {:?}", subject(), program.roots);
            let mut parsed = program.parse();
            // Staff's code must reach the student's in some way that cannot be followed.
            if !parsed.has_own_code() && !parsed.unused.is_empty() {
                program.roots = code.into_iter().collect();
                parsed = program.parse();
            }
            program.library_macros = parsed.macros_for_gaps(&self.compilers_macros(&parsed));
            if program.library_macros.is_empty() { parsed } else { program.parse() }
        })
    }

    /// C that could not be parsed may use a library's macro, such as `TAILQ_FOREACH`. Only then is the compiler
    /// asked what its headers define.
    fn compilers_macros(&self, program: &Program) -> String {
        let sources = program.sources_with_gaps();
        if sources.is_empty() || !self.jobs.policy().offers("gcc") {
            return String::new();
        }
        log::debug!("{}: asking gcc for the system's macros, as some code could not be parsed", subject());
        let paths = shell_words::join(sources.iter().map(|path| format!("./{path}")));
        let line = format!("gcc -E -dM -idirafter . {paths} 2>/dev/null | sort -u");
        let finished = self.builder(BuildMode::Plain).run(&line, &self.submission.files);
        finished.map(|finished| decode(&finished.outcome.printed.stdout)).unwrap_or_default()
    }

    /// What there is to show the people who mark the suite's `manual` lines.
    pub fn evidence_for_markers(&self) -> Vec<LineFinding> {
        let mut all = Vec::new();
        for (line, topic) in &self.suite.source.evidence {
            let findings = without_repeats(topic.gather(&self.program().code(&|_| true))).into_iter();
            all.extend(findings.map(|finding| LineFinding {
                group: line.clone(),
                rule: topic.to_string(),
                finding,
            }));
        }
        all
    }

    fn files_to_parse(&self) -> BTreeMap<&str, Cow<'_, [u8]>> {
        let files = self.submission.files.by_path.iter();
        let code = |path: &str, bytes| {
            let text = (language_of(path, false) == Some(Language::Racket)).then(|| racket_text(bytes));
            text.flatten().map_or(Cow::Borrowed(bytes), |text| Cow::Owned(text.into_bytes()))
        };
        files.filter_map(|(path, data)| path.to_str().map(|path| (path, code(path, &data.bytes)))).collect()
    }

    /// The words of the submission's makefile, if the suite uses it.
    fn makefile_words(&self) -> Vec<String> {
        let uses_make = self.suite.source.command_words.iter().any(|word| word == "make");
        let makefile =
            MAKEFILES.iter().rev().find_map(|name| self.submission.files.get(name)).filter(|_| uses_make);
        let text = makefile.map(|data| decode(&data.bytes)).unwrap_or_default();
        let code = text.lines().filter_map(|line| line.split('#').next());
        let split = |word: &'_ str| -> Vec<String> {
            // `CFLAGS=-DDARK` and `game.o:` each hold a word.
            let word = word.find("-D").map_or(word, |start| &word[start..]);
            if word.starts_with("-D") {
                vec![word.into()]
            } else {
                word.split([':', '=']).map(String::from).collect()
            }
        };
        code.flat_map(words).flat_map(split).collect()
    }

    /// The macros that a build may define, such as `DARK` or `SIZE=3`.
    pub fn build_defines(&self) -> Vec<String> {
        let in_builds = self.suite.builds.iter().flat_map(|line| words(line)).map(String::from);
        let all: Vec<String> = in_builds.chain(self.makefile_words()).collect();
        let is_word =
            |text: &&str| !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let define = |(index, word): (usize, &String)| {
            let text = if word == "-D" { all.get(index + 1)? } else { word.strip_prefix("-D")? };
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            let name = Some(name).filter(is_word)?;
            Some(Some(value).filter(is_word).map_or(name.into(), |value| format!("{name}={value}")))
        };
        Vec::from_iter(BTreeSet::from_iter(all.iter().enumerate().filter_map(define)))
    }

    /// The files among `code` that are built or run. Where nothing says which those are, it is all of them.
    fn roots<'p>(&self, code: &[&'p str]) -> BTreeSet<&'p str> {
        // Unit tests may import any module.
        if self.suite.source.has_unit_tests && self.suite.files.is_empty() {
            return code.iter().copied().collect();
        }
        let required = self.suite.files.iter().filter_map(|path| path.to_str());
        let commands = || self.suite.source.command_words.iter().map(String::as_str);
        let mut roots = named_by(commands().chain(required), code);
        let is_c = |path: &&str| language_of(path, false).is_some_and(Language::is_c_or_cpp);
        let sources: Vec<&str> = code.iter().copied().filter(|path| is_c(path) && !is_header(path)).collect();
        if self.suite.builds.is_empty() && roots.iter().any(is_c) {
            roots.extend(code.iter().copied().filter(is_c));
        } else if !self.suite.builds.is_empty() && sources.iter().any(|path| !roots.contains(path)) {
            let mut compiled = self.compiled(&sources);
            // Such as a script that failed.
            if compiled.is_empty() && named_by(commands(), &sources).is_empty() && roots.iter().any(is_c) {
                compiled.extend(sources);
            }
            roots.extend(compiled);
        }
        if !roots.is_empty() {
            return roots;
        }
        let is_script = |path: &&str| language_of(path, false) == Some(Language::JavaScript);
        let subject = self.suite.game().map_or("", |game| game.name);
        let page = find_page(&self.submission.files, subject).ok().map(|page| page.path);
        let is_root = |path: &&str| page.is_none_or(|page| !is_script(path) || page == Path::new(path));
        code.iter().copied().filter(is_root).collect()
    }

    /// Those of `sources` that the builds compile. A program says which it was made from. For a build that makes
    /// none, the makefile's words must do.
    fn compiled<'p>(&self, sources: &[&'p str]) -> BTreeSet<&'p str> {
        let mut found = BTreeSet::new();
        for variant in 0..self.suite.builds.len() {
            let built = self.built_variant(variant).ok().and_then(|built| built.files.source_names().ok());
            let in_makefile: Vec<String> =
                self.makefile_words().iter().flat_map(|word| sources_of(word)).collect();
            let listed = named_by(in_makefile.iter().map(String::as_str), sources);
            // Of two files with one name, the one that is listed or is nearer the top is the one that was compiled.
            let with_name = |name: &String| {
                let alike = sources.iter().copied().filter(|path| Path::new(path).ends_with(name));
                alike.min_by_key(|path| (!listed.contains(path), path.matches('/').count()))
            };
            let in_program: Vec<&str> = built.iter().flatten().filter_map(with_name).collect();
            found.extend(if in_program.is_empty() { Vec::from_iter(listed) } else { in_program });
        }
        found
    }
}

fn is_header(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|end| end.as_encoded_bytes().starts_with(b"h"))
}

/// The files that a word of a makefile may be made from.
fn sources_of(word: &str) -> Vec<String> {
    match word.strip_suffix(".o") {
        // `rm *.o` compiles nothing.
        Some(stem) if !stem.contains('*') => {
            ["c", "cpp", "cc", "cxx"].map(|end| format!("{stem}.{end}")).into()
        }
        _ if word.contains('.') => vec![word.into()],
        _ => Vec::new(),
    }
}

/// The files that some words name: by path, by a pattern such as `*.c`, or as a class of Java or a module of Python.
fn named_by<'w, 'p>(words: impl Iterator<Item = &'w str>, code: &[&'p str]) -> BTreeSet<&'p str> {
    let mut found = BTreeSet::new();
    for word in words.map(|word| word.trim_start_matches("./")) {
        let pattern = word.contains('*').then(|| GlobBuilder::new(word).literal_separator(true).build().ok());
        let pattern = pattern.flatten().map(|glob| glob.compile_matcher());
        let module = word.replace('.', "/");
        let is_named = |path: &&str| {
            let is_class =
                path.strip_suffix(".java").is_some_and(|class| Path::new(class).ends_with(&module));
            let is_module =
                path.strip_suffix(".py").is_some_and(|it| it.trim_end_matches("/__main__") == module);
            *path == word
                || (!word.is_empty() && (is_class || is_module))
                || pattern.as_ref().is_some_and(|it| it.is_match(path))
        };
        found.extend(code.iter().copied().filter(is_named));
    }
    found
}
