//! A program's files, functions and comments, for the person who marks its structure.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use crate::base::text::{pluralize, quoted, quoted_list};
use crate::source::finding::{Finding, FindingKind};
use crate::source::language::Language;
use crate::source::names::{declarators, function_name, is_function};
use crate::source::parse::descendants;
use crate::source::paths::is_header;
use crate::source::program::Code;
use crate::source::syntax::is_docstring;
use crate::source::unit::{Unit, line_of};

const LONGEST_SHOWN: usize = 3;
const MOST_NAMES: usize = 12;

/// One file, with what any of its variants holds.
struct File<'a> {
    unit: &'a Unit,
    /// By the line of the name, and then by name.
    functions: BTreeMap<(usize, &'a str), Function>,
    comment_lines: BTreeSet<usize>,
}

struct Function {
    lines: usize,
    has_comment: bool,
}

impl File<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(|&(_, name)| name)
    }

    fn finding(&self, sentence: String) -> Finding {
        Finding::new(FindingKind::Evidence, sentence).in_file(&self.unit.path)
    }
}

pub fn structure(code: &Code) -> Vec<Finding> {
    let files = files(code);
    let headers = files.iter().filter(|file| is_header(&file.unit.path)).count();
    let mut functions: Vec<_> =
        files.iter().flat_map(|file| file.functions.iter().map(move |it| (file, it))).collect();
    let and_headers =
        if headers == 0 { String::new() } else { format!(" and {}", pluralize(headers, "header")) };
    let summary = format!(
        "the program has {} in {}{and_headers}",
        pluralize(functions.len(), "function"),
        pluralize(files.len() - headers, "source file")
    );
    let mut findings = vec![Finding::new(FindingKind::Evidence, summary)];

    for (file, ((line, _), _)) in functions.iter().filter(|(_, ((_, name), _))| *name == "main") {
        let others: Vec<&str> = file.names().filter(|name| *name != "main").collect();
        let sentence = match others.len() {
            0 => "`main` is the only function in its file".into(),
            count => format!("`main` shares its file with {}", pluralize(count, "other function")),
        };
        findings.push(file.unit.finding_on(FindingKind::Evidence, *line, sentence));
    }
    functions.sort_by_key(|(_, (_, function))| Reverse(function.lines));
    for (file, ((line, name), function)) in functions.iter().take(LONGEST_SHOWN) {
        let sentence = format!(
            "{} is among the longest functions, with {}",
            quoted(name),
            pluralize(function.lines, "line")
        );
        findings.push(file.unit.finding_on(FindingKind::Evidence, *line, sentence));
    }
    for file in files.iter().filter(|file| !file.functions.is_empty() || !is_header(&file.unit.path)) {
        let (lines, count) = (pluralize(file.unit.written.lines().count(), "line"), file.functions.len());
        let names =
            if count == 0 { String::new() } else { format!(": {}", quoted_list(file.names(), MOST_NAMES)) };
        findings
            .push(file.finding(format!("this file has {lines} and {}{names}", pluralize(count, "function"))));
    }
    findings
}

pub fn comments(code: &Code) -> Vec<Finding> {
    let files = files(code);
    // In C, a function's comment is often at its prototype.
    let mut explained = BTreeSet::new();
    for unit in code.units().filter(|unit| unit.language().is_c_or_cpp()) {
        let prototypes =
            unit.nodes_of(&["declaration", "field_declaration"]).filter(|node| has_comment_beside(*node));
        explained.extend(
            prototypes.flat_map(declarators).filter(|it| it.is_function()).map(|it| unit.text_of(it.name)),
        );
    }
    let (mut findings, mut all, mut all_bare) = (Vec::new(), 0, 0);
    for file in &files {
        let is_bare = |(&(_, name), function): (_, &Function)| {
            (!function.has_comment && !explained.contains(name)).then_some(name)
        };
        let bare: Vec<&str> = file.functions.iter().filter_map(is_bare).collect();
        (all, all_bare) = (all + file.functions.len(), all_bare + bare.len());
        let lines = pluralize(file.unit.written.lines().count(), "line");
        let lacking = if bare.is_empty() {
            String::new()
        } else {
            format!("; there is none for {}", quoted_list(bare, MOST_NAMES))
        };
        findings.push(file.finding(format!(
            "this file has comments on {} of its {lines}{lacking}",
            file.comment_lines.len()
        )));
    }
    let summary =
        format!("there is a comment above or inside {} of {}", all - all_bare, pluralize(all, "function"));
    findings.insert(0, Finding::new(FindingKind::Evidence, summary));
    findings
}

fn files<'a>(code: &Code<'a>) -> Vec<File<'a>> {
    let mut files = BTreeMap::<&str, File>::new();
    for unit in code.units() {
        let blank = || File { unit, functions: BTreeMap::new(), comment_lines: BTreeSet::new() };
        let file = files.entry(&unit.path).or_insert_with(blank);
        for node in unit.nodes() {
            let (first, last) = (node.start_position().row, node.end_position().row);
            if is_comment(unit, node) {
                // A comment of Racket's ends with its line end.
                file.comment_lines
                    .extend(first..=last - usize::from(last > first && node.end_position().column == 0));
            } else if is_function(unit, node)
                && let Some(name) = function_name(unit, node)
            {
                let has_comment =
                    has_comment_beside(node) || descendants(node).any(|inner| is_comment(unit, inner));
                let function = Function { lines: last - first + 1, has_comment };
                file.functions.entry((line_of(name), unit.text_of(name))).or_insert(function);
            }
        }
    }
    files.into_values().collect()
}

fn is_comment(unit: &Unit, node: Node) -> bool {
    node.kind().ends_with("comment") || (unit.language() == Language::Python && is_docstring(node))
}

/// Just above it, or at the end of its last line.
fn has_comment_beside(node: Node) -> bool {
    let is_comment = |other: &Node| other.kind().ends_with("comment");
    let ends_a_line = |comment: Node| {
        comment.prev_sibling().is_some_and(|before| before.end_position().row == comment.start_position().row)
    };
    let (above, after) = (node.prev_sibling().filter(is_comment), node.next_sibling().filter(is_comment));
    above.is_some_and(|it| it.end_position().row + 2 >= node.start_position().row && !ends_a_line(it))
        || after.is_some_and(ends_a_line)
}
