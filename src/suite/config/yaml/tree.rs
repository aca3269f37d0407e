//! A YAML file as a tree that can be edited and written again. Comments are lost, and no value is.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_yaml::Value;

use super::YamlFile;
use crate::base::input_error::InputError;
use crate::marks::Points;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum YamlTree {
    Map(IndexMap<String, YamlTree>),
    List(Vec<YamlTree>),
    Text(String),
    /// A number, a boolean or nothing.
    Other(Value),
}

impl YamlFile {
    pub fn tree(&self) -> Result<YamlTree, InputError> {
        let shape: Value = self.parse()?;
        if shape.is_null() {
            return Ok(YamlTree::Map(IndexMap::new()));
        }
        KnownShape(&shape)
            .deserialize(serde_yaml::Deserializer::from_str(&self.text))
            .map_err(|error| self.explain(&error))
    }
}

impl YamlTree {
    pub const TRUE: Self = Self::Other(Value::Bool(true));

    /// `007` and `1.10` may be a program's arguments, so they stay as they were written.
    pub fn word(text: String) -> Self {
        match serde_yaml::from_str(&text) {
            Ok(Value::Number(number)) if number.to_string() == text => Self::Other(Value::Number(number)),
            Ok(Value::Bool(truth)) if truth.to_string() == text => Self::Other(Value::Bool(truth)),
            _ => Self::Text(text),
        }
    }

    pub fn text_at(&self, keys: &[&str]) -> Option<&str> {
        match (self, keys) {
            (Self::Text(text), []) => Some(text),
            (Self::Map(map), [key, rest @ ..]) => map.get(*key)?.text_at(rest),
            _ => None,
        }
    }

    /// They must have few enough digits for a double.
    pub fn of_points(points: &Points) -> Self {
        Self::Other(serde_yaml::to_value(points).unwrap_or_default())
    }

    pub fn map_at(&mut self, keys: &[&str]) -> Option<&mut IndexMap<String, Self>> {
        match (self, keys) {
            (Self::Map(map), []) => Some(map),
            (Self::Map(map), [key, rest @ ..]) => map.get_mut(*key)?.map_at(rest),
            _ => None,
        }
    }
}

/// Reads the text a second time, knowing its shape, since only then can a number be had as it was written.
struct KnownShape<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for KnownShape<'_> {
    type Value = YamlTree;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<YamlTree, D::Error> {
        match self.0 {
            Value::Mapping(_) | Value::Sequence(_) => deserializer.deserialize_any(self),
            Value::String(_) => String::deserialize(deserializer).map(YamlTree::Text),
            Value::Number(_) => String::deserialize(deserializer).map(YamlTree::word),
            _ => Value::deserialize(deserializer).map(YamlTree::Other),
        }
    }
}

impl<'de> Visitor<'de> for KnownShape<'_> {
    type Value = YamlTree;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<YamlTree, A::Error> {
        let shapes = self.0.as_mapping().into_iter().flat_map(|shape| shape.values());
        let entry = |shape| {
            let key = map.next_key()?.ok_or_else(|| A::Error::custom("a key is missing"))?;
            Ok((key, map.next_value_seed(KnownShape(shape))?))
        };
        shapes.map(entry).collect::<Result<_, _>>().map(YamlTree::Map)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<YamlTree, A::Error> {
        let shapes = self.0.as_sequence().into_iter().flatten();
        let items = shapes.filter_map(|shape| list.next_element_seed(KnownShape(shape)).transpose());
        items.collect::<Result<_, _>>().map(YamlTree::List)
    }
}
