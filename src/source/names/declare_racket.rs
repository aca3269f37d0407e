//! Finding the names that a Racket file declares.

use tree_sitter::Node;

use super::racket::{first_symbol, head, is_define, is_named_let, items};
use super::scopes::{Bindings, Bound, FILE_SCOPE};
use crate::source::parse::descendants;
use crate::source::unit::Unit;

pub fn declare_racket<'a>(unit: &'a Unit, bindings: Bindings<'a>) -> Bindings<'a> {
    let mut declarer = Declarer { unit, bindings };
    for form in descendants(unit.source.root()).filter(|node| node.kind() == "list") {
        if unit.is_staffs || !unit.is_exempt(form.start_byte()) || is_define(head(unit, form)) {
            declarer.form(form);
        }
    }
    declarer.bindings
}

struct Declarer<'a> {
    unit: &'a Unit,
    bindings: Bindings<'a>,
}

impl<'a> Declarer<'a> {
    fn form(&mut self, form: Node<'a>) {
        let (unit, all) = (self.unit, items(form));
        let (name, Some(&second)) = (head(unit, form), all.get(1)) else { return };
        let outside = self.bindings.holder(form);
        match name.split(['/', '*']).next().unwrap_or_default() {
            // What is commented out defines nothing.
            _ if form.parent().is_some_and(|parent| parent.kind() == "sexp_comment") => {}
            "define" | "define-syntax" | "define-syntax-rule" => {
                let Some(defined) = first_symbol(second) else { return };
                let bound = match second.kind() {
                    "list" if is_define(name) => Bound::Function(form),
                    _ => Bound::Variable { declared: None, value: all.last().copied() },
                };
                self.bindings.bind(unit, outside, defined, 0, bound);
                if second.kind() == "list" && is_define(name) {
                    items(second)
                        .into_iter()
                        .filter(|&item| item != defined)
                        .for_each(|item| self.pair(item, false));
                }
            }
            "define-values" => items(second).into_iter().for_each(|item| self.pair(item, false)),
            "lambda" | "λ" if second.kind() == "symbol" => self.pair(second, false),
            "lambda" | "λ" | "letrec" | "do" => {
                items(second).into_iter().for_each(|item| self.pair(item, false))
            }
            "let" | "let-values" | "for" => {
                if is_named_let(unit, form) {
                    self.bindings.bind(unit, self.bindings.holder(second), second, 0, Bound::Function(form));
                }
                let lists = all[1..].iter().filter(|item| item.kind() == "list");
                let lists = lists.take(if name.ends_with("fold") { 2 } else { 1 });
                lists.flat_map(|list| items(*list)).for_each(|item| self.pair(item, true));
            }
            "match" | "case" => {
                for pattern in all[2..].iter().filter_map(|clause| items(*clause).first().copied()) {
                    self.bindings.unused_nodes.insert(pattern.id());
                    let is_variable = |node: &Node| {
                        node.kind() == "symbol" && (*node == pattern || node.prev_named_sibling().is_some())
                    };
                    if name != "case" {
                        descendants(pattern)
                            .filter(is_variable)
                            .for_each(|variable| self.pair(variable, false));
                    }
                }
            }
            "struct" | "define-struct" | "provide" => {
                self.bindings.unused_nodes.extend(all[1..].iter().map(Node::id))
            }
            "require" => self.require(form),
            _ => {}
        }
    }

    /// Binds a parameter, or the name in `[name value]`. If it `is_late`, the value cannot see the name.
    fn pair(&mut self, pair: Node<'a>, is_late: bool) {
        let inner = items(pair);
        let first = inner.first().copied().unwrap_or(pair);
        let bound = Bound::Variable { declared: None, value: inner.get(1).copied() };
        for name in descendants(first).filter(|node| node.kind() == "symbol") {
            let from = if is_late { pair.end_byte() } else { 0 };
            self.bindings.bind(self.unit, self.bindings.holder(name), name, from, bound.clone());
        }
    }

    fn require(&mut self, form: Node<'a>) {
        let unit = self.unit;
        self.bindings.unused_nodes.insert(form.id());
        for spec in descendants(form) {
            match (head(unit, spec), &items(spec)[..]) {
                ("prefix-in", [_, prefix, ..]) => self.bindings.wildcards.push(unit.text_of(*prefix).into()),
                ("rename-in" | "only-in", [_, _, renamed @ ..]) => {
                    for pair in renamed {
                        if let [old, new] = items(*pair)[..] {
                            let bound =
                                Bound::Import { module: unit.text_of(old).into(), members: Vec::new() };
                            self.bindings.bind(unit, FILE_SCOPE, new, 0, bound);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
