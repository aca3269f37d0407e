//! Numbers as they are written in a program's input, with no rounding.

use std::fmt;

/// With more digits, a sum of two could overflow.
const MOST_DIGITS: usize = 18;

/// `-1.50` is -150 with two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeral {
    pub units: i64,
    pub decimals: u32,
}

impl Numeral {
    /// Reads all of `text`, which is digits with perhaps a minus and a decimal point.
    pub fn read(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if whole.is_empty()
            || unsigned.ends_with('.')
            || whole.len() + fraction.len() > MOST_DIGITS
            || !digits().all(|digit| digit.is_ascii_digit())
        {
            return None;
        }
        let size = digits().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
        Some(Self {
            units: if text.starts_with('-') { -size } else { size },
            decimals: fraction.len() as u32,
        })
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.decimals == 0 {
            return write!(out, "{}", self.units);
        }
        let (size, one) = (self.units.unsigned_abs(), 10_u64.pow(self.decimals));
        let sign = if self.units < 0 { "-" } else { "" };
        write!(out, "{sign}{}.{:02$}", size / one, size % one, self.decimals as usize)
    }
}
