//! An exact, non-negative number of points.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::base::input_error::InvalidValue;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, schemars::JsonSchema)]
pub struct Points(#[schemars(with = "f64", range(min = 0))] BigRational);

const MOST_DIGITS: usize = 30;

impl Points {
    pub fn mean(all: &[&Self]) -> Self {
        all.iter().copied().sum::<Self>().share_of(&Self::whole(all.len() as u32))
    }

    pub fn whole(number: u32) -> Self {
        Self(BigRational::from_integer(number.into()))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Most sums are of whole numbers. Those need no reducing, which is nearly all that a fraction costs.
    fn are_whole(&self, other: &Self) -> bool {
        self.0.is_integer() && other.0.is_integer()
    }

    /// `self / whole`, or 0 if `whole` is 0.
    pub fn share_of(&self, whole: &Self) -> Self {
        if whole.is_zero() || self.is_zero() {
            return Self::default();
        }
        if self == whole {
            return Self::whole(1);
        }
        Self(&self.0 / &whole.0)
    }

    /// A figure that somebody typed, or a sum of such, with all its digits: a factor of 0.955 is not 0.96.
    pub fn in_full(&self) -> String {
        let scaled = (0..MOST_DIGITS).fold(self.clone(), |scaled, _| &scaled * &Self::whole(10));
        let digits = format!("{:0width$}", scaled.0.to_integer(), width = MOST_DIGITS + 1);
        let (whole, fraction) = digits.split_at(digits.len() - MOST_DIGITS);
        format!("{whole}.{}", fraction.trim_end_matches('0')).trim_end_matches('.').into()
    }

    /// The fraction itself: "175/2", or "10".
    pub fn exact(&self) -> String {
        self.0.to_string()
    }

    /// Reads what [`Self::exact`] wrote.
    pub fn from_exact(text: &str) -> Option<Self> {
        text.parse().ok().map(Self).filter(|points| *points >= Self::default())
    }

    /// This many hundredths of `whole`.
    pub fn percent_of(&self, whole: &Self) -> Self {
        (self * whole).share_of(&Self::whole(100))
    }
}

/// Reads a plain decimal, such as `12` or `0.1`, exactly.
impl FromStr for Points {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits = format!("{whole}{fraction}");
        let is_plain = digits.len() <= MOST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
        match digits.parse::<u128>() {
            Ok(number) if is_plain => {
                Ok(Self(BigRational::new(number.into(), 10u128.pow(fraction.len() as u32).into())))
            }
            _ => Err(InvalidValue(format!(
                "expected a number that is 0 or more, such as 10 or 2.5, found {}",
                crate::base::text::quoted(text)
            ))),
        }
    }
}

/// Rounds to two decimal places, halves upwards, and drops trailing zeros.
/// This is the only rounding that a mark ever gets.
impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = format!("{:03}", (self * &Self::whole(100)).0.round().to_integer());
        let (whole, fraction) = hundredths.split_at(hundredths.len() - 2);
        out.pad(format!("{whole}.{}", fraction.trim_end_matches('0')).trim_end_matches('.'))
    }
}

/// A JSON integer if it is whole, or else the nearest double.
impl serde::Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64().filter(|_| self.0.is_integer()) {
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.0.to_f64().unwrap_or(f64::MAX)),
        }
    }
}

/// Takes a double for the simplest fraction that rounds to it, so a third comes back as a third.
impl<'de> serde::Deserialize<'de> for Points {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let exact = BigRational::from_float(number).filter(|_| number >= 0.0);
        let exact = exact.ok_or_else(|| serde::de::Error::custom("points cannot be below 0"))?;
        Ok(Self(simplest(exact, number)))
    }
}

/// The first convergent of the continued fraction of `exact` that rounds to `number`.
fn simplest(exact: BigRational, number: f64) -> BigRational {
    let (zero, one) = BigRational::zero().into_raw();
    let (mut before, mut latest) = ((zero.clone(), one.clone()), (one, zero));
    let mut rest = exact;
    loop {
        let whole = rest.to_integer();
        let next = (&whole * &latest.0 + before.0, &whole * &latest.1 + before.1);
        let convergent = BigRational::new_raw(next.0.clone(), next.1.clone());
        if rest.is_integer() || convergent.to_f64() == Some(number) {
            return convergent;
        }
        (before, latest, rest) = (latest, next, rest.fract().recip());
    }
}

impl Add for &Points {
    type Output = Points;

    fn add(self, other: Self) -> Points {
        if self.are_whole(other) {
            return Points((self.0.numer() + other.0.numer()).into());
        }
        Points(&self.0 + &other.0)
    }
}

/// Stops at 0.
impl Sub for &Points {
    type Output = Points;

    fn sub(self, other: Self) -> Points {
        if self <= other {
            return Points::default();
        }
        if other.is_zero() {
            return self.clone();
        }
        Points(&self.0 - &other.0)
    }
}

impl Mul for &Points {
    type Output = Points;

    fn mul(self, other: Self) -> Points {
        if self.are_whole(other) {
            return Points((self.0.numer() * other.0.numer()).into());
        }
        Points(&self.0 * &other.0)
    }
}

impl<'a> Sum<&'a Points> for Points {
    fn sum<I: Iterator<Item = &'a Points>>(all: I) -> Self {
        all.fold(Self::default(), |total, points| &total + points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact_and_round_half_up_for_display() {
        let points = |text: &str| text.parse::<Points>().unwrap();
        assert_eq!(&points("0.1") + &points(".2"), points("0.30"));
        for (text, shown) in [
            ("0", "0"),
            ("100", "100"),
            ("87.50", "87.5"),
            ("1.005", "1.01"),
            ("0.004", "0"),
            ("0.05", "0.05"),
        ] {
            assert_eq!(points(text).to_string(), shown);
        }
        for bad in ["", ".", "-1", "+1", "1e3", "1,5", "1.2.3", "NaN"] {
            assert!(bad.parse::<Points>().is_err(), "{bad}");
        }
    }
}
