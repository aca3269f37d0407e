//! Global variables. A constant is none, and nor is a declaration of something that is defined elsewhere.

use tree_sitter::Node;

use super::script_globals;
use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::{Declarator, declarators, has_word, is_function, last_name};
use crate::source::parse::{ancestors, descendants};
use crate::source::program::Code;
use crate::source::syntax::{field, has_parent};
use crate::source::unit::Unit;

pub fn global_variables(code: &Code) -> Vec<Finding> {
    let mut findings = Vec::new();
    for unit in code.units() {
        let names = match unit.language() {
            Language::C | Language::Cpp => in_c(code, unit),
            Language::Java => in_java(unit),
            Language::JavaScript => script_globals::in_javascript(code, unit),
            Language::Racket => script_globals::in_racket(unit),
            Language::Python => {
                findings.extend(script_globals::in_python(unit));
                continue;
            }
        };
        findings.extend(names.into_iter().take(MOST_FINDINGS).map(|name| {
            unit.finding(
                FindingKind::Broken,
                name,
                format!("{} is a global variable", quoted(unit.text_of(name))),
            )
        }));
    }
    findings
}

fn in_c<'a>(code: &Code, unit: &'a Unit) -> Vec<Node<'a>> {
    let holders = ["translation_unit", "declaration_list", "linkage_specification", "template_declaration"];
    let is_global = |declaration: &Node| match declaration.kind() {
        "declaration" => has_parent(*declaration, &holders),
        // Any other static member is defined outside its class.
        _ => has_word(unit, *declaration, "static") && has_word(unit, *declaration, "inline"),
    };
    let mut names = Vec::new();
    for declaration in unit.nodes_of(&["declaration", "field_declaration"]).filter(is_global) {
        let is_elsewhere =
            has_word(unit, declaration, "extern") || has_parent(declaration, &["linkage_specification"]);
        for declarator in declarators(declaration) {
            let is_defined = !is_elsewhere || declarator.value.is_some();
            let is_variable = !declarator.is_function() || is_constructed(unit, &declarator);
            if is_defined && is_variable && !is_constant(code, unit, declaration, &declarator) {
                names.push(declarator.name);
            }
        }
    }
    names
}

/// In C++, `Board board(ROWS, COLUMNS);` looks like a prototype, but for what is in its brackets.
fn is_constructed(unit: &Unit, declarator: &Declarator) -> bool {
    let first = field(declarator.layers[0], "parameters").and_then(|list| list.named_child(0));
    let Some(first) = first.filter(|first| unit.language() == Language::Cpp && first.child_count() == 1)
    else {
        return false;
    };
    let mut variables = unit.nodes_of(&["init_declarator", "enumerator"]).filter_map(|it| it.named_child(0));
    variables.any(|name| unit.text_of(name) == unit.text_of(first))
}

fn is_constant(code: &Code, unit: &Unit, declaration: Node, declarator: &Declarator) -> bool {
    let is_typedef_of = |other: &Unit, name: &str| {
        let is_named = |it: &Declarator| other.text_of(it.name) == name;
        let typedefs = descendants(other.source.root()).filter(|node| node.kind() == "type_definition");
        typedefs.into_iter().any(|typedef| {
            // With a typedef of a function's type, the declaration is a prototype.
            let is_fixed = |it: &Declarator| {
                (it.is_function() && declarator.layers.is_empty()) || is_const(other, typedef, it)
            };
            declarators(typedef).iter().any(|it| is_named(it) && is_fixed(it))
        })
    };
    let by_typedef = || {
        let name =
            field(declaration, "type").filter(|it| it.kind() == "type_identifier").map(|it| unit.text_of(it));
        let is_plain = declarator.layers.iter().all(|layer| layer.kind() == "array_declarator");
        is_plain && name.is_some_and(|name| code.all_units().any(|other| is_typedef_of(other, name)))
    };
    // `const char *NAME = "..."` is meant as a constant, and is one if nothing changes it.
    let is_never_changed = || {
        let name = unit.text_of(last_name(declarator.name));
        declarator.value.is_some_and(|value| !["null", "number_literal"].contains(&value.kind()))
            && code.all_units().all(|other| !changes(other, name))
    };
    is_const(unit, declaration, declarator)
        || by_typedef()
        || (has_word(unit, declaration, "const") && is_never_changed())
}

/// Whether the thing itself cannot be assigned to, as opposed to what it points to.
fn is_const(unit: &Unit, declaration: Node, declarator: &Declarator) -> bool {
    let pointer = declarator.layers.iter().find(|layer| layer.kind() == "pointer_declarator");
    has_word(unit, declaration, "constexpr") || has_word(unit, *pointer.unwrap_or(&declaration), "const")
}

fn changes(unit: &Unit, name: &str) -> bool {
    let changes = unit.nodes_of(&["assignment_expression", "update_expression"]);
    let mut targets = changes.filter_map(|change| field(change, "left").or(field(change, "argument")));
    targets.any(|target| unit.text_of(target).split('[').next().map(str::trim) == Some(name))
}

/// A field that is `static` and not `final`.
fn in_java(unit: &Unit) -> Vec<Node<'_>> {
    let is_global = |field: &Node| has_word(unit, *field, "static") && !has_word(unit, *field, "final");
    let declarators = unit.nodes_of(&["field_declaration"]).filter(is_global).flat_map(|declaration| {
        declaration.children_by_field_name("declarator", &mut declaration.walk()).collect::<Vec<_>>()
    });
    declarators.filter_map(|declarator| field(declarator, "name")).collect()
}

pub fn is_static_local(unit: &Unit, declaration: Node) -> bool {
    let is_variable = |declarator: &Declarator| !declarator.is_function();
    has_word(unit, declaration, "static")
        && !["const", "constexpr"].iter().any(|word| has_word(unit, declaration, word))
        && declarators(declaration).iter().any(is_variable)
        && ancestors(declaration).any(|above| is_function(unit, above))
}
