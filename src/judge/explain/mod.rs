//! Putting a failed run into words that a beginner can act on.

pub mod actual_frames;
pub mod common_errors;
pub mod diff;
pub mod endings;
pub mod failure;
mod findings;
mod game;
pub mod highlight;
pub mod leaks;
pub mod sanitizer;
pub mod screenshot;
pub mod source_diff;
mod streams;
pub mod words;

pub use streams::Stream;

use super::compare::{Gap, Mismatch};
use super::ending::{describe_ending, usual_cause};
use super::steps::traits_of_lines;
use super::{Evidence, Expectation, Failure, Findings, Keep, Verdict};
use crate::base::run_outcome::{Ending, Outcome};
use crate::base::text::clip;
use crate::engine::examine::Examination;
use endings::{RAN_ON, as_ending, besides, end_of_input_advice, unclean_end};
use highlight::Detail;

/// With neither `mismatch` nor `other_fault`, only the ending is at fault.
pub(super) fn explain(
    expectation: &Expectation,
    outcome: &Outcome,
    verdict: Verdict,
    mismatch: Option<Mismatch>,
    other_fault: Option<&Failure>,
    findings: &Findings,
) -> (Option<usize>, Failure) {
    let stdout = &outcome.printed.stdout;
    let (step, output) = match (&mismatch, expectation.script) {
        (Some(mismatch), Some(script)) => {
            let (step, failure) = game::explain(expectation, script, stdout, mismatch);
            (Some(step), Some(failure))
        }
        (Some(mismatch), None) => {
            let (step, failure) = match &findings.wrong_step {
                Some(wrong) => (Some(wrong.step), wrong.failure.clone()),
                None => (None, wrong_text(expectation, stdout, mismatch)),
            };
            (step, Some(failure.with(other_fault.map(besides))))
        }
        (None, _) => (None, other_fault.cloned()),
    };
    let is_general = output.as_ref().is_none_or(|output| output.is_general);
    let is_ending_of_game = output.is_none() && expectation.script.is_some();
    let mut failure = match output {
        Some(output) if verdict == Verdict::WrongOutput => {
            output.with(overlooked_crash(expectation, outcome))
        }
        None if verdict == Verdict::WrongOutput => {
            Failure::new(verdict, RAN_ON).with([end_of_input_advice()])
        }
        output => {
            let cut_short = mismatch.is_some_and(|mismatch| mismatch.gap == Gap::Missing)
                && findings.wrong_step.as_ref().is_none_or(|wrong| wrong.stops);
            unclean_end(expectation, outcome, verdict, output, cut_short, findings)
        }
    };
    if is_ending_of_game {
        failure = as_ending(failure, outcome.ending);
    }
    let failure = with_plain_error(failure, expectation, outcome);
    (step, Failure { is_general, ..failure }.with(circumstances(expectation, outcome, findings)))
}

/// A failure for each fault that the examination found, with its step.
pub(super) fn explain_examined(
    expectation: &Expectation,
    outcome: &Outcome,
    verdict: Verdict,
    examination: &Examination,
    findings: &Findings,
) -> Vec<(usize, Failure)> {
    let mut failures = findings::explain(expectation, outcome, verdict, examination, findings);
    if let Some((step, mut last)) = failures.pop() {
        if verdict == Verdict::WrongOutput {
            last.evidence.extend(overlooked_crash(expectation, outcome));
        }
        let last = with_plain_error(last, expectation, outcome);
        failures.push((step, last.with(circumstances(expectation, outcome, findings))));
    }
    failures
}

/// A crash that does not count is still the likeliest reason for wrong output.
fn overlooked_crash(expectation: &Expectation, outcome: &Outcome) -> Vec<Evidence> {
    if !matches!(outcome.ending, Ending::Signalled(_)) {
        return Vec::new();
    }
    let crash = format!("The program {}.", describe_ending(outcome.ending, expectation.limits));
    [Evidence::text(crash)].into_iter().chain(usual_cause(outcome.ending).map(Evidence::text)).collect()
}

/// How the program was run, and its standard error.
fn circumstances(expectation: &Expectation, outcome: &Outcome, findings: &Findings) -> Vec<Evidence> {
    let invocation = expectation
        .invocation
        .and_then(|line| Evidence::quote("It was run as:", line.as_bytes(), Keep::Start(4)));
    invocation.into_iter().chain(standard_error(outcome, findings)).collect()
}

fn wrong_text(expectation: &Expectation, stdout: &[u8], mismatch: &Mismatch) -> Failure {
    let mut failure = Failure::new(Verdict::WrongOutput, diff::locate(mismatch))
        .with(Evidence::quote("Its input:", expectation.input, Keep::Ends(6, 2)))
        .with([Evidence::Diff(diff::diff(expectation.output, stdout, mismatch))]);
    // The same slip in spacing or capitals is one cause, whatever the rest of the line says.
    let ink = |text: &[u8]| {
        text.iter().filter(|byte| byte.is_ascii_graphic()).map(u8::to_ascii_lowercase).collect::<Vec<_>>()
    };
    let difference = diff::difference(mismatch, Detail::Character).2;
    failure.cause = match (mismatch.expected, mismatch.actual) {
        (Some(expected), Some(actual)) if ink(expected.text) == ink(actual.text) => difference,
        (Some(_), None) if mismatch.agreed == 0 => difference,
        (expected, actual) => {
            format!("{difference} {:?}", [expected, actual].map(|line| line.map(|line| clip(line.text, 500))))
        }
    };
    if let (Some(expected), Some(actual), None) = (mismatch.expected, mismatch.actual, expectation.script) {
        failure.traits = traits_of_lines(expectation.input, expected.text, actual.text).into();
    }
    failure
}

/// Puts first a sentence on the error that stopped the program, if it is a common one.
fn with_plain_error(mut failure: Failure, expectation: &Expectation, outcome: &Outcome) -> Failure {
    let has_failed = matches!(outcome.ending, Ending::Exited(1..) | Ending::Signalled(_));
    if has_failed
        && let Some(error) = super::explain_runtime_error(&String::from_utf8_lossy(&outcome.printed.stderr))
    {
        // A game's faults are told apart by their steps.
        if expectation.script.is_none() {
            failure.cause += &error;
            failure.traits.iter_mut().for_each(|known| *known += &error);
        }
        failure.evidence.insert(0, Evidence::text(error));
    }
    failure
}

/// A sanitizer's own report is left out once it has been put into words.
fn standard_error(outcome: &Outcome, findings: &Findings) -> Option<Evidence> {
    let stderr = &outcome.printed.stderr;
    let is_report = |line: &&[u8]| {
        findings.memory_error.is_some()
            && (line.starts_with(b"=====")
                || line.starts_with(b"AddressSanitizer")
                || line.windows(16).any(|part| part == b": runtime error:"))
    };
    let own: usize = stderr
        .split_inclusive(|&byte| byte == b'\n')
        .take_while(|line| !is_report(line))
        .map(<[u8]>::len)
        .sum();
    let keep = if matches!(outcome.ending, Ending::Exceeded(_)) { Keep::Start(8) } else { Keep::Ends(6, 10) };
    Evidence::log("Its standard error:", &stderr[..own], keep)
}
