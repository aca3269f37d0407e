//! From a referee's result to a verdict and an explanation.

use super::explain::endings::bad_ending;
use super::{
    Evidence, Expectation, Failure, Judgement, Keep, MemoryError, ObservedFailure, Verdict, ViolationData,
};
use crate::base::run_outcome::Ending;
use crate::base::text::{clip, pluralize};
use crate::engine::referee::page::Stopped;
use crate::engine::referee::racket::CallError;
use crate::engine::referee::terminal::TerminalFault;
use crate::engine::referee::{Charge, Input, RefereeResult, Violation, Violations};

/// The most runs of one key that are listed before a failing step.
const MOST_RUNS: usize = 24;

impl Judgement {
    /// For a program that ended cleanly, or whose ending does not matter.
    pub fn of_referee_result(result: RefereeResult) -> Self {
        match result {
            RefereeResult::Pass => Self::PASS,
            RefereeResult::Violations(violations) => Self::of_violations(violations, explain),
            RefereeResult::Unreadable(violation) => {
                let failure = explain(&Violation { charge: Charge::Nothing, ..*violation.clone() });
                Self { unread: true, step: Some(violation.step), ..Self::not_run(failure) }
            }
        }
    }

    /// For a case that a referee leaves to a person.
    pub fn of_referral(violation: &Violation) -> Self {
        // The verdict, and no broken rule, is then what tells it from other failures.
        Self::not_run(Failure { verdict: Verdict::NeedsReview, violation: None, ..explain(violation) })
    }

    fn of_violations(violations: Violations, explain: impl Fn(&Violation) -> Failure) -> Self {
        let mut judgement = Self::not_run(explain(&violations.first));
        judgement.step = Some(violations.first.step);
        judgement.other_failures =
            violations.others.iter().map(|other| (other.step, explain(other))).collect();
        judgement.held = violations.held.iter().map(|&name| name.into()).collect();
        judgement.observed = Some(ObservedFailure::Violated(violations));
        judgement
    }
}

impl Expectation<'_> {
    /// For a program whose ending counts. A referee passes one that dies only after its last right frame.
    pub fn judge_refereed(
        &self,
        result: RefereeResult,
        ending: Ending,
        memory_error: Option<MemoryError>,
    ) -> Judgement {
        let Some(verdict) = self.exit.fault(ending) else { return Judgement::of_referee_result(result) };
        let ended = Failure { is_general: true, ..bad_ending(self, verdict, ending, memory_error.as_ref()) };
        let died_at = |violation: &Violation| {
            let mut failure = ended.clone().with(explain(violation).evidence);
            failure.headline += &format!(" at {}", place(violation));
            failure.event = clip(&violation.input, 40).into();
            failure.violation = Some(ViolationData::new(&violation.fault, violation.charge.clone()).into());
            failure
        };
        let is_death = |violation: &Violation| violation.fault.kind() == Some(&TerminalFault::Died);
        match result {
            RefereeResult::Pass => {
                let headline = format!("{} as the game ended", ended.headline);
                Judgement { output_right: true, ..Judgement::not_run(Failure { headline, ..ended }) }
            }
            RefereeResult::Unreadable(violation) => {
                Judgement { step: Some(violation.step), ..Judgement::not_run(died_at(&violation)) }
            }
            // A bad ending that the referee does not report came after the game, and other cases show it.
            RefereeResult::Violations(violations) => Judgement::of_violations(violations, |violation| {
                if is_death(violation) { died_at(violation) } else { explain(violation) }
            }),
        }
    }
}

/// "step 3, `d`", or "step 0".
fn place(violation: &Violation) -> String {
    if violation.input.is_empty() {
        format!("step {}", violation.step)
    } else {
        format!("step {}, `{}`", violation.step, clip(&violation.input, 40))
    }
}

fn explain(violation: &Violation) -> Failure {
    let Violation { fault, charge, input, inputs, remarks, before, allowed, drawn, quote, .. } = violation;
    let verdict = match fault.kind() {
        Some(CallError::Timeout(_)) => Verdict::Timeout,
        Some(CallError::Memory(_)) => Verdict::MemoryLimit,
        Some(CallError::Raised(_) | CallError::Halted) => Verdict::Crash,
        None => match fault.kind() {
            Some(Stopped::Timeout { .. }) => Verdict::Timeout,
            Some(Stopped::Memory) => Verdict::MemoryLimit,
            Some(Stopped::Left { .. } | Stopped::Halted) => Verdict::Crash,
            None => Verdict::WrongOutput,
        },
    };
    let board = |title: &str, frame| Evidence::Board { title: title.into(), frame };
    // A fault of the opening board, or of many games together, belongs to no step.
    let has_step = violation.step > 0 || !input.is_empty();
    let headline = if has_step { format!("{}: {fault}", place(violation)) } else { fault.to_string() };
    let failure = Failure {
        cause: fault.identity(),
        event: clip(input, 40).into(),
        violation: Some(ViolationData::new(fault, charge.clone()).into()),
        is_general: true,
        ..Failure::new(verdict, headline)
    };
    failure
        .with(remarks.iter().map(Evidence::text))
        .with(added_inputs(inputs))
        .with(before.clone().map(|frame| board("The board before this step:", frame)))
        .with(match (allowed.clone(), drawn.clone()) {
            (Some(expected), Some(actual)) => Some(Evidence::Boards { expected, actual }),
            (Some(frame), None) => Some(board("A board that would be right:", frame)),
            (None, drawn) => drawn.map(|frame| board("The board that it drew:", frame)),
        })
        .with(
            quote.iter().flat_map(|(title, text)| Evidence::quote(title, text.as_bytes(), Keep::Ends(20, 6))),
        )
}

/// Lists the inputs, unless all of them are in the case's script.
fn added_inputs(inputs: &[Input]) -> Option<Evidence> {
    if !inputs.iter().any(|input| input.is_added) {
        return None;
    }
    let runs: Vec<&[Input]> = inputs.chunk_by(Input::eq).collect();
    let (earlier, shown) = runs.split_at(runs.len().saturating_sub(MOST_RUNS));
    let word = |run: &&[Input]| match run.len() {
        1 => run[0].word.clone(),
        times => format!("{}\u{d7}{times}", run[0].word),
    };
    let stretch = |runs: &[&[Input]]| {
        let words = runs.iter().map(word).collect::<Vec<_>>().join(" ");
        if runs[0][0].is_added { format!("[{words}]") } else { words }
    };
    let listed: Vec<String> =
        shown.chunk_by(|one, next| one[0].is_added == next[0].is_added).map(stretch).collect();
    let lead = match earlier.iter().map(|run| run.len()).sum() {
        0 => "The steps so far were".to_owned(),
        left_out => format!("After {}, the steps were", pluralize(left_out, "earlier step")),
    };
    Some(Evidence::text(format!("{lead}: {}. playmark chose those in brackets.", listed.join(" "))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(keys: &str) -> Option<String> {
        let input = |key: char| Input { word: key.to_lowercase().to_string(), is_added: key.is_uppercase() };
        let evidence = added_inputs(&keys.chars().map(input).collect::<Vec<_>>())?;
        if let Evidence::Text { text } = evidence { Some(text) } else { None }
    }

    #[test]
    fn keys_are_listed_only_if_the_referee_added_some() {
        assert_eq!(listed("ddu"), None);
        let expected = "The steps so far were: d\u{d7}2 [d w\u{d7}3] u. playmark chose those in brackets.";
        assert_eq!(listed("ddDWWWu").as_deref(), Some(expected));
        assert!(listed(&"AD".repeat(20)).is_some_and(|text| text.starts_with("After 16 earlier steps, ")));
    }
}
