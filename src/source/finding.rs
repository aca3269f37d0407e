//! Something that a rule found in a submission's code.

use serde::{Deserialize, Serialize};

use crate::base::text::clip;

const CODE_COLUMNS: usize = 200;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// The rule is broken here.
    Broken,
    /// It may be, and a person must decide.
    Unsure,
    /// For the marker to look at. It costs nothing.
    Evidence,
}

/// Nothing in it holds a control character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Finding {
    pub kind: FindingKind,
    /// Its path in the submission as it was marked. Absent if this is about the whole program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// From 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// That line, as it is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// It starts in lower case, and has no full stop.
    pub sentence: String,
}

impl Finding {
    pub fn new(kind: FindingKind, sentence: impl AsRef<str>) -> Self {
        Self { kind, file: None, line: None, code: None, sentence: clip(sentence.as_ref(), 500) }
    }

    #[must_use]
    pub fn in_file(self, path: &str) -> Self {
        Self { file: Some(clip(path, 1000)), ..self }
    }

    /// `text` is the whole file.
    #[must_use]
    pub fn at(self, path: &str, line: usize, text: &str) -> Self {
        let code = text.lines().nth(line.saturating_sub(1)).map(str::trim).filter(|code| !code.is_empty());
        let code = code.map(|code| clip(code.replace('\t', " "), CODE_COLUMNS));
        Self { line: Some(line), code, ..self.in_file(path) }
    }

    /// Such as `game.c:12`.
    pub fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.line.map_or(file.clone(), |line| format!("{file}:{line}")))
    }
}

/// The most findings that are kept of one rule.
pub const MOST_FINDINGS: usize = 50;

/// Leaves the first of each kind and sentence at each place, with the broken ones first.
pub fn without_repeats(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut seen = std::collections::HashSet::new();
    findings.retain(|one| seen.insert((one.kind as u8, one.place(), one.sentence.clone())));
    findings.sort_by_key(|finding| finding.kind);
    findings.truncate(MOST_FINDINGS);
    findings
}
