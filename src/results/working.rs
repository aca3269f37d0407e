//! How a score became a mark, and how the class compares with its gradebook.

use serde::{Deserialize, Serialize};

use crate::marks::Points;

/// One step of the working. A student may read all of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct MarkStep {
    /// Such as "30 hours late: capped at 70".
    pub what: String,
    /// A marker's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The running total after it.
    pub total: Points,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roll {
    /// Students of the gradebook with no submission, each as a marker would know them.
    pub without_submission: Vec<String>,
    /// The ids of submissions that are on no row.
    pub without_student: Vec<String>,
    /// A sentence for each thing that a person should look at, such as two ids that nearly match.
    pub remarks: Vec<String>,
}
