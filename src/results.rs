//! What a run found. This is the shape of `results.json`, and all that reports read.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use crate::judge::{Failure, Verdict};
use crate::marks::{GroupScore, ManualLine, Points};

pub const FORMAT: u32 = 1;

/// Fields that are skipped may differ between two runs on the same inputs.
#[derive(Serialize)]
pub struct Results {
    pub format: u32,
    /// False if the run was interrupted, or the machine failed it.
    pub complete: bool,
    pub suites: Vec<SuiteInfo>,
    /// In order of id, then of suite.
    pub submissions: Vec<Marked>,
}

#[derive(Serialize)]
pub struct SuiteInfo {
    pub name: String,
    pub hash: String,
    /// Whether every case of it was selected.
    pub whole: bool,
    /// The groups that `suite.yaml` lists and this run takes in.
    pub groups: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unclean_end: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub manual: Vec<ManualLine>,
}

/// One submission against one suite.
#[derive(Serialize)]
pub struct Marked {
    pub id: String,
    pub suite: String,
    pub status: Status,
    /// Raw points. Absent, like `mark`, unless the status is `marked`.
    pub score: Option<Points>,
    pub max: Points,
    pub mark: Option<Points>,
    /// `score` as a fraction, since a JSON number cannot hold a third.
    pub exact_score: Option<String>,
    /// Why it is not marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    pub groups: Vec<GroupScore>,
    pub cases: Vec<CaseResult>,
    /// One for each distinct cause, in the order of the suite's groups.
    pub failures: Vec<Cause>,
    #[serde(skip)]
    pub places: Places,
    /// How its programs were confined, if any ran.
    #[serde(skip)]
    pub facts: Option<crate::exec::Facts>,
}

/// Where the suite and the submission were, as the user would type them.
#[derive(Default)]
pub struct Places {
    pub suite: PathBuf,
    pub submission: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Marked,
    NeedsReview,
    Refused,
    Error,
}

#[derive(Serialize)]
pub struct CaseResult {
    #[serde(serialize_with = "as_text")]
    pub id: Arc<str>,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// Set on a failure whose only fault is how the program ended.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub output_right: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// An index into [`Marked::failures`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<usize>,
    #[serde(skip)]
    pub measured: Measured,
}

#[derive(Clone, Copy, Default)]
pub struct Measured {
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// A failure, explained through the simplest case that shows it.
#[derive(Serialize)]
pub struct Cause {
    pub case: String,
    /// Whether the program ran. If not, the failure has nothing to do with that one case.
    pub ran: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(flatten)]
    pub failure: Failure,
}

/// When nobody's program in a class of this many can be built, the suite or the machine is the likelier fault.
const TELLING_CLASS: usize = 5;

pub fn withhold_if_none_ran(class: &mut [Marked]) {
    if class.len() >= TELLING_CLASS && class.iter().all(Marked::never_ran) {
        for marked in class {
            (marked.status, marked.score, marked.mark, marked.exact_score) =
                (Status::Error, None, None, None);
            marked.reason =
                Some("no submission could be built; check `files`, `build` and `run` in suite.yaml".into());
            marked.groups.clear();
        }
    }
}

impl Marked {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }

    /// Whether it got a zero without its program ever starting.
    pub fn never_ran(&self) -> bool {
        self.score.is_some() && self.cases.iter().all(|case| case.verdict <= Verdict::BuildFailed)
    }

    /// The cases that fail with `failures[index]`.
    pub fn cases_with(&self, index: usize) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(move |case| case.failure == Some(index))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Marked => "marked",
            Self::NeedsReview => "needs-review",
            Self::Refused => "refused",
            Self::Error => "error",
        })
    }
}

impl Serialize for Status {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text(self, serializer)
    }
}

fn as_text<S: serde::Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
