//! Flattening a term to lists of tokens.

use super::canonical::{is_negative, negate};
use super::term::{Kind, Term, hash_of, mix};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub label: u64,
    /// For a name or a literal, a hash of its text. It is used only to tell which operands are the same.
    pub operand: Option<u64>,
    pub is_constant: bool,
    pub starts_statement: bool,
    pub line: usize,
}

#[derive(Default)]
struct Flattening {
    finished: Vec<Vec<Token>>,
    current: Vec<Token>,
    at_statement: bool,
}

/// Each function gets a list of its own, so it does not matter where it stands, or in which file.
pub fn flatten(program: Term) -> Vec<Vec<Token>> {
    let mut flattening = Flattening::default();
    program.parts.into_iter().for_each(|body| flattening.add(body));
    flattening.finish_unit();
    flattening.finished
}

impl Flattening {
    fn add(&mut self, mut term: Term) {
        match term.kind {
            Kind::Block => {
                for statement in term.parts {
                    self.at_statement = true;
                    if statement.kind == Kind::Function {
                        self.finish_unit();
                    }
                    self.add(statement);
                }
            }
            Kind::Function => {
                // Where it is passed as a value, it is like the name of a function.
                if !self.at_statement {
                    self.push(&Term::literal("", term.line));
                }
                let outer = std::mem::take(&mut self.current);
                self.push(&term);
                term.parts.into_iter().for_each(|body| self.add(body));
                self.finish_unit();
                (self.current, self.at_statement) = (outer, false);
            }
            _ => {
                if term.kind == Kind::If && is_negative(&term.parts[0]) {
                    let condition = negate(term.parts.remove(0));
                    term.parts.reverse();
                    term.parts.insert(0, condition);
                }
                self.push(&term);
                term.parts.into_iter().for_each(|part| self.add(part));
            }
        }
    }

    fn push(&mut self, term: &Term) {
        self.current.push(Token {
            label: term.label(),
            operand: term.is_operand().then(|| mix(hash_of(term.text), term.kind as u64)),
            is_constant: term.is_constant(),
            starts_statement: std::mem::take(&mut self.at_statement),
            line: term.line,
        });
    }

    fn finish_unit(&mut self) {
        if !self.current.is_empty() {
            self.finished.push(std::mem::take(&mut self.current));
        }
    }
}
