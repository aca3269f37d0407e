//! The little that is read from a makefile's text: which variables to try, and which line to point to.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::file_set::{FileSet, has_exact_extension};
use crate::base::input_error::display_path;
use crate::base::text::decode;
use crate::source::{Finding, FindingKind};
use crate::suite::language::MAKEFILES;

/// These set how make itself works, and stand for nothing in a command.
const SETTINGS_OF_MAKE: &[&str] = &["MAKEFLAGS", "GNUMAKEFLAGS", "SHELL", "VPATH", "MAKE"];

static ASSIGNMENT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:[^:=]+:\s*)?(?:(?:export|override)\s+)*([A-Za-z_][\w.-]*)\s*(?::{1,3}|[+?!])?=(.*)$")
        .ok()
});

/// A makefile, and the files beside it that it may include.
pub struct MakefileText {
    /// Each path with its text. The one that make reads comes first.
    pub files: Vec<(String, String)>,
    lines: Vec<Line>,
}

/// A line with those that continue it, less its comment.
pub struct Line {
    file: usize,
    number: usize,
    text: String,
    is_recipe: bool,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub line: &'a Line,
}

pub fn is_makefile(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    MAKEFILES.iter().any(|usual| name.eq_ignore_ascii_case(usual)) || has_exact_extension(path, &["mk"])
}

impl MakefileText {
    /// `None` if the top folder has no makefile.
    pub fn of(files: &FileSet) -> Option<Self> {
        let paths = || files.by_path.keys();
        // This is the order in which make looks.
        let names = ["GNUmakefile", "makefile", "Makefile"];
        let exact = names.iter().find_map(|name| paths().find(|path| path.as_os_str() == *name));
        let main =
            exact.or_else(|| paths().find(|path| path.as_os_str().eq_ignore_ascii_case("makefile")))?;
        let others = paths().filter(|path| *path != main && is_makefile(path));
        let read = |path| Some((display_path(path), decode(&files.get(path)?.bytes)));
        let files: Vec<_> = [main].into_iter().chain(others).map(AsRef::as_ref).filter_map(read).collect();
        let lines = files.iter().enumerate().flat_map(|(file, (_, text))| lines_of(file, text)).collect();
        Some(Self { files, lines })
    }

    /// The first assignment to each variable.
    pub fn variables(&self) -> Vec<Variable<'_>> {
        let mut variables: Vec<Variable> = Vec::new();
        for line in self.lines.iter().filter(|line| !line.is_recipe) {
            let Some(parts) = ASSIGNMENT.as_ref().and_then(|pattern| pattern.captures(&line.text)) else {
                continue;
            };
            let (_, [name, value]) = parts.extract();
            if !SETTINGS_OF_MAKE.contains(&name) && variables.iter().all(|known| known.name != name) {
                variables.push(Variable { name, value: value.trim(), line });
            }
        }
        variables
    }

    pub fn refers_to(&self, variable: &str) -> bool {
        let forms = ["()", "{}", "(:", "{:"].map(|ends| format!("${}{variable}{}", &ends[..1], &ends[1..]));
        self.lines.iter().any(|line| forms.iter().any(|form| line.text.contains(form)))
    }

    /// The rule that names `target`.
    pub fn rule_naming(&self, target: &str) -> Option<&Line> {
        self.rule_with(|word| word == target)
    }

    /// The same, or else the rule that most likely stands for it through a variable or a pattern,
    /// or else any line that names it.
    pub fn rule_for(&self, target: &str) -> Option<&Line> {
        let variables = self.variables();
        let lists_it = |word: &str| {
            let name = word.trim_start_matches(['$', '(', '{']).trim_end_matches([')', '}']);
            let value = variables.iter().find(|variable| variable.name == name && word.starts_with('$'));
            value.is_some_and(|variable| variable.value.split_whitespace().any(|listed| listed == target))
        };
        let is_pattern = |word: &str| target.ends_with(".o") && (word.ends_with("%.o") || word == ".c.o");
        let rule = self.rule_naming(target).or_else(|| self.rule_with(lists_it));
        rule.or_else(|| self.rule_with(is_pattern)).or_else(|| self.line_with(target))
    }

    fn rule_with(&self, is_target: impl Fn(&str) -> bool) -> Option<&Line> {
        self.lines
            .iter()
            .find(|line| line.targets().is_some_and(|all| all.split_whitespace().any(&is_target)))
    }

    /// The first line that holds `part`.
    pub fn line_with(&self, part: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.text.contains(part))
    }

    /// A finding at `line`, or about the whole makefile.
    pub fn finding(&self, kind: FindingKind, line: Option<&Line>, sentence: String) -> Finding {
        let finding = Finding::new(kind, sentence);
        let Some((path, text)) = self.files.get(line.map_or(0, |line| line.file)) else { return finding };
        match line {
            Some(line) => finding.at(path, line.number, text),
            None => finding.in_file(path),
        }
    }
}

impl Line {
    pub fn is_override(&self) -> bool {
        self.text.trim_start().starts_with("override ")
    }

    /// What stands before the colon, if this starts a rule.
    fn targets(&self) -> Option<&str> {
        let (targets, rest) = self.text.split_once(':').filter(|_| !self.is_recipe)?;
        (!targets.contains('=') && !rest.trim_start_matches(':').starts_with('=')).then_some(targets)
    }
}

fn lines_of(file: usize, text: &str) -> Vec<Line> {
    let (mut lines, mut is_continued, mut is_in_rule) = (Vec::<Line>::new(), false, false);
    for (index, written) in text.lines().enumerate() {
        let code = written.split('#').next().unwrap_or_default().trim_end_matches('\\');
        match lines.last_mut() {
            Some(line) if is_continued => line.text.extend([" ", code.trim_start()]),
            _ => {
                let is_recipe = is_in_rule && written.starts_with('\t');
                let line = Line { file, number: index + 1, text: code.into(), is_recipe };
                is_in_rule |= line.targets().is_some();
                lines.push(line);
            }
        }
        is_continued = written.ends_with('\\');
    }
    lines
}
