//! What `check` and `grade` print when they finish.

use std::path::Path;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{BAD, COLUMNS, FAINT, GOOD, PLAIN, STRONG, TextBuffer, WARY, padded, sentence};
use crate::base::text::{abbreviate_list, clip, pluralize};
use crate::marks::results::{HiddenTally, Results, Status, SubmissionResult, SuiteInfo};
use crate::marks::{GroupScore, Points};
use crate::report::marks;
use crate::report::wording::{ABOUT_IDENTICAL, bad_endings, caps, counted, manual_points};

const MOST_MISTAKES: usize = 5;
const MOST_IDENTICAL: usize = 5;

/// One submission: its first `in_full` failures explained, a line for each other, and its score.
pub fn submission(
    result: &SubmissionResult,
    suite: &SuiteInfo,
    in_full: usize,
    program: &Path,
) -> TextBuffer {
    let mut out = TextBuffer::default();
    for index in 0..result.failures.len().min(in_full) {
        out.cause(result, index, program).end();
    }
    if let Some(rest) = result.failures.get(in_full..).filter(|rest| !rest.is_empty()) {
        let more = pluralize(rest.len(), "more failure");
        out.heading(&format!("{more} (`--explain all` shows each in full):"));
        for (index, cause) in (in_full..).zip(rest) {
            let others = result.other_cases(index).len();
            let more = if others > 0 { format!(" and {others} more") } else { String::new() };
            out.paragraph(2, BAD, &format!("{}{more} ({})", cause.case, cause.failure.verdict));
            out.paragraph(4, PLAIN, &cause.failure.headline);
        }
        out.end();
    }
    remarks(&mut out, result);
    if !suite.groups.is_empty() && result.score.is_some() {
        groups(&mut out, &result.groups);
        bad_endings(result, suite).into_iter().chain(caps(result)).for_each(|words| _ = out.text(&words));
    }
    manual_lines(&mut out, suite);
    if let Some(hidden) = result.hidden.as_ref().filter(|_| result.score.is_some()) {
        let HiddenTally { cases, passed, score, max } = hidden;
        let cases = pluralize(*cases, "hidden case");
        out.text(&format!("{passed} of {cases} passed, for {score} of their {max} points."));
    }
    let failed_for_nothing =
        result.cases.iter().filter(|case| case.no_points && case.failure.is_some()).count();
    if failed_for_nothing > 0 && !result.max.is_zero() && !result.never_ran() {
        let cases = pluralize(failed_for_nothing, "case");
        out.text(&format!("The count below leaves out {cases} that failed but had no points."));
    }
    count(&mut out, result, suite);
    out
}

/// The last line: how many cases passed, and the score.
pub(super) fn count(out: &mut TextBuffer, result: &SubmissionResult, suite: &SuiteInfo) {
    let passed = counted(result.counts(), "case");
    let verdict = match (&result.score, &result.reason) {
        (Some(score), _) if result.max.is_zero() && !score.is_zero() => format!("{passed}; bonus {score}"),
        (Some(score), _) if suite.visible_only => {
            format!("{passed}; score {score} of {}, for the visible cases only", result.max)
        }
        (Some(score), _) => format!("{passed}; score {score} of {}", result.max),
        (None, reason) => format!("no mark ({}): {}", result.status, reason.as_deref().unwrap_or_default()),
    };
    out.paragraph(0, tone(result).bold(), &format!("{} on {}: {verdict}", result.id, result.suite));
}

/// Its diagnoses and notes.
pub fn remarks(out: &mut TextBuffer, result: &SubmissionResult) {
    for diagnosis in &result.diagnoses {
        let (number, ids) = (pluralize(diagnosis.cases.len(), "case"), abbreviate_list(&diagnosis.cases, 3));
        out.paragraph(0, WARY.bold(), &format!("Diagnosis ({}): {}", diagnosis.mistake, diagnosis.hint));
        out.indented(&format!("That accounts for {number}: {ids}.")).end();
    }
    for note in &result.notes {
        out.paragraph(0, WARY, &format!("Note: {note}."));
    }
}

fn manual_lines(out: &mut TextBuffer, suite: &SuiteInfo) {
    if suite.whole && !suite.manual.is_empty() {
        out.text(&format!("Left for a person to mark, and not in the score: {}.", manual_points(suite)));
    }
}

pub fn groups<'a>(out: &mut TextBuffer, groups: impl IntoIterator<Item = &'a GroupScore>) {
    let lacking = |group: &GroupScore| {
        let short = group.behaviours.iter().filter(|behaviour| behaviour.score < behaviour.max);
        let (untried, wrong): (Vec<_>, Vec<_>) = short.partition(|behaviour| behaviour.untried);
        match &wrong.iter().map(|behaviour| &*behaviour.name).collect::<Vec<_>>()[..] {
            _ if group.adjusted.is_some() => format!("adjusted from {}", group.score),
            _ if group.capped.is_some() => "capped".into(),
            [] if untried.is_empty() => String::new(),
            [] if untried.len() == group.behaviours.len() => "it could not be tried".into(),
            [] => "some of it could not be tried".into(),
            _ if group.score.is_zero() => String::new(),
            names => format!("lost on {}", abbreviate_list(names, 3)),
        }
    };
    let rows = groups.into_iter().map(|group| {
        let name = if group.bonus { format!("{} (bonus)", group.name) } else { group.name.clone() };
        let style = if group.earned == group.cases && group.score == group.max { GOOD } else { BAD };
        let (cases, points) =
            (format!("{}/{}", group.earned, group.cases), format!("{}/{}", group.awarded(), group.max));
        (style, [name, cases, points, lacking(group)])
    });
    table(out, ["group", "cases", "points", ""], rows.collect());
}

/// A class: a row for each student, and then who needs a person.
pub fn class(results: &Results) -> TextBuffer {
    let (mut out, results) = (TextBuffer::default(), &*results.by_student());
    let rows = results.submissions.iter().map(|result| {
        let score = result.score.as_ref().map_or("-".into(), |score| format!("{score}/{}", result.max));
        let passed = result.counts().to_string();
        let mark = marks::figure(result).unwrap_or("-".into());
        let who = result.team_name().map_or(result.id.clone(), |team| format!("{} ({team})", result.id));
        (tone(result), [who, passed, score, mark, losses(result)])
    });
    if marks::has_breakdowns(results) {
        table(&mut out, ["submission", "cases", "score", "mark", "lost"], rows.collect());
    } else {
        let rows = rows.map(|(style, [id, passed, score, _, lost])| (style, [id, passed, score, lost]));
        table(&mut out, ["submission", "cases", "score", "lost"], rows.collect());
    }
    marks::breakdown(&mut out, results);

    for (reason, who) in unmarked(results) {
        let ids: Vec<&str> = who.iter().map(|result| result.id.as_str()).collect();
        let ids = abbreviate_list(&ids, 6);
        out.paragraph(0, WARY.bold(), &format!("No mark ({}) for {ids}:", who[0].status));
        match who[0].failures.first().filter(|_| who[0].original_status.is_none()) {
            Some(cause) if cause.failure.headline == reason => out.failure(&cause.failure),
            Some(cause) => out.paragraph(2, STRONG, &sentence(reason)).end().failure(&cause.failure),
            None => out.paragraph(2, STRONG, &sentence(reason)),
        };
        out.end();
    }
    if results.submissions.len() > 1 && results.submissions.iter().all(SubmissionResult::never_ran) {
        let words = "No submission could be built. Check `files` and `build` in suite.yaml.";
        out.paragraph(0, WARY.bold(), words);
    }
    let repaired = results.submissions.iter().filter(|result| !result.repairs.is_empty());
    if let ids @ [_, ..] = &repaired.map(|result| &*result.id).collect::<Vec<_>>()[..] {
        let who = abbreviate_list(ids, 6);
        out.text(&format!("Marked with repairs: {who}. Any penalty for that goes in --adjust."));
    }
    identical(&mut out, results);
    let mistakes = results.by_mistake();
    for (diagnosis, who) in mistakes.iter().take(MOST_MISTAKES) {
        let number = pluralize(who.len(), "submission");
        out.text(&format!("{number} with {}: {}", diagnosis.mistake, abbreviate_list(who, 3)));
    }
    if let rest @ 1.. = mistakes.len().saturating_sub(MOST_MISTAKES) {
        out.text(&format!("The reports list {}.", pluralize(rest, "more known mistake")));
    }
    for suite in results.suites.iter().filter(|suite| marks::await_a_person(results, suite)) {
        manual_lines(&mut out, suite);
    }
    marks::caveats(results).iter().for_each(|caveat| _ = out.text(caveat));
    results.roster.iter().for_each(|roster| marks::roster(&mut out, roster));
    out.heading(&overview(results));
    out
}

fn identical(out: &mut TextBuffer, results: &Results) {
    let sets = results.identical();
    for set in sets.iter().take(MOST_IDENTICAL) {
        let ids: Vec<&str> = set.iter().map(|&index| results.submissions[index].id.as_str()).collect();
        out.text(&format!("Identical files: {}.", abbreviate_list(&ids, 6)));
    }
    if let rest @ 1.. = sets.len().saturating_sub(MOST_IDENTICAL) {
        out.text(&format!("index.html lists {} of identical files.", pluralize(rest, "more set")));
    }
    if !sets.is_empty() {
        out.text(ABOUT_IDENTICAL);
    }
}

/// "7 of 8 submissions marked; mean score 61.5 of 100, mean mark 49.2 of 80."
pub fn overview(results: &Results) -> String {
    let scores: Vec<_> = results.submissions.iter().filter_map(|result| result.score.as_ref()).collect();
    let (marks, maxima): (Vec<_>, Vec<_>) =
        results.submissions.iter().filter_map(|result| Some((result.mark.as_ref()?, &result.out_of))).unzip();
    let mut words = format!(
        "{} of {} marked",
        marks.len(),
        pluralize(results.submissions.len(), marks::entry_noun(results))
    );
    if let ([_], Some(first)) = (&results.suites[..], results.submissions.first())
        && scores.len() > 1
    {
        words += &format!("; mean score {} of {}", Points::mean(&scores), first.max);
        if let Some(most) = maxima.first().filter(|&most| maxima.iter().all(|other| other == most))
            && marks::has_breakdowns(results)
        {
            words += &format!(", mean mark {} of {most}", Points::mean(&marks));
        }
    }
    words + "."
}

/// Those without a mark, gathered by reason.
fn unmarked(results: &Results) -> indexmap::IndexMap<&str, Vec<&SubmissionResult>> {
    let mut by_reason = indexmap::IndexMap::<_, Vec<_>>::new();
    for result in &results.submissions {
        if let Some(reason) = &result.reason {
            by_reason.entry(reason.as_str()).or_default().push(result);
        }
    }
    by_reason
}

/// Where the points went, in a few words.
pub fn losses(result: &SubmissionResult) -> String {
    match result.failures.first() {
        _ if result.status != Status::Marked => result.status.to_string(),
        _ if result.score.is_none() => "marked by a person".into(),
        Some(cause) if !cause.ran && result.passed() == 0 => cause.failure.headline.clone(),
        _ => {
            let lost = result.groups.iter().filter(|group| group.score != group.max);
            lost.map(|group| format!("{} {}", group.name, &group.max - &group.score))
                .collect::<Vec<_>>()
                .join(", ")
        }
    }
}

fn tone(result: &SubmissionResult) -> Style {
    match result.status {
        Status::Marked if result.counts().passed == result.counts().cases => GOOD,
        Status::Marked => BAD,
        _ => WARY,
    }
}

/// A name, some figures, and a remark that is cut to fit. The last figure takes the row's style.
fn table<const N: usize>(out: &mut TextBuffer, heading: [&str; N], mut rows: Vec<(Style, [String; N])>) {
    rows.insert(0, (FAINT, heading.map(String::from)));
    rows.iter_mut().for_each(|(_, cells)| cells[0] = clip(&cells[0], 80 - 10 * N));
    let widest = |column: usize| rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..N - 1).map(widest).collect();
    let room = COLUMNS.saturating_sub(widths.iter().sum::<usize>() + 2 * N).max(3);
    for (style, cells) in rows {
        let rest = if style == FAINT { FAINT } else { PLAIN };
        out.put(rest, format_args!("  {}", padded(&cells[0], widths[0])));
        for (column, width) in widths.iter().enumerate().skip(1) {
            out.put(PLAIN, "  ")
                .put(if column == N - 2 { style } else { rest }, format_args!("{:>width$}", cells[column]));
        }
        out.put(PLAIN, "  ").put(rest, clip(&cells[N - 1], room)).end();
    }
    out.end();
}
