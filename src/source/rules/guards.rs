//! Header guards.

use std::collections::HashMap;

use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind};
use crate::source::paths::is_header;
use crate::source::preprocess::{Line, lines, tokens};
use crate::source::program::Code;
use crate::source::unit::Unit;

/// A name or a sentence, and the offset in the header that it belongs to.
type Placed = (String, usize);

/// An `#if` that has not ended yet.
#[derive(Default)]
struct Conditional {
    /// The name in `#ifndef NAME`.
    tested: Option<Placed>,
    /// The name in `#ifdef NAME`, whose absence the `#else` tests.
    tested_by_else: Option<Placed>,
    defines_it: bool,
    /// The offset of a `#define` that gives the name some other value than 1.
    gives_value: Option<usize>,
    /// The offset of the first thing in it that a second inclusion would repeat.
    content: Option<usize>,
    /// Whether it has anything but directives.
    has_code: bool,
}

pub fn unguarded_headers(code: &Code) -> Vec<Finding> {
    let mut headers: Vec<&Unit> = code.all_units().filter(|unit| is_header(&unit.path)).collect();
    headers.dedup_by_key(|unit| &unit.path);
    // Of two headers with one guard, the student's is at fault.
    headers.sort_by_key(|unit| code.judges(unit));
    let (mut findings, mut owners) = (Vec::new(), HashMap::<String, &str>::new());
    for unit in headers {
        let (guard, mut fault) = examine(unit);
        if let Some((name, offset)) = guard {
            let owner = *owners.entry(name.clone()).or_insert(&unit.path);
            if owner != unit.path {
                let sentence = format!(
                    "the header guard {} is also that of {}, so one header hides the other",
                    quoted(name),
                    quoted(owner)
                );
                fault.get_or_insert((sentence, offset));
            }
        }
        if let Some((sentence, offset)) = fault.filter(|_| code.judges(unit)) {
            findings.push(unit.finding_on(
                FindingKind::Broken,
                unit.written[..offset].matches('\n').count() + 1,
                sentence,
            ));
        }
    }
    findings
}

/// Its guard, and what is wrong with it.
fn examine(unit: &Unit) -> (Option<Placed>, Option<Placed>) {
    let tokens = tokens(&unit.written);
    let (mut open, mut guard, mut undefined) = (vec![Conditional::default()], None, None);
    for line in lines(&tokens) {
        let (name, operands, start) = match line {
            Line::Directive { name, operands, tokens } => (name, operands, tokens[0].range.start),
            Line::Code(tokens) => ("code", &[][..], tokens[0].range.start),
        };
        let (first, depth) = (operands.first().map_or("", |token| &token.text), open.len());
        let Some(last) = open.last_mut() else { break };
        last.has_code |= name == "code";
        let is_guarding = last.tested.as_ref().is_some_and(|(tested, _)| tested == first);
        match name {
            "pragma" if first == "once" && depth == 1 => return (None, None),
            "if" | "ifdef" | "ifndef" => {
                let tested = line.tests_absence_of().map(|name| (name.into(), start));
                let tested_by_else = (name == "ifdef").then(|| (first.into(), start));
                open.push(Conditional { tested, tested_by_else, ..Conditional::default() });
            }
            "define"
                if is_guarding
                    && operands[1..].iter().all(|value| value.text == "1" || value.text == first) =>
            {
                last.defines_it = true;
            }
            "define" if is_guarding => last.gives_value = Some(start),
            // Such as `_GNU_SOURCE`, which must come first.
            "define" if first.starts_with('_') && first.ends_with("_SOURCE") => {}
            "define" | "code" => _ = last.content.get_or_insert(start),
            "else" | "elif" | "endif" if depth > 1 => {
                let Some(mut closed) = open.pop() else { break };
                // `#ifndef SIZE` around `#define SIZE 10` alone gives a default, and guards nothing.
                closed.defines_it |= closed.gives_value.is_some() && closed.has_code;
                closed.content = closed.gives_value.into_iter().chain(closed.content).min();
                let content = closed.content.filter(|_| !closed.defines_it);
                if closed.defines_it && (closed.content.is_some() || guard.is_none()) {
                    guard = closed.tested;
                } else if content.is_some() && depth == 2 {
                    undefined = undefined.or(closed.tested);
                }
                open.last_mut().into_iter().for_each(|outer| outer.content = outer.content.or(content));
                let tested = closed.tested_by_else.filter(|_| name == "else" && closed.content.is_none());
                open.extend((name != "endif").then(|| Conditional { tested, ..Conditional::default() }));
            }
            _ => {}
        }
    }
    let header = quoted(&unit.path);
    let fault = open.iter().find_map(|conditional| conditional.content).map(|offset| {
        let top = tokens[0].range.start;
        match undefined {
            _ if guard.is_some() => (format!("this part of {header} is outside its header guard"), offset),
            Some((name, offset)) if offset == top && !unit.written.contains(&format!("define {name} ")) => (
                format!("{header} tests {} and does not define it, so it has no header guard", quoted(name)),
                top,
            ),
            _ => (format!("{header} has no header guard"), top),
        }
    });
    (guard, fault)
}
