//! Comparing output with what was expected, as bytes, a line at a time.

use std::borrow::Cow;

const BOM: &[u8] = b"\xef\xbb\xbf";

/// Which differences do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// None: the bytes must be the same.
    Exact,
    /// CRLF against LF, blanks at line ends, the final newline, and those chosen here.
    Lines { ignore_case: bool, ignore_blank_lines: bool, ignore_whitespace: bool },
}

impl Default for Compare {
    fn default() -> Self {
        Self::Lines { ignore_case: false, ignore_blank_lines: false, ignore_whitespace: false }
    }
}

/// A line that takes part in the comparison.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its place in the whole text, from 0.
    pub index: usize,
    /// Under [`Compare::Exact`] this keeps its newline; otherwise its end is trimmed.
    pub text: &'a [u8],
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
    /// How many compared lines agreed before this.
    pub agreed: usize,
    pub expected: Option<Line<'a>>,
    pub actual: Option<Line<'a>>,
}

impl Compare {
    pub fn first_mismatch<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Mismatch<'a>> {
        if expected == actual {
            return None;
        }
        let (expected, actual) = self.without_boms(expected, actual);
        let ends_mid_line = !actual.ends_with(b"\n");
        let (mut expected_lines, mut actual_lines) = (self.lines(expected), self.lines(actual));
        let mut agreed = 0;
        loop {
            let (expected, actual) = (expected_lines.next(), actual_lines.next());
            let gap = match (expected.map(|line| self.key(line)), actual.map(|line| self.key(line))) {
                (None, None) => return None,
                (Some(want), Some(got)) if want == got => {
                    agreed += 1;
                    continue;
                }
                (Some(want), Some(got))
                    if ends_mid_line && want.starts_with(&got) && actual_lines.next().is_none() =>
                {
                    Gap::Missing
                }
                (Some(_), Some(_)) => Gap::Different,
                (Some(_), None) => Gap::Missing,
                (None, Some(_)) => Gap::Extra,
            };
            return Some(Mismatch { gap, agreed, expected, actual });
        }
    }

    /// An expected file's BOM came from an editor, or from a reference program that
    /// prints one. So a program need not print it, and then only may it.
    pub(super) fn without_boms<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        match expected.strip_prefix(BOM) {
            Some(expected) if self != Self::Exact => (expected, actual.strip_prefix(BOM).unwrap_or(actual)),
            _ => (expected, actual),
        }
    }

    pub(super) fn lines(self, text: &[u8]) -> impl Iterator<Item = Line<'_>> {
        let (exact, skip_blank) = match self {
            Self::Exact => (true, false),
            Self::Lines { ignore_blank_lines, .. } => (false, ignore_blank_lines),
        };
        // With the final newline ignored, one empty line is the same as no text.
        let is_nothing = !exact && matches!(trim_blanks(text).strip_suffix(b"\n").map(trim_blanks), Some([]));
        let text = match (exact, is_nothing) {
            (true, _) => text,
            (false, true) => &[],
            (false, false) => trim_blanks(text),
        };
        let trim = move |line| if exact { line } else { trim_blanks(without_newline(line)) };
        let lines = text.split_inclusive(|&byte| byte == b'\n').map(trim).enumerate();
        lines
            .map(|(index, text)| Line { index, text })
            .filter(move |line| !(skip_blank && line.text.is_empty()))
    }

    /// Up to `count` compared lines as text, after skipping `skip`.
    pub(super) fn text_from(self, text: &[u8], skip: usize, count: usize) -> Vec<Cow<'_, str>> {
        self.lines(text)
            .skip(skip)
            .take(count)
            .map(|line| String::from_utf8_lossy(without_newline(line.text)))
            .collect()
    }

    /// What is left of a line once the ignored differences are taken out.
    pub(super) fn key(self, line: Line<'_>) -> Cow<'_, [u8]> {
        let mut key = Cow::Borrowed(line.text);
        if let Self::Lines { ignore_case, ignore_whitespace, .. } = self {
            if ignore_whitespace {
                key.to_mut().retain(|byte| !byte.is_ascii_whitespace());
            }
            if ignore_case {
                let lower = |chunk: std::str::Utf8Chunk| {
                    [chunk.valid().to_lowercase().as_bytes(), chunk.invalid()].concat()
                };
                key = key.utf8_chunks().flat_map(lower).collect();
            }
        }
        key
    }
}

pub(super) fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

fn trim_blanks(text: &[u8]) -> &[u8] {
    let blanks = text.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
    &text[..text.len() - blanks]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap(compare: Compare, expected: &str, actual: &str) -> Option<(Gap, usize)> {
        let mismatch = compare.first_mismatch(expected.as_bytes(), actual.as_bytes());
        mismatch.map(|mismatch| (mismatch.gap, mismatch.agreed))
    }

    #[test]
    fn the_default_ignores_line_ends_on_both_sides_and_exact_does_not() {
        for (one, other) in
            [("a\nb\n", "a\r\nb\r\n"), ("a\nb\n", "a \t\nb"), ("a\n", "a\n  "), ("", "\n"), ("\n", " \r\n")]
        {
            assert_eq!(gap(Compare::default(), one, other), None, "{one:?} {other:?}");
            assert_eq!(gap(Compare::default(), other, one), None, "{other:?} {one:?}");
            assert_ne!(gap(Compare::Exact, one, other), None, "{one:?} {other:?}");
        }
    }

    #[test]
    fn the_default_ignores_nothing_else() {
        for (expected, actual, found) in [
            ("a\n", "a\n\n", (Gap::Extra, 1)),
            ("a\n", " a\n", (Gap::Different, 0)),
            ("a\n", "A\n", (Gap::Different, 0)),
            ("a\nb\n", "a\n\nb\n", (Gap::Different, 1)),
            ("a\nb\n", "a\rb\n", (Gap::Different, 0)),
            ("a\n", "a\0\n", (Gap::Different, 0)),
            ("a\n", "\u{feff}a\n", (Gap::Different, 0)),
            ("a\nbc\n", "a\n", (Gap::Missing, 1)),
            ("a\nbc\n", "a\nb", (Gap::Missing, 1)),
            ("a\nbc\n", "a\nb\n", (Gap::Different, 1)),
        ] {
            assert_eq!(gap(Compare::default(), expected, actual), Some(found), "{expected:?} {actual:?}");
        }
    }

    #[test]
    fn each_loosening_ignores_its_own_difference_only() {
        let actuals = ["É B\nc\n", "\né b\n \nc\n\n", " éb\nc\n"];
        for chosen in 0..3 {
            let compare = Compare::Lines {
                ignore_case: chosen == 0,
                ignore_blank_lines: chosen == 1,
                ignore_whitespace: chosen == 2,
            };
            for (index, actual) in actuals.iter().enumerate() {
                assert_eq!(
                    gap(compare, "é b\nc\n", actual).is_none(),
                    index == chosen,
                    "{compare:?} {actual:?}"
                );
            }
        }
    }

    #[test]
    fn a_bom_in_the_expected_file_is_ignored() {
        for actual in ["a\n", "\u{feff}a"] {
            assert_eq!(gap(Compare::default(), "\u{feff}a\n", actual), None);
        }
    }
}
