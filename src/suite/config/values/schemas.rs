//! The JSON Schema of each value that has a reader of its own. The rest are derived.

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Builds, CommandLine, Names, Parsed, Scalar};
use crate::judge::CompareMode;
use crate::suite::config::comparison::{CheckerKeys, CheckerSource, CompareKeys, Comparison};
use crate::suite::config::dialogue::{DialogueItem, DialogueStepKeys};
use crate::suite::config::generator::{GeneratorKey, GeneratorKeys};
use crate::suite::config::keys::{UncleanEnd, UncleanEndKeys};
use crate::suite::config::steps::{Prompts, StepKeys, StepsKey};

impl<T: Scalar> JsonSchema for Parsed<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::EXPECTED.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        match T::words() {
            words if words.is_empty() => json_schema!({"type": "string", "title": T::EXPECTED}),
            words => json_schema!({"enum": words}),
        }
    }
}

/// A value that takes the shape of any of these types.
macro_rules! any_shape {
    ($name:ident $(<$item:ident>)?: $($shape:ty),+) => {
        impl $(<$item: JsonSchema>)? JsonSchema for $name $(<$item>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                json_schema!({"anyOf": [$(generator.subschema_for::<$shape>()),+]})
            }
        }
    };
}

/// The one word that `unclean_end` may be.
#[derive(JsonSchema)]
#[schemars(inline, extend("const" = "fail"))]
struct Fail(#[expect(dead_code, reason = "only its type is read")] String);

/// The one word that `steps` may be.
#[derive(JsonSchema)]
#[schemars(inline, extend("const" = "off"))]
struct Off(#[expect(dead_code, reason = "only its type is read")] String);

any_shape!(StepsKey: Off, StepKeys);
any_shape!(Prompts: String, Vec<String>);
any_shape!(Names<T>: T, Vec<T>);
any_shape!(CommandLine: String, Vec<String>);
any_shape!(Builds: Option<String>, IndexMap<String, String>);
any_shape!(Comparison: Parsed<CompareMode>, CompareKeys);
any_shape!(CheckerSource: String, CheckerKeys);
any_shape!(DialogueItem: String, DialogueStepKeys);
any_shape!(UncleanEnd: Fail, UncleanEndKeys);
any_shape!(GeneratorKey: String, GeneratorKeys);
