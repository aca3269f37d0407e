//! Looking past a fault that every run has, so that it hides no other and costs no time.

use std::time::Duration;

use bstr::ByteSlice;

use crate::base::run_outcome::{Ending, Limits, Outcome, Printed};
use crate::judge::{Dialogue, Findings, Judgement, Move, ObservedFailure, WholeScript};
use crate::marks::results::ResourceUsage;
use crate::suite::Case;

/// The most fixups that one script may need.
const MOST_FIXUPS: usize = 4;
/// How far ahead two outputs are searched for a line in common.
const REACH: usize = 3;
/// A run is given this many times as long as the slowest that finished.
const PATIENCE: u32 = 10;
const LEAST_CPU: Duration = Duration::from_millis(100);
const LEAST_WALL: Duration = Duration::from_millis(400);

#[derive(Clone, Default)]
pub struct Suppressions {
    fixups: Vec<OutputFixup>,
    /// The program mishandles the end of its input, so it is stopped once it has answered.
    pub stops_early: bool,
    /// The longest times of the runs that finished, if the limits are to be drawn in around them.
    pub pace: Option<ResourceUsage>,
}

/// A slip in the text around the boards, such as a wrong prompt, and what belongs in its place.
#[derive(Clone)]
enum OutputFixup {
    /// Lines that the output should open with.
    Opening(Vec<u8>),
    StartOfLine {
        wrong: Vec<u8>,
        right: Vec<u8>,
    },
    Line {
        wrong: Vec<u8>,
        right: Vec<u8>,
    },
}

impl OutputFixup {
    /// For the first line that differs.
    fn between(expected: &[u8], printed: &[u8]) -> Option<Self> {
        let [wanted, got] =
            [expected, printed].map(|text| text.lines().map(<[u8]>::trim_ascii_end).collect::<Vec<_>>());
        let at = (0..got.len()).find(|&line| wanted.get(line) != got.get(line))?;
        let (wrong, due) = (got[at], &wanted[at.min(wanted.len())..]);
        let first = |lines: usize| {
            due[..lines].iter().flat_map(|line| [line, &b"\n"[..]]).flatten().copied().collect()
        };
        for (skipped, line) in due.iter().enumerate().take(REACH).filter(|(_, line)| !line.is_empty()) {
            match wrong.strip_suffix(*line) {
                Some([]) => return (at == 0).then(|| Self::Opening(first(skipped))),
                Some(start) if !start.trim_ascii().is_empty() => {
                    return Some(Self::StartOfLine { wrong: start.into(), right: first(skipped) });
                }
                _ => {}
            }
        }
        if due.is_empty() && !printed.ends_with(b"\n") && at + 1 == got.len() && !wrong.is_empty() {
            return Some(Self::StartOfLine { wrong: printed.lines().next_back()?.into(), right: Vec::new() });
        }
        let is_extra = due.first().is_none_or(|due| got[at + 1..].iter().take(REACH).any(|line| line == due));
        Some(Self::Line { wrong: wrong.into(), right: first(usize::from(!is_extra)) })
    }

    fn apply(&self, text: &[u8]) -> Vec<u8> {
        let fix_line = |line: &[u8]| match self {
            Self::StartOfLine { wrong, right } if line.starts_with(wrong) => {
                [right, &line[wrong.len()..]].concat()
            }
            Self::Line { wrong, right } if line.trim_ascii_end() == wrong => right.clone(),
            _ => line.into(),
        };
        match self {
            Self::Opening(lines) => [lines, text].concat(),
            _ => text.lines_with_terminator().flat_map(fix_line).collect(),
        }
    }
}

impl Suppressions {
    /// Learns to look past the wrong text of this run, if a few fixups make all of it right.
    pub fn learn_fixups(&mut self, case: &Case, judgement: &Judgement) -> bool {
        let Some(ObservedFailure::Printed(stdout, ending, _)) = &judgement.observed else { return false };
        let (mut text, mut fixups) = (stdout.clone(), Vec::new());
        while let Some(fixup) =
            OutputFixup::between(case.expectation().output, &text).filter(|_| fixups.len() < MOST_FIXUPS)
        {
            text = fixup.apply(&text);
            fixups.push(fixup);
            if judge(case, text.clone(), *ending).output_right {
                self.fixups.extend(fixups);
                return true;
            }
        }
        false
    }

    fn fixed(&self, stdout: &[u8]) -> Vec<u8> {
        self.fixups.iter().fold(stdout.into(), |text, fixup| fixup.apply(&text))
    }

    /// The judgement of the fixed output, if that gets further. So a fixup never makes a failure.
    pub fn reconsider(&self, case: &Case, judgement: Judgement) -> Judgement {
        let Some(ObservedFailure::Printed(stdout, ending, _)) = &judgement.observed else { return judgement };
        if judgement.output_right || self.fixups.is_empty() {
            return judgement;
        }
        let fixed = self.fixed(stdout);
        let again = (fixed != *stdout).then(|| judge(case, fixed, *ending));
        again.filter(|again| again.output_right || again.step >= judgement.step).unwrap_or(judgement)
    }

    /// Limits under which a run that hangs costs little. What exceeds them may still be within the case's own.
    pub fn limits(&self, case: &Case) -> Limits {
        let Some(pace) = &self.pace else { return case.run.limits };
        let Limits { cpu, wall, output, .. } = case.run.limits;
        let room = 2 * case.expectation().output.len() as u64 + (16 << 10);
        Limits {
            cpu: cpu.min(LEAST_CPU.max(pace.cpu * PATIENCE)),
            wall: wall.min(LEAST_WALL.max(pace.wall * PATIENCE)),
            output: if case.is_refereed() { output } else { output.min(room) },
            ..case.run.limits
        }
    }

    /// The dialogue for a program that is to be stopped early. One that should end the game itself never is.
    pub fn until_answered<'a>(&'a self, case: &'a Case) -> Option<UntilAllLines<'a>> {
        let script = case.script().filter(|_| self.stops_early && !case.is_refereed())?;
        let lines = case.expectation().output.lines().count();
        let dialogue =
            UntilAllLines { script: WholeScript::new(&case.run.input), suppressions: self, case, lines };
        (!script.step_at_line(usize::MAX).ends_game).then_some(dialogue)
    }
}

fn judge(case: &Case, stdout: Vec<u8>, ending: Ending) -> Judgement {
    case.expectation().judge(&Outcome { ending, ..Outcome::clean(stdout) }, &Findings::default())
}

/// Sends the script, and stops the program once its fixed output is as long as the right one.
#[derive(Clone)]
pub struct UntilAllLines<'a> {
    script: WholeScript<'a>,
    suppressions: &'a Suppressions,
    case: &'a Case,
    lines: usize,
}

impl UntilAllLines<'_> {
    fn answer(&self, stdout: &[u8]) -> Option<Vec<u8>> {
        if stdout.find_iter("\n").count() + REACH < self.lines {
            return None;
        }
        let fixed = self.suppressions.fixed(stdout);
        let answer = self.case.expectation().answer_in(&fixed);
        let is_whole =
            answer.find_iter("\n").count() >= self.lines && !self.case.expectation().is_cut_short(answer);
        is_whole.then(|| answer.into())
    }

    /// `None` if the program never got as far. Whatever came after its answer decides nothing.
    pub fn judge(&self, stdout: &[u8]) -> Option<Judgement> {
        self.answer(stdout).map(|answer| judge(self.case, answer, Ending::Stopped))
    }
}

impl Dialogue for UntilAllLines<'_> {
    fn next(&mut self, printed: &Printed) -> Move<'_> {
        let is_answered = self.answer(&printed.stdout).is_some();
        match self.script.next(printed) {
            Move::Finish if is_answered => Move::Stop,
            Move::Finish => Move::Observe,
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::OutputFixup;

    #[test]
    fn a_fixup_learnt_from_one_output_serves_for_another() {
        for (printed, other) in [
            ("Lines?\n1 1\n", "Lines?\n2 2\n3 3\n"),
            ("Lines: 1 1\n", "Lines: 2 2\n3 3\n"),
            ("1 1\n", "2 2\n3 3\n"),
            ("Hello\nLines:\n1 1\n", "Hello\nLines:\n2 2\n3 3\n"),
            ("Lines:\n1 1\nNext: ", "Lines:\n2 2\nNext: 3 3\nNext: "),
            ("Lines:\n1 1\n\n", "Lines:\n2 2\n\n3 3\n\n"),
        ] {
            let fixup = OutputFixup::between(b"Lines:\n1 1\n", printed.as_bytes()).unwrap();
            assert_eq!(
                String::from_utf8(fixup.apply(other.as_bytes())).unwrap(),
                "Lines:\n2 2\n3 3\n",
                "{printed:?}"
            );
        }
        assert!(OutputFixup::between(b"Lines:\n1 1\n", b"Lines:\n").is_none());
    }
}
