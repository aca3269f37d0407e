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
    let name = |marked: &SubmissionResult| {
        if suites.len() == 1 { text(&marked.id) } else { text(&format!("{} ({})", marked.id, marked.suite)) }
    };
    for caveat in marks::caveats(results) {
        writeln!(out, "{caveat}\n")?;
    }
    let has_marks = marks::are_worked(results);
    let (heading, rule) = if has_marks { (" Mark |", "--:|") } else { ("", "") };
    writeln!(out, "| Submission | Status | Passed | Score |{heading} Lost |\n|---|---|--:|--:|{rule}---|")?;
    for marked in &results.submissions {
        let score = marked.score.as_ref().map(|score| format!("{score}/{}", marked.max)).unwrap_or_default();
        let lost = text(&marked.reason.clone().unwrap_or_else(|| losses(marked)));
        let mark = if has_marks {
            format!(" {} |", marks::figure(marked).unwrap_or_default())
        } else {
            String::new()
        };
        writeln!(
            out,
            "| {} | {} | {} | {score} |{mark} {lost} |",
            name(marked),
            marked.status,
            marked.counts()
        )?;
    }
    results.roll.iter().try_for_each(|found| roll(found, out))?;
    let awaiting = results.suites.iter().filter(|suite| marks::await_a_person(results, suite));
    let mut manual = awaiting.flat_map(|suite| &suite.manual).peekable();
    if manual.peek().is_some() {
        writeln!(
            out,
            "\n## Left for a person to mark\n\n| Line | Points | What to look for |\n|---|--:|---|"
        )?;
    }
    for line in manual {
        writeln!(
            out,
            "| {} | {} | {} |",
            text(&line.name),
            line.points,
            text(line.description.as_deref().unwrap_or_default())
        )?;
    }
    let is_class = results.submissions.len() > results.suites.len();
    if is_class {
        most_failed(results, out)?;
        mistakes(results, out)?;
    }
    let has_more = |marked: &&SubmissionResult| {
        !marked.failures.is_empty() || !marked.notes.is_empty() || has_working(marked)
    };
    for marked in results.submissions.iter().filter(has_more) {
        writeln!(out, "\n## {}", name(marked))?;
        submission(marked, if is_class { 1 } else { MOST_LISTED }, out)?;
    }
    Ok(())
}

fn roll(roll: &RosterReport, out: &mut dyn Write) -> io::Result<()> {
    for (heading, items) in marks::lists(roll).chain([("To look at", &roll.remarks[..])]) {
        if !items.is_empty() {
            writeln!(out, "\n## {heading}\n")?;
        }
        // In quotes, an id such as `1.` or `-` starts no list of its own.
        let quote = if items == roll.remarks { "" } else { "\"" };
        items.iter().try_for_each(|item| writeln!(out, "- {quote}{}{quote}", text(item)))?;
    }
    Ok(())
}

/// Whether its working says more than the class's scale does.
fn has_working(marked: &SubmissionResult) -> bool {
    marked.own_steps().next().is_some() || marked.working.iter().any(|step| step.kind == StepKind::Manual)
}

fn mistakes(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let found = results.by_mistake();
    if !found.is_empty() {
        writeln!(
            out,
            "\n## Known mistakes\n\n| Mistake | Submissions | What they are told |\n|---|--:|---|"
        )?;
    }
    found.iter().try_for_each(|(diagnosis, who)| {
        writeln!(out, "| {} | {} | {} |", text(&diagnosis.mistake), who.len(), text(&diagnosis.hint))
    })
}

fn most_failed(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut failed = BTreeMap::<&str, usize>::new();
    for marked in &results.submissions {
        marked.failed_runs().for_each(|case| *failed.entry(&case.id).or_default() += 1);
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

fn submission(marked: &SubmissionResult, in_full: usize, out: &mut dyn Write) -> io::Result<()> {
    if has_working(marked) {
        writeln!(out, "\n| Step | Reason | Total |\n|---|---|--:|")?;
        for MarkStep { what, reason, total, .. } in &marked.working {
            let lines: Vec<String> = reason.iter().flat_map(|reason| reason.lines()).map(text).collect();
            writeln!(out, "| {} | {} | {total} |", text(what), lines.join("<br>"))?;
        }
    }
    writeln!(out)?;
    for diagnosis in &marked.diagnoses {
        writeln!(out, "- Diagnosis: {}", text(&diagnosis.hint))?;
    }
    for note in &marked.notes {
        writeln!(out, "- Note: {}", text(note))?;
    }
    for (index, cause) in marked.failures.iter().enumerate().take(MOST_LISTED) {
        let cases = pluralize(marked.cases_with(index).count(), "case");
        writeln!(out, "- **{}**, {cases}: {}", cause.failure.verdict, text(&cause.failure.headline))?;
    }
    if marked.failures.len() > MOST_LISTED {
        writeln!(out, "- and {} more in results.json", marked.failures.len() - MOST_LISTED)?;
    }
    for index in 0..marked.failures.len().min(in_full) {
        let page = TextBuffer::default().cause(marked, index, Path::new("playmark")).plain();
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
    escape_control(text)
        .chars()
        .map(escaped)
        .collect::<String>()
        .replace("://", "\\://")
        .replace("www.", "www\\.")
}
