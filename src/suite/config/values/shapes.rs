//! Values that may be written in more than one shape: a phrase, a list or a map.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::{Builds, CommandLine, Names};
use crate::base::text::quoted;
use crate::suite::config::comparison::{CheckerKeys, CheckerSource, CompareKeys, Comparison};
use crate::suite::config::dialogue::{DialogueItem, DialogueStepKeys};
use crate::suite::config::generator::{Choices, GeneratorKey, GeneratorKeys, Lines, LinesKeys};
use crate::suite::config::keys::{UncleanEnd, UncleanEndKeys};
use crate::suite::config::steps::{Prompts, StepKeys, StepsKey};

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

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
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

deserialize_any_shape!(Names<T>, CommandLine, Builds, Comparison, CheckerSource, UncleanEnd);
deserialize_any_shape!(StepsKey, Prompts, DialogueItem);
deserialize_any_shape!(GeneratorKey, Lines, Choices);

impl<'de, T: Deserialize<'de>> Shaped<'de> for Names<T> {
    const EXPECTED: &'static str = "a name or a list of names";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        if text.contains([' ', ',']) {
            let cause = format!("write {} as a list in square brackets, such as [a.c, b.c]", quoted(text));
            return Err(E::custom(cause));
        }
        T::deserialize(StrDeserializer::new(text)).map(|name| Self(vec![name]))
    }

    fn from_list<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self)
    }
}

impl<'de> Shaped<'de> for StepsKey {
    const EXPECTED: &'static str = "`off` or a map such as `{prompt: \"> \"}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        if ["off", "false"].contains(&text) {
            Ok(Self::Off)
        } else {
            Err(E::invalid_value(Unexpected::Str(text), &Self::EXPECTED))
        }
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        StepKeys::deserialize(map).map(Self::Stated)
    }
}

impl<'de> Shaped<'de> for Prompts {
    const EXPECTED: &'static str = "a prompt in quotes, or a list of prompts";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        Ok(Self(vec![text.into()]))
    }

    fn from_list<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self)
    }
}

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

impl<'de> Shaped<'de> for Comparison {
    const EXPECTED: &'static str =
        "`default`, `exact`, `tokens`, `autotest` or a map such as `{ignore_case: true}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        CompareKeys::only_mode(text).and_then(Self::try_from).map_err(E::custom)
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        CompareKeys::deserialize(map)?.try_into().map_err(Error::custom)
    }
}

impl<'de> Shaped<'de> for CheckerSource {
    const EXPECTED: &'static str = "a file or folder, or a map such as `{source: checker/, run: ./check}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        Ok(Self(CheckerKeys { source: Some(text.into()), ..CheckerKeys::default() }))
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        CheckerKeys::deserialize(map).map(Self)
    }
}

impl<'de> Shaped<'de> for DialogueItem {
    const EXPECTED: &'static str = "a step such as `send: 3`, `expect: Fizz` or `reject`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        DialogueStepKeys::of_word(text).map(Self).map_err(E::custom)
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        DialogueStepKeys::deserialize(map).map(Self)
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
        UncleanEndKeys::deserialize(map).map(Self::Group)
    }
}

impl<'de> Shaped<'de> for GeneratorKey {
    const EXPECTED: &'static str = "a program's file or folder, or a map such as `{commands: [up, down]}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        let program = (!text.is_empty()).then(|| text.into());
        Ok(Self(GeneratorKeys { program, ..GeneratorKeys::default() }))
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        GeneratorKeys::deserialize(map).map(Self)
    }
}

impl<'de> Shaped<'de> for Lines {
    const EXPECTED: &'static str = "a line (in quotes if it is a number with a point), a list, or a map such as `{count: 1..5, each: ...}`";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        Ok(Self::One(text.into()))
    }

    fn from_list<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self::Several)
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        let keys = LinesKeys::deserialize(map)?;
        keys.check().map_err(Error::custom)?;
        Ok(Self::Keys(keys.into()))
    }
}

impl<'de> Shaped<'de> for Choices {
    const EXPECTED: &'static str = "a list of choices, or a map from each choice to its weight";

    fn from_text<E: Error>(text: &str) -> Result<Self, E> {
        Ok(Self::Listed(Vec::from_iter((!text.is_empty()).then(|| Lines::One(text.into())))))
    }

    fn from_list<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self::Listed)
    }

    fn from_map<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        IndexMap::deserialize(map).map(Self::Weighted)
    }
}
