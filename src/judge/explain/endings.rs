//! Explaining a program that did not end cleanly.

use crate::base::run_outcome::{Ending, Limit, Outcome};
use crate::judge::ending::{describe_ending, usual_cause};
use crate::judge::{
    Evidence, ExitRule, Expectation, Failure, Findings, Keep, MemoryError, Stdout, Verdict, ViolationData,
};

pub const RAN_ON: &str = "the program went on printing at the end of its input";
pub const END_OF_INPUT_CHECK: &str = "Check that it stops as soon as a read fails, and prints nothing more.";

pub fn end_of_input_advice() -> Evidence {
    Evidence::text(format!("All of its output was right until the input ran out. {END_OF_INPUT_CHECK}"))
}

/// Marks the failure of a game's program that had answered every command.
pub fn as_ending(mut failure: Failure, ending: Ending) -> Failure {
    // A loop that repeats the last command prints for ever, or until that command ends the game.
    if failure.verdict == Verdict::WrongOutput || ending == Ending::Exceeded(Limit::Output) {
        failure.cause = RAN_ON.into();
    }
    Failure { violation: Some(ViolationData::of_ending().into()), is_general: true, ..failure }
}

pub fn besides(other: &Failure) -> Evidence {
    Evidence::text(format!("Besides that, {}.", other.headline))
}

/// How the program ended, and the line at fault or else what usually lies behind that.
pub fn bad_ending(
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
pub fn unclean_end(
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
            let has_steps = expectation.script.is_some() || findings.wrong_step.is_some();
            if has_steps && cut_short {
                failure.headline = format!("{ended} at {}", output.headline);
            } else if !["step ", "line "].iter().any(|place| output.headline.starts_with(place)) {
                failure.evidence.push(besides(&output));
            } else {
                failure
                    .evidence
                    .push(Evidence::text(format!("Its output first goes wrong at {}.", output.headline)));
            }
            if findings.memory_error.is_none() && (has_steps || !cut_short) {
                failure.cause = format!("{ended} {}", output.cause);
                failure.traits = output.traits.iter().map(|known| format!("{ended} {known}")).collect();
            }
            failure.evidence.extend(output.evidence);
            failure.actual_frames = output.actual_frames;
        }
    }
    failure
}
