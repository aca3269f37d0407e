//! A package's `constants`, which its other files use as `{{name}}`.

use bstr::ByteSlice;

use crate::base::file_set::{FileSet, MAX_BYTES};
use crate::base::input_error::InvalidValue;

/// Each way to write a constant, and its value.
#[derive(Clone, Default)]
pub struct Constants(pub Vec<(String, String)>);

impl Constants {
    /// Braces around any other name stay, since they may be a program's own.
    pub fn fill(&self, text: &[u8]) -> Result<Vec<u8>, InvalidValue> {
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

    pub fn fill_all(&self, files: &mut FileSet) -> Result<(), InvalidValue> {
        for data in files.by_path.values_mut().filter(|data| !data.is_compiled()) {
            data.bytes = self.fill(&data.bytes)?;
        }
        Ok(())
    }
}
