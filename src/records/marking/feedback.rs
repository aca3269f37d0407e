//! The words that a student gets from the markers. Private notes, and deductions that do not count, are left out.

use super::assessment::{Assessment, Assessor, Author, LineState, Opinion};
use super::entry::{Comment, Entry};
use super::rubric::{Item, is_manual};
use super::work::Work;
use crate::base::text::escape_control;
use crate::marks::results::{AppliedDeduction, CommentPlace, MarkerComment};
use crate::records::sources::{Sources, store};

impl Assessor<'_> {
    /// What follows a line's points in the working of the mark.
    pub(super) fn explain(self, assessment: &Assessment, state: &LineState) -> Option<String> {
        let (name, settled) = (&state.line.name, state.settled.as_ref()?);
        let mut words = Vec::new();
        if let Author::Marker(marker) = settled.by
            && is_manual(state.line)
        {
            let work = assessment.work_of(marker)?;
            let deductions = work.deductions(name, self.rubric);
            words.extend(deductions.iter().map(|item| match item.points.is_zero() {
                true => item.title.clone(),
                false => format!("-{} {}", item.points, item.title),
            }));
            // Otherwise the deductions would not add up to the mark.
            let plain = &state.line.points - &work.deducted(name, self.rubric);
            if !deductions.is_empty() && settled.points != plain {
                let (sign, size) = match settled.points > plain {
                    true => ('+', &settled.points - &plain),
                    false => ('-', &plain - &settled.points),
                };
                words.push(format!("{sign}{size} for the work as a whole"));
            }
        }
        let from_sheet =
            self.sheets.manual.as_ref().and_then(|sheet| sheet.get(&assessment.result.id)?.get(name));
        words.extend(
            from_sheet.filter(|row| row.points == settled.points).and_then(|row| row.comment.clone()),
        );
        for work in &assessment.work {
            let is_own = |opinion: &&Opinion| opinion.by == Author::Marker(work.marker);
            let is_overruled =
                state.opinions.iter().find(is_own).is_some_and(|own| own.points != settled.points);
            if !work.is_outdated() && (!is_overruled || settled.by == Author::Decision) {
                let own =
                    work.comments().filter(|(_, comment)| is_on_rubric_line(comment) && !comment.private);
                words.extend(
                    own.filter(|(_, comment)| comment.line.as_ref() == Some(name))
                        .map(|(_, comment)| comment.text.clone()),
                );
            }
        }
        (!words.is_empty()).then(|| words.join("\n"))
    }

    /// Those on the whole submission, and then the rest by file and line.
    pub(super) fn comments(self, assessment: &Assessment) -> Vec<MarkerComment> {
        let is_anyone_done = assessment.work.iter().any(Work::is_done);
        // What was left unfinished on earlier files gives way to the work of whoever marked the new ones.
        let standing = assessment.work.iter().filter(|work| !(is_anyone_done && work.is_outdated()));
        let all: Vec<(&Work, &Entry, &Comment)> = standing
            .flat_map(|work| work.comments().map(move |(entry, comment)| (work, entry, comment)))
            .collect();
        let has_places = all.iter().any(|(.., comment)| comment.place.is_some());
        let sources = has_places.then(|| store::load(assessment.result)).flatten();
        let mut comments = Vec::new();
        for (work, entry, comment) in all {
            let item = self.counted_item(assessment, work, comment);
            let is_explained = is_on_rubric_line(comment)
                && assessment
                    .lines
                    .iter()
                    .any(|state| comment.line.as_ref() == Some(&state.line.name) && state.settled.is_some());
            let text = if comment.private || is_explained { "" } else { &comment.text };
            if item.is_none() && text.is_empty() {
                continue;
            }
            let deduction = item.map(|item| AppliedDeduction {
                rubric_line: item.line.clone(),
                title: self.for_student(&item.title),
                description: item.description.as_deref().map(|text| self.for_student(text)),
                points: item.points.clone(),
                repeated: false,
            });
            let is_same_text = work.is_current(entry) && assessment.result.repairs.is_empty();
            let place = place_of(comment, sources.as_ref(), is_same_text);
            comments.push((item, MarkerComment { place, deduction, text: self.for_student(text) }));
        }
        comments.sort_by_cached_key(|(_, comment)| {
            comment.place.as_ref().map(|place| (place.outdated, place.file.clone(), place.line))
        });
        let mut seen = Vec::new();
        for (item, comment) in &mut comments {
            let (Some(item), Some(deduction)) = (item, &mut comment.deduction) else { continue };
            deduction.repeated = seen.contains(&(&item.line, &item.name));
            seen.push((&item.line, &item.name));
        }
        comments.into_iter().map(|(_, comment)| comment).collect()
    }

    /// The deduction that a comment applies, if its marker's mark for that line is the one that counts.
    fn counted_item(&self, assessment: &Assessment, work: &Work, comment: &Comment) -> Option<&Item> {
        let item = self.rubric.item(comment.line.as_ref()?, comment.item.as_ref()?)?;
        let state = assessment.lines.iter().find(|state| state.line.name == item.line)?;
        (state.settled.as_ref()?.by == Author::Marker(work.marker)).then_some(item)
    }

    fn for_student(self, text: &str) -> String {
        let text = self.suite.rules.redact_hidden_names(text).replace('\t', "    ");
        // Some keyboards type no-break spaces, which would be spelt out.
        let text = text.replace(['\u{a0}', '\u{202f}'], " ");
        text.lines().map(escape_control).collect::<Vec<_>>().join("\n")
    }
}

/// Whether it gives the reason for the mark of a line of the rubric, and is about no line of the code.
pub fn is_on_rubric_line(comment: &Comment) -> bool {
    comment.line.is_some() && comment.item.is_none() && comment.place.is_none()
}

/// Without the text to look in, a place is trusted only if that text cannot have changed.
fn place_of(comment: &Comment, sources: Option<&Sources>, is_same_text: bool) -> Option<CommentPlace> {
    let place = comment.place.as_ref()?;
    let line = match sources {
        Some(sources) => place.find(sources).map(|(_, line)| line),
        None => is_same_text.then_some(place.line),
    };
    let (file, code) = (escape_control(&place.file), escape_control(&place.code));
    Some(CommentPlace { file, line: line.unwrap_or(place.line), code, outdated: line.is_none() })
}
