//! `manual.<line>.items`: the named deductions that markers apply.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::values::{Parsed, Scalar};
use crate::base::input_error::InvalidValue;
use crate::base::text::{quoted, unknown};
use crate::marks::{Points, RubricItem};

const NAME_KEYS: [&str; 3] = ["name", "id", "title"];
const POINTS_KEYS: [&str; 4] = ["points", "deduct", "deduction", "cost"];
const TEXT_KEYS: [&str; 4] = ["description", "comment", "text", "feedback"];

/// A map from each name to its points or its keys, or a list of the same.
#[derive(Default)]
pub struct ManualItems(pub Vec<RubricItem>);

/// The points that an item takes off. `2` and `-2` mean the same.
struct Deduction(Points);

impl Scalar for Deduction {
    const EXPECTED: &'static str = "the points to take off, such as 2";

    fn parse(text: &str) -> Result<Self, InvalidValue> {
        let points = text.strip_prefix(['-', '\u{2212}']).unwrap_or(text).parse();
        points.map(Self).or_else(|_| Self::unexpected(text))
    }
}

#[derive(Default)]
struct ItemKeys {
    name: Option<String>,
    points: Option<Points>,
    description: Option<String>,
}

impl ItemKeys {
    fn into_item<E: Error>(self) -> Result<RubricItem, E> {
        let Self { name, points, mut description } = self;
        let name = name.or_else(|| description.take()).filter(|name| !name.trim().is_empty());
        let name = name.ok_or_else(|| E::custom("this item has no `name`"))?;
        let lacks =
            || E::custom(format!("{} has no `points`; write `points: 0` if it is free", quoted(&name)));
        Ok(RubricItem { points: points.ok_or_else(lacks)?, name, description })
    }
}

/// Reads what follows an item's name, or with `is_listed` a whole item of a list.
struct ItemVisitor {
    is_listed: bool,
}

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = ItemKeys;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self.is_listed {
            true => "an item such as `{name: Magic numbers, points: 2}`",
            false => "the points to take off, or a map such as `{points: 2, description: ...}`",
        })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ItemKeys, E> {
        if self.is_listed {
            return Ok(ItemKeys { name: Some(text.into()), ..ItemKeys::default() });
        }
        Ok(ItemKeys { points: Some(Deduction::parse(text).map_err(E::custom)?.0), ..ItemKeys::default() })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<ItemKeys, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<ItemKeys, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<ItemKeys, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ItemKeys, A::Error> {
        let (mut keys, mut is_first) = (ItemKeys::default(), true);
        while let Some(key) = map.next_key::<String>()? {
            let is_repeated = if POINTS_KEYS.contains(&&*key) {
                keys.points.replace(map.next_value::<Parsed<Deduction>>()?.0.0).is_some()
            } else if TEXT_KEYS.contains(&&*key) {
                keys.description.replace(map.next_value()?).is_some()
            } else if self.is_listed && NAME_KEYS.contains(&&*key) {
                keys.name.replace(map.next_value()?).is_some()
            } else if self.is_listed && is_first {
                // `- Magic numbers: 2`
                keys = ItemKeys { name: Some(key), ..map.next_value::<Named>()?.0 };
                false
            } else {
                return Err(Error::custom(unknown("key", &key, ["points", "description"])));
            };
            if is_repeated {
                return Err(Error::custom("this item gives the same thing twice"));
            }
            is_first = false;
        }
        Ok(keys)
    }
}

/// What follows a name.
struct Named(ItemKeys);

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor { is_listed: false }).map(Self)
    }
}

/// One entry of a list.
struct Listed(ItemKeys);

impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor { is_listed: true }).map(Self)
    }
}

struct ItemsVisitor;

impl<'de> Visitor<'de> for ItemsVisitor {
    type Value = Vec<ItemKeys>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map such as `{Magic numbers: 2}`, or a list of items")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose())
            .map(|item| item.map(|Listed(keys)| keys))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let items = indexmap::IndexMap::<String, Named>::deserialize(MapAccessDeserializer::new(map))?;
        Ok(items.into_iter().map(|(name, Named(keys))| ItemKeys { name: Some(name), ..keys }).collect())
    }
}

impl<'de> Deserialize<'de> for ManualItems {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut items = Vec::<RubricItem>::new();
        for keys in deserializer.deserialize_any(ItemsVisitor)? {
            let item = keys.into_item()?;
            if items.iter().any(|other| other.name == item.name) {
                return Err(Error::custom(format!("two items are called {}", quoted(&item.name))));
            }
            items.push(item);
        }
        Ok(Self(items))
    }
}

impl JsonSchema for ManualItems {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "ManualItems".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys = json_schema!({"type": "object", "properties": {
            "points": {"type": "string", "title": Deduction::EXPECTED},
            "description": {"type": "string"},
        }});
        json_schema!({"anyOf": [
            {"type": ["object", "null"], "additionalProperties": {"anyOf": [{"type": "string"}, keys]}},
            {"type": "array", "items": keys},
        ]})
    }
}
