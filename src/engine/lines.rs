//! Scripts with one command to a line, blank lines and `#` comments.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};

use super::ScriptError;
use crate::base::text::{quoted, unknown};

/// The largest repeat count, as in `tick 100`.
pub const MAX_REPEAT: usize = 10_000;
/// The most events in one script, once repeats are counted out.
pub const MAX_EVENTS: usize = 1_000_000;

/// One line of a script, read a word at a time.
pub struct Line<'a> {
    number: usize,
    command: &'a str,
    rest: SplitWhitespace<'a>,
}

impl<'a> Line<'a> {
    /// The lines of `script` that say something.
    pub fn all(script: &'a str) -> impl Iterator<Item = Self> {
        (1..).zip(script.lines()).filter_map(|(number, text)| {
            let mut rest = text.split('#').next()?.split_whitespace();
            Some(Self { number, command: rest.next()?, rest })
        })
    }

    /// Its first word.
    pub fn command(&self) -> &'a str {
        self.command
    }

    /// The next word, if there is one.
    pub fn word(&mut self) -> Option<&'a str> {
        self.rest.next()
    }

    /// The next word as a number. `what` names it in an error.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ScriptError>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let word = self.word();
        word.and_then(|word| word.parse().ok()).filter(|number| range.contains(number)).ok_or_else(|| {
            let found = word.map_or("the end of the line".into(), quoted);
            self.error(format!(
                "expected {what}, a number from {} to {}, found {found}",
                range.start(),
                range.end()
            ))
        })
    }

    /// Ends the line with an optional repeat count, and adds `event` that many times.
    pub fn repeat<E: Clone>(mut self, event: E, events: &mut Vec<E>) -> Result<(), ScriptError> {
        let count = if self.rest.clone().next().is_some() {
            self.number("a repeat count", 1..=MAX_REPEAT)?
        } else {
            1
        };
        self.add(event, count, events)
    }

    /// Ends a line that takes no repeat count, and adds `event`.
    pub fn once<E: Clone>(self, event: E, events: &mut Vec<E>) -> Result<(), ScriptError> {
        self.add(event, 1, events)
    }

    fn add<E: Clone>(self, event: E, count: usize, events: &mut Vec<E>) -> Result<(), ScriptError> {
        if events.len() + count > MAX_EVENTS {
            return Err(self.error(format!("a script may have {MAX_EVENTS} events at most")));
        }
        events.extend(std::iter::repeat_n(event, count));
        self.end()
    }

    /// Checks that nothing is left on the line.
    pub fn end(mut self) -> Result<(), ScriptError> {
        self.word().map_or(Ok(()), |word| {
            Err(self.error(format!("expected the end of the line, found {}", quoted(word))))
        })
    }

    /// An error on this line.
    pub fn error(&self, cause: impl Into<String>) -> ScriptError {
        ScriptError::new(self.number, cause)
    }

    /// The error for a first word that is none of `known`.
    pub fn unknown_command<'k>(&self, known: impl IntoIterator<Item = &'k str>) -> ScriptError {
        self.error(unknown("command", self.command, known))
    }
}

/// Writes these lines, with each run of equal ones as one line and a repeat count.
pub fn write_with_repeats(lines: impl IntoIterator<Item = String>, out: &mut String) {
    let lines: Vec<String> = lines.into_iter().collect();
    for run in lines.chunk_by(|one, other| one == other).flat_map(|run| run.chunks(MAX_REPEAT)) {
        // Writing to a String cannot fail.
        let _ = match run.len() {
            1 => writeln!(out, "{}", run[0].trim_end()),
            count => writeln!(out, "{} {count}", run[0].trim_end()),
        };
    }
}
