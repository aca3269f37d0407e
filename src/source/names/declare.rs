//! Finding the names that a file declares.

use std::collections::HashSet;

use tree_sitter::Node;

use super::declare_racket::declare_racket;
use super::functions::{declarators, has_word, last_name, member_access, parameters, string_value};
use super::imports::{dotted, module_name};
use super::scopes::{Bindings, Bound, FILE_SCOPE, ScopeKind};
use crate::source::language::Language;
use crate::source::parse::{descendants, parts};
use crate::source::syntax::{field, has_parent};
use crate::source::unit::Unit;

pub fn bindings_of(unit: &Unit) -> Bindings<'_> {
    let mut declarer = Declarer { unit, bindings: Bindings::empty(unit), global: HashSet::new() };
    if unit.language() == Language::Racket {
        return declare_racket(unit, declarer.bindings);
    }
    for node in descendants(unit.source.root()).filter(|node| node.named_child_count() > 0) {
        match unit.language() {
            Language::Python => declarer.python(node),
            Language::Java => declarer.java(node),
            Language::JavaScript => declarer.javascript(node),
            _ => declarer.c(node),
        };
    }
    (1..declarer.bindings.scopes.len()).for_each(|scope| declarer.function_or_class(scope));
    declarer.bindings
}

/// A method that returns an `Option` does so only to leave early.
struct Declarer<'a> {
    unit: &'a Unit,
    bindings: Bindings<'a>,
    /// The names that each scope has said are `global`.
    global: HashSet<(usize, &'a str)>,
}

impl<'a> Declarer<'a> {
    /// Binds a name in the innermost scope around it.
    fn bind(&mut self, name: Node<'a>, from: usize, bound: Bound<'a>) {
        let scope = self.bindings.holder(name);
        let scope = if self.global.contains(&(scope, self.unit.text_of(name))) { FILE_SCOPE } else { scope };
        self.bindings.bind(self.unit, scope, name, from, bound);
    }

    fn ignore(&mut self, node: Node) {
        self.bindings.unused_nodes.insert(node.id());
    }

    fn function_or_class(&mut self, index: usize) {
        let scope = &self.bindings.scopes[index];
        let (unit, node, kind, owner) = (self.unit, scope.node, scope.kind, scope.class.clone());
        // A function without a name of its own is the value of a variable, which is bound already.
        let own_name = scope.name.filter(|name| name.start_byte() >= node.start_byte());
        let holder = self.bindings.holder(node);
        match (kind, own_name, owner) {
            (ScopeKind::Function, Some(name), Some(owner)) => {
                self.bindings.members.push((owner, unit.text_of(name), Bound::Function(node)));
                declarators(node).iter().for_each(|declarator| self.ignore(declarator.name));
            }
            (ScopeKind::Function, Some(name), None) => {
                let is_python = unit.language() == Language::Python;
                let from = if is_python && holder == FILE_SCOPE { node.end_byte() } else { 0 };
                let seen_in = if node.kind() == "function_expression" { index } else { holder };
                self.bindings.bind(unit, seen_in, name, from, Bound::Function(node));
            }
            (ScopeKind::Class, _, Some(class)) => self.class(node, holder, class),
            _ => {}
        }
        if kind == ScopeKind::Function && matches!(unit.language(), Language::Python | Language::JavaScript) {
            self.parameters(node, holder);
        }
    }

    fn class(&mut self, node: Node<'a>, holder: usize, class: String) {
        let kinds = ["base_class_clause", "argument_list", "superclass", "class_heritage"];
        let lists = parts(node).into_iter().filter(|part| kinds.contains(&part.kind()));
        let parents = lists.flat_map(parts).filter(|parent| parent.kind() != "access_specifier");
        self.bindings.parents.extend(parents.map(|parent| (class.clone(), parent)));
        if let Some(name) = field(node, "name") {
            self.bindings.bind(self.unit, holder, last_name(name), 0, Bound::Class(class));
        }
    }

    fn parameters(&mut self, function: Node<'a>, holder: usize) {
        let holder = &self.bindings.scopes[holder];
        let is_python_method = self.unit.language() == Language::Python && holder.kind == ScopeKind::Class;
        let mut class = holder.class.clone().filter(|_| is_python_method);
        for parameter in parameters(self.unit, function) {
            let is_self = ["self", "cls"].contains(&self.unit.text_of(parameter));
            let variable = Bound::Variable { declared: field(parameter, "type"), value: None };
            let bound = class.take().filter(|_| is_self).map_or(variable, Bound::Class);
            self.pattern(parameter, 0, bound);
        }
    }

    /// Binds what an assignment or a parameter names.
    fn pattern(&mut self, node: Node<'a>, from: usize, bound: Bound<'a>) {
        let inner = match node.kind() {
            "identifier" | "shorthand_property_identifier_pattern" => return self.bind(node, from, bound),
            "attribute" | "member_expression" => return self.field(node, bound),
            "subscript" | "subscript_expression" => return,
            "default_parameter" | "typed_default_parameter" => field(node, "name"),
            "assignment_pattern" | "object_assignment_pattern" => field(node, "left"),
            "pair_pattern" => field(node, "value"),
            "typed_parameter" => node.named_child(0),
            _ => None,
        };
        if let Some(inner) = inner {
            return self.pattern(inner, from, bound);
        }
        for part in parts(node) {
            let name = self.unit.text_of(field(part, "key").or(field(part, "left")).unwrap_or(part));
            let bound = match bound {
                Bound::Variable { value: Some(object), .. } if node.kind() == "object_pattern" => {
                    Bound::Member { object, name }
                }
                _ => Bound::UNKNOWN,
            };
            self.pattern(part, from, bound);
        }
    }

    /// For an assignment to `object.name`.
    fn field(&mut self, target: Node<'a>, bound: Bound<'a>) {
        let Some((object, name)) = member_access(target) else { return };
        let Bound::Variable { value: Some(value), .. } = bound else { return };
        let is_own = ["self", "this"].contains(&self.unit.text_of(object));
        let class = self.bindings.class_at(if is_own { target } else { value }.start_byte()).cloned();
        if is_own || field(value, "body").is_some() {
            self.bindings.members.push((class.unwrap_or_default(), self.unit.text_of(name), bound));
        }
    }

    fn c(&mut self, node: Node<'a>) -> Option<()> {
        match node.kind() {
            "declaration" | "field_declaration" | "type_definition" | "for_range_loop" => {}
            "parameter_declaration" | "optional_parameter_declaration" => {
                // The parameters of a prototype are seen nowhere.
                if self.bindings.scopes[self.bindings.holder(node)].kind != ScopeKind::Function
                    && !has_parent(node.parent()?, &["catch_clause"])
                {
                    self.ignore(node);
                    return None;
                }
            }
            "enumerator" => self.bind(field(node, "name")?, 0, Bound::UNKNOWN),
            "alias_declaration" => {
                self.bind(
                    field(node, "name")?,
                    0,
                    Bound::Variable { declared: field(node, "type"), value: None },
                );
            }
            "namespace_alias_definition" | "using_declaration" => {
                let path = parts(node).pop()?;
                let module = dotted(self.unit, path).replace("::", ".");
                self.ignore(node);
                if module.starts_with("std") && (node.kind() != "using_declaration" || module.contains('.')) {
                    let name = field(node, "name").unwrap_or(last_name(path));
                    self.bind(name, 0, Bound::Import { module, members: Vec::new() });
                }
            }
            _ => return None,
        }
        for declarator in declarators(node) {
            let bound = Bound::Variable { declared: field(node, "type"), value: declarator.value };
            let is_local = self.bindings.is_in_function(node.start_byte());
            let from = if is_local { declarator.name.start_byte() } else { 0 };
            // In a function, `Game game(size);` looks like a prototype.
            let is_of_class = field(node, "type").is_some_and(|declared| declared.kind() != "primitive_type");
            let is_object = is_local && is_of_class && self.unit.language() == Language::Cpp;
            match declarator.name.kind() {
                _ if declarator.is_function() && !is_object => self.ignore(declarator.name),
                "structured_binding_declarator" => self.pattern(declarator.name, from, Bound::UNKNOWN),
                _ => self.bind(declarator.name, from, bound),
            }
        }
        None
    }

    fn java(&mut self, node: Node<'a>) -> Option<()> {
        let variable =
            |value| Bound::Variable { declared: field(node, "type").or(field(node, "right")), value };
        match node.kind() {
            "local_variable_declaration" | "field_declaration" | "constant_declaration" => {
                for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                    self.bind(field(declarator, "name")?, 0, variable(field(declarator, "value")));
                }
            }
            "formal_parameter"
            | "catch_formal_parameter"
            | "enhanced_for_statement"
            | "resource"
            | "instanceof_expression" => self.bind(field(node, "name")?, 0, variable(None)),
            "spread_parameter" => self.bind(field(parts(node).pop()?, "name")?, 0, Bound::UNKNOWN),
            "lambda_expression" => {
                let names = parameters(self.unit, node).into_iter().filter(|one| one.kind() == "identifier");
                names.for_each(|name| self.bind(name, 0, Bound::UNKNOWN));
            }
            "package_declaration" => self.ignore(node),
            "import_declaration" => {
                self.ignore(node);
                let path = *parts(node).first()?;
                let module = dotted(self.unit, path);
                if parts(node).len() > 1 {
                    self.bindings.wildcards.push(module);
                } else {
                    self.bind(last_name(path), 0, Bound::Import { module, members: Vec::new() });
                }
            }
            _ => {}
        }
        None
    }

    fn python(&mut self, node: Node<'a>) -> Option<()> {
        let value = field(node, "right").or(field(node, "value"));
        match node.kind() {
            "assignment"
            | "named_expression"
            | "augmented_assignment"
            | "for_statement"
            | "for_in_clause" => {
                let target = field(node, "left").or(field(node, "name"))?;
                let is_plain = ["assignment", "named_expression"].contains(&node.kind());
                let bound =
                    Bound::Variable { declared: field(node, "type"), value: value.filter(|_| is_plain) };
                // In a function, a name that is assigned anywhere is local everywhere.
                let is_early =
                    node.kind() == "for_in_clause" || self.bindings.is_in_function(node.start_byte());
                self.pattern(target, if is_early { 0 } else { value.unwrap_or(node).end_byte() }, bound);
            }
            "as_pattern_target" => self.pattern(node, 0, Bound::UNKNOWN),
            "case_pattern" => {
                let name =
                    node.named_child(0).filter(|it| it.kind() == "dotted_name" && it.child_count() == 1)?;
                self.bind(name, 0, Bound::UNKNOWN);
            }
            "global_statement" => {
                let scope = self.bindings.holder(node);
                self.global.extend(parts(node).into_iter().map(|name| (scope, self.unit.text_of(name))));
                self.ignore(node);
            }
            "type" | "nonlocal_statement" | "future_import_statement" => self.ignore(node),
            "keyword_argument" => self.ignore(field(node, "name")?),
            "import_statement" | "import_from_statement" => {
                self.ignore(node);
                let from = field(node, "module_name").map(|module| dotted(self.unit, module));
                if field(node, "name").is_none() {
                    self.bindings.wildcards.extend(from.clone());
                }
                for item in node.children_by_field_name("name", &mut node.walk()) {
                    // `import a.b` binds `a`.
                    let path = field(item, "name").or(item.named_child(0))?;
                    let (name, imported) = (field(item, "alias").unwrap_or(path), dotted(self.unit, path));
                    let bound = match &from {
                        Some(module) => Bound::Import { module: module.clone(), members: vec![imported] },
                        None => Bound::Import { module: imported, members: Vec::new() },
                    };
                    self.bind(name, 0, bound);
                }
            }
            _ => {}
        }
        None
    }

    fn javascript(&mut self, node: Node<'a>) -> Option<()> {
        let valued = |value| Bound::Variable { declared: None, value };
        match node.kind() {
            "variable_declarator" => {
                let (name, bound) = (field(node, "name")?, valued(field(node, "value")));
                if node.parent()?.kind() == "variable_declaration" && name.kind() == "identifier" {
                    self.hoist(name, bound);
                } else {
                    self.pattern(name, 0, bound);
                }
            }
            "for_in_statement" if has_word(self.unit, node, "var") => {
                self.hoist(field(node, "left")?, Bound::UNKNOWN)
            }
            "for_in_statement" if field(node, "kind").is_some() => {
                self.pattern(field(node, "left")?, 0, Bound::UNKNOWN)
            }
            "catch_clause" => self.pattern(field(node, "parameter")?, 0, Bound::UNKNOWN),
            "assignment_expression" => self.field(field(node, "left")?, valued(field(node, "right"))),
            "pair" | "field_definition" => {
                let name = field(node, "key").or(field(node, "property"))?;
                let class = self.bindings.class_at(node.start_byte())?.clone();
                self.bindings.members.push((class, self.unit.text_of(name), valued(field(node, "value"))));
            }
            "import_statement" => {
                self.ignore(node);
                let module = module_name(string_value(self.unit, field(node, "source")?)?);
                for name in descendants(node).filter(|inner| inner.kind() == "identifier") {
                    let specifier = name.parent().filter(|parent| parent.kind() == "import_specifier");
                    if specifier.and_then(|it| field(it, "alias")).is_none_or(|alias| alias == name) {
                        let members =
                            specifier.and_then(|it| field(it, "name")).map(|it| dotted(self.unit, it));
                        self.bind(
                            name,
                            0,
                            Bound::Import { module: module.clone(), members: Vec::from_iter(members) },
                        );
                    }
                }
            }
            _ => {}
        }
        None
    }

    /// A `var` belongs to its whole function.
    fn hoist(&mut self, name: Node<'a>, bound: Bound<'a>) {
        let is_function = |&index: &usize| self.bindings.scopes[index].kind == ScopeKind::Function;
        let scope = self.bindings.around(name.start_byte()).find(is_function).unwrap_or(FILE_SCOPE);
        self.bindings.bind(self.unit, scope, name, 0, bound);
    }
}
