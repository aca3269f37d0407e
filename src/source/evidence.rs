//! What the tool can show the person who marks a line of the rubric. It never costs anything.

use super::finding::{Finding, FindingKind};
use super::program::Code;
use super::rules::Construct;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    /// Each global variable.
    GlobalVariables,
    /// Each call by which a function comes to call itself.
    Recursion,
}

crate::base::text::display_as_stored!(Topic);

impl Topic {
    pub fn gather(self, code: &Code) -> Vec<Finding> {
        let as_evidence = |construct: Construct| {
            construct
                .find(code)
                .into_iter()
                .map(|found| Finding { kind: FindingKind::Evidence, ..found })
                .collect()
        };
        match self {
            Self::GlobalVariables => as_evidence(Construct::GlobalVariable),
            Self::Recursion => as_evidence(Construct::Recursion),
        }
    }
}
