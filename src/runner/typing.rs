//! Letting a hunt's typist answer each time that a program waits to read.

use std::cell::RefCell;

use crate::analysis::hunt::Typist;
use crate::base::run_outcome::Printed;
use crate::judge::{Dialogue, Move};

/// A dialogue is cloned for each attempt at a run, so the typist is shared, and each attempt restarts it.
#[derive(Clone)]
pub struct Typing<'a, 'b> {
    typist: &'a RefCell<&'b mut dyn Typist>,
    stage: Stage,
    /// How much of the output the typist has seen.
    read: usize,
    text: String,
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    Sent,
    Awaited,
    Closed,
}

impl<'a, 'b> Typing<'a, 'b> {
    pub fn new(typist: &'a RefCell<&'b mut dyn Typist>) -> Self {
        Self { typist, stage: Stage::Start, read: 0, text: String::new() }
    }
}

impl Dialogue for Typing<'_, '_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        match std::mem::replace(&mut self.stage, Stage::Awaited) {
            Stage::Start => {
                self.typist.borrow_mut().restart();
                Move::AwaitRead
            }
            Stage::Sent => Move::AwaitRead,
            Stage::Awaited => {
                let reply = String::from_utf8_lossy(&printed.stdout[self.read..]);
                self.read = printed.stdout.len();
                let Some(text) = self.typist.borrow_mut().next(&reply) else {
                    self.stage = Stage::Closed;
                    return Move::CloseInput;
                };
                (self.stage, self.text) = (Stage::Sent, text);
                Move::Send(self.text.as_bytes())
            }
            Stage::Closed => {
                self.stage = Stage::Closed;
                Move::Finish
            }
        }
    }
}
