//! Comparing output with what was expected, as bytes, a line or a token at a time.

mod numbers;
#[cfg(test)]
mod tests;
mod units;

use std::borrow::Cow;

use bstr::{ByteSlice, ByteVec};
pub use numbers::Tolerance;
pub(super) use numbers::{number_at, whole_number};
pub(super) use units::{Unit, Value};

const BOM: &[u8] = b"\xef\xbb\xbf";

/// Which differences do not count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compare {
    pub mode: Mode,
    pub ignore_case: bool,
    pub ignore_blank_lines: bool,
    pub ignore_whitespace: bool,
    pub characters: Characters,
    pub tolerance: Option<Tolerance>,
    /// Whether the expected text must go through [`Self::fill_patterns`] before it is compared.
    pub patterns: bool,
    /// Whether both outputs must go through [`Self::without_prompts`] before they are compared.
    pub ignores_prompts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Line by line, ignoring CRLF against LF, blanks at line ends and the final newline.
    #[default]
    Lines,
    /// The bytes must be the same.
    Exact,
    /// Word by word, as the default validator of Kattis does.
    Tokens { exact_spaces: bool },
    /// As UNSW's autotest does: any CR ends a line, and the final newline counts.
    Autotest {
        /// Whether blanks before a newline are ignored.
        trims: bool,
        /// Whether no text differs from text that is all ignored.
        minds_emptiness: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Characters {
    #[default]
    All,
    Ignore(String),
    Keep(String),
}

/// A line that takes part in the comparison.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its place in the whole text, from 0.
    pub index: usize,
    /// This keeps its newline under [`Mode::Exact`] and [`Mode::Tokens`].
    pub text: &'a [u8],
    /// Whether it had a newline that counts, and that is not in `text`.
    ended: bool,
    /// How many bytes of it are known to agree already.
    from: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Both sides have a line, and they differ.
    Different,
    /// The output stops early, perhaps in the middle of a line.
    Missing,
    /// The output goes on after all that was expected.
    Extra,
}

/// Where two texts first part.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch<'a> {
    pub gap: Gap,
    /// How many compared lines, or tokens, agreed before this.
    pub agreed: usize,
    pub expected: Option<Line<'a>>,
    pub actual: Option<Line<'a>>,
    pub(super) compare: &'a Compare,
    /// Whether the lines around these two say nothing about it.
    pub(super) stands_alone: bool,
}

impl Compare {
    pub fn of(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    pub fn is_exact(&self) -> bool {
        self.mode == Mode::Exact
    }

    pub fn first_mismatch<'a>(&'a self, expected: &'a [u8], actual: &'a [u8]) -> Option<Mismatch<'a>> {
        if expected == actual {
            return None;
        }
        let (expected, actual) = self.without_boms(expected, actual);
        match self.mode {
            Mode::Tokens { .. } => self.first_wrong_token(expected, actual),
            Mode::Autotest { minds_emptiness: true, .. } if expected.is_empty() != actual.is_empty() => {
                let first = |text| self.all_lines(text).next();
                self.first_wrong_line(expected, actual).or(Some(self.alone(
                    0,
                    first(expected),
                    first(actual),
                )))
            }
            _ => self.first_wrong_line(expected, actual),
        }
    }

    fn first_wrong_line<'a>(&'a self, expected: &'a [u8], actual: &'a [u8]) -> Option<Mismatch<'a>> {
        let ends_mid_line = !actual.ends_with(b"\n");
        let (mut expected_lines, mut actual_lines) = (self.lines(expected), self.lines(actual));
        let mut agreed = 0;
        loop {
            let (expected, actual) = (expected_lines.next(), actual_lines.next());
            let gap = match (expected, actual) {
                (None, None) => return None,
                (Some(want), Some(got)) if self.same(want, got) => {
                    agreed += 1;
                    continue;
                }
                (Some(want), Some(got))
                    if ends_mid_line
                        && actual_lines.next().is_none()
                        && self.key(want).starts_with(&self.key(got)) =>
                {
                    Gap::Missing
                }
                (Some(_), Some(_)) => Gap::Different,
                (Some(_), None) => Gap::Missing,
                (None, Some(_)) => Gap::Extra,
            };
            return Some(Mismatch { gap, agreed, expected, actual, compare: self, stands_alone: false });
        }
    }

    fn first_wrong_token<'a>(&'a self, expected: &'a [u8], actual: &'a [u8]) -> Option<Mismatch<'a>> {
        let [mut expected, mut actual] = [expected, actual].map(|text| {
            self.all_lines(text).flat_map(|line| {
                self.units(line).map(move |unit| (Line { from: unit.span.start, ..line }, unit.value))
            })
        });
        let mut agreed = 0;
        loop {
            match (expected.next(), actual.next()) {
                (None, None) => return None,
                (Some((_, want)), Some((_, got))) if self.agree(want, got) => agreed += 1,
                (want, got) => return Some(self.alone(agreed, want.unzip().0, got.unzip().0)),
            }
        }
    }

    fn alone<'a>(
        &'a self,
        agreed: usize,
        expected: Option<Line<'a>>,
        actual: Option<Line<'a>>,
    ) -> Mismatch<'a> {
        let gap = match (expected, actual) {
            (_, None) => Gap::Missing,
            (None, _) => Gap::Extra,
            _ => Gap::Different,
        };
        Mismatch { gap, agreed, expected, actual, compare: self, stands_alone: true }
    }

    pub(super) fn same(&self, expected: Line, actual: Line) -> bool {
        (expected.text, expected.ended) == (actual.text, actual.ended)
            || self.key(expected) == self.key(actual)
            || (self.tolerance.is_some() && matches!(self.first_difference(expected, actual), [None, None]))
    }

    /// An expected file's BOM came from an editor, or from a reference program that
    /// prints one. So a program need not print it, and then only may it.
    pub(super) fn without_boms<'a>(&self, expected: &'a [u8], actual: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        match expected.strip_prefix(BOM) {
            Some(expected) if !self.is_exact() => (expected, actual.strip_prefix(BOM).unwrap_or(actual)),
            _ => (expected, actual),
        }
    }

    /// The lines that are compared.
    pub(super) fn lines<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Line<'a>> {
        self.all_lines(text).filter(|&line| match self.mode {
            Mode::Autotest { .. } if !line.ended => !self.key(line).is_empty(),
            _ if !self.ignore_blank_lines => true,
            // There, a first line of spaces does not lie between two newlines.
            Mode::Autotest { minds_emptiness, .. } if line.index == 0 => {
                let mode = Mode::Autotest { trims: false, minds_emptiness };
                *Self { mode, ..self.clone() }.key(line) != *b"\n"
            }
            Mode::Autotest { .. } => !self.key(line).chars().all(char::is_whitespace),
            _ => !self.key(line).is_empty(),
        })
    }

    fn all_lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let mode = self.mode;
        let mut rest = if mode == Mode::Lines { trim_blanks(text) } else { text };
        // With the final newline ignored, one empty line is the same as no text.
        if mode == Mode::Lines && matches!(rest.strip_suffix(b"\n").map(trim_blanks), Some([])) {
            rest = &[];
        }
        (0..).map_while(move |index| {
            let is_autotest = matches!(mode, Mode::Autotest { .. });
            let end = if is_autotest { rest.find_byteset(b"\r\n") } else { rest.find_byte(b'\n') };
            let length =
                end.map_or(rest.len(), |end| end + 1 + usize::from(rest[end..].starts_with(b"\r\n")));
            let whole = rest.split_off(..length).filter(|whole| !whole.is_empty())?;
            let text = match mode {
                Mode::Lines => trim_blanks(without_newline(whole)),
                Mode::Autotest { .. } => &whole[..end.unwrap_or(length)],
                Mode::Exact | Mode::Tokens { .. } => whole,
            };
            Some(Line { index, text, ended: is_autotest && end.is_some(), from: 0 })
        })
    }

    /// Up to `count` compared lines as text, after skipping `skip`.
    pub(super) fn text_from<'a>(&'a self, text: &'a [u8], skip: usize, count: usize) -> Vec<Cow<'a, str>> {
        self.lines(text)
            .skip(skip)
            .take(count)
            .map(|line| String::from_utf8_lossy(without_newline(line.text)))
            .collect()
    }

    /// What is left of a line once the ignored characters are taken out.
    pub(super) fn key<'a>(&self, line: Line<'a>) -> Cow<'a, [u8]> {
        let ignores_some = self.ignore_case || self.ignore_whitespace || self.characters != Characters::All;
        if !ignores_some && !matches!(self.mode, Mode::Autotest { .. }) {
            return Cow::Borrowed(line.text);
        }
        let mut key = Vec::with_capacity(line.text.len() + 1);
        for unit in self.characters(line) {
            match unit.value {
                Value::Char(character) => key.push_char(character),
                _ => key.extend(&line.text[unit.span]),
            }
        }
        Cow::Owned(key)
    }
}

pub(super) fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

fn trim_blanks(text: &[u8]) -> &[u8] {
    let blanks = text.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
    &text[..text.len() - blanks]
}
