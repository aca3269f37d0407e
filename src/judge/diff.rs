//! A unified diff of a fixed window from the first difference.
//!
//! The verdict never depends on it. The window bounds its cost without a deadline,
//! which would make the result depend on the machine.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};
use unicode_width::UnicodeWidthStr;

use super::compare::{Compare, Gap, Line, Mismatch, without_newline};
use crate::text::{Glyph, glyphs};

const CONTEXT: usize = 2;
const WINDOW: usize = 200;
/// Changes further in than this may be made by the window's own edge.
const TRUSTED: usize = 100;
/// The most lines shown from each side of one change, and about the most in all.
const RUN: usize = 6;
const MOST_LINES: usize = 24;
const COLUMNS: usize = 68;
/// How many characters to keep before the first difference in a long line.
const LEAD: usize = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diff {
    pub hunks: Vec<Hunk>,
    /// Whether there may be differences after those shown.
    pub cut: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hunk {
    /// Where it starts on each side, from 1.
    pub expected_line: usize,
    pub actual_line: usize,
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    /// The line in pieces: unchanged, changed, unchanged, and so on.
    pub pieces: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Expected,
    Actual,
}

pub(super) fn diff(compare: Compare, expected: &[u8], actual: &[u8], mismatch: &Mismatch) -> Diff {
    let (expected, actual) = compare.without_boms(expected, actual);
    let skip = mismatch.agreed.saturating_sub(CONTEXT);
    let [old, new] =
        [expected, actual].map(|text| compare.lines(text).skip(skip).take(WINDOW).collect::<Vec<_>>());
    // Numbering the distinct lines means that a long one is read only once.
    let mut numbers = HashMap::<Cow<[u8]>, usize>::new();
    let [old_keys, new_keys] = [&old, &new].map(|lines| {
        let number = |&line| {
            let next = numbers.len();
            *numbers.entry(compare.key(line)).or_insert(next)
        };
        lines.iter().map(number).collect::<Vec<_>>()
    });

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
            hunk.lines.extend(lines_of(tag, &old[capped(old_range)], &new[capped(new_range)]));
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

fn lines_of(tag: DiffTag, old: &[Line], new: &[Line]) -> Vec<DiffLine> {
    if tag == DiffTag::Equal {
        return old
            .iter()
            .map(|line| DiffLine { side: Side::Both, pieces: pieces(line.text, None) })
            .collect();
    }
    let side = |side, lines: &[Line], others: &[Line]| {
        let line = |(index, line): (usize, &Line)| DiffLine {
            side,
            pieces: pieces(line.text, others.get(index).map(|other| other.text)),
        };
        lines.iter().enumerate().map(line).collect::<Vec<_>>()
    };
    [side(Side::Expected, old, new), side(Side::Actual, new, old)].concat()
}

/// Where two lines first differ, in characters from 0, and each one's character there.
fn first_difference(one: &[u8], other: &[u8]) -> (usize, Option<Glyph>, Option<Glyph>) {
    let (mut one, mut other) = (glyphs(one), glyphs(other));
    let mut column = 0;
    loop {
        match (one.next(), other.next()) {
            (Some(left), Some(right)) if left == right => column += 1,
            (left, right) => return (column, left, right),
        }
    }
}

/// Crops a line to fit, around its first difference from `other`, and marks what `other` lacks.
fn pieces(line: &[u8], other: Option<&[u8]>) -> Vec<String> {
    let (line, other) = (without_newline(line), other.map(without_newline));
    let column = other.map_or(0, |other| first_difference(line, other).0);
    let lead_width: usize =
        glyphs(line).take(column.min(COLUMNS)).map(|glyph| glyph.to_string().width()).sum();
    let mut start = if lead_width.max(column) + 12 > COLUMNS { column.saturating_sub(LEAD) } else { 0 };
    // Spelt-out characters are wide, and must not push the difference out of sight.
    let mut lead: Vec<usize> =
        glyphs(line).skip(start).take(column - start).map(|glyph| glyph.to_string().width()).collect();
    while start > 0 && lead.iter().sum::<usize>() > 2 * LEAD {
        lead.remove(0);
        start += 1;
    }
    let crop = |text| glyphs(text).skip(start).take(2 * COLUMNS).collect::<Vec<_>>();
    let mine = crop(line);
    let mut changed = vec![false; mine.len()];
    if let Some(other) = other.map(crop) {
        // A common start is never marked, so the marks begin at the column that is named.
        let same = column - start;
        for operation in capture_diff_slices(Algorithm::Myers, &mine[same..], &other[same..]) {
            changed[same..][operation.old_range()].fill(operation.tag() != DiffTag::Equal);
        }
    }

    let mut pieces = vec![String::from(if start > 0 { "..." } else { "" })];
    let mut width = pieces[0].len();
    let mut push = |changed: bool, text: &str| {
        if changed == (pieces.len() % 2 == 1) {
            pieces.push(String::new());
        }
        pieces.last_mut().into_iter().for_each(|piece| piece.push_str(text));
    };
    let last_ink = mine.iter().rposition(|&glyph| glyph != Glyph::Char(' '));
    for (index, (glyph, changed)) in mine.iter().zip(changed).enumerate() {
        let is_hidden_space = *glyph == Glyph::Char(' ') && (changed || Some(index) > last_ink);
        let text = if is_hidden_space { "·".into() } else { glyph.to_string() };
        width += text.width();
        if width > COLUMNS {
            push(false, "...");
            break;
        }
        push(changed, &text);
    }
    pieces
}

/// The first difference in words: "line 3, column 7: expected a space, got a tab".
pub(super) fn locate(mismatch: &Mismatch) -> String {
    let (line, column, difference) = difference(mismatch);
    match column {
        Some(column) => format!("line {line}, column {column}: {difference}"),
        None => format!("line {line}: {difference}"),
    }
}

/// The output's line and column, from 1, and what differs there.
pub(super) fn difference(mismatch: &Mismatch) -> (usize, Option<usize>, String) {
    let line = mismatch.actual.or(mismatch.expected).map_or(0, |line| line.index) + 1;
    match (mismatch.expected, mismatch.actual) {
        (Some(expected), Some(actual)) => {
            let (column, want, got) = first_difference(expected.text, actual.text);
            let end =
                if mismatch.gap == Gap::Missing { "the end of the output" } else { "the end of the line" };
            let want = want.map_or("the end of the line".into(), Glyph::name);
            (line, Some(column + 1), format!("expected {want}, got {}", got.map_or(end.into(), Glyph::name)))
        }
        (Some(_), None) if mismatch.agreed == 0 => (line, None, "the program printed nothing".into()),
        (Some(_), None) => (line, None, "the output stops before this line".into()),
        (None, _) => (line, None, "the output should have stopped before this line".into()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn shown(expected: &str, actual: &str) -> Vec<String> {
        let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
        let mismatch = Compare::default().first_mismatch(expected, actual).unwrap();
        let lines = diff(Compare::default(), expected, actual, &mismatch)
            .hunks
            .into_iter()
            .flat_map(|hunk| hunk.lines);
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

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_difference_is_shown_in_few_narrow_lines(
            start in "[ab\t\u{a0}漢]{0,200}", expected in "[ab \t\n]{0,300}", actual in "[ab \r\n漢]{0,300}", exact in any::<bool>(),
        ) {
            let compare = if exact { Compare::Exact } else { Compare::default() };
            let (expected, actual) = ((start.clone() + &expected).into_bytes(), (start + &actual).into_bytes());
            if let Some(mismatch) = compare.first_mismatch(&expected, &actual) {
                let lines: Vec<_> = diff(compare, &expected, &actual, &mismatch).hunks.into_iter().flat_map(|hunk| hunk.lines).collect();
                prop_assert!(lines.iter().any(|line| line.side != Side::Both));
                prop_assert!(lines.len() <= MOST_LINES + 2 * RUN + 2 * CONTEXT);
                prop_assert!(lines.iter().all(|line| line.pieces.concat().width() <= COLUMNS + 3));
            }
        }
    }
}
