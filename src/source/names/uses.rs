//! Every use of a function in a program, and which of its functions calls which.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::functions::{call_parts, last_name, member_access};
use super::racket::{self, is_named_let, items};
use super::resolve::{Meaning, Place, Resolver};
use super::scopes::ScopeKind;
use super::well_known::calls_its_argument;
use crate::source::language::Language;
use crate::source::parse::{descendants, parts};
use crate::source::syntax::{field, holds};
use crate::source::unit::{Unit, line_of};

/// What a function must hold if it is ever to stop calling itself.
const CHOICES: &[&str] = &[
    "if_statement",
    "conditional_expression",
    "ternary_expression",
    "boolean_operator",
    "binary_expression",
    "optional_chain",
    "for_statement",
    "for_in_statement",
    "for_in_clause",
    "for_range_loop",
    "enhanced_for_statement",
    "while_statement",
    "try_statement",
    "match_statement",
    "switch_statement",
    "switch_expression",
    "arrow_function",
    "lambda",
    "lambda_expression",
];

pub struct Function {
    pub unit: usize,
    /// Empty if it has none.
    pub name: String,
    pub is_students: bool,
}

/// A call, or a function that is named in order to be called later.
pub struct Use {
    pub unit: usize,
    pub line: usize,
    pub is_students: bool,
    /// Each dotted name that it may have in a library. Empty if it is surely the program's own.
    pub library: Vec<String>,
    /// Whether it is a method of some object.
    pub is_method: bool,
    /// The program's own functions that it may be, as indices into [`Uses::functions`].
    pub own: Vec<usize>,
    /// The functions that it is a part of, each with whether running that one is sure to reach `own`.
    pub callers: Vec<(usize, bool)>,
}

#[derive(Default)]
pub struct Uses {
    pub functions: Vec<Function>,
    pub all: Vec<Use>,
}

struct Collector<'r, 'a> {
    resolver: &'r Resolver<'a>,
    /// By unit and id of node.
    indices: HashMap<(usize, usize), usize>,
    uses: Uses,
}

impl Uses {
    pub fn of(units: &[Unit]) -> Self {
        let resolver = Resolver::new(units);
        let mut collector = Collector { resolver: &resolver, indices: HashMap::new(), uses: Self::default() };
        for (index, (unit, bindings)) in units.iter().zip(&resolver.bindings).enumerate() {
            for scope in bindings.scopes.iter().filter(|scope| scope.kind == ScopeKind::Function) {
                collector.indices.insert((index, scope.node.id()), collector.uses.functions.len());
                collector.uses.functions.push(Function {
                    unit: index,
                    name: scope.name.map_or("", |name| unit.text_of(name)).into(),
                    is_students: !unit.is_exempt(scope.node.start_byte()),
                });
            }
        }
        (0..units.len()).for_each(|unit| collector.unit(unit));
        collector.uses
    }
}

impl<'a> Collector<'_, 'a> {
    fn unit(&mut self, index: usize) {
        let (unit, bindings) = (&self.resolver.units[index], &self.resolver.bindings[index]);
        let (mut skipped_to, mut parts_of_others) = (0, HashSet::new());
        for node in descendants(unit.source.root()).filter(Node::is_named) {
            if bindings.unused_nodes.contains(&node.id()) {
                skipped_to = skipped_to.max(node.end_byte());
            }
            let is_data = unit.language() == Language::Racket && unit.is_exempt(node.start_byte());
            if node.start_byte() < skipped_to || is_data {
                continue;
            }
            if let Some((callee, arguments)) = called_by(unit, node) {
                if !bindings.unused_nodes.contains(&callee.id()) {
                    self.add(index, callee, Some(&arguments));
                }
                parts_of_others.insert(callee.id());
                parts_of_others
                    .extend(["name", "object"].iter().filter_map(|name| Some(field(node, name)?.id())));
                if ["isinstance", "issubclass"].contains(&unit.text_of(callee)) {
                    let types = arguments.get(1).into_iter().flat_map(|types| descendants(*types));
                    parts_of_others.extend(types.map(|inner| inner.id()));
                }
                if unit.text_of(callee) != "getattr" {
                    continue;
                }
            }
            let is_compound = member_access(node).is_some() || node.kind() == "qualified_identifier";
            let is_name = match unit.language() {
                Language::Java => node.kind() == "type_identifier",
                _ => ["identifier", "shorthand_property_identifier", "symbol", "call"].contains(&node.kind()),
            };
            if is_compound || node.kind() == "template_function" {
                parts_of_others.extend(parts(node).iter().map(Node::id));
            }
            if (is_compound || is_name) && !parts_of_others.contains(&node.id()) {
                self.add(index, node, None);
            }
        }
    }

    /// Without `arguments`, it is named and not called.
    fn add(&mut self, index: usize, node: Node<'a>, arguments: Option<&[Node<'a>]>) {
        let (resolver, unit) = (self.resolver, &self.resolver.units[index]);
        let is_call = arguments.is_some() || node.kind() == "method_reference";
        let meaning = resolver.callee(index, node);
        let is_guess = matches!(meaning, Meaning::AnyMethod { .. });
        let (library, own, is_method) = match meaning {
            Meaning::Library(paths) => (paths, Vec::new(), false),
            Meaning::Functions(own) => (Vec::new(), own, false),
            Meaning::Class(class) if is_call => (Vec::new(), resolver.constructors(&class), false),
            Meaning::Method(paths) if is_call => (paths, Vec::new(), true),
            Meaning::AnyMethod { name, own, may_be_librarys } if is_call => {
                (Vec::from_iter(may_be_librarys.then_some(name)), own, true)
            }
            _ => return,
        };
        let had_own = !own.is_empty();
        let own = arguments.map_or(own.clone(), |arguments| resolver.choose(index, own, arguments));
        let name = last_name(node);
        let library = match library {
            // No function of the program takes these arguments.
            none if none.is_empty() && had_own && own.is_empty() => {
                vec![format!("std.{}", unit.text_of(name))]
            }
            library => library,
        };
        let places: HashSet<_> = own
            .iter()
            .map(|&(unit, node)| (&resolver.units[unit].path, line_of(node), node.start_position().column))
            .collect();
        let is_sure = library.is_empty()
            && (places.len() == 1
                || (!is_guess && unit.language() != Language::Java && unit.language() != Language::Cpp));
        let mut callers =
            if own.is_empty() { Vec::new() } else { self.callers(index, node, arguments.is_some()) };
        // A method that only passes its call on to some other object does not call itself.
        callers.retain(|&(caller, _)| !is_guess || holds(caller, CHOICES));
        let number = |(unit, node): Place| self.indices.get(&(unit, node.id())).copied();
        self.uses.all.push(Use {
            unit: index,
            line: line_of(name),
            is_students: !unit.is_exempt(name.start_byte()),
            library,
            is_method,
            own: own.into_iter().filter_map(number).collect(),
            callers: callers
                .iter()
                .filter_map(|&(caller, is_run)| Some((number((index, caller))?, is_run && is_sure)))
                .collect(),
        });
    }

    /// The functions whose running may call `node`, each with whether that is sure.
    fn callers(&self, index: usize, node: Node<'a>, is_call: bool) -> Vec<(Node<'a>, bool)> {
        let (unit, bindings) = (&self.resolver.units[index], &self.resolver.bindings[index]);
        let (mut callers, mut is_sure) = (Vec::new(), true);
        if !is_call && receiver_of(unit, node).and_then(calls_its_argument) != Some(true) {
            return callers;
        }
        let scopes = bindings.around(node.start_byte()).map(|scope| &bindings.scopes[scope]);
        for scope in scopes.filter(|scope| scope.kind == ScopeKind::Function) {
            if scope.name.is_some() {
                callers.push((scope.node, is_sure));
                if !is_named_let(unit, scope.node) {
                    break;
                }
                continue;
            }
            match receiver_of(unit, scope.node).map(calls_its_argument) {
                Some(Some(true)) => {}
                Some(None) => is_sure = false,
                Some(Some(false)) | None => break,
            }
        }
        callers
    }
}

fn called_by<'a>(unit: &Unit, node: Node<'a>) -> Option<(Node<'a>, Vec<Node<'a>>)> {
    if unit.language() != Language::Racket {
        return call_parts(node);
    }
    let mut all = if racket::head(unit, node).is_empty() { return None } else { items(node) };
    Some((all.remove(0), all))
}

/// The name of the function that `argument` is given to.
fn receiver_of<'a>(unit: &'a Unit, argument: Node) -> Option<&'a str> {
    let mut holders = std::iter::successors(argument.parent(), Node::parent).take(3);
    let is_list = |node: &Node| ["arguments", "argument_list", "keyword_argument"].contains(&node.kind());
    let call = holders.find(|holder| !is_list(holder))?;
    let (callee, _) = called_by(unit, call)?;
    Some(unit.text_of(last_name(callee)))
}
