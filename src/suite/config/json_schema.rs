//! The JSON Schemas of `suite.yaml` and `case.yaml`, for editors.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::keys::{CaseFile, SuiteFile};

pub fn of_suite() -> Schema {
    of::<SuiteFile>(crate::suite::SUITE_FILE)
}

pub fn of_case() -> Schema {
    of::<CaseFile>(crate::suite::CASE_FILE)
}

fn of<T: JsonSchema>(title: &str) -> Schema {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(as_yaml_writes_it));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    // An empty file is allowed.
    schema.insert("type".into(), json!(["object", "null"]));
    schema
}

/// Where text is wanted, YAML's `10` and `true` are text too.
fn as_yaml_writes_it(schema: &mut Schema) {
    let mut types = match schema.get("type") {
        Some(Value::Array(types)) => types.clone(),
        other => Vec::from_iter(other.cloned()),
    };
    if types.contains(&"string".into()) && schema.get("enum").or(schema.get("const")).is_none() {
        types.extend(["number".into(), "boolean".into()]);
        schema.insert("type".into(), types.into());
    }
}
