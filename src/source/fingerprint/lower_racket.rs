//! Lowering Racket, whose grammar knows only lists.

use tree_sitter::Node;

use super::library;
use super::lower::line_of;
use super::term::{Kind, Term};
use crate::source::SourceFile;
use crate::source::parse::parts;

pub fn lower(file: &SourceFile) -> Term<'_> {
    // DrRacket's header is two lists after `#reader`.
    let is_header = |form: &Node| {
        let text = file.text_of(*form);
        text.starts_with("#reader") || text.starts_with("((modname ") || text.starts_with("(lib ")
    };
    let forms: Vec<Node> = items(file.root()).into_iter().filter(|form| !is_header(form)).collect();
    Lowering { file }.block(&forms)
}

struct Lowering<'a> {
    file: &'a SourceFile,
}

impl<'a> Lowering<'a> {
    fn term(&self, node: Node) -> Term<'a> {
        let (text, line) = (self.file.text_of(node), line_of(node));
        match (node.kind(), text) {
            ("symbol", "empty" | "null") | ("quote", "'()") => Term::literal("empty", line),
            ("symbol", "true" | "false") => Term::literal(text, line),
            ("symbol", _) => Term::new(Kind::Name, text, line, []),
            ("list", _) => self.form(&items(node), line),
            ("quote", _) => Term::block(items(node).into_iter().map(|datum| self.datum(datum))),
            ("extension", _) => Term::nothing(),
            ("ERROR" | "quasiquote" | "unquote" | "unquote_splicing" | "vector", _) => {
                self.block(&items(node))
            }
            _ => Term::literal(text, line),
        }
    }

    /// As the calls of `list` that would make it.
    fn datum(&self, node: Node) -> Term<'a> {
        if node.kind() != "list" {
            return Term::literal(self.file.text_of(node), line_of(node));
        }
        Term::operation("list", line_of(node), items(node).into_iter().map(|item| self.datum(item)))
    }

    fn terms(&self, nodes: &[Node]) -> impl Iterator<Item = Term<'a>> {
        nodes.iter().map(|&node| self.term(node))
    }

    fn block(&self, nodes: &[Node]) -> Term<'a> {
        Term::block(self.terms(nodes))
    }

    fn form(&self, form: &[Node], line: usize) -> Term<'a> {
        let Some((&head, rest)) = form.split_first() else { return Term::literal("empty", line) };
        let operation = |name| Term::operation(name, line, self.terms(rest));
        let with = |name, literal| {
            Term::operation(name, line, self.terms(rest).chain([Term::literal(literal, line)]))
        };
        match (self.file.text_of(head), rest) {
            ("require" | "provide" | "define-struct" | "struct" | ":", _) => Term::nothing(),
            ("define", [name, value]) if name.kind() == "symbol" => {
                Term::declare(self.term(*name), self.term(*value))
            }
            ("define" | "lambda" | "λ", [_, body @ ..]) => Term::function(line, self.terms(body)),
            // Tests are easily moved, so each stands alone.
            (name, _) if name.starts_with("check-") => {
                Term::function(line, [library::call(self.term(head), self.terms(rest))])
            }
            ("begin", _) => self.block(rest),
            ("local", [definitions, body @ ..]) => {
                Term::block([self.block(&items(*definitions)), self.block(body)])
            }
            ("let" | "let*" | "letrec", [bindings, body @ ..]) if bindings.kind() == "list" => {
                let bind = |binding: Node| match items(binding)[..] {
                    [name, value] => Term::declare(self.term(name), self.term(value)),
                    _ => self.term(binding),
                };
                Term::block(items(*bindings).into_iter().map(bind).chain(self.terms(body)))
            }
            ("set!", [name, value]) => Term::assign("", self.term(*name), self.term(*value)),
            ("if", [test, then, otherwise]) => {
                Term::branch(line, self.term(*test), self.term(*then), self.term(*otherwise))
            }
            ("when", [test, body @ ..]) => {
                Term::branch(line, self.term(*test), self.block(body), Term::nothing())
            }
            ("unless", [test, body @ ..]) => {
                Term::branch(line, self.term(*test), Term::nothing(), self.block(body))
            }
            ("cond", _) => self.cond(rest),
            ("and", _) => operation("&&"),
            ("or", _) => operation("||"),
            ("not" | "false?", _) => operation("!"),
            ("=" | "eq?" | "eqv?" | "equal?" | "string=?" | "symbol=?" | "key=?", _) => operation("=="),
            ("modulo" | "remainder", _) => operation("%"),
            ("add1", _) => with("+", "1"),
            ("sub1", _) => with("-", "1"),
            ("zero?", _) => with("==", "0"),
            (name @ ("+" | "-" | "*" | "/" | "<" | "<=" | ">" | ">="), _) => operation(name),
            _ => library::call(self.term(head), self.terms(rest)),
        }
    }

    fn cond(&self, clauses: &[Node]) -> Term<'a> {
        let (mut arms, mut otherwise) = (Vec::new(), Term::nothing());
        for &clause in clauses {
            match &items(clause)[..] {
                [test, body @ ..] if self.file.text_of(*test) == "else" => otherwise = self.block(body),
                [test, body @ ..] => arms.push((self.term(*test), self.block(body))),
                [] => {}
            }
        }
        Term::branches(arms, otherwise)
    }
}

fn items(node: Node<'_>) -> Vec<Node<'_>> {
    parts(node).into_iter().filter(|part| !part.kind().ends_with("comment")).collect()
}
