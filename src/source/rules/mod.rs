//! The rules that can be decided by reading the code. Each gives its findings, and none if it is kept.

mod calls;
mod constructs;
mod directive_comments;
mod globals;
mod guards;
mod imports;
mod length;
mod query;
mod recursion;
mod returns;
mod script_globals;
mod statements;

pub use constructs::Construct;
pub use directive_comments::line_comments_after_directives;
pub use query::{Query, QueryError};

use super::finding::{Finding, FindingKind};
use super::program::{Code, Gap};
use crate::base::text::quoted;

/// Something that code may have.
#[derive(Clone, Debug)]
pub enum Subject {
    Construct(Construct),
    /// Such as `exit`, `sys.exit` or `std::sort`.
    Call(String),
    Import(String),
    Query(Query),
}

#[derive(Clone, Debug)]
pub enum Rule {
    Forbid(Subject),
    Require(Subject),
    /// No import but these.
    AllowImports(Vec<String>),
    MaxFunctionLines(usize),
    HeaderGuards,
}

impl Rule {
    pub fn check(&self, code: &Code) -> Vec<Finding> {
        match self {
            Self::Forbid(Subject::Query(query)) => query.find(code),
            Self::Forbid(subject) => {
                let forbidden = |found: Finding| Finding {
                    sentence: format!("{}, which is not allowed", found.sentence),
                    ..found
                };
                subject.find(code, false).into_iter().map(forbidden).collect()
            }
            Self::Require(subject) => {
                let found = subject.find(code, true);
                if found.iter().any(|found| found.kind == FindingKind::Broken) {
                    return Vec::new();
                }
                if found.is_empty() { vec![Finding::new(FindingKind::Broken, subject.lack())] } else { found }
            }
            Self::AllowImports(allowed) => imports::beyond(code, allowed),
            Self::MaxFunctionLines(most) => length::long_functions(code, *most),
            Self::HeaderGuards => guards::unguarded_headers(code),
        }
    }

    /// Whether finding nothing is what breaks it.
    pub fn is_requirement(&self) -> bool {
        matches!(self, Self::Require(_))
    }

    /// Whether a finding stands although some of the code could not be parsed. One that rests on how the code
    /// around it is nested does not, as a lost brace changes that.
    pub fn is_sure_despite_gaps(&self, code: &Code) -> bool {
        match self {
            Self::Require(_) => false,
            Self::Forbid(Subject::Construct(
                Construct::Plain("goto" | "continue" | "break") | Construct::IncludedCFile,
            ))
            | Self::Forbid(Subject::Import(_))
            | Self::AllowImports(_)
            | Self::HeaderGuards => true,
            _ => {
                let is_in_gap = |found: &Finding| code.gaps().any(|gap| gap.finding.file == found.file);
                self.check(code).iter().any(|found| found.kind == FindingKind::Broken && !is_in_gap(found))
            }
        }
    }

    /// Whether code that a compiler accepts, but the grammar could not read, could change what [`Self::check`] says.
    pub fn may_depend_on(&self, gap: &Gap) -> bool {
        let Some(code) = &gap.code else { return true };
        let has_braces = code.contains(['{', '}']);
        match self {
            Self::Forbid(subject) | Self::Require(subject) => match subject {
                Subject::Construct(Construct::GlobalVariable) => has_braces || !gap.is_in_function,
                Subject::Construct(construct) => {
                    construct.signs().is_none_or(|signs| signs.iter().any(|sign| code.contains(sign)))
                }
                Subject::Call(name) => code.contains(calls::last_part(name)),
                Subject::Import(_) => code.contains("import"),
                Subject::Query(_) => true,
            },
            Self::AllowImports(_) => code.contains("import"),
            Self::MaxFunctionLines(_) => has_braces,
            Self::HeaderGuards => false,
        }
    }
}

impl Subject {
    /// Each place that has it is `Broken`, and each that may have it is `Unsure`.
    fn find(&self, code: &Code, is_required: bool) -> Vec<Finding> {
        match self {
            Self::Construct(construct) => construct.find(code),
            Self::Call(name) => calls::calls_of(code, name, is_required),
            Self::Import(name) => imports::imports_named(code, name, is_required),
            Self::Query(query) => query.find(code),
        }
    }

    /// What to say of a program that must have it, and does not.
    fn lack(&self) -> String {
        match self {
            Self::Construct(construct) => {
                format!("the program must use {}, and it does not", construct.words())
            }
            Self::Call(name) => format!("the program must call {}, and it does not", quoted(name)),
            Self::Import(name) => {
                format!("the program must use the library {}, and it does not", quoted(name))
            }
            Self::Query(query) => query.message.clone(),
        }
    }
}
