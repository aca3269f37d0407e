//! A unified diff of a fixed window from the first difference.
//!
//! The verdict never depends on it. The window bounds its cost without a deadline,
//! which would make the result depend on the machine.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use super::highlight::{Highlights, marks, pieces};
pub use super::highlight::{difference, locate};
use crate::judge::compare::{Compare, Line, Mismatch};

const CONTEXT: usize = 2;
const WINDOW: usize = 200;
/// Changes further in than this may be made by the window's own edge.
const TRUSTED: usize = 100;
/// The most lines shown from each side of one change, and about the most in all.
const RUN: usize = 6;
const MOST_LINES: usize = 24;
/// How far from its own place to look for a line that agrees within a tolerance.
const NEARBY: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Diff {
    pub hunks: Vec<Hunk>,
    /// Whether there may be differences after those shown.
    pub cut: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Hunk {
    /// Where it starts on each side, from 1.
    pub expected_line: usize,
    pub actual_line: usize,
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct DiffLine {
    pub side: Side,
    /// The line in pieces: unchanged, changed, unchanged, and so on.
    pub pieces: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Expected,
    Actual,
}

/// How `actual` differs from `expected`, if it does.
pub fn diff_of(compare: &Compare, expected: &[u8], actual: &[u8]) -> Option<Diff> {
    compare.first_mismatch(expected, actual).map(|mismatch| diff(expected, actual, &mismatch))
}

pub fn diff(expected: &[u8], actual: &[u8], mismatch: &Mismatch) -> Diff {
    let compare = mismatch.compare;
    if mismatch.stands_alone {
        let number = |line: Option<Line>| line.map_or(0, |line| line.index + 1);
        let (old, new) = (mismatch.expected, mismatch.actual);
        let lines = lines_of(compare, DiffTag::Replace, old.as_slice(), new.as_slice());
        return Diff {
            hunks: vec![Hunk { expected_line: number(old), actual_line: number(new), lines }],
            cut: false,
        };
    }
    let (expected, actual) = compare.without_boms(expected, actual);
    let skip = mismatch.agreed.saturating_sub(CONTEXT);
    let [old, new] =
        [expected, actual].map(|text| compare.lines(text).skip(skip).take(WINDOW).collect::<Vec<_>>());
    // Numbering the distinct lines means that a long one is read only once.
    let mut numbers = HashMap::<Cow<[u8]>, usize>::new();
    let [old_keys, mut new_keys] = [&old, &new].map(|lines| {
        let number = |&line| {
            let next = numbers.len();
            *numbers.entry(compare.key(line)).or_insert(next)
        };
        lines.iter().map(number).collect::<Vec<_>>()
    });

    for (index, &line) in new.iter().enumerate().filter(|_| compare.tolerance.is_some()) {
        let nearby = [index].into_iter().chain(index.saturating_sub(NEARBY)..index + NEARBY);
        if let Some(twin) = nearby.filter(|&at| at < old.len()).find(|&at| compare.same(old[at], line)) {
            new_keys[index] = old_keys[twin];
        }
    }

    let windowed = old.len() == WINDOW || new.len() == WINDOW;
    let mut diff = Diff { hunks: Vec::new(), cut: windowed };
    let mut shown = 0;
    for operations in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys), CONTEXT) {
        let Some(first) = operations.first() else { continue };
        let number = |lines: &[Line], at: usize| lines.get(at).map_or(skip + at, |line| line.index) + 1;
        let (old_start, new_start) = (first.old_range().start, first.new_range().start);
        if shown >= MOST_LINES || (windowed && old_start.max(new_start) > TRUSTED) {
            diff.cut = true;
            break;
        }
        let mut hunk = Hunk {
            expected_line: number(&old, old_start),
            actual_line: number(&new, new_start),
            lines: Vec::new(),
        };
        for operation in operations {
            let (tag, old_range, new_range) = operation.as_tag_tuple();
            let too_long = old_range.len().max(new_range.len()) > RUN;
            hunk.lines.extend(lines_of(compare, tag, &old[capped(old_range)], &new[capped(new_range)]));
            if tag != DiffTag::Equal && (too_long || shown + hunk.lines.len() >= MOST_LINES) {
                (diff.cut, shown) = (true, MOST_LINES);
                break;
            }
        }
        shown += hunk.lines.len();
        diff.hunks.push(hunk);
    }
    diff
}

fn capped(range: Range<usize>) -> Range<usize> {
    range.start..range.end.min(range.start + RUN)
}

fn lines_of(compare: &Compare, tag: DiffTag, old: &[Line], new: &[Line]) -> Vec<DiffLine> {
    let shown = |side, line: &Line, marks: &Highlights| DiffLine { side, pieces: pieces(line.text, marks) };
    if tag == DiffTag::Equal {
        return old.iter().map(|line| shown(Side::Both, line, &Highlights::default())).collect();
    }
    let pairs =
        (0..old.len().max(new.len())).map(|at| marks(compare, old.get(at).copied(), new.get(at).copied()));
    let pairs: Vec<[Highlights; 2]> = pairs.collect();
    let expected = old.iter().zip(&pairs).map(|(line, [marks, _])| shown(Side::Expected, line, marks));
    expected
        .chain(new.iter().zip(&pairs).map(|(line, [_, marks])| shown(Side::Actual, line, marks)))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::judge::explain::highlight::COLUMNS;
    use crate::judge::{Characters, CompareMode, Tolerance};

    fn shown(expected: &str, actual: &str) -> Vec<String> {
        shown_under(&Compare::default(), expected, actual)
    }

    fn shown_under(compare: &Compare, expected: &str, actual: &str) -> Vec<String> {
        let diff = diff_of(compare, expected.as_bytes(), actual.as_bytes()).unwrap();
        let lines = diff.hunks.into_iter().flat_map(|hunk| hunk.lines);
        lines.map(|line| format!("{:?} {}", line.side, line.pieces.join("|"))).collect()
    }

    #[test]
    fn changed_characters_are_marked_and_a_missing_line_is_just_missing() {
        assert_eq!(
            shown("a\nx = 12\n", "a\nx =\t13\n"),
            ["Both a", "Expected x =|·|1|2", "Actual x =|<TAB>|1|3"]
        );
        let long: String = (0..500).map(|number| format!("{number}\n")).collect();
        assert_eq!(
            shown(&long, &long.replacen("2\n", "", 1)),
            ["Both 0", "Both 1", "Expected 2", "Both 3", "Both 4"]
        );
    }

    #[test]
    fn only_a_difference_that_counts_is_marked() {
        let characters = Characters::Ignore("!".into());
        let loose = Compare { ignore_case: true, ignore_whitespace: true, characters, ..Compare::default() };
        assert_eq!(
            shown_under(&loose, "Hi\nSum = 12!\n", "hi!\nSUM=13\n"),
            ["Both Hi", "Expected Sum = 1|2|!", "Actual SUM=1|3"]
        );
        let close =
            Compare { tolerance: Some(Tolerance { absolute: 0.1, relative: 0.0 }), ..Compare::default() };
        assert_eq!(
            shown_under(&close, "1.0\n2.0 3.0 4.0\n5.0\n", "1.01\n2.01 3.5 4\n5\n"),
            ["Both 1.0", "Expected 2.0 |3.0| 4.0", "Actual 2.01 |3.5| 4", "Both 5.0"]
        );
        let autotest =
            Compare { mode: CompareMode::Autotest { trims: true, minds_emptiness: true }, ..loose };
        assert_eq!(shown_under(&autotest, "A\n", "a"), ["Expected A|<LF>", "Actual a"]);
        let tokens = Compare::of(CompareMode::Tokens { exact_spaces: false });
        assert_eq!(shown_under(&tokens, "a b c d\n", "a\nb  x\nd\n"), ["Expected a b |c| d", "Actual b  |x"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_difference_is_shown_in_few_narrow_lines(
            start in "[ab\t\u{a0}漢]{0,200}", expected in "[aB1. \t\n]{0,300}", actual in "[ab1 \r\n漢İ-]{0,300}", mode in 0..5usize, loose in any::<bool>(),
        ) {
            let modes = [
                CompareMode::Exact, CompareMode::Lines, CompareMode::Autotest { trims: true, minds_emptiness: true },
                CompareMode::Tokens { exact_spaces: true }, CompareMode::Tokens { exact_spaces: false },
            ];
            let tolerance = loose.then_some(Tolerance { absolute: 0.5, relative: 0.0 });
            let compare = Compare { ignore_case: loose, ignore_whitespace: loose, tolerance, ..Compare::of(modes[mode]) };
            let (expected, actual) = ((start.clone() + &expected).into_bytes(), (start + &actual).into_bytes());
            if let Some(mismatch) = compare.first_mismatch(&expected, &actual) {
                let lines: Vec<_> = diff(&expected, &actual, &mismatch).hunks.into_iter().flat_map(|hunk| hunk.lines).collect();
                prop_assert!(lines.iter().any(|line| line.side != Side::Both));
                prop_assert!(lines.len() <= MOST_LINES + 2 * RUN + 2 * CONTEXT);
                prop_assert!(lines.iter().all(|line| line.pieces.concat().width() <= COLUMNS + 3));
            }
        }
    }
}
