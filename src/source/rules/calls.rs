//! Calls of a library's function, under whatever name the program has given it.

use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::{Use, call_parts, is_library_name, last_name};
use crate::source::program::Code;
use crate::source::syntax::holds;
use crate::source::unit::Unit;

/// The type of a value is seldom written down, so `list.sort` stands for the method `sort` of any library's object.
const BUILT_IN_TYPES: &[&str] =
    &["", "list", "str", "dict", "set", "tuple", "Array.prototype", "String.prototype"];
/// These run a string as code, or look a function up by it.
const EVALUATORS: &[&str] = &["eval", "exec", "Function"];

pub fn last_part(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

/// A function of the program's own is taken for `wanted` only if it is supplied or `is_required`, and even then
/// not if a standard library has that name.
pub fn calls_of(code: &Code, wanted: &str, is_required: bool) -> Vec<Finding> {
    let (path, name) = (wanted.replace("::", "."), last_part(wanted));
    if code.all_units().all(|unit| !unit.source.text.contains(name)) {
        return Vec::new();
    }
    let uses = code.uses();
    let is_meant = |&index: &usize| {
        let function = &uses.functions[index];
        function.name == name
            && (is_required || !function.is_students)
            && (path != name || !is_library_name(name))
            && path.split('.').rev().nth(1).is_none_or(|home| code.unit(function.unit).path.contains(home))
    };
    let mut findings = Vec::new();
    for used in uses.all.iter().filter(|used| used.is_students && code.judges(code.unit(used.unit))) {
        let (kind, sentence) = match (is_librarys(used, &path), used.own.iter().any(is_meant)) {
            (false, false) => continue,
            (true, false) if !used.own.is_empty() => (
                FindingKind::Unsure,
                format!(
                    "this may be the program's own {}, or it may be a call of the library's",
                    quoted(name)
                ),
            ),
            _ => (FindingKind::Broken, format!("the code calls {}", quoted(wanted))),
        };
        if findings.len() < MOST_FINDINGS || kind == FindingKind::Broken && findings.len() < 2 * MOST_FINDINGS
        {
            findings.push(code.unit(used.unit).finding_on(kind, used.line, sentence));
        }
    }
    findings.extend(code.units().flat_map(|unit| evaluated(unit, name)).take(MOST_FINDINGS));
    findings
}

fn is_librarys(used: &Use, wanted: &str) -> bool {
    let ends_with = |end: &str| {
        used.library
            .iter()
            .any(|path| path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('.')))
    };
    match wanted.rsplit_once('.') {
        Some((home, method)) if BUILT_IN_TYPES.contains(&home) => {
            (used.is_method && ends_with(method)) || ends_with(wanted)
        }
        _ => ends_with(wanted),
    }
}

/// As in `eval("exit()")`.
fn evaluated(unit: &Unit, name: &str) -> Vec<Finding> {
    if !matches!(unit.language(), Language::Python | Language::JavaScript) {
        return Vec::new();
    }
    let names_it = |code: tree_sitter::Node| {
        holds(code, &["string", "template_string"])
            && unit
                .text_of(code)
                .split(|next: char| !next.is_alphanumeric() && next != '_')
                .any(|word| word == name)
    };
    let calls = unit.nodes_of(&["call", "call_expression", "new_expression"]).filter_map(call_parts);
    let calls = calls
        .filter(|(callee, _)| last_name(*callee) == *callee && EVALUATORS.contains(&unit.text_of(*callee)));
    let sentence = format!("this runs a string that may call {}", quoted(name));
    let suspects =
        calls.filter_map(|(_, arguments)| arguments.into_iter().find(|argument| names_it(*argument)));
    suspects.map(|argument| unit.finding(FindingKind::Unsure, argument, &sentence)).collect()
}
