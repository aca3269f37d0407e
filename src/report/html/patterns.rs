//! What a class has in common: the cases it fails, where it first goes wrong, and its known mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{bar, name, pick, prose};
use crate::marks::results::Results;
use crate::report::terminal::sentence;
use crate::report::wording::in_words;

/// How many lines of a list show at first, and how many it may have.
const SHOWN: usize = 6;
const MOST: usize = 50;

/// The students who share something.
struct Cluster {
    rows: Vec<usize>,
    /// For each of them, the failure to open. Empty where that is their first.
    failures: Vec<usize>,
    /// What they share, to follow "students with".
    label: String,
    title: Markup,
}

pub fn most_failed(results: &Results) -> Markup {
    let mut by_case = BTreeMap::<_, (Vec<usize>, Vec<usize>)>::new();
    for (row, result) in results.submissions.iter().enumerate() {
        for case in result.failed_runs() {
            by_case.entry((&*case.id, case.hidden)).or_default().extend([(row, case.failure.unwrap_or(0))]);
        }
    }
    let clusters = by_case.into_iter().map(|((case, hidden), (rows, failures))| Cluster {
        rows,
        failures,
        label: format!("a failure in {case}"),
        title: html! { (name(case)) @if hidden { " " span.tag { "hidden" } } },
    });
    list(results, "most-failed", "Cases failed most", clusters.collect())
}

pub fn first_failures(results: &Results) -> Markup {
    let mut by_failure = BTreeMap::<_, Vec<usize>>::new();
    for (row, result) in results.submissions.iter().enumerate() {
        if let Some(cause) = result.failures.first() {
            let case = cause.ran.then_some(cause.case.as_str());
            by_failure.entry((case, cause.failure.verdict, &cause.failure.headline)).or_default().push(row);
        }
    }
    let clusters = by_failure.into_iter().map(|((case, verdict, headline), rows)| Cluster {
        rows,
        failures: Vec::new(),
        label: format!("the same first failure: {}", case.unwrap_or(headline)),
        title: html! {
            (prose(&sentence(headline)))
            small { (in_words(verdict)) @if let Some(case) = case { " in " (name(case)) } }
        },
    });
    list(results, "first-failures", "Same first failure", clusters.collect())
}

pub fn mistakes(results: &Results) -> Markup {
    let mut by_mistake = BTreeMap::<_, Vec<usize>>::new();
    for (row, result) in results.submissions.iter().enumerate() {
        for diagnosis in &result.diagnoses {
            by_mistake.entry((&diagnosis.mistake, &diagnosis.hint)).or_default().push(row);
        }
    }
    let clusters = by_mistake.into_iter().map(|((mistake, hint), rows)| Cluster {
        rows,
        failures: Vec::new(),
        label: format!("the mistake {mistake}"),
        title: html! { (name(mistake)) small { (prose(hint)) } },
    });
    list(results, "mistakes", "Known mistakes", clusters.collect())
}

/// The largest clusters first.
fn list(results: &Results, id: &str, heading: &str, mut clusters: Vec<Cluster>) -> Markup {
    clusters.sort_by_key(|cluster| Reverse(cluster.rows.len()));
    let left_out = clusters.len().saturating_sub(MOST);
    clusters.truncate(MOST);
    let (first, rest) = clusters.split_at(clusters.len().min(SHOWN));
    let line = |Cluster { rows, failures, label, title }: &Cluster| {
        let failures: Vec<String> = failures.iter().map(usize::to_string).collect();
        let share = rows.len() as f64 / results.submissions.len() as f64;
        html! { li data-failures=(failures.join(" ")) { (pick(rows, label, html! { span { (title) } (bar(share)) b { (rows.len()) } })) } }
    };
    html! {
        @if !first.is_empty() {
            section.card id=(id) {
                h2 { (heading) small { "students" } }
                ol.ranking { @for cluster in first { (line(cluster)) } }
                @if !rest.is_empty() {
                    details {
                        summary { (rest.len()) " more" }
                        ol.ranking { @for cluster in rest { (line(cluster)) } }
                        @if left_out > 0 { p.quiet { "And " (left_out) " more, none of them more common." } }
                    }
                }
            }
        }
    }
}
