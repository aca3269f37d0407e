//! How a score became a mark, and how the class compares with its gradebook.

use serde::{Deserialize, Serialize};

use super::{HandIn, Platform, Status, Student, SubmissionResult, SuiteInfo};
use crate::marks::Points;

/// One step of the working. A student may read all of it.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct MarkStep {
    /// Such as "30 hours late: capped at 70".
    pub what: String,
    /// A marker's own words, which may have several lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The running total after it.
    pub total: Points,
    pub kind: StepKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    Score,
    Adjustment,
    Scale,
    Manual,
    /// The lines that a person marks, where no sheet gave them.
    LeftOut,
    Extension,
    Late,
}

/// How the run itself left a submission whose status a record, or the lack of one, has changed.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct OriginalStatus {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_score: Option<String>,
}

/// The times that lateness was worked out from, by the course's clock.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Timing {
    pub handed_in: String,
    /// The student's own deadline.
    pub due: String,
}

/// What is known of a submission before it runs.
#[derive(Clone)]
pub struct Person {
    pub id: String,
    pub student: Student,
    pub handed_in: Option<HandIn>,
}

impl Person {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        [&self.id].into_iter().chain(&self.student.other_ids).map(String::as_str)
    }

    /// The name on a folder of a Moodle download, which may be a team's.
    pub fn moodle_name(&self) -> Option<&str> {
        self.student.name.as_deref().filter(|_| self.student.platform == Some(Platform::Moodle))
    }
}

impl SuiteInfo {
    /// The highest mark, with the lines that a person marks.
    pub fn full_mark(&self) -> Points {
        &self.rules.automated() + &self.manual.iter().map(|line| &line.points).sum()
    }
}

impl SubmissionResult {
    pub fn person(&self) -> Person {
        Person { id: self.id.clone(), student: self.student.clone(), handed_in: self.handed_in }
    }

    pub fn has_step(&self, kind: StepKind) -> bool {
        self.breakdown.iter().any(|step| step.kind == kind)
    }

    /// The steps that are this student's own, as opposed to those that the whole class shares.
    pub fn own_steps(&self) -> impl Iterator<Item = &MarkStep> {
        let is_own = |kind| matches!(kind, StepKind::Adjustment | StepKind::Extension | StepKind::Late);
        self.breakdown.iter().filter(move |step| is_own(step.kind))
    }
}

impl std::fmt::Display for MarkStep {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.what)?;
        self.reason.iter().try_for_each(|reason| write!(out, " ({})", reason.replace('\n', " / ")))?;
        if self.kind == StepKind::Score { Ok(()) } else { write!(out, " -> {}", self.total) }
    }
}

#[derive(Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RosterReport {
    /// Students of the gradebook with no submission, each as a marker would know them.
    pub without_submission: Vec<String>,
    /// The ids of submissions that are on no row.
    pub without_student: Vec<String>,
    /// A sentence for each thing that a person should look at, such as two ids that nearly match.
    pub remarks: Vec<String>,
}
