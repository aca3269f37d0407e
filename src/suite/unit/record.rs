//! The file in which `bless` records a group's tests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::input_error::InputError;
use crate::suite::config::yaml::{YamlFile, to_text};

const HEADING: &str = "# `playmark bless` writes this file. Each test below is a case.\n";
pub const MOST_TESTS: usize = 5000;

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "what `playmark bless` writes, such as `tests: [...]`")]
pub struct TestRecord {
    /// A hash of the tests' source, as it was when they were recorded.
    pub source: String,
    /// The reference's files that the tests name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<PathBuf>,
    /// The Java packages of those files. The default package is an empty name.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub packages: BTreeSet<String>,
    /// The reports that a `run` line writes. If there are none, it prints its report.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<PathBuf>,
    /// In the order in which they run.
    pub tests: Vec<String>,
}

impl TestRecord {
    pub fn file_name(group: &str) -> String {
        format!("{group}.tests.yaml")
    }

    /// The Java package of the files, if they share one.
    pub fn package(&self) -> Option<&str> {
        self.packages.first().filter(|_| self.packages.len() == 1).map(String::as_str)
    }

    pub fn read(path: &Path) -> Result<Self, InputError> {
        if !path.exists() {
            let cause = "this file, which lists the tests, is missing; `playmark bless` writes it from the `reference`";
            return Err(InputError::new(path, cause));
        }
        let yaml = YamlFile::read(path)?;
        let record: Self = yaml.parse()?;
        let distinct: BTreeSet<&String> = record.tests.iter().collect();
        let is_bad = |name: &String| name.is_empty() || name.contains(char::is_control);
        if distinct.is_empty() || distinct.len() < record.tests.len() || record.tests.iter().any(is_bad) {
            return Err(
                yaml.error_at(&["tests"], "this must list each test once; `playmark bless` writes it again")
            );
        }
        Ok(record)
    }

    pub fn text(&self) -> std::io::Result<String> {
        Ok(format!("{HEADING}{}", to_text(self)?))
    }
}
