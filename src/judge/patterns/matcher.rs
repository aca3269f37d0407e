//! Looking for a run of pieces in a program's output.

use std::ops::Range;
use std::sync::Arc;

use regex::bytes::Regex;

use super::syntax::{ANY_TEXT, Piece};
use crate::base::input_error::InvalidValue;
use crate::judge::compare::{Compare, Tolerance, number_at};

/// The most places that are tried, of those where only a number is too far off.
const MOST_NEAR_MISSES: usize = 1000;
pub const START: &str = r"\A";
pub const END: &str = r"[ \t\r]*\z";

pub struct Matcher {
    regex: Arc<Regex>,
    numbers: Vec<f64>,
    tolerance: Option<Tolerance>,
}

impl Matcher {
    /// `before` and `after` are regular expressions for what must lie on each side.
    pub fn new(compare: &Compare, before: &str, pieces: &[Piece], after: &str) -> Result<Self, InvalidValue> {
        let (mut body, mut numbers) = (compare.ignored(), Vec::new());
        for piece in pieces {
            match piece.number {
                Some(_) => body += &format!("(?<_{}>{})", numbers.len(), piece.regex),
                None => body += &piece.regex,
            }
            numbers.extend(piece.number);
        }
        let regex = compare.compile(&format!("{before}(?<_all>{body}){after}"))?;
        Ok(Self { regex, numbers, tolerance: compare.tolerance })
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        if self.numbers.is_empty() { self.regex.is_match(text) } else { self.find(text).is_some() }
    }

    /// Where the pieces first match.
    pub fn find(&self, text: &[u8]) -> Option<Range<usize>> {
        let mut from = 0;
        for _ in 0..MOST_NEAR_MISSES {
            let found = self.regex.captures_at(text, from)?;
            let is_close = |(index, &wanted): (usize, &f64)| {
                let got =
                    found.name(&format!("_{index}")).and_then(|got| number_at(got.as_bytes(), 0, |_| true));
                self.tolerance.zip(got).is_some_and(|(tolerance, (_, got))| tolerance.allows(wanted, got))
            };
            let place = found.name("_all")?.range();
            if self.numbers.iter().enumerate().all(is_close) {
                return Some(place);
            }
            from = Some(place.start + 1).filter(|next| *next <= text.len())?;
        }
        None
    }
}

/// For a `line` that `pieces` do not match: the line itself, but with what was expected in place of the part
/// that fails. A diff of the two marks only that part.
pub fn fill_in_part(compare: &Compare, pieces: &[Piece], line: &[u8]) -> Vec<u8> {
    let find =
        |before, some: &[Piece], after, text| Matcher::new(compare, before, some, after).ok()?.find(text);
    let counts = Vec::from_iter(1..=pieces.len());
    // A wildcard next to the fault could stand for anything, so it is shown as it was written.
    let mut first = counts.partition_point(|&count| find(START, &pieces[..count], "", line).is_some());
    while first > 0 && pieces[first - 1].written == ANY_TEXT {
        first -= 1;
    }
    let (start, rest) = line.split_at(find(START, &pieces[..first], "", line).map_or(0, |found| found.end));
    let last = |count: usize| &pieces[pieces.len() - count..];
    let mut count =
        counts[..pieces.len() - first].partition_point(|&count| find("", last(count), END, rest).is_some());
    while count > 0 && last(count)[0].written == ANY_TEXT {
        count -= 1;
    }
    let end = find("", last(count), END, rest).map_or(&[][..], |found| &rest[found.start..]);
    let failed: String = pieces[first..pieces.len() - count].iter().map(|piece| piece.written).collect();
    [start, failed.as_bytes(), end].concat()
}
