//! Working out what an expression such as `self.items.sort` stands for.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::declare::bindings_of;
use super::functions::{call_parts, has_word, is_function, last_name, member_access, string_value};
use super::imports::{dotted, imports_of, module_loaded_by, own_module};
use super::scopes::{Bindings, Bound, FILE_SCOPE, ScopeKind, class_name};
use super::well_known::is_library_method;
use crate::source::language::Language;
use crate::source::parse::parts;
use crate::source::paths::is_header;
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

    /// `a::b::name` in C++.
    fn qualified(&self, index: usize, node: Node<'a>) -> Meaning<'a> {
        let (unit, name) = (&self.units[index], last_name(node));
        let scopes = std::iter::successors(Some(node), |outer| field(*outer, "name"));
        let scopes: Vec<Node> = scopes.filter_map(|outer| field(outer, "scope")).map(last_name).collect();
        let standard = || Meaning::Library(vec![format!("std.{}", unit.text_of(name))]);
        let is_standard =
            |scope: &Node<'a>| match self.bindings[index].names.get(&(FILE_SCOPE, unit.text_of(*scope))) {
                Some(found) => found.iter().any(|binding| matches!(binding.bound, Bound::Import { .. })),
                None => dotted(unit, *scope) == "std",
            };
        if scopes.first().is_some_and(is_standard) {
            return standard();
        }
        let in_class =
            scopes.last().and_then(|class| self.own_member(unit.text_of(*class), unit.text_of(name), false));
        in_class.or_else(|| self.top_level(index, unit.text_of(name), false)).unwrap_or_else(standard)
    }

    /// In Java, a method and a variable may have one name, and `is_method` says which is meant.
    fn name(&self, index: usize, node: Node<'a>, is_method: bool) -> Meaning<'a> {
        let (unit, bindings, offset) = (&self.units[index], &self.bindings[index], node.start_byte());
        let (name, language) = (unit.text_of(node), unit.language());
        for (depth, scope) in bindings.around(offset).enumerate() {
            let own = &bindings.scopes[scope];
            if scope == FILE_SCOPE && language.is_c_or_cpp() {
                break;
            }
            if own.kind != ScopeKind::Class || (language == Language::Python && depth == 0) {
                // A function runs after the lines of its file have.
                let has_run = scope == FILE_SCOPE && bindings.is_in_function(offset);
                let all = bindings.names.get(&(scope, name)).into_iter().flatten();
                let seen = all.filter(|binding| has_run || binding.from <= offset);
                if let Some(found) = self.of_bound(seen.map(|binding| (index, &binding.bound)), is_method) {
                    return found;
                }
            }
            let class = own.class.as_ref().filter(|_| matches!(language, Language::Java | Language::Cpp));
            if let Some(found) = class.and_then(|class| self.own_member(class, name, is_method)) {
                return found;
            }
        }
        self.top_level(index, name, is_method).unwrap_or_else(|| self.library(index, name, is_method))
    }

    /// A name at the top level of another file, or in C of any file.
    fn top_level(&self, index: usize, name: &'a str, is_method: bool) -> Option<Meaning<'a>> {
        let is_c = self.units[index].language().is_c_or_cpp();
        let in_unit = |other: usize| {
            let unit = &self.units[other];
            let is_visible = move |bound: &&Bound| match bound {
                _ if other == index => true,
                Bound::Import { .. } => is_header(&unit.path),
                _ if !is_c || is_header(&unit.path) => true,
                Bound::Function(function) => !has_word(unit, *function, "static"),
                _ => false,
            };
            let all = self.bindings[other].names.get(&(FILE_SCOPE, name)).into_iter().flatten();
            all.map(|binding| &binding.bound).filter(is_visible).map(move |bound| (other, bound))
        };
        let own = || in_unit(index).filter(|_| is_c);
        let others = self.neighbours[index].iter().flat_map(|&other| in_unit(other));
        // `void space::name()` looks like a method.
        let in_namespaces = self.members.get(name).into_iter().flatten();
        let in_namespaces = in_namespaces.filter(|(class, ..)| is_c && !self.classes.contains(class));
        match self.units[index].language() {
            Language::C if own().next().is_some() => self.of_bound(own(), false),
            _ => self.of_bound(
                own().chain(others).chain(in_namespaces.map(|(_, unit, bound)| (*unit, bound))),
                is_method,
            ),
        }
    }

    fn library(&self, index: usize, name: &str, is_method: bool) -> Meaning<'a> {
        let wildcards = &self.bindings[index].wildcards;
        let home = match self.units[index].language() {
            Language::Racket => {
                let plain = wildcards.iter().find_map(|prefix| name.strip_prefix(prefix.as_str()));
                return Meaning::Library(vec![plain.unwrap_or(name).into()]);
            }
            Language::JavaScript if ["window", "globalThis", "global"].contains(&name) => {
                return Meaning::Library(vec!["globalThis".into()]);
            }
            // It may have been imported from one of the program's own classes.
            Language::Java if is_method && !wildcards.is_empty() => {
                let classes = wildcards.iter().filter_map(|path| path.rsplit('.').next());
                if let Some(own) = classes.into_iter().find_map(|class| self.own_member(class, name, true)) {
                    return own;
                }
                "java.lang"
            }
            Language::Java if ["java", "javax"].contains(&name) => {
                return Meaning::Library(vec![name.into()]);
            }
            Language::Java => "java.lang",
            Language::JavaScript => "globalThis",
            Language::Python => "builtins",
            Language::C | Language::Cpp => "std",
        };
        let homes = wildcards.iter().map(String::as_str).chain([home]);
        Meaning::Library(homes.map(|home| format!("{home}.{name}")).collect())
    }

    /// What some bindings of one name come to. `None` if there are none.
    fn of_bound<'b>(
        &self,
        all: impl Iterator<Item = (usize, &'b Bound<'a>)>,
        is_method: bool,
    ) -> Option<Meaning<'a>>
    where
        'a: 'b,
    {
        let (mut functions, mut others) = (Vec::new(), Vec::new());
        for (unit, bound) in all.take(MOST_STEPS) {
            match bound {
                Bound::Function(function) => functions.push((unit, *function)),
                Bound::Variable { .. } | Bound::Class(_) if is_method => {}
                _ => others.push((unit, bound)),
            }
        }
        // A constructor has the name of its class, and in Java a field may have that of a method.
        let is_java =
            functions.first().is_some_and(|&(unit, _)| self.units[unit].language() == Language::Java);
        let is_constructor = |&(unit, function): &Place| match self.units[unit].language() {
            Language::Cpp => field(function, "type").is_none(),
            _ => false,
        };
        if (is_java && !is_method) || functions.iter().all(is_constructor) {
            functions.clear();
        }
        if !functions.is_empty() {
            return Some(Meaning::Functions(functions));
        }
        let mut meanings = others.iter().map(|&(unit, bound)| self.of_one(unit, bound));
        let known = meanings.find(|meaning| !matches!(meaning, Meaning::Unknown));
        others.first().map(|_| known.unwrap_or(Meaning::Unknown))
    }

    fn of_one(&self, unit: usize, bound: &Bound<'a>) -> Meaning<'a> {
        if self.steps.replace(self.steps.get() + 1) > MOST_STEPS {
            return Meaning::Unknown;
        }
        match bound {
            Bound::Function(function) => Meaning::Functions(vec![(unit, *function)]),
            Bound::Class(class) => Meaning::Class(class.clone()),
            Bound::Variable { declared, value } => match (value, self.of_type(unit, *declared)) {
                (Some(value), typed)
                    if matches!(typed, Meaning::Unknown) || is_function(&self.units[unit], *value) =>
                {
                    self.meaning(unit, *value)
                }
                (_, typed) => typed,
            },
            Bound::Member { object, name } => self.member(unit, self.meaning(unit, *object), name, false),
            Bound::Import { module, members } => {
                let own =
                    self.imported_class(module).filter(|_| self.units[unit].language() == Language::Java);
                let start = own.unwrap_or_else(|| self.module(unit, module));
                members.iter().fold(start, |object, name| self.member(unit, object, name, false))
            }
        }
    }

    /// For Java's import of one of the program's own classes, or of a method of one.
    fn imported_class(&self, path: &str) -> Option<Meaning<'a>> {
        let mut names = path.rsplit('.');
        let last = names.next().filter(|_| !path.starts_with("java"))?;
        if self.classes.contains(last) {
            return Some(Meaning::Class(last.into()));
        }
        self.own_member(names.next()?, last, true)
    }

    fn member(&self, index: usize, object: Meaning<'a>, name: &str, is_method: bool) -> Meaning<'a> {
        let joined = |paths: &[String]| -> Vec<String> {
            paths
                .iter()
                .map(|path| format!("{path}{}{name}", if path.ends_with('.') { "" } else { "." }))
                .collect()
        };
        let is_javascript = self.units[index].language() == Language::JavaScript;
        let found = match object {
            Meaning::Library(_) | Meaning::Functions(_) | Meaning::Method(_) | Meaning::AnyMethod { .. }
                if is_javascript && ["call", "apply"].contains(&name) =>
            {
                return object;
            }
            Meaning::Library(paths) => {
                let paths = joined(&paths);
                let own = paths.iter().find_map(|path| self.own_module(index, path));
                return own.map_or(Meaning::Library(paths), Meaning::Module);
            }
            Meaning::Object(paths) => return Meaning::Method([joined(&paths), vec![name.into()]].concat()),
            Meaning::Module(module) => self.in_module(module, name),
            Meaning::Class(class) => self.own_member(&class, name, is_method).or_else(|| {
                let is_librarys = |&(unit, parent): &Place<'a>| {
                    matches!(self.of_type(unit, Some(parent)), Meaning::Object(_))
                };
                self.parents(&class).find(is_librarys).map(|_| Meaning::Method(vec![name.into()]))
            }),
            _ => None,
        };
        found.unwrap_or_else(|| self.any_method(name, true))
    }

    fn in_module(&self, module: usize, name: &str) -> Option<Meaning<'a>> {
        let all = self.bindings[module].names.get(&(FILE_SCOPE, name)).into_iter().flatten();
        let own = self.of_bound(all.map(|binding| (module, &binding.bound)), false);
        own.or_else(|| self.own_module(module, name).map(Meaning::Module))
    }

    fn any_method(&self, name: &str, may_be_librarys: bool) -> Meaning<'a> {
        let function = |(_, unit, bound): &(String, usize, Bound<'a>)| match bound {
            Bound::Function(node) | Bound::Variable { value: Some(node), .. } => {
                (is_function(&self.units[*unit], *node) && field(*node, "body").is_some())
                    .then_some((*unit, *node))
            }
            _ => None,
        };
        let own: Vec<Place> =
            self.members.get(name).into_iter().flatten().filter_map(function).take(MOST_STEPS).collect();
        let may_be_librarys = may_be_librarys && (own.is_empty() || is_library_method(name));
        Meaning::AnyMethod { name: name.into(), own, may_be_librarys }
    }

    /// A field or method of one of the program's classes, or of a class of the program that it extends.
    pub fn own_member(&self, class: &str, name: &str, is_method: bool) -> Option<Meaning<'a>> {
        let all = self.members.get(name)?.iter().filter(|(own, ..)| own == class);
        let is_abstract = |&(_, function): &Place| field(function, "body").is_none();
        match self.of_bound(all.map(|(_, unit, bound)| (*unit, bound)), is_method) {
            Some(Meaning::Functions(all)) if all.iter().all(is_abstract) => {
                Some(self.any_method(name, false))
            }
            Some(found) => Some(found),
            None if self.steps.replace(self.steps.get() + 1) > MOST_STEPS => None,
            None => self.parents(class).find_map(|(unit, parent)| {
                let parent = if parent.kind() == "generic_type" { parent.named_child(0)? } else { parent };
                self.own_member(self.units[unit].text_of(last_name(parent)), name, is_method)
            }),
        }
    }

    /// The functions that make an object of a class.
    pub fn constructors(&self, class: &str) -> Vec<Place<'a>> {
        let all = [class, "__init__", "constructor"]
            .into_iter()
            .filter_map(|name| self.members.get(name))
            .flatten();
        let constructor = |(own, unit, bound): &(String, usize, Bound<'a>)| match bound {
            Bound::Function(function) if own == class => Some((*unit, *function)),
            _ => None,
        };
        all.filter_map(constructor).collect()
    }
}
