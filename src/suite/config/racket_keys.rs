//! The values of the source rules that are for Racket alone.

use super::values::Scalar;
use crate::base::input_error::InvalidValue;
use crate::base::text::unknown;
use crate::marks::Points;

/// One of DrRacket's teaching languages, or full Racket. They are in order, from the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Beginning,
    BeginningWithLists,
    Intermediate,
    IntermediateWithLambda,
    Advanced,
    Racket,
}

/// Each level with its key, its module and its name in DrRacket's menu.
const LEVELS: [(Level, &str, &str, &str); 6] = [
    (Level::Beginning, "bsl", "lang/htdp-beginner", "Beginning Student"),
    (
        Level::BeginningWithLists,
        "bsl+",
        "lang/htdp-beginner-abbr",
        "Beginning Student with List Abbreviations",
    ),
    (Level::Intermediate, "isl", "lang/htdp-intermediate", "Intermediate Student"),
    (
        Level::IntermediateWithLambda,
        "isl+",
        "lang/htdp-intermediate-lambda",
        "Intermediate Student with lambda",
    ),
    (Level::Advanced, "asl", "lang/htdp-advanced", "Advanced Student"),
    (Level::Racket, "racket", "racket", "full Racket"),
];

impl Level {
    pub fn module(self) -> &'static str {
        LEVELS[self as usize].2
    }

    pub fn title(self) -> &'static str {
        LEVELS[self as usize].3
    }

    /// The level that a file's header names, such as `htdp/bsl` or `htdp-beginner-reader.ss`.
    pub fn of_header(written: &str) -> Option<Self> {
        if ["racket", "scheme"].contains(&written.split('/').next()?) {
            return Some(Self::Racket);
        }
        let name = written.trim_end_matches(".ss").trim_end_matches(".rkt").trim_end_matches("-reader");
        let name = name.trim_start_matches("lang/");
        let is_named = |key: &str, module: &str| {
            name.strip_prefix("htdp/") == Some(key) || module.strip_prefix("lang/") == Some(name)
        };
        LEVELS.into_iter().find(|(_, key, module, _)| is_named(key, module)).map(|(level, ..)| level)
    }
}

impl Scalar for Level {
    const EXPECTED: &'static str = "a language level, such as `bsl` or `isl+`";

    fn words() -> Vec<&'static str> {
        LEVELS.map(|(_, key, ..)| key).into()
    }

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let found = LEVELS.into_iter().find(|(_, key, _, title)| {
            [key, title].iter().any(|name| name.eq_ignore_ascii_case(text.trim_start_matches("htdp/")))
        });
        found.map(|(level, ..)| level).ok_or_else(|| unknown("language level", text, Self::words()).into())
    }
}

/// More than 0, and at most 100.
#[derive(Clone, Debug)]
pub struct Percentage(pub Points);

impl Scalar for Percentage {
    const EXPECTED: &'static str = "a percentage above 0 and up to 100, such as `90%`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        // Without the sign, 0.9 might be meant as 90%.
        match text.strip_suffix('%').and_then(|number| number.parse::<Points>().ok()) {
            Some(percent) if !percent.is_zero() && percent <= Points::whole(100) => Ok(Self(percent)),
            _ => Self::unexpected(text),
        }
    }
}
