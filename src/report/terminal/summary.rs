//! What `check` and `grade` print when they finish.

use std::path::Path;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{BAD, COLUMNS, FAINT, GOOD, PLAIN, STRONG, TextBuffer, WARY, padded, sentence};
use crate::base::text::{abbreviate_list, clip, pluralize};
use crate::marks::results::{HiddenTally, Results, Status, SubmissionResult, SuiteInfo};
use crate::marks::{GroupScore, Points};
use crate::report::marks;
use crate::report::wording::{bad_endings, counted};

const MOST_MISTAKES: usize = 5;

/// One submission: its first `in_full` failures explained, a line for each other, and its score.
pub fn submission(
    marked: &SubmissionResult,
    suite: &SuiteInfo,
    in_full: usize,
    program: &Path,
) -> TextBuffer {
    let mut page = TextBuffer::default();
    for index in 0..marked.failures.len().min(in_full) {
        page.cause(marked, index, program).end();
    }
    if let Some(rest) = marked.failures.get(in_full..).filter(|rest| !rest.is_empty()) {
        page.paragraph(
            0,
            STRONG,
            &format!("{} (`--explain all` shows each in full):", pluralize(rest.len(), "more failure")),
        );
        for (index, cause) in (in_full..).zip(rest) {
            let others = marked.other_cases(index).len();
            let more = if others > 0 { format!(" and {others} more") } else { String::new() };
            page.paragraph(2, BAD, &format!("{}{more} ({})", cause.case, cause.failure.verdict)).paragraph(
                4,
                PLAIN,
                &cause.failure.headline,
            );
        }
        page.end();
    }
    remarks(&mut page, marked);
    if !suite.groups.is_empty() && marked.score.is_some() {
        groups(&mut page, marked);
        bad_endings(marked, suite).iter().for_each(|words| _ = page.paragraph(0, PLAIN, words));
    }
    manual_lines(&mut page, suite);
    if let Some(hidden) = marked.hidden.as_ref().filter(|_| marked.score.is_some()) {
        let HiddenTally { cases, passed, score, max } = hidden;
        let words = format!(
            "{passed} of {} passed, for {score} of their {max} points.",
            pluralize(*cases, "hidden case")
        );
        page.paragraph(0, PLAIN, &words);
    }
    let failed_for_nothing =
        marked.cases.iter().filter(|case| case.no_points && case.failure.is_some()).count();
    if failed_for_nothing > 0 && !marked.max.is_zero() && !marked.never_ran() {
        let cases = pluralize(failed_for_nothing, "case");
        page.paragraph(
            0,
            PLAIN,
            &format!("The count below leaves out {cases} that failed but had no points."),
        );
    }
    let passed = counted(marked.counts(), "case");
    let verdict = match (&marked.score, &marked.reason) {
        (Some(score), _) if marked.max.is_zero() && !score.is_zero() => format!("{passed}; bonus {score}"),
        (Some(score), _) if suite.visible_only => {
            format!("{passed}; score {score} of {}, for the visible cases only", marked.max)
        }
        (Some(score), _) => format!("{passed}; score {score} of {}", marked.max),
        (None, reason) => format!("no mark ({}): {}", marked.status, reason.as_deref().unwrap_or_default()),
    };
    page.paragraph(0, tone(marked).bold(), &format!("{} on {}: {verdict}", marked.id, marked.suite));
    page
}

/// Its diagnoses and notes.
pub fn remarks(page: &mut TextBuffer, marked: &SubmissionResult) {
    for diagnosis in &marked.diagnoses {
        let cases = format!(
            "That accounts for {}: {}.",
            pluralize(diagnosis.cases.len(), "case"),
            abbreviate_list(&diagnosis.cases, 3)
        );
        page.paragraph(0, WARY.bold(), &format!("Diagnosis ({}): {}", diagnosis.mistake, diagnosis.hint));
        page.paragraph(2, PLAIN, &cases).end();
    }
    for note in &marked.notes {
        page.paragraph(0, WARY, &format!("Note: {note}."));
    }
}

fn manual_lines(page: &mut TextBuffer, suite: &SuiteInfo) {
    let lines: Vec<String> =
        suite.manual.iter().map(|line| format!("{} {}", line.name, line.points)).collect();
    if suite.whole && !lines.is_empty() {
        page.paragraph(
            0,
            PLAIN,
            &format!("Left for a person to mark, and not in the score: {}.", lines.join(", ")),
        );
    }
}

pub fn groups(page: &mut TextBuffer, marked: &SubmissionResult) {
    some_groups(page, &marked.groups);
}

pub fn some_groups<'a>(page: &mut TextBuffer, groups: impl IntoIterator<Item = &'a GroupScore>) {
    let lacking = |group: &GroupScore| {
        let short = group.behaviours.iter().filter(|behaviour| behaviour.score < behaviour.max);
        let (untried, wrong): (Vec<_>, Vec<_>) = short.partition(|behaviour| behaviour.untried);
        match &wrong.iter().map(|behaviour| &*behaviour.name).collect::<Vec<_>>()[..] {
            _ if group.adjusted.is_some() => format!("adjusted from {}", group.score),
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
        (
            style,
            [
                name,
                format!("{}/{}", group.earned, group.cases),
                format!("{}/{}", group.awarded(), group.max),
                lacking(group),
            ],
        )
    });
    table(page, ["group", "cases", "points", ""], rows.collect());
}

/// A class: a row for each submission, and then who needs a person.
pub fn class(results: &Results) -> TextBuffer {
    let mut page = TextBuffer::default();
    let rows = results.submissions.iter().map(|marked| {
        let score = marked.score.as_ref().map_or("-".into(), |score| format!("{score}/{}", marked.max));
        let passed = marked.counts().to_string();
        let mark = marks::figure(marked).unwrap_or("-".into());
        (tone(marked), [marked.id.clone(), passed, score, mark, losses(marked)])
    });
    if marks::are_worked(results) {
        table(&mut page, ["submission", "cases", "score", "mark", "lost"], rows.collect());
    } else {
        let rows = rows.map(|(style, [id, passed, score, _, lost])| (style, [id, passed, score, lost]));
        table(&mut page, ["submission", "cases", "score", "lost"], rows.collect());
    }
    marks::working(&mut page, results);

    for (reason, who) in unmarked(results) {
        let ids: Vec<&str> = who.iter().map(|marked| marked.id.as_str()).collect();
        page.paragraph(
            0,
            WARY.bold(),
            &format!("No mark ({}) for {}:", who[0].status, abbreviate_list(&ids, 6)),
        );
        match who[0].failures.first().filter(|_| who[0].as_run.is_none()) {
            Some(cause) if cause.failure.headline == reason => page.failure(&cause.failure),
            Some(cause) => page.paragraph(2, STRONG, &sentence(reason)).end().failure(&cause.failure),
            None => page.paragraph(2, STRONG, &sentence(reason)),
        };
        page.end();
    }
    if results.submissions.len() > 1 && results.submissions.iter().all(SubmissionResult::never_ran) {
        page.paragraph(
            0,
            WARY.bold(),
            "No submission could be built. Check `files` and `build` in suite.yaml.",
        );
    }
    let repaired = results.submissions.iter().filter(|marked| !marked.repairs.is_empty());
    if let ids @ [_, ..] = &repaired.map(|marked| &*marked.id).collect::<Vec<_>>()[..] {
        let who = abbreviate_list(ids, 6);
        page.paragraph(
            0,
            PLAIN,
            &format!("Marked with repairs: {who}. Any penalty for that goes in --adjust."),
        );
    }
    let mistakes = results.by_mistake();
    for (diagnosis, who) in mistakes.iter().take(MOST_MISTAKES) {
        let words = format!(
            "{} with {}: {}",
            pluralize(who.len(), "submission"),
            diagnosis.mistake,
            abbreviate_list(who, 3)
        );
        page.paragraph(0, PLAIN, &words);
    }
    if let rest @ 1.. = mistakes.len().saturating_sub(MOST_MISTAKES) {
        page.paragraph(0, PLAIN, &format!("The reports list {}.", pluralize(rest, "more known mistake")));
    }
    for suite in results.suites.iter().filter(|suite| marks::await_a_person(results, suite)) {
        manual_lines(&mut page, suite);
    }
    marks::caveats(results).iter().for_each(|caveat| _ = page.paragraph(0, PLAIN, caveat));
    results.roll.iter().for_each(|roll| marks::roll(&mut page, roll));
    page.paragraph(0, STRONG, &overview(results));
    page
}

/// "7 of 8 submissions marked; mean score 61.5 of 100, mean mark 49.2 of 80."
pub fn overview(results: &Results) -> String {
    let mean =
        |all: &[&Points]| all.iter().copied().sum::<Points>().share_of(&Points::whole(all.len() as u32));
    let scores: Vec<_> = results.submissions.iter().filter_map(|marked| marked.score.as_ref()).collect();
    let (marks, maxima): (Vec<_>, Vec<_>) =
        results.submissions.iter().filter_map(|marked| Some((marked.mark.as_ref()?, &marked.out_of))).unzip();
    let mut words =
        format!("{} of {} marked", marks.len(), pluralize(results.submissions.len(), "submission"));
    if let ([_], Some(first)) = (&results.suites[..], results.submissions.first())
        && scores.len() > 1
    {
        words += &format!("; mean score {} of {}", mean(&scores), first.max);
        if let Some(most) = maxima.first().filter(|&most| maxima.iter().all(|other| other == most))
            && marks::are_worked(results)
        {
            words += &format!(", mean mark {} of {most}", mean(&marks));
        }
    }
    words + "."
}

/// Those without a mark, gathered by reason.
fn unmarked(results: &Results) -> indexmap::IndexMap<&str, Vec<&SubmissionResult>> {
    let mut by_reason = indexmap::IndexMap::<_, Vec<_>>::new();
    for marked in &results.submissions {
        if let Some(reason) = &marked.reason {
            by_reason.entry(reason.as_str()).or_default().push(marked);
        }
    }
    by_reason
}

/// Where the points went, in a few words.
pub fn losses(marked: &SubmissionResult) -> String {
    match marked.failures.first() {
        _ if marked.status != Status::Marked => marked.status.to_string(),
        _ if marked.score.is_none() => "marked by a person".into(),
        Some(cause) if !cause.ran && marked.passed() == 0 => cause.failure.headline.clone(),
        _ => {
            let lost = marked.groups.iter().filter(|group| group.score != group.max);
            lost.map(|group| format!("{} {}", group.name, &group.max - &group.score))
                .collect::<Vec<_>>()
                .join(", ")
        }
    }
}

fn tone(marked: &SubmissionResult) -> Style {
    match marked.status {
        Status::Marked if marked.counts().passed == marked.counts().cases => GOOD,
        Status::Marked => BAD,
        _ => WARY,
    }
}

/// A name, some figures, and a remark that is cut to fit. The last figure takes the row's style.
fn table<const N: usize>(page: &mut TextBuffer, heading: [&str; N], mut rows: Vec<(Style, [String; N])>) {
    rows.insert(0, (FAINT, heading.map(String::from)));
    rows.iter_mut().for_each(|(_, cells)| cells[0] = clip(&cells[0], 80 - 10 * N));
    let widest = |column: usize| rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..N - 1).map(widest).collect();
    let room = COLUMNS.saturating_sub(widths.iter().sum::<usize>() + 2 * N).max(3);
    for (style, cells) in rows {
        let rest = if style == FAINT { FAINT } else { PLAIN };
        page.put(rest, format_args!("  {}", padded(&cells[0], widths[0])));
        for (column, width) in widths.iter().enumerate().skip(1) {
            page.put(PLAIN, "  ")
                .put(if column == N - 2 { style } else { rest }, format_args!("{:>width$}", cells[column]));
        }
        page.put(PLAIN, "  ").put(rest, clip(&cells[N - 1], room)).end();
    }
    page.end();
}
