//! Running scripts, with limits drawn in so that a program that hangs costs little.

use std::collections::HashSet;

use super::signature::FailureKind;
use super::{HuntError, Probe, Run, Suppressions, Target};
use crate::judge::Verdict;
use crate::marks::results::ResourceUsage;

pub struct AdaptiveLimits<'a> {
    pub target: &'a mut dyn Target,
    pub suppressions: Suppressions,
    /// The ways in which the program has been seen to exceed the suite's own limits.
    confirmed: HashSet<FailureKind>,
    has_started: bool,
}

impl<'a> AdaptiveLimits<'a> {
    pub fn new(target: &'a mut dyn Target) -> Self {
        Self { target, suppressions: Suppressions::default(), confirmed: HashSet::new(), has_started: false }
    }

    pub fn run_one(&mut self, probe: Probe) -> Result<Option<Run>, HuntError> {
        Ok(self.run(&[probe])?.pop().flatten())
    }

    /// The first run that exceeds the nearer limits in some way is made again with the suite's own.
    pub fn run(&mut self, probes: &[Probe]) -> Result<Vec<Option<Run>>, HuntError> {
        if let ([first, rest @ ..], false) = (probes, self.has_started) {
            let first = self.run_with_suite_limits(first)?;
            return Ok([first].into_iter().chain(self.run(rest)?).collect());
        }
        let mut runs = self.target.run(probes, &self.suppressions)?;
        for (probe, run) in probes.iter().zip(&mut runs) {
            let kind = run.as_ref().and_then(Run::failure_kind);
            if kind.is_some_and(|kind| kind.is_limit() && !self.confirmed.contains(&kind)) {
                log::debug!(
                    "{}: running a script again with the suite's limits, as it met the hunt's lower ones",
                    probe.rule
                );
                *run = self.run_with_suite_limits(probe)?;
            }
            run.iter().try_for_each(|run| self.note(run))?;
        }
        Ok(runs)
    }

    /// With the suite's own limits.
    pub fn run_with_suite_limits(&mut self, probe: &Probe) -> Result<Option<Run>, HuntError> {
        let mut with_suite_limits = self.suppressions.clone();
        with_suite_limits.pace = None;
        let Some(run) = self.target.run(std::slice::from_ref(probe), &with_suite_limits)?.pop().flatten()
        else {
            return Ok(None);
        };
        self.note(&run)?;
        self.confirmed.extend(run.failure_kind().filter(FailureKind::is_limit));
        Ok(Some(run))
    }

    fn note(&mut self, run: &Run) -> Result<(), HuntError> {
        let verdict = run.judgement.verdict;
        // Later on, these are the fault of one script or one variant of the build.
        let never_ran = !self.has_started && (verdict.withholds_mark() || verdict.precedes_every_case());
        if let Some(failure) =
            run.judgement.failure.as_ref().filter(|_| never_ran || verdict == Verdict::HarnessError)
        {
            return Err(HuntError::NotRun(Box::new(failure.clone())));
        }
        self.has_started = true;
        let pace = self.suppressions.pace.get_or_insert_with(ResourceUsage::default);
        if verdict != Verdict::Timeout {
            (pace.cpu, pace.wall) = (pace.cpu.max(run.measured.cpu), pace.wall.max(run.measured.wall));
        }
        Ok(())
    }
}
