//! The values of those keys. Each is checked as it is read, so that its error has a line.

mod schemas;
mod shapes;

use std::fmt;
use std::marker::PhantomData;
use std::path::{Component, PathBuf};
use std::time::Duration;

use serde::de::{Deserialize, Deserializer, Error, Visitor};
pub use shapes::{Builds, CommandLine, Names};

use crate::base::text::quoted;
use crate::engine::AnyGame;
use crate::judge::ExitRule;
use crate::marks::Points;

/// A value written as one word or phrase.
pub trait Scalar: Sized {
    const EXPECTED: &'static str;

    fn parse(text: &str) -> Result<Self, String>;

    /// All that it may be, if that is a short list.
    fn words() -> Vec<&'static str> {
        Vec::new()
    }

    fn not_one<T>(text: &str) -> Result<T, String> {
        Err(format!("expected {}, found {}", Self::EXPECTED, quoted(text)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

impl Scalar for Points {
    const EXPECTED: &'static str = "a number";

    fn parse(text: &str) -> Result<Self, String> {
        text.parse()
    }
}

#[derive(Clone, Copy)]
pub struct GameName(pub AnyGame);

impl Scalar for GameName {
    const EXPECTED: &'static str = "the name of a game";

    fn words() -> Vec<&'static str> {
        crate::games::ALL.iter().map(|game| game.name).collect()
    }

    fn parse(text: &str) -> Result<Self, String> {
        crate::games::named(text).map(Self)
    }
}

pub struct FileName(pub PathBuf);

impl Scalar for FileName {
    const EXPECTED: &'static str = "a file name inside the submission, without wildcards";

    fn parse(text: &str) -> Result<Self, String> {
        let path: PathBuf =
            PathBuf::from(text).components().filter(|part| *part != Component::CurDir).collect();
        let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        if stays_inside && path.file_name().is_some() && !text.contains('*') {
            Ok(Self(path))
        } else {
            Self::not_one(text)
        }
    }
}

/// A leading `~` is the user's home.
pub struct AllowedPath(pub PathBuf);

impl Scalar for AllowedPath {
    const EXPECTED: &'static str =
        "a path that starts with `/` or `~/`, has no `..`, and is not `/` or in /proc or /dev";

    fn parse(text: &str) -> Result<Self, String> {
        let in_home = PathBuf::from(text)
            .strip_prefix("~")
            .ok()
            .and_then(|below| Some(std::env::home_dir()?.join(below)));
        let path: PathBuf = in_home.unwrap_or(text.into()).components().collect();
        let is_special =
            path.parent().is_none() || ["/proc", "/dev"].iter().any(|special| path.starts_with(special));
        if path.is_absolute() && !is_special && !path.components().any(|part| part == Component::ParentDir) {
            Ok(Self(path))
        } else {
            Self::not_one(text)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputMode {
    Text,
    Raw,
}

impl Scalar for InputMode {
    const EXPECTED: &'static str = "`text` or `raw`";

    fn words() -> Vec<&'static str> {
        vec!["text", "raw"]
    }

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "text" => Ok(Self::Text),
            "raw" => Ok(Self::Raw),
            _ => Self::not_one(text),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JudgeBy {
    Referee,
    Transcript,
}

impl Scalar for JudgeBy {
    const EXPECTED: &'static str = "`referee` or `transcript`";

    fn words() -> Vec<&'static str> {
        vec!["referee", "transcript"]
    }

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "referee" => Ok(Self::Referee),
            "transcript" => Ok(Self::Transcript),
            _ => Self::not_one(text),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitKey {
    Rule(ExitRule),
    /// The status that `bless` has written down.
    Recorded,
}

impl Scalar for ExitKey {
    const EXPECTED: &'static str = "`any` or a status from 0 to 255, or else `recorded` or `unchecked`";

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "any" => Ok(Self::Rule(ExitRule::Any)),
            "unchecked" => Ok(Self::Rule(ExitRule::Unchecked)),
            "recorded" => Ok(Self::Recorded),
            _ => text
                .parse()
                .map(|status| Self::Rule(ExitRule::Status(status)))
                .or_else(|_| Self::not_one(text)),
        }
    }
}

/// The name of an environment variable that a suite may set.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable(pub String);

impl Scalar for Variable {
    const EXPECTED: &'static str = "a name of letters, digits and underscores";

    fn parse(text: &str) -> Result<Self, String> {
        if ["PATH", "LD_PRELOAD", "PLAYMARK_CLOCK", "JAVA_TOOL_OPTIONS"].contains(&text) {
            Err(format!("playmark sets {} itself", quoted(text)))
        } else if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            Self::not_one(text)
        } else {
            Ok(Self(text.into()))
        }
    }
}

/// Whether `env` may hold this name, or else why not.
pub fn settable(name: &str) -> Result<(), String> {
    Variable::parse(name).map(drop)
}

/// Text that can be handed to a program.
#[derive(Clone)]
pub struct Phrase(pub String);

impl Scalar for Phrase {
    const EXPECTED: &'static str = "text without a NUL character";

    fn parse(text: &str) -> Result<Self, String> {
        if text.contains('\0') { Self::not_one(text) } else { Ok(Self(text.into())) }
    }
}

#[derive(Clone, Copy)]
pub struct Span(pub Duration);

impl Scalar for Span {
    const EXPECTED: &'static str = "a time from 1ms to 24h, such as `2s` or `500ms`";

    fn parse(text: &str) -> Result<Self, String> {
        let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
        match seconds.or_else(|| crate::base::text::time_span(text).ok()) {
            Some(span) if allowed.contains(&span) => Ok(Self(span)),
            _ => Self::not_one(text),
        }
    }
}

fn bytes(text: &str) -> Option<u64> {
    text.parse::<bytesize::ByteSize>().ok().map(|size| size.0)
}

#[derive(Clone, Copy)]
pub struct Size(pub u64);

impl Scalar for Size {
    const EXPECTED: &'static str = "a size from 1B to 1GiB, such as `8MiB`";

    fn parse(text: &str) -> Result<Self, String> {
        bytes(text)
            .filter(|size| (1..=1 << 30).contains(size))
            .map_or_else(|| Self::not_one(text), |size| Ok(Self(size)))
    }
}

/// With less than the least, the worker's own memory could tip a program over.
#[derive(Clone, Copy)]
pub struct Memory(pub u64);

impl Scalar for Memory {
    const EXPECTED: &'static str = "a size of 16MB or more, such as `256MiB`";

    fn parse(text: &str) -> Result<Self, String> {
        bytes(text)
            .filter(|size| (16_000_000..1 << 50).contains(size))
            .map_or_else(|| Self::not_one(text), |size| Ok(Self(size)))
    }
}
