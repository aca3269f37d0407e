//! Where an output divides into steps.

use std::ops::Range;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use crate::base::run_outcome::{Printed, Wait};
use crate::judge::dialogue::{Dialogue, LineAtATime, Move};

/// A program that is sent this many lines in a row, and answers none, is taken to read everything first.
const MOST_SILENT_LINES: usize = 500;
/// No library's buffer is smaller.
const SMALLEST_BUFFER: usize = 1000;
const BOM: &[u8] = b"\xef\xbb\xbf";

/// Each place in a case's expected output at which a right program waits to read.
///
/// A place is a line and a byte in it, both from 0, so that it holds however the file's lines end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps(Vec<(usize, usize)>);

impl Steps {
    /// Watching takes time for each line, so a longer input has no steps.
    pub const MOST_LINES: usize = 5000;

    /// From a run that was sent `input` a line at a time. `None` if it read everything before it answered.
    pub fn watched(input: &[u8], printed: &[u8], waits: &[Wait]) -> Option<Self> {
        let stepped = Stepped::watched(input, printed, waits);
        stepped.is_interactive().then(|| Self::at(printed, &stepped.waits))
    }

    /// Takes each of `prompts` to ask for one line, where it starts a line or follows another prompt.
    /// A number in a prompt stands for any number. `None` if there is no prompt in `expected`.
    pub fn at_prompts(input: &[u8], expected: &[u8], prompts: &[String]) -> Option<Self> {
        let (mut at, mut waits) = (bom_length(expected), Vec::new());
        let most = input.lines().count() + usize::from(!is_unfinished(input));
        while at < expected.len() && waits.len() < most {
            let rest = &expected[at..];
            match prompts.iter().filter_map(|prompt| length_of_prompt(prompt.as_bytes(), rest)).max() {
                Some(length @ 1..) => {
                    at += length;
                    waits.push(at);
                }
                _ => at += rest.find_byte(b'\n').map_or(rest.len(), |end| end + 1),
            }
        }
        (!waits.is_empty()).then(|| Self::at(expected, &waits))
    }

    /// `output` as a terminal would show it, with each line of `input` where it was typed.
    pub fn with_input_in_place(&self, input: &[u8], output: &[u8]) -> Vec<u8> {
        let stepped = self.divide(output);
        stepped.with_input_in_place(input, 0..stepped.last() + 1)
    }

    fn at(text: &[u8], offsets: &[usize]) -> Self {
        let starts = line_starts(text);
        let place = |&offset: &usize| {
            let line = starts.partition_point(|&start| start <= offset).saturating_sub(1);
            (line, offset.saturating_sub(starts[line]))
        };
        Self(offsets.iter().map(place).collect())
    }

    pub(super) fn divide<'a>(&self, text: &'a [u8]) -> Stepped<'a> {
        let (starts, mut reached) = (line_starts(text), 0);
        let offset = |&(line, column): &(usize, usize)| {
            let start = starts.get(line).copied().unwrap_or(text.len());
            let length = text[start..].lines().next().map_or(0, <[u8]>::len);
            reached = (start + column.min(length)).max(reached);
            reached
        };
        Stepped { text, waits: self.0.iter().map(offset).collect() }
    }
}

fn bom_length(text: &[u8]) -> usize {
    if text.starts_with(BOM) { BOM.len() } else { 0 }
}

fn line_starts(text: &[u8]) -> Vec<usize> {
    [bom_length(text)].into_iter().chain(text.find_iter("\n").map(|end| end + 1)).collect()
}

/// Whether its last line has no newline. A program answers that line only once the input ends.
fn is_unfinished(input: &[u8]) -> bool {
    !input.is_empty() && !input.ends_with(b"\n")
}

fn length_of_prompt(mut prompt: &[u8], text: &[u8]) -> Option<usize> {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut rest = text;
    while let Some(&next) = prompt.first() {
        let (wanted, found) = match (next, rest) {
            (b'0'..=b'9', [b'0'..=b'9', ..]) => (digits(prompt), digits(rest)),
            (b'\n', [b'\r', b'\n', ..]) => (1, 2),
            // An editor may have trimmed the blanks at the end of a line.
            (b' ', [] | [b'\r' | b'\n', ..]) => (1, 0),
            _ if rest.first() == Some(&next) => (1, 1),
            _ => return None,
        };
        (prompt, rest) = (&prompt[wanted..], &rest[found..]);
    }
    Some(text.len() - rest.len())
}

/// An output, and the offset in it of each wait.
pub(super) struct Stepped<'a> {
    pub text: &'a [u8],
    waits: Vec<usize>,
}

impl<'a> Stepped<'a> {
    pub fn watched(input: &[u8], text: &'a [u8], waits: &[Wait]) -> Self {
        let is_mid_line = |wait: &&Wait| is_unfinished(input) && wait.sent == input.len();
        let waits = waits.iter().filter(|wait| !is_mid_line(wait)).map(|wait| wait.printed.min(text.len()));
        Self { text, waits: waits.collect() }
    }

    /// Whether it answered a line before it took the next, or prompted for the only one that it took.
    pub fn is_interactive(&self) -> bool {
        let answers: Vec<usize> =
            (1..self.last()).map(|step| self.span(step).len()).filter(|length| *length > 0).collect();
        let is_buffered = 2 * answers.len() < self.last() - self.last().min(1)
            && answers.iter().all(|length| *length >= SMALLEST_BUFFER);
        (!answers.is_empty() && !is_buffered) || matches!(self.waits[..], [prompted] if prompted > 0)
    }

    /// The step in which the output ends.
    pub fn last(&self) -> usize {
        self.waits.len()
    }

    pub fn span(&self, step: usize) -> Range<usize> {
        let end_of = |step: usize| self.waits.get(step).copied().unwrap_or(self.text.len());
        step.checked_sub(1).map_or(bom_length(self.text).min(end_of(0)), end_of)..end_of(step)
    }

    pub fn output(&self, step: usize) -> &'a [u8] {
        &self.text[self.span(step)]
    }

    /// The step that prints the byte at `offset`.
    pub fn step_at(&self, offset: usize) -> usize {
        self.waits.partition_point(|&wait| wait <= offset)
    }

    /// The unfinished line with which `step` asks for the next line of input.
    pub fn prompt(&self, step: usize) -> &'a [u8] {
        let output = if step < self.last() { self.output(step) } else { b"" };
        &output[output.rfind_byte(b'\n').map_or(0, |end| end + 1)..]
    }

    /// The output of `steps`, each followed by the line that was typed next.
    pub fn with_input_in_place(&self, input: &[u8], steps: Range<usize>) -> Vec<u8> {
        let mut typed = input.lines().skip(steps.start);
        let mut shown = Vec::new();
        for step in steps {
            shown.extend(self.output(step));
            if let Some(line) = typed.next().filter(|_| step < self.last()) {
                shown.extend(line.iter().chain(b"\n"));
            }
        }
        shown
    }
}

/// Sends a line at a time, but stops the program once it has answered `lines` of them, or has long answered none.
#[derive(Clone)]
pub struct WhileAnswered<'a> {
    script: LineAtATime<'a>,
    lines_left: usize,
    printed: usize,
    silent_lines: usize,
}

impl<'a> WhileAnswered<'a> {
    pub fn new(input: &'a [u8], lines: usize) -> Self {
        Self { script: LineAtATime::new(input), lines_left: lines, printed: 0, silent_lines: 0 }
    }
}

impl Dialogue for WhileAnswered<'_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        let next = self.script.next(printed);
        if !matches!(next, Move::Send(_)) {
            return next;
        }
        let has_answered = std::mem::replace(&mut self.printed, printed.stdout.len()) < printed.stdout.len();
        self.silent_lines = if has_answered { 0 } else { self.silent_lines + 1 };
        if self.lines_left == 0 || self.silent_lines > MOST_SILENT_LINES {
            return Move::Stop;
        }
        self.lines_left -= 1;
        next
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn outputs(steps: &Steps, text: &str) -> Vec<String> {
        let stepped = steps.divide(text.as_bytes());
        (0..=stepped.last()).map(|step| stepped.output(step).to_str_lossy().into()).collect()
    }

    fn watched(printed: &str, offsets: &[usize]) -> Option<Steps> {
        let waits: Vec<Wait> = offsets.iter().map(|&printed| Wait { sent: 0, printed }).collect();
        Steps::watched(b"1\n2\n3\n4\n", printed.as_bytes(), &waits)
    }

    #[test]
    fn steps_hold_however_the_expected_file_was_saved() {
        let steps = watched("> a\n> b\n> ", &[2, 6, 10]).unwrap();
        assert_eq!(outputs(&steps, "\u{feff}> a\r\n> b\r\n>"), ["> ", "a\r\n> ", "b\r\n>", ""]);
    }

    #[test]
    fn a_program_that_reads_everything_first_or_only_empties_a_full_buffer_has_no_steps() {
        assert_eq!(watched("hello\n10\n", &[6, 6, 6, 6, 6]), None);
        assert_eq!(watched(&"x".repeat(5000), &[0, 0, 4096, 4096, 4096]), None);
        assert!(watched("n? 10\n", &[3]).is_some());
    }

    #[test]
    fn a_stated_prompt_starts_a_line_or_follows_another_and_its_numbers_may_vary() {
        let (text, prompts) = ("Name 1: Name 12: a > b\n> bye\n", ["Name 1: ".into(), "> ".into()]);
        let steps = Steps::at_prompts(b"a\nb\nq\n", text.as_bytes(), &prompts).unwrap();
        assert_eq!(outputs(&steps, text), ["Name 1: ", "Name 12: ", "a > b\n> ", "bye\n"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_places_divide_any_text_without_loss(places in prop::collection::vec((0..9usize, 0..9usize), 0..6), text in "[a\r\n]{0,20}") {
            prop_assert_eq!(outputs(&Steps(places), &text).concat(), text);
        }
    }
}
