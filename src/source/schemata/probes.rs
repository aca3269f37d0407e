//! The calls that count a run's conditions and the turns of its loops.

use std::ops::Range;

use tree_sitter::Node;

use super::hosts::is_fixed_when_compiled;
use crate::source::parse::{ancestors, descendants, parts};
use crate::source::syntax::{
    binaries, binds_a_name, branch_condition, call, enclosing_function, field, is_docstring, is_loop,
};
use crate::source::{Language, SourceFile};

/// A condition has a site for each pair of its own outcome and its mirror's. The odd ones are for true.
pub const OUTCOMES: usize = 4;

/// Calls that can be made twice with no effect.
const PURE: &[&str] = &[
    "abs",
    "at",
    "charAt",
    "count",
    "get",
    "getOrDefault",
    "indexOf",
    "len",
    "length",
    "size",
    "strcmp",
    "strlen",
    "sum",
    "values",
];

/// The runtime takes this call over, as many runs share one Java machine.
pub const JAVA_EXIT: &str = "System.exit(";

/// Text to put in at a place. It belongs to the code after it, unless it `closes`.
pub struct Insertion {
    pub offset: usize,
    pub text: String,
    pub closes: bool,
    /// The bytes that it and its other half enclose.
    pub around: Range<usize>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// It goes outside any switch at the same place, and into every copy.
    Running,
    /// It goes only into the original.
    Counting,
}

/// How the runtime's names begin.
pub fn prefix(language: Language) -> &'static str {
    match language {
        Language::Java => "playmark.Probe.",
        Language::Python => "playmark_probe.",
        _ => "playmark_",
    }
}

/// In the order in which they are written. Also returns where each condition is. Their sites begin at `first_site`.
pub fn insertions(file: &SourceFile, first_site: usize) -> (Vec<Insertion>, Vec<Range<usize>>) {
    let (prefix, mut all, mut conditions) = (prefix(file.language), Vec::new(), Vec::new());
    let mut enclose = |node: Node, before: String, after: &str, purpose| {
        let around = node.byte_range();
        all.push(Insertion {
            offset: around.start,
            text: before,
            closes: false,
            around: around.clone(),
            purpose,
        });
        all.push(Insertion { offset: around.end, text: after.into(), closes: true, around, purpose });
    };
    if let Some(first) = place_for_import(file) {
        enclose(first, "import playmark_probe\n".into(), "", Purpose::Running);
    }
    for node in descendants(file.root()).filter(|node| node.is_named() && !node.has_error()) {
        if is_loop(node) && !is_fixed_when_compiled(file, node) {
            match (file.language, field(node, "condition"), field(node, "body")) {
                (Language::Python, Some(test), _) => {
                    enclose(test, format!(" {prefix}turn() and ("), ")", Purpose::Running)
                }
                (Language::Python, ..) | (.., None) => {}
                (.., Some(body)) => enclose(body, format!("{{ {prefix}turn(); "), " }", Purpose::Running),
            }
        }
        if let Some(system) = field(node, "object").filter(|_| file.text_of(node).starts_with(JAVA_EXIT)) {
            enclose(system, prefix.into(), "", Purpose::Running);
        }
        if is_simple_condition(file, node) {
            let (open, close) = if file.language.is_c_or_cpp() { ("!!(", "))") } else { ("(", "))") };
            let mirrored = mirrored(file, node)
                .unwrap_or(if file.language == Language::Java { "false" } else { "0" }.into());
            let site = first_site + OUTCOMES * conditions.len();
            enclose(node, format!(" {prefix}test({site}, {mirrored}, {open}"), close, Purpose::Counting);
            conditions.push(node.byte_range());
        }
    }
    all.sort_by_key(|one| {
        let length = one.around.len() as isize;
        let purpose = one.purpose as isize;
        if one.closes { (one.offset, 0, length, -purpose) } else { (one.offset, 1, -length, purpose) }
    });
    (all, conditions)
}

fn place_for_import(file: &SourceFile) -> Option<Node<'_>> {
    let mut statements = parts(file.root()).into_iter().filter(|_| file.language == Language::Python);
    statements.find(|&node| !is_docstring(node) && node.kind() != "future_import_statement")
}

/// Whether `node` is tested for truth, and is not made of further tests.
fn is_simple_condition(file: &SourceFile, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_compound = |node: Node| binaries(node).iter().any(|binary| binary.is_logical());
    let is_tested =
        is_compound(parent) || ancestors(node).take(2).any(|above| branch_condition(above) == Some(node));
    if !is_tested || node.is_extra() || is_compound(node) || binds_a_name(node) {
        return false;
    }
    let must_be_constant = |above: Node| {
        matches!(
            above.kind(),
            "array_declarator" | "template_argument_list" | "static_assert_declaration" | "enumerator"
        ) || (matches!(above.kind(), "declaration" | "if_statement")
            && above
                .children(&mut above.walk())
                .any(|word| matches!(file.text_of(word), "static" | "constexpr")))
    };
    let runs = file.language == Language::Python || enclosing_function(node).is_some();
    runs && !is_fixed_when_compiled(file, node) && !ancestors(node).any(must_be_constant)
}

/// `b < a` for `a < b`. The two agree only when `a` equals `b`, which tells a search that it is on the boundary.
fn mirrored(file: &SourceFile, node: Node) -> Option<String> {
    let [binary] = binaries(node)[..] else { return None };
    let has_effect = |inner: Node| {
        matches!(
            inner.kind(),
            "update_expression" | "object_creation_expression" | "await" | "yield" | ">>" | "<<"
        ) || call(inner).is_some_and(|call| {
            let name = file.text_of(call.name);
            !PURE.contains(&name) || (name == "get" && call.arguments.is_empty())
        })
    };
    let is_plain =
        binary.is_ordering() && !descendants(node).any(has_effect) && !file.text_of(node).contains('\n');
    is_plain.then(|| {
        format!("({}) {} ({})", file.text_of(binary.right), binary.operator.kind(), file.text_of(binary.left))
    })
}
