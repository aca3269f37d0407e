//! The class as one marker may see it: what is left to do, and how the markers compare.

use super::assessment::{Assessment, Author, HoldKind, LineState, Opinion};
use super::name::MarkerName;
use super::rubric::is_manual;
use super::session::Session;
use super::work::Work;
use crate::marks::Points;
use crate::marks::results::SubmissionResult;

pub struct StudentView<'a> {
    pub handle: &'a str,
    pub assessment: Assessment<'a>,
    /// Those whom the division gives it to.
    pub assigned: Vec<&'a MarkerName>,
    /// It is to be marked twice, and this marker has yet to finish. The assessment then has no one else's work.
    pub is_blind: bool,
    pub is_mine: bool,
    /// Whether this marker has nothing more to give it.
    pub is_finished: bool,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Unmarked,
    Begun,
    Done,
    Disagreement,
    Resubmitted,
    NeedsReview,
}

impl Stage {
    /// Whether it needs a decision, and not only to be marked.
    pub fn is_flagged(self) -> bool {
        matches!(self, Self::Disagreement | Self::Resubmitted | Self::NeedsReview)
    }
}

impl Session {
    pub fn view<'a>(&'a self, handle: &'a str, result: &'a SubmissionResult) -> StudentView<'a> {
        let assigned = self.history.division().map_or(Vec::new(), |division| division.markers_of(&result.id));
        let mut assessment = self.assessor().assess(result, None);
        let am_done = assessment.work_of(&self.marker).is_some_and(Work::is_done);
        let is_blind = assigned.len() > 1 && assigned.contains(&&self.marker) && !am_done;
        if is_blind {
            assessment = self.assessor().assess(result, Some(&self.marker));
        }
        let mut own_lines = assessment.lines.iter().filter(|state| self.marks_line(state.line)).peekable();
        let is_covered = match own_lines.peek() {
            Some(_) => !own_lines.any(LineState::is_lacking),
            None => assessment.work.iter().any(Work::is_done),
        };
        let is_set = assessment.counted_adjustments().any(|one| one.sets_total() && one.member.is_none());
        let is_left =
            assessment.is_held_for(HoldKind::Unfinished) || assessment.is_held_for(HoldKind::Resubmitted);
        let is_finished = (am_done || !(is_blind || is_left)) && (is_covered || is_set);
        let stage = if assessment.is_held_for(HoldKind::Disagreement) {
            Stage::Disagreement
        } else if assessment.is_held_for(HoldKind::Resubmitted) {
            Stage::Resubmitted
        } else if assessment.is_held_for(HoldKind::Invalid) || assessment.awaits_review() {
            Stage::NeedsReview
        } else if is_finished {
            Stage::Done
        } else if assessment.work.is_empty() {
            Stage::Unmarked
        } else {
            Stage::Begun
        };
        let is_mine = assigned.is_empty() || assigned.contains(&&self.marker);
        StudentView { handle, assessment, assigned, is_blind, is_mine, is_finished, stage }
    }

    pub fn views(&self) -> Vec<StudentView<'_>> {
        self.class().map(|(handle, result)| self.view(handle, result)).collect()
    }

    /// Whether finishing would give this line the marker's own value. One that the sheet has filled stays
    /// the sheet's, and one that another marker had finished before this one began stays theirs.
    pub fn would_give(&self, view: &StudentView, state: &LineState) -> bool {
        let work = view.assessment.work_of(&self.marker);
        let has = |by: Author| state.opinions.iter().any(|opinion| opinion.by == by);
        let finishes = view.assessment.work.iter().flat_map(Work::finishes);
        let last_finish = finishes.map(|(entry, _)| entry.seq).max();
        let began = work.filter(|work| !work.is_done()).and_then(|work| work.entries.first());
        let was_alongside = began.is_some_and(|entry| Some(entry.seq) <= last_finish);
        let is_open = state.opinions.is_empty() || (was_alongside && !has(Author::Sheet));
        has(Author::Marker(&self.marker))
            || work.is_some_and(|work| work.touches(&state.line.name))
            || (self.marks_line(state.line) && is_open)
    }

    /// The result that the submission would have if this marker finished it now.
    pub fn preview(&self, view: &StudentView) -> Option<SubmissionResult> {
        let (assessor, result) = (self.assessor(), view.assessment.result);
        let mut assessment = assessor.assess(result, view.is_blind.then_some(&self.marker));
        assessment.holds.retain(|hold| hold.kind != HoldKind::Unfinished);
        let mut decisions = assessor.decisions();
        for index in 0..assessment.lines.len() {
            let line = assessment.lines[index].line;
            let work = assessment.work_of(&self.marker);
            if assessment.lines[index].is_lacking() && self.would_give(view, &assessment.lines[index]) {
                let points = work.map_or(line.points.clone(), |work| work.points(line, &self.rubric));
                let opinion = Opinion { by: Author::Marker(&self.marker), points };
                assessment.lines[index].opinions.push(opinion.clone());
                assessment.lines[index].settled = Some(opinion);
                decisions.manual.get_or_insert_default();
                decisions.leaves_out_manual_lines = false;
            }
        }
        assessor.enter(&assessment, &mut decisions);
        let mut results = self.results_of(result);
        results.finalize(&decisions);
        results.submissions.pop()
    }
}

impl Assessment<'_> {
    /// The sum of the lines that only a person marks, once each has a value that counts.
    pub fn points_by_hand(&self) -> Option<Points> {
        let lines = self.lines.iter().filter(|state| is_manual(state.line) && !state.line.points.is_zero());
        let points: Vec<&Points> =
            lines.map(|state| Some(&state.settled.as_ref()?.points)).collect::<Option<_>>()?;
        (!points.is_empty()).then(|| points.into_iter().sum())
    }
}

/// For comparing markers, and for nothing that reaches a mark.
pub struct Spread {
    pub mean: f64,
    /// The sample's standard deviation. `None` for a single value.
    pub deviation: Option<f64>,
}

impl Spread {
    pub fn of(values: &[f64]) -> Option<Self> {
        if values.is_empty() {
            return None;
        }
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Some(Self { mean, deviation: (values.len() > 1).then(|| (squares / (count - 1.0)).sqrt()) })
    }
}
