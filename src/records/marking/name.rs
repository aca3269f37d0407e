//! A marker's name.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;

const LONGEST: usize = 50;

/// It is safe to print, and to use as the name of a file. Two that differ only in capitals are the same marker.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MarkerName {
    written: String,
    lower: String,
}

impl FromStr for MarkerName {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let written: String = text.trim().nfc().collect();
        let is_allowed = |letter: char| {
            letter.is_alphanumeric()
                || " .-_@'’".contains(letter)
                || unicode_normalization::char::is_combining_mark(letter)
        };
        if !written.starts_with(char::is_alphanumeric)
            || !written.chars().all(is_allowed)
            || written.chars().count() > LONGEST
        {
            return Err(InvalidValue(format!(
                "{} cannot be a marker's name; use up to {LONGEST} letters, digits, spaces, dots and hyphens",
                quoted(text)
            )));
        }
        Ok(Self { lower: written.to_lowercase(), written })
    }
}

impl MarkerName {
    /// The same for every spelling of it.
    pub fn key(&self) -> &str {
        &self.lower
    }
}

impl TryFrom<String> for MarkerName {
    type Error = InvalidValue;

    fn try_from(text: String) -> Result<Self, InvalidValue> {
        text.parse()
    }
}

impl From<MarkerName> for String {
    fn from(name: MarkerName) -> Self {
        name.written
    }
}

impl fmt::Display for MarkerName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.written)
    }
}

impl PartialEq for MarkerName {
    fn eq(&self, other: &Self) -> bool {
        self.lower == other.lower
    }
}

impl Eq for MarkerName {}

impl PartialOrd for MarkerName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for MarkerName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.lower.cmp(&other.lower)
    }
}
