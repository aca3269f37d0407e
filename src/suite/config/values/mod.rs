//! The values of those keys. Each is checked as it is read, so that its error has a line.

mod schemas;
mod shapes;

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeBounds;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Error, Visitor};

use crate::base::file_set::file_inside;
use crate::base::input_error::InvalidValue;
use crate::base::text::quoted;
use crate::engine::AnyGame;
use crate::judge::ExitRule;
use crate::marks::{Moment, Points, Rate, Zone};

/// A value written as one word or phrase.
pub trait Scalar: Sized {
    const EXPECTED: &'static str;

    fn parse(text: &str) -> Result<Self, InvalidValue>;

    /// All that it may be, if that is a short list.
    fn words() -> Vec<&'static str> {
        Vec::new()
    }

    fn unexpected<T>(text: &str) -> Result<T, InvalidValue> {
        Err(format!("expected {}, found {}", Self::EXPECTED, quoted(text)).into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Parsed<T>(pub T);

impl<'de, T: Scalar> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text<T>(PhantomData<T>);
        impl<T: Scalar> Visitor<'_> for Text<T> {
            type Value = Parsed<T>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str(T::EXPECTED)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Parsed<T>, E> {
                T::parse(text).map(Parsed).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Text(PhantomData))
    }
}

/// One name, or a list of them.
pub struct Names<T>(pub Vec<T>);

/// Words, from a list or split from a line as a shell would quote them.
#[derive(Clone)]
pub struct CommandLine(pub Vec<String>);

#[derive(Default)]
pub enum Builds {
    #[default]
    Unset,
    /// Shell lines by variant name. A plain line is the variant `default`.
    Variants(IndexMap<String, String>),
}

/// For types whose `FromStr` explains its own errors.
macro_rules! scalar_from_str {
    ($($name:ty => $expected:literal,)*) => {$(
        impl Scalar for $name {
            const EXPECTED: &'static str = $expected;

            fn parse(text: &str) -> Result<Self, InvalidValue> {
                text.parse()
            }
        }
    )*};
}

scalar_from_str! {
    Points => "a number",
    Moment => "a date and time, such as `2025-07-13 18:00`",
    Zone => "a time zone, such as `Europe/Paris`",
    Rate => "a rate, such as `5% per day`",
}

#[derive(Clone, Copy)]
pub struct GameName(pub AnyGame);

impl Scalar for GameName {
    const EXPECTED: &'static str = "the name of a game";

    fn words() -> Vec<&'static str> {
        crate::games::ALL.iter().map(|game| game.name).collect()
    }

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        Ok(Self(crate::games::named(text)?))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct FileName(pub PathBuf);

impl Names<Parsed<FileName>> {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().map(|name| name.0.0.clone()).collect()
    }
}

impl Scalar for FileName {
    const EXPECTED: &'static str = "a file name inside the submission, without wildcards";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        match file_inside(text) {
            Some(path) if !text.contains('*') => Ok(Self(path)),
            _ => Self::unexpected(text),
        }
    }
}

/// A leading `~` is the user's home.
pub struct AllowedPath(pub PathBuf);

impl Scalar for AllowedPath {
    const EXPECTED: &'static str =
        "a path that starts with `/` or `~/`, has no `..`, and is not `/` or in /proc or /dev";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let below_home = Path::new(text).strip_prefix("~").ok();
        let in_home = below_home.and_then(|below| Some(std::env::home_dir()?.join(below)));
        let path: PathBuf = in_home.unwrap_or(text.into()).components().collect();
        let is_special =
            path.parent().is_none() || ["/proc", "/dev"].iter().any(|special| path.starts_with(special));
        if path.is_absolute() && !is_special && !path.components().any(|part| part == Component::ParentDir) {
            Ok(Self(path))
        } else {
            Self::unexpected(text)
        }
    }
}

/// An enum that is written as one of two words.
macro_rules! either_word {
    ($name:ident: $first:literal => $one:ident, $second:literal => $other:ident) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $one,
            $other,
        }

        impl Scalar for $name {
            const EXPECTED: &'static str = concat!("`", $first, "` or `", $second, "`");

            fn words() -> Vec<&'static str> {
                vec![$first, $second]
            }

            fn parse(text: &str) -> Result<Self, InvalidValue> {
                match text {
                    $first => Ok(Self::$one),
                    $second => Ok(Self::$other),
                    _ => Self::unexpected(text),
                }
            }
        }
    };
}

either_word!(InputMode: "text" => Text, "raw" => Raw);
either_word!(JudgeBy: "referee" => Referee, "transcript" => Transcript);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitKey {
    Rule(ExitRule),
    /// The status that `bless` has written down.
    Recorded,
}

impl Scalar for ExitKey {
    const EXPECTED: &'static str = "`any` or a status from 0 to 255, or else `recorded` or `unchecked`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        match text {
            "any" => Ok(Self::Rule(ExitRule::Any)),
            "unchecked" => Ok(Self::Rule(ExitRule::Unchecked)),
            "recorded" => Ok(Self::Recorded),
            _ => text
                .parse()
                .map(|status| Self::Rule(ExitRule::Status(status)))
                .or_else(|_| Self::unexpected(text)),
        }
    }
}

/// The name of an environment variable that a suite may set.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable(pub String);

impl Scalar for Variable {
    const EXPECTED: &'static str = "a name of letters, digits and underscores";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        if ["PATH", "LD_PRELOAD", "PLAYMARK_CLOCK", "PLAYMARK_SEED", "JAVA_TOOL_OPTIONS"].contains(&text) {
            Err(format!("playmark sets {} itself", quoted(text)).into())
        } else if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            Self::unexpected(text)
        } else {
            Ok(Self(text.into()))
        }
    }
}

/// Whether `env` may hold this name, or else why not.
pub fn check_variable_name(name: &str) -> Result<(), InvalidValue> {
    Variable::parse(name).map(drop)
}

/// Text that can be handed to a program.
#[derive(Clone)]
pub struct Phrase(pub String);

impl Scalar for Phrase {
    const EXPECTED: &'static str = "text without a NUL character";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        if text.contains('\0') { Self::unexpected(text) } else { Ok(Self(text.into())) }
    }
}

#[derive(Clone, Copy)]
pub struct TimeLimit(pub Duration);

impl Scalar for TimeLimit {
    const EXPECTED: &'static str = "a time from 1ms to 24h, such as `2s` or `500ms`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
        match seconds.or_else(|| crate::base::text::time_span(text).ok()) {
            Some(span) if allowed.contains(&span) => Ok(Self(span)),
            _ => Self::unexpected(text),
        }
    }
}

fn bytes_within(text: &str, allowed: impl RangeBounds<u64>) -> Option<u64> {
    Some(text.parse::<bytesize::ByteSize>().ok()?.0).filter(|size| allowed.contains(size))
}

#[derive(Clone, Copy)]
pub struct Size(pub u64);

impl Scalar for Size {
    const EXPECTED: &'static str = "a size from 1B to 1GiB, such as `8MiB`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        bytes_within(text, 1..=1 << 30).map_or_else(|| Self::unexpected(text), |size| Ok(Self(size)))
    }
}

/// With less than 16 MB, the worker's own memory could push a program past its limit.
#[derive(Clone, Copy)]
pub struct Memory(pub u64);

impl Scalar for Memory {
    const EXPECTED: &'static str = "a size of 16MB or more, such as `256MiB`";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        bytes_within(text, 16_000_000..1 << 50).map_or_else(|| Self::unexpected(text), |size| Ok(Self(size)))
    }
}
