//! The reference with probes in it, and its mutants behind switches.

use std::time::{Duration, Instant};

use bstr::ByteSlice;
use rayon::prelude::*;

use super::builds::{Schemata, Variants};
use super::server::{Servers, Switch};
use crate::analysis::audit::{ReferenceCode, Trace};
use crate::base::run_outcome::{Ending, Limits};
use crate::exec::{Finished, Launch, StdioMode};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::NotRun;
use crate::source::schemata::{FUEL_VARIABLE, MUTANT_VARIABLE, REPORT};
use crate::suite::Case;

/// Probes and an unoptimised build make a program up to this many times slower.
const SLOWDOWN: u32 = 10;
/// A program that does this many times the reference's work, and [`SPARE_FUEL`] more, is taken never to end.
const MOST_WORK: u64 = 100;
const SPARE_FUEL: u64 = 100_000;

pub struct Instrumented<'a> {
    reference: &'a PreparedSubmission<'a>,
    original: Variants,
    /// `None` if each run is a process of its own.
    servers: Option<Servers>,
    /// For an input that was made up. The suite's own cases have no such limit.
    most_fuel: u64,
    /// For each mutant, `None` if it does not compile.
    pub mutants: Vec<Option<Switched>>,
}

pub struct Switched {
    variants: Variants,
    /// The site that a run must reach, if there is one.
    pub site: Option<usize>,
    pub sites_beside: Vec<usize>,
}

impl<'a> Instrumented<'a> {
    /// `None` if the reference does not build with probes, or does not then pass `cases`.
    pub fn original(
        reference: &'a PreparedSubmission<'a>,
        schemata: &Schemata,
        cases: &[&Case],
    ) -> Result<Option<Self>, NotRun> {
        let Some(original) = schemata.build_one(None)? else { return Ok(None) };
        let most_fuel = i64::MAX as u64;
        let mut program =
            Self { reference, original, servers: Some(Servers::default()), most_fuel, mutants: Vec::new() };
        loop {
            let passed: Result<Option<Vec<Trace>>, NotRun> =
                cases.par_iter().map(|case| program.passed(case)).collect();
            if let Some(traces) = passed? {
                program.most_fuel = fuel_for(traces.iter().map(|trace| trace.work).max().unwrap_or(0));
                return Ok(Some(program));
            }
            if program.servers.take().is_none() {
                return Ok(None);
            }
            log::debug!("starting a process for each run, as the reference fails when runs share one");
        }
    }

    /// `advance` is told of each build that is done.
    pub fn build_mutants(
        &mut self,
        schemata: &Schemata,
        code: &ReferenceCode,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<(), NotRun> {
        let (switched, fixed): (Vec<usize>, Vec<usize>) =
            (0..code.planted.len()).partition(|&index| schemata.site_of(index).is_some());
        let count = switched.len();
        let build_fixed = |&index: &usize| {
            let built = schemata.build_one(Some(index));
            advance(1);
            built.map(|built| built.map(|variants| (vec![index], variants)))
        };
        let (switched, fixed) = rayon::join(
            || schemata.build_switched(switched).inspect(|_| advance(count)),
            || fixed.par_iter().map(build_fixed).collect::<Result<Vec<_>, _>>(),
        );
        self.mutants = code.planted.iter().map(|_| None).collect();
        for (indexes, variants) in switched?.into_iter().chain(fixed?.into_iter().flatten()) {
            for index in indexes {
                let (site, sites_beside) = (schemata.site_of(index), schemata.sites_beside(index));
                self.mutants[index] = Some(Switched { variants: variants.clone(), site, sites_beside });
            }
        }
        Ok(())
    }

    /// Whether Python or Java starts once for many runs.
    pub fn shares_processes(&self, case: &Case) -> bool {
        self.servers.is_some() && Servers::can_run(case)
    }

    fn passed(&self, case: &Case) -> Result<Option<Trace>, NotRun> {
        let (finished, trace) = self.trace(case)?;
        Ok(self.reference.passes(case, &finished)?.then_some(trace).filter(|trace| trace.work > 0))
    }

    pub fn trace(&self, case: &Case) -> Result<(Finished, Trace), NotRun> {
        let Limits { cpu, wall, output, .. } = case.run.limits;
        let limits = Limits {
            cpu: cpu * SLOWDOWN,
            wall: wall * SLOWDOWN,
            output: output + (1 << 20),
            ..case.run.limits
        };
        let started = Instant::now();
        let mut finished =
            self.run(&self.original, case, Switch { mutant: 0, fuel: self.most_fuel, limits })?;
        let stderr = &mut finished.outcome.printed.stderr;
        let report = stderr.rfind(REPORT).map(|start| stderr.split_off(start)).unwrap_or_default();
        let numbers: Vec<u64> =
            report.to_str_lossy().split_whitespace().filter_map(|word| word.parse().ok()).collect();
        let mut sites: Vec<(usize, u64)> =
            numbers.chunks_exact(2).map(|pair| (pair[0] as usize, pair[1])).collect();
        let work = if sites.is_empty() { 0 } else { sites.remove(0).1 };
        if finished.outcome.printed.stdout.len() as u64 > output {
            finished.outcome.ending = Ending::Stopped;
        }
        Ok((finished, Trace { sites, work, time: started.elapsed() }))
    }

    pub fn run_mutant(&self, index: usize, case: &Case, trace: &Trace) -> Result<Finished, NotRun> {
        let Limits { cpu, wall, .. } = case.run.limits;
        let limits =
            drawn_in(Limits { cpu: cpu * SLOWDOWN, wall: wall * SLOWDOWN, ..case.run.limits }, trace);
        let variants = self.mutants[index].as_ref().map_or(&self.original, |mutant| &mutant.variants);
        self.run(variants, case, Switch { mutant: index + 1, fuel: fuel_for(trace.work), limits })
    }

    fn run(&self, variants: &Variants, case: &Case, switch: Switch) -> Result<Finished, NotRun> {
        let reference = self.reference;
        let Some(built) = variants.get(case.run.variant).and_then(Option::as_ref) else {
            return reference.run(case);
        };
        if let Some(servers) = &self.servers
            && let Some(finished) = servers.run(reference.jobs, built, case, switch)?
        {
            return Ok(finished);
        }
        let (mutant, fuel) = (switch.mutant.to_string(), switch.fuel.to_string());
        reference.with_launch(case, built, switch.limits, StdioMode::Pipes, |usual| {
            let env = [usual.env, &[(MUTANT_VARIABLE, &mutant), (FUEL_VARIABLE, &fuel)]].concat();
            reference.jobs.run_case(case, Launch { env: &env, ..usual })
        })
    }
}

fn fuel_for(work: u64) -> u64 {
    work.saturating_mul(MOST_WORK).saturating_add(SPARE_FUEL).min(i64::MAX as u64)
}

/// Limits that a program which hangs meets soon, and one that is about as quick as the reference never does.
pub fn drawn_in(limits: Limits, reference: &Trace) -> Limits {
    let cpu = limits.cpu.min(reference.time * 20 + Duration::from_secs(1));
    Limits { cpu, wall: limits.wall.min(cpu * 10), ..limits }
}

impl PreparedSubmission<'_> {
    /// Judges a run as marking does, and spends nothing on explaining it.
    pub(super) fn passes(&self, case: &Case, run: &Finished) -> Result<bool, NotRun> {
        let matches = |output: &[u8], extra| {
            let expectation = crate::judge::Expectation { output, ..case.expectation() };
            match self.examine(case, &expectation, extra, run) {
                Ok(findings) => Ok(expectation.passes(&run.outcome, &findings)),
                // A checker that cannot read the output gives it no marks.
                Err(NotRun::Failed(failure)) if failure.verdict != crate::judge::Verdict::HarnessError => {
                    Ok(false)
                }
                Err(other) => Err(other),
            }
        };
        if matches(case.expectation().output, &case.expected.extra)? {
            return Ok(true);
        }
        let as_text = case.expected_as_text().filter(|_| !case.folder.as_os_str().is_empty());
        as_text.as_ref().map_or(Ok(false), |answer| matches(&answer.stdout, &answer.extra))
    }
}
