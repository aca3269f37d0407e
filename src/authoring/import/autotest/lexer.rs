//! A position in a `tests.txt`, and the Python values that are read there.

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A `str` as UTF-8, or `bytes`. Numbers and truth values are kept as they were written.
    Text(Rc<[u8]>),
    List(Rc<[Value]>),
    Dict(Rc<[(Value, Value)]>),
}

impl Value {
    /// Text that can be part of a command.
    pub fn word(&self) -> Option<String> {
        let Self::Text(text) = self else { return None };
        String::from_utf8(text.to_vec()).ok().filter(|text| !text.contains('\0'))
    }

    /// A list's words, or a text's when it is split at blanks.
    pub fn words(&self) -> Option<Vec<String>> {
        match self {
            Self::List(items) => items.iter().map(Self::word).collect(),
            _ => Some(self.word()?.split_whitespace().map(String::from).collect()),
        }
    }
}

pub struct Lexer<'a> {
    pub rest: &'a str,
    /// The line that `rest` starts on, from 1.
    pub line: usize,
    /// How many bytes the fields of f-strings have stood for so far.
    pub expanded: usize,
}

impl<'a> Lexer<'a> {
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.rest.starts_with(text) && !self.take(text.len()).is_empty()
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len()))
    }
}
