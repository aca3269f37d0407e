//! The forms of Racket, whose grammar knows only lists.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use crate::source::language::Language;
use crate::source::parse::{ancestors, descendants, parts};
use crate::source::unit::Unit;

pub const LAMBDAS: &[&str] = &["lambda", "λ", "case-lambda", "match-lambda"];

/// What a list holds, less comments.
pub fn items(list: Node<'_>) -> Vec<Node<'_>> {
    parts(list).into_iter().filter(|item| !item.kind().ends_with("comment")).collect()
}

/// The symbol that a list starts with, or else nothing.
pub fn head<'a>(unit: &'a Unit, node: Node) -> &'a str {
    if node.kind() != "list" {
        return "";
    }
    let mut children = std::iter::successors(node.named_child(0), Node::next_named_sibling);
    let first = children.find(|child| !child.kind().ends_with("comment"));
    first.filter(|first| first.kind() == "symbol").map_or("", |first| unit.text_of(first))
}

pub fn is_define(head: &str) -> bool {
    head == "define" || head.starts_with("define/")
}

pub fn is_named_let(unit: &Unit, node: Node) -> bool {
    head(unit, node) == "let" && items(node).get(1).is_some_and(|name| name.kind() == "symbol")
}

pub fn is_function(unit: &Unit, node: Node) -> bool {
    let head = head(unit, node);
    LAMBDAS.contains(&head)
        || (is_define(head) && items(node).get(1).is_some_and(|header| header.kind() == "list"))
        || is_named_let(unit, node)
}

pub fn function_name<'a>(unit: &Unit, function: Node<'a>) -> Option<Node<'a>> {
    if !LAMBDAS.contains(&head(unit, function)) {
        return first_symbol(*items(function).get(1)?);
    }
    let holder = function.parent()?;
    let is_binding = || ancestors(holder).nth(1).is_some_and(|form| head(unit, form).starts_with("let"));
    match items(holder)[..] {
        [_, name, ..] if is_define(head(unit, holder)) && name.kind() == "symbol" => Some(name),
        [name, _] if is_binding() && name.kind() == "symbol" => Some(name),
        _ => None,
    }
}

pub fn first_symbol(node: Node<'_>) -> Option<Node<'_>> {
    descendants(node).find(|inner| inner.kind() == "symbol")
}

/// What is data or comment and no code: quotations, `#;`, the language's line, and macros that are never used.
pub fn no_code_in(unit: &Unit) -> Vec<Range<usize>> {
    if unit.language() != Language::Racket {
        return Vec::new();
    }
    let mut counts = HashMap::<&str, usize>::new();
    for symbol in descendants(unit.source.root()).filter(|node| node.kind() == "symbol") {
        *counts.entry(unit.text_of(symbol)).or_default() += 1;
    }
    let is_unused = |definition: Node| {
        let Some(name) = items(definition).get(1).copied().and_then(first_symbol) else { return false };
        let own = descendants(definition).filter(|node| node.kind() == "symbol");
        own.filter(|node| unit.text_of(*node) == unit.text_of(name)).count() == counts[unit.text_of(name)]
    };
    let mut ranges = Vec::new();
    for node in descendants(unit.source.root()) {
        match (node.kind(), head(unit, node)) {
            ("quote" | "sexp_comment" | "extension" | "vector" | "hash", _) | (_, "quote") => {
                ranges.push(node.byte_range());
            }
            (_, "define-syntax" | "define-syntax-rule") if is_unused(node) => ranges.push(node.byte_range()),
            ("quasiquote", _) => {
                let mut start = node.start_byte();
                for code in descendants(node).filter(|inner| inner.kind().starts_with("unquote")) {
                    ranges.push(start..code.start_byte());
                    start = start.max(code.end_byte());
                }
                ranges.push(start..node.end_byte());
            }
            _ => {}
        }
    }
    ranges
}
