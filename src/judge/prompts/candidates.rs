//! The lines that a program printed just before it waited.

use std::ops::Range;

use bstr::ByteSlice;

use super::wording::{CUES, ends_with_cue, has_letter, is_pause, is_request, later_starts, words};
use crate::base::run_outcome::Wait;

/// In bytes. A longer line is never a prompt.
const LONGEST: usize = 400;

/// A run in which each line was sent only when the program waited for it.
#[derive(Clone, Copy)]
pub struct TypedRun<'a> {
    pub stdout: &'a [u8],
    pub waits: &'a [Wait],
    pub input: &'a [u8],
}

pub struct Candidate<'a> {
    pub text: &'a str,
    /// In the output. It takes in the blanks and newlines after the text.
    pub place: Range<usize>,
    /// Whether no newline follows it.
    pub is_open: bool,
    /// Whether a line with only `> ` lies between it and the wait.
    pub is_above_sign: bool,
    /// The last line that the program had read, if it had read any.
    pub last_input: Option<&'a [u8]>,
    /// Whether the program printed something before each wait so far.
    pub always_prompts: bool,
}

impl<'a> TypedRun<'a> {
    pub(super) fn candidates(&self) -> Vec<Candidate<'a>> {
        let (mut found, mut start, mut always_prompts) = (Vec::new(), 0, true);
        for wait in self.waits {
            let sent = &self.input[..wait.sent.min(self.input.len())];
            let last_input =
                (wait.sent > 0).then(|| sent.lines().next_back().unwrap_or_default().trim_ascii());
            let last = self.last_line(start..wait.printed, last_input, always_prompts);
            // A question may have a line to itself, with only `> ` on the next.
            let above = last.as_ref().filter(|last| last.is_open && !has_letter(last.text) && last.asks());
            let above =
                above.and_then(|last| self.last_line(start..last.place.start, last_input, always_prompts));
            always_prompts &= last.is_some();
            let above = above.filter(Candidate::asks).map(|above| Candidate { is_above_sign: true, ..above });
            found.extend(above.into_iter().chain(last));
            start = wait.printed;
        }
        // A pause need not wait, since `scanf` leaves a newline for it to read.
        found.extend(
            self.last_line(start..self.stdout.len(), Some(b""), false).filter(|last| last.pause().is_some()),
        );
        found
    }

    fn last_line(
        &self,
        within: Range<usize>,
        last_input: Option<&'a [u8]>,
        always_prompts: bool,
    ) -> Option<Candidate<'a>> {
        let printed = self.stdout.get(within.clone())?;
        let ink = printed.trim_ascii_end();
        let start = ink.rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        let text = str::from_utf8(&ink[start..]).ok().filter(|text| (1..=LONGEST).contains(&text.len()))?;
        let is_open = !printed[ink.len()..].contains(&b'\n');
        Some(Candidate {
            text,
            place: within.start + start..within.end,
            is_open,
            is_above_sign: false,
            last_input,
            always_prompts,
        })
    }

    /// Whether the program is at a line such as `Press Enter to exit`, which it has not shown before.
    pub fn ends_with_pause(stdout: &[u8]) -> bool {
        let run = TypedRun { stdout, waits: &[], input: b"" };
        run.candidates().pop().is_some_and(|last| !stdout[..last.place.start].contains_str(last.text))
    }

    /// The run as a terminal would show it, with each line of input where it was typed.
    pub fn as_in_terminal(&self) -> Vec<u8> {
        let (mut shown, mut printed, mut typed) = (Vec::new(), 0, 0);
        for (index, wait) in self.waits.iter().enumerate() {
            shown.extend_from_slice(&self.stdout[printed..wait.printed]);
            printed = wait.printed;
            let sent = self.waits.get(index + 1).map_or(usize::MAX, |next| next.sent).min(self.input.len());
            // A person types a whole line, even if the program takes it a word at a time.
            while typed < sent {
                let line = self.input[typed..].lines_with_terminator().next().unwrap_or_default();
                shown.extend_from_slice(line.strip_suffix(b"\n").unwrap_or(line));
                shown.push(b'\n');
                typed += line.len();
            }
        }
        shown.extend_from_slice(&self.stdout[printed..]);
        shown
    }
}

impl Candidate<'_> {
    pub fn asks(&self) -> bool {
        let is_requested = self.text.split(['.', '!', ',', ':']).any(is_request);
        !self.echoes() && (is_requested || ends_with_cue(self.text, self.is_open) || self.pause().is_some())
    }

    /// Whether its text from `at` on asks for input by itself.
    pub fn asks_from(&self, at: usize) -> bool {
        Self { text: &self.text[at..], place: self.place.clone(), ..*self }.asks()
    }

    /// Whether it may only look like a prompt because the input does.
    pub fn echoes(&self) -> bool {
        let input = String::from_utf8_lossy(self.last_input.unwrap_or_default()).to_lowercase();
        let ends_alike = CUES.iter().any(|&cue| self.text.ends_with(cue) && input.contains(cue));
        let is_part = has_letter(self.text) && input.contains(&self.text.to_lowercase());
        is_part
            || (ends_alike && !self.is_open)
            || (is_request(&input) && self.text.to_lowercase().contains(&input))
    }

    /// Where `Press Enter` starts in it.
    pub fn pause(&self) -> Option<usize> {
        let starts = [0].into_iter().chain(later_starts(self.text));
        starts.filter(|&at| is_pause(&self.text[at..])).last().map(|at| {
            let before = self.text[..at].trim_end();
            if words(before) == ["please"] || !before.contains(char::is_alphanumeric) { 0 } else { at }
        })
    }

    /// Where it repeats an earlier prompt, perhaps after an answer.
    pub fn repeats(&self, earlier: &[&str]) -> Option<usize> {
        let starts = earlier.iter().filter_map(|prompt| self.text.strip_suffix(prompt)).map(str::len);
        starts.filter(|&at| at == 0 || self.is_open).min()
    }

    pub fn precedes_input(&self) -> bool {
        self.last_input.is_none()
    }
}
