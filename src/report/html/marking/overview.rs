//! The markers side by side, and the form that divides the class.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::json;

use super::context::{action, stage, title};
use crate::base::text::pluralize;
use crate::marks::Points;
use crate::marks::results::SheetLine;
use crate::records::marking::{Author, Change, MarkerName, Session, Spread, StudentView, Work, is_manual};
use crate::report::html::{name, roughly};

pub fn overview(session: &Session, hides_names: bool) -> Markup {
    let (views, division) = (session.views(), session.history.division());
    let working =
        session.history.entries.iter().filter(|entry| entry.student.is_some()).map(|entry| &entry.by);
    let markers: BTreeSet<&MarkerName> =
        working.chain(division.iter().flat_map(|division| &division.markers)).collect();
    let flagged: Vec<_> = views.iter().filter(|view| view.stage.is_flagged()).collect();
    let divisions = session.history.shared.iter().filter(|entry| matches!(entry.change, Change::Divide(_)));
    let divisions: Vec<&String> = divisions.map(|entry| &entry.id).collect();
    let named: Vec<String> = division
        .map_or(vec![&session.marker], |division| division.markers.iter().collect())
        .iter()
        .map(ToString::to_string)
        .collect();
    html! {
        @if markers.is_empty() { p.quiet { "Nobody has marked anything yet." } } @else {
            table #progress-by-marker {
                tr { th { "Marker" } td { "Finished" } td { "Mean automatic score of those" } }
                @for marker in &markers { (progress(marker, &views)) }
            }
        }
        @for (index, line) in session.rubric.lines.iter().enumerate().filter(|(_, line)| is_manual(line) && !line.points.is_zero() && !markers.is_empty()) {
            h3 { (name(&line.name)) ", out of " (line.points) }
            table.spreads {
                tr { th { "Marker" } td { "Marks" } td { "Mean" } td { "Standard deviation" } td { "Against the other marker" } td { "0 to " (line.points) } }
                @for marker in &markers { (spread(marker, index, line, &views)) }
            }
        }
        @if !flagged.is_empty() {
            h3 { "Needs a decision" }
            p.chips { @for view in flagged {
                button.small type="button" data-student=(view.handle) { bdi { (title(view, hides_names)) } " · " (stage(view.stage).1.to_lowercase()) }
            } }
        }
        h3 { "Divide the class" }
        form.row data-change=(json!({"do": "divide"})) {
            label.wide { "Markers, with commas between" input name="markers" autocomplete="off" value=(named.join(", ")); }
            label { "Mark twice" input name="twice" autocomplete="off" placeholder="10%" value=[division.map(|division| division.second.len())]; }
            label { "By gradebook column" input name="column" autocomplete="off" placeholder="evenly" value=[division.and_then(|division| division.column.as_ref())]; }
            button { "Divide" }
        }
        @if division.is_some() { p { (action("Stop dividing", &json!({"do": "remove", "replaces": divisions}))) } }
    }
}

fn progress(marker: &MarkerName, views: &[StudentView]) -> Markup {
    let is_done = |view: &&StudentView| view.assessment.work_of(marker).is_some_and(Work::is_done);
    let due = views.iter().filter(|view| view.assigned.contains(&marker) || is_done(view)).count();
    let score = |view: &StudentView| {
        let result = view.assessment.result;
        let exact = result.original_status.as_ref().map_or(&result.exact_score, |as_run| &as_run.exact_score);
        Some(roughly(&Points::from_exact(exact.as_ref()?)?))
    };
    let scores: Vec<f64> = views.iter().filter(is_done).filter_map(score).collect();
    html! { tr {
        th { (marker) }
        td { (views.iter().filter(is_done).count()) @if views.iter().any(|view| !view.assigned.is_empty()) { " of " (due) } }
        td { (figure(Spread::of(&scores).map(|spread| spread.mean))) }
    } }
}

fn spread(marker: &MarkerName, index: usize, line: &SheetLine, views: &[StudentView]) -> Markup {
    let (mut given, mut differences) = (Vec::new(), Vec::new());
    for opinions in views.iter().filter_map(|view| Some(&view.assessment.lines.get(index)?.opinions)) {
        let Some(own) = opinions.iter().find(|opinion| opinion.by == Author::Marker(marker)) else {
            continue;
        };
        given.push(roughly(&own.points));
        let others = opinions.iter().filter(|other| other.by != own.by);
        differences.extend(others.map(|other| roughly(&own.points) - roughly(&other.points)));
    }
    let (spread, most) = (Spread::of(&given), roughly(&line.points).max(0.01));
    let across = |points: f64| format!("{:.1}%", 3.0 + 94.0 * points / most);
    html! { tr {
        th { (marker) }
        td { (given.len()) }
        td { (figure(spread.as_ref().map(|spread| spread.mean))) }
        td { (figure(spread.as_ref().and_then(|spread| spread.deviation))) }
        td { @match Spread::of(&differences) {
            Some(Spread { mean, .. }) => { (format!("{mean:+.2}")) " on " (pluralize(differences.len(), "student")) }
            None => "–",
        } }
        td { svg.dots aria-hidden="true" {
            @for points in &given { circle cx=(across(*points)) cy="50%" r="4" {} }
            @if let Some(spread) = &spread { rect x=(across(spread.mean)) width="2" height="100%" {} }
        } }
    } }
}

fn figure(value: Option<f64>) -> String {
    value.map_or("–".into(), |value| format!("{value:.2}"))
}
