//! Wildcards and regular expressions in expected text.
//!
//! Each pattern is replaced by the output that it matches. The result is plain text, which is compared and
//! shown in the usual way.

mod align;
mod matcher;
mod syntax;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use align::{Alignment, MOST_FAULTS, Row, Wanted};
use bstr::ByteSlice;
use matcher::{END, Matcher, START, fill_in_part};
pub(super) use syntax::{ANY_LINES, PROMPT_MARK};
use syntax::{escaped, has_pattern};

use super::compare::{Compare, Mode};
use crate::base::input_error::InvalidValue;

impl Compare {
    /// The first line of `expected` that has a faulty pattern, from 1, and the fault.
    pub fn check_patterns(&self, expected: &[u8]) -> Result<(), (usize, InvalidValue)> {
        let (expected, _) = self.without_boms(expected, b"");
        for line in self.lines(expected).filter(|line| self.patterns && line.text.contains_str("{{")) {
            let text = String::from_utf8_lossy(line.text);
            let matcher = self.pieces(&text).and_then(|pieces| Matcher::new(self, START, &pieces, END));
            matcher.map_err(|cause| (line.index + 1, cause))?;
        }
        Ok(())
    }

    /// Whether `expected` lets some of the output vary.
    pub fn holds_pattern(&self, expected: &[u8]) -> bool {
        self.patterns && has_pattern(&String::from_utf8_lossy(expected))
    }

    /// Plain text that agrees with `actual` wherever `expected` does.
    pub fn fill_patterns<'a>(&self, expected: &'a [u8], actual: &[u8]) -> Cow<'a, [u8]> {
        if !self.patterns || !expected.contains_str("{{") {
            return expected.into();
        }
        let lines = Alignment::new(self, expected, actual);
        let (mut filled, mut faults) = (Vec::new(), 0);
        for Row { expected, actual, agrees } in lines.rows() {
            let Some((line, wanted)) = expected.map(|index| &lines.expected[index]) else { continue };
            let actual = &lines.actual[actual];
            faults += usize::from(!agrees);
            match (wanted, actual.first()) {
                (Wanted::Plain, _) => add_line(&mut filled, line.text),
                _ if agrees => actual.iter().for_each(|line| add_line(&mut filled, line.text)),
                (_, Some(printed)) if faults < MOST_FAULTS => {
                    let text = String::from_utf8_lossy(line.text);
                    let part = self.pieces(&text).map(|pieces| fill_in_part(self, &pieces, printed.text));
                    add_line(&mut filled, part.as_deref().unwrap_or(line.text));
                }
                _ => add_line(&mut filled, line.text),
            }
        }
        // A program must not pass by printing the pattern itself.
        if faults > 0 && self.first_mismatch(&filled, actual).is_none() {
            return filled.replace("\n", " (a pattern)\n").into();
        }
        filled.into()
    }

    /// Expected text for the output `new`, with each line of `old` that has a pattern and still matches.
    pub fn keep_patterns(&self, old: Option<&[u8]>, new: Vec<u8>) -> Vec<u8> {
        if !self.patterns {
            return new;
        }
        let Some(old) = old.filter(|old| has_pattern(&String::from_utf8_lossy(old))) else {
            return escaped(&new);
        };
        let lines = Alignment::new(self, old, &new);
        let (rows, mut kept) = (lines.rows(), Vec::new());
        if rows.iter().all(|row| row.agrees) {
            return old.into();
        }
        for Row { expected, actual, agrees } in rows {
            match expected.filter(|_| agrees) {
                Some(index) => add_line(&mut kept, lines.expected[index].0.text),
                None => lines.actual[actual].iter().for_each(|line| add_line(&mut kept, &escaped(line.text))),
            }
        }
        kept
    }

    /// Where the first match of `wanted` in `output` ends. It never starts or ends inside a word or a number.
    /// Text that ends with a newline stands for whole lines.
    pub fn search(&self, wanted: &str, output: &[u8]) -> Result<Option<usize>, InvalidValue> {
        if self.is_plain(wanted) {
            return Ok(search_plain(wanted.as_bytes(), output));
        }
        let before = match wanted.bytes().next().unwrap_or_default() {
            _ if wanted.ends_with('\n') => "^",
            b'0'..=b'9' => r"(?:^|(?-u:[^0-9.\-])|(?:^|(?-u:[^0-9]))\.)",
            first if first.is_ascii_alphabetic() => "(?:^|(?-u:[^A-Za-z]))",
            _ => "",
        };
        let after = match wanted.bytes().last().unwrap_or_default() {
            b'0'..=b'9' => r"(?:$|(?-u:[^0-9.])|\.(?:$|(?-u:[^0-9])))",
            last if last.is_ascii_alphabetic() => "(?:$|(?-u:[^A-Za-z]))",
            _ => "",
        };
        Ok(Matcher::new(self, before, &self.pieces(wanted)?, after)?.find(output).map(|found| found.end))
    }

    /// Whether only these very bytes match `wanted`.
    fn is_plain(&self, wanted: &str) -> bool {
        let is_exact = !self.ignore_case
            && self.tolerance.is_none()
            && !matches!(self.mode, Mode::Tokens { .. })
            && self.ignored().is_empty();
        is_exact
            && wanted.ends_with(|last: char| last != ' ')
            && !wanted.contains("{{")
            && !wanted.contains(char::is_control)
    }
}

/// [`Compare::search`] for plain text. Compiling a regular expression takes longer than a step of a dialogue does.
fn search_plain(wanted: &[u8], output: &[u8]) -> Option<usize> {
    let (first, last) = (*wanted.first()?, *wanted.last()?);
    let mut from = 0;
    loop {
        let start = from + output[from..].find(wanted)?;
        let end = start + wanted.len();
        let starts_inside = match output[..start] {
            [.., b'0'..=b'9' | b'-'] | [.., b'0'..=b'9', b'.'] => first.is_ascii_digit(),
            [.., before] => before.is_ascii_alphabetic() && first.is_ascii_alphabetic(),
            [] => false,
        };
        let ends_inside = match output[end..] {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => last.is_ascii_digit(),
            [after, ..] => after.is_ascii_alphabetic() && last.is_ascii_alphabetic(),
            [] => false,
        };
        if !starts_inside && !ends_inside {
            return Some(end);
        }
        from = start + 1;
    }
}

fn add_line(text: &mut Vec<u8>, line: &[u8]) {
    text.extend_from_slice(line);
    text.push(b'\n');
}
