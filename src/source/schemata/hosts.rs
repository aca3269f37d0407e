//! Finding the statements that can be copied into the branches of an `if`.

use std::ops::Range;

use tree_sitter::Node;

use crate::source::parse::{ancestors, descendants, parts};
use crate::source::syntax::{enclosing_function, field, has_parent, holds, is_block, is_loop};
use crate::source::{Language, SourceFile};

/// The least that can be copied around `changed`. Any two hosts are apart, or one is inside the other.
pub fn host_of(file: &SourceFile, changed: &Range<usize>) -> Option<Range<usize>> {
    let least = file.root().descendant_for_byte_range(changed.start, changed.end.max(changed.start + 1))?;
    if is_fixed_when_compiled(file, least) {
        return None;
    }
    let spanned = parts(least).into_iter().find(|part| is_block(least) && part.start_byte() == changed.start);
    let spanned =
        spanned.filter(|first| first.end_byte() < changed.end).and_then(|first| rest_of_block(file, first));
    let mut around = [least].into_iter().chain(ancestors(least));
    spanned.or_else(|| around.find_map(|node| host_at(file, node)))
}

/// Whether the compiler works this out, so that it cannot call a probe.
pub fn is_fixed_when_compiled(file: &SourceFile, node: Node) -> bool {
    let is_constant = |above: Node| match above.kind() {
        "preproc_def" | "preproc_function_def" | "ERROR" => true,
        "preproc_if" | "preproc_elif" => {
            field(above, "condition").is_some_and(|test| test.byte_range().contains(&node.start_byte()))
        }
        "function_definition" => {
            above.has_error()
                || parts(above).iter().any(|&part| matches!(file.text_of(part), "constexpr" | "consteval"))
        }
        _ => false,
    };
    ancestors(node).any(is_constant) || (file.language.is_c_or_cpp() && enclosing_function(node).is_none())
}

fn host_at(file: &SourceFile, node: Node) -> Option<Range<usize>> {
    let parent = node.parent()?;
    if file.language == Language::Python {
        let is_statement = is_block(parent) && node.kind() != "case_clause";
        return (is_statement && can_be_copied(file, node)).then(|| node.byte_range());
    }
    let declares = matches!(node.kind(), "declaration" | "local_variable_declaration")
        || field(node, "condition").is_some_and(|test| holds(test, &["instanceof_expression"]));
    if declares {
        return rest_of_block(file, node);
    }
    let is_statement =
        (node.kind().ends_with("_statement") || is_loop(node) || node.kind() == "switch_expression")
            && !matches!(node.kind(), "case_statement" | "compound_statement" | "init_statement");
    let stands_alone = is_block(parent)
        || (is_loop(parent) && field(parent, "body") == Some(node))
        || matches!(
            parent.kind(),
            "if_statement"
                | "else_clause"
                | "case_statement"
                | "switch_block_statement_group"
                | "preproc_ifdef"
                | "preproc_if"
                | "preproc_else"
        );
    (is_statement && stands_alone && can_be_copied(file, node)).then(|| node.byte_range())
}

/// From `first` to the end of its block, which is as far as its variables can be seen.
fn rest_of_block(file: &SourceFile, first: Node) -> Option<Range<usize>> {
    let block =
        first.parent().filter(|&block| is_block(block) && !has_parent(block, &["switch_statement"]))?;
    let rest: Vec<Node> = parts(block).into_iter().skip_while(|&part| part != first).collect();
    let has_directive = rest.iter().any(|part| part.kind().starts_with("preproc"));
    let end = rest.last()?.end_byte();
    (!has_directive && rest.iter().all(|&part| can_be_copied(file, part))).then(|| first.start_byte()..end)
}

fn can_be_copied(file: &SourceFile, node: Node) -> bool {
    match file.language {
        // A function may say `global` only before it uses the name.
        Language::Python => {
            let is_declared_here = |inner: Node| {
                matches!(inner.kind(), "global_statement" | "nonlocal_statement")
                    && enclosing_function(inner) == enclosing_function(node)
            };
            file.own_indent(node).is_some() && !descendants(node).any(is_declared_here)
        }
        // A function may have each label only once.
        Language::C | Language::Cpp => !holds(node, &["labeled_statement"]),
        _ => !node.has_error(),
    }
}
