//! What to send a running program next.
//!
//! The runner asks a [`Dialogue`] for a move, makes it, and asks again.

use std::time::Duration;

use super::Expectation;
use crate::base::run_outcome::Printed;

pub enum Move<'a> {
    Send(&'a [u8]),
    CloseInput,
    /// Wait for more output. The dialogue is over if the program ends instead.
    Observe,
    /// Give the program this much time from now, in place of what it has left.
    RenewTime {
        cpu: Duration,
        wall: Duration,
    },
    /// Wait for the program to end by itself.
    Finish,
    /// End the program now, through no fault of its own.
    Stop,
}

pub trait Dialogue {
    fn next(&mut self, printed: &Printed) -> Move<'_>;
}

/// Sends all of the input at once, and waits for the end.
#[derive(Clone)]
pub struct WholeScript<'a> {
    unsent: Option<&'a [u8]>,
    closed: bool,
}

impl<'a> WholeScript<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { unsent: Some(input), closed: false }
    }
}

impl Dialogue for WholeScript<'_> {
    fn next(&mut self, _: &Printed) -> Move<'_> {
        match self.unsent.take() {
            Some(input) => Move::Send(input),
            None if !std::mem::replace(&mut self.closed, true) => Move::CloseInput,
            None => Move::Finish,
        }
    }
}

/// Sends all of the input, and stops the program once it has printed as many lines
/// as were expected. It is for a second run, when how the program ends is known.
#[derive(Clone)]
pub struct UntilAnswered<'a> {
    script: WholeScript<'a>,
    expectation: Expectation<'a>,
    /// Line ends still to come, and how much output has been searched for them.
    awaited: usize,
    searched: usize,
}

impl<'a> UntilAnswered<'a> {
    pub fn new(expectation: Expectation<'a>) -> Self {
        let awaited = expectation.compare.lines(expectation.output).count();
        Self { script: WholeScript::new(expectation.input), expectation, awaited, searched: 0 }
    }
}

impl Expectation<'_> {
    /// The part of `stdout` that [`UntilAnswered`] waits for. How much more came before
    /// the program was stopped is chance, and must decide nothing.
    pub fn answer_in<'a>(&self, stdout: &'a [u8]) -> &'a [u8] {
        let line_ends =
            stdout.iter().enumerate().filter(|(_, byte)| **byte == b'\n').map(|(index, _)| &stdout[..=index]);
        line_ends
            .skip(self.compare.lines(self.output).count().saturating_sub(1))
            .find(|lines| !self.is_cut_short(lines))
            .unwrap_or(stdout)
    }
}

impl Dialogue for UntilAnswered<'_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        let line_ends = printed.stdout[self.searched..].iter().filter(|&&byte| byte == b'\n').count();
        self.awaited = self.awaited.saturating_sub(line_ends);
        self.searched = printed.stdout.len();
        match self.script.next(printed) {
            Move::Finish if self.awaited == 0 && !self.expectation.is_cut_short(&printed.stdout) => {
                Move::Stop
            }
            Move::Finish => Move::Observe,
            other => other,
        }
    }
}
