//! A makefile that has been tried, as each part of the rule sees it.

use std::collections::BTreeSet;

use super::text::{Line, MakefileText};
use crate::base::file_set::FileSet;
use crate::runner::make_log::{Call, MakeLog, Step};
use crate::source::{Finding, FindingKind};

pub struct Trial<'a> {
    pub log: &'a MakeLog,
    pub text: &'a MakefileText,
    pub files: &'a FileSet,
    /// Files that staff supplied, or that the group leaves out.
    pub excused: BTreeSet<&'a str>,
}

impl Trial<'_> {
    pub fn broken(&self, line: Option<&Line>, sentence: String) -> Finding {
        self.text.finding(FindingKind::Broken, line, sentence)
    }

    /// Each of the student's own sources that `step` compiled, with the call that did.
    pub fn own_sources<'s>(&self, step: &'s Step) -> Vec<(&'s str, &'s Call)> {
        step.compiled().filter(|(source, _)| !self.excused.contains(source)).collect()
    }
}
