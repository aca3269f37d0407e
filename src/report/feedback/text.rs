//! A student's feedback as plain text, for an email or a comment box.
//!
//! It is kept short enough to be read to the end: what works, and then the costliest faults.

use super::comments::by_line;
use crate::base::text::{abbreviate_list, pluralize};
use crate::marks::results::{FailureGroup, MarkStep, SubmissionResult, SuiteInfo};
use crate::records::run::feedback_folder::SIGNATURE;
use crate::report::terminal::summary::groups;
use crate::report::terminal::{Detail, PLAIN, TextBuffer, lead, sentence};
use crate::report::wording::{
    full_groups, handed_in, partly_working, remarks_on_score, repaired, steps, without_mark,
};

/// What the file aims to stay within. The costliest fault is explained whatever that takes.
const MOST_LINES: usize = 100;
/// How many faults are sure of a few lines each, before any but the first is explained in full.
const MOST_SUMMARIES: usize = 7;
const MOST_GROUPS: usize = 12;
const MOST_DIAGNOSES: usize = 4;
const MOST_REPAIR_LINES: usize = 24;
/// For the last words, and the blank lines before them.
const CLOSING_LINES: usize = 4;

/// Whether the student has their page too, so that the text can be short and refer to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    BesidePage,
    Alone,
}

/// `public` is what [`SubmissionResult::for_student`] gives.
pub fn feedback(public: &SubmissionResult, suite: &SuiteInfo, warnings: &[String], extent: Extent) -> String {
    let mut out = TextBuffer::default();
    let who = match &public.student.name {
        Some(name) => format!("{name} ({})", public.id),
        None => public.id.clone(),
    };
    out.text(&format!("Feedback on {} for {who}", public.suite));
    let team = public.team_name().filter(|team| *team != public.id).map(|team| format!("Team: {team}"));
    for line in team.iter().chain(&handed_in(public)).chain(warnings) {
        out.text(line);
    }
    mark(out.end(), public, suite);
    for note in &public.notes {
        out.text(&format!("Note: {note}.")).end();
    }
    repairs(&mut out, public, extent);
    if public.mark.is_some() {
        what_works(&mut out, public, suite);
        losses(&mut out, public, extent);
    }
    for diagnosis in public.diagnoses.iter().take(MOST_DIAGNOSES) {
        out.text(&format!("Likely mistake: {}", diagnosis.hint));
    }
    if !public.diagnoses.is_empty() {
        out.end();
    }
    match extent {
        Extent::BesidePage => faults(&mut out, public),
        Extent::Alone => (0..public.failures.len())
            .for_each(|index| _ = out.explanation(public, index, Detail::Cropped).end()),
    }
    out.append(&by_line(&public.comments)).text(SIGNATURE).plain()
}

fn mark(out: &mut TextBuffer, public: &SubmissionResult, suite: &SuiteInfo) {
    let Some(mark) = &public.mark else {
        out.text(without_mark(public.status));
        public.reason.iter().for_each(|reason| _ = out.text(&sentence(reason)));
        out.end();
        return;
    };
    out.text(&format!("Mark: {mark} out of {}", public.out_of));
    for step in steps(public) {
        match step.reason.as_ref().filter(|reason| reason.contains('\n')) {
            Some(reason) => {
                out.indented(&MarkStep { reason: None, ..step.clone() }.to_string());
                reason.lines().for_each(|line| _ = out.paragraph(4, PLAIN, line));
            }
            None => _ = out.indented(&step.to_string()),
        }
    }
    remarks_on_score(public, suite).iter().for_each(|line| _ = out.indented(line));
    out.end();
}

fn repairs(out: &mut TextBuffer, public: &SubmissionResult, extent: Extent) {
    let mut room = if extent == Extent::Alone { usize::MAX } else { MOST_REPAIR_LINES };
    for file in &public.repairs {
        let mut shown = TextBuffer::default();
        file.diff.iter().for_each(|diff| shown.labelled_diff(diff, ["as handed in", "as marked"]));
        if file.diff.is_none() {
            out.text(&format!("{}.", repaired(file)));
        } else if shown.lines() <= room {
            room -= shown.lines();
            out.text(&format!("{}:", repaired(file))).append(&shown);
        } else {
            out.text(&format!("{}. Your feedback page shows how.", repaired(file)));
        }
    }
    if !public.repairs.is_empty() {
        out.end();
    }
}

fn what_works(out: &mut TextBuffer, public: &SubmissionResult, suite: &SuiteInfo) {
    let (full, partly) = (full_groups(public), partly_working(public, suite));
    if full.is_empty() && partly.is_empty() {
        return;
    }
    out.text("What works");
    if !full.is_empty() {
        out.indented(&format!("Full points for {}.", abbreviate_list(&full, MOST_GROUPS)));
    }
    // The more groups are short, the less is said of each.
    let each = (8 / partly.len().max(1)).clamp(1, 4);
    for (group, behaviours) in partly.iter().take(MOST_GROUPS / 2) {
        let (named, others) = behaviours.split_at(each.min(behaviours.len()));
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        out.indented(&format!("In {}: {}{more}.", group.name, named.join(". ")));
    }
    out.end();
}

fn losses(out: &mut TextBuffer, public: &SubmissionResult, extent: Extent) {
    let short: Vec<_> = public.groups.iter().filter(|group| *group.awarded() < group.max).collect();
    if short.is_empty() || (public.never_ran() && public.passed() == 0) {
        return;
    }
    out.text("Where points were lost");
    let most = if extent == Extent::Alone { short.len() } else { MOST_GROUPS };
    groups(out, short.iter().copied().take(most));
    if let rest @ 1.. = short.len().saturating_sub(most) {
        out.indented(&format!("Your feedback page lists {}.", pluralize(rest, "more group"))).end();
    }
}

/// The failures are in order of cost.
fn faults(out: &mut TextBuffer, public: &SubmissionResult) {
    let is_free = |cause: &FailureGroup| {
        !public.max.is_zero() && cause.cost.as_ref().is_some_and(|cost| cost.is_zero())
    };
    let mut listed: Vec<usize> = (0..public.failures.len()).collect();
    if !public.failures.iter().all(is_free) {
        listed.retain(|&index| !is_free(&public.failures[index]));
    }
    let mut shown: Vec<TextBuffer> =
        listed.iter().take(MOST_SUMMARIES).map(|&index| summary(public, index)).collect();
    let lines =
        |shown: &[TextBuffer]| out.lines() + shown.iter().map(|fault| fault.lines() + 1).sum::<usize>();
    let fits = |shown: &[TextBuffer]| lines(shown) + CLOSING_LINES <= MOST_LINES;
    for (place, &index) in listed.iter().enumerate().take(MOST_SUMMARIES) {
        let mut in_full = TextBuffer::default();
        in_full.explanation(public, index, Detail::Cropped);
        let summary = std::mem::replace(&mut shown[place], in_full);
        if place > 0 && !fits(&shown) {
            shown[place] = summary;
            break;
        }
    }
    while shown.len() > 3 && !fits(&shown) {
        shown.pop();
    }
    shown.iter().for_each(|fault| _ = out.append(fault).end());
    let left_out = public.failures.len() - shown.len();
    if left_out > 0 {
        let all_free = if listed.len() == shown.len() { ", which cost nothing" } else { "" };
        let more = pluralize(left_out, "more failure");
        out.text(&format!("Your feedback page shows each of these in full, and {more}{all_free}.")).end();
    } else if shown.len() > 1 {
        out.text("Your feedback page shows each of these in full.").end();
    }
}

fn summary(public: &SubmissionResult, index: usize) -> TextBuffer {
    let (cause, mut out) = (&public.failures[index], TextBuffer::default());
    out.failure_heading(public, index);
    out.indented(&lead(&cause.failure));
    cause.hint.iter().for_each(|hint| _ = out.indented(&format!("Hint: {hint}")));
    out
}
