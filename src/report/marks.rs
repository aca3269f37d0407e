//! The parts of a class's report that are about marks, as opposed to scores.

use super::terminal::{TextBuffer, WARY};
use crate::base::text::{abbreviate_list, pluralize};
use crate::marks::results::{Results, RosterReport, StepKind, SubmissionResult, SuiteInfo};

/// How many students' breakdowns the terminal shows.
const MOST_SHOWN: usize = 12;

/// Whether any mark was reached by further steps from its score.
pub fn has_breakdowns(results: &Results) -> bool {
    results.submissions.iter().any(|result| !result.breakdown.is_empty())
}

/// What each entry of [`Results::by_student`] is.
pub fn entry_noun(results: &Results) -> &'static str {
    if results.submissions.iter().any(|result| result.team.is_some()) { "student" } else { "submission" }
}

/// "70/80"
pub fn figure(result: &SubmissionResult) -> Option<String> {
    result.mark.as_ref().map(|mark| format!("{mark}/{}", result.out_of))
}

/// Whether the lines that a person marks are still to be added.
pub fn await_a_person(results: &Results, suite: &SuiteInfo) -> bool {
    let full = suite.full_mark();
    let mut class = results.submissions.iter().filter(|result| result.suite == suite.name);
    full == suite.rules.automated() || class.any(|result| result.out_of != full)
}

/// What the marks of the whole class leave out.
pub fn caveats(results: &Results) -> Vec<String> {
    let mut steps = results.submissions.iter().flat_map(|result| &result.breakdown);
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
pub fn breakdown(out: &mut TextBuffer, results: &Results) {
    let own: Vec<_> =
        results.submissions.iter().filter(|result| result.own_steps().next().is_some()).collect();
    for result in own.iter().take(MOST_SHOWN) {
        out.heading(&format!("{}: {}", result.id, figure(result).unwrap_or_default()));
        result.breakdown.iter().for_each(|step| _ = out.indented(&step.to_string()));
    }
    if own.len() > MOST_SHOWN {
        let rest = pluralize(own.len() - MOST_SHOWN, "more submission");
        out.text(&format!("The steps from score to mark for {rest} are in summary.md and grades.csv."));
    }
    if !own.is_empty() {
        out.end();
    }
}

pub fn roster(out: &mut TextBuffer, roster: &RosterReport) {
    for (heading, who) in lists(roster) {
        out.paragraph(0, WARY.bold(), &format!("{heading} ({}):", who.len()));
        out.indented(&abbreviate_list(who, MOST_SHOWN));
    }
    for remark in roster.remarks.iter().take(MOST_SHOWN) {
        out.paragraph(0, WARY, remark);
    }
    if roster.remarks.len() > MOST_SHOWN {
        out.paragraph(0, WARY, &format!("{} more are in summary.md.", roster.remarks.len() - MOST_SHOWN));
    }
}

/// Those of its two lists that have anyone in them, under their headings.
pub fn lists(roster: &RosterReport) -> impl Iterator<Item = (&'static str, &[String])> {
    let lists = [
        ("In the gradebook, with no submission", &roster.without_submission[..]),
        ("Submissions on no row of the gradebook", &roster.without_student[..]),
    ];
    lists.into_iter().filter(|(_, who)| !who.is_empty())
}
