//! The boards that a program printed from its first wrong step on, kept small for a player.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::text::clip;
use crate::engine::{DynScript, Frame};
use crate::judge::Compare;

/// How many steps a player shows before the first wrong one, and how many from it on.
const STEPS_BEFORE: usize = 20;
pub const STEPS_FROM: usize = 12;
/// The most columns kept of one line of a frame.
const COLUMNS: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ActualFrames {
    /// The first wrong step. Every step before it was printed rightly.
    pub from: usize,
    /// One for each step, for as long as boards could be read.
    pub frames: Vec<PackedFrame>,
    /// Whether the program printed nothing after these.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stops: bool,
    /// The right frames around the first wrong step. A built-in game's are in its suite's `replays` instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expected: Vec<ExpectedFrame>,
}

/// What one step should show, in a case that is no built-in game's.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ExpectedFrame {
    pub step: usize,
    /// The line that it answers. Step 0 has none, and nor has the step at the end of the input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    pub frame: PackedFrame,
}

impl ActualFrames {
    /// Reads `stdout` from the compared line `start`, at which step `from` begins.
    pub fn read(script: &dyn DynScript, compare: &Compare, stdout: &[u8], start: usize, from: usize) -> Self {
        let sizes = script.most_lines(from..from + STEPS_FROM);
        let printed = compare.text_from(stdout, start, sizes.iter().sum());
        let printed: Vec<&str> = printed.iter().map(AsRef::as_ref).collect();
        let (mut rest, mut frames) = (&printed[..], Vec::new());
        for &most in &sizes {
            let room = &rest[..most.min(rest.len())];
            let Some(frame) = script.read_frame(room) else { break };
            // A step ends with the last line that its frame needs.
            let is_whole = |lines: &usize| script.read_frame(&room[..*lines]).as_ref() == Some(&frame);
            let used = (1..room.len()).rev().take_while(is_whole).last().unwrap_or(room.len());
            frames.push(PackedFrame::of(&frame));
            rest = &rest[used..];
        }
        let is_silent = rest.iter().all(|line| script.is_closing_line(line.as_bytes()));
        Self { from, stops: frames.len() < sizes.len() && is_silent, frames, expected: Vec::new() }
    }

    /// The steps that a player shows, as far as the game has them.
    pub fn steps(&self) -> Range<usize> {
        self.from.saturating_sub(STEPS_BEFORE)..self.from.saturating_add(STEPS_FROM)
    }
}

/// A frame as one short string: its board, the rows below it and its notes, with a tab between
/// the three and a newline between lines. `x{9}` is nine of `x`, and `=` repeats the line before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct PackedFrame(String);

impl PackedFrame {
    pub fn of(frame: &Frame) -> Self {
        let parts = [&frame.board, &frame.below, &frame.notes].map(|lines| {
            let line = |(index, line): (usize, &String)| match lines[..index].last() {
                Some(before) if before == line => "=".into(),
                _ => pack_line(line),
            };
            lines.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
        });
        Self(parts.join("\t").trim_end_matches('\t').into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn pack_line(line: &str) -> String {
    let characters: Vec<char> = clip(line, COLUMNS).chars().collect();
    let mut packed = String::new();
    for run in characters.chunk_by(char::eq) {
        if run.len() > 4 || matches!(run[0], '{' | '=') {
            packed += &format!("{}{{{}}}", run[0], run.len());
        } else {
            packed.extend(run);
        }
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_and_repeated_rows_are_short_and_the_packing_signs_stay_text() {
        let rows = ["......x", "......x", "=", "a{5}"].map(String::from);
        let frame = Frame::new(rows.into()).with_note("score\t1");
        assert_eq!(PackedFrame::of(&frame).0, ".{6}x\n=\n={1}\na{{1}5}\t\tscore<TAB>1");
    }
}
