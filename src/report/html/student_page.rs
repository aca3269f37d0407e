//! One submission's result. Staff see it in `index.html`, and the student sees their part in `feedback/`.

use maud::{Markup, html};

use super::code::comments;
use super::document::{FEEDBACK, banners};
use super::evidence::{Viewer, explanation, screenshots, unified};
use super::{bar, name, prose, roughly};
use crate::base::text::{abbreviate_list, escape_control, pluralize};
use crate::marks::GroupScore;
use crate::marks::results::{FailureGroup, LineFinding, SubmissionResult, SuiteInfo};
use crate::report::terminal::{lead, sentence};
use crate::report::wording::{
    behaviour, cost, full_groups, handed_in, in_words, partly_working, remarks_on_score, repaired, steps,
    without_mark,
};
use crate::source::FindingKind;

/// How many cases are named as failing in the same way.
const MOST_NAMED: usize = 12;

/// `public` is what [`SubmissionResult::for_student`] gives.
pub fn feedback_page(public: &SubmissionResult, suite: &SuiteInfo, warnings: &[String]) -> String {
    let page = html! {
        (FEEDBACK.opening(&format!("{}: feedback on {}", public.id, public.suite)))
        (banners(warnings))
        main { (article(public, suite, Viewer::Student, &mut |cause| explanation(public, cause, &suite.replays, Viewer::Student))) }
        (FEEDBACK.closing())
    };
    page.into_string()
}

/// `explain` gives the body of a failure.
pub fn article(
    result: &SubmissionResult,
    suite: &SuiteInfo,
    viewer: Viewer,
    explain: &mut dyn FnMut(&FailureGroup) -> Markup,
) -> Markup {
    html! {
        article.sheet data-game=[suite.game.as_ref().map(escape_control)] {
            (heading(result))
            @if result.mark.is_none() {
                p.banner { b { (without_mark(result.status)) } @if let Some(reason) = &result.reason {
                    " " (prose(&sentence(reason)))
                } }
            }
            .columns {
                .stack { (breakdown(result, suite)) (what_works(result, suite)) (diagnoses(result)) (notes(result)) (groups(result, suite)) }
                @if !result.failures.is_empty() {
                    section.failures {
                        h2.unseen { "What went wrong" }
                        @for (index, cause) in result.failures.iter().enumerate() {
                            (failure(result, index, explain(cause)))
                        }
                    }
                }
            }
            (comments(result, viewer == Viewer::Student))
            (for_manual_lines(result, suite))
            (evidence_in_code(result, suite))
            (repairs(result))
        }
    }
}

fn what_works(result: &SubmissionResult, suite: &SuiteInfo) -> Markup {
    let (full, partly) = (full_groups(result), partly_working(result, suite));
    html! {
        @if !full.is_empty() || !partly.is_empty() {
            section.card {
                h2 { "What works" }
                @if !full.is_empty() { p { "Full points for " (escape_control(abbreviate_list(&full, MOST_NAMED))) "." } }
                @for (group, behaviours) in partly {
                    p.quiet { "In " (name(&group.name)) ": " (prose(&behaviours.join(". "))) "." }
                }
            }
        }
    }
}

/// A student's copy of a result has none of these.
fn for_manual_lines(result: &SubmissionResult, suite: &SuiteInfo) -> Markup {
    html! {
        @for line in &suite.manual {
            @let pictures = || result.for_manual_lines.iter().filter(|(own, _)| *own == line.name);
            @let findings = || result.findings.iter().filter(|found| found.group == line.name);
            @if pictures().next().is_some() || findings().next().is_some() {
                section.card.to-mark {
                    h2 { span { "For a person to mark: " (name(&line.name)) } }
                    @if let Some(description) = &line.description { p { (prose(description)) } }
                    (screenshots(pictures().map(|(_, picture)| picture), Viewer::Staff))
                    @for found in findings() { (quoted_finding(found)) }
                }
            }
        }
    }
}

/// What source rules found that costs nothing. A student's copy of a result has none of it.
fn evidence_in_code(result: &SubmissionResult, suite: &SuiteInfo) -> Markup {
    let is_shown = |found: &&LineFinding| {
        found.finding.kind == FindingKind::Evidence
            && suite.manual.iter().all(|line| line.name != found.group)
    };
    let shown = Vec::from_iter(result.findings.iter().filter(is_shown));
    html! {
        @for group in shown.chunk_by(|one, next| one.group == next.group) {
            section.card.to-mark {
                h2 { span { "For staff, at no cost: " (name(&group[0].group)) } }
                @for found in group { (quoted_finding(found)) }
            }
        }
    }
}

fn quoted_finding(LineFinding { finding, .. }: &LineFinding) -> Markup {
    html! {
        figure.quote {
            figcaption { (prose(&sentence(&finding.sentence))) }
            @if let Some(place) = finding.place() {
                pre { (escape_control(place)) @if let Some(code) = &finding.code { ": " (escape_control(code)) } }
            }
        }
    }
}

fn repairs(result: &SubmissionResult) -> Markup {
    html! {
        @if !result.repairs.is_empty() {
            section.card.repairs {
                h2 { "What staff repaired" }
                @for file in &result.repairs {
                    p { (prose(&repaired(file))) "." }
                    @if let Some(diff) = &file.diff { (unified(diff, ["as handed in", "as marked"], "the file")) }
                }
            }
        }
    }
}

fn heading(result: &SubmissionResult) -> Markup {
    let student = &result.student;
    html! {
        header.top {
            div {
                p.over { (name(&result.suite)) }
                h1 tabindex="-1" { (name(student.name.as_ref().unwrap_or(&result.id))) }
                p.facts {
                    @if student.name.is_some() { span { (name(&result.id)) } " " }
                    @for id in &student.other_ids { span { (name(id)) } " " }
                    @if let Some(team) = result.team_name() { span { "Team: " (name(team)) } " " }
                    @if let Some(when) = handed_in(result) { span { (escape_control(when)) } }
                }
            }
            @if let Some(mark) = &result.mark { p.mark { b { (mark) } " / " (result.out_of) } }
        }
    }
}

fn breakdown(result: &SubmissionResult, suite: &SuiteInfo) -> Markup {
    let Some(mark) = &result.mark else { return html! {} };
    html! {
        section.card {
            h2 { "How the mark was reached" }
            table.working {
                @for step in steps(result) {
                    tr {
                        th scope="row" { (prose(&step.what)) @if let Some(reason) = &step.reason { q { @for (index, line) in reason.lines().enumerate() { @if index > 0 { br; } (name(line)) } } } }
                        td { (step.total) }
                    }
                }
                tr.total { th scope="row" { "Mark, out of " (result.out_of) } td { (mark) } }
            }
            @for remark in remarks_on_score(result, suite) { p.quiet { (prose(&remark)) } }
        }
    }
}

fn groups(result: &SubmissionResult, suite: &SuiteInfo) -> Markup {
    html! {
        @if !result.groups.is_empty() {
            section.card {
                h2 { "Points by group" }
                table.groups {
                    tr { th scope="col" { "Group" } td {} th scope="col" { "Cases" } th scope="col" { "Points" } }
                    @for group in &result.groups {
                        @let share = share(group);
                        tr.short[share < 1.0] {
                            th scope="row" { (name(&group.name)) @if group.bonus { " " small { "bonus" } } @if group.adjusted.is_some() { " " small { "adjusted from " (group.score) } } }
                            td { (bar(share)) }
                            td { (group.earned) "/" (group.cases) }
                            td { (group.awarded()) "/" (group.max) }
                        }
                        @for score in group.behaviours.iter().filter(|score| score.score < score.max) {
                            tr.behaviour {
                                th scope="row" colspan="3" {
                                    (prose(behaviour(suite, group, score)))
                                    @if score.untried { " " small { "(could not be tried)" } }
                                }
                                td { (score.score) "/" (score.max) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// How much of a group was earned, from 0 to 1. One that is worth nothing goes by its cases.
pub fn share(group: &GroupScore) -> f64 {
    match group {
        _ if group.max.is_zero() => group.earned as f64 / group.cases.max(1) as f64,
        _ if *group.awarded() >= group.max => 1.0,
        _ => (roughly(group.awarded()) / roughly(&group.max).max(0.01)).min(0.99),
    }
}

fn diagnoses(result: &SubmissionResult) -> Markup {
    html! {
        @if !result.diagnoses.is_empty() {
            section.card {
                h2 { "Likely mistakes" }
                @for diagnosis in &result.diagnoses {
                    p.hint {
                        (prose(&diagnosis.hint))
                        small {
                            "This would explain " (pluralize(diagnosis.cases.len(), "case")) ": "
                            (escape_control(abbreviate_list(&diagnosis.cases, 3))) "."
                        }
                    }
                }
            }
        }
    }
}

fn notes(result: &SubmissionResult) -> Markup {
    html! {
        @if !result.notes.is_empty() {
            section.card {
                h2 { "Notes" }
                ul { @for note in &result.notes { li { (prose(&sentence(note))) } } }
            }
        }
    }
}

fn failure(result: &SubmissionResult, index: usize, body: Markup) -> Markup {
    let cause = &result.failures[index];
    let others = result.other_cases(index);
    html! {
        details.failure open[index == 0] data-failure=(index) {
            summary {
                span.headline { (prose(&lead(&cause.failure))) }
                span.facts {
                    span.tag { (in_words(cause.failure.verdict)) } " "
                    @if let Some(cost) = cost(cause) { span.tag { (cost) } " " }
                    @if cause.ran {
                        @if cause.hidden { span.tag { "hidden" } " " }
                        span { (name(&cause.case)) @if !others.is_empty() { " and " (others.len()) " more" } }
                    }
                }
            }
            .body {
                (body)
                @if cause.ran && !others.is_empty() {
                    p.quiet {
                        "It fails in the same way in " (pluralize(others.len(), "other case")) ": "
                        (escape_control(abbreviate_list(&others, MOST_NAMED))) "."
                    }
                }
            }
        }
    }
}
