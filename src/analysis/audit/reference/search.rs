//! Looking for an input that shows each survivor.
//!
//! The inputs depend only on the reference, the seed and staff's own cases, and each survivor is tried apart from the
//! others. So an audit after `--fix` tries the same inputs again, and finds nothing new.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::boundaries::Outcome;
use super::pool::Pool;
use super::slips::{Slip, slips};
use super::{Programs, SearchResult, Stage, StageProgress, Survival, Suspect, Trace, Traced};
use crate::analysis::hunt::{HuntError, Input, InputStream, Origin};
use crate::engine::Source;
use crate::engine::generator::Generator;
use crate::source::schemata::OUTCOMES;

pub(super) struct Search<'a> {
    pub generator: &'a dyn Generator,
    pub programs: &'a dyn Programs,
    pub progress: &'a dyn StageProgress,
    stream: &'a InputStream<'a>,
    soundness: Mutex<HashMap<Source, bool>>,
}

/// New cases are made only if `known` is given, which are the traces of the suite's cases.
pub fn search(
    stream: &InputStream,
    programs: &dyn Programs,
    survivors: &[Suspect],
    known: Option<&[Trace]>,
    progress: &dyn StageProgress,
) -> Result<SearchResult, HuntError> {
    let generator =
        stream.generator().ok_or_else(|| HuntError::no_inputs("nothing makes inputs for this suite"))?;
    let search = Search { generator, programs, progress, stream, soundness: Mutex::default() };
    let traced = |input: &Input| Traced { input: input.clone(), trace: programs.trace_of(&input.source) };
    let pool = Pool::of(stream.inputs.iter().map(traced).collect());
    let slips =
        if Origin::of(stream.suite) == Origin::Guessed { slips(&pool.inputs, programs)? } else { Vec::new() };
    progress.begin(Stage::Hunting, survivors.len());
    let found = survivors
        .par_iter()
        .with_max_len(1)
        .map(|suspect| search.witness(suspect, &pool, &slips).inspect(|_| progress.advance(1)));
    let mut found: Vec<Option<(usize, &Traced)>> = found.collect::<Result<_, _>>()?;

    let left = survivors.iter().zip(&found).filter(|(_, found)| found.is_none());
    // Only its own author knows what a generator program allows.
    let can_nudge = Origin::of(stream.suite) != Origin::Program;
    let wanted: HashSet<Outcome> =
        left.flat_map(|(suspect, _)| outcomes_beside(suspect)).filter(|_| can_nudge).collect();
    progress.begin(Stage::Nudging, wanted.len());
    let at_boundaries = wanted.into_par_iter().map(|outcome| {
        let inputs = outcome.inputs_at_boundary(&pool, generator, programs)?;
        progress.advance(1);
        Ok((outcome, inputs))
    });
    let at_boundaries: HashMap<_, _> = at_boundaries.collect::<Result<_, HuntError>>()?;
    survivors.par_iter().zip(&mut found).filter(|(_, found)| found.is_none()).try_for_each(
        |(suspect, found)| {
            let inputs = outcomes_beside(suspect).filter_map(|outcome| at_boundaries.get(&outcome)).flatten();
            search
                .first_to_show(suspect, inputs)
                .map(|first| *found = first.map(|(misses, traced)| (suspect.tries + misses, traced)))
        },
    )?;

    let survival =
        |found: &Option<_>| if found.is_some() { Survival::Missed } else { Survival::Indistinguishable };
    let mut result = SearchResult {
        survivors: survivors
            .iter()
            .zip(&found)
            .map(|(suspect, found)| (suspect.program, survival(found)))
            .collect(),
        new_cases: Vec::new(),
        inputs: stream.inputs.len() + slips.len(),
    };
    let mut witnesses: Vec<_> =
        found.iter().enumerate().filter_map(|(index, found)| Some((index, (*found)?))).collect();
    let Some(known) = known.filter(|_| !witnesses.is_empty()) else { return Ok(result) };
    witnesses.sort_by_key(|&(index, (misses, _))| {
        (std::cmp::Reverse(misses), pool.reaching(survivors[index].site).len())
    });
    let witnesses: Vec<_> = witnesses.into_iter().map(|(index, (_, traced))| (index, traced)).collect();
    for (place, chosen) in search.shrunk_cases(survivors, &witnesses)?.into_iter().enumerate() {
        chosen.catches.iter().for_each(|&index| result.survivors[index].1 = Survival::CaughtBy(place));
        result.new_cases.push(chosen.traced);
    }
    let tours =
        search.tours(&pool.inputs, known.iter().chain(result.new_cases.iter().map(|new| &*new.trace)))?;
    result.new_cases.extend(tours);
    Ok(result)
}

fn outcomes_beside(suspect: &Suspect) -> impl Iterator<Item = Outcome> {
    let first_sites = suspect.sites_beside.iter().step_by(OUTCOMES);
    first_sites.flat_map(|&first_site| [true, false].map(|is_true| Outcome { first_site, is_true }))
}

impl Search<'_> {
    pub fn catches(&self, traced: &Traced, suspect: &Suspect) -> Result<bool, HuntError> {
        Ok(traced.trace.concerns(suspect)
            && self.programs.fails(suspect.program, &traced.input.case, &traced.trace)?)
    }

    /// The first input that shows `suspect`, with how many were tried before it.
    fn witness<'p>(
        &self,
        suspect: &Suspect,
        pool: &'p Pool,
        slips: &'p [Slip],
    ) -> Result<Option<(usize, &'p Traced)>, HuntError> {
        // It takes turns among the outcomes of the conditions beside it, so a rare one gets as many tries as any.
        let sites = [suspect.site].into_iter().chain(suspect.sites_beside.iter().copied().map(Some));
        let lists: Vec<&[usize]> = sites.map(|site| pool.reaching(site)).collect();
        let longest = lists.iter().map(|list| list.len()).max().unwrap_or(0);
        let in_turn =
            (0..longest).flat_map(|rank| lists.iter().filter_map(move |list| list.get(rank).copied()));
        let mut tried = HashSet::new();
        let usual =
            in_turn.filter(|&index| tried.insert(index)).take(suspect.tries).map(|index| &pool.inputs[index]);
        // Code that only a slip reaches was written for slips.
        let slips =
            slips.iter().filter(|slip| slip.is_refused || lists[0].is_empty()).map(|slip| &slip.traced);
        self.first_to_show(suspect, usual.chain(slips))
    }

    fn first_to_show<'t>(
        &self,
        suspect: &Suspect,
        inputs: impl Iterator<Item = &'t Traced>,
    ) -> Result<Option<(usize, &'t Traced)>, HuntError> {
        for (misses, traced) in inputs.enumerate() {
            if self.catches(traced, suspect)? && self.is_sound(traced)? {
                return Ok(Some((misses, traced)));
            }
        }
        Ok(None)
    }

    /// Whether the real reference gives the same answer, with no fault that a sanitizer sees.
    pub fn is_sound(&self, traced: &Traced) -> Result<bool, HuntError> {
        let known = || self.soundness.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&is_sound) = known().get(&traced.input.source) {
            return Ok(is_sound);
        }
        let is_sound = self.stream.trusts(&traced.input.case)?;
        known().insert(traced.input.source.clone(), is_sound);
        Ok(is_sound)
    }
}
