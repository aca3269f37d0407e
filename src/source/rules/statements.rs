//! Tests that tell a construct from other nodes of the same kind.

use tree_sitter::Node;

use crate::source::language::Language;
use crate::source::names::{function_name, has_word, is_function};
use crate::source::parse::{ancestors, descendants, parts};
use crate::source::preprocess::constant_truth;
use crate::source::syntax::field;
use crate::source::unit::Unit;

pub type Test = fn(&Unit, Node) -> bool;

/// The last is the loop of a comprehension.
pub const LOOPS: &[&str] = &[
    "while_statement",
    "do_statement",
    "for_statement",
    "for_in_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "for_in_clause",
];
const SWITCHES: &[&str] = &["switch_statement", "switch_expression"];

/// The statement that a `break` leaves.
pub fn broken_out_of<'a>(unit: &Unit, statement: Node<'a>) -> Option<Node<'a>> {
    let Some(label) = parts(statement).pop() else {
        return ancestors(statement)
            .find(|above| LOOPS.contains(&above.kind()) || SWITCHES.contains(&above.kind()));
    };
    let is_named =
        |above: &Node| above.named_child(0).is_some_and(|own| unit.text_of(own) == unit.text_of(label));
    parts(ancestors(statement).filter(|above| above.kind() == "labeled_statement").find(is_named)?).pop()
}

pub fn is_outside_switch(unit: &Unit, statement: Node) -> bool {
    broken_out_of(unit, statement).is_none_or(|left| !SWITCHES.contains(&left.kind()))
}

/// Whether a loop's condition holds, if it is a constant.
fn constant_condition(unit: &Unit, statement: Node) -> Option<bool> {
    let Some(condition) = field(statement, "condition") else {
        return (statement.kind() == "for_statement" && unit.language() != Language::Python).then_some(true);
    };
    match unit.text_of(condition).trim_matches(|edge: char| edge.is_whitespace() || "();".contains(edge)) {
        "" | "true" | "True" => Some(true),
        "false" | "False" => Some(false),
        _ => constant_truth(unit.text_of(condition).trim_end_matches(';')),
    }
}

/// `do { ... } while (0)` is how a macro is made one statement.
pub fn repeats(unit: &Unit, statement: Node) -> bool {
    statement.kind() != "do_statement" || constant_condition(unit, statement) != Some(false)
}

pub fn is_endless(unit: &Unit, statement: Node) -> bool {
    constant_condition(unit, statement) == Some(true)
}

pub fn is_nested_loop(unit: &Unit, statement: Node) -> bool {
    let is_loop = |node: &Node| LOOPS.contains(&node.kind()) && repeats(unit, *node);
    let holds_it =
        |part: Option<Node>| part.is_some_and(|part| part.byte_range().contains(&statement.start_byte()));
    let repeats_it = |above: Node| {
        let is_around = is_loop(&above) || parts(above).iter().any(|part| part.kind() == "for_in_clause");
        is_around && holds_it(field(above, "body"))
    };
    let follows_a_clause = statement.kind() == "for_in_clause"
        && std::iter::successors(statement.prev_named_sibling(), Node::prev_named_sibling)
            .any(|it| is_loop(&it));
    let mut in_function = ancestors(statement).take_while(|above| !is_function(unit, *above));
    repeats(unit, statement) && (follows_a_clause || in_function.any(repeats_it))
}

pub fn has_body(_: &Unit, node: Node) -> bool {
    field(node, "body").is_some()
}

pub fn extends(unit: &Unit, node: Node) -> bool {
    let is_parent = |one: &Node| one.kind() != "keyword_argument" && unit.text_of(*one) != "object";
    node.kind() != "class_definition"
        || field(node, "superclasses").is_some_and(|list| parts(list).iter().any(is_parent))
}

/// The arguments of `main` are an array whatever the student does.
pub fn is_array(unit: &Unit, node: Node) -> bool {
    let Some(function) = ancestors(node).find(|above| is_function(unit, *above)) else { return true };
    let is_in_body = field(function, "body").is_some_and(|body| body.start_byte() <= node.start_byte());
    is_in_body || function_name(unit, function).is_none_or(|name| unit.text_of(name) != "main")
}

/// `function` without a name is a lambda, unless it is only being given one as a method.
pub fn is_anonymous(unit: &Unit, function: Node) -> bool {
    function.kind() != "function_expression" || function_name(unit, function).is_none()
}

pub fn is_nested_function(unit: &Unit, function: Node) -> bool {
    let holder =
        ancestors(function).find(|above| is_function(unit, *above) || above.kind().starts_with("class_"));
    holder.is_some_and(|holder| is_function(unit, holder) && function_name(unit, holder).is_some())
}

pub fn is_var(unit: &Unit, node: Node) -> bool {
    has_word(unit, node, "var") || (unit.language() == Language::Java && unit.text_of(node) == "var")
}

/// Whether some `break` leaves this loop.
pub fn is_left_by_break(unit: &Unit, statement: Node) -> bool {
    let breaks = descendants(statement).filter(|inner| inner.kind() == "break_statement");
    breaks
        .filter_map(|inner| broken_out_of(unit, inner))
        .any(|left| left.start_byte() <= statement.start_byte())
}
