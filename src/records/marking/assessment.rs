//! Where one submission stands: what each marker and the sheet gave it, and what holds up its mark.

use super::adjusting::{self, AdjustmentState, Given};
use super::entry::{Adjust, Change, Choice, Entry};
use super::history::History;
use super::name::MarkerName;
use super::rubric::{Rubric, is_manual};
use super::work::{Work, version};
use crate::base::file_set::Digest;
use crate::base::text::{escape_control, quoted, quoted_list};
use crate::marks::results::{Decisions, SheetLine, Status, SubmissionResult, SuiteInfo, TeamRecord};
use crate::marks::{Adjustment, Points};

/// All that a submission is assessed from.
#[derive(Clone, Copy)]
pub struct Assessor<'a> {
    pub history: &'a History,
    pub rubric: &'a Rubric,
    pub suite: &'a SuiteInfo,
    /// From the sheets alone.
    pub sheets: &'a Decisions,
}

pub struct Assessment<'a> {
    pub result: &'a SubmissionResult,
    pub work: Vec<Work<'a>>,
    /// One for each line of the rubric.
    pub lines: Vec<LineState<'a>>,
    pub adjustments: Vec<Given<'a>>,
    pub holds: Vec<Hold>,
}

pub struct LineState<'a> {
    pub line: &'a SheetLine,
    /// The markers' first, and then the sheet's.
    pub opinions: Vec<Opinion<'a>>,
    /// A hash of the opinions. A change to the points of a shared deduction leaves it the same.
    pub among: String,
    /// The decisions that were made among just these opinions.
    pub decisions: Vec<(&'a Entry, &'a Choice)>,
    /// The opinion that counts. `None` if there is none, or they disagree.
    pub settled: Option<Opinion<'a>>,
}

#[derive(Clone)]
pub struct Opinion<'a> {
    pub by: Author<'a>,
    pub points: Points,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Author<'a> {
    Marker(&'a MarkerName),
    Sheet,
    /// Whoever settled a disagreement with a mark of their own.
    Decision,
}

/// Why a mark is withheld. The reason is for staff.
pub struct Hold {
    pub kind: HoldKind,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HoldKind {
    Disagreement,
    Resubmitted,
    /// The rubric has changed under the marks.
    Invalid,
    Unfinished,
}

impl<'a> Assessor<'a> {
    /// With `only`, it is as if no other marker had worked on it.
    pub fn assess(self, result: &'a SubmissionResult, only: Option<&MarkerName>) -> Assessment<'a> {
        // Another of a team's copies may have been the one that counted when it was marked.
        let copies = self.team_of(result).map_or(std::slice::from_ref(&result.id), |team| &team.submissions);
        let mut entries: Vec<&Entry> = copies.iter().flat_map(|id| self.history.about(id)).collect();
        entries.retain(|entry| only.is_none_or(|only| entry.by == *only));
        entries.sort_by_key(|entry| entry.seq);
        let work = Work::all(entries.iter().copied(), version(result));
        let lines =
            self.rubric.lines.iter().map(|line| self.line_state(result, line, &work, &entries)).collect();
        let from_sheet = self.sheets.adjustments.get(&result.id).map_or(&[][..], Vec::as_slice);
        let adjustments = adjusting::gather(from_sheet, entries.into_iter(), version(result), self.suite);
        let mut assessment = Assessment { result, work, lines, adjustments, holds: Vec::new() };
        assessment.hold_for_adjustments();
        // Setting the total overrides every line.
        if !assessment.counted_adjustments().any(|one| one.sets_total() && one.member.is_none()) {
            assessment.hold_for_lines(self.rubric);
        }
        assessment
    }

    pub(super) fn team_of(self, result: &SubmissionResult) -> Option<&'a TeamRecord> {
        self.sheets.teams.iter().find(|team| team.submissions.contains(&result.id))
    }

    fn line_state(
        self,
        result: &SubmissionResult,
        line: &'a SheetLine,
        work: &[Work<'a>],
        entries: &[&'a Entry],
    ) -> LineState<'a> {
        let (mut opinions, mut among) = (Vec::new(), Digest::default());
        let mut givers: Vec<&Work> = work.iter().filter(|work| gives(work, line)).collect();
        givers.sort_by_key(|work| work.marker);
        for work in givers {
            opinions
                .push(Opinion { by: Author::Marker(work.marker), points: work.points(line, self.rubric) });
            among.add(work.marker.key()).add(work.start(line).exact());
            let mut names: Vec<_> =
                work.deductions(&line.name, self.rubric).iter().map(|item| &item.name).collect();
            names.sort();
            names.into_iter().for_each(|name| _ = among.add(name));
        }
        if let Some(points) = self.sheets.points_for(self.suite, &result.id, &line.name) {
            among.add(points.exact());
            opinions.push(Opinion { by: Author::Sheet, points });
        }
        let among = among.add(version(result)).add(line.points.exact()).hex()[..16].to_owned();
        let decisions = entries.iter().filter_map(|&entry| match &entry.change {
            Change::Decide(made) if made.line == line.name && made.among == among => {
                Some((entry, &made.choice))
            }
            _ => None,
        });
        let decisions: Vec<_> = decisions.collect();
        let of = |by: Author| opinions.iter().find(|opinion| opinion.by == by).cloned();
        let chosen = decisions.iter().filter_map(|(_, choice)| match choice {
            Choice::Marker(marker) => of(Author::Marker(marker)),
            Choice::Sheet => of(Author::Sheet),
            Choice::Points(points) => Some(Opinion { by: Author::Decision, points: points.clone() }),
        });
        let counted = if decisions.is_empty() { opinions.clone() } else { chosen.collect() };
        let settled =
            counted.first().filter(|first| counted.iter().all(|other| other.points == first.points));
        LineState { line, settled: settled.cloned(), opinions, among, decisions }
    }
}

/// A line that only a person marks has a value once its marker has finished. Overruling counts at once.
fn gives(work: &Work, line: &SheetLine) -> bool {
    if !is_manual(line) {
        return work
            .typed(&line.name)
            .last()
            .is_some_and(|(entry, _)| work.is_current(entry) || work.is_done());
    }
    let covers = |(entry, lines): (&Entry, &[String])| work.is_current(entry) && lines.contains(&line.name);
    work.finishes().any(covers) || (work.is_done() && work.touches(&line.name))
}

impl LineState<'_> {
    pub fn is_disputed(&self) -> bool {
        self.settled.is_none() && !self.opinions.is_empty()
    }

    /// Whether the mark needs a value for it, and nobody has given one.
    pub fn is_lacking(&self) -> bool {
        self.opinions.is_empty() && is_manual(self.line) && !self.line.points.is_zero()
    }

    fn has_a_marker(&self) -> bool {
        self.opinions.iter().any(|opinion| opinion.by != Author::Sheet)
    }
}

impl std::fmt::Display for Author<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Marker(marker) => marker.fmt(out),
            Self::Sheet => out.write_str("the sheet"),
            Self::Decision => out.write_str("a decision"),
        }
    }
}

impl<'a> Assessment<'a> {
    pub fn work_of(&self, marker: &MarkerName) -> Option<&Work<'a>> {
        self.work.iter().find(|work| work.marker == marker)
    }

    pub fn is_held_for(&self, kind: HoldKind) -> bool {
        self.holds.iter().any(|hold| hold.kind == kind)
    }

    pub fn counted_adjustments(&self) -> impl Iterator<Item = &Adjustment> {
        let counted = self.adjustments.iter().filter(|given| given.state == AdjustmentState::Counted);
        counted.filter_map(|given| given.adjustment.as_ref().ok())
    }

    /// Whether the run gave it no score, and nobody has given what it lacks.
    pub fn awaits_review(&self) -> bool {
        let result = self.result;
        let is_given = |name: &String| {
            self.lines.iter().any(|state| state.line.name == *name && state.settled.is_some())
        };
        result.original_status.as_ref().map_or(result.status, |as_run| as_run.status) != Status::Marked
            && !self.counted_adjustments().any(Adjustment::sets_total)
            && (result.awaits.is_empty() || !result.awaits.iter().all(is_given))
    }

    /// Such as "nobody has marked `style` yet".
    pub fn what_is_lacking(&self) -> Option<String> {
        let lacking: Vec<_> =
            self.lines.iter().filter(|state| state.is_lacking()).map(|state| &state.line.name).collect();
        (!lacking.is_empty()).then(|| format!("nobody has marked {} yet", quoted_list(lacking, 10)))
    }

    fn hold_for_adjustments(&mut self) {
        for given in &self.adjustments {
            let Some((Entry { by, .. }, Adjust { target, .. })) = given.made else { continue };
            let target = quoted(target);
            self.holds.push(match (&given.adjustment, given.state) {
                (Err(cause), _) => {
                    hold(HoldKind::Invalid, format!("an adjustment by {by} no longer fits: {cause}"))
                }
                (_, AdjustmentState::Outdated) => hold(
                    HoldKind::Resubmitted,
                    format!("the files have changed since {by} adjusted {target}"),
                ),
                (_, AdjustmentState::Disputed) => hold(
                    HoldKind::Disagreement,
                    format!("{by} and someone else adjusted {target} in different ways"),
                ),
                _ => continue,
            });
        }
    }

    fn hold_for_lines(&mut self, rubric: &Rubric) {
        let mut holds = Vec::new();
        for state in self.lines.iter().filter(|state| state.is_disputed()) {
            let each: Vec<_> =
                state.opinions.iter().map(|Opinion { by, points }| format!("{by} gave {points}")).collect();
            let reason = format!("the marks for {} disagree: {}", quoted(&state.line.name), each.join(", "));
            holds.push(hold(HoldKind::Disagreement, reason));
        }
        let is_anyone_done = self.work.iter().any(Work::is_done);
        for work in &self.work {
            let marker = work.marker;
            let is_left = |state: &LineState| {
                let covers = |(_, lines): (_, &[String])| lines.contains(&state.line.name);
                let is_begun = work.touches(&state.line.name) || work.finishes().any(covers);
                // Whoever has marked the new files takes the place of someone who marked the old ones.
                let is_taken_over = work.is_outdated()
                    && if is_manual(state.line) { state.has_a_marker() } else { is_anyone_done };
                is_begun && !gives(work, state.line) && !is_taken_over
            };
            let is_left = self.lines.iter().any(is_left);
            if is_left && work.is_outdated() {
                holds.push(hold(
                    HoldKind::Resubmitted,
                    format!("the files have changed since {marker} marked them"),
                ));
            } else if is_left {
                holds.push(hold(
                    HoldKind::Unfinished,
                    format!("{marker} has begun to mark it, and has not finished"),
                ));
            }
            if work.is_done() || !is_anyone_done {
                holds.extend(misfits(work, rubric));
            }
        }
        self.holds.extend(holds);
    }
}

/// What a marker gave that the rubric, as it is now, cannot turn into points.
fn misfits(work: &Work, rubric: &Rubric) -> Vec<Hold> {
    let (marker, mut holds) = (work.marker, Vec::new());
    for (line, name) in
        work.comments().filter_map(|(_, comment)| comment.line.as_ref().zip(comment.item.as_ref()))
    {
        let item = rubric.item(line, name);
        if let Some((item, each)) = item.and_then(|item| Some((item, item.disagreement()?))) {
            let reason =
                format!("markers gave the deduction {} different points: {each}", quoted(&item.title));
            holds.push(hold(HoldKind::Disagreement, reason));
        } else if item.is_none() && rubric.line(line).is_some() {
            let reason =
                format!("{marker} applied the deduction {}, which the rubric does not have", quoted(name));
            holds.push(hold(HoldKind::Invalid, reason));
        }
    }
    for line in &rubric.lines {
        if let Some((_, typed)) =
            work.typed(&line.name).last().filter(|(_, typed)| typed.out_of != line.points)
        {
            let (name, then, now) = (quoted(&line.name), &typed.out_of, &line.points);
            holds.push(hold(
                HoldKind::Invalid,
                format!("{marker} marked {name} out of {then}, and it is now out of {now}"),
            ));
        }
    }
    holds.dedup_by(|one, other| one.reason == other.reason);
    holds
}

fn hold(kind: HoldKind, reason: String) -> Hold {
    Hold { kind, reason: escape_control(reason) }
}
