//! Who needs a person, and why.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::table::link;
use super::{name, prose};
use crate::marks::results::{Results, RosterReport};
use crate::report::marks::await_a_person;
use crate::report::terminal::sentence;
use crate::report::wording::{ABOUT_IDENTICAL, manual_points, status_in_words};

/// A longer list of names or reasons is folded away.
const SHOWN: usize = 8;

pub fn section(results: &Results, stems: &[String]) -> Markup {
    let mut items = unmarked(results, stems);
    let links = results.submissions.iter().zip(stems).filter(|(result, _)| result.never_ran());
    let never_ran: Vec<Markup> = links.map(|(result, stem)| link(results, result, stem)).collect();
    items.extend(results.roster.iter().flat_map(|roster| against_gradebook(results, roster, stems)));
    let why = "A file is missing or the build failed, so no case could pass.";
    items.extend(item("Never ran", why, never_ran));
    for suite in results.suites.iter().filter(|suite| suite.whole && await_a_person(results, suite)) {
        let words = format!("Not in these marks: {}.", manual_points(suite));
        if !suite.manual.is_empty() {
            items.push(line("Left to mark", html! { span { (prose(&words)) } }));
        }
    }
    let (first, rest) = items.split_at(items.len().min(SHOWN));
    html! {
        @if !items.is_empty() {
            section.card #attention {
                h2 { "Needs a person" }
                ul { @for item in first { (item) } }
                @if !rest.is_empty() {
                    details { summary { (rest.len()) " more" } ul { @for item in rest { (item) } } }
                }
            }
        }
    }
}

/// The sets of submissions whose files are the same.
pub fn identical(results: &Results, stems: &[String]) -> Markup {
    let sets = results.identical();
    let list = |sets: &[Vec<usize>]| {
        html! {
            ul { @for set in sets { li { p.names {
                @for &index in set { span { (link(results, &results.submissions[index], &stems[index])) } " " }
            } } } }
        }
    };
    let (first, rest) = sets.split_at(sets.len().min(SHOWN));
    html! {
        @if !sets.is_empty() {
            section.card #identical {
                h2 { "Identical files" }
                (list(first))
                @if !rest.is_empty() { details { summary { (rest.len()) " more" } (list(rest)) } }
                p.quiet { (prose(ABOUT_IDENTICAL)) }
            }
        }
    }
}

fn unmarked(results: &Results, stems: &[String]) -> Vec<Markup> {
    let mut by_reason = IndexMap::<_, Vec<Markup>>::new();
    for (result, stem) in results.submissions.iter().zip(stems).filter(|(result, _)| result.mark.is_none()) {
        let why =
            (status_in_words(result.status), result.reason.as_deref().unwrap_or("no reason was recorded"));
        by_reason.entry(why).or_default().push(link(results, result, stem));
    }
    by_reason.into_iter().filter_map(|((status, reason), who)| item(status, &sentence(reason), who)).collect()
}

fn against_gradebook(results: &Results, roster: &RosterReport, stems: &[String]) -> Vec<Markup> {
    let strays = results
        .submissions
        .iter()
        .zip(stems)
        .filter(|(result, _)| roster.without_student.contains(&result.id));
    let strays = strays.map(|(result, stem)| link(results, result, stem)).collect();
    let absent = roster.without_submission.iter().map(|student| name(student)).collect();
    let lists = [
        item("No student", "Handed in, but on no row of the gradebook.", strays),
        item("No submission", "In the gradebook, but nothing was handed in.", absent),
    ];
    let remarks = roster.remarks.iter().map(|remark| line("Gradebook", html! { span { (prose(remark)) } }));
    lists.into_iter().flatten().chain(remarks).collect()
}

/// One reason and those to whom it applies, unless there are none.
fn item(kind: &str, why: &str, who: Vec<Markup>) -> Option<Markup> {
    let names = html! { p.names { @for one in &who { span { (one) } " " } } };
    let content = html! {
        span { (prose(why)) }
        @if who.len() > SHOWN { details { summary { (who.len()) " students" } (names) } } @else { (names) }
    };
    (!who.is_empty()).then(|| line(kind, content))
}

fn line(kind: &str, content: Markup) -> Markup {
    html! { li { span.tag { (kind) } div { (content) } } }
}
