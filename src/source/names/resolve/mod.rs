//! Working out what an expression such as `self.items.sort` stands for.

mod members;
mod plain_names;

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::declare::bindings_of;
use super::functions::{call_parts, has_word, is_function, last_name, member_access, string_value};
use super::imports::{imports_of, module_loaded_by, own_module};
use super::scopes::{Bindings, Bound, ScopeKind, class_name};
use crate::source::language::Language;
use crate::source::parse::parts;
use crate::source::syntax::{field, holds};
use crate::source::unit::Unit;

/// For one expression. Aliases may go round in a circle.
const MOST_STEPS: usize = 60;
/// Functions whose result is sure to be one of the language's own collections.
const MAKERS: &[&str] =
    &["list", "dict", "set", "str", "tuple", "sorted", "open", "input", "deque", "defaultdict"];

/// A node in the unit with this index.
pub type Place<'a> = (usize, Node<'a>);

#[derive(Clone)]
pub enum Meaning<'a> {
    /// One of these functions of the program.
    Functions(Vec<Place<'a>>),
    /// A method of an object whose class is not known. The program has these of that name.
    AnyMethod {
        name: String,
        own: Vec<Place<'a>>,
        may_be_librarys: bool,
    },
    /// One of the program's classes, or an object of it.
    Class(String),
    Module(usize),
    /// A library's module, class or function, by each of the dotted names that it may have.
    Library(Vec<String>),
    /// An object of a library's class.
    Object(Vec<String>),
    /// A method of such an object.
    Method(Vec<String>),
    Unknown,
}

pub struct Resolver<'a> {
    pub units: &'a [Unit],
    pub bindings: Vec<Bindings<'a>>,
    /// By name, each with its class and its unit.
    members: HashMap<&'a str, Vec<(String, usize, Bound<'a>)>>,
    classes: HashSet<String>,
    /// For each unit, those whose top-level names it may use without saying where they are from.
    neighbours: Vec<Vec<usize>>,
    steps: Cell<usize>,
}

impl<'a> Resolver<'a> {
    pub fn new(units: &'a [Unit]) -> Self {
        let bindings: Vec<Bindings> = units.iter().map(bindings_of).collect();
        let (mut members, mut classes) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for (unit, own) in bindings.iter().enumerate() {
            for (class, name, bound) in &own.members {
                members.entry(*name).or_default().push((class.clone(), unit, bound.clone()));
            }
            let scopes = own.scopes.iter().filter(|scope| scope.kind == ScopeKind::Class);
            classes.extend(scopes.filter_map(|scope| scope.class.clone()));
        }
        let mut resolver =
            Self { units, bindings, members, classes, neighbours: Vec::new(), steps: Cell::new(0) };
        resolver.neighbours = (0..units.len()).map(|unit| resolver.neighbours_of(unit)).collect();
        resolver
    }

    fn neighbours_of(&self, index: usize) -> Vec<usize> {
        let unit = &self.units[index];
        let modules = match unit.language() {
            Language::Python => self.bindings[index].wildcards.clone(),
            Language::Racket => imports_of(unit).into_iter().map(|import| import.name).collect(),
            // The scripts of a page share their names, and modules do not.
            Language::JavaScript if !imports_of(unit).is_empty() => Vec::new(),
            language => {
                let is_alike = |other: &Unit| {
                    other.path != unit.path
                        && (other.language() == language
                            || (language.is_c_or_cpp() && other.language().is_c_or_cpp()))
                };
                return (0..self.units.len()).filter(|&other| is_alike(&self.units[other])).collect();
            }
        };
        modules.iter().filter_map(|module| self.own_module(index, module)).collect()
    }

    fn own_module(&self, from: usize, name: &str) -> Option<usize> {
        let unit = &self.units[from];
        let look_up = |path: &str| self.units.iter().position(|other| other.path == path);
        own_module(unit.language(), name, &unit.path, look_up).filter(|&found| found != from)
    }

    /// A method invocation of Java stands for the method that it calls.
    pub fn callee(&self, unit: usize, node: Node<'a>) -> Meaning<'a> {
        self.steps.set(0);
        self.called(unit, node)
    }

    fn called(&self, unit: usize, node: Node<'a>) -> Meaning<'a> {
        let Some(name) = field(node, "name").filter(|_| node.kind() == "method_invocation") else {
            return self.meaning(unit, node);
        };
        match field(node, "object") {
            Some(object) => {
                self.member(unit, self.meaning(unit, object), self.units[unit].text_of(name), true)
            }
            None => self.name(unit, name, true),
        }
    }

    fn meaning(&self, index: usize, node: Node<'a>) -> Meaning<'a> {
        let unit = &self.units[index];
        if self.steps.replace(self.steps.get() + 1) > MOST_STEPS {
            return Meaning::Unknown;
        }
        if is_function(unit, node) {
            return Meaning::Functions(vec![(index, node)]);
        }
        if let Some((object, name)) = member_access(node) {
            let object = match self.meaning(index, object) {
                // A field of C holds whatever it was given.
                _ if unit.language() == Language::C => return Meaning::Unknown,
                // An arrow leads through a smart pointer or an iterator, to something else.
                Meaning::Object(_) if has_word(unit, node, "->") => Meaning::Unknown,
                object => object,
            };
            return self.member(index, object, unit.text_of(name), node.kind() == "method_reference");
        }
        let inner = |node: Option<Node<'a>>| node.map_or(Meaning::Unknown, |node| self.meaning(index, node));
        let class = || self.bindings[index].class_at(node.start_byte());
        match node.kind() {
            "identifier"
            | "type_identifier"
            | "namespace_identifier"
            | "shorthand_property_identifier"
            | "symbol" => self.name(index, node, false),
            "qualified_identifier" => self.qualified(index, node),
            "this" => class().cloned().map_or(Meaning::Unknown, Meaning::Class),
            "super" => self.parent_of(class()),
            "object" | "class" => Meaning::Class(class_name(unit, node)),
            "template_function" | "template_type" | "class_specifier" | "struct_specifier" => {
                inner(field(node, "name"))
            }
            "pointer_expression" => inner(field(node, "argument")),
            "cast_expression" => self.of_type(index, field(node, "type")),
            "type" | "type_descriptor" | "generic_type" => inner(field(node, "type").or(node.named_child(0))),
            "parenthesized_expression" | "await_expression" | "sequence_expression" => {
                inner(parts(node).pop())
            }
            "subscript_expression" => match field(node, "index").and_then(|name| string_value(unit, name)) {
                Some(name) => self.member(index, inner(field(node, "object")), name, false),
                None => Meaning::Unknown,
            },
            "list"
            | "list_comprehension"
            | "dictionary"
            | "dictionary_comprehension"
            | "set"
            | "tuple"
            | "array"
            | "string"
            | "string_literal"
            | "template_string"
            | "regex"
            | "array_type" => Meaning::Object(Vec::new()),
            _ => call_parts(node)
                .map_or(Meaning::Unknown, |(callee, arguments)| self.result(index, node, callee, &arguments)),
        }
    }

    /// What a call gives.
    fn result(&self, index: usize, call: Node<'a>, callee: Node<'a>, arguments: &[Node<'a>]) -> Meaning<'a> {
        let unit = &self.units[index];
        if let Some(module) = module_loaded_by(unit, call) {
            return self.module(index, &module);
        }
        let name = unit.text_of(last_name(callee));
        match (name, arguments) {
            ("super", _) => return self.parent_of(self.bindings[index].class_at(call.start_byte())),
            ("getattr", [object, name, ..]) => {
                let member = |name| self.member(index, self.meaning(index, *object), name, false);
                return string_value(unit, *name).map_or(Meaning::Unknown, member);
            }
            _ => {}
        }
        match self.called(index, callee) {
            Meaning::Class(class) => Meaning::Class(class),
            Meaning::Library(paths) if name.starts_with(char::is_uppercase) || MAKERS.contains(&name) => {
                Meaning::Object(paths)
            }
            Meaning::Functions(_) if call.kind() == "new_expression" => Meaning::Class(name.into()),
            Meaning::Functions(all) => all.first().map_or(Meaning::Unknown, |&(unit, function)| {
                self.of_type(unit, field(function, "type").or(field(function, "return_type")))
            }),
            _ => Meaning::Unknown,
        }
    }

    /// An object of a declared type.
    fn of_type(&self, unit: usize, declared: Option<Node<'a>>) -> Meaning<'a> {
        // These say nothing of the class, and nor does a type parameter such as `T`.
        let is_vague = |path: &String| {
            let name = path.rsplit('.').next().unwrap_or_default();
            name.len() < 2 || ["var", "Optional", "Union", "Any", "Object", "object"].contains(&name)
        };
        match declared.filter(|node| !holds(*node, &["string"])).map(|node| self.meaning(unit, node)) {
            Some(Meaning::Library(paths)) if !paths.iter().any(is_vague) => Meaning::Object(paths),
            Some(Meaning::Object(paths)) => Meaning::Object(paths),
            Some(Meaning::Class(class)) => Meaning::Class(class),
            _ => Meaning::Unknown,
        }
    }

    fn parent_of(&self, class: Option<&String>) -> Meaning<'a> {
        let first = class.and_then(|class| self.parents(class).next());
        first.map_or(Meaning::Object(Vec::new()), |(unit, parent)| self.of_type(unit, Some(parent)))
    }

    fn parents(&self, class: &str) -> impl Iterator<Item = Place<'a>> {
        let all = self
            .bindings
            .iter()
            .enumerate()
            .flat_map(|(unit, own)| own.parents.iter().map(move |pair| (unit, pair)));
        all.filter(move |(_, (child, _))| child == class).map(|(unit, (_, parent))| (unit, *parent))
    }

    fn module(&self, from: usize, name: &str) -> Meaning<'a> {
        self.own_module(from, name).map_or_else(|| Meaning::Library(vec![name.into()]), Meaning::Module)
    }
}
