//! The reference, its mutants and staff's wrong programs, each run in the quickest way that works.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::instrumented::{Instrumented, drawn_in};
use crate::analysis::audit::{ProgramId, Programs, ReferenceCode, StageProgress, Trace, Traced};
use crate::analysis::hunt::{Answered, Answers, Discard, HuntError, Input, Probe, Typist};
use crate::base::run_outcome::Limits;
use crate::engine::Source;
use crate::engine::generator::Scope;
use crate::exec::StdioMode;
use crate::judge::Verdict;
use crate::runner::answers::OracleRunner;
use crate::runner::build::PreparedSubmission;
use crate::runner::error::NotRun;
use crate::runner::schedule::jobs::locked;
use crate::suite::Case;

pub struct AuditPrograms<'a> {
    pub oracle: &'a OracleRunner<'a>,
    pub reference: &'a PreparedSubmission<'a>,
    pub code: &'a ReferenceCode,
    /// Without it, each mutant is built on its own, as a submission is.
    pub instrumented: Option<Instrumented<'a>>,
    pub built_alone: Vec<OnceLock<PreparedSubmission<'a>>>,
    pub wrong: Vec<PreparedSubmission<'a>>,
    /// Of the inputs that a stream has asked about.
    pub traces: Mutex<HashMap<Source, Arc<Trace>>>,
    pub progress: &'a dyn StageProgress,
}

impl<'a> AuditPrograms<'a> {
    /// A mutant as a student would hand it in.
    pub fn as_submission(&self, index: usize) -> PreparedSubmission<'a> {
        let planted = &self.code.planted[index];
        let (path, source) = &self.code.files[planted.file];
        let mut submission = self.reference.submission.clone();
        let text = planted.mutant.applied_to(source);
        submission.files.by_path.entry(path.clone()).and_modify(|data| data.bytes = text.into_bytes());
        let id = format!("a mutant of {}:{}", path.display(), planted.mutant.line);
        PreparedSubmission::unbuilt(self.reference.runner, self.reference.suite, &id, submission)
    }

    fn answer_with_trace(&self, probe: &Probe) -> Result<(Answered, Trace), HuntError> {
        let (Some(instrumented), Ok(case)) = (&self.instrumented, self.oracle.case_for(probe)) else {
            let started = Instant::now();
            return Ok((self.oracle.answer(probe)?, Trace { time: started.elapsed(), ..Trace::default() }));
        };
        let (run, trace) = match instrumented.trace(&case) {
            Ok((run, trace)) => (Ok(run), trace),
            Err(not_run) => (Err(not_run), Trace::default()),
        };
        Ok((OracleRunner::accept(self.reference, case, run)?, trace))
    }
}

impl Programs for AuditPrograms<'_> {
    fn trace(&self, scope: &Scope, source: &Source) -> Result<Option<Traced>, HuntError> {
        let (answered, trace) = self.answer_with_trace(&Probe::of(source))?;
        let input = |case: Case| Input { scope: scope.clone(), source: source.clone(), case: case.into() };
        Ok(answered.ok().map(|case| Traced { input: input(case), trace: trace.into() }))
    }

    fn trace_of(&self, source: &Source) -> Arc<Trace> {
        locked(&self.traces).get(source).cloned().unwrap_or_default()
    }

    fn fails(&self, program: ProgramId, case: &Case, trace: &Trace) -> Result<bool, HuntError> {
        let plain = |prepared: &PreparedSubmission| {
            let (built, limits) = (prepared.built(case)?, drawn_in(case.run.limits, trace));
            prepared.with_launch(case, built, limits, StdioMode::Pipes, |launch| {
                prepared.jobs.run_case(case, launch)
            })
        };
        let run = match (program, &self.instrumented) {
            (ProgramId::Wrong(index), _) => plain(&self.wrong[index]),
            (ProgramId::Mutant(index), Some(instrumented)) => instrumented.run_mutant(index, case, trace),
            (ProgramId::Mutant(index), None) => {
                plain(self.built_alone[index].get_or_init(|| self.as_submission(index)))
            }
        };
        match run {
            Ok(run) => Ok(!self.reference.passes(case, &run)?),
            Err(NotRun::Failed(failure)) if failure.verdict != Verdict::HarnessError => Ok(true),
            Err(not_run) => Err(not_run.into()),
        }
    }
}

/// The reference as a stream of inputs sees it. Answers come from the one with probes, which also steers the guessing.
impl Answers for AuditPrograms<'_> {
    fn answer(&self, probe: &Probe) -> Result<Answered, HuntError> {
        let (answered, trace) = self.answer_with_trace(probe)?;
        locked(&self.traces).insert(probe.source.clone(), trace.into());
        Ok(answered)
    }

    fn reached(&self, source: &Source) -> Result<Vec<u64>, HuntError> {
        let is_traced = locked(&self.traces).contains_key(source);
        if !is_traced && self.instrumented.is_some() {
            let _ = self.answer(&Probe::of(source))?;
        }
        Ok(self.trace_of(source).features().collect())
    }

    fn play(&self, probe: &Probe, typist: &mut dyn Typist) -> Result<Answered, HuntError> {
        self.oracle.play(probe, typist)
    }

    fn doubt(&self, case: &Case) -> Result<Option<Discard>, HuntError> {
        self.oracle.doubt(case)
    }

    fn run_generator(&self, seed: u64) -> Result<String, HuntError> {
        self.oracle.run_generator(seed)
    }

    fn nearer_limits(&self, case: &Case) -> Limits {
        self.oracle.nearer_limits(case)
    }

    fn advance(&self, runs: usize) {
        self.progress.advance(runs);
    }
}
