//! One of a package's YAML files, read loosely: what is not understood is noted, and is no error.

use std::path::Path;

use indexmap::IndexMap;
use serde_json::Value;

use super::constants::Constants;
use crate::authoring::import::Draft;
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::suite::YamlFile;

#[derive(Clone)]
pub struct Settings {
    pub yaml: YamlFile,
    pub keys: IndexMap<String, Value>,
}

fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

impl Settings {
    /// A file that is not there has no keys.
    pub fn read(path: &Path, constants: &Constants) -> Result<Self, InputError> {
        let text = if path.exists() { YamlFile::read(path)?.text } else { String::new() };
        let text = constants.fill(text.as_bytes()).map_err(|cause| InputError::new(path, cause))?;
        let yaml = YamlFile::of(path, &String::from_utf8_lossy(&text));
        Ok(Self { keys: yaml.parse()?, yaml })
    }

    fn get(&self, path: &[&str]) -> Option<&Value> {
        let (first, rest) = path.split_first()?;
        rest.iter()
            .try_fold(self.keys.get(*first)?, |value, key| value.get(key))
            .filter(|value| !value.is_null())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(&[key]).is_some()
    }

    /// A list's items, or a line's words. There are none if the key is not there.
    pub fn words(&self, key: &str) -> Result<Vec<String>, InputError> {
        let words = match self.get(&[key]) {
            None => Some(Vec::new()),
            Some(Value::Array(items)) => items.iter().map(word).collect(),
            Some(other) => word(other).map(|line| line.split_whitespace().map(String::from).collect()),
        };
        words.ok_or_else(|| {
            self.yaml.error_at(&[key], format!("{} must be words, or a list of them", quoted(key)))
        })
    }

    pub fn number(&self, path: &[&str]) -> Result<Option<f64>, InputError> {
        let read = |value| {
            let number = word(value).and_then(|text| text.parse().ok());
            let wrong = || self.yaml.error_at(path, format!("{} must be a number", quoted(path.join("."))));
            number.filter(|number: &f64| number.is_finite() && *number >= 0.0).ok_or_else(wrong)
        };
        self.get(path).map(read).transpose()
    }

    pub fn constants(&self) -> Result<Constants, InputError> {
        let mut constants = Vec::new();
        let all = match self.keys.get("constants") {
            None | Some(Value::Null) => return Ok(Constants::default()),
            Some(Value::Object(all)) => all,
            Some(_) => {
                let cause = "`constants` must be a map from names to values";
                return Err(self.yaml.error_at(&["constants"], cause));
            }
        };
        for (name, value) in all {
            let variants: Vec<(&str, &Value)> = match value {
                Value::Object(variants) => {
                    variants.iter().map(|(variant, value)| (&**variant, value)).collect()
                }
                plain => vec![("value", plain)],
            };
            for (variant, value) in variants {
                let cause = format!("the constant {} must be a number or text", quoted(name));
                let text = word(value).ok_or_else(|| self.yaml.error_at(&["constants", name], cause))?;
                if variant == "value" {
                    constants.push((format!("{{{{{name}}}}}"), text.clone()));
                }
                constants.push((format!("{{{{{name}.{variant}}}}}"), text));
            }
        }
        Ok(Constants(constants))
    }

    /// Notes each key but those in `used`, at the top or under `parent`.
    pub fn note_others(&self, parent: Option<&str>, used: &[&str], draft: &mut Draft) {
        let names: Vec<&String> = match parent {
            None => self.keys.keys().collect(),
            Some(parent) => match self.get(&[parent]) {
                Some(Value::Object(map)) => map.keys().collect(),
                _ => Vec::new(),
            },
        };
        for name in names.into_iter().filter(|name| !used.contains(&name.as_str())) {
            let path: Vec<&str> = parent.into_iter().chain([name.as_str()]).collect();
            draft.note(self.yaml.error_at(&path, format!("{} has no counterpart in a suite", quoted(name))));
        }
    }
}
