//! The parts of a line that count: characters, numbers or tokens, each with its place.

use std::ops::Range;

use bstr::ByteSlice;

use super::numbers::{number_at, whole_number};
use super::{Characters, Compare, Line, Mode};

#[derive(Clone, Debug)]
pub struct Unit<'a> {
    /// The bytes of the line that it stands for.
    pub span: Range<usize>,
    pub value: Value<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Char(char),
    /// Bytes that are not UTF-8.
    Raw(&'a [u8]),
    Number(f64),
    Token(&'a [u8]),
}

/// As C's `isspace`, which unlike Rust's takes in the vertical tab.
fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

fn lower(character: char) -> impl Iterator<Item = char> {
    character.to_lowercase().map(|small| if small == 'ς' { 'σ' } else { small })
}

impl Compare {
    pub(in crate::judge) fn units<'a>(&'a self, line: Line<'a>) -> Box<dyn Iterator<Item = Unit<'a>> + 'a> {
        match (self.mode, self.tolerance) {
            (Mode::Tokens { exact_spaces }, _) => Box::new(tokens(line, exact_spaces)),
            (_, None) => Box::new(self.characters(line)),
            (_, Some(_)) => {
                let mut next = 0;
                Box::new(self.characters(line).filter_map(move |unit| {
                    let start = Some(unit.span.start).filter(|start| *start >= next)?;
                    let found = number_at(line.text, start, |byte| self.counts(byte.into()));
                    let Some((end, number)) = found else { return Some(unit) };
                    next = end;
                    Some(Unit { span: start..end, value: Value::Number(number) })
                }))
            }
        }
    }

    pub(in crate::judge) fn agree(&self, expected: Value, actual: Value) -> bool {
        let close = |want, got| self.tolerance.is_some_and(|tolerance| tolerance.allows(want, got));
        match (expected, actual) {
            (Value::Number(want), Value::Number(got)) => close(want, got),
            (Value::Token(want), Value::Token(got)) => {
                want == got
                    || (self.ignore_case && want.eq_ignore_ascii_case(got))
                    || whole_number(want).zip(whole_number(got)).is_some_and(|(want, got)| close(want, got))
            }
            _ => expected == actual,
        }
    }

    /// The units of two lines, from the first pair that does not agree.
    pub(in crate::judge) fn units_from_difference<'a>(
        &'a self,
        expected: Line<'a>,
        actual: Line<'a>,
    ) -> [impl Iterator<Item = Unit<'a>>; 2] {
        let lines = self.past_shared_start([expected, actual]);
        let [mut expected, mut actual] = lines.map(|line| self.units(line).peekable());
        while let (Some(want), Some(got)) = (expected.peek(), actual.peek())
            && self.agree(want.value, got.value)
        {
            expected.next();
            actual.next();
        }
        [expected, actual]
    }

    /// The first unit of each line that does not agree with the other's.
    pub(in crate::judge) fn first_difference<'a>(
        &'a self,
        expected: Line<'a>,
        actual: Line<'a>,
    ) -> [Option<Unit<'a>>; 2] {
        self.units_from_difference(expected, actual).map(|mut units| units.next())
    }

    /// Passes over the bytes that both lines start with, which is far quicker than reading their units.
    fn past_shared_start<'a>(&self, lines: [Line<'a>; 2]) -> [Line<'a>; 2] {
        // A number or a token can reach across the first byte that differs.
        if self.tolerance.is_some() || matches!(self.mode, Mode::Tokens { .. }) {
            return lines;
        }
        let [one, other] = lines.map(|line| &line.text[..self.end_of_ink(line)]);
        let shared = one.iter().zip(other).take_while(|(one, other)| one == other).count();
        let last_character = one[..shared].char_indices().next_back();
        lines.map(|line| Line { from: last_character.map_or(0, |(start, ..)| start), ..line })
    }

    /// What a character is compared as: nothing if it is ignored, and small letters if capitals are.
    fn kept(&self, character: char) -> impl Iterator<Item = char> {
        let folded = self.ignore_case.then(|| lower(character)).into_iter().flatten();
        folded.chain((!self.ignore_case).then_some(character)).filter(|&character| self.counts(character))
    }

    /// Where the last character that counts ends.
    fn end_of_ink(&self, line: Line) -> usize {
        let blanks: &[char] = match self.mode {
            Mode::Lines => &[' ', '\t', '\r'],
            Mode::Autotest { trims: true, .. } if line.ended => &[' ', '\t'],
            _ => &[],
        };
        let is_ink = |character| self.kept(character).any(|kept| !blanks.contains(&kept));
        line.text.char_indices().rfind(|&(.., character)| is_ink(character)).map_or(0, |(_, end, _)| end)
    }

    /// Each character that is not ignored, in small letters if capitals are.
    pub(super) fn characters<'a>(&'a self, line: Line<'a>) -> impl Iterator<Item = Unit<'a>> {
        let text = line.text;
        let replaces = matches!(self.mode, Mode::Autotest { .. });
        let ink = &text[line.from..self.end_of_ink(line)];
        let characters = ink.char_indices().flat_map(move |(start, end, character)| {
            let (start, end) = (line.from + start, line.from + end);
            let bytes = &text[start..end];
            let is_raw = character == '\u{fffd}' && !replaces && !bytes.is_utf8();
            self.kept(character).map(move |character| Unit {
                span: start..end,
                value: if is_raw { Value::Raw(bytes) } else { Value::Char(character) },
            })
        });
        characters
            .chain(line.ended.then_some(Unit { span: text.len()..text.len(), value: Value::Char('\n') }))
    }

    pub(in crate::judge) fn counts(&self, character: char) -> bool {
        let is_autotest = matches!(self.mode, Mode::Autotest { .. });
        let lists = |listed: &str| {
            listed.contains(character)
                || (self.ignore_case
                    && !is_autotest
                    && listed.chars().flat_map(lower).any(|one| one == character))
        };
        let is_ignored_space = self.ignore_whitespace && is_space(character);
        match &self.characters {
            Characters::All => !is_ignored_space,
            Characters::Ignore(listed) => !is_ignored_space && !lists(listed),
            Characters::Keep(listed) if is_autotest => character > '\u{ff}' || lists(listed),
            Characters::Keep(listed) => !is_ignored_space && lists(listed),
        }
    }
}

fn tokens(line: Line<'_>, with_spaces: bool) -> impl Iterator<Item = Unit<'_>> {
    let is_gap = |byte: &u8| is_space(char::from(*byte));
    let mut next = line.from;
    let pieces = line.text[line.from..].chunk_by(move |one, other| !is_gap(one) && !is_gap(other));
    pieces.filter_map(move |piece| {
        let span = next..next + piece.len();
        next = span.end;
        match piece {
            [gap] if is_gap(gap) => {
                with_spaces.then_some(Unit { span, value: Value::Char(char::from(*gap)) })
            }
            _ => Some(Unit { span, value: Value::Token(piece) }),
        }
    })
}
