//! Taking a program through the steps of a case's `dialogue`.

use super::driver::{Driver, Judged, judge_alone};
use crate::base::run_outcome::Ending;
use crate::exec::{Finished, StdioMode, Usage};
use crate::judge::{Conversation, DialogueStep, Evidence, Expectation, Findings, Judgement, Stdout};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::suite::Case;

pub struct DialogueDriver<'a>(pub &'a [DialogueStep]);

impl Driver for DialogueDriver<'_> {
    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        cases
            .iter()
            .map(|case| judge_alone(prepared, case, |program| program.judge_dialogue(case, self.0)))
            .collect()
    }

    fn is_repeatable(&self) -> bool {
        true
    }
}

impl PreparedSubmission<'_> {
    fn judge_dialogue(&self, case: &Case, steps: &[DialogueStep]) -> Result<(Judgement, Usage), NotRun> {
        let (built, conversation) = (self.built(case)?, Conversation::new(steps, &case.expected.compare));
        let converse = |terminal_output| {
            let stdio = StdioMode::Stepwise { terminal_output };
            let mut run = self.launch(case, built, case.run.limits, stdio, conversation.clone())?;
            run.outcome.printed.stderr = self.jobs.without_scratch_path(&run.outcome.printed.stderr);
            Ok::<_, NotRun>((conversation.clone().review(&run.outcome, &run.waits), run))
        };
        let mut attempt = converse(false)?;
        if let ((Some(_), _), Finished { outcome, .. }) = &attempt
            && outcome.ending == Ending::Stopped
            && outcome.printed.stdout.is_empty()
        {
            log::debug!(
                "{}: running again with a terminal for output, as it may be holding that back",
                subject()
            );
            attempt = converse(true)?;
        }
        let ((wrong, shown), Finished { outcome, usage, .. }) = attempt;
        if wrong.is_none() && case.expected.exit.fault(outcome.ending).is_none() {
            return Ok((Judgement::PASS, usage));
        }
        if let Some(failure) = self.machine_at_fault(case, &outcome, usage) {
            return Err(NotRun::Failed(failure));
        }
        let has_crashed = matches!(outcome.ending, Ending::Signalled(_));
        let findings = Findings {
            stdout: wrong.map_or(Stdout::Accepted, Stdout::Rejected),
            memory_error: if has_crashed { self.memory_error(case, &outcome) } else { None },
            ..Findings::default()
        };
        // The input is shown in its place instead.
        let mut judgement = Expectation { input: b"", ..case.expectation() }.judge(&outcome, &findings);
        judgement.failure =
            judgement.failure.map(|failure| failure.with(Evidence::terminal(&shown, outcome.ending)));
        Ok((judgement, usage))
    }
}
