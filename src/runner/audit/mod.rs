//! Auditing a suite that has a reference: building its mutants, marking them, and hunting those that survive.

mod builds;
mod instrumented;
mod programs;
mod server;

use std::sync::{Mutex, OnceLock};

use builds::Schemata;
use instrumented::Instrumented;
use programs::AuditPrograms;
use rayon::prelude::*;

use super::Runner;
use super::answers::OracleRunner;
use super::build::PreparedSubmission;
use super::drivers::driver_for;
use crate::analysis::audit::{
    ProgramId, Programs, ReferenceAudit, ReferenceCode, SearchResult, Stage, StageProgress, Survival,
    Suspect, Trace, search,
};
use crate::analysis::hunt::{HuntError, HuntPlan, InputStream};
use crate::engine::generator::Topic;
use crate::judge::{Evidence, Failure, Verdict};
use crate::submissions::SubmissionEntry;
use crate::suite::{Case, CaseKind, Suite};

const MOST_MUTANTS: usize = 2500;
/// Of those that need a build each.
const MOST_BUILDS: usize = 150;
/// How many inputs are made up, if runs share a process. Otherwise it is a multiple of a hunt's.
const SHARED_INPUTS: usize = 2400;
const HUNTS: usize = 2;
/// A mutant is tried on this share of the inputs, and on at least this many.
const TRIED_SHARE: usize = 12;
const LEAST_TRIES: usize = 30;

pub struct AuditPlan<'a> {
    pub seed: u64,
    /// How many inputs to make up, if not the usual number.
    pub inputs: Option<usize>,
    /// Staff's wrong programs that get full marks.
    pub wrong: &'a [&'a SubmissionEntry],
    pub makes_cases: bool,
}

impl Runner {
    pub fn audit(
        &self,
        suite: &Suite,
        plan: &AuditPlan,
        progress: &dyn StageProgress,
    ) -> Result<ReferenceAudit, HuntError> {
        self.jobs.pool().install(|| {
            let oracle = OracleRunner::new(self, suite, &|_| {})?.with_nearer_limits();
            let reference = oracle
                .reference
                .as_ref()
                .ok_or_else(|| HuntError::no_inputs("the suite has no reference"))?;
            oracle.check_generator()?;
            // No mistake is planted in the freeing of memory, and looking for leaks in each mutant would take hours.
            // A mistake that only breaks a source rule has not been caught by any input.
            let counted = suite.cases.iter().filter(|case| {
                suite.has_points(case) && !matches!(case.kind, CaseKind::Leaks { .. } | CaseKind::Source(_))
            });
            let (transcripts, others): (Vec<&Case>, Vec<&Case>) =
                counted.partition(|case| case.is_transcript());
            let mut traces = traces_of_reference(reference, &transcripts)?;

            let mut code = ReferenceCode::of(&reference.submission.files, &suite.supplied.files);
            code.sample(MOST_MUTANTS, plan.seed, |_| true);
            let instrumented = instrument(reference, &mut code, &transcripts, plan.seed, progress)?;
            if let Some(instrumented) = &instrumented {
                traces = transcripts
                    .par_iter()
                    .map(|case| Ok(instrumented.trace(case)?.1))
                    .collect::<Result<_, HuntError>>()?;
            }
            let wrong = plan.wrong.iter().map(|entry| self.prepare(suite, entry));
            let programs = AuditPrograms {
                oracle: &oracle,
                reference,
                code: &code,
                instrumented,
                built_alone: code.planted.iter().map(|_| OnceLock::new()).collect(),
                wrong: wrong.collect::<Result<_, _>>()?,
                traces: Mutex::default(),
                progress,
            };
            let hunt_budget = suite.oracle.as_ref().map_or(0, |oracle| oracle.hunt_budget(suite));
            let is_shared = programs
                .instrumented
                .as_ref()
                .zip(transcripts.first())
                .is_some_and(|(program, case)| program.shares_processes(case));
            let inputs = plan.inputs.unwrap_or(if is_shared { SHARED_INPUTS } else { HUNTS * hunt_budget });

            let mut marking = Marking {
                programs: &programs,
                transcripts: transcripts.into_iter().zip(&traces).collect(),
                others,
            };
            let fates = marking.mark_mutants(LEAST_TRIES.max(inputs / TRIED_SHARE))?;
            let count = |wanted: fn(&Fate) -> bool| fates.iter().filter(|fate| wanted(fate)).count();
            let (caught, unbuilt) =
                (count(|fate| matches!(fate, Fate::Caught)), count(|fate| matches!(fate, Fate::Unbuilt)));
            let mut survivors: Vec<Suspect> = fates
                .into_iter()
                .filter_map(|fate| if let Fate::Survives(suspect) = fate { Some(suspect) } else { None })
                .collect();
            let wrong = |index| Suspect {
                program: ProgramId::Wrong(index),
                site: None,
                sites_beside: Vec::new(),
                tries: hunt_budget,
            };
            survivors.extend((0..plan.wrong.len()).map(wrong));

            let mut findings = SearchResult::default();
            if !suite.cases.iter().any(Case::is_transcript) {
                // With no input to vary, nothing can clear them.
                findings
                    .survivors
                    .extend(survivors.iter().map(|suspect| (suspect.program, Survival::Missed)));
            } else if !survivors.is_empty() {
                progress.begin(Stage::Exploring, inputs);
                let hunt =
                    HuntPlan { topics: vec![Topic::whole_program()], seed: plan.seed, scripts: inputs };
                let stream = InputStream::make(suite, &hunt, &programs)?;
                findings =
                    search(&stream, &programs, &survivors, plan.makes_cases.then_some(&traces), progress)?;
            }
            drop(programs);
            Ok(ReferenceAudit { code, caught, unbuilt, findings })
        })
    }
}

/// They have no sites. A reference that fails its own suite would make every mutant look caught.
fn traces_of_reference(reference: &PreparedSubmission, cases: &[&Case]) -> Result<Vec<Trace>, HuntError> {
    let trace = |case: &&Case| {
        let run = reference.run(case)?;
        if reference.passes(case, &run)? {
            return Ok(Trace { time: run.usage.cpu, ..Trace::default() });
        }
        let failure = Failure::new(Verdict::NeedsReview, format!("the reference fails the case {}", case.id));
        let advice = Evidence::text("If the reference is right, run `playmark bless` first.");
        Err(HuntError::NoInputs(failure.with([advice]).into()))
    };
    cases.par_iter().map(trace).collect::<Vec<_>>().into_iter().collect()
}

/// `None` if the reference does not work with probes in it. Mutants that there is no time to build leave `code`.
fn instrument<'a>(
    reference: &'a PreparedSubmission<'a>,
    code: &mut ReferenceCode,
    cases: &[&Case],
    seed: u64,
    progress: &dyn StageProgress,
) -> Result<Option<Instrumented<'a>>, HuntError> {
    let schemata = Schemata::new(reference, &code.files, &code.planted).filter(|_| !cases.is_empty());
    let has_site = |index| schemata.as_ref().is_some_and(|schemata| schemata.site_of(index).is_some());
    let is_switched: Vec<bool> = (0..code.planted.len()).map(has_site).collect();
    let can_switch = schemata.is_some();
    code.sample(MOST_BUILDS, seed, |index| !is_switched[index]);
    progress.begin(Stage::Building, code.planted.len());
    if let Some(schemata) = Schemata::new(reference, &code.files, &code.planted).filter(|_| can_switch)
        && let Some(mut instrumented) = Instrumented::original(reference, &schemata, cases)?
    {
        instrumented.build_mutants(&schemata, code, &|builds| progress.advance(builds))?;
        return Ok(Some(instrumented));
    }
    log::debug!(
        "building each mutant on its own, as the reference does not pass its cases with probes in it"
    );
    code.sample(MOST_BUILDS, seed, |_| true);
    Ok(None)
}

enum Fate {
    Unbuilt,
    Caught,
    Survives(Suspect),
}

/// The cases that carry points.
struct Marking<'a, 'p> {
    programs: &'a AuditPrograms<'p>,
    transcripts: Vec<(&'a Case, &'a Trace)>,
    /// Checks and the like, which need the mutant as a submission.
    others: Vec<&'a Case>,
}

impl Marking<'_, '_> {
    fn mark_mutants(&mut self, tries: usize) -> Result<Vec<Fate>, HuntError> {
        let AuditPrograms { reference, code, progress, .. } = self.programs;
        let passed = self.others.iter().map(|&case| Ok(passes(reference, case)?.then_some(case)));
        self.others = passed.filter_map(Result::transpose).collect::<Result<_, HuntError>>()?;
        progress.begin(Stage::Marking, code.planted.len());
        let indexes = (0..code.planted.len()).into_par_iter().with_max_len(1);
        indexes.map(|index| self.mark(index, tries).inspect(|_| progress.advance(1))).collect()
    }

    fn mark(&self, index: usize, tries: usize) -> Result<Fate, HuntError> {
        let programs = self.programs;
        let mut suspect =
            Suspect { program: ProgramId::Mutant(index), site: None, sites_beside: Vec::new(), tries };
        let alone = || programs.built_alone[index].get_or_init(|| programs.as_submission(index));
        match programs.instrumented.as_ref().map(|instrumented| &instrumented.mutants[index]) {
            Some(Some(switched)) => {
                (suspect.site, suspect.sites_beside) = (switched.site, switched.sites_beside.clone())
            }
            None if builds(alone())? => {}
            _ => return Ok(Fate::Unbuilt),
        }
        for &(case, trace) in self.transcripts.iter().filter(|(_, trace)| trace.concerns(&suspect)) {
            if programs.fails(suspect.program, case, trace)? {
                return Ok(Fate::Caught);
            }
        }
        if self.others.is_empty() {
            return Ok(Fate::Survives(suspect));
        }
        let submission = programs.as_submission(index);
        if !builds(&submission)? {
            return Ok(Fate::Unbuilt);
        }
        for case in &self.others {
            if !passes(&submission, case)? {
                return Ok(Fate::Caught);
            }
        }
        Ok(Fate::Survives(suspect))
    }
}

fn builds(submission: &PreparedSubmission) -> Result<bool, HuntError> {
    match submission.suite.cases.iter().try_for_each(|case| submission.built(case).map(drop)) {
        Err(super::NotRun::Failed(failure)) if failure.verdict != Verdict::HarnessError => Ok(false),
        built => Ok(built.map(|()| true)?),
    }
}

fn passes(submission: &PreparedSubmission, case: &Case) -> Result<bool, HuntError> {
    let judged = driver_for(&case.kind).judge_batch(submission, &[case])?;
    Ok(judged.iter().all(|(judgement, _)| judgement.verdict == Verdict::Pass))
}
