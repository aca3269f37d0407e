//! Functions with more than one way out.

use indexmap::IndexMap;
use tree_sitter::Node;

use super::statements::{is_endless, is_left_by_break};
use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::{call_parts, function_name, is_function, last_name};
use crate::source::parse::{ancestors, descendants, parts};
use crate::source::syntax::field;
use crate::source::unit::Unit;

/// A lone `return` counts too, if the function can also run on to its end.
pub fn extra_returns(unit: &Unit) -> Vec<Finding> {
    let mut by_function = IndexMap::<Node, Vec<Node>>::new();
    for statement in unit.nodes_of(&["return_statement"]) {
        let function = ancestors(statement).find(|above| is_function(unit, *above));
        function.into_iter().for_each(|function| by_function.entry(function).or_default().push(statement));
    }
    let mut findings = Vec::new();
    for (function, returns) in by_function {
        let name =
            function_name(unit, function).map_or("a function".into(), |name| quoted(unit.text_of(name)));
        let sentence = match returns[..] {
            // Java's compiler has made sure that a method with a result cannot reach its end.
            [lone] if unit.language() == Language::Java && !parts(lone).is_empty() => continue,
            [_] if field(function, "body").is_some_and(|body| can_finish(unit, body)) => {
                format!("{name} has an early `return` as well as its end")
            }
            [_] => continue,
            _ => format!("{name} has {} `return` statements", returns.len()),
        };
        let shown = returns.iter().take(MOST_FINDINGS.saturating_sub(findings.len()));
        findings.extend(shown.map(|statement| unit.finding(FindingKind::Broken, *statement, &sentence)));
    }
    findings
}

/// Whether the program may go on to what follows this statement.
fn can_finish(unit: &Unit, statement: Node) -> bool {
    let inner = parts(statement);
    let any_can = |nodes: &[Node]| nodes.iter().any(|node| can_finish(unit, *node));
    match statement.kind() {
        "return_statement" | "throw_statement" | "raise_statement" => false,
        "compound_statement" | "block" | "statement_block" | "constructor_body" => {
            // A label is reached even after a `return`.
            let last_label = inner.iter().rposition(|one| one.kind() == "labeled_statement");
            inner[last_label.unwrap_or(0)..].iter().all(|one| can_finish(unit, *one))
        }
        "if_statement" => {
            let has_else = field(statement, "alternative").is_some()
                && inner.last().is_some_and(|last| last.kind() != "elif_clause");
            !has_else || any_can(&inner[1..])
        }
        "try_statement" | "try_with_resources_statement" => {
            let of_kind = |kinds: &[&str]| -> Vec<Node> {
                inner.iter().copied().filter(|it| kinds.contains(&it.kind())).collect()
            };
            let all_can = |nodes: Vec<Node>| nodes.iter().all(|node| can_finish(unit, *node));
            let without_error = field(statement, "body").is_some_and(|body| can_finish(unit, body))
                && all_can(of_kind(&["else_clause"]));
            (without_error || any_can(&of_kind(&["catch_clause", "except_clause"])))
                && all_can(of_kind(&["finally_clause"]))
        }
        "else_clause"
        | "elif_clause"
        | "catch_clause"
        | "except_clause"
        | "finally_clause"
        | "with_statement"
        | "labeled_statement"
        | "synchronized_statement" => inner.last().is_none_or(|last| can_finish(unit, *last)),
        "while_statement" | "for_statement" | "do_statement" if is_endless(unit, statement) => {
            is_left_by_break(unit, statement)
        }
        "do_statement" => {
            let jumps = || {
                descendants(statement)
                    .any(|it| ["break_statement", "continue_statement"].contains(&it.kind()))
            };
            field(statement, "body").is_none_or(|body| can_finish(unit, body)) || jumps()
        }
        "expression_statement" => {
            let callee = inner
                .first()
                .and_then(|first| call_parts(*first))
                .map(|(callee, _)| unit.text_of(last_name(callee)));
            // Only Python has a `quit` of its own.
            let quits = callee == Some("quit") && unit.language() == Language::Python;
            !quits && !matches!(callee, Some("exit" | "abort"))
        }
        _ => true,
    }
}
