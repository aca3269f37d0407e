//! The one pass from `score` to `mark`. It reads only the results and the decisions, and first
//! undoes any earlier pass, so it can be made again on results that were read back.

mod hold;
mod rescore;
mod teams;
mod values;

use std::collections::HashMap;

use jiff::Timestamp;
pub use values::Awarded;
use values::{Value, values};

use super::{
    HandIn, MarkStep, OriginalStatus, Results, Status, StepKind, SubmissionResult, SuiteInfo, TeamRecord,
    Timing,
};
use crate::base::text::{escape_control, quoted};
use crate::marks::{Adjustment, Deadline, GroupScore, Moment, Points, Target};

/// What people have recorded about a class. Each map is by submission id.
#[derive(Clone, Default)]
pub struct Decisions {
    /// Without one, nobody is late.
    pub deadline: Option<Deadline>,
    /// These replace what the download says.
    pub handed_in: HashMap<String, Timestamp>,
    /// Each student's own deadline.
    pub extensions: HashMap<String, Timestamp>,
    /// The same for one member of a team, by the member's id.
    pub member_extensions: HashMap<String, HashMap<String, Timestamp>>,
    pub teams: Vec<TeamRecord>,
    /// By the name of one of [`SuiteInfo::sheet_lines`]. `None` if no sheet was given.
    pub manual: Option<HashMap<String, HashMap<String, Awarded>>>,
    /// Whether `manual` only overrules groups, so that the suite's `manual` lines are still to come.
    pub leaves_out_manual_lines: bool,
    /// A person's words on lines for which they gave no value, each with the line's name.
    pub comments: HashMap<String, Vec<(String, String)>>,
    pub adjustments: HashMap<String, Vec<Adjustment>>,
    /// Why markers' work gives no mark yet.
    pub holds: HashMap<String, String>,
}

impl Decisions {
    /// What every mark of the class is out of.
    pub fn out_of(&self, suite: &SuiteInfo) -> Points {
        if self.has_manual_lines() { suite.full_mark() } else { suite.rules.automated() }
    }

    pub fn has_manual_lines(&self) -> bool {
        self.manual.is_some() && !self.leaves_out_manual_lines
    }

    fn given_to(&self, id: &str) -> Option<&HashMap<String, Awarded>> {
        self.manual.as_ref()?.get(id)
    }

    /// What a line earns from a value for it, or for the whole line that it is a part of.
    pub fn points_for(&self, suite: &SuiteInfo, id: &str, line: &str) -> Option<Points> {
        let given = self.given_to(id)?;
        let as_part = || values(suite, given).into_iter().find(|value| value.is_manual && value.name == line);
        given.get(line).map(|awarded| awarded.points.clone()).or_else(|| Some(as_part()?.points))
    }
}

impl Results {
    pub fn finalize(&mut self, decisions: &Decisions) {
        for result in &mut self.submissions {
            result.reset_to_score();
            // Part of a suite has a score, and no mark of its own.
            if let Some(suite) = self.suites.iter().find(|suite| suite.name == result.suite && suite.whole) {
                result.finalize(suite, decisions, None);
            }
        }
        self.give_to_members(decisions);
    }
}

impl SubmissionResult {
    /// Puts it back as the run left it.
    pub fn reset_to_score(&mut self) {
        if let Some(OriginalStatus { status, reason, exact_score }) = self.original_status.take() {
            (self.status, self.reason, self.exact_score) = (status, reason, exact_score);
        }
        self.score = self.exact_score.as_deref().and_then(Points::from_exact);
        (self.mark, self.out_of) = (self.score.clone(), self.max.clone());
        self.breakdown.clear();
        (self.timing, self.team) = (None, None);
        self.groups.iter_mut().for_each(|group| (group.adjusted, group.by_person) = (None, None));
    }

    /// With `member`, it takes in what was decided for that one of its team.
    fn finalize(&mut self, suite: &SuiteInfo, decisions: &Decisions, member: Option<&str>) {
        self.out_of = decisions.out_of(suite);
        if let Some(reason) = decisions.holds.get(&self.id).filter(|_| self.status != Status::Error) {
            return self.hold(reason);
        }
        let mut adjustments = decisions.adjustments.get(&self.id).cloned().unwrap_or_default();
        adjustments.retain(|one| one.member.is_none() || one.member.as_deref() == member);
        let adjustments = &adjustments[..];
        let is_set = adjustments.iter().any(Adjustment::sets_total);
        let values = decisions.given_to(&self.id).map_or(Vec::new(), |given| values(suite, given));
        let new = || Breakdown {
            suite,
            member,
            values: &values,
            steps: Vec::new(),
            total: Points::default(),
            timing: None,
            adjusted: Vec::new(),
        };
        let mut breakdown = new();
        let has_value = |group: &String| values.iter().any(|value| value.name == *group);
        let is_settled = !self.awaits.is_empty() && self.awaits.iter().all(has_value);
        let score = if is_settled { Some(self.score_with_doubts(&suite.rules)) } else { self.score.clone() };
        let outcome = score.as_ref().map(|score| breakdown.automatic(self, score, adjustments, decisions));
        let mut of_total: Vec<_> = adjustments.iter().filter(|one| one.target == Target::Total).collect();
        match outcome {
            Some(Ok(())) => {
                self.change_status(Status::Marked, None);
                (self.exact_score, self.score) = (score.as_ref().map(Points::exact), score);
            }
            _ if is_set && self.status != Status::Error => {
                breakdown = new();
                of_total.drain(..of_total.iter().take_while(|one| !one.sets_total()).count());
                self.change_status(Status::Marked, None);
            }
            Some(Err(lack)) => {
                self.change_status(Status::NeedsReview, Some(lack));
                (self.score, self.exact_score, self.mark) = (None, None, None);
                return;
            }
            None => return,
        }
        for Adjustment { action, reason, .. } in of_total {
            let what = format!("Total {}", action.describe(&breakdown.total, &self.out_of));
            let total = action.apply(&breakdown.total, &self.out_of);
            breakdown.push(StepKind::Adjustment, what, Some(reason), total);
        }
        (self.mark, self.timing) = (Some(breakdown.total), breakdown.timing);
        for (group, adjusted) in self.groups.iter_mut().zip(breakdown.adjusted) {
            group.by_person = adjusted.by_person;
            group.adjusted = (adjusted.score != group.score).then_some(adjusted.score);
        }
        if breakdown.steps.iter().any(|step| step.kind != StepKind::Score) {
            self.breakdown = breakdown.steps;
        }
    }

    fn change_status(&mut self, status: Status, reason: Option<String>) {
        if (status, &reason) != (self.status, &self.reason) {
            self.original_status = Some(OriginalStatus {
                status: std::mem::replace(&mut self.status, status),
                reason: std::mem::replace(&mut self.reason, reason),
                exact_score: self.exact_score.clone(),
            });
        }
    }
}

struct Breakdown<'a> {
    suite: &'a SuiteInfo,
    member: Option<&'a str>,
    /// What people have given this submission.
    values: &'a [Value],
    steps: Vec<MarkStep>,
    total: Points,
    timing: Option<Timing>,
    /// Every group after people's values and adjustments, if any case or group has one.
    adjusted: Vec<GroupScore>,
}

impl Breakdown<'_> {
    fn push(&mut self, kind: StepKind, what: String, reason: Option<&String>, total: Points) {
        let by_line = |reason: &String| {
            self.suite
                .rules
                .redact_hidden_names(reason)
                .lines()
                .map(escape_control)
                .collect::<Vec<_>>()
                .join("\n")
        };
        let reason = reason.map(by_line);
        self.total = total.clone();
        self.steps.push(MarkStep { what: escape_control(what), reason, total, kind });
    }

    /// Every step but the adjustments of the total. An error says what a person has yet to give.
    fn automatic(
        &mut self,
        result: &SubmissionResult,
        score: &Points,
        adjustments: &[Adjustment],
        decisions: &Decisions,
    ) -> Result<(), String> {
        let without = if result.awaits.is_empty() { "" } else { ", without what a person had to decide" };
        self.push(StepKind::Score, format!("Scored {score} of {}{without}", result.max), None, score.clone());
        self.rescore(result, adjustments);
        if let Some(scale) = self.suite.rules.scale.as_ref().filter(|scale| **scale != result.max) {
            let what = format!("Scaled from {} to {scale}", result.max);
            self.push(StepKind::Scale, what, None, &self.total.share_of(&result.max) * scale);
        }
        let manual = self.manual(result, decisions);
        let late =
            decisions.deadline.as_ref().map_or(Ok(()), |deadline| self.late(result, deadline, decisions));
        let lacks: Vec<String> = [manual, late].into_iter().filter_map(Result::err).collect();
        if lacks.is_empty() { Ok(()) } else { Err(lacks.join("; and ")) }
    }

    fn manual(&mut self, result: &SubmissionResult, decisions: &Decisions) -> Result<(), String> {
        for (line, comment) in decisions.comments.get(&result.id).into_iter().flatten() {
            self.push(StepKind::Manual, format!("Comment on {line}"), Some(comment), self.total.clone());
        }
        let (mut lacking, mut left_out) = (Vec::new(), Vec::new());
        for line in &self.suite.manual {
            let given = decisions.given_to(&result.id).and_then(|own| own.get(&line.name));
            match self.values.iter().find(|value| value.name == line.name) {
                _ if line.points.is_zero() => {
                    if let Some(Awarded { comment, .. }) = given {
                        let what = format!("Comment on {}", line.name);
                        self.push(StepKind::Manual, what, comment.as_ref(), self.total.clone());
                    }
                }
                _ if !decisions.has_manual_lines() => left_out.push(format!("{} {}", line.name, line.points)),
                Some(Value { points, what, comment, .. }) => {
                    self.push(StepKind::Manual, what.clone(), comment.as_ref(), &self.total + points);
                }
                None => lacking.push(quoted(&line.name)),
            }
        }
        if !left_out.is_empty() {
            let what = format!("Left out, for a person to mark: {}", left_out.join(", "));
            self.push(StepKind::LeftOut, what, None, self.total.clone());
        }
        match lacking.is_empty() {
            true => Ok(()),
            false => Err(format!("the sheet of --manual marks has no value for {}", lacking.join(", "))),
        }
    }

    fn late(
        &mut self,
        result: &SubmissionResult,
        deadline: &Deadline,
        decisions: &Decisions,
    ) -> Result<(), String> {
        let extension = decisions.extension(&result.id, self.member);
        if let Some(due) = extension {
            let what = format!("Deadline extended to {}", deadline.show(due));
            self.push(StepKind::Extension, what, None, self.total.clone());
        }
        let full = self.suite.full_mark();
        let due = extension.unwrap_or(deadline.due);
        let mut at = |time| {
            self.timing = Some(Timing { handed_in: deadline.show(time), due: deadline.show(due) });
            deadline.charge(due, time, &self.total, &full)
        };
        let charge = match decisions.handed_in.get(&result.id).copied().map(HandIn::At).or(result.handed_in) {
            Some(HandIn::At(time)) => at(time),
            Some(HandIn::Local(clock)) => at(Moment { clock, zone: None }
                .earliest(deadline.zone.as_ref())
                .ok_or("the time of hand-in has no time zone; give --zone")?),
            Some(HandIn::OnTime) => None,
            Some(HandIn::Late) => Some(
                (deadline.charge_without_time(&self.total, &full).filter(|_| extension.is_none())).ok_or(
                    "the download says that it is late, but not how late; give the time with --handed-in",
                )?,
            ),
            None => return Err("the time of hand-in is not known; give it with --handed-in".into()),
        };
        if let Some((what, left)) = charge {
            self.push(StepKind::Late, what, None, left);
        }
        Ok(())
    }
}
