//! Global variables. A constant is none, and nor is a declaration of something that is defined elsewhere.

use std::cell::LazyCell;
use std::collections::HashSet;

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
    let (mut findings, in_program) = (Vec::new(), LazyCell::new(|| Names::of(code)));
    let of_scripts = LazyCell::new(|| script_globals::top_level_names(code));
    for unit in code.units() {
        let names = match unit.language() {
            Language::C | Language::Cpp => {
                let mut all = in_c(unit);
                all.retain(|(declaration, it)| in_program.is_variable(unit, *declaration, it));
                all.into_iter().map(|(_, declarator)| declarator.name).collect()
            }
            Language::Java => in_java(unit),
            Language::JavaScript => script_globals::in_javascript(unit, &of_scripts),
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

/// What may be a global variable, with its declaration.
fn in_c(unit: &Unit) -> Vec<(Node<'_>, Declarator<'_>)> {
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
            let is_prototype = declarator.is_function() && unit.language() == Language::C;
            if is_defined && !is_prototype && !is_const(unit, declaration, &declarator) {
                names.push((declaration, declarator));
            }
        }
    }
    names
}

/// What the whole of a C program says about some names.
#[derive(Default)]
struct Names<'a> {
    /// Types whose values are constant, and types of functions.
    constant_types: HashSet<&'a str>,
    function_types: HashSet<&'a str>,
    /// Variables that have a first value, and constants of enumerations.
    with_values: HashSet<&'a str>,
    changed: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    fn of(code: &Code<'a>) -> Self {
        let mut names = Self::default();
        for unit in code.all_units() {
            // The names that the function in hand has declared so far, and where that function ends.
            let (mut locals, mut function_end) = (HashSet::new(), 0);
            for node in descendants(unit.source.root()) {
                if node.start_byte() >= function_end {
                    locals.clear();
                }
                let text_of = |inner: Option<Node>| inner.map(|inner| unit.text_of(inner));
                match node.kind() {
                    "type_definition" => {
                        declarators(node).iter().for_each(|it| names.add_type(unit, node, it))
                    }
                    "function_definition" => function_end = function_end.max(node.end_byte()),
                    "declaration" | "parameter_declaration" if !has_word(unit, node, "extern") => {
                        locals.extend(declarators(node).iter().map(|it| unit.text_of(it.name)));
                    }
                    "init_declarator" | "enumerator" => {
                        names.with_values.extend(text_of(node.named_child(0)))
                    }
                    "assignment_expression" | "update_expression" => {
                        let target = text_of(field(node, "left").or(field(node, "argument")));
                        let name = target.and_then(|target| target.split('[').next()).map(str::trim);
                        names.changed.extend(name.filter(|name| !locals.contains(name)));
                    }
                    _ => {}
                }
            }
        }
        names
    }

    fn add_type(&mut self, unit: &'a Unit, typedef: Node, declarator: &Declarator) {
        if declarator.is_function() {
            self.function_types.insert(unit.text_of(declarator.name));
        } else if is_const(unit, typedef, declarator) {
            self.constant_types.insert(unit.text_of(declarator.name));
        }
    }

    /// Whether it is a variable, as opposed to a function or a constant.
    fn is_variable(&self, unit: &Unit, declaration: Node, declarator: &Declarator) -> bool {
        let declared = field(declaration, "type").map_or("", |it| unit.text_of(it));
        let is_plain = declarator.layers.iter().all(|layer| layer.kind() == "array_declarator");
        let is_by_typedef = self.function_types.contains(declared) || self.constant_types.contains(declared);
        // `const char *NAME = "..."` is meant as a constant, and is one if nothing changes it.
        let is_left_alone = has_word(unit, declaration, "const")
            && declarator.value.is_some_and(|value| !["null", "number_literal"].contains(&value.kind()))
            && !self.changed.contains(unit.text_of(last_name(declarator.name)));
        // In C++, `Board board(ROWS, COLUMNS);` looks like a prototype, but for what is in its brackets.
        let is_constructed = || {
            let first = field(declarator.layers[0], "parameters").and_then(|list| list.named_child(0));
            first.is_some_and(|first| self.with_values.contains(unit.text_of(first)))
        };
        !(is_plain && is_by_typedef || is_left_alone) && (!declarator.is_function() || is_constructed())
    }
}

/// Whether the thing itself cannot be assigned to, as opposed to what it points to.
fn is_const(unit: &Unit, declaration: Node, declarator: &Declarator) -> bool {
    let pointer = declarator.layers.iter().find(|layer| layer.kind() == "pointer_declarator");
    has_word(unit, declaration, "constexpr") || has_word(unit, *pointer.unwrap_or(&declaration), "const")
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
