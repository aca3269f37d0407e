//! What the source rules found.

use serde::{Deserialize, Serialize};

use crate::source::Finding;

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct LineFinding {
    /// A group under `source`, or a line under `manual`.
    pub group: String,
    /// The rule's name in its group, or the topic of the evidence.
    pub rule: String,
    #[serde(flatten)]
    pub finding: Finding,
}
