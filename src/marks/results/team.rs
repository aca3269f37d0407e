//! A team's share in its submissions, and each member's own mark.
//!
//! The results keep one entry for each hand-in, whoever it belongs to. Reports that are about people read
//! `Results::by_student`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{MarkStep, Status, Student, Timing};
use crate::marks::Points;

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Team {
    /// Absent for the repository of one student, from GitHub Classroom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The id of the team's submission that is marked. Only that one has `shared` and `members`.
    pub counted: String,
    /// Whether members handed in different files, and nobody has said which count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undecided: bool,
    /// The team's mark, without anything that was decided for one member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared: Option<Standing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Member>,
}

#[derive(Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Member {
    pub id: String,
    #[serde(default, skip_serializing_if = "Student::is_unknown")]
    pub student: Student,
    /// The submission that bears this member's id. It has this member's mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submission: Option<String>,
    /// Their number in Moodle's grading worksheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub participant: Option<String>,
    #[serde(flatten)]
    pub standing: Standing,
}

/// The parts of a result that can differ between the members of a team.
#[derive(Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Standing {
    pub status: Status,
    pub mark: Option<Points>,
    pub exact_score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    #[serde(rename = "working", default, skip_serializing_if = "Vec::is_empty")]
    pub breakdown: Vec<MarkStep>,
    /// The points of each group that an adjustment changed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub adjusted: BTreeMap<String, Points>,
}

/// A team as the sheets give it, before it is marked.
#[derive(Clone)]
pub struct TeamRecord {
    pub name: Option<String>,
    /// All that its members handed in. What is decided about the team is kept under the id of the first.
    pub submissions: Vec<String>,
    /// Whether a person has said that the first is the one that counts.
    pub is_chosen: bool,
    pub is_undecided: bool,
    pub members: Vec<Member>,
}

impl Team {
    /// The same team, with nothing about its members.
    pub fn without_members(&self) -> Self {
        let (name, counted) = (self.name.clone(), self.counted.clone());
        Self { name, counted, undecided: self.undecided, shared: None, members: Vec::new() }
    }
}
