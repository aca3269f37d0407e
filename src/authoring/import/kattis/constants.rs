//! A package's `constants`, which its other files use as `{{name}}`.

use bstr::ByteSlice;
use serde_json::Value;

use super::settings::{Settings, word};
use crate::base::file_set::{FileSet, MAX_BYTES};
use crate::base::input_error::InputError;
use crate::base::text::quoted;

/// Each way to write a constant, and its value.
#[derive(Clone, Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn read(file: &Settings) -> Result<Self, InputError> {
        let mut constants = Vec::new();
        let all = match file.keys.get("constants") {
            None | Some(Value::Null) => return Ok(Self::default()),
            Some(Value::Object(all)) => all,
            Some(_) => {
                return Err(file
                    .yaml
                    .problem(&["constants"], "`constants` must be a map from names to values"));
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
                let text = word(value).ok_or_else(|| file.yaml.problem(&["constants", name], cause))?;
                if variant == "value" {
                    constants.push((format!("{{{{{name}}}}}"), text.clone()));
                }
                constants.push((format!("{{{{{name}.{variant}}}}}"), text));
            }
        }
        Ok(Self(constants))
    }

    /// Braces around any other name stay, since they may be a program's own.
    pub fn fill(&self, text: &[u8]) -> Result<Vec<u8>, String> {
        let (mut filled, mut rest) = (Vec::new(), text);
        while let Some(start) = rest.find("{{") {
            filled.extend(&rest[..start]);
            rest = &rest[start..];
            let found = self.0.iter().find(|(written, _)| rest.starts_with_str(written));
            let (length, value) = found.map_or((1, "{"), |(written, value)| (written.len(), value));
            filled.extend(value.as_bytes());
            rest = &rest[length..];
            if filled.len() as u64 > MAX_BYTES {
                return Err("this is larger than 64 MiB once its constants are filled in".into());
            }
        }
        filled.extend(rest);
        Ok(filled)
    }

    pub fn fill_all(&self, files: &mut FileSet) -> Result<(), String> {
        for data in files.by_path.values_mut().filter(|data| !data.is_compiled()) {
            data.bytes = self.fill(&data.bytes)?;
        }
        Ok(())
    }
}
