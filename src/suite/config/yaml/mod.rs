//! YAML files, with errors that name the line. The only user of `serde_yaml`.

mod limits;
mod tree;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

pub use self::tree::YamlTree;
use crate::base::file_set::read_limited;
use crate::base::input_error::InputError;
use crate::base::text::{decode, unknown};

#[derive(Clone)]
pub struct YamlFile {
    path: PathBuf,
    pub text: String,
}

impl YamlFile {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let bytes =
            read_limited(path, limits::MAX_BYTES).map_err(|error| InputError::unreadable(path, &error))?;
        Ok(Self::of(path, &decode(&bytes)))
    }

    /// Text that has been read already. `path` is for messages.
    pub fn of(path: &Path, text: &str) -> Self {
        Self { path: path.into(), text: text.split_inclusive('\n').map(with_plain_spaces).collect() }
    }

    /// An empty file gives the default.
    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<T, InputError> {
        if let Some((line, cause)) = limits::excess(&self.text) {
            return Err(InputError::at(&self.path, Some(line), cause));
        }
        // A first pass finds syntax errors and repeated keys, which maps would hide.
        match serde_yaml::from_str(&self.text).map_err(|error| self.explain(&error))? {
            serde_yaml::Value::Null => Ok(T::default()),
            _ => serde_yaml::from_str(&self.text).map_err(|error| self.explain(&error)),
        }
    }

    /// The same file with no other top-level keys than these.
    pub fn only(&self, keys: &[&str]) -> Result<String, InputError> {
        let mut map: serde_yaml::Mapping = self.parse()?;
        map.retain(|key, _| key.as_str().is_some_and(|key| keys.contains(&key)));
        serde_yaml::to_string(&map).map_err(|error| self.explain(&error))
    }

    /// An error on the line of the key that `keys` leads to.
    pub fn error_at(&self, keys: &[&str], cause: impl Into<String>) -> InputError {
        let found = FailAt(keys).deserialize(serde_yaml::Deserializer::from_str(&self.text)).err();
        let line = found.and_then(|error| error.location()).map_or(1, |place| place.line());
        InputError::at(&self.path, Some(line), cause)
    }

    fn explain(&self, error: &serde_yaml::Error) -> InputError {
        let place = error.location();
        let mut cause = error.to_string();
        if let Some(place) = &place {
            cause = cause.replacen(&format!(" at line {} column {}", place.line(), place.column()), "", 1);
        }
        let mut line = place.map_or(1, |place| place.line());
        let faulty_line = self.text.lines().nth(line - 1).unwrap_or_default();
        if let Some((context, rest)) = cause.split_once("unknown field `")
            && let Some((key, known)) = rest.split_once("`, expected")
        {
            cause = format!("{context}{}", unknown("key", key, known.split('`').skip(1).step_by(2)));
        } else if let Some((_, key)) = cause.split_once("duplicate entry with key ") {
            // The parser points at the start of the enclosing map.
            let key = key.trim_matches('"');
            let mut uses = (1..)
                .zip(self.text.lines())
                .skip(line - 1)
                .filter(|(_, text)| text.trim_start().starts_with(&format!("{key}:")));
            let indent = |text: &str| text.len() - text.trim_start().len();
            let second = uses.next().and_then(|first| uses.find(|other| indent(other.1) == indent(first.1)));
            line = second.map_or(line, |other| other.0);
            cause = format!("the key `{key}` is given twice");
        } else if faulty_line.trim_start_matches(' ').starts_with('\t') {
            cause = "this line is indented with a tab, and YAML allows only spaces".into();
        } else if faulty_line.starts_with("```") {
            cause = "this line is a Markdown fence, not YAML; remove it".into();
        }
        InputError::at(&self.path, Some(line), cause)
    }
}

pub fn to_text(value: &impl serde::Serialize) -> std::io::Result<String> {
    serde_yaml::to_string(value).map_err(std::io::Error::other)
}

/// Text pasted from a web page may have no-break spaces where YAML needs plain ones.
fn with_plain_spaces(line: &str) -> String {
    let (indent, rest) = line.split_at(line.len() - line.trim_start_matches([' ', '\u{a0}']).len());
    indent.replace('\u{a0}', " ") + &rest.replace(":\u{a0}", ": ")
}

/// Walks down to a key and fails there, since only an error carries a line number.
struct FailAt<'a>(&'a [&'a str]);

impl FailAt<'_> {
    /// A last key such as `[2]` names an item of a list, from 0.
    fn index(&self) -> Option<usize> {
        self.0.first()?.strip_prefix('[')?.strip_suffix(']')?.parse().ok()
    }
}

impl<'de> DeserializeSeed<'de> for FailAt<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.index().is_some() {
            deserializer.deserialize_seq(self)
        } else {
            deserializer.deserialize_map(self)
        }
    }
}

impl<'de> Visitor<'de> for FailAt<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for _ in 0..self.index().unwrap_or(0) {
            list.next_element::<IgnoredAny>()?;
        }
        // Reading the item as an empty value fails, with its place.
        list.next_element::<()>().map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(on_the_way) = map.next_key_seed(Key(self.0))? {
            if on_the_way {
                map.next_value_seed(FailAt(&self.0[1..]))?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

/// Says whether a key is the first of these, and fails if it is also the last.
struct Key<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = bool;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        if self.0 == [key] { Err(E::custom("found")) } else { Ok(self.0.first() == Some(&key)) }
    }
}
