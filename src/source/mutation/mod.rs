//! Small mistakes of the kinds that students make, each as one change to the text.
//!
//! No types are known here, so a few mutants do not compile, and some change nothing that can be seen.

mod calls;
mod expressions;
mod statements;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::Language;
use super::parse::{SourceFile, parts};
use super::syntax::{call, field, is_docstring};

/// Calls whose loss no case is meant to see.
const HOUSEKEEPING: &[&str] = &[
    "assert",
    "close",
    "fclose",
    "fflush",
    "flush",
    "free",
    "malloc",
    "calloc",
    "realloc",
    "reserve",
    "setbuf",
    "setvbuf",
    "setrecursionlimit",
    "sync_with_stdio",
    "tie",
];

#[derive(Clone, Debug)]
pub struct Mutant {
    /// The bytes that are replaced.
    pub range: Range<usize>,
    pub replacement: String,
    pub change: Change,
    /// The line that the change is reported at, counting from 1.
    pub line: usize,
}

/// What was done, for a reader. Code is quoted as it stands, and may be long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Replaced {
        from: String,
        to: String,
    },
    Dropped(String),
    DroppedElse,
    Forced {
        condition: String,
        to: bool,
    },
    /// The statement runs the first time that it is reached, and never again.
    OnlyOnce(String),
    /// The statement comes before the check that should guard it.
    MovedAboveCheck(String),
}

impl Mutant {
    /// The whole file, with this mistake.
    pub fn applied_to(&self, file: &SourceFile) -> String {
        [&file.text[..self.range.start], &self.replacement, &file.text[self.range.end..]].concat()
    }
}

/// Every mutant of `file`, in order of line. Code that could not be parsed is left alone.
pub fn mutants(file: &SourceFile) -> Vec<Mutant> {
    let mut planter = Planter { file, partners: variables::partners(file), mutants: Vec::new() };
    planter.visit(file.root());
    let Planter { mut mutants, .. } = planter;
    let mut seen = HashSet::new();
    mutants.retain(|mutant| {
        file.text[mutant.range.clone()] != mutant.replacement
            && seen.insert((mutant.range.clone(), mutant.replacement.clone()))
    });
    mutants.sort_by_key(|mutant| mutant.line);
    mutants
}

struct Planter<'a> {
    file: &'a SourceFile,
    partners: Vec<variables::Partner<'a>>,
    mutants: Vec<Mutant>,
}

impl<'a> Planter<'a> {
    fn visit(&mut self, node: Node<'a>) {
        if self.is_left_alone(node) {
            return;
        }
        if !node.has_error() {
            self.mutate_statement(node);
            self.mutate_expression(node);
            self.mutate_call(node);
            if let Some(other) = variables::partner_of(node, self.file, &self.partners) {
                self.replace_within(context_of(node), node.byte_range(), other);
            }
        }
        let is_main_guard = |condition: &Node| self.text(*condition).starts_with("__name__");
        let skipped =
            [field(node, "type"), field(node, "size"), field(node, "condition").filter(is_main_guard)];
        for part in parts(node).into_iter().filter(|&part| !skipped.contains(&Some(part))) {
            self.visit(part);
        }
    }

    fn is_left_alone(&self, node: Node) -> bool {
        let is_housekeeping =
            |node: Node| call(node).is_some_and(|call| HOUSEKEEPING.contains(&self.text(call.name)));
        match node.kind() {
            "ERROR"
            | "assert_statement"
            | "static_assert_declaration"
            | "sizeof_expression"
            | "decorator"
            | "annotation"
            | "preproc_include"
            | "template_argument_list"
            | "delete_expression" => true,
            "expression_statement" => is_docstring(node) || parts(node).into_iter().any(is_housekeeping),
            _ => is_housekeeping(node),
        }
    }

    fn text(&self, node: Node) -> &'a str {
        self.file.text_of(node)
    }

    fn is_python(&self) -> bool {
        self.file.language == Language::Python
    }

    fn add(&mut self, range: Range<usize>, replacement: impl Into<String>, change: Change) {
        let line = self.file.line_at(range.start);
        self.mutants.push(Mutant { range, replacement: replacement.into(), change, line });
    }

    fn replace(&mut self, node: Node, to: &str) {
        self.replace_within(node, node.byte_range(), to);
    }

    /// Replaces `range`, and describes the change by the whole of `context`.
    fn replace_within(&mut self, context: Node, range: Range<usize>, to: &str) {
        let text = &self.file.text;
        let after =
            [&text[context.start_byte()..range.start], to, &text[range.end..context.end_byte()]].concat();
        self.add(range, to, Change::Replaced { from: self.text(context).into(), to: after });
    }
}

/// All that `table` puts in the place of `word`.
fn substitutes<'t>(table: &'t [(&str, &'t str)], word: &'t str) -> impl Iterator<Item = &'t str> {
    table.iter().filter(move |(from, _)| *from == word).map(|&(_, to)| to)
}

/// The node to quote for a change to a single word, which alone would not say where it is.
fn context_of(node: Node<'_>) -> Node<'_> {
    let parent = node.parent().filter(|parent| parent.start_position().row == parent.end_position().row);
    match parent {
        Some(list) if matches!(list.kind(), "argument_list" | "subscript_argument_list") => context_of(list),
        Some(parent) => parent,
        None => node,
    }
}
