//! Shapes that the grammars share, each under its own names.

use tree_sitter::Node;

use super::parse::{SourceFile, ancestors, descendants, parts};

/// Such as `a < b`.
#[derive(Clone, Copy)]
pub struct Binary<'a> {
    pub left: Node<'a>,
    pub operator: Node<'a>,
    pub right: Node<'a>,
}

/// Such as `object.name(arguments)`.
pub struct Call<'a> {
    pub object: Option<Node<'a>>,
    pub name: Node<'a>,
    pub arguments: Vec<Node<'a>>,
}

pub fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name)
}

pub fn holds(node: Node, kinds: &[&str]) -> bool {
    descendants(node).any(|inner| kinds.contains(&inner.kind()))
}

pub fn has_parent(node: Node, kinds: &[&str]) -> bool {
    node.parent().is_some_and(|parent| kinds.contains(&parent.kind()))
}

/// One for each operator of `node`. Only a chain in Python, such as `a < b < c`, has several.
pub fn binaries(node: Node<'_>) -> Vec<Binary<'_>> {
    if !matches!(
        node.kind(),
        "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator"
    ) {
        return Vec::new();
    }
    let children: Vec<Node> = node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect();
    let triples = children.windows(3).step_by(2);
    triples.map(|three| Binary { left: three[0], operator: three[1], right: three[2] }).collect()
}

impl Binary<'_> {
    pub fn is_logical(&self) -> bool {
        matches!(self.operator.kind(), "&&" | "||" | "and" | "or")
    }

    pub fn is_ordering(&self) -> bool {
        matches!(self.operator.kind(), "<" | "<=" | ">" | ">=")
    }
}

pub fn call(node: Node<'_>) -> Option<Call<'_>> {
    let (object, name) = match node.kind() {
        "method_invocation" => (field(node, "object"), field(node, "name")?),
        "call" | "call_expression" => {
            let function = field(node, "function")?;
            match function.kind() {
                "attribute" => (field(function, "object"), field(function, "attribute")?),
                "field_expression" => (field(function, "argument"), field(function, "field")?),
                "qualified_identifier" => (None, field(function, "name")?),
                _ => (None, function),
            }
        }
        _ => return None,
    };
    let list = field(node, "arguments")?;
    let arguments = if list.kind() == "argument_list" { parts(list) } else { vec![list] };
    Some(Call { object, name, arguments })
}

/// What an `if`, or a choice between two values, tests.
pub fn branch_condition(node: Node<'_>) -> Option<Node<'_>> {
    let condition = match node.kind() {
        "if_statement" | "elif_clause" | "ternary_expression" => field(node, "condition")?,
        "conditional_expression" => field(node, "condition").or_else(|| parts(node).get(1).copied())?,
        "if_clause" => *parts(node).first()?,
        _ => return None,
    };
    let inner = match condition.kind() {
        "condition_clause" => field(condition, "value")?,
        "parenthesized_expression" => *parts(condition).first()?,
        _ => condition,
    };
    (!binds_a_name(inner)).then_some(inner)
}

/// Whether later code may need a variable that this expression declares or sets.
pub fn binds_a_name(node: Node) -> bool {
    holds(node, &["declaration", "assignment_expression", "named_expression", "instanceof_expression"])
}

pub fn is_loop(node: Node) -> bool {
    matches!(
        node.kind(),
        "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement" | "for_range_loop"
    )
}

pub fn is_block(node: Node) -> bool {
    matches!(node.kind(), "block" | "compound_statement" | "constructor_body" | "module")
}

pub fn is_text(node: Node) -> bool {
    matches!(node.kind(), "string" | "string_literal" | "concatenated_string")
}

pub fn is_number(node: Node) -> bool {
    matches!(
        node.kind(),
        "number_literal" | "integer" | "float" | "decimal_integer_literal" | "decimal_floating_point_literal"
    )
}

pub fn is_docstring(node: Node) -> bool {
    node.kind() == "expression_statement" && parts(node).into_iter().all(is_text)
}

pub fn enclosing_function(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|above| {
        matches!(above.kind(), "function_definition" | "method_declaration" | "constructor_declaration")
    })
}

impl SourceFile {
    /// The white space before `node`, if it has its lines to itself, comments aside.
    pub(super) fn own_indent(&self, node: Node) -> Option<&str> {
        let before = &self.text[self.line_around(node.start_byte()).start..node.start_byte()];
        let after = self.text[node.end_byte()..self.line_around(node.end_byte()).end].trim();
        (before.trim().is_empty() && (after.is_empty() || after.starts_with('#'))).then_some(before)
    }
}
