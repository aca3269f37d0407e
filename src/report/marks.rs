//! The parts of a class's report that are about marks, as opposed to scores.

use super::terminal::{PLAIN, STRONG, TextBuffer, WARY};
use crate::base::text::{abbreviate_list, pluralize};
use crate::marks::results::{Results, RosterReport, StepKind, SubmissionResult, SuiteInfo};

/// How many students' working the terminal shows.
const MOST_SHOWN: usize = 12;

/// Whether any mark is more than the score over again.
pub fn are_worked(results: &Results) -> bool {
    results.submissions.iter().any(|marked| !marked.working.is_empty())
}

/// "70/80"
pub fn figure(marked: &SubmissionResult) -> Option<String> {
    marked.mark.as_ref().map(|mark| format!("{mark}/{}", marked.out_of))
}

/// Whether the lines that a person marks are still to be added.
pub fn await_a_person(results: &Results, suite: &SuiteInfo) -> bool {
    let full = suite.full_mark();
    let mut class = results.submissions.iter().filter(|marked| marked.suite == suite.name);
    full == suite.rules.automated() || class.any(|marked| marked.out_of != full)
}

/// What the marks of the whole class leave out.
pub fn caveats(results: &Results) -> Vec<String> {
    let mut steps = results.submissions.iter().flat_map(|marked| &marked.working);
    let is_partial = steps.any(|step| step.kind == StepKind::LeftOut);
    let caveat = |suite: &SuiteInfo| {
        let (automated, full) = (suite.rules.automated(), suite.full_mark());
        format!("Each mark is the automated part only, {automated} of the {full}; --manual adds the rest.")
    };
    let suites =
        results.suites.iter().filter(|suite| is_partial && suite.rules.automated() != suite.full_mark());
    suites.map(caveat).collect()
}

/// The steps that are a student's own, such as lateness.
pub fn working(page: &mut TextBuffer, results: &Results) {
    let own: Vec<_> =
        results.submissions.iter().filter(|marked| marked.own_steps().next().is_some()).collect();
    for marked in own.iter().take(MOST_SHOWN) {
        page.paragraph(0, STRONG, &format!("{}: {}", marked.id, figure(marked).unwrap_or_default()));
        marked.working.iter().for_each(|step| _ = page.paragraph(2, PLAIN, &step.to_string()));
    }
    if own.len() > MOST_SHOWN {
        let rest = pluralize(own.len() - MOST_SHOWN, "more submission");
        page.paragraph(0, PLAIN, &format!("The working for {rest} is in summary.md and grades.csv."));
    }
    if !own.is_empty() {
        page.end();
    }
}

pub fn roll(page: &mut TextBuffer, roll: &RosterReport) {
    for (heading, who) in lists(roll) {
        page.paragraph(0, WARY.bold(), &format!("{heading} ({}):", who.len()));
        page.paragraph(2, PLAIN, &abbreviate_list(who, MOST_SHOWN));
    }
    for remark in roll.remarks.iter().take(MOST_SHOWN) {
        page.paragraph(0, WARY, remark);
    }
    if roll.remarks.len() > MOST_SHOWN {
        page.paragraph(0, WARY, &format!("{} more are in summary.md.", roll.remarks.len() - MOST_SHOWN));
    }
}

/// Those of its two lists that have anyone in them, under their headings.
pub fn lists(roll: &RosterReport) -> impl Iterator<Item = (&'static str, &[String])> {
    let lists = [
        ("In the gradebook, with no submission", &roll.without_submission[..]),
        ("Submissions on no row of the gradebook", &roll.without_student[..]),
    ];
    lists.into_iter().filter(|(_, who)| !who.is_empty())
}
