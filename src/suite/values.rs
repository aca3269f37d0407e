//! The values of those keys. Each is checked as it is read, so that its error has a line.

use std::fmt;
use std::marker::PhantomData;
use std::path::{Component, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::schema::{CompareKeys, UncleanEnd, UncleanEndKeys};
use crate::engine::AnyGame;
use crate::judge::{Compare, ExitRule};
use crate::marks::Points;
use crate::text::{quoted, unknown};

/// A value written as one word or phrase.
pub trait Scalar: Sized {
    const EXPECTED: &'static str;

    fn parse(text: &str) -> Result<Self, String>;

    fn not_one<T>(text: &str) -> Result<T, String> {
        Err(format!("expected {}, found {}", Self::EXPECTED, quoted(text)))
    }
}

#[derive(Clone, Copy)]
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

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "referee" => Ok(Self::Referee),
            "transcript" => Ok(Self::Transcript),
            _ => Self::not_one(text),
        }
    }
}

impl Scalar for ExitRule {
    const EXPECTED: &'static str = "`any` or a status from 0 to 255";

    fn parse(text: &str) -> Result<Self, String> {
        if text == "any" {
            Ok(Self::Any)
        } else {
            text.parse().map(Self::Status).or_else(|_| Self::not_one(text))
        }
    }
}

#[derive(Clone, Copy)]
pub struct Span(pub Duration);

impl Scalar for Span {
    const EXPECTED: &'static str = "a time from 1ms to 24h, such as `2s` or `500ms`";

    fn parse(text: &str) -> Result<Self, String> {
        let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
        match seconds.or_else(|| humantime::parse_duration(text).ok()) {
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

/// A value that may be written as a phrase, or else as a list or a map.
trait Shaped<'de>: Sized {
    const EXPECTED: &'static str;

    fn from_text<E: Error>(text: &str) -> Result<Self, E>;

    fn from_list<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::invalid_type(Unexpected::Other("a list"), &Self::EXPECTED))
    }

    fn from_map<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::invalid_type(Unexpected::Other("a map"), &Self::EXPECTED))
    }
}

struct AnyShape<T>(PhantomData<T>);

impl<'de, T: Shaped<'de>> Visitor<'de> for AnyShape<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(T::EXPECTED)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        T::from_text(text)
    }

    fn visit_unit<E: Error>(self) -> Result<T, E> {
        T::from_text("")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<T, E> {
        T::from_text(&value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        T::from_text(&value.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::from_list(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::from_map(MapAccessDeserializer::new(map))
    }
}

macro_rules! deserialize_any_shape {
    ($($name:ident $(<$item:ident>)?),*) => {$(
        impl<'de $(, $item: Deserialize<'de>)?> Deserialize<'de> for $name $(<$item>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(AnyShape(PhantomData))
            }
        }
    )*};
}

deserialize_any_shape!(Names<T>, CommandLine, Builds, Compare, UncleanEnd);

/// One name, or a list of them.
pub struct Names<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Shaped<'de> for Names<T> {
    const EXPECTED: &'static str = "a name or a list of names";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        if text.contains([' ', ',']) {
            return Err(E::custom(format!(
                "write {} as a list in square brackets, such as [a.c, b.c]",
                quoted(text)
            )));
        }
        T::deserialize(StrDeserializer::new(text)).map(|name| Self(vec![name]))
    }

    fn from_list<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self)
    }
}

/// Words, from a list or split from a line as a shell would quote them.
#[derive(Clone)]
pub struct CommandLine(pub Vec<String>);

impl CommandLine {
    fn checked<E: Error>(words: Vec<String>) -> Result<Self, E> {
        if words.iter().any(|word| word.contains('\0')) {
            Err(E::custom("a word holds a NUL character"))
        } else {
            Ok(Self(words))
        }
    }
}

impl<'de> Shaped<'de> for CommandLine {
    const EXPECTED: &'static str = "a command line or a list of words";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        let words = shell_words::split(text).map_err(E::custom)?;
        let is_operator =
            |word: &&String| ["<", ">", ">>", "|", "&&", "||", ";", "2>&1"].contains(&word.as_str());
        match words.iter().filter(is_operator).find(|word| text.split_whitespace().any(|bare| bare == *word))
        {
            Some(word) => Err(E::custom(format!(
                "no shell reads this line, so `{word}` would be an argument; use sh -c '...' for a shell"
            ))),
            None => Self::checked(words),
        }
    }

    fn from_list<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).and_then(Self::checked)
    }
}

#[derive(Default)]
pub enum Builds {
    #[default]
    Unset,
    /// Shell lines by variant name. A plain line is the variant `default`.
    Variants(IndexMap<String, String>),
}

impl<'de> Shaped<'de> for Builds {
    const EXPECTED: &'static str = "a shell line, or a map of variant names to shell lines";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        Ok(Self::Variants(
            (!text.trim().is_empty()).then(|| ("default".into(), text.into())).into_iter().collect(),
        ))
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        IndexMap::deserialize(map).map(Self::Variants)
    }
}

impl<'de> Shaped<'de> for Compare {
    const EXPECTED: &'static str = "`default`, `exact` or a map such as `{ignore_case: true}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        match text {
            "default" => Ok(Self::default()),
            "exact" => Ok(Self::Exact),
            _ => Err(E::custom(unknown("comparison", text, ["default", "exact"]))),
        }
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        let CompareKeys { ignore_case, ignore_blank_lines, ignore_whitespace } =
            CompareKeys::deserialize(map)?;
        Ok(Self::Lines { ignore_case, ignore_blank_lines, ignore_whitespace })
    }
}

impl<'de> Shaped<'de> for UncleanEnd {
    const EXPECTED: &'static str = "`fail` or `{group: NAME}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        if text == "fail" {
            Ok(Self::Fail)
        } else {
            Err(E::invalid_value(Unexpected::Str(text), &Self::EXPECTED))
        }
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        UncleanEndKeys::deserialize(map).map(|keys| Self::Group(keys.group))
    }
}
