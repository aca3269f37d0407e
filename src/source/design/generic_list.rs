//! Whether a C program keeps its data in a linked list that could hold data of any type.
//!
//! A list counts only if code that `main` can reach puts something in it.

use std::collections::{BTreeSet, HashSet};

use tree_sitter::Node;

use super::list_nodes::{Form, ListNode, is_link_name, list_nodes};
use super::types::{Base, Function, Types};
use crate::base::text::{quoted, quoted_list};
use crate::source::finding::{Finding, FindingKind};
use crate::source::language::Language;
use crate::source::names::{call_parts, member_access};
use crate::source::parse::{descendants, parts};
use crate::source::program::Code;
use crate::source::syntax::field;
use crate::source::unit::Unit;

/// These write to their first argument.
const COPIERS: &[&str] = &["memcpy", "memmove", "strcpy", "strncpy"];

/// A node's type, with what the program does with it.
struct List<'t, 'a> {
    node: ListNode<'a>,
    /// The first place that puts data in a slot, and the first that links a node.
    fills: Option<(&'t Function<'a>, Node<'a>)>,
    links: Option<(&'t Function<'a>, Node<'a>)>,
    is_read: bool,
}

#[derive(PartialEq, Eq)]
enum Standing {
    Generic,
    Doubtful,
    NotGeneric,
    Unused,
}

pub fn generic_list(code: &Code) -> Vec<Finding> {
    if code.units().any(|unit| unit.language() != Language::C) {
        return vec![Finding::new(FindingKind::Unsure, "whether a list is generic can be told only in C")];
    }
    let types = Types::of(code);
    let reached = reached_functions(code, &types);
    let lists: Vec<List> =
        list_nodes(&types).into_iter().map(|node| List::of(&types, node, &reached)).collect();
    let has = |standing| lists.iter().any(|list| list.standing() == standing);
    let described = |kind| lists.iter().flat_map(|list| list.findings(&types, kind)).collect::<Vec<_>>();
    let is_unclear = has(Standing::Doubtful) || (has(Standing::Generic) && has(Standing::NotGeneric));
    if has(Standing::Generic) && !is_unclear {
        return described(FindingKind::Evidence);
    }

    let mut doubts = code.unreadable();
    if !has(Standing::NotGeneric) {
        doubts.extend(lists_of_other_kinds(code, &types));
    }
    if is_unclear || !doubts.is_empty() {
        let headline = match has(Standing::Generic) && has(Standing::NotGeneric) {
            true => {
                "the program uses a generic list and one that is not generic, so it matters which does the work"
            }
            false => "it is not clear whether the program's linked list is generic",
        };
        return [vec![Finding::new(FindingKind::Unsure, headline)], doubts, described(FindingKind::Unsure)]
            .concat();
    }
    if lists.is_empty() {
        let sentence =
            "the program has no linked list: none of its structures points to another of its own kind";
        return vec![Finding::new(FindingKind::Broken, sentence)];
    }
    // The list that does the work comes first.
    let (mut used, unused): (Vec<&List>, Vec<&List>) =
        lists.iter().partition(|it| it.standing() != Standing::Unused);
    used.extend(unused);
    used.into_iter().flat_map(|list| list.findings(&types, FindingKind::Broken)).collect()
}

/// Lists that link their nodes by some means other than a pointer in the program's own code.
fn lists_of_other_kinds(code: &Code, types: &Types) -> Vec<Finding> {
    let by_index = types
        .records
        .iter()
        .filter(|it| it.fields.iter().any(|(name, held)| held.depth == 0 && is_link_name(name)));
    let by_index = by_index.map(|it| {
        it.unit.finding(FindingKind::Unsure, it.node, "this may be a list that is linked by numbers")
    });
    let by_library = code.units().filter_map(|unit| {
        let line = unit.written.lines().position(|line| line.contains("<sys/queue.h>"))?;
        Some(unit.finding_on(
            FindingKind::Unsure,
            line + 1,
            "the list may be the system's, and not the student's own",
        ))
    });
    by_index.chain(by_library).collect()
}

/// The functions that `main` may come to call, or all of them if there is no `main`.
fn reached_functions<'t, 'a>(code: &Code<'a>, types: &'t Types<'a>) -> Vec<&'t Function<'a>> {
    if types.functions.iter().all(|function| function.name != "main") {
        return types.functions.iter().collect();
    }
    // A table of functions outside any function may be used from anywhere.
    let mut waiting = vec!["main"];
    for unit in code.all_units() {
        let declarations = parts(unit.source.root()).into_iter().filter(|node| node.kind() == "declaration");
        let values = declarations.flat_map(parts).filter_map(|declarator| field(declarator, "value"));
        waiting.extend(values.flat_map(descendants).map(|node| unit.text_of(node)));
    }
    let mut names = HashSet::new();
    while let Some(name) = waiting.pop() {
        if !names.insert(name) {
            continue;
        }
        for function in types.functions.iter().filter(|function| function.name == name) {
            let used = live_nodes(function).filter(|node| node.kind() == "identifier");
            waiting.extend(used.map(|node| function.unit.text_of(node)));
        }
    }
    types.functions.iter().filter(|function| names.contains(function.name)).collect()
}

/// The nodes of its body, less those under `if (0)` or `while (0)`.
fn live_nodes<'a>(function: &Function<'a>) -> impl Iterator<Item = Node<'a>> {
    let (unit, mut dead_until) = (function.unit, 0);
    let mut dead = BTreeSet::new();
    field(function.node, "body").into_iter().flat_map(descendants).filter(move |node| {
        let branch = match node.kind() {
            "if_statement" => field(*node, "consequence"),
            "while_statement" => field(*node, "body"),
            _ => None,
        };
        let is_never = |_: &Node| field(*node, "condition").is_some_and(|it| is_null(unit, it));
        dead.extend(branch.filter(is_never).map(|branch| branch.id()));
        if dead.contains(&node.id()) {
            dead_until = node.end_byte().max(dead_until);
        }
        node.start_byte() >= dead_until
    })
}

/// Whether it is `NULL` or 0, whatever brackets and casts are around that.
fn is_null(unit: &Unit, node: Node) -> bool {
    match node.kind() {
        "parenthesized_expression" | "cast_expression" | "assignment_expression" => {
            parts(node).pop().is_some_and(|inner| is_null(unit, inner))
        }
        _ => ["NULL", "0"].contains(&unit.text_of(node)),
    }
}

impl<'t, 'a> List<'t, 'a> {
    fn of(types: &Types<'a>, node: ListNode<'a>, reached: &[&'t Function<'a>]) -> Self {
        let mut list = Self { node, fills: None, links: None, is_read: false };
        for &function in reached {
            live_nodes(function).for_each(|node| list.note(types, function, node));
        }
        list
    }

    fn note(&mut self, types: &Types<'a>, function: &'t Function<'a>, node: Node<'a>) {
        let (unit, itself, here) = (function.unit, Base::Record(self.node.record), Some((function, node)));
        let values = field(node, "value")
            .filter(|it| node.kind() == "init_declarator" && it.kind() == "initializer_list");
        if values.is_some_and(|values| !parts(values).into_iter().all(|value| is_null(unit, value))) {
            let declared =
                node.parent().map(|declaration| types.declared(unit, declaration)).unwrap_or_default();
            if declared.iter().any(|(_, it)| it.base == itself && it.depth == 0) {
                (self.fills, self.links) = (self.fills.or(here), self.links.or(here));
            }
        }
        let Some((object, name)) = member_access(node) else { return };
        let name = unit.text_of(name);
        let (is_slot, is_link) = (self.node.slots.contains(&name), self.node.links.contains(&name));
        // Where the type cannot be told, the field's name must do.
        if !(is_slot || is_link) || types.of_expression(function, object).is_some_and(|it| it.base != itself)
        {
            return;
        }
        match access(function, node) {
            Access::Write if is_slot => self.fills = self.fills.or(here),
            Access::Write => self.links = self.links.or(here),
            Access::Read => self.is_read |= is_slot,
            Access::Discard => {}
        }
    }

    fn standing(&self) -> Standing {
        match (self.node.form, self.fills.is_some(), self.links.is_some()) {
            (Form::AnyData, true, _) if self.is_read => Standing::Generic,
            (Form::AnyData | Form::Mixed, true, _) | (Form::Unclear, _, true) => Standing::Doubtful,
            (Form::AnyData, false, _) | (_, _, false) => Standing::Unused,
            (Form::Intrusive | Form::Template, _, true) => Standing::Generic,
            (Form::Mixed | Form::OneType, _, true) => Standing::NotGeneric,
        }
    }

    /// What the list is, and for the marker where it is added to.
    fn findings(&self, types: &Types, kind: FindingKind) -> Vec<Finding> {
        let record = &types.records[self.node.record];
        let name = record.name.map_or("this structure".into(), quoted);
        let (slots, fixed) = (quoted_list(&self.node.slots, 3), quoted_list(&self.node.fixed, 3));
        let sentence = match (self.standing(), self.node.form) {
            (Standing::Unused, _) => format!("the program never puts anything in a list of {name}"),
            (Standing::NotGeneric, Form::Mixed) => {
                format!(
                    "the list is not generic: its node {name} holds {fixed}, and nothing is put in {slots}"
                )
            }
            (Standing::NotGeneric, _) => {
                format!(
                    "the list is not generic: its node {name} holds {fixed}, where a `void *` could point to any data"
                )
            }
            (Standing::Doubtful, Form::AnyData) => {
                format!("the program puts data in a list of {name}, and never reads it")
            }
            (_, Form::AnyData) => format!("the node {name} is generic, as {slots} can hold any data"),
            (_, Form::Intrusive) => {
                format!("the node {name} is generic, as it has only links and lies inside the data")
            }
            (_, Form::Template) => format!("the node {name} is generic, as a macro makes it for any type"),
            (_, Form::Mixed) => format!("the node {name} can hold any data, but it also holds {fixed}"),
            (_, Form::Unclear | Form::OneType) => {
                format!("the code does not show what the node {name} can hold")
            }
        };
        let added = self.fills.or(self.links).filter(|_| self.standing() != Standing::Unused).map(
            |(function, node)| {
                let sentence = format!("{} adds to the list of {name}", quoted(function.name));
                function.unit.finding(
                    if kind == FindingKind::Broken { FindingKind::Evidence } else { kind },
                    node,
                    sentence,
                )
            },
        );
        [record.unit.finding(kind, record.node, sentence)].into_iter().chain(added).collect()
    }
}

enum Access {
    Write,
    Read,
    /// It is freed, set to null or compared.
    Discard,
}

/// What the code around a field's use does with it.
fn access(function: &Function, used: Node) -> Access {
    let (unit, mut whole) = (function.unit, used);
    // A write to `node->data.value` or to `node->bytes[i]` is one to the field.
    while let Some(parent) = whole.parent() {
        let is_part = match parent.kind() {
            "field_expression" => field(parent, "operator").is_some_and(|it| it.kind() == "."),
            "subscript_expression" => field(parent, "argument") == Some(whole),
            kind => ["parenthesized_expression", "cast_expression"].contains(&kind),
        };
        if !is_part {
            break;
        }
        whole = parent;
    }
    let Some(parent) = whole.parent() else { return Access::Read };
    if parent.kind() == "assignment_expression" && field(parent, "left") == Some(whole) {
        return if is_null(unit, parent) { Access::Discard } else { Access::Write };
    }
    let call = parent.parent().filter(|_| parent.kind() == "argument_list").and_then(call_parts);
    match call.map(|(callee, arguments)| (unit.text_of(callee), arguments.first() == Some(&whole))) {
        Some(("free", _)) => Access::Discard,
        Some((name, true)) if COPIERS.contains(&name) => Access::Write,
        None if field(parent, "operator").is_some_and(|it| ["==", "!="].contains(&it.kind())) => {
            Access::Discard
        }
        _ => Access::Read,
    }
}
