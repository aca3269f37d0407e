//! Turning scores into marks, with the markers' work beside the sheets.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use super::assessment::{Assessment, Assessor, Author};
use super::entry::{Change, Entry};
use super::files::{self, FOLDER, MarkerFiles};
use super::history::History;
use super::rubric::{Rubric, is_manual};
use crate::base::grouping::group_by;
use crate::base::input_error::InputError;
use crate::base::text::{pluralize, quoted_list};
use crate::marks::results::{Awarded, Decisions, Results};
use crate::marks::{Action, Adjustment, Amount};

impl History {
    /// Reads the markers' files of these folders of reports.
    pub fn read(folders: &[&Path]) -> Result<Self, InputError> {
        let files = MarkerFiles::read(folders);
        files.problem().cloned().map_or_else(|| Ok(Self::of(&files)), Err)
    }

    /// Refuses to go back on marks that were made from more of a marker's work than there is now.
    /// `applied` is the `marking` of the results in `folder`.
    pub fn refuse_to_lose(&self, applied: &BTreeMap<String, usize>, folder: &Path) -> Result<(), InputError> {
        let counts = self.counts();
        let now = |marker: &String| counts.get(marker).copied().unwrap_or(0);
        let Some((marker, &then)) = applied.iter().find(|(marker, then)| now(marker) < **then) else {
            return Ok(());
        };
        let (then, now) = (pluralize(then, "change"), now(marker));
        let cause = format!(
            "the marks were made from {then} by {marker}, and this has {now}; bring back that marker's file"
        );
        Err(InputError::new(&folder.join(FOLDER), cause))
    }

    /// Adds to the files in `reports` whatever they lack, so that it can be marked from by itself.
    pub fn copy_to(&self, reports: &Path) -> io::Result<()> {
        let there = MarkerFiles::read(&[reports]);
        let there: HashSet<&String> = there.entries().map(|entry| &entry.id).collect();
        let lacking = self.entries.iter().filter(|entry| !there.contains(&entry.id));
        let by_marker = group_by(lacking.map(|entry| &**entry), |entry| entry.by.clone());
        by_marker.into_iter().try_for_each(|(marker, entries)| files::append(reports, &marker, &entries))
    }

    /// Gives every submission its mark. Returns remarks for staff.
    pub fn finalize(&self, results: &mut Results, sheets: &Decisions) -> Vec<String> {
        results.marking = self.counts();
        results.submissions.iter_mut().for_each(|result| result.comments.clear());
        let Some(suite) = results.suites.first().filter(|_| !self.entries.is_empty()) else {
            results.finalize(sheets);
            return Vec::new();
        };
        let rubric = Rubric::new(suite, self);
        let assessor = Assessor { history: self, rubric: &rubric, suite, sheets };
        let (mut decisions, mut comments, mut awaited) = (assessor.decisions(), BTreeMap::new(), Vec::new());
        for result in &results.submissions {
            if assessor.team_of(result).is_some_and(|team| team.submissions.first() != Some(&result.id)) {
                continue;
            }
            let assessment = assessor.assess(result, None);
            let markers = self.division().map_or(Vec::new(), |division| division.markers_of(&result.id));
            let done =
                markers.iter().filter(|marker| assessment.work_of(marker).is_some_and(|work| work.is_done()));
            if (1..markers.len()).contains(&done.count()) {
                awaited.push(result.id.clone());
            }
            assessor.enter(&assessment, &mut decisions);
            comments.insert(result.id.clone(), assessor.comments(&assessment));
        }
        let class: HashSet<&String> = results.submissions.iter().map(|result| &result.id).collect();
        let mut strays: Vec<_> = self.about_anyone().filter_map(|entry| entry.student.as_ref()).collect();
        strays.retain(|id| !class.contains(*id));
        strays.sort();
        strays.dedup();
        results.finalize(&decisions);
        for result in &mut results.submissions {
            result.comments = comments.remove(&result.id).unwrap_or_default();
        }
        let mut remarks = Vec::new();
        if !awaited.is_empty() {
            let who = quoted_list(awaited, 10);
            remarks.push(format!(
                "These are to be marked twice, and have only one marker's marks so far: {who}."
            ));
        }
        if !strays.is_empty() {
            remarks.push(format!(
                "Markers have worked on {}, and the class has no such submission.",
                quoted_list(strays, 10)
            ));
        }
        remarks
    }
}

impl Assessor<'_> {
    /// The sheets' decisions, ready for the markers' values. Once anyone has begun on the `manual` lines,
    /// the whole class is marked out of the full mark, as it is with `--manual`.
    pub fn decisions(self) -> Decisions {
        let mut decisions = self.sheets.clone();
        if self.history.about_anyone().any(|entry| self.needs_the_full_mark(entry)) {
            decisions.manual.get_or_insert_default();
            decisions.leaves_out_manual_lines = false;
        }
        decisions
    }

    fn needs_the_full_mark(self, entry: &Entry) -> bool {
        match &entry.change {
            Change::Done { lines } => !lines.is_empty(),
            Change::Comment(comment) => comment.item.is_some(),
            Change::Points(typed) => self.rubric.line(&typed.line).is_some_and(is_manual),
            Change::Adjust(adjust) => adjust.parse(self.suite).is_ok_and(|made| {
                made.sets_total()
                    && matches!(&made.action, Action::Set(Amount::Points(total)) if *total > self.suite.rules.automated())
            }),
            _ => false,
        }
    }

    /// Puts one submission's values, adjustments and holds in `decisions`.
    pub fn enter(self, assessment: &Assessment, decisions: &mut Decisions) {
        let id = &assessment.result.id;
        for state in &assessment.lines {
            let Some(settled) = &state.settled else { continue };
            let comment = self.explain(assessment, state);
            if is_manual(state.line) && state.line.points.is_zero() && comment.is_none() {
                continue;
            }
            // The sheet's value may be a share of a whole line, and is there already.
            if settled.by == Author::Sheet && comment.is_none() {
                continue;
            }
            decisions.leaves_out_manual_lines |= decisions.manual.is_none();
            let own = decisions.manual.get_or_insert_default().entry(id.clone()).or_default();
            own.insert(state.line.name.clone(), Awarded { points: settled.points.clone(), comment });
        }
        decisions.adjustments.insert(id.clone(), assessment.counted_adjustments().cloned().collect());
        let mut holds: Vec<String> = assessment.holds.iter().map(|hold| hold.reason.clone()).collect();
        let needs_lines = decisions.has_manual_lines();
        if holds.is_empty()
            && needs_lines
            && !assessment.awaits_review()
            && !assessment.counted_adjustments().any(Adjustment::sets_total)
        {
            holds.extend(assessment.what_is_lacking());
        }
        if !holds.is_empty() {
            decisions.holds.insert(id.clone(), holds.join("; and "));
        }
    }
}
