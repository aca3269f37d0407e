//! The scopes of one file, and the names that each of them binds.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::functions::{declarators, function_name, is_function, last_name, member_access};
use super::racket::head;
use crate::source::language::Language;
use crate::source::parse::descendants;
use crate::source::syntax::field;
use crate::source::unit::Unit;

pub const FILE_SCOPE: usize = 0;

const CLASSES: &[&str] = &[
    "class_specifier",
    "struct_specifier",
    "union_specifier",
    "class_definition",
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "class",
    "object",
];
const BLOCKS: &[&str] = &[
    "compound_statement",
    "block",
    "statement_block",
    "for_statement",
    "for_in_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "catch_clause",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Block,
    Function,
    Class,
}

pub struct Scope<'a> {
    pub node: Node<'a>,
    pub kind: ScopeKind,
    /// The name of a class, or the class of a method that is written outside it.
    pub class: Option<String>,
    /// Of a function.
    pub name: Option<Node<'a>>,
    parent: Option<usize>,
}

#[derive(Clone)]
pub enum Bound<'a> {
    Variable {
        declared: Option<Node<'a>>,
        value: Option<Node<'a>>,
    },
    Function(Node<'a>),
    Class(String),
    /// A module, or something in one.
    Import {
        module: String,
        members: Vec<String>,
    },
    /// As in `const {name} = object`.
    Member {
        object: Node<'a>,
        name: &'a str,
    },
}

impl Bound<'_> {
    pub const UNKNOWN: Self = Self::Variable { declared: None, value: None };
}

pub struct Binding<'a> {
    pub name: Node<'a>,
    /// Before this offset, the name still means what it meant outside.
    pub from: usize,
    pub bound: Bound<'a>,
}

#[derive(Default)]
pub struct Bindings<'a> {
    /// In the order of their starts.
    pub scopes: Vec<Scope<'a>>,
    pub names: HashMap<(usize, &'a str), Vec<Binding<'a>>>,
    /// Fields and methods, each with its class and its name.
    pub members: Vec<(String, &'a str, Bound<'a>)>,
    /// Each class with a type that it extends.
    pub parents: Vec<(String, Node<'a>)>,
    /// The modules that are imported whole. In Racket, the prefixes that imports are given.
    pub wildcards: Vec<String>,
    /// The ids of the nodes that are no use of a name, with all that is in them.
    pub unused_nodes: HashSet<usize>,
}

impl<'a> Bindings<'a> {
    /// With the scopes of the file, and as yet no names.
    pub fn empty(unit: &'a Unit) -> Self {
        let root = unit.source.root();
        let file = Scope { node: root, kind: ScopeKind::Block, class: None, name: None, parent: None };
        let mut bindings = Self { scopes: vec![file], ..Self::default() };
        for node in descendants(root).skip(1).filter(|node| node.named_child_count() > 0) {
            let Some(kind) = scope_kind(unit, node) else { continue };
            let name = (kind == ScopeKind::Function).then(|| function_name(unit, node)).flatten();
            let class = match kind {
                ScopeKind::Class => Some(class_name(unit, node)),
                _ => name.and_then(|_| owner(unit, node)).map(|owner| unit.text_of(owner).into()),
            };
            let parent = bindings.around(node.start_byte()).next();
            bindings.scopes.push(Scope { node, kind, class, name, parent });
        }
        bindings
    }

    /// The scopes that hold this offset, from the innermost to the file's.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = usize> {
        let latest = self.scopes.partition_point(|scope| scope.node.start_byte() <= offset).saturating_sub(1);
        let outwards = std::iter::successors(Some(latest), |&index| self.scopes[index].parent);
        outwards.filter(move |&index| index == FILE_SCOPE || offset < self.scopes[index].node.end_byte())
    }

    /// The innermost scope that holds `node` and is not its own.
    pub fn holder(&self, node: Node) -> usize {
        let holds = |&index: &usize| {
            let scope = self.scopes[index].node;
            scope != node && scope.end_byte() >= node.end_byte()
        };
        self.around(node.start_byte()).find(holds).unwrap_or(FILE_SCOPE)
    }

    pub fn is_in_function(&self, offset: usize) -> bool {
        self.around(offset).any(|index| self.scopes[index].kind == ScopeKind::Function)
    }

    /// The class that `this` is an object of.
    pub fn class_at(&self, offset: usize) -> Option<&String> {
        self.around(offset).find_map(|index| self.scopes[index].class.as_ref())
    }

    /// The innermost scope that has a variable of this name. Those of classes are passed over.
    pub fn scope_of(&self, name: &'a str, offset: usize) -> Option<usize> {
        let binds = |&index: &usize| {
            self.scopes[index].kind != ScopeKind::Class && self.names.contains_key(&(index, name))
        };
        self.around(offset).find(binds)
    }

    pub fn bind(&mut self, unit: &'a Unit, scope: usize, name: Node<'a>, from: usize, bound: Bound<'a>) {
        self.unused_nodes.insert(name.id());
        if let Scope { kind: ScopeKind::Class, class: Some(class), .. } = &self.scopes[scope] {
            self.members.push((class.clone(), unit.text_of(name), bound.clone()));
        }
        self.names.entry((scope, unit.text_of(name))).or_default().push(Binding { name, from, bound });
    }
}

fn scope_kind(unit: &Unit, node: Node) -> Option<ScopeKind> {
    if is_function(unit, node) {
        return Some(ScopeKind::Function);
    }
    let kind = node.kind();
    let is_anonymous_class =
        || kind == "class_body" && node.parent().is_some_and(|it| !CLASSES.contains(&it.kind()));
    if (CLASSES.contains(&kind) && (kind == "object" || field(node, "body").is_some()))
        || is_anonymous_class()
    {
        return Some(ScopeKind::Class);
    }
    let is_block = match unit.language() {
        Language::Python => kind.ends_with("_comprehension") || kind == "generator_expression",
        Language::Racket => {
            let form = head(unit, node).split(['/', '*']).next().unwrap_or_default();
            ["let", "letrec", "let-values", "local", "for", "do", "match"].contains(&form)
        }
        _ => BLOCKS.contains(&kind),
    };
    is_block.then_some(ScopeKind::Block)
}

/// One without a name gets one that no other has.
pub fn class_name(unit: &Unit, class: Node) -> String {
    let unnamed = || format!("{}:{}", unit.path, class.start_byte());
    field(class, "name").map_or_else(unnamed, |name| unit.text_of(last_name(name)).into())
}

/// The class of `Class::method`, or of `Class.prototype.method = function`.
fn owner<'a>(unit: &Unit, function: Node<'a>) -> Option<Node<'a>> {
    if unit.language() == Language::Cpp {
        let qualified =
            std::iter::successors(Some(declarators(function).first()?.name), |name| field(*name, "name"));
        return qualified.filter_map(|name| field(name, "scope")).last().map(last_name);
    }
    let (prototype, _) = member_access(field(function.parent()?, "left")?)?;
    let (class, name) = member_access(prototype)?;
    (unit.text_of(name) == "prototype").then_some(class)
}
