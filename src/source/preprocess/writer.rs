//! What the preprocessor makes of one file.

use std::ops::Range;

use super::tokens::Token;

#[derive(Clone, PartialEq, Eq)]
pub struct Include {
    /// What is between the quotes or the angle brackets.
    pub name: String,
    pub line: usize,
    pub is_quoted: bool,
    /// Whether the submission has that file.
    pub is_own: bool,
}

/// One file, without its directives and dead branches, and with its macros expanded. Its lines have not moved.
#[derive(Default)]
pub struct Output {
    pub path: String,
    pub text: String,
    pub includes: Vec<Include>,
    /// The parts of `text` that come from staff's macros.
    pub staffs: Vec<Range<usize>>,
}

/// Copies a file to its output, with some parts left out and some put in.
pub struct Writer<'a> {
    written: &'a str,
    /// How much of `written` has been dealt with.
    done: usize,
    /// How many braces are open.
    pub depth: isize,
    /// Whether a declaration may start here.
    is_after_item: bool,
    pub output: Output,
}

impl<'a> Writer<'a> {
    pub fn new(written: &'a str) -> Self {
        Self { written, done: 0, depth: 0, is_after_item: true, output: Output::default() }
    }

    pub fn is_between_items(&self) -> bool {
        self.depth == 0 && self.is_after_item
    }

    pub fn copy_to(&mut self, end: usize) {
        self.output.text += &self.written[self.done..end];
        self.done = end;
    }

    pub fn skip_to(&mut self, end: usize) {
        self.output.text.extend(self.written[self.done..end].matches('\n'));
        self.done = end;
    }

    pub fn see(&mut self, token: &Token) {
        self.depth += isize::from(token.text == "{") - isize::from(token.text == "}");
        self.is_after_item = token.text == ";" || token.text == "}";
    }

    pub fn insert(&mut self, token: &Token) {
        self.see(token);
        let text = &mut self.output.text;
        let start = text.len();
        text.extend([" ", &token.text.replace('\n', " "), " "]);
        match self.output.staffs.last_mut() {
            Some(last) if token.is_staffs && last.end == start => last.end = text.len(),
            _ if token.is_staffs => self.output.staffs.push(start..text.len()),
            _ => {}
        }
    }
}
