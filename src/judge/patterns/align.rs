//! Lining up expected lines, some of them patterns, with the lines of an output.

use std::ops::Range;

use super::matcher::{END, Matcher, START};
use super::syntax::{ANY_LINES, has_pattern};
use crate::judge::compare::{Compare, Line};

/// How many lines on each side are searched for the next pair that agrees.
const NEARBY: usize = 8;
/// A diff shows fewer faults than this, so later ones are not lined up with care.
pub const MOST_FAULTS: usize = 30;

pub enum Wanted {
    Plain,
    /// `None` for one that is not valid, which nothing matches.
    Pattern(Option<Matcher>),
    AnyLines,
}

/// An expected line, and the lines of output in its place. Either may be missing.
pub struct Row {
    pub expected: Option<usize>,
    pub actual: Range<usize>,
    pub agrees: bool,
}

pub struct Alignment<'a> {
    compare: &'a Compare,
    pub expected: Vec<(Line<'a>, Wanted)>,
    pub actual: Vec<Line<'a>>,
}

impl<'a> Alignment<'a> {
    pub fn new(compare: &'a Compare, expected: &'a [u8], actual: &'a [u8]) -> Self {
        let (expected, actual) = compare.without_boms(expected, actual);
        let read = |line: Line<'a>| match &*String::from_utf8_lossy(line.text) {
            ANY_LINES => (line, Wanted::AnyLines),
            text if has_pattern(text) => {
                let matcher =
                    compare.pieces(text).and_then(|pieces| Matcher::new(compare, START, &pieces, END));
                (line, Wanted::Pattern(matcher.ok()))
            }
            _ => (line, Wanted::Plain),
        };
        Self {
            compare,
            expected: compare.lines(expected).map(read).collect(),
            actual: compare.lines(actual).collect(),
        }
    }

    /// Every row agrees if the output can match at all.
    pub fn rows(&self) -> Vec<Row> {
        let (mut rows, mut faults) = (Vec::new(), 0);
        let (mut want, mut got) = (0, 0);
        while want < self.expected.len() {
            let end = match self.expected[want].1 {
                Wanted::AnyLines => Some(self.start_of_block(want + 1, got)),
                _ => self.agree(want, got).then_some(got + 1),
            };
            if let Some(end) = end {
                rows.push(Row { expected: Some(want), actual: got..end, agrees: true });
                (want, got) = (want + 1, end);
                continue;
            }
            faults += 1;
            let next = if faults < MOST_FAULTS { self.next_agreement(want, got) } else { None };
            let (wanted, printed) = next.unwrap_or((1, usize::from(got < self.actual.len())));
            rows.extend((0..wanted.max(printed)).map(|step| Row {
                expected: (step < wanted).then_some(want + step),
                actual: got + step.min(printed)..got + (step + 1).min(printed),
                agrees: false,
            }));
            (want, got) = (want + wanted, got + printed);
        }
        if got < self.actual.len() {
            rows.push(Row { expected: None, actual: got..self.actual.len(), agrees: false });
        }
        rows
    }

    fn agree(&self, want: usize, got: usize) -> bool {
        let (Some((line, wanted)), Some(&printed)) = (self.expected.get(want), self.actual.get(got)) else {
            return false;
        };
        match wanted {
            Wanted::Plain => self.compare.same(*line, printed),
            Wanted::Pattern(matcher) => {
                matcher.as_ref().is_some_and(|matcher| matcher.is_match(printed.text))
            }
            Wanted::AnyLines => false,
        }
    }

    /// How many expected lines there are from `first` to the next `{{**}}`.
    fn block_length(&self, first: usize, most: usize) -> usize {
        self.expected[first..]
            .iter()
            .take(most)
            .take_while(|(_, wanted)| !matches!(wanted, Wanted::AnyLines))
            .count()
    }

    /// How many lines of each side to pass over, to come to a pair that agrees.
    fn next_agreement(&self, want: usize, got: usize) -> Option<(usize, usize)> {
        let reach = self.block_length(want, NEARBY);
        let steps = (0..reach).flat_map(|wanted| (0..NEARBY).map(move |printed| (wanted, printed)));
        let agreeing = steps.filter(|(wanted, printed)| self.agree(want + wanted, got + printed));
        agreeing.min_by_key(|&(wanted, printed)| (wanted.max(printed), wanted.abs_diff(printed)))
    }

    /// Where the expected lines from `first` belong, at or after the line `from` of the output. The earliest
    /// place leaves the most room for later blocks, so no choice has to be taken back.
    fn start_of_block(&self, first: usize, from: usize) -> usize {
        let length = self.block_length(first, usize::MAX);
        let latest = self.actual.len().saturating_sub(length).max(from);
        let earliest = if first + length == self.expected.len() { latest } else { from };
        let fits = |&start: &usize| (0..length).all(|step| self.agree(first + step, start + step));
        if let Some(start) = (earliest..=latest).find(fits) {
            return start;
        }
        let likeness = |&start: &usize| {
            let agreeing =
                (0..length.min(NEARBY)).filter(|step| self.agree(first + step, start + step)).count();
            let letters = self.expected[first].0.text.iter().zip(self.actual[start].text);
            (agreeing, letters.take_while(|(one, other)| one == other).count(), start == latest)
        };
        (from..self.actual.len()).max_by_key(likeness).unwrap_or(from)
    }
}
