//! What a run found. This is the shape of `results.json`, and all that reports read.

mod baseline;
mod breakdown;
mod by_student;
mod changes;
mod comments;
mod counts;
mod finalize;
mod findings;
mod identical;
mod merge;
mod redact;
mod replays;
mod sheet_lines;
mod student;
mod team;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use baseline::Baseline;
pub use breakdown::{MarkStep, OriginalStatus, Person, RosterReport, StepKind, Timing};
pub use by_student::Who;
pub use changes::{MarkChange, changes};
pub use comments::{AppliedDeduction, CommentPlace, MarkerComment};
pub use counts::Counts;
pub use finalize::{Awarded, Decisions};
pub use findings::LineFinding;
pub use merge::merge;
pub use replays::Replays;
use serde::{Deserialize, Serialize};
pub use sheet_lines::{LineKind, SheetLine};
pub use student::{Attachment, HandIn, Platform, Student};
pub use team::{Member, Team, TeamRecord};

use crate::judge::{Diff, Failure, Screenshot, Verdict};
use crate::marks::{Credit, GroupScore, ManualLine, Points, Rules};

pub const FORMAT: u32 = 1;

/// Fields that are skipped may differ between two runs on the same inputs.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Results {
    pub format: u32,
    /// False if the run was interrupted, or the machine failed it.
    pub complete: bool,
    /// Present if this is only one part of a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub suites: Vec<SuiteInfo>,
    /// In order of id, then of suite.
    pub submissions: Vec<SubmissionResult>,
    /// The flags whose records went into the marks, such as `deadline`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub marked_with: BTreeSet<String>,
    /// How many of each marker's changes went into the marks, by name in lower case.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub marking: BTreeMap<String, usize>,
    /// How the class compares with the gradebook, if one was given.
    #[serde(rename = "roll", skip_serializing_if = "Option::is_none")]
    pub roster: Option<RosterReport>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub of: usize,
    /// A hash of the ids of the whole class, which all its shards share.
    pub class: String,
}

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SuiteInfo {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    pub hash: String,
    /// Whether every case of it was selected.
    pub whole: bool,
    /// Whether it is a copy for students, without the hidden cases.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub visible_only: bool,
    /// The groups that `suite.yaml` lists and this run takes in.
    pub groups: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unclean_end: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub manual: Vec<ManualLine>,
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "Replays::is_empty")]
    pub replays: Replays,
}

/// One submission against one suite.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SubmissionResult {
    pub id: String,
    #[serde(default, skip_serializing_if = "Student::is_unknown")]
    pub student: Student,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    pub suite: String,
    pub status: Status,
    /// Raw points. Absent, like `mark`, unless the status is `marked`; and where a person marked what could not be run.
    pub score: Option<Points>,
    pub max: Points,
    /// After scaling, a person's columns, lateness and adjustments.
    pub mark: Option<Points>,
    /// The most that `mark` could be.
    pub out_of: Points,
    /// `score` as a fraction, since a JSON number cannot hold a third.
    pub exact_score: Option<String>,
    /// Why it is not marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What staff changed in it before it was marked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<RepairedFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandIn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// Each step from `score` to `mark`, unless they are the same thing.
    #[serde(rename = "working", default, skip_serializing_if = "Vec::is_empty")]
    pub breakdown: Vec<MarkStep>,
    #[serde(rename = "as_run", skip_serializing_if = "Option::is_none")]
    pub original_status: Option<OriginalStatus>,
    pub groups: Vec<GroupScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<HiddenTally>,
    pub cases: Vec<CaseResult>,
    /// One for each distinct cause, in the order of the suite's groups.
    pub failures: Vec<FailureGroup>,
    /// The known mistakes that reproduce what the program did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnoses: Vec<Diagnosis>,
    /// What the source rules found in its code, and the evidence for the lines that a person marks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<LineFinding>,
    /// If the run could not mark it only for want of a person's value for some groups, those groups.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub awaits: Vec<String>,
    /// What markers wrote for the student with `playmark mark`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<MarkerComment>,
    #[serde(skip)]
    pub paths: Paths,
    /// Pictures of its screen for whoever marks the `manual` lines, each with its line's name.
    #[serde(skip)]
    pub for_manual_lines: Vec<(String, Screenshot)>,
    /// How its programs were confined, if any ran.
    #[serde(skip)]
    pub sandbox: Option<crate::exec::SandboxInfo>,
}

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RepairedFile {
    pub path: String,
    /// Whether the submission had no such file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub added: bool,
    /// `expected` is the file as it was handed in, and `actual` as it was marked. Only text has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
}

/// All that a student is told of the hidden cases. The points are before any curve.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct HiddenTally {
    pub cases: usize,
    pub passed: usize,
    pub score: Points,
    pub max: Points,
}

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Diagnosis {
    /// Its name in the game's catalogue.
    pub mistake: String,
    /// A sentence for the student.
    pub hint: String,
    /// The cases that fail just as it would make them.
    pub cases: Vec<Arc<str>>,
}

/// Where the suite and the submission were, as the user would type them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Paths {
    pub suite: PathBuf,
    pub submission: Option<PathBuf>,
    /// The id to look for, if `submission` is a whole class.
    pub student: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repairs: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachment: Option<Attachment>,
    /// The run's own copy of its text.
    #[serde(skip)]
    pub sources: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Marked,
    NeedsReview,
    Refused,
    Error,
}

#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct CaseResult {
    pub id: Arc<str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Whether it is one of the suite's `checks`, and so no run of the program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub check: bool,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// Set on a failure whose only fault is how the program ended.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub output_right: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// A short hash of how its output was wrong. Two programs that go wrong alike on a case have the same one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_output: Option<String>,
    /// An index into [`SubmissionResult::failures`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<usize>,
    /// Whether it is worth nothing, so that counts leave it out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_points: bool,
    /// The same as `failure`, for what else went wrong in this case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_failures: Vec<usize>,
    /// The share of its points that it earns in spite of failing, from 0 to 1.
    #[serde(default, skip_serializing_if = "Points::is_zero")]
    pub share: Points,
    #[serde(skip)]
    pub usage: ResourceUsage,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ResourceUsage {
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// A failure, explained through the simplest case that shows it.
#[derive(Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct FailureGroup {
    pub case: String,
    /// Whether that case is hidden, so that this is for staff alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Whether the program ran. If not, the failure has nothing to do with that one case.
    pub ran: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The step at which that case shows it, if the case went wrong in another way first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// The raw points that it cost, over all the cases that show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Points>,
    #[serde(flatten)]
    pub failure: Failure,
}

/// When nobody's program in a class of this many can be built, the suite or the machine is the likelier fault.
const TELLING_CLASS: usize = 5;

/// Withholds every mark if no program of the class could be built, and returns whether it did.
pub fn withhold_if_none_ran(class: &mut [SubmissionResult]) -> bool {
    let none_ran = class.len() >= TELLING_CLASS && class.iter().all(SubmissionResult::never_ran);
    if none_ran {
        for result in class {
            (result.status, result.score, result.mark, result.exact_score) =
                (Status::Error, None, None, None);
            result.reason =
                Some("no submission could be built; check `files`, `build` and `run` in suite.yaml".into());
            result.groups.clear();
            result.awaits.clear();
        }
    }
    none_ran
}

impl Results {
    /// Whether it is of a whole class and all of each suite, as real marks are.
    pub fn is_whole(&self) -> bool {
        self.shard.is_none() && self.suites.iter().all(|suite| suite.whole)
    }

    /// Whether anyone has no mark, or is on no row of the gradebook.
    pub fn needs_a_person(&self) -> bool {
        let lacks_mark = |result: &SubmissionResult| match &result.team {
            Some(team) => team.members.iter().any(|member| member.standing.mark.is_none()),
            None => result.mark.is_none(),
        };
        self.submissions.iter().any(lacks_mark)
            || self.roster.as_ref().is_some_and(|roster| !roster.without_student.is_empty())
    }

    /// Each known mistake that was found, with the ids of those who make it, the commonest first.
    pub fn by_mistake(&self) -> Vec<(&Diagnosis, Vec<&str>)> {
        let mut found = std::collections::BTreeMap::new();
        for result in &self.submissions {
            for diagnosis in &result.diagnoses {
                found.entry(&diagnosis.mistake).or_insert((diagnosis, Vec::new())).1.push(&*result.id);
            }
        }
        let mut found: Vec<_> = found.into_values().collect();
        found.sort_by_key(|(_, who)| std::cmp::Reverse(who.len()));
        found
    }
}

impl CaseResult {
    pub fn credit(&self) -> Credit {
        match self.verdict {
            Verdict::Pass => Credit::Pass,
            _ if self.output_right => Credit::UncleanEnd,
            _ if self.share.is_zero() => Credit::Fail,
            _ => Credit::Part(self.share.clone()),
        }
    }

    /// Indices into [`SubmissionResult::failures`].
    pub fn failures(&self) -> impl Iterator<Item = usize> {
        self.failure.into_iter().chain(self.other_failures.iter().copied())
    }

    /// The same case, in a result whose failures have been renumbered.
    pub fn renumbered(&self, new_index: impl Fn(usize) -> usize) -> Self {
        let other_failures = self.other_failures.iter().map(|&index| new_index(index)).collect();
        Self { failure: self.failure.map(&new_index), other_failures, ..self.clone() }
    }
}

impl SubmissionResult {
    pub fn has_timeouts(&self) -> bool {
        self.cases.iter().any(|case| case.verdict == Verdict::Timeout)
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }

    /// Whether its groups have their points, even if a person has yet to decide some.
    pub fn was_scored(&self) -> bool {
        self.score.is_some() || !self.awaits.is_empty()
    }

    /// Whether it was marked without its program ever starting.
    pub fn never_ran(&self) -> bool {
        let mut runs = self.cases.iter().filter(|case| !case.check).peekable();
        self.was_scored() && runs.peek().is_some() && runs.all(|case| case.verdict <= Verdict::BuildFailed)
    }

    /// The cases that the program ran on and failed.
    pub fn failed_runs(&self) -> impl Iterator<Item = &CaseResult> {
        let ran = |index: usize| self.failures.get(index).is_some_and(|cause| cause.ran);
        self.cases.iter().filter(move |case| case.failure.is_some_and(ran))
    }

    /// The cases that fail with `failures[index]`.
    pub fn cases_with(&self, index: usize) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(move |case| case.failures().any(|own| own == index))
    }

    /// The cases that `failures[index]` stands for besides its own. If it cost points, those that lost
    /// none are left out, so that the count agrees with the mark.
    pub fn other_cases(&self, index: usize) -> Vec<&str> {
        let cause = &self.failures[index];
        let is_costly = cause.cost.as_ref().is_some_and(|cost| !cost.is_zero());
        // A bad ending is paid for elsewhere, and still counts.
        let lost_nothing =
            |case: &CaseResult| case.no_points || (case.share == Points::whole(1) && !case.output_right);
        let counted = self.cases_with(index).filter(|case| !(is_costly && lost_nothing(case)));
        counted.map(|case| &*case.id).filter(|&id| id != cause.case).collect()
    }
}

crate::base::text::display_as_stored!(Status);
