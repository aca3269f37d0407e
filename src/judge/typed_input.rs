//! Typing a case's input as a person would: a line at a time, and only when the program waits for it.

use super::dialogue::{Dialogue, Move};
use super::prompts::TypedRun;
use crate::base::run_outcome::Printed;

/// Each is sent only when the program has been seen to wait, which takes a moment.
pub const MOST_TYPED_LINES: usize = 10_000;

#[derive(Clone)]
pub struct TypedInput<'a> {
    unsent: &'a [u8],
    by_words: bool,
    /// Whether to press Enter once the input has run out, whatever the program says.
    presses_enter: bool,
    has_pressed_enter: bool,
    is_awaited: bool,
    closed: bool,
}

impl<'a> TypedInput<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self {
            unsent: input,
            by_words: false,
            presses_enter: false,
            has_pressed_enter: false,
            is_awaited: false,
            closed: false,
        }
    }

    /// This shows the prompts between values that are on one line.
    pub fn by_words(self) -> Self {
        Self { by_words: true, ..self }
    }

    pub fn pressing_enter(self) -> Self {
        Self { presses_enter: true, ..self }
    }

    /// How many bytes it sends next.
    fn next_length(&self) -> usize {
        let line = self.unsent.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let indent = line.len() - line.trim_ascii_start().len();
        let starts_word = |&at: &usize| line[at - 1].is_ascii_whitespace() && !line[at].is_ascii_whitespace();
        (indent + 1..line.len()).find(|at| self.by_words && starts_word(at)).unwrap_or(line.len())
    }

    /// How many times it will send something.
    pub fn sends(mut self) -> usize {
        let lengths = std::iter::from_fn(|| {
            self.unsent.split_off(..self.next_length()).filter(|sent| !sent.is_empty())
        });
        lengths.count()
    }
}

impl Dialogue for TypedInput<'_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        if self.closed {
            return Move::Finish;
        }
        self.is_awaited = !self.is_awaited;
        if self.is_awaited {
            return Move::AwaitRead;
        }
        let (next, rest) = self.unsent.split_at(self.next_length());
        self.unsent = rest;
        if !next.is_empty() {
            return Move::Send(next);
        }
        if !self.has_pressed_enter && (self.presses_enter || TypedRun::ends_with_pause(&printed.stdout)) {
            self.has_pressed_enter = true;
            return Move::Send(b"\n");
        }
        self.closed = true;
        Move::CloseInput
    }
}
