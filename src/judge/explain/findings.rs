//! Explaining the violations that were found in a game's transcript.

use bstr::ByteSlice;

use super::diff;
use super::endings::{END_OF_INPUT_CHECK, RAN_ON, as_ending, bad_ending, unclean_end};
use super::game::{board, headline, wrong_cells};
use crate::base::run_outcome::Outcome;
use crate::base::text::{clip, quoted};
use crate::engine::examine::{Examination, Finding, Proof};
use crate::engine::referee::{Fault, Violation};
use crate::judge::{ActualFrames, Evidence, Expectation, Failure, Findings, Keep, Verdict, ViolationData};

/// The most bytes of wrong text that are compared with the right text.
const LONGEST_WRONG_TEXT: usize = 4096;

/// A failure for each finding, in their order and with its step, and then perhaps one for the ending.
pub(super) fn explain(
    expectation: &Expectation,
    outcome: &Outcome,
    verdict: Verdict,
    examination: &Examination,
    findings: &Findings,
) -> Vec<(usize, Failure)> {
    let first_step = examination.findings.first().map(|first| first.violation.step);
    let explained = |finding: &Finding| {
        let mut failure = failure(expectation, &outcome.printed.stdout, finding);
        // Reports present a headline that starts with its step as where the run first goes wrong.
        let lead = if Some(finding.violation.step) == first_step { "" } else { "at " };
        failure.headline = format!("{lead}{}; {}", failure.headline, finding.violation.fault);
        (finding.violation.step, failure)
    };
    let mut failures: Vec<(usize, Failure)> = examination.findings.iter().map(explained).collect();
    let (Some((step, last)), Some(last_finding)) = (failures.last_mut(), examination.findings.last()) else {
        return failures;
    };
    let ends_badly = verdict != Verdict::WrongOutput;
    if ends_badly && examination.stops_short {
        let silence = failure(expectation, &outcome.printed.stdout, last_finding);
        let violation = ViolationData {
            code: "died".into(),
            hint: None,
            ..ViolationData::new(&last_finding.violation.fault, last_finding.violation.charge.clone())
        };
        let died = unclean_end(expectation, outcome, verdict, Some(silence), true, findings);
        *last = Failure { violation: Some(violation.into()), ..died };
    } else if examination.holds_the_rest && (ends_badly || examination.ran_on) {
        let step = *step;
        failures.push((step, ending(expectation, outcome, verdict, examination, findings)));
    } else if ends_badly {
        // This case is lost already, and others show how the program ends.
        let ended = bad_ending(expectation, verdict, outcome.ending, findings.memory_error.as_ref());
        last.evidence.push(Evidence::text(format!("Later in this case, {}.", ended.headline)));
        last.evidence.extend(ended.evidence);
    }
    failures
}

/// For a run that has other faults too.
fn ending(
    expectation: &Expectation,
    outcome: &Outcome,
    verdict: Verdict,
    examination: &Examination,
    findings: &Findings,
) -> Failure {
    let failure = match verdict {
        Verdict::WrongOutput => Failure::new(verdict, RAN_ON),
        _ => bad_ending(expectation, verdict, outcome.ending, findings.memory_error.as_ref()),
    };
    let said = if examination.ran_on {
        format!("It had answered every command when the input ran out. {END_OF_INPUT_CHECK}")
    } else {
        "That was after it had answered every command.".into()
    };
    as_ending(failure, outcome.ending).with([Evidence::text(said)])
}

/// Its headline names only the step.
fn failure(expectation: &Expectation, stdout: &[u8], finding: &Finding) -> Failure {
    let Violation { fault, charge, step, input, before, .. } = &finding.violation;
    let mut failure = Failure::new(Verdict::WrongOutput, headline(*step, input, &finding.caption));
    if !finding.is_about_form {
        failure.evidence.push(Evidence::text(format!("The rule: {}", finding.caption.rule)));
    }
    if matches!(finding.proof, Proof::Boards | Proof::NoBoard { .. } | Proof::Closing { .. }) {
        failure.evidence.extend(before.iter().map(|before| board("The board before this step:", before)));
    }
    if before.is_none() {
        failure.evidence.extend(Evidence::quote("Its input:", input.as_bytes(), Keep::Ends(16, 3)));
    }
    failure.evidence.extend(proof(expectation, stdout, finding));
    failure.cause = fault.identity();
    failure.may_be = finding.may_be.iter().map(Fault::identity).collect();
    failure.violation = Some(ViolationData::new(fault, charge.clone()).into());
    let has_events = expectation.script.is_some_and(|script| script.step_at_line(0).events_left > 0);
    failure.is_general = finding.is_about_form || (*step == 0 && has_events);
    failure.actual_frames = expectation.script.zip(finding.start).map(|(script, start)| {
        let line = expectation.compare.lines(&stdout[..start]).count();
        Box::new(ActualFrames::read(script, expectation.compare, stdout, line, *step))
    });
    failure
}

fn proof(expectation: &Expectation, stdout: &[u8], finding: &Finding) -> Vec<Evidence> {
    let Violation { allowed, drawn, .. } = &finding.violation;
    match &finding.proof {
        Proof::Boards => {
            let Some((expected, actual)) = allowed.clone().zip(drawn.clone()) else { return Vec::new() };
            let summary = Evidence::text(wrong_cells(&expected, &actual));
            vec![Evidence::Boards { expected, actual }, summary]
        }
        Proof::Text { printed, right } => {
            // Only this piece is mended, so the difference is shown at its true line, and alone.
            let end = printed.end.min(printed.start + LONGEST_WRONG_TEXT);
            let next_line = stdout[end..].lines_with_terminator().next().unwrap_or_default();
            let mended = [&stdout[..printed.start], right.as_bytes(), next_line].concat();
            let actual = &stdout[..end + next_line.len()];
            let Some(mismatch) = expectation.compare.first_mismatch(&mended, actual) else {
                return Vec::new();
            };
            let place = Evidence::text(format!("Its output differs at {}.", diff::locate(&mismatch)));
            vec![place, Evidence::Diff(diff::diff(&mended, actual, &mismatch))]
        }
        Proof::NoBoard { printed } => {
            let instead =
                Evidence::quote("It printed this instead:", &stdout[printed.clone()], Keep::Start(20));
            vec![instead.unwrap_or(Evidence::text("The program printed nothing for this step."))]
        }
        Proof::Closing { printed } => {
            let line = quoted(clip(stdout[printed.clone()].trim_ascii(), 80));
            let said = Evidence::text(format!("The program printed {line}, but the game is not over."));
            let right = allowed.iter().map(|after| board("The correct board after this step:", after));
            right.chain([said]).collect()
        }
    }
}
