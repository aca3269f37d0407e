//! One failure, explained in full.

use std::path::Path;

use super::{BAD, PLAIN, Page, STRONG, WARY, reproduce, sentence};
use crate::judge::{Evidence, Failure};
use crate::results::Marked;
use crate::text::{count, some_of};

impl Page {
    /// Explains `marked.failures[index]`. `program` is how playmark itself is started.
    pub fn cause(&mut self, marked: &Marked, index: usize, program: &Path) -> &mut Self {
        self.explanation(marked, index).end().paragraph(2, PLAIN, "To see this again:");
        for line in reproduce(program, marked, &marked.failures[index].case) {
            self.put(PLAIN, format_args!("    {line}")).end();
        }
        self
    }

    /// The same without the command, and so without any path.
    pub fn explanation(&mut self, marked: &Marked, index: usize) -> &mut Self {
        let cause = &marked.failures[index];
        let others: Vec<&str> =
            marked.cases_with(index).map(|case| &*case.id).filter(|&id| id != cause.case).collect();
        let subject = if cause.ran || (others.is_empty() && !cause.case.is_empty()) {
            cause.case.clone()
        } else {
            count(others.len() + 1, "case")
        };
        self.paragraph(0, BAD.bold(), &format!("FAIL {subject} ({})", cause.failure.verdict));
        if let Some(description) = &cause.description {
            self.paragraph(2, PLAIN, description);
        }
        self.end().failure(&cause.failure);
        if let Some(hint) = &cause.hint {
            self.end().paragraph(2, WARY, &format!("Hint: {hint}"));
        }
        if cause.ran && !others.is_empty() {
            self.end().paragraph(
                2,
                PLAIN,
                &format!(
                    "It fails in the same way in {}: {}.",
                    count(others.len(), "other case"),
                    some_of(&others, 4)
                ),
            );
        }
        self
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
            Evidence::Text { text } => _ = self.paragraph(2, PLAIN, text),
            Evidence::Quote { title, lines } => {
                self.paragraph(2, PLAIN, title);
                lines.iter().for_each(|line| self.quoted_line(line));
            }
            Evidence::Board { title, frame } => self.paragraph(2, PLAIN, title).board(frame),
            Evidence::Boards { expected, actual } => self.boards(expected, actual),
            Evidence::Diff(diff) => self.diff(diff),
        }
        self
    }
}

/// A failure's headline as a sentence.
pub fn lead(failure: &Failure) -> String {
    let is_place = ["step ", "line "].iter().any(|start| failure.headline.starts_with(start));
    sentence(&format!("{}{}", if is_place { "it first goes wrong at " } else { "" }, failure.headline))
}
