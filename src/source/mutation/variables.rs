//! One variable in the place of another that was declared beside it, such as `row` for `col`.

use std::ops::Range;

use tree_sitter::Node;

use crate::source::parse::{SourceFile, descendants, parts};
use crate::source::syntax::{field, is_number};

/// Within `scope`, `name` may be mistaken for `other`.
pub struct Partner<'a> {
    name: Node<'a>,
    other: &'a str,
    scope: Range<usize>,
}

/// A name that is declared, with the text of its type.
type Declared<'a> = (Node<'a>, &'a str);

pub fn partners(file: &SourceFile) -> Vec<Partner<'_>> {
    let mut partners = Vec::new();
    for node in descendants(file.root()) {
        let parent_end = node.parent().unwrap_or(node).end_byte();
        let (names, scope): (Vec<Declared>, _) = match node.kind() {
            "declaration" | "local_variable_declaration" | "pattern_list" => {
                let holder = if node.kind() == "pattern_list" { node.parent().unwrap_or(node) } else { node };
                let end = holder.parent().and_then(|statement| statement.parent()).filter(|_| holder != node);
                (declared_by(file, node), node.end_byte()..end.map_or(parent_end, |block| block.end_byte()))
            }
            "parameter_list" | "formal_parameters" | "parameters" | "inferred_parameters" => {
                let function = node.parent().filter(|parent| parent.kind() == "function_declarator");
                let end = function
                    .and_then(|declarator| declarator.parent())
                    .map_or(parent_end, |whole| whole.end_byte());
                (
                    parts(node).into_iter().flat_map(|part| declared_by(file, part)).collect(),
                    node.end_byte()..end,
                )
            }
            "field_declaration_list" | "class_body" | "translation_unit" | "module" => {
                let is_member =
                    |part: &Node| part.kind() == "field_declaration" || constant_in(file, *part).is_some();
                let members = parts(node).into_iter().filter(is_member);
                (members.flat_map(|part| declared_by(file, part)).collect(), 0..file.text.len())
            }
            _ => continue,
        };
        for alike in names.chunk_by(|one, other| one.1 == other.1).filter(|alike| alike.len() > 1) {
            for (index, &(name, _)) in alike.iter().enumerate() {
                let (other, _) = alike.get(index ^ 1).unwrap_or(&alike[index.saturating_sub(1)]);
                let start = scope.start.max(name.end_byte()).max(other.end_byte());
                partners.push(Partner { name, other: file.text_of(*other), scope: start..scope.end });
            }
        }
    }
    partners
}

/// The name in `#define NAME 5`, or in Python's `NAME = 5`.
fn constant_in<'a>(file: &SourceFile, node: Node<'a>) -> Option<Node<'a>> {
    if node.kind() == "preproc_def" {
        return field(node, "name").filter(|_| {
            field(node, "value")
                .is_some_and(|value| file.text_of(value).starts_with(|first: char| first.is_ascii_digit()))
        });
    }
    let assignment = *parts(node).first().filter(|_| node.kind() == "expression_statement")?;
    let name = field(assignment, "left").filter(|_| field(assignment, "right").is_some_and(is_number))?;
    (!file.text_of(name).contains(char::is_lowercase)).then_some(name)
}

/// Pointers and arrays are left out, as their types are not all in one place.
fn declared_by<'a>(file: &'a SourceFile, node: Node<'a>) -> Vec<Declared<'a>> {
    let kind = field(node, "type").map_or("", |kind| file.text_of(kind));
    let mut names: Vec<Node> = node.children_by_field_name("declarator", &mut node.walk()).collect();
    match node.kind() {
        "identifier" => names.push(node),
        "pattern_list" | "typed_parameter" => names.extend(parts(node)),
        _ => names.extend(constant_in(file, node).or(field(node, "name"))),
    }
    let plain = names.into_iter().map(|name| match name.kind() {
        "init_declarator" | "variable_declarator" => name.named_child(0).unwrap_or(name),
        _ => name,
    });
    let is_variable = |name: &Node| is_name(*name) && !matches!(file.text_of(*name), "self" | "cls" | "_");
    plain.filter(is_variable).map(|name| (name, kind)).collect()
}

fn is_name(node: Node) -> bool {
    matches!(node.kind(), "identifier" | "field_identifier")
}

/// The variable that this use of another may be mistaken for.
pub fn partner_of<'a>(node: Node, file: &SourceFile, partners: &[Partner<'a>]) -> Option<&'a str> {
    let parent = node.parent().filter(|_| is_name(node))?;
    let is_no_use =
        ["declarator", "name", "function", "attribute"].iter().any(|role| field(parent, role) == Some(node));
    if is_no_use
        || matches!(parent.kind(), "parameters" | "global_statement" | "case_statement" | "switch_label")
    {
        return None;
    }
    let is_its = |partner: &&Partner| {
        partner.scope.contains(&node.start_byte())
            && partner.name.kind() == node.kind()
            && file.text_of(partner.name) == file.text_of(node)
    };
    partners.iter().rev().find(is_its).map(|partner| partner.other)
}
