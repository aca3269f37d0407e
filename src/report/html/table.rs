//! The heat map of students by groups, which `table.js` sorts and searches.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::student_page::share;
use super::{name, pick};
use crate::base::text::escape_control;
use crate::marks::GroupScore;
use crate::marks::results::{Results, SubmissionResult};
use crate::report::wording::{status_in_words, tags};

/// The rows that show until more are asked for. Laying out a whole large class would slow every sort.
const PAGE: usize = 100;
/// Where a suite has more groups than this, the map has those that the class did worst in.
const MOST_GROUPS: usize = 40;
const SHADES: [&str; 5] = ["all", "75% or more", "50% or more", "some", "none"];

pub fn section(results: &Results, stems: &[String]) -> Markup {
    let (groups, left_out) = columns(results);
    let has_names = results.submissions.iter().any(|result| result.student.name.is_some());
    let out_of = results.submissions.first().map(|first| &first.out_of);
    let out_of = out_of.filter(|&most| results.submissions.iter().all(|result| result.out_of == *most));
    let mut by_tag = IndexMap::<&str, Vec<usize>>::new();
    for (row, result) in results.submissions.iter().enumerate() {
        tags(result).into_iter().for_each(|tag| by_tag.entry(tag).or_default().push(row));
    }
    by_tag.sort_keys();
    let heading = |label: Markup| html! { th scope="col" { button type="button" { (label) } } };
    html! {
        section.card #students {
            h2 { "Students" }
            .tools {
                input #search type="search" placeholder="Search ids, names and notes  ( / )" aria-label="Search the students"
                    aria-keyshortcuts="/" autocomplete="off" spellcheck="false";
                @for (tag, rows) in &by_tag {
                    (pick(rows, format_args!("the tag {tag}"), html! { span.tag { (tag) " " (rows.len()) } }))
                }
                span #count role="status" {}
                button #clear type="button" hidden { "Show everyone" }
                p.key {
                    "Points earned:"
                    @for (shade, label) in SHADES.iter().enumerate() { " " span { i class={ "h" (shade) } {} (label) } }
                    @if by_tag.contains_key("adjusted") { " " span { "* adjusted" } }
                }
            }
            .scroll {
                table #table data-page=(PAGE) {
                    thead { tr {
                        (heading(html! { "Student" }))
                        @if has_names { (heading(html! { "Name" })) }
                        (heading(html! { "Mark" @if let Some(out_of) = out_of { small { "of " (out_of) } } }))
                        (heading(html! { "Cases" small { "earned" } }))
                        @for group in &groups {
                            (heading(html! {
                                (name(&group.name))
                                small { @if group.max.is_zero() { "cases" } @else if group.bonus { "bonus " (group.max) } @else { "of " (group.max) } }
                            }))
                        }
                    } }
                    tbody {
                        @for (index, (result, stem)) in results.submissions.iter().zip(stems).enumerate() {
                            tr hidden[index >= PAGE] data-words=(words(result)) {
                                (cells(result, link(results, result, stem), has_names, &groups))
                            }
                            "\n"
                        }
                    }
                }
            }
            button #more type="button" hidden {}
            @if left_out > 0 { p.quiet { "The " (left_out) " groups that the class did best in are left out." } }
        }
    }
}

/// A link to a submission's sheet.
pub fn link(results: &Results, result: &SubmissionResult, stem: &str) -> Markup {
    html! {
        a href={ "#student/" (stem) } {
            (name(&result.id))
            @if results.suites.len() > 1 { " on " (name(&result.suite)) }
        }
    }
}

/// One score from each group that gets a column, and how many groups get none.
fn columns(results: &Results) -> (Vec<&GroupScore>, usize) {
    let mut lost = IndexMap::<&str, (&GroupScore, f64)>::new();
    for group in results.submissions.iter().flat_map(|result| &result.groups) {
        lost.entry(&group.name).or_insert((group, 0.0)).1 += 1.0 - share(group);
    }
    let mut groups: Vec<_> = lost.into_values().enumerate().collect();
    let left_out = groups.len().saturating_sub(MOST_GROUPS);
    groups.sort_by(|(_, (_, one)), (_, (_, other))| other.total_cmp(one));
    groups.truncate(MOST_GROUPS);
    groups.sort_by_key(|(place, _)| *place);
    (groups.into_iter().map(|(_, (group, _))| group).collect(), left_out)
}

/// What a search looks through.
fn words(result: &SubmissionResult) -> String {
    let SubmissionResult { id, student, reason, notes, diagnoses, .. } = result;
    let words = [id].into_iter().chain(&student.name).chain(&student.other_ids).chain(reason).chain(notes);
    let words = words.chain(diagnoses.iter().map(|diagnosis| &diagnosis.mistake)).map(String::as_str);
    let status = result.mark.is_none().then(|| status_in_words(result.status));
    escape_control(
        words.chain(result.team_name()).chain(status).chain(tags(result)).collect::<Vec<_>>().join(" "),
    )
}

fn cells(result: &SubmissionResult, link: Markup, has_names: bool, groups: &[&GroupScore]) -> Markup {
    html! {
        th scope="row" { (link) @if let Some(team) = result.team_name() { small { (name(team)) } } @if !tags(result).is_empty() { small { (tags(result).join(", ")) } } }
        @if has_names { td.name { (name(result.student.name.as_deref().unwrap_or_default())) } }
        td.mark { @match &result.mark { Some(mark) => (mark), None => span.tag { (status_in_words(result.status)) } } }
        td { @if result.mark.is_some() { (result.counts()) } }
        @for column in groups {
            @match result.groups.iter().find(|group| group.name == column.name) {
                Some(group) => td class={ "h" (shade(share(group))) } {
                    @if group.max.is_zero() { (group.earned) "/" (group.cases) } @else { (group.awarded()) }
                    @if group.adjusted.is_some() { abbr title={ "Adjusted from " (group.score) } { "*" } }
                },
                None => td {},
            }
        }
    }
}

/// An index into [`SHADES`].
fn shade(share: f64) -> usize {
    [share < 1.0, share < 0.75, share < 0.5, share <= 0.0].into_iter().filter(|&below| below).count()
}
