//! What the tool can show the person who marks a line of the rubric. It never costs anything.

use super::design;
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
    /// Where a C program allocates a two-dimensional array, or declares one.
    HeapArray,
    /// The functions in each file, and the longest.
    Structure,
    /// How much of each file is comments, and the functions that have none.
    Comments,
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
            Self::HeapArray => design::heap_arrays(code),
            Self::Structure => design::structure(code),
            Self::Comments => design::comments(code),
        }
    }
}
