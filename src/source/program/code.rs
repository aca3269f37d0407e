//! A parsed program, and the part of it that one rule judges.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use crate::source::finding::Finding;
use crate::source::names::Uses;
use crate::source::unit::Unit;

#[derive(Default)]
pub struct Program {
    /// In order of path, and for each path the plain variant first.
    pub(super) units: Vec<Unit>,
    pub(super) gaps: Vec<Gap>,
    /// Each C or C++ file that is compiled, with the macros of each of its variants.
    pub(super) builds: Vec<(String, Vec<String>)>,
    /// The student's files of code that the program does not use.
    pub unused: Vec<String>,
    uses: OnceLock<Uses>,
}

/// Code that could not be parsed.
pub struct Gap {
    pub(super) path: String,
    pub finding: Finding,
    /// Its lines, unless it is a whole file.
    pub code: Option<String>,
    pub is_in_function: bool,
}

pub struct Code<'a> {
    program: &'a Program,
    is_chosen: &'a dyn Fn(&str) -> bool,
}

impl Program {
    /// Whether the student wrote any of it, or may have.
    pub fn has_own_code(&self) -> bool {
        !self.gaps.is_empty()
            || self.units.iter().any(|unit| !unit.is_staffs && !unit.written.trim().is_empty())
    }

    /// The C and C++ files that are compiled, if some of their code could not be parsed.
    pub fn sources_with_gaps(&self) -> BTreeSet<&str> {
        let is_in_c = |gap: &Gap| {
            gap.code.is_some()
                && self.units.iter().any(|it| it.path == gap.path && it.language().is_c_or_cpp())
        };
        let has_gap = self.gaps.iter().any(is_in_c);
        self.builds.iter().filter(|_| has_gap).map(|(path, _)| path.as_str()).collect()
    }

    /// Those of a compiler's `#define` lines that the code in the gaps uses, at once or through others.
    pub fn macros_for_gaps(&self, definitions: &str) -> String {
        let names = |text| str::split(text, |next: char| !next.is_alphanumeric() && next != '_');
        let named = definitions
            .lines()
            .filter_map(|line| Some((names(line.strip_prefix("#define ")?).next()?, line)));
        let (mut all, mut chosen): (HashMap<&str, &str>, String) = (named.collect(), String::new());
        let mut wanted: Vec<&str> =
            self.gaps.iter().filter_map(|gap| gap.code.as_deref()).flat_map(names).collect();
        while let Some(name) = wanted.pop() {
            if let Some(line) = all.remove(name) {
                chosen.extend([line, "\n"]);
                wanted.extend(names(line));
            }
        }
        chosen
    }

    /// For a rule that judges only the files whose paths `is_chosen` accepts.
    pub fn code<'a>(&'a self, is_chosen: &'a dyn Fn(&str) -> bool) -> Code<'a> {
        Code { program: self, is_chosen }
    }
}

impl<'a> Code<'a> {
    /// The student's own files that the program uses.
    pub fn units(&self) -> impl Iterator<Item = &'a Unit> {
        self.all_units().filter(|unit| self.judges(unit))
    }

    /// Those, and the ones that are only there to look names up in.
    pub fn all_units(&self) -> std::slice::Iter<'a, Unit> {
        self.program.units.iter()
    }

    pub fn judges(&self, unit: &Unit) -> bool {
        !unit.is_staffs && (self.is_chosen)(&unit.path)
    }

    pub fn gaps(&self) -> impl Iterator<Item = &'a Gap> {
        self.program.gaps.iter().filter(|gap| (self.is_chosen)(&gap.path))
    }

    /// An unsure finding for each file that could not be parsed.
    pub fn unreadable(&self) -> Vec<Finding> {
        self.unreadable_where(|_| true)
    }

    /// The same for the gaps that `matter`. Only the first of a file is given, as the rest often follow from it.
    pub fn unreadable_where(&self, matter: impl Fn(&Gap) -> bool) -> Vec<Finding> {
        let mut seen = BTreeSet::new();
        self.gaps()
            .filter(|gap| matter(gap) && seen.insert(&gap.path))
            .map(|gap| gap.finding.clone())
            .collect()
    }

    /// Each C or C++ file that is compiled by itself, with the macros of each of its variants.
    pub fn builds(&self) -> &'a [(String, Vec<String>)] {
        &self.program.builds
    }

    /// Whether the student wrote this line, as opposed to being given it.
    pub fn is_students(&self, path: &str, line: usize) -> bool {
        let is_theirs = |unit: &Unit| {
            let mut lines = unit.source.text.split_inclusive('\n');
            let start: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
            let own = lines.next().unwrap_or_default();
            !unit.is_exempt(start + own.len() - own.trim_start().len())
        };
        self.units().filter(|unit| unit.path == path).any(is_theirs)
    }

    /// What each name in the program stands for. Its indices are into [`Self::unit`].
    pub(in crate::source) fn uses(&self) -> &'a Uses {
        self.program.uses.get_or_init(|| Uses::of(&self.program.units))
    }

    pub(in crate::source) fn unit(&self, index: usize) -> &'a Unit {
        &self.program.units[index]
    }
}
