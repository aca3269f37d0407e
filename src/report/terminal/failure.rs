//! One failure, explained in full.

use std::path::Path;

use super::{BAD, PLAIN, STRONG, TextBuffer, WARY, reproduce, sentence};
use crate::base::text::{abbreviate_list, pluralize};
use crate::judge::{Evidence, Failure};
use crate::marks::results::{FailureGroup, SubmissionResult};
use crate::report::wording::cost;

/// How much of a failure is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Whole,
    /// Boards are cut down to what changed, and other cases are only counted.
    Cropped,
}

impl TextBuffer {
    /// Explains `result.failures[index]`. `program` is how playmark itself is started.
    pub fn cause(&mut self, result: &SubmissionResult, index: usize, program: &Path) -> &mut Self {
        self.explanation(result, index, Detail::Whole).end().indented("To see this again:");
        for line in reproduce(program, result, &result.failures[index].case) {
            self.put(PLAIN, format_args!("    {line}")).end();
        }
        self
    }

    /// The same without the command, and so without any path.
    pub fn explanation(&mut self, result: &SubmissionResult, index: usize, detail: Detail) -> &mut Self {
        let cause = &result.failures[index];
        let others = result.other_cases(index);
        self.failure_heading(result, index);
        self.failure_body(cause, detail);
        if !cause.ran || others.is_empty() {
            return self;
        }
        let (number, names) = (pluralize(others.len(), "other case"), abbreviate_list(&others, 4));
        match detail {
            Detail::Cropped => self.indented(&format!("It fails in the same way in {number}.")),
            Detail::Whole => self.end().indented(&format!("It fails in the same way in {number}: {names}.")),
        }
    }

    /// What stands under a failure's heading.
    pub(super) fn failure_body(&mut self, cause: &FailureGroup, detail: Detail) -> &mut Self {
        if detail == Detail::Cropped {
            self.cropped_failure(cause);
            self.screenshots(&cause.failure);
            cause.hint.iter().for_each(|hint| _ = self.paragraph(2, WARY, &format!("Hint: {hint}")));
            return self;
        }
        if let Some(description) = &cause.description {
            self.indented(description);
        }
        self.end().failure(&cause.failure);
        if !cause.failure.screenshots.is_empty() {
            self.end().screenshots(&cause.failure);
        }
        if let Some(hint) = &cause.hint {
            self.end().paragraph(2, WARY, &format!("Hint: {hint}"));
        }
        self
    }

    pub fn failure_heading(&mut self, result: &SubmissionResult, index: usize) -> &mut Self {
        let (cause, others) = (&result.failures[index], result.other_cases(index));
        let subject = if cause.ran || (others.is_empty() && !cause.case.is_empty()) {
            cause.case.clone()
        } else {
            pluralize(others.len() + 1, "case")
        };
        let cost = cost(cause).map(|cost| format!(", which {cost}")).unwrap_or_default();
        self.paragraph(0, BAD.bold(), &format!("FAIL {subject} ({}){cost}", cause.failure.verdict))
    }

    /// With no blank lines, and all its boards in one drawing.
    fn cropped_failure(&mut self, cause: &FailureGroup) {
        let evidence = &cause.failure.evidence;
        // A broken rule of a game speaks for itself, and may not be what its case is about.
        if let Some(description) = cause.description.as_ref().filter(|_| cause.failure.violation.is_none()) {
            self.indented(description);
        }
        self.paragraph(2, STRONG, &lead(&cause.failure));
        for together in evidence.chunk_by(|one, next| is_drawing(one) && is_drawing(next)) {
            if is_drawing(&together[0]) {
                self.cropped_boards(together);
            } else {
                self.evidence(&together[0]);
            }
        }
    }

    fn screenshots(&mut self, failure: &Failure) {
        let captions: Vec<&str> = failure.screenshots.iter().map(|picture| &*picture.caption).collect();
        if !captions.is_empty() {
            self.indented(&format!(
                "The feedback page has pictures of the screen: \"{}\".",
                captions.join("\", \"")
            ));
        }
    }

    /// A headline and its evidence.
    pub fn failure(&mut self, failure: &Failure) -> &mut Self {
        self.paragraph(2, STRONG, &lead(failure));
        let mut after_text = true;
        for evidence in &failure.evidence {
            let is_text = matches!(evidence, Evidence::Text { .. });
            if !(is_text && after_text) {
                self.end();
            }
            after_text = is_text;
            self.evidence(evidence);
        }
        self
    }

    pub fn evidence(&mut self, evidence: &Evidence) -> &mut Self {
        match evidence {
            Evidence::Text { text } => _ = self.indented(text),
            Evidence::Quote { title, lines } => {
                self.indented(title);
                lines.iter().for_each(|line| self.quoted_line(line));
            }
            Evidence::Board { title, frame } => self.indented(title).board(frame),
            Evidence::Boards { expected, actual } => self.boards(expected, actual),
            Evidence::Diff(diff) => self.labelled_diff(diff, ["expected", "actual"]),
        }
        self
    }
}

pub fn is_drawing(evidence: &Evidence) -> bool {
    matches!(evidence, Evidence::Board { .. } | Evidence::Boards { .. })
}

/// A failure's headline as a sentence.
pub fn lead(failure: &Failure) -> String {
    let is_place = ["step ", "line "].iter().any(|start| failure.headline.starts_with(start));
    sentence(&format!("{}{}", if is_place { "it first goes wrong at " } else { "" }, failure.headline))
}
