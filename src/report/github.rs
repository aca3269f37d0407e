//! GitHub Actions' annotations, and its job summary.

use std::io;
use std::path::{Path, PathBuf};

use super::markdown;
use super::terminal::TextBuffer;
use crate::base::input_error::{display_path, from_here};
use crate::base::text::{escape_control, pluralize};
use crate::judge::Evidence;
use crate::marks::results::{Baseline, FailureGroup, Results, SubmissionResult};
use crate::suite::{CASE_FILE, INPUT_FILE};

/// GitHub shows no more of each level for one step.
const MOST_ANNOTATIONS: usize = 10;
/// GitHub drops a summary of over 1 MiB.
const LONGEST_SUMMARY: usize = 900 << 10;

/// One for each failure of a lone submission. It is an error if it is why the gate failed, and otherwise a warning.
/// `baseline` is given if that is what failed it.
pub fn of_submission(results: &Results, baseline: Option<&Baseline>, has_failed: bool) -> Vec<String> {
    let mut found = Vec::new();
    for result in &results.submissions {
        let lost: Vec<_> = baseline.iter().flat_map(|baseline| baseline.lost(result)).collect();
        for (index, cause) in result.failures.iter().enumerate() {
            let is_lost = lost.iter().any(|case| case.failure == Some(index));
            let level = if has_failed && (baseline.is_none() || is_lost) { "error" } else { "warning" };
            let subject = if cause.ran {
                cause.case.clone()
            } else {
                pluralize(result.cases_with(index).count(), "case")
            };
            let title = format!("{}: {subject} ({})", result.suite, cause.failure.verdict);
            let message = TextBuffer::default().failure(&cause.failure).plain();
            found.push(annotation(level, place(result, cause), &title, &message));
        }
        if let Some(hidden) =
            result.hidden.as_ref().filter(|hidden| result.score.is_some() && hidden.passed < hidden.cases)
        {
            let cases = pluralize(hidden.cases, "hidden case");
            let words = format!("{} of {cases} failed.", hidden.cases - hidden.passed);
            found.push(annotation(if has_failed { "error" } else { "warning" }, None, &result.suite, &words));
        }
        found.extend(needs_a_person(result));
    }
    found.sort_by_key(|line| !line.starts_with("::error"));
    found.truncate(MOST_ANNOTATIONS);
    found
}

/// One for each submission of a class that has no mark.
pub fn of_class(results: &Results) -> Vec<String> {
    results.by_student().submissions.iter().filter_map(needs_a_person).take(MOST_ANNOTATIONS).collect()
}

fn needs_a_person(result: &SubmissionResult) -> Option<String> {
    let title = format!("{}: no mark ({})", result.id, result.status);
    result.reason.as_ref().map(|reason| annotation("error", None, &title, reason))
}

/// The line of the submission that a compiler or a sanitizer names, or else the case's input.
fn place(result: &SubmissionResult, cause: &FailureGroup) -> Option<(PathBuf, usize)> {
    let lines = cause.failure.evidence.iter().flat_map(|evidence| match evidence {
        Evidence::Text { text } => std::slice::from_ref(text),
        Evidence::Quote { lines, .. } if !cause.ran => lines,
        _ => &[],
    });
    let lines = lines.filter(|line| !line.contains("warning:") && !line.contains("note:"));
    let in_submission = |word: &str| {
        let (name, rest) = word.split_once(':')?;
        let submission =
            result.paths.submission.as_ref().filter(|_| !name.starts_with('/') && !name.contains(".."))?;
        let file = if submission.ends_with(name) { submission.clone() } else { submission.join(name) };
        Some((file, rest.split(':').next()?.parse().ok()?))
    };
    let folder = result.paths.suite.join(&cause.case);
    // A case with a dialogue has no input file.
    let has_only_keys = !folder.join(INPUT_FILE).exists() && folder.join(CASE_FILE).exists();
    let input = cause.ran.then(|| (folder.join(if has_only_keys { CASE_FILE } else { INPUT_FILE }), 1));
    let places = lines.flat_map(|line| line.split_whitespace()).filter_map(in_submission);
    places.chain(input).find(|(file, _)| file.is_file())
}

fn annotation(level: &str, place: Option<(PathBuf, usize)>, title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = place
        .map(|(file, line)| format!("file={},line={line},", property(&display_path(&from_workspace(&file)))));
    let title = property(&escape_control(title));
    format!("::{level} {}title={title}::{}", place.unwrap_or_default(), data(message.trim_end()))
}

/// GitHub knows a file by its path from the top of the checkout.
fn from_workspace(file: &Path) -> PathBuf {
    let real = file.canonicalize().unwrap_or_else(|_| file.into());
    let workspace =
        std::env::var_os("GITHUB_WORKSPACE").and_then(|path| Path::new(&path).canonicalize().ok());
    workspace
        .and_then(|top| real.strip_prefix(top).ok().map(PathBuf::from))
        .unwrap_or_else(|| from_here(&real))
}

/// `summary.md`, cut short between two submissions if it must be.
pub fn summary(results: &Results) -> io::Result<Vec<u8>> {
    use bstr::ByteSlice;
    let mut text = Vec::new();
    markdown::write(&results.by_student(), &mut text)?;
    if text.len() > LONGEST_SUMMARY {
        let start = &text[..LONGEST_SUMMARY];
        text.truncate(start.rfind("\n## ").or(start.rfind("\n")).unwrap_or(0));
        text.extend(b"\nThe rest is in summary.md.\n");
    }
    Ok(text)
}
