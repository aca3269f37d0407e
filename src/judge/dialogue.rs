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
    /// Wait until the program has taken all that was sent, and waits to read more. The dialogue is over if
    /// the program ends instead. It must have been started stepwise, and its input must still be open.
    AwaitRead,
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

/// Sends each line of the input only when the program waits for it, as a person would. The input ends
/// when the program asks for more than there is.
#[derive(Clone)]
pub struct LineAtATime<'a> {
    unsent: &'a [u8],
    is_awaited: bool,
    closed: bool,
}

impl<'a> LineAtATime<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { unsent: input, is_awaited: false, closed: false }
    }
}

impl Dialogue for LineAtATime<'_> {
    fn next(&mut self, _: &Printed) -> Move<'_> {
        if self.closed {
            return Move::Finish;
        }
        self.is_awaited = !self.is_awaited;
        if self.is_awaited {
            return Move::AwaitRead;
        }
        let Some(line) = self.unsent.split_inclusive(|&byte| byte == b'\n').next() else {
            self.closed = true;
            return Move::CloseInput;
        };
        self.unsent = &self.unsent[line.len()..];
        Move::Send(line)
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
