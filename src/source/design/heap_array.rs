//! Where a C program keeps its two-dimensional arrays, for the person who marks that.

use tree_sitter::Node;

use super::types::{Base, Function, Type, Types};
use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind};
use crate::source::names::{call_parts, declarators};
use crate::source::parse::{ancestors, descendants};
use crate::source::program::Code;
use crate::source::syntax::{binaries, field, is_loop};
use crate::source::unit::Unit;

pub fn heap_arrays(code: &Code) -> Vec<Finding> {
    let types = Types::of(code);
    let mut findings = Vec::new();
    for function in types.functions.iter().filter(|function| code.judges(function.unit)) {
        findings.extend(descendants(function.node).filter_map(|node| allocation(&types, function, node)));
    }
    if findings.is_empty() {
        findings.push(Finding::new(FindingKind::Evidence, "no two-dimensional array on the heap was found"));
    }
    findings.extend(
        code.units().filter(|unit| unit.language().is_c_or_cpp()).flat_map(|unit| fixed_arrays(&types, unit)),
    );
    findings
}

/// What `call` allocates, if that is all or a part of a grid. A wrapper such as `xmalloc` counts too.
fn allocation<'a>(types: &Types<'a>, function: &Function<'a>, call: Node<'a>) -> Option<Finding> {
    let unit = function.unit;
    let (callee, arguments) = call_parts(call).filter(|_| call.kind() == "call_expression")?;
    if !unit.text_of(callee).to_lowercase().ends_with("alloc") {
        return None;
    }
    let (target, held) = destination(types, function, call)?;
    let (name, spelt) = (quoted(unit.text_of(target)), quoted(types.spell(held)));
    let is_element = ["subscript_expression", "pointer_expression"].contains(&target.kind());
    let sentence = if held.depth >= 2 {
        format!("{name}, of type {spelt}, is allocated on the heap")
    } else if is_element && ancestors(call).any(is_loop) {
        format!("each row {name}, of type {spelt}, is allocated on the heap in a loop")
    } else if arguments.iter().map(|&size| factors(size)).sum::<usize>() >= 2 && held.base != Base::Void {
        format!("{name}, of type {spelt}, is one block on the heap, which may hold rows times columns")
    } else {
        return None;
    };
    Some(unit.finding(FindingKind::Evidence, call, sentence))
}

/// The variable that gets the result of `call`, and its type.
fn destination<'a>(
    types: &Types<'a>,
    function: &Function<'a>,
    call: Node<'a>,
) -> Option<(Node<'a>, Type<'a>)> {
    let mut within_statement = ancestors(call).take_while(|above| !above.kind().ends_with("_statement"));
    let target = within_statement.find_map(|above| match above.kind() {
        "assignment_expression" => field(above, "left"),
        "init_declarator" => declarators(above).first().map(|declarator| declarator.name),
        _ => None,
    })?;
    Some((target, types.of_expression(function, target)?))
}

/// How many numbers are multiplied in a size, less constants and `sizeof`.
fn factors(size: Node) -> usize {
    let product = binaries(size).into_iter().find(|binary| binary.operator.kind() == "*");
    match (product, size.kind()) {
        (Some(product), _) => factors(product.left) + factors(product.right),
        (None, "parenthesized_expression") => size.named_child(0).map_or(0, factors),
        (None, "cast_expression") => field(size, "value").map_or(0, factors),
        (None, kind) => usize::from(!["sizeof_expression", "number_literal"].contains(&kind)),
    }
}

/// Those with no first value. One that has a value is a table, such as of directions.
fn fixed_arrays<'a>(types: &Types<'a>, unit: &'a Unit) -> Vec<Finding> {
    let mut findings = Vec::new();
    for declaration in unit.nodes_of(&["declaration", "field_declaration"]) {
        for (declarator, (name, held)) in
            declarators(declaration).iter().zip(types.declared(unit, declaration))
        {
            if held.arrays >= 2 && held.arrays == held.depth && declarator.value.is_none() {
                let place = if declaration.kind() == "declaration" {
                    "and is not on the heap"
                } else {
                    "inside a structure"
                };
                let sentence = format!(
                    "{} is a two-dimensional array with its size in its declaration, {place}",
                    quoted(name)
                );
                findings.push(unit.finding(FindingKind::Evidence, declarator.name, sentence));
            }
        }
    }
    findings
}
