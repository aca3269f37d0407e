//! Putting a failed run into words that a beginner can act on.

pub mod actual_frames;
pub mod common_errors;
pub mod diff;
pub mod failure;
mod findings;
mod game;
pub mod highlight;
pub mod sanitizer;
pub mod source_diff;
mod streams;
pub mod words;

pub use streams::Stream;

use super::compare::{Gap, Mismatch};
use super::ending::{describe_ending, usual_cause};
use super::{Evidence, ExitRule, Expectation, Failure, Keep, MemoryError, Verdict, ViolationData};
use crate::base::run_outcome::{Ending, Limit, Outcome};
use crate::base::text::clip;
use crate::engine::examine::Examination;
use highlight::Detail;

/// What running other programs, or a failed program again, has shown.
#[derive(Default)]
pub struct Findings {
    /// The outcome holds output that the first run had not flushed.
    pub recovered_output: bool,
    pub memory_error: Option<MemoryError>,
    /// What it printed when it was run again with [`Expectation::question`].
    pub answer: Option<Vec<u8>>,
    pub stdout: Stdout,
    /// What is wrong with its standard error or its files.
    pub wrong_elsewhere: Option<Failure>,
}

/// What a checker, or a comparison after a filter, has made of standard output.
#[derive(Default)]
pub enum Stdout {
    /// The case has neither.
    #[default]
    ToCompare,
    Accepted,
    Rejected(Failure),
    /// The program ended badly, so there was no need to ask.
    Unjudged,
}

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
    let (step, output) = match (&mismatch, expectation.recording) {
        (Some(mismatch), Some(recording)) => {
            let (step, failure) = game::explain(expectation, recording, stdout, mismatch);
            (Some(step), Some(failure))
        }
        (Some(mismatch), None) => {
            (None, Some(wrong_text(expectation, stdout, mismatch).with(other_fault.map(besides))))
        }
        (None, _) => (None, other_fault.cloned()),
    };
    let is_general = output.as_ref().is_none_or(|output| output.is_general);
    let is_ending_of_game = output.is_none() && expectation.recording.is_some();
    let mut failure = match output {
        Some(output) if verdict == Verdict::WrongOutput => {
            output.with(overlooked_crash(expectation, outcome))
        }
        None if verdict == Verdict::WrongOutput => {
            Failure::new(verdict, RAN_ON).with([end_of_input_advice()])
        }
        output => {
            let cut_short = mismatch.is_some_and(|mismatch| mismatch.gap == Gap::Missing);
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

/// Marks the failure of a game's program that had answered every command.
fn as_ending(mut failure: Failure, ending: Ending) -> Failure {
    // A loop that repeats the last command prints for ever, or until that command ends the game.
    if failure.verdict == Verdict::WrongOutput || ending == Ending::Exceeded(Limit::Output) {
        failure.cause = RAN_ON.into();
    }
    Failure { violation: Some(ViolationData::of_ending().into()), is_general: true, ..failure }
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

const RAN_ON: &str = "the program went on printing at the end of its input";
const END_OF_INPUT_CHECK: &str = "Check that it stops as soon as a read fails, and prints nothing more.";

fn end_of_input_advice() -> Evidence {
    Evidence::text(format!("All of its output was right until the input ran out. {END_OF_INPUT_CHECK}"))
}

fn wrong_text(expectation: &Expectation, stdout: &[u8], mismatch: &Mismatch) -> Failure {
    let mut failure = Failure::new(Verdict::WrongOutput, diff::locate(mismatch))
        .with(Evidence::quote("Its input:", expectation.input, Keep::Ends(6, 2)))
        .with([text_diff(expectation, stdout, mismatch)]);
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
    failure
}

/// Puts first a sentence on the error that stopped the program, if it is a common one.
fn with_plain_error(mut failure: Failure, expectation: &Expectation, outcome: &Outcome) -> Failure {
    let has_failed = matches!(outcome.ending, Ending::Exited(1..) | Ending::Signalled(_));
    if has_failed
        && let Some(error) = super::explain_runtime_error(&String::from_utf8_lossy(&outcome.printed.stderr))
    {
        // A game's faults are told apart by their steps.
        if expectation.recording.is_none() {
            failure.cause += &error;
        }
        failure.evidence.insert(0, Evidence::text(error));
    }
    failure
}

fn besides(other: &Failure) -> Evidence {
    Evidence::text(format!("Besides that, {}.", other.headline))
}

fn text_diff(expectation: &Expectation, stdout: &[u8], mismatch: &Mismatch) -> Evidence {
    Evidence::Diff(diff::diff(expectation.output, stdout, mismatch))
}

/// How the program ended, and the line at fault or else what usually lies behind that.
pub(super) fn bad_ending(
    expectation: &Expectation,
    verdict: Verdict,
    ending: Ending,
    memory_error: Option<&MemoryError>,
) -> Failure {
    let mut ended = format!("the program {}", describe_ending(ending, expectation.limits));
    if let (Verdict::BadExit, ExitRule::Status(wanted)) = (verdict, expectation.exit) {
        ended += &format!(" instead of {wanted}");
    }
    let Some(MemoryError { file, line, fault, source }) = memory_error else {
        return Failure::new(verdict, ended).with(usual_cause(ending).map(Evidence::text));
    };
    Failure { cause: format!("{ended} {file}:{line}"), ..Failure::new(verdict, ended) }
        .with([Evidence::text(format!("A sanitizer points to {file}:{line}: {fault}."))])
        .with(Evidence::quote(&format!("Line {line}:"), source.as_bytes(), Keep::Start(1)))
}

/// `output` explains the output, unless that was right.
fn unclean_end(
    expectation: &Expectation,
    outcome: &Outcome,
    verdict: Verdict,
    output: Option<Failure>,
    cut_short: bool,
    findings: &Findings,
) -> Failure {
    let mut failure = bad_ending(expectation, verdict, outcome.ending, findings.memory_error.as_ref());
    let ended = failure.headline.clone();
    let loops = matches!(outcome.ending, Ending::Exceeded(Limit::Output | Limit::Cpu));
    let was_killed = !matches!(outcome.ending, Ending::Exited(_));
    if findings.recovered_output {
        failure.evidence.push(Evidence::text(
            "Output that it had not flushed was missing, and was recovered by running it again line by line.",
        ));
    } else if cut_short && was_killed {
        failure.evidence.push(Evidence::text("Output that it had printed but not flushed may be missing."));
    }
    match output {
        None if matches!(findings.stdout, Stdout::Unjudged) => {
            failure.evidence.extend(Evidence::quote("Its input:", expectation.input, Keep::Ends(6, 2)))
        }
        None if loops && !expectation.input.is_empty() => failure.evidence.push(end_of_input_advice()),
        None => failure.evidence.push(Evidence::text("All of its output was right before that.")),
        Some(output) => {
            let is_game = expectation.recording.is_some();
            if is_game && cut_short {
                failure.headline = format!("{ended} at {}", output.headline);
            } else if !["step ", "line "].iter().any(|place| output.headline.starts_with(place)) {
                failure.evidence.push(besides(&output));
            } else {
                failure
                    .evidence
                    .push(Evidence::text(format!("Its output first goes wrong at {}.", output.headline)));
            }
            if findings.memory_error.is_none() && (is_game || !cut_short) {
                failure.cause = format!("{ended} {}", output.cause);
            }
            failure.evidence.extend(output.evidence);
            failure.footage = output.footage;
        }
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
