//! Running a program against staff's interactor, with the order of verdicts that Kattis gives.
//!
//! Each runs in a sandbox of its own, so the program cannot read the interactor, the input or the answer.

use super::driver::{Driver, Judged, judge_alone};
use super::validator::{ACCEPTED, REJECTED, Validator, broken, for_staff};
use crate::base::run_outcome::{Ending, Exchange, Limit, Limits};
use crate::exec::{
    Clock, ClockPinning, ExecError, Finished, InterpreterPinning, Launch, Relayed, StdioMode, Usage, relay,
};
use crate::judge::{
    Evidence, Expectation, Failure, Findings, Interaction, Judgement, Stdout, Verdict, describe_ending,
};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::{Concurrency, may_be_the_machines_fault};
use crate::suite::{Case, ChanceSigns, Checker};

const ROLE: &str = "interactor";
const RULE: &str = "It must exit with 42 to accept a program or 43 to reject it, whatever the program prints, and even \
                    if the program ends early.";
const FLUSHED: StdioMode = StdioMode::Stepwise { terminal_output: false };

pub struct InteractiveDriver<'a>(pub &'a Checker);

impl Driver for InteractiveDriver<'_> {
    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        cases
            .iter()
            .map(|case| judge_alone(prepared, case, |program| program.judge_interactive(case, self.0)))
            .collect()
    }

    fn is_repeatable(&self) -> bool {
        let signs = ChanceSigns::in_files(&self.0.source.files);
        !signs.unpinnable && !signs.concurrent
    }
}

/// A run in which both sides were started.
struct Run {
    program: Finished,
    interactor: Finished,
    exchange: Exchange,
}

impl Run {
    fn interaction(&self) -> Interaction<'_> {
        let [program, interactor] =
            [&self.program, &self.interactor].map(|side| &side.outcome.printed.stdout);
        Interaction { exchange: &self.exchange, program, interactor }
    }

    /// Whether the program ran out of time, and may have spent much of it waiting for the interactor.
    fn was_kept_waiting(&self, limits: Limits) -> bool {
        let was_slow = self.interactor.usage.held_back || self.interactor.usage.cpu > limits.wall / 10;
        self.program.outcome.ending == Ending::Exceeded(Limit::Wall)
            && was_slow
            && !self.exchange.is_deadlocked
    }
}

impl PreparedSubmission<'_> {
    fn judge_interactive(&self, case: &Case, tool: &Checker) -> Result<(Judgement, Usage), NotRun> {
        self.built(case)?;
        let validator =
            Validator::new(self, ROLE, tool, case, case.expected.stdout.as_deref().unwrap_or_default())?;
        let limits = case.run.limits;
        let interact =
            |limits, stdio, concurrency| self.interact(case, &validator, limits, stdio, concurrency);
        let mut run = interact(limits, StdioMode::Watched, Concurrency::Shared)?;
        if run.was_kept_waiting(limits)
            || [&run.program, &run.interactor].into_iter().any(may_be_the_machines_fault)
        {
            log::debug!(
                "{}: running again alone, as the machine or the interactor held the program up",
                subject()
            );
            let wall = limits.wall
                + if run.was_kept_waiting(limits) { tool.limits.cpu } else { std::time::Duration::ZERO };
            run = interact(Limits { wall, ..limits }, StdioMode::Watched, Concurrency::Alone)?;
        }
        let usage = run.program.usage;
        let failed =
            |failure: Failure| Ok((Judgement::not_run(failure.with(run.interaction().shown(false))), usage));
        if run.exchange.is_deadlocked {
            log::debug!(
                "{}: running again with flushed output, to see if that is why both sides waited",
                subject()
            );
            let flushed = interact(limits, FLUSHED, Concurrency::Shared)?;
            let heard = flushed.interaction().heard_from_program();
            return failed(run.interaction().deadlock(&heard));
        }
        if ![ACCEPTED, REJECTED].contains(&run.interactor.outcome.ending) {
            return Err(self.interactor_failed(&validator, run));
        }
        let decision = validator.decision(&run.interactor)?;
        let is_rejected = run.interactor.outcome.ending == REJECTED;
        if let Some(rejection) =
            decision.as_ref().filter(|_| is_rejected && run.exchange.interactor_ended_first)
        {
            return failed(rejection.clone());
        }
        let mut outcome = run.program.outcome.clone();
        let ends_badly = case.expected.exit.fault(outcome.ending).is_some();
        if ends_badly && let Some(failure) = self.machine_at_fault(case, &outcome, usage) {
            return Err(NotRun::Failed(failure));
        }
        let stdout =
            match decision {
                None => Stdout::Accepted,
                Some(_) if ends_badly => Stdout::Unjudged,
                Some(rejection) if is_rejected => Stdout::Rejected(rejection.with([Evidence::text(
                    "The program ended while the interactor was still waiting for it.",
                )])),
                Some(part) => Stdout::Rejected(part),
            };
        let memory_error = if self.suite.sanitize { self.find_in_report(&outcome) } else { None };
        outcome.printed.stderr = self.jobs.without_scratch_path(&outcome.printed.stderr);
        // The case's input is the interactor's, and the program never had it.
        let expectation = Expectation { input: b"", ..case.expectation() };
        let mut judgement =
            expectation.judge(&outcome, &Findings { stdout, memory_error, ..Findings::default() });
        let shown = || run.interaction().shown(matches!(outcome.ending, Ending::Exceeded(_)));
        judgement.failure = judgement.failure.map(|failure| failure.with(shown()));
        Ok((judgement, usage))
    }

    fn interact(
        &self,
        case: &Case,
        validator: &Validator,
        limits: Limits,
        stdio: StdioMode,
        concurrency: Concurrency,
    ) -> Result<Run, NotRun> {
        let built = self.built(case)?;
        // An interactor that picks its secret by chance gives every student the same one.
        let pinning = match validator.built.pinning()? {
            ClockPinning::Everything => ClockPinning::TimeOnly,
            other => other,
        };
        let clock =
            Clock { pinning, interpreters: InterpreterPinning::Chance, seed: case.run.seed, ..Clock::REAL };
        validator.with_launch(|usual| {
            // It must outlast the program.
            let room = Limits {
                wall: usual.limits.wall + 2 * limits.wall,
                output: usual.limits.output.max(limits.output) + case.run.input.len() as u64,
                ..usual.limits
            };
            let for_interactor = Launch { limits: room, stdio: FLUSHED, clock, ..usual };
            let Relayed { program, interactor, exchange } =
                self.with_launch(case, built, limits, stdio, |for_program| {
                    self.jobs.with_two_executors(concurrency, |one, other| {
                        let interactor = other.start(&for_interactor)?;
                        relay(one.start(&for_program)?, interactor, ACCEPTED)
                    })
                })?;
            let interactor =
                interactor.map_err(|error: ExecError| broken(self.jobs, ROLE, &usual, Err(error), RULE))?;
            Ok(Run { program: program.map_err(|error| self.not_run(case, error))?, interactor, exchange })
        })
    }

    /// A judge error, which is never the student's zero.
    fn interactor_failed(&self, validator: &Validator, run: Run) -> NotRun {
        if !run.exchange.interactor_read {
            return validator
                .with_launch(|launch| broken(self.jobs, ROLE, &launch, Ok(run.interactor), RULE));
        }
        let outcome = &run.interactor.outcome;
        // One program's odd output must not hold up the class. With a reference, an experiment settles whose fault it is.
        let is_broken = outcome.ending == Ending::Exited(0) || self.suite.reference().is_some();
        let verdict = if is_broken { Verdict::HarnessError } else { Verdict::NeedsReview };
        let ended = validator.with_launch(|launch| describe_ending(outcome.ending, launch.limits));
        let mut failure = Failure::new(verdict, format!("the suite's interactor {ended}"))
            .with([Evidence::text(RULE)])
            .with(run.interaction().shown(false));
        // Its own error may quote the answer.
        failure.for_staff = for_staff(&self.jobs.without_scratch_path(&outcome.printed.stderr));
        log::debug!("{}: the interactor's standard error: {}", subject(), failure.for_staff.join(" | "));
        NotRun::Failed(failure)
    }
}
