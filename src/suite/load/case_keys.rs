//! The first step of reading a case: its `case.yaml`, which decides what the group's other cases are worth.

use std::path::{Path, PathBuf};

use super::near_names::refuse_stray_settings;
use super::walk::{CaseFolder, NO_INPUT};
use crate::base::input_error::InputError;
use crate::marks::Points;
use crate::suite::config::keys::CaseFile;
use crate::suite::config::yaml::YamlFile;
use crate::suite::{CASE_FILE, INPUT_FILE};

/// A case of which only `case.yaml` has been read.
pub struct CaseKeys<'a> {
    pub folder: &'a CaseFolder,
    pub path: PathBuf,
    pub yaml: Option<YamlFile>,
    pub keys: CaseFile,
}

impl<'a> CaseKeys<'a> {
    pub fn read(root: &Path, folder: &'a CaseFolder) -> Result<Self, InputError> {
        let path = root.join(&folder.id);
        let yaml = folder.has(CASE_FILE).then(|| YamlFile::read(&path.join(CASE_FILE))).transpose()?;
        let keys: CaseFile = yaml.as_ref().map(YamlFile::parse).transpose()?.unwrap_or_default();
        if keys.dialogue.is_none() && !folder.has(INPUT_FILE) {
            return Err(InputError::new(&path, NO_INPUT));
        }
        if keys.hidden.is_none() {
            refuse_stray_settings(&path, &folder.names)?;
        }
        Ok(Self { folder, path, yaml, keys })
    }

    pub fn behaviours(&self) -> &[String] {
        self.keys.behaviours.as_ref().map_or(&[], |names| &names.0)
    }

    pub fn points(&self) -> Points {
        self.keys.points.as_ref().map_or(Points::whole(1), |points| points.0.clone())
    }

    pub fn error_at(&self, keys: &[&str], cause: impl Into<String>) -> InputError {
        match &self.yaml {
            Some(yaml) => yaml.error_at(keys, cause),
            None => InputError::new(&self.path, cause),
        }
    }
}
