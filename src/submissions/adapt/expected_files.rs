//! What a suite looks for in a submission: its `files`, or else what its commands name.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crate::submissions::names::{is_code, is_makefile, parent, resembles, same_extension};
use crate::suite::language::MAKEFILES;
use crate::suite::shell::words;
use crate::suite::{Suite, UnitTest};

pub struct ExpectedFiles<'a> {
    pub required: &'a [PathBuf],
    /// The source files, patterns such as `*.c`, makefile and program that the commands name.
    pub implied: Vec<PathBuf>,
    /// Folders that the build changes into.
    pub entered: Vec<PathBuf>,
    /// The start of every other word, which may be a folder or a package.
    pub words: BTreeSet<&'a str>,
    /// Whether a build is a bare `make`, which can do nothing without a makefile.
    pub needs_makefile: bool,
    /// The files that some case expects its program to write.
    pub outputs: BTreeSet<&'a Path>,
}

impl<'a> ExpectedFiles<'a> {
    pub fn by(suite: &'a Suite) -> Self {
        let outputs = suite.cases.iter().flat_map(|case| case.expected.extra.files.keys());
        let mut expected = Self {
            required: &suite.files,
            implied: Vec::new(),
            entered: Vec::new(),
            words: BTreeSet::new(),
            needs_makefile: suite.builds.iter().any(|line| line.trim() == "make"),
            outputs: outputs.map(PathBuf::as_path).collect(),
        };
        let mut cases: Vec<_> = suite.cases.iter().collect();
        cases.dedup_by(|one, other| one.run.command == other.run.command);
        for line in &suite.builds {
            expected.add_words(words(line), |_| false);
        }
        for case in cases {
            expected.add_words(case.run.command.iter().flat_map(|part| words(part)), |path| {
                case.run.files.get(path).is_some() || case.unit_test().is_some_and(|test| test.gives(path))
            });
        }
        suite.test_groups().flat_map(UnitTest::anchors).for_each(|path| expected.imply(path));
        // `-o game` names no folder, and students often name theirs after the program.
        expected.words.retain(|word| !expected.implied.iter().any(|path| path == Path::new(word)));
        expected
    }

    fn add_words(&mut self, words: impl Iterator<Item = &'a str>, is_given: impl Fn(&Path) -> bool) {
        let mut before = "";
        for word in words {
            let path = Path::new(word.strip_prefix("./").unwrap_or(word));
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            if word == "make" {
                self.imply(Path::new(MAKEFILES[0]));
            } else if !is_inside || word.starts_with(['-', '$']) || path == Path::new("") || is_given(path) {
            } else if ["cd", "-C"].contains(&before) {
                self.entered.push(path.into());
            } else if is_code(path) || word.starts_with("./") {
                self.imply(path);
            } else {
                self.words.extend(word.split(['/', '.']).next());
            }
            before = word;
        }
    }

    fn imply(&mut self, path: &Path) {
        if !self.implied.iter().any(|known| known == path) {
            self.implied.push(path.into());
        }
    }

    /// The files that mark the top folder of the work.
    pub fn anchors(&self) -> &[PathBuf] {
        match (self.required, &self.entered[..]) {
            ([], []) => &self.implied,
            (required, _) => required,
        }
    }

    pub fn may_require(&self, file: &Path) -> bool {
        self.required.iter().any(|wanted| resembles(file, wanted))
    }

    /// Whether the suite would use this file where it is, under the name that it has.
    pub fn uses(&self, file: &Path) -> bool {
        let is = |wanted: &PathBuf| {
            file == wanted
                || (is_pattern(wanted)
                    && parent(file) == parent(wanted)
                    && file.extension() == wanted.extension())
                || (is_makefile(wanted) && MAKEFILES.iter().any(|name| file == Path::new(name)))
        };
        self.required.iter().any(|wanted| file == wanted)
            || self.implied.iter().any(is)
            || self.entered.iter().any(|folder| file.starts_with(folder))
    }
}

pub fn is_pattern(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().contains(&b'*')
}

/// The folder in which `file` would be `anchor`, if there is one.
pub fn root_for<'a>(file: &'a Path, anchor: &Path) -> Option<&'a Path> {
    let fits = match is_pattern(anchor) {
        true => same_extension(file, anchor),
        false => resembles(file, anchor) || (is_makefile(anchor) && is_makefile(file)),
    };
    file.ancestors().nth(anchor.iter().count()).filter(|_| fits && parent(file).ends_with(parent(anchor)))
}
