//! Judging what a program leaves beside its standard output, and what a checker says of that.

use std::path::Path;

use super::wrong_text;
use crate::base::input_error::display_path;
use crate::base::text::quoted;
use crate::judge::{Evidence, Expectation, Failure, Keep, Verdict};

#[derive(Clone, Copy)]
pub enum Stream<'a> {
    Stdout,
    Stderr,
    File(&'a Path),
}

const ON_STDERR: &str = "Standard error is the stream for error messages: `fprintf(stderr, ...)` in C, and \
                         `print(..., file=sys.stderr)` in Python. This case checks it apart from ordinary output.";

impl Expectation<'_> {
    /// What is wrong with `actual`, taking this expectation's output to be that of `stream`.
    pub fn wrong_in(&self, stream: Stream, actual: &[u8]) -> Option<Failure> {
        let output = &self.compare.fill_patterns(self.output, actual);
        let mismatch = self.compare.first_mismatch(output, actual)?;
        let wrong = wrong_text(&Expectation { output, ..*self }, actual, &mismatch);
        let named = |headline: String| Failure {
            evidence: wrong.evidence.clone(),
            ..Failure::new(Verdict::WrongOutput, headline)
        };
        let differs = |name: String| Failure {
            cause: format!("{name} {}", wrong.cause),
            traits: wrong.traits.iter().map(|known| format!("{name} {known}")).collect(),
            ..named(format!("{name} is wrong at {}", wrong.headline))
        };
        let advice = [Evidence::text(ON_STDERR)];
        Some(match stream {
            Stream::Stdout => wrong,
            Stream::Stderr if self.output.is_empty() => {
                let headline = "the program wrote to standard error, which should stay empty";
                Failure::new(Verdict::WrongOutput, headline).with(advice).with(self.input_quoted())
            }
            Stream::Stderr if actual.is_empty() => {
                named("the program should write a message to standard error, but wrote none".into())
                    .with(advice)
            }
            Stream::Stderr => differs("its standard error".into()),
            Stream::File(path) if actual.is_empty() => {
                named(format!("the file {} is empty", quoted(display_path(path)))).with([Evidence::text(
                    "Check that the program writes to it, and closes it before ending.",
                )])
            }
            Stream::File(path) => differs(format!("the file {}", quoted(display_path(path)))),
        })
    }

    pub fn file_not_made(&self, path: &Path) -> Failure {
        let advice =
            "It must be an ordinary file of exactly that name, in the folder that the program starts in.";
        Failure::new(
            Verdict::WrongOutput,
            format!("the program did not make the file {}", quoted(display_path(path))),
        )
        .with([Evidence::text(advice)])
        .with(self.input_quoted())
    }

    /// A checker's rejection. The expected output is left out, since other answers may be right too.
    pub fn rejected(&self, stdout: &[u8], decision: Failure) -> Failure {
        let output = Evidence::quote("Its output:", stdout, Keep::Ends(8, 4));
        decision
            .with(self.input_quoted())
            .with([output.unwrap_or(Evidence::text("The program printed nothing."))])
    }

    fn input_quoted(&self) -> Option<Evidence> {
        Evidence::quote("Its input:", self.input, Keep::Ends(6, 2))
    }
}
