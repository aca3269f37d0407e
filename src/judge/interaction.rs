//! Showing what passed between a program and an interactor, and explaining a deadlock.

use bstr::ByteSlice;

use super::{Evidence, Failure, Keep, Verdict};
use crate::base::run_outcome::{Exchange, Speaker};
use crate::base::text::quoted;

const FLUSHING: &str = "Flush the output after each line: `fflush(stdout)` in C, `std::endl` in C++, \
                        `print(..., flush=True)` in Python, or `flush()` in Java.";

/// An exchange, with the standard output of each side.
pub struct Interaction<'a> {
    pub exchange: &'a Exchange,
    pub program: &'a [u8],
    pub interactor: &'a [u8],
}

impl Interaction<'_> {
    /// Each message with its speaker.
    fn messages(&self) -> impl Iterator<Item = (Speaker, &[u8])> {
        self.exchange.messages.iter().scan([self.program, self.interactor], |rest, message| {
            Some((message.speaker, rest[message.speaker as usize].split_off(..message.length)?))
        })
    }

    /// What the program printed while the interactor was still listening.
    pub fn heard_from_program(&self) -> Vec<u8> {
        self.messages()
            .filter(|(speaker, _)| *speaker == Speaker::Program)
            .flat_map(|(_, text)| text)
            .copied()
            .collect()
    }

    /// Both sides, in order. The end of one that `was_cut_off` by a limit differs from run to run, and is left out.
    pub fn shown(&self, was_cut_off: bool) -> Vec<Evidence> {
        let mut text = Vec::new();
        for (speaker, message) in self.messages() {
            let label = if speaker == Speaker::Program { "program:    " } else { "interactor: " };
            message.lines().for_each(|line| text.extend([label.as_bytes(), line, b"\n"].concat()));
        }
        let keep = if was_cut_off || self.exchange.is_long { Keep::Start(16) } else { Keep::Ends(10, 10) };
        let both = Evidence::quote("What each side sent:", &text, keep);
        let last = self.interactor.lines().next_back().filter(|_| self.exchange.is_long && !was_cut_off);
        let last = last.and_then(|line| Evidence::quote("The interactor's last line:", line, Keep::Start(1)));
        [both.unwrap_or(Evidence::text("Nothing passed between the program and the interactor."))]
            .into_iter()
            .chain(last)
            .collect()
    }

    /// `when_flushed` is what the program printed in another run, in which it was made to flush.
    pub fn deadlock(&self, when_flushed: &[u8]) -> Failure {
        let unflushed = when_flushed.strip_prefix(self.program).and_then(|more| more.lines().next());
        let last = self.messages().last();
        let situation = match last {
            None => {
                "The interactor was waiting for the program's first line, and the program was waiting to read."
            }
            Some((Speaker::Interactor, _)) => {
                "The interactor was waiting for an answer to its last line, and the program was waiting to read more."
            }
            Some((Speaker::Program, _)) => {
                "The program was waiting for an answer to its last line, and the interactor was waiting to read more."
            }
        };
        let advice = match (unflushed, last) {
            (Some(line), _) => {
                format!(
                    "The program had printed {}, but that was still in its buffer. {FLUSHING}",
                    quoted(line)
                )
            }
            (None, Some((Speaker::Program, message))) if !message.ends_with(b"\n") => {
                "The program's last line has no newline at its end. Print one, and then flush the output."
                    .into()
            }
            _ => format!(
                "If the program had printed more than is shown below, that was still in its buffer. {FLUSHING}"
            ),
        };
        let mut failure =
            Failure::new(Verdict::Timeout, "the program and the interactor were each waiting for the other");
        failure.cause += if unflushed.is_some() { " unflushed" } else { situation };
        failure.is_general = unflushed.is_some();
        failure.with([Evidence::text(situation), Evidence::text(advice)])
    }
}
