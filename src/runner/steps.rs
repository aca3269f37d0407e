//! Learning a case's steps by watching when the reference waits to read, and finding the step at which a
//! program goes wrong.
//!
//! Nothing here runs until a case has failed, and nothing here can change a verdict.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::Runner;
use super::build::{BuildOutput, PreparedSubmission};
use super::error::{Interrupted, NotRun};
use super::log_subject::subject;
use crate::base::file_set::Digest;
use crate::base::run_outcome::{Ending, Limit, Limits, Outcome};
use crate::exec::{Finished, StdioMode};
use crate::judge::{Expectation, Failure, StepFailure, StepSearch, Steps, Verdict, WhileAnswered};
use crate::submissions::{Submission, SubmissionEntry, Unmarkable};
use crate::suite::{Case, RecordedSteps, StepSource, Suite};

/// Ample for one line to be sent and its answer awaited.
const TIME_FOR_A_LINE: Duration = Duration::from_millis(5);

impl Runner {
    /// The suite's reference as a submission.
    fn reference(&self, suite: &Suite) -> &Result<Submission, NotRun> {
        self.learned.reference.get_or_init(|| {
            let refused = |why: String| NotRun::Failed(Failure::new(Verdict::NeedsReview, why));
            let path = suite.reference().ok_or_else(|| refused("the suite has no reference".into()))?;
            let read = SubmissionEntry::reference(path.into()).read(suite, &self.foreign);
            read.map_err(|(Unmarkable::Refused(why) | Unmarkable::Unclear(why))| refused(why))
        })
    }

    /// The suite's reference, to be built when a case needs it.
    pub(super) fn prepare_reference<'a>(
        &'a self,
        suite: &'a Suite,
    ) -> Result<PreparedSubmission<'a>, NotRun> {
        let reference = self.reference(suite).clone()?;
        Ok(PreparedSubmission::unbuilt(self, suite, SubmissionEntry::REFERENCE, reference))
    }

    /// The reference's build for `case`, which is made once in a run.
    pub(super) fn reference_build(&self, suite: &Suite, case: &Case) -> Result<Arc<BuildOutput>, NotRun> {
        self.learned.builds.get_or_build(case.run.variant, || self.prepare_reference(suite)?.into_built(case))
    }

    /// Names all that a failure's explanation depends on, beside its case and its program. A stored failure
    /// is used again only under the same name. `None` if one should not be used again at all.
    pub(super) fn steps_context(&self, suite: &Suite) -> Option<&str> {
        let context = || {
            let mut digest = Digest::default();
            digest.add(format!(
                "{:?}",
                (&suite.steps, &suite.builds, suite.scheme.has_behaviours(), &suite.supplied.hash)
            ));
            if let (StepSource::Reference, Ok(reference)) = (&suite.steps.source, self.reference(suite)) {
                reference.files.digest_with_modes_into(&mut digest);
            }
            digest.hex()
        };
        (!self.learned.has_gaps.load(Ordering::Relaxed)).then(|| &**self.learned.context.get_or_init(context))
    }

    /// The steps of those of `cases` that have any, for a copy of the suite that will lack its reference.
    pub fn record_steps(
        &self,
        suite: &Suite,
        cases: &[&Case],
    ) -> Result<Result<RecordedSteps, Failure>, Interrupted> {
        let learn = |case: &&Case| Ok(self.steps_of(suite, case)?.map(|steps| (case.steps_key(), steps)));
        let learned: Vec<Result<_, NotRun>> =
            self.jobs.pool().install(|| cases.par_iter().map(learn).collect());
        NotRun::sort_out(learned.into_iter().filter_map(Result::transpose).collect())
    }

    pub(super) fn steps_of(&self, suite: &Suite, case: &Case) -> Result<Option<Steps>, NotRun> {
        let Some(expected) = case.expected.stdout.as_ref().filter(|_| case.may_have_steps()) else {
            return Ok(None);
        };
        match &suite.steps.source {
            StepSource::Off => Ok(None),
            StepSource::Prompts(prompts) => Ok(Steps::at_prompts(&case.run.input, expected, prompts)),
            StepSource::Recorded(recorded) => Ok(recorded.get(&case.steps_key()).cloned()),
            StepSource::Reference if !cfg!(target_os = "linux") => Ok(None),
            StepSource::Reference => {
                let fingerprint = case.fingerprint();
                self.learned
                    .steps
                    .get_or_build(fingerprint.clone(), || self.stored_or_new_steps(suite, case, &fingerprint))
                    .map(Arc::unwrap_or_clone)
            }
        }
    }

    fn stored_or_new_steps(
        &self,
        suite: &Suite,
        case: &Case,
        fingerprint: &str,
    ) -> Result<Option<Steps>, NotRun> {
        let store = self.cache.as_ref().zip(self.steps_context(suite));
        if let Some(stored) = store.and_then(|(cache, context)| cache.steps(context, fingerprint)) {
            log::debug!(
                "{}: reusing the stored steps, as neither the case nor the reference has changed",
                subject()
            );
            return Ok(stored);
        }
        let steps = self.learn_steps(suite, case)?;
        store.inspect(|(cache, context)| cache.store_steps(context, fingerprint, steps.as_ref()));
        Ok(steps)
    }

    fn learn_steps(&self, suite: &Suite, case: &Case) -> Result<Option<Steps>, NotRun> {
        let (expectation, name) =
            (case.expectation(), format!("{}, {}", SubmissionEntry::REFERENCE, case.id));
        if expectation.input.lines().count() > Steps::MOST_LINES {
            log::debug!("{name}: there are no steps, as the input has over {} lines", Steps::MOST_LINES);
            return Ok(None);
        }
        log::debug!("{name}: sending it a line at a time, to learn the steps");
        let (reference, built) = (self.prepare_reference(suite)?, self.reference_build(suite, case)?);
        let roomy = Limits { cpu: case.run.limits.cpu * 2, ..case.run.limits };
        // Some languages flush only for a terminal, but a program may print something else there. So that comes second.
        for terminal_output in [false, true] {
            let Finished { outcome, waits, .. } =
                reference.run_stepwise(case, &built, roomy, terminal_output, usize::MAX)?;
            let printed = &outcome.printed.stdout;
            let is_expected = expectation.compare.first_mismatch(expectation.output, printed).is_none()
                && expectation.output.trim_ascii_end().lines().count()
                    == printed.trim_ascii_end().lines().count();
            if !is_expected && outcome.ending != Ending::Stopped && !terminal_output {
                log::debug!("{name}: there are no steps, as it did not print the lines of expected.txt");
                return Ok(None);
            }
            if let Some(steps) = Steps::watched(expectation.input, printed, &waits).filter(|_| is_expected) {
                return Ok(Some(steps));
            }
        }
        log::debug!("{name}: there are no steps, as it reads all of its input before it answers");
        Ok(None)
    }
}

impl PreparedSubmission<'_> {
    /// The first wrong step of `outcome`. This only adds to an explanation, so any trouble with it is passed over.
    pub(super) fn wrong_step(
        &self,
        case: &Case,
        expectation: Expectation,
        outcome: &Outcome,
    ) -> Option<StepFailure> {
        if !expectation.has_wrong_output(outcome) {
            return None;
        }
        let steps = self.runner.steps_of(self.suite, case);
        self.log_as(case);
        let steps = steps.inspect_err(|trouble| self.pass_over(trouble)).ok()??;
        let search = StepSearch::new(expectation, &steps, &self.suite.steps.board, outcome)?;
        let Some(lines) = search.lines_to_watch().filter(|_| cfg!(target_os = "linux")) else {
            return Some(search.explain(None));
        };
        log::debug!("{}: running again a line at a time, to see which step goes wrong", subject());
        let usual = case.run.limits;
        // A program that hangs has reached the step that it hangs in long before its limit.
        let limits = match outcome.ending {
            Ending::Exceeded(Limit::Cpu) => Limits { cpu: usual.cpu / 2, ..usual },
            Ending::Exceeded(Limit::Wall) => Limits { wall: usual.wall / 2, ..usual },
            _ => usual,
        };
        let watched = self.run_stepwise(case, self.built(case).ok()?, limits, false, lines);
        let watched = watched.inspect_err(|trouble| self.pass_over(trouble)).ok();
        Some(search.explain(watched.as_ref().map(|run| (&run.outcome, &run.waits[..]))))
    }

    fn pass_over(&self, trouble: &NotRun) {
        let NotRun::Failed(failure) = trouble else { return };
        log::debug!("{}: steps could not be watched, as {}", subject(), failure.headline);
        if failure.verdict == Verdict::HarnessError {
            self.runner.learned.has_gaps.store(true, Ordering::Relaxed);
        }
    }

    /// Sends at most `lines` lines, each when the program waits for it.
    fn run_stepwise(
        &self,
        case: &Case,
        built: &BuildOutput,
        limits: Limits,
        terminal_output: bool,
        lines: usize,
    ) -> Result<Finished, NotRun> {
        let sent = case.run.input.lines().count().min(lines).min(Steps::MOST_LINES);
        let limits = Limits { wall: limits.wall + TIME_FOR_A_LINE * sent as u32, ..limits };
        self.launch(
            case,
            built,
            limits,
            StdioMode::Stepwise { terminal_output },
            WhileAnswered::new(&case.run.input, sent),
        )
    }
}
