//! The types of a C program: its structures, its typedefs, and what an expression in a function is.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::source::names::{Declarator, declarators};
use crate::source::parse::{descendants, parts};
use crate::source::program::Code;
use crate::source::syntax::field;
use crate::source::unit::Unit;

/// A chain of typedefs that is longer than this goes round in a circle.
const MOST_TYPEDEFS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base<'a> {
    Void,
    /// An index into [`Types::records`].
    Record(usize),
    /// Such as `unsigned char`, or a name that the program does not define.
    Other(&'a str),
}

#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub base: Base<'a>,
    /// How many pointers and arrays lead to the base, and how many of those are arrays.
    pub depth: usize,
    pub arrays: usize,
    pub is_function: bool,
}

/// A `struct` or `union` with its body.
pub struct Record<'a> {
    pub unit: &'a Unit,
    pub node: Node<'a>,
    /// Its tag, or else the typedef that defines it.
    pub name: Option<&'a str>,
    pub fields: Vec<(&'a str, Type<'a>)>,
}

pub struct Function<'a> {
    pub unit: &'a Unit,
    pub node: Node<'a>,
    pub name: &'a str,
    variables: HashMap<&'a str, Type<'a>>,
}

/// Of every file and every variant. A name that two files define means the one in the file that asks.
#[derive(Default)]
pub struct Types<'a> {
    pub records: Vec<Record<'a>>,
    pub functions: Vec<Function<'a>>,
    typedefs: HashMap<&'a str, Vec<(&'a Unit, Node<'a>, Declarator<'a>)>>,
    /// Global variables, and what each function returns.
    globals: HashMap<&'a str, Type<'a>>,
}

impl<'a> Types<'a> {
    pub fn of(code: &Code<'a>) -> Self {
        let (mut types, mut seen) = (Self::default(), HashSet::new());
        let units = || code.all_units().filter(|unit| unit.language().is_c_or_cpp());
        let mut at_top = Vec::new();
        for unit in units() {
            for node in descendants(unit.source.root()) {
                match node.kind() {
                    "type_definition" => types.add_typedefs(unit, node),
                    "struct_specifier" | "union_specifier"
                        if field(node, "body").is_some()
                            && seen.insert((&unit.path, node.start_position())) =>
                    {
                        let name = record_name(node).map(|name| unit.text_of(name));
                        types.records.push(Record { unit, node, name, fields: Vec::new() });
                    }
                    "translation_unit" => at_top.extend(parts(node).into_iter().map(|part| (unit, part))),
                    _ => {}
                }
            }
        }
        for index in 0..types.records.len() {
            let (unit, node) = (types.records[index].unit, types.records[index].node);
            let members = field(node, "body").map(parts).unwrap_or_default();
            types.records[index].fields =
                members.into_iter().flat_map(|it| types.declared(unit, it)).collect();
        }
        for (unit, node) in at_top {
            if ["declaration", "function_definition"].contains(&node.kind()) {
                types.add_global(unit, node);
            }
        }
        types
    }

    fn add_typedefs(&mut self, unit: &'a Unit, definition: Node<'a>) {
        for declarator in declarators(definition) {
            self.typedefs
                .entry(unit.text_of(declarator.name))
                .or_default()
                .push((unit, definition, declarator));
        }
    }

    fn add_global(&mut self, unit: &'a Unit, node: Node<'a>) {
        let names = self.declared(unit, node);
        if let ("function_definition", Some(&(name, _))) = (node.kind(), names.first()) {
            let is_variable = |inner: &Node| ["declaration", "parameter_declaration"].contains(&inner.kind());
            let variables =
                descendants(node).filter(is_variable).flat_map(|it| self.declared(unit, it)).collect();
            self.functions.push(Function { unit, node, name, variables });
        }
        self.globals.extend(names);
    }

    /// Each name that a declaration declares, with its type.
    pub fn declared(&self, unit: &'a Unit, declaration: Node<'a>) -> Vec<(&'a str, Type<'a>)> {
        let specified = self.specified(unit, declaration, 0);
        let all = declarators(declaration);
        if all.is_empty() && declaration.kind() == "field_declaration" {
            // A union without a name.
            return vec![("", specified)];
        }
        all.iter().map(|declarator| (unit.text_of(declarator.name), specified.through(declarator))).collect()
    }

    /// The type that stands before a declaration's names.
    fn specified(&self, unit: &'a Unit, declaration: Node<'a>, followed: usize) -> Type<'a> {
        let plain = |base| Type { base, depth: 0, arrays: 0, is_function: false };
        let Some(specifier) = field(declaration, "type") else { return plain(Base::Other("int")) };
        let tag = field(specifier, "name");
        let name = unit.text_of(tag.unwrap_or(specifier));
        let record = |is_it: &dyn Fn(&Record) -> bool| {
            let found = self.records.iter().enumerate().filter(|(_, record)| is_it(record));
            found
                .min_by_key(|(_, record)| record.unit.path != unit.path)
                .map(|(index, _)| plain(Base::Record(index)))
        };
        let by_typedef = || {
            let all = self.typedefs.get(name).filter(|_| followed < MOST_TYPEDEFS)?;
            let (unit, definition, declarator) =
                all.iter().min_by_key(|(other, ..)| other.path != unit.path)?;
            Some(self.specified(unit, *definition, followed + 1).through(declarator))
        };
        let by_name = || record(&|record| record.name == Some(name));
        let found = match specifier.kind() {
            "struct_specifier" | "union_specifier" if field(specifier, "body").is_some() => record(&|it| {
                it.unit.path == unit.path && it.node.start_position() == specifier.start_position()
            }),
            "struct_specifier" | "union_specifier" => by_name(),
            _ if name == "void" => Some(plain(Base::Void)),
            _ => by_typedef().or_else(by_name),
        };
        found.unwrap_or(plain(Base::Other(name)))
    }

    /// The type of an expression in `function`, if the program's own declarations settle it.
    pub fn of_expression(&self, function: &Function<'a>, node: Node<'a>) -> Option<Type<'a>> {
        let (unit, inner) = (function.unit, |name| self.of_expression(function, field(node, name)?));
        let pointed_to = |it: Type<'a>| {
            Some(Type { depth: it.depth.checked_sub(1)?, arrays: it.arrays.saturating_sub(1), ..it })
        };
        match node.kind() {
            "identifier" => {
                let name = unit.text_of(node);
                function.variables.get(name).or_else(|| self.globals.get(name)).copied()
            }
            "parenthesized_expression" => self.of_expression(function, *parts(node).first()?),
            "subscript_expression" => pointed_to(inner("argument")?),
            "pointer_expression" if unit.text_of(node).starts_with('*') => pointed_to(inner("argument")?),
            "pointer_expression" => inner("argument").map(|it| Type { depth: it.depth + 1, ..it }),
            "binary_expression" | "assignment_expression" => inner("left"),
            "call_expression" => inner("function").map(|it| Type { is_function: false, ..it }),
            "cast_expression" => {
                let written = field(node, "type")?;
                let specified = self.specified(unit, written, 0);
                Some(Type {
                    depth: specified.depth + unit.text_of(written).matches('*').count(),
                    ..specified
                })
            }
            "field_expression" => {
                let Base::Record(index) = inner("argument")?.base else { return None };
                let name = unit.text_of(field(node, "field")?);
                self.records[index].fields.iter().find(|(other, _)| *other == name).map(|&(_, found)| found)
            }
            _ => None,
        }
    }

    /// Such as `char **`.
    pub fn spell(&self, spelt: Type) -> String {
        let base = match spelt.base {
            Base::Void => "void",
            Base::Record(index) => self.records[index].name.unwrap_or("struct"),
            Base::Other(name) => name,
        };
        let marks = "*".repeat(spelt.depth - spelt.arrays) + &"[]".repeat(spelt.arrays);
        format!("{base} {marks}").trim_end().into()
    }
}

impl Type<'_> {
    fn through(self, declarator: &Declarator) -> Self {
        let count =
            |start: &str| declarator.layers.iter().filter(|layer| layer.kind().starts_with(start)).count();
        Self {
            base: self.base,
            depth: self.depth + count("pointer") + count("array"),
            arrays: self.arrays + count("array"),
            is_function: self.is_function || count("function") > 0,
        }
    }
}

fn record_name(record: Node<'_>) -> Option<Node<'_>> {
    field(record, "name").or_else(|| {
        let definition = record.parent().filter(|parent| parent.kind() == "type_definition")?;
        declarators(definition).first().map(|declarator| declarator.name)
    })
}
