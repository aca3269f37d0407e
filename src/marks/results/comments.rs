//! What markers wrote for a student.

use serde::{Deserialize, Serialize};

use crate::marks::Points;

/// The student reads all of it.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct MarkerComment {
    /// Absent for a comment on the whole submission.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<CommentPlace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deduction: Option<AppliedDeduction>,
    /// It may have several lines, or be empty beside a deduction.
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct CommentPlace {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// That line, as the marker read it.
    pub code: String,
    /// Whether the line is one of files that have since been replaced.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outdated: bool,
}

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct AppliedDeduction {
    /// The line of the rubric that pays.
    pub rubric_line: String,
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub points: Points,
    /// Whether an earlier comment has the same deduction, which is taken off only once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeated: bool,
}

impl AppliedDeduction {
    /// Such as "style -2".
    pub fn cost(&self) -> String {
        match self {
            Self { points, .. } if points.is_zero() => self.rubric_line.clone(),
            Self { repeated: true, .. } => format!("{}, counted once", self.rubric_line),
            Self { points, .. } => format!("{} -{points}", self.rubric_line),
        }
    }
}

/// Such as "game.c, line 12".
impl std::fmt::Display for CommentPlace {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let version = if self.outdated { "An earlier version of " } else { "" };
        write!(out, "{version}{}, line {}", self.file, self.line)
    }
}
