//! Finding numbers in text, and saying whether two are close enough.

/// Meeting either bound is enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// A share of the expected number.
    pub relative: f64,
}

impl Tolerance {
    pub fn bound(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs())
    }

    pub fn allows(self, expected: f64, actual: f64) -> bool {
        if !expected.is_finite() || !actual.is_finite() {
            return expected == actual || (expected.is_nan() && actual.is_nan());
        }
        // In binary, 0.31 - 0.3 is a little over 0.01. A number on the bound must not fail for that.
        let bound = self.bound(expected);
        let rounding = (2.0 * f64::EPSILON * expected.abs().max(actual.abs())).min(bound / 1000.0);
        (expected - actual).abs() <= bound + rounding
    }
}

/// A token that is all one finite number.
pub fn whole_number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The end and value of the number that starts at `start`. A byte that does not `count` is no part of one.
///
/// Digits inside a word (`x1`, `v2.10`) start none, a dash after a word or number (`3-4`) is no sign,
/// and a point with no digit after it is a full stop.
pub fn number_at(text: &[u8], start: usize, counts: impl Fn(u8) -> bool) -> Option<(usize, f64)> {
    let at = |index: usize| text.get(index).copied().filter(|&byte| counts(byte)).unwrap_or(b' ');
    let is_wordy = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let before = start.checked_sub(1).map_or(b' ', at);
    let is_fraction = before == b'.' && start.checked_sub(2).is_some_and(|index| at(index).is_ascii_digit());
    if is_wordy(before) || is_fraction || (before == b'.' && at(start) == b'.') {
        return None;
    }
    let after_sign = |index: usize| index + usize::from(matches!(at(index), b'+' | b'-'));
    let after =
        |index: usize, is: fn(&u8) -> bool| (index..=text.len()).find(|&end| !is(&at(end))).unwrap_or(index);
    let first = after_sign(start);
    let mut end = after(first, u8::is_ascii_digit);
    if at(end) == b'.' && at(end + 1).is_ascii_digit() {
        end = after(end + 1, u8::is_ascii_digit);
    }
    if end == first {
        // The only words that parse are nan, inf and infinity.
        end = after(first, u8::is_ascii_alphabetic);
        let word = str::from_utf8(&text[start..end]).ok().filter(|_| !is_wordy(at(end)))?;
        return Some((end, word.parse().ok()?));
    }
    if matches!(at(end), b'e' | b'E') && at(after_sign(end + 1)).is_ascii_digit() {
        end = after(after_sign(end + 1), u8::is_ascii_digit);
    }
    Some((end, whole_number(&text[start..end])?))
}
