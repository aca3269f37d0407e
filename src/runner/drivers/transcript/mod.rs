//! Comparing a program's output with the expected files, and running it again when that can explain a failure.

mod checker;
mod extra_outputs;

use super::driver::{Driver, HuntQueue, Judged, judge_alone};
use crate::analysis::hunt::Suppressions;
use crate::base::run_outcome::{Ending, Limit, Limits, Outcome};
use crate::exec::{Finished, StdioMode, Usage};
use crate::judge::{
    Evidence, Expectation, Findings, Judgement, MemoryError, Stdout, UntilAnswered, WholeScript,
};
use crate::marks::results::ResourceUsage;
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::runner::typed_run::typed;
use crate::suite::Case;

const WITHOUT_PROMPTS: &str = "Prompts may be in your own words, so they are left out of the lines above.";

pub struct TranscriptDriver;

impl Driver for TranscriptDriver {
    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        cases
            .iter()
            .map(|case| judge_alone(prepared, case, |program| program.judge_transcript(case)))
            .collect()
    }

    fn is_repeatable(&self) -> bool {
        true
    }

    fn serve(&self, prepared: &PreparedSubmission, queue: &mut dyn HuntQueue) {
        let Some((case, suppressions)) = queue.current() else { return };
        queue.reply(prepared.judge_with_suppressions(&case, &suppressions));
    }
}

impl PreparedSubmission<'_> {
    fn judge_with_suppressions(
        &self,
        case: &Case,
        suppressions: &Suppressions,
    ) -> Result<Judged, Interrupted> {
        if let (Some(dialogue), Ok(built)) = (suppressions.until_answered(case), self.built(case)) {
            match self.launch(case, built, case.run.limits, StdioMode::LineByLine, dialogue.clone()) {
                Ok(finished) => {
                    if let Some(judgement) = dialogue.judge(&finished.outcome.printed.stdout) {
                        return Ok((judgement, ResourceUsage::default()));
                    }
                }
                Err(NotRun::Interrupted) => return Err(Interrupted),
                // The usual run says what is wrong.
                Err(NotRun::Failed(_)) => {}
            }
        }
        let (judgement, measured) = judge_alone(self, case, |program| program.judge_transcript(case))?;
        Ok((suppressions.reconsider(case, judgement), measured))
    }

    fn judge_transcript(&self, case: &Case) -> Result<(Judgement, Usage), NotRun> {
        let (finished, mut expectation) = (self.run(case)?, case.expectation());
        let mut examined = self.examine(case, &expectation, &case.expected.extra, &finished);
        let matches_bytes =
            examined.as_ref().is_ok_and(|findings| expectation.passes(&finished.outcome, findings));
        let may_match_text = !matches_bytes && str::from_utf8(&finished.outcome.printed.stdout).is_ok();
        let as_text = if may_match_text { case.expected_as_text() } else { None };
        if let Some(answer) = &as_text {
            expectation.output = &answer.stdout;
            examined = self.examine(case, &expectation, &answer.extra, &finished);
        }
        let shown = case.expected.compare.ignores_prompts.then(|| typed(case, &finished).as_in_terminal());
        let Finished { mut outcome, usage, .. } = finished;
        let matches_text = || examined.as_ref().is_ok_and(|findings| expectation.passes(&outcome, findings));
        if matches_bytes || (as_text.is_some() && matches_text()) {
            return Ok((Judgement::PASS, usage));
        }
        if let Some(failure) = self.machine_at_fault(case, &outcome, usage) {
            return Err(NotRun::Failed(failure));
        }
        let mut findings = examined?;
        let died_unflushed = !matches!(outcome.ending, Ending::Exited(_) | Ending::Exceeded(Limit::Output));
        if died_unflushed
            && matches!(findings.stdout, Stdout::ToCompare)
            && expectation.is_cut_short(&outcome.printed.stdout)
        {
            findings.recovered_output = self.recover_output(case, &mut outcome)?;
        }
        if matches!(outcome.ending, Ending::Signalled(_)) {
            findings.memory_error = self.memory_error(case, &outcome);
        }
        outcome.printed.stderr = self.jobs.without_scratch_path(&outcome.printed.stderr);
        if matches!(findings.stdout, Stdout::ToCompare) {
            findings.answer = self.answer_question(case, &outcome)?;
        }
        let behaviours: Vec<&str> = case.worth.parts.iter().map(|part| &*part.behaviour).collect();
        let was_compared = matches!(findings.stdout, Stdout::Rejected(_));
        let mut judgement =
            self.judge_by_steps(case, expectation, &outcome, findings).for_behaviours(&behaviours);
        if let (Some(failure), Some(shown)) = (&mut judgement.failure, shown) {
            if was_compared {
                failure.evidence.push(Evidence::text(WITHOUT_PROMPTS));
            }
            failure.evidence.extend(Evidence::terminal(&shown, outcome.ending));
        }
        Ok((judgement, usage))
    }

    /// Judges a failed run, and names its first wrong step if the case has steps.
    fn judge_by_steps(
        &self,
        case: &Case,
        expectation: Expectation,
        outcome: &Outcome,
        findings: Findings,
    ) -> Judgement {
        let plain = expectation.judge(outcome, &findings);
        let wrong_step =
            matches!(findings.stdout, Stdout::ToCompare).then(|| self.wrong_step(case, expectation, outcome));
        let Some(wrong_step @ Some(_)) = wrong_step else { return plain };
        let mut judgement = expectation.judge(outcome, &Findings { wrong_step, ..findings });
        // There points follow causes, and no mark may depend on whether steps could be learned.
        if self.suite.scheme.has_behaviours()
            && let (Some(failure), Some(plain)) = (&mut judgement.failure, plain.failure)
        {
            (failure.cause, failure.may_be) = (plain.cause, plain.may_be);
        }
        judgement
    }

    /// Runs the program on a second input, if its first output could come from either of two faults.
    fn answer_question(&self, case: &Case, outcome: &Outcome) -> Result<Option<Vec<u8>>, NotRun> {
        // A program that hangs would do so again, and keep its output to itself.
        if matches!(outcome.ending, Ending::Exceeded(Limit::Cpu | Limit::Wall | Limit::Memory)) {
            return Ok(None);
        }
        let expectation = case.expectation();
        let Some(input) = expectation.question(&outcome.printed.stdout, outcome.ending) else {
            return Ok(None);
        };
        let built = self.built(case)?;
        log::debug!("{}: running a second input, as either of two faults could give this output", subject());
        let output = case.run.limits.output.min(4 * expectation.output.len() as u64 + (16 << 10));
        let (limits, script) = (Limits { output, ..case.run.limits }, WholeScript::new(input.as_bytes()));
        Ok(Some(self.launch(case, built, limits, StdioMode::Pipes, script)?.outcome.printed.stdout))
    }

    /// A program that is killed loses what it had buffered, and with it the evidence
    /// of how far it got. On a terminal it flushes each line.
    fn recover_output(&self, case: &Case, outcome: &mut Outcome) -> Result<bool, NotRun> {
        let built = self.built(case)?;
        log::debug!("{}: running again line by line, as it died and may have lost output", subject());
        let (expectation, stdio) = (case.expectation(), StdioMode::LineByLine);
        let found = if let Ending::Exceeded(_) = outcome.ending {
            // There is no need to wait for the limit a second time.
            let again = self.launch(case, built, case.run.limits, stdio, UntilAnswered::new(expectation))?;
            expectation.answer_in(&again.outcome.printed.stdout).to_vec()
        } else {
            self.launch(case, built, case.run.limits, stdio, WholeScript::new(&case.run.input))?
                .outcome
                .printed
                .stdout
        };
        let lost = &mut outcome.printed.stdout;
        // One that prints something else on a terminal has shown nothing about its first run.
        let recovered = found.len() > lost.len() && found.starts_with(lost);
        if recovered {
            *lost = found;
        }
        Ok(recovered)
    }

    /// This only adds to an explanation, so any trouble with it is passed over.
    pub(super) fn memory_error(&self, case: &Case, crashed: &Outcome) -> Option<MemoryError> {
        if self.suite.sanitize {
            return self.find_in_report(crashed);
        }
        log::debug!("{}: trying a build with sanitizers, to find the line that crashed", subject());
        self.find_in_report(&self.run_sanitized(case)?.outcome)
    }

    /// `None` unless it is C or C++, and this machine has sanitizers.
    pub fn run_sanitized(&self, case: &Case) -> Option<Finished> {
        let Limits { cpu, wall, memory, .. } = case.run.limits;
        let roomy =
            Limits { cpu: cpu * 5, wall: wall * 2, memory: memory * 4 + (256 << 20), ..case.run.limits };
        self.launch(case, self.sanitized(case)?, roomy, StdioMode::Pipes, WholeScript::new(&case.run.input))
            .ok()
    }
}
