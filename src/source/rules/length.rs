//! Functions that are too long.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::{FUNCTIONS, function_name, is_function};
use crate::source::parse::parts;
use crate::source::program::Code;
use crate::source::syntax::is_docstring;
use crate::source::unit::Unit;

pub fn long_functions(code: &Code, most: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    for unit in code.units() {
        let kinds = if unit.language() == Language::Racket { &["list"] } else { FUNCTIONS };
        let spans_more = |node: &Node| node.end_position().row - node.start_position().row >= most;
        for function in unit.nodes_of(kinds).filter(spans_more).filter(|node| is_function(unit, *node)) {
            let name = function_name(unit, function);
            let mut rows = BTreeSet::new();
            // A function without a name may be only a wrapper for a whole file.
            add_rows(unit, function, name.is_some(), &mut rows);
            if rows.len() > most && findings.len() < MOST_FINDINGS {
                let called = name.map_or("a function".into(), |name| quoted(unit.text_of(name)));
                let sentence =
                    format!("{called} has {} lines of code, and the most allowed is {most}", rows.len());
                findings.push(unit.finding(FindingKind::Broken, name.unwrap_or(function), sentence));
            }
        }
    }
    findings
}

/// Adds the rows that have code. Comments and docstrings are none.
fn add_rows(unit: &Unit, node: Node, counts_inner_functions: bool, rows: &mut BTreeSet<usize>) {
    if node.child_count() == 0 && !node.byte_range().is_empty() {
        rows.insert(node.start_position().row);
    }
    for child in node.children(&mut node.walk()) {
        let is_prose = child.kind().ends_with("comment")
            || (unit.language() == Language::Python && is_docstring(child) && !parts(child).is_empty());
        if !is_prose && (counts_inner_functions || !is_function(unit, child)) {
            add_rows(unit, child, counts_inner_functions, rows);
        }
    }
}
