//! Mistakes in operators, conditions and constants.

use tree_sitter::Node;

use super::{Change, Planter, context_of, substitutes};
use crate::source::Language;
use crate::source::parse::{descendants, parts};
use crate::source::syntax::{
    Binary, binaries, binds_a_name, branch_condition, field, has_parent, is_number, is_text,
};

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("<", "<="), ("<=", "<"), (">", ">="), (">=", ">"), ("==", "!="), ("!=", "=="),
    ("&&", "||"), ("||", "&&"), ("and", "or"), ("or", "and"),
    ("in", "not in"), ("not in", "in"), ("is", "is not"), ("is not", "is"),
    ("+", "-"), ("-", "+"), ("*", "+"), ("/", "*"), ("%", "/"), ("//", "/"), ("**", "*"),
    ("+=", "-="), ("+=", "="), ("-=", "+="), ("*=", "="), ("/=", "*="), ("++", "--"), ("--", "++"),
];

/// Slips in a format or a regular expression.
#[rustfmt::skip]
const IN_TEXT: &[(&str, &str)] = &[
    (".1f", ".2f"), (".2f", ".1f"), (".3f", ".2f"), (".2lf", ".1lf"), ("%02d", "%d"), ("%2d", "%d"), ("%3d", "%d"),
    (":02d", ":d"), (":02}", "}"), ("]+", "]*"), ("\" +\"", "\" \""), ("\\s+", "\\s"), ("[a-z]", "[a-zA-Z]"),
    ("[a-z]", "[a-z0-9]"), ("\"w\"", "\"a\""), ("'w'", "'a'"),
];

impl<'a> Planter<'a> {
    pub(super) fn mutate_expression(&mut self, node: Node<'a>) {
        binaries(node).into_iter().for_each(|binary| self.mutate_binary(node, binary));
        if let Some(condition) =
            branch_condition(node).filter(|&test| !self.text(test).starts_with("__name__"))
        {
            for to in [false, true] {
                let change = Change::Forced { condition: self.text(condition).into(), to };
                self.add(condition.byte_range(), self.truth(to), change);
            }
        }
        match node.kind() {
            "assignment_expression" | "augmented_assignment" | "update_expression" => {
                for operator in node.children(&mut node.walk()).filter(|child| !child.is_named()) {
                    self.replace_operator(node, operator);
                }
            }
            "unary_expression" | "unary_operator" | "not_operator" => self.drop_sign(node),
            "true" | "false"
                if !has_parent(
                    node,
                    &["while_statement", "parenthesized_expression", "condition_clause"],
                ) =>
            {
                self.replace_within(context_of(node), node.byte_range(), self.truth(node.kind() == "false"));
            }
            // Without it, a division drops its fraction.
            "cast_expression"
                if field(node, "type").is_some_and(|to| matches!(self.text(to), "double" | "float")) =>
            {
                field(node, "value").into_iter().for_each(|value| self.replace(node, self.text(value)));
            }
            // A sort that does not break ties.
            "tuple" if has_parent(node, &["lambda"]) => {
                if let [.., before, last] = parts(node)[..] {
                    self.replace_within(node, before.end_byte()..last.end_byte(), "");
                }
            }
            "preproc_arg" if has_parent(node, &["preproc_def"]) => self.mutate_number(node),
            _ if is_number(node) => self.mutate_number(node),
            _ if is_text(node) => self.mutate_text(node),
            _ => {}
        }
    }

    fn truth(&self, value: bool) -> &'static str {
        let words = match self.file.language {
            Language::C => ["0", "1"],
            Language::Python => ["False", "True"],
            _ => ["false", "true"],
        };
        words[usize::from(value)]
    }

    fn replace_operator(&mut self, node: Node, operator: Node) {
        for to in substitutes(OPERATORS, operator.kind()) {
            // `a*+b` must not become `a++b`.
            let joins = self.file.text[operator.end_byte()..].starts_with(['+', '-', '*']);
            self.replace_within(
                node,
                operator.byte_range(),
                &format!("{to}{}", if joins { " " } else { "" }),
            );
        }
    }

    fn mutate_binary(&mut self, node: Node<'a>, binary: Binary<'a>) {
        let Binary { left, operator, right } = binary;
        let symbol = operator.kind();
        if matches!(symbol, "+" | "%" | "*") && (joins_text(left) || joins_text(right)) {
            return;
        }
        if binary.is_logical() && binds_a_name(node) {
            return;
        }
        self.replace_operator(node, operator);
        let is_count = is_number(right) && self.text(right) != "0";
        let loosened: &[&str] = match symbol {
            _ if has_parent(node, &["for_statement"]) => &[],
            "==" if is_count => &[">=", "<="],
            "!=" if is_count => &["<", ">"],
            ">=" | "<=" => &["=="],
            "<" | ">" => &["!="],
            "/" if self.is_python() => &["//"],
            "in" if self.is_python() => &["=="],
            _ => &[],
        };
        loosened.iter().for_each(|to| self.replace_within(node, operator.byte_range(), to));
        if binary.is_logical() || matches!(symbol, "+" | "-" | "%") {
            self.replace(node, self.text(left));
        }
        // In `a || b || c`, the inner node drops `a`.
        if (binary.is_logical() || (symbol == "+" && !is_number(right)))
            && !binaries(left).iter().any(|inner| inner.operator.kind() == symbol)
        {
            self.replace(node, self.text(right));
        }
    }

    fn drop_sign(&mut self, node: Node) {
        let (Some(sign), Some(&operand)) = (node.child(0), parts(node).last()) else { return };
        if matches!(sign.kind(), "!" | "not" | "-") {
            self.replace_within(context_of(node), node.start_byte()..operand.start_byte(), "");
        }
    }

    fn mutate_number(&mut self, node: Node) {
        let word = self.text(node).split("//").next().unwrap_or_default().trim_end();
        let range = node.start_byte()..node.start_byte() + word.len();
        let is_octal = word.len() > 1 && word.starts_with('0') && !word.contains('.');
        let is_label = has_parent(node, &["case_statement", "switch_label", "case_pattern"]);
        let is_table = node.parent().is_some_and(|list| parts(list).len() > 16);
        let others = match (word.parse::<i32>(), word.parse::<f64>()) {
            _ if is_octal || is_label || is_table => Vec::new(),
            (Ok(0), _) => vec!["1".into()],
            (Ok(whole), _) => [-1, 1].map(|step| (i64::from(whole) + step).to_string()).into(),
            (_, Ok(real)) if word.contains('.') && real.fract() == 0.0 && real != 0.0 => {
                vec![format!("{real}"), format!("{:?}", real + 1.0)]
            }
            (_, Ok(real)) if word.contains('.') => vec![if real == 0.0 { "1.0" } else { "0.0" }.into()],
            _ => Vec::new(),
        };
        let context =
            if node.kind() == "preproc_arg" { node.parent().unwrap_or(node) } else { context_of(node) };
        others.iter().for_each(|to| self.replace_within(context, range.clone(), to));
    }

    fn mutate_text(&mut self, node: Node) {
        let opens_a_file = self.text(context_of(node)).contains("open(");
        for (from, to) in IN_TEXT.iter().filter(|(from, _)| opens_a_file || !from.contains('w')) {
            for (offset, _) in self.text(node).match_indices(from) {
                let start = node.start_byte() + offset;
                self.replace_within(node, start..start + from.len(), to);
            }
        }
    }
}

/// Whether `node` is text, or a sum with text in it.
fn joins_text(node: Node) -> bool {
    is_text(node) || (!binaries(node).is_empty() && descendants(node).any(is_text))
}
