//! Finding the first step that a program answers wrongly, and what it printed for that step and the next few.

use bstr::ByteSlice;

use super::boundaries::{Stepped, Steps};
use super::grid::BoardRule;
use crate::base::run_outcome::{Ending, Outcome, Wait};
use crate::judge::Expectation;
use crate::judge::compare::{Gap, Line};
use crate::judge::explain::actual_frames::STEPS_FROM;

/// No more of a step's output is looked at, since a program that loops may print without end.
const MOST_BYTES: usize = 64 << 10;

/// A wrong output, held against the steps of the right one.
pub struct StepSearch<'a> {
    pub(super) expectation: Expectation<'a>,
    pub(super) expected: Stepped<'a>,
    pub(super) board: &'a BoardRule,
    pub(super) outcome: &'a Outcome,
    difference: Difference,
}

/// The first wrong step.
pub(super) struct WrongStep<'a> {
    pub step: usize,
    /// How many lines the program had printed before it.
    pub lines_before: usize,
    pub printed: &'a [u8],
    /// What it printed for the steps that follow, as far as that can be told.
    pub later: Vec<&'a [u8]>,
    /// Whether its output is right as far as it goes, and stops in this step.
    pub stops: bool,
    /// Whether it was seen to end in this step.
    pub ends: bool,
}

/// The offsets at which two outputs part.
#[derive(Clone, Copy)]
struct Difference {
    expected: usize,
    actual: usize,
    gap: Gap,
}

impl Difference {
    fn of(expectation: &Expectation, expected: &[u8], actual: &[u8]) -> Option<Self> {
        let mismatch = expectation.compare.first_mismatch(expected, actual)?;
        let [want, got] = match (mismatch.expected, mismatch.actual) {
            (Some(want), Some(got)) => expectation.compare.first_difference(want, got),
            (want, got) => {
                let first =
                    |line: Option<Line<'_>>| Some(expectation.compare.units(line?).next()?.span.start);
                let (want_at, got_at) = (first(want).unwrap_or(0), first(got).unwrap_or(0));
                return Some(Self::at(expected, actual, [(want, want_at), (got, got_at)], mismatch.gap));
            }
        };
        let sides = [(mismatch.expected, want), (mismatch.actual, got)];
        let sides = sides.map(|(line, unit)| {
            (line, unit.map_or(line.map_or(0, |line| line.text.len()), |unit| unit.span.start))
        });
        Some(Self::at(expected, actual, sides, mismatch.gap))
    }

    /// Each side is a line of its text, or none at its end, and a byte in that line.
    fn at(expected: &[u8], actual: &[u8], [want, got]: [(Option<Line>, usize); 2], gap: Gap) -> Self {
        let offset = |text: &[u8], (line, within): (Option<Line>, usize)| {
            line.map_or(text.len(), |line| line.text.as_ptr().addr() - text.as_ptr().addr() + within)
        };
        let (want, got) = (offset(expected, want), offset(actual, got));
        // The blanks that end a prompt are not compared if nothing follows them.
        let same = expected[want..]
            .iter()
            .zip(&actual[got..])
            .take_while(|(one, other)| one == other && **one != b'\n')
            .count();
        Self { expected: want + same, actual: got + same, gap }
    }
}

impl<'a> StepSearch<'a> {
    /// `None` unless `outcome` printed something wrong.
    pub fn new(
        expectation: Expectation<'a>,
        steps: &Steps,
        board: &'a BoardRule,
        outcome: &'a Outcome,
    ) -> Option<Self> {
        let difference = Difference::of(&expectation, expectation.output, &outcome.printed.stdout)?;
        Some(Self { expectation, expected: steps.divide(expectation.output), board, outcome, difference })
    }

    /// How many lines of input to watch the program take, unless its output alone shows the wrong step.
    ///
    /// Output alone cannot say whether a stray line ends one step or starts the next, nor how many lines a
    /// program had taken when it died.
    pub fn lines_to_watch(&self) -> Option<usize> {
        if self.difference.gap == Gap::Missing {
            return Some(usize::MAX);
        }
        let WrongStep { step, printed, .. } = self.guess();
        let wanted = self.expected.output(step);
        let follows_prompt =
            step.checked_sub(1).is_none_or(|before| !self.expected.prompt(before).is_empty());
        let without_digits =
            |line: &[u8]| Vec::from_iter(line.iter().copied().filter(|byte| !byte.is_ascii_digit()));
        let is_alike = |(want, got): (&[u8], &[u8])| {
            want.len() == got.len() || without_digits(want) == without_digits(got)
        };
        let has_its_shape = printed.ends_with(self.expected.prompt(step))
            && wanted.lines().count() == printed.lines().count()
            && wanted.lines().zip(printed.lines()).all(is_alike);
        // The next lines show whether it answers as it reads. One that met a limit might meet it again there.
        let further = if matches!(self.outcome.ending, Ending::Exceeded(_)) { 0 } else { STEPS_FROM };
        (!follows_prompt || !has_its_shape).then_some(step + further)
    }

    /// From the output alone.
    pub(super) fn guess(&self) -> WrongStep<'a> {
        let (step, actual) =
            (self.expected.step_at(self.difference.expected), &self.outcome.printed.stdout[..]);
        let right = &self.expected.text[..self.expected.span(step).start];
        let start = match Difference::of(&self.expectation, right, actual) {
            _ if actual.starts_with(right) => right.len(),
            Some(beyond) => beyond.actual.min(self.difference.actual),
            None => actual.len(),
        };
        let printed = self.as_much_as(step, &actual[start..]);
        self.wrong_step(step, actual, start..start + printed.len(), self.difference.gap, false)
    }

    /// From a second run, which was sent a line at a time. `None` if that run is no guide to the first.
    pub(super) fn watch(&self, second: &'a Outcome, waits: &[Wait]) -> Option<WrongStep<'a>> {
        let (first, printed) = (&self.outcome.printed.stdout[..], &second.printed.stdout[..]);
        let actual = if first.starts_with(printed) { first } else { printed };
        let watched = Stepped::watched(self.expectation.input, printed, waits);
        let has_died = self.expectation.exit.fault(second.ending).is_some();
        if !actual.starts_with(first) {
            return None;
        }
        let difference = Difference::of(&self.expectation, self.expected.text, actual)?;
        // Any answers that it still owed may have been lost with it.
        if has_died && difference.gap == Gap::Missing {
            return Some(self.wrong_step(
                watched.last(),
                actual,
                watched.span(watched.last()),
                Gap::Missing,
                true,
            ));
        }
        if !watched.is_interactive() {
            return None;
        }
        let latest = self.expected.step_at(difference.expected).min(watched.last());
        let step = (0..latest)
            .find(|&step| !self.is_same(self.expected.output(step), watched.output(step)))
            .unwrap_or(latest);
        // A program that prints the right things at other moments is not wrong until its output is.
        let is_blank = |text: &[u8], from: usize, to: usize| text[from.min(to)..to].trim_ascii().is_empty();
        let line_start = |text: &[u8], at: usize| text[..at].rfind_byte(b'\n').map_or(0, |end| end + 1);
        let (span, right) = (watched.span(step), self.expected.span(step));
        let holds_difference = is_blank(actual, span.end, line_start(actual, difference.actual))
            && is_blank(self.expected.text, right.end, line_start(self.expected.text, difference.expected));
        let ends = step == watched.last() && second.ending != Ending::Stopped;
        holds_difference.then(|| self.wrong_step(step, actual, span, difference.gap, ends))
    }

    /// Whether two outputs of one step agree. More will follow on the same line, so blanks at their ends count.
    pub(super) fn is_same(&self, expected: &[u8], actual: &[u8]) -> bool {
        let continued = |text: &[u8]| [text, b"x"].concat();
        expected == actual
            || self.expectation.compare.first_mismatch(&continued(expected), &continued(actual)).is_none()
    }

    fn wrong_step(
        &self,
        step: usize,
        actual: &'a [u8],
        span: std::ops::Range<usize>,
        gap: Gap,
        ends: bool,
    ) -> WrongStep<'a> {
        let (mut rest, mut later) = (&actual[span.end..], Vec::new());
        let stops = gap == Gap::Missing && rest.is_empty();
        for step in (step + 1..=self.expected.last()).take(STEPS_FROM - 1) {
            if rest.is_empty() {
                break;
            }
            later.push(self.as_much_as(step, rest));
            rest = &rest[later.last().map_or(0, |printed| printed.len())..];
        }
        let printed = &actual[span.start..span.end.min(span.start + MOST_BYTES)];
        WrongStep {
            step,
            lines_before: actual[..span.start].find_iter("\n").count(),
            printed,
            later,
            stops,
            ends,
        }
    }

    /// The start of `rest` that seems to answer `step`: up to the same prompt, or else as many lines.
    fn as_much_as(&self, step: usize, rest: &'a [u8]) -> &'a [u8] {
        let rest = &rest[..rest.len().min(MOST_BYTES)];
        if step == self.expected.last() {
            return rest;
        }
        let (prompt, mut lines) = (self.expected.prompt(step), rest.lines_with_terminator());
        let starts_line = |at: &usize| *at == 0 || rest[at - 1] == b'\n';
        match rest.find_iter(prompt).find(starts_line) {
            Some(at) if !prompt.is_empty() => &rest[..at + prompt.len()],
            _ => {
                &rest
                    [..lines.by_ref().take(self.expected.output(step).lines().count()).map(<[u8]>::len).sum()]
            }
        }
    }
}
