//! What `check --watch` prints after each save: one failure, cropped to fit a screen, and the count.

use super::{BAD, Detail, FAINT, GOOD, TextBuffer, WARY, summary};
use crate::base::text::pluralize;
use crate::marks::results::{FailureGroup, SubmissionResult, SuiteInfo};

/// The new verdict on a case that failed last time.
pub fn retried(case: &str, failure: Option<&FailureGroup>) -> TextBuffer {
    let mut out = TextBuffer::default();
    let Some(cause) = failure else {
        out.paragraph(0, GOOD.bold(), &format!("PASS {case}")).end();
        return out;
    };
    let subject =
        if cause.failure.verdict.precedes_every_case() { String::new() } else { format!("{case} ") };
    out.paragraph(0, BAD.bold(), &format!("FAIL {subject}({})", cause.failure.verdict));
    out.failure_body(cause, Detail::Cropped).end();
    out
}

/// The rest, once every case has run. `shown` is the case whose failure is on the screen already.
pub fn finished(result: &SubmissionResult, suite: &SuiteInfo, shown: Option<&str>) -> TextBuffer {
    let mut out = TextBuffer::default();
    if shown.is_none() && !result.failures.is_empty() {
        out.explanation(result, 0, Detail::Cropped).end();
    }
    let case = shown.or(result.failures.first().map(|cause| &*cause.case));
    for diagnosis in result.diagnoses.iter().filter(|found| found.cases.iter().any(|id| Some(&**id) == case))
    {
        out.paragraph(0, WARY.bold(), &format!("Diagnosis: {}", diagnosis.hint)).end();
    }
    if let more @ 1.. = result.failures.len().saturating_sub(1) {
        out.text(&format!(
            "Run the same command without --watch to see {}.",
            pluralize(more, "more failure")
        ));
    }
    summary::count(&mut out, result, suite);
    out.paragraph(0, FAINT, "Waiting for you to save a file. Press Ctrl-C to stop.");
    out
}
