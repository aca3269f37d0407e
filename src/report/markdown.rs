//! `summary.md`: the marks, who needs a person, and why cases failed.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::marks;
use super::terminal::TextBuffer;
use super::terminal::summary::{losses, overview};
use crate::base::text::{escape_control, pluralize};
use crate::marks::results::{MarkStep, Results, RosterReport, StepKind, SubmissionResult};

const MOST_FAILED: usize = 10;
/// How many of a submission's failures are listed.
const MOST_LISTED: usize = 20;

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let suites: Vec<String> = results.suites.iter().map(|suite| text(&suite.name)).collect();
    writeln!(out, "# Results for {}\n\n{}\n", suites.join(", "), overview(results))?;
    if !results.complete {
        writeln!(out, "**This run is incomplete. Do not publish its marks.**\n")?;
    }
    if results.suites.iter().any(|suite| !suite.whole) {
        writeln!(out, "Only some of the cases were selected.\n")?;
    }
    let name = |result: &SubmissionResult| {
        if suites.len() == 1 { text(&result.id) } else { text(&format!("{} ({})", result.id, result.suite)) }
    };
    for caveat in marks::caveats(results) {
        writeln!(out, "{caveat}\n")?;
    }
    let has_marks = marks::has_breakdowns(results);
    let (heading, rule) = if has_marks { (" Mark |", "--:|") } else { ("", "") };
    writeln!(out, "| Submission | Status | Passed | Score |{heading} Lost |\n|---|---|--:|--:|{rule}---|")?;
    for result in &results.submissions {
        let score = result.score.as_ref().map(|score| format!("{score}/{}", result.max)).unwrap_or_default();
        let lost = text(&result.reason.clone().unwrap_or_else(|| losses(result)));
        let mut row = vec![name(result), result.status.to_string(), result.counts().to_string(), score];
        row.extend(has_marks.then(|| marks::figure(result).unwrap_or_default()));
        writeln!(out, "| {} | {lost} |", row.join(" | "))?;
    }
    results.roster.iter().try_for_each(|found| roster(found, out))?;
    let awaiting = results.suites.iter().filter(|suite| marks::await_a_person(results, suite));
    let mut manual = awaiting.flat_map(|suite| &suite.manual).peekable();
    if manual.peek().is_some() {
        table_heading("Left for a person to mark", "Line | Points | What to look for", out)?;
    }
    for line in manual {
        let description = text(line.description.as_deref().unwrap_or_default());
        writeln!(out, "| {} | {} | {description} |", text(&line.name), line.points)?;
    }
    let is_class = results.submissions.len() > results.suites.len();
    if is_class {
        most_failed(results, out)?;
        mistakes(results, out)?;
    }
    let has_more = |result: &&SubmissionResult| {
        !result.failures.is_empty() || !result.notes.is_empty() || has_own_breakdown(result)
    };
    for result in results.submissions.iter().filter(has_more) {
        writeln!(out, "\n## {}", name(result))?;
        submission(result, if is_class { 1 } else { MOST_LISTED }, out)?;
    }
    Ok(())
}

/// Starts a section with a table of three columns, of which the second holds numbers.
fn table_heading(title: &str, columns: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n## {title}\n\n| {columns} |\n|---|--:|---|")
}

fn roster(roster: &RosterReport, out: &mut dyn Write) -> io::Result<()> {
    for (heading, items) in marks::lists(roster).chain([("To look at", &roster.remarks[..])]) {
        if !items.is_empty() {
            writeln!(out, "\n## {heading}\n")?;
        }
        // In quotes, an id such as `1.` or `-` starts no list of its own.
        let quote = if items == roster.remarks { "" } else { "\"" };
        items.iter().try_for_each(|item| writeln!(out, "- {quote}{}{quote}", text(item)))?;
    }
    Ok(())
}

/// Whether its breakdown says more than the class's scale does.
fn has_own_breakdown(result: &SubmissionResult) -> bool {
    result.own_steps().next().is_some() || result.breakdown.iter().any(|step| step.kind == StepKind::Manual)
}

fn mistakes(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let found = results.by_mistake();
    if !found.is_empty() {
        table_heading("Known mistakes", "Mistake | Submissions | What they are told", out)?;
    }
    found.iter().try_for_each(|(diagnosis, who)| {
        writeln!(out, "| {} | {} | {} |", text(&diagnosis.mistake), who.len(), text(&diagnosis.hint))
    })
}

fn most_failed(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut failed = BTreeMap::<&str, usize>::new();
    for result in &results.submissions {
        result.failed_runs().for_each(|case| *failed.entry(&case.id).or_default() += 1);
    }
    let mut failed: Vec<_> = failed.into_iter().collect();
    failed.sort_by_key(|&(_, submissions)| std::cmp::Reverse(submissions));
    if !failed.is_empty() {
        writeln!(out, "\n## Cases failed most\n\n| Case | Submissions |\n|---|--:|")?;
    }
    failed
        .iter()
        .take(MOST_FAILED)
        .try_for_each(|(id, submissions)| writeln!(out, "| {} | {submissions} |", text(id)))
}

fn submission(result: &SubmissionResult, in_full: usize, out: &mut dyn Write) -> io::Result<()> {
    if has_own_breakdown(result) {
        writeln!(out, "\n| Step | Reason | Total |\n|---|---|--:|")?;
        for MarkStep { what, reason, total, .. } in &result.breakdown {
            let lines: Vec<String> = reason.iter().flat_map(|reason| reason.lines()).map(text).collect();
            writeln!(out, "| {} | {} | {total} |", text(what), lines.join("<br>"))?;
        }
    }
    writeln!(out)?;
    for diagnosis in &result.diagnoses {
        writeln!(out, "- Diagnosis: {}", text(&diagnosis.hint))?;
    }
    for note in &result.notes {
        writeln!(out, "- Note: {}", text(note))?;
    }
    for (index, cause) in result.failures.iter().enumerate().take(MOST_LISTED) {
        let cases = pluralize(result.cases_with(index).count(), "case");
        writeln!(out, "- **{}**, {cases}: {}", cause.failure.verdict, text(&cause.failure.headline))?;
    }
    if result.failures.len() > MOST_LISTED {
        writeln!(out, "- and {} more in results.json", result.failures.len() - MOST_LISTED)?;
    }
    for index in 0..result.failures.len().min(in_full) {
        let page = TextBuffer::default().cause(result, index, Path::new("playmark")).plain();
        // A fence longer than any run of backticks inside cannot be closed early.
        let longest = page.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest + 1));
        writeln!(out, "\n{fence}text\n{page}{fence}")?;
    }
    Ok(())
}

/// Text that Markdown shows as it is: no tag, link, emphasis or table cell can come of it.
fn text(text: &str) -> String {
    let escaped = |character| match character {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '!' | '$' | '@' | '\\' => format!("\\{character}"),
        _ => String::from(character),
    };
    let text: String = escape_control(text).chars().map(escaped).collect();
    text.replace("://", "\\://").replace("www.", "www\\.")
}
