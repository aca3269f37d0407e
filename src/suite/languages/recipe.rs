//! Working out from a program's files how it is built and run.

use std::path::Path;

use bstr::ByteSlice;

use super::table::{self, Language, LanguageKind, MAKEFILES};
use crate::base::file_set::FileSet;
use crate::base::input_error::InvalidValue;
use crate::base::text::{abbreviate_list, decode, quoted};
use crate::suite::JavaFile;

#[derive(Debug, PartialEq, Eq)]
pub struct Recipe {
    /// What another program like it must hold.
    pub files: Vec<String>,
    pub build: Option<String>,
    pub run: Vec<String>,
}

/// A file's name as a word that cannot be taken for an option.
fn operand(name: &str) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name.into() }
}

fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

impl Recipe {
    pub fn of(files: &FileSet) -> Result<Self, InvalidValue> {
        let names: Vec<&str> = files.by_path.keys().filter_map(|path| path.to_str()).collect();
        let text = |name: &str| files.get(name).map_or(&[][..], |data| &data.bytes);
        let recipe = |file: &str, build: Option<String>, run: &[&str]| Self {
            files: vec![file.into()],
            build,
            run: run.iter().map(|&word| word.into()).collect(),
        };
        if let Some(name) = names.iter().find(|name| MAKEFILES.contains(name)) {
            let program = made_by(&decode(text(name))).ok_or("its Makefile does not show what it makes")?;
            return Ok(recipe(name, Some("make".into()), &[&format!("./{program}")]));
        }
        if names.contains(&"Cargo.toml") {
            let manifest = decode(text("Cargo.toml"));
            let name = manifest.lines().find_map(|line| line.strip_prefix("name")?.split('"').nth(1));
            let program = shell_words::quote(name.ok_or("its Cargo.toml names no package")?);
            let build = format!(
                "cargo build --offline --release && mv target/release/{program} program && rm -r target"
            );
            return Ok(recipe("Cargo.toml", Some(build), &["./program"]));
        }
        // This is how a Kattis package gives a program in any language.
        if names.contains(&"build") || names.contains(&"run") {
            let build = names.contains(&"build").then(|| "./build".to_owned());
            return Ok(recipe(if build.is_some() { "build" } else { "run" }, build, &["./run"]));
        }
        for language @ Language { extensions, kind, main_marks, .. } in table::ALL {
            let is_source =
                |name: &&str| name.rsplit_once('.').is_some_and(|(_, end)| extensions.contains(&end));
            let sources: Vec<&str> = names.iter().copied().filter(is_source).collect();
            if !sources.is_empty() {
                let main = main_file(&sources, |name| match kind {
                    LanguageKind::Java => JavaFile::read(&decode(text(name))).has_main,
                    _ => main_marks.iter().any(|mark| text(name).contains_str(mark)),
                })?;
                let (build, run) = language.commands(main, &sources, text(main));
                return Ok(Self { files: vec![main.into()], build, run });
            }
        }
        match names[..] {
            [name] if text(name).starts_with(b"#!") => Ok(recipe(name, None, &[&format!("./{name}")])),
            [] => Err("it holds no files".into()),
            _ => Err(format!("playmark does not know the language of {}", abbreviate_list(&names, 4)).into()),
        }
    }
}

fn main_file<'a>(sources: &[&'a str], starts: impl Fn(&str) -> bool) -> Result<&'a str, InvalidValue> {
    let starting: Vec<&str> = sources.iter().copied().filter(|name| starts(name)).collect();
    let named = sources.iter().find(|name| ["main", "__main__"].contains(&&*stem(name).to_lowercase()));
    if let ([only], ..) | (_, [only], _) | (.., Some(only)) = (sources, &starting[..], named) {
        return Ok(only);
    }
    let sources: Vec<String> = sources.iter().map(quoted).collect();
    Err(format!("it could start in any of {}", abbreviate_list(&sources, 4)).into())
}

impl Language {
    fn commands(&self, main: &str, sources: &[&str], text: &[u8]) -> (Option<String>, Vec<String>) {
        let word = |name: &str| shell_words::quote(&operand(name)).into_owned();
        // With several files, students may split theirs in their own way.
        let patterns = sources.iter().map(|source| {
            let (folder, name) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
            let folder = if folder.is_empty() { String::new() } else { word(folder) };
            format!("{folder}*.{}", name.rsplit('.').next().unwrap_or_default())
        });
        let patterns = Vec::from_iter(patterns.collect::<indexmap::IndexSet<_>>()).join(" ");
        let all = if sources.len() == 1 { word(main) } else { patterns };
        let (program, made) = (word(stem(main)), vec![format!("./{}", stem(main))]);
        let tool = self.tool;
        match self.kind {
            LanguageKind::Linked => (Some(format!("{tool} -O2 -o {program} {all} -lm")), made),
            LanguageKind::Rust => {
                (Some(format!("{tool} -O --edition 2021 -o {program} {}", word(main))), made)
            }
            LanguageKind::Java => {
                let source = decode(text);
                let file = JavaFile::read(&source);
                let package =
                    file.package.as_ref().map_or(String::new(), |package| format!("{}.", package.name));
                let class = file.entry_point().unwrap_or(package + stem(main));
                (Some(format!("{tool} -encoding UTF-8 -d . {all}")), vec!["java".into(), class])
            }
            LanguageKind::Racket | LanguageKind::Script => {
                let is_posix =
                    tool == "bash" && text.lines().next().is_some_and(|line| line.ends_with(b"/sh"));
                (None, vec![String::from(if is_posix { "sh" } else { tool }), operand(main)])
            }
        }
    }
}

/// The program that a Makefile's first rule leads to.
fn made_by(makefile: &str) -> Option<String> {
    let lines = || makefile.lines().filter(|line| !line.starts_with(['\t', '#', '.']));
    let expand = |word: &str| {
        let Some(name) = word.strip_prefix('$') else { return Some(word.to_owned()) };
        let mut settings = lines().filter_map(|line| line.split_once('='));
        let is_it = |key: &str| {
            key.trim_end_matches([' ', '\t', ':', '?']) == name.trim_matches(['(', ')', '{', '}'])
        };
        settings.find(|(key, _)| is_it(key))?.1.split_whitespace().next().map(String::from)
    };
    let rules: Vec<(&str, &str)> =
        lines().filter(|line| !line.contains(['=', '%'])).filter_map(|line| line.split_once(':')).collect();
    let declared = makefile.lines().filter_map(|line| line.strip_prefix(".PHONY"));
    let declared = declared.flat_map(|names| names.split([':', ' ', '\t']));
    let phony: Vec<&str> = declared.chain(["all", "default", "build", "compile", "run", "clean"]).collect();
    let needs = |target: &str| {
        let rules = rules.iter().filter(|(name, _)| name.trim() == target);
        rules.flat_map(|(_, needs)| needs.split_whitespace()).collect::<Vec<_>>()
    };
    // `all` may need `build`, which needs the program.
    let mut targets = Vec::from_iter(rules.first()?.0.split_whitespace().next());
    for _ in 0..3 {
        let next = |target| if phony.contains(&target) { needs(target) } else { vec![target] };
        targets = targets.into_iter().flat_map(next).take(100).collect();
    }
    targets.retain(|target| !phony.contains(target));
    let first = targets.into_iter().find_map(expand).filter(|name| !name.contains(['$', '.']));
    let words = makefile.split_whitespace();
    let outputs = words.clone().zip(words.skip(1)).filter(|(flag, _)| *flag == "-o").map(|(_, name)| name);
    let mut linked = outputs.filter_map(expand).filter(|name| !name.contains('$') && !name.ends_with(".o"));
    first.or_else(|| linked.next())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(files: &[(&str, &str)]) -> String {
        let mut set = FileSet::default();
        files.iter().for_each(|(name, text)| set.add(name, *text, false));
        let shown = |Recipe { files, build, run }| {
            format!("{} | {} | {}", files.join(" "), build.unwrap_or_default(), run.join(" "))
        };
        Recipe::of(&set).map_or_else(|why| why.0, shown)
    }

    #[test]
    fn a_phony_target_is_not_taken_for_the_program() {
        for makefile in [
            "all: clean calc\ncalc: calc.c\nclean:\n",
            "run: calc\n\t./calc\n",
            "compile:\n\tcc -c -o a.o a.c\n\tcc -o calc a.o\n",
            ".PHONY: go\ngo: build\nbuild: calc\n",
            "all: all calc\n",
        ] {
            assert_eq!(made_by(makefile).as_deref(), Some("calc"), "{makefile}");
        }
    }

    #[test]
    fn each_language_is_recognised() {
        let cases: [(&[(&str, &str)], &str); 11] = [
            (&[("a b.c", "")], "a b.c | gcc -O2 -o 'a b' 'a b.c' -lm | ./a b"),
            (
                &[("list.cc", ""), ("top.cc", "int main()"), ("list.h", "")],
                "top.cc | g++ -O2 -o top *.cc -lm | ./top",
            ),
            (&[("main.py", ""), ("util.py", "")], "main.py |  | python3 main.py"),
            (
                &[("a/Sum.java", "package a;")],
                "a/Sum.java | javac -encoding UTF-8 -d . a/Sum.java | java a.Sum",
            ),
            (&[("sum.rs", "")], "sum.rs | rustc -O --edition 2021 -o sum sum.rs | ./sum"),
            (&[("sum.rkt", "")], "sum.rkt |  | racket sum.rkt"),
            (&[("sum.sh", "#!/bin/sh\n")], "sum.sh |  | sh sum.sh"),
            (&[("sum", "#!/usr/bin/awk -f\n")], "sum |  | ./sum"),
            (
                &[("Makefile", "EXEC := game\n.PHONY: all\nall: $(EXEC)\n"), ("a.c", "")],
                "Makefile | make | ./game",
            ),
            (&[("Makefile", "all: a.c\n\tcc -o prog a.c\n")], "Makefile | make | ./prog"),
            (&[("a.py", ""), ("b.py", "")], "it could start in any of `a.py`, `b.py`"),
        ];
        for (files, wanted) in cases {
            assert_eq!(found(files), wanted);
        }
    }
}
