//! Choosing a few short cases that between them catch every survivor that can be caught.

use std::collections::HashSet;

use rayon::prelude::*;

use super::search::Search;
use super::{Stage, Suspect, Trace, Traced};
use crate::analysis::hunt::HuntError;
use crate::analysis::shrink;
use crate::engine::Source;

/// How many inputs are shrunk at once. It is fixed, as it decides which cases are chosen.
const AT_ONCE: usize = 4;
const MOST_TRIES: usize = 600;
const MOST_TOURS: usize = 3;
const MOST_TOUR_LINES: usize = 120;
/// A tour must add this many features.
const LEAST_TOUR_GAIN: usize = 8;

/// A new case, and the survivors that it is there for, by index.
pub struct Chosen {
    pub traced: Traced,
    pub catches: Vec<usize>,
}

impl Search<'_> {
    /// `witnesses` has an input for each survivor that one was found for, the hardest to find first. Their cases
    /// tend to catch the easier ones too.
    pub(super) fn shrunk_cases(
        &self,
        survivors: &[Suspect],
        witnesses: &[(usize, &Traced)],
    ) -> Result<Vec<Chosen>, HuntError> {
        self.progress.begin(Stage::Shrinking, witnesses.len());
        let mut uncaught: Vec<usize> = (0..survivors.len()).collect();
        let (mut chosen, mut waiting) = (Vec::new(), witnesses.to_vec());
        while !waiting.is_empty() {
            let before = waiting.len();
            let batch: Vec<_> = waiting.drain(..AT_ONCE.min(before)).collect();
            let shrunk = batch.par_iter().map(|&(index, witness)| self.shrunk(&survivors[index], witness));
            for traced in shrunk.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
                let verdicts = uncaught
                    .par_iter()
                    .map(|&index| Ok(self.catches(&traced, &survivors[index])?.then_some(index)));
                let catches: Vec<usize> =
                    verdicts.collect::<Result<Vec<_>, HuntError>>()?.into_iter().flatten().collect();
                uncaught.retain(|index| !catches.contains(index));
                if !catches.is_empty() {
                    chosen.push(Chosen { traced, catches });
                }
            }
            waiting.retain(|(index, _)| uncaught.contains(index));
            self.progress.advance(before - waiting.len());
        }
        self.without_spares(survivors, chosen)
    }

    /// The real reference is slow to ask, so it sees each step only if it turns down the result.
    fn shrunk(&self, suspect: &Suspect, witness: &Traced) -> Result<Option<Traced>, HuntError> {
        let scope = &witness.input.scope;
        let shown_by = |source: &Source, is_careful: bool| {
            let Some(traced) = self.programs.trace(scope, source)? else { return Ok(None) };
            let shows = self.catches(&traced, suspect)? && (!is_careful || self.is_sound(&traced)?);
            Ok::<_, HuntError>(shows.then_some(traced))
        };
        for is_careful in [false, true] {
            let mut tries = 0..if is_careful { MOST_TRIES / 10 } else { MOST_TRIES };
            let keeps = |source: &Source| {
                Ok::<_, HuntError>(tries.next().is_some() && shown_by(source, is_careful)?.is_some())
            };
            let source = shrink(self.generator, scope, witness.input.source.clone(), keeps)?;
            if let Some(traced) = shown_by(&source, true)? {
                return Ok(Some(traced));
            }
        }
        Ok(None)
    }

    /// Drops each case whose survivors are all caught by later ones. Earlier ones are known not to catch them.
    fn without_spares(
        &self,
        survivors: &[Suspect],
        mut chosen: Vec<Chosen>,
    ) -> Result<Vec<Chosen>, HuntError> {
        let mut place = 0;
        'cases: while place < chosen.len() {
            let mut heirs = Vec::new();
            for &index in &chosen[place].catches {
                let verdicts =
                    (0..chosen.len()).into_par_iter().filter(|&other| other != place).map(|other| {
                        Ok::<_, HuntError>(
                            self.catches(&chosen[other].traced, &survivors[index])?.then_some(other),
                        )
                    });
                let Some(heir) = verdicts.find_map_first(Result::transpose).transpose()? else {
                    place += 1;
                    continue 'cases;
                };
                heirs.push((heir, index));
            }
            heirs.into_iter().for_each(|(heir, index)| chosen[heir].catches.push(index));
            chosen.remove(place);
        }
        Ok(chosen)
    }

    /// A shrunk case does one thing once. Mistakes that nobody planted often need one command after another, so a
    /// few longer inputs are added, which take the reference where `known` do not.
    pub(super) fn tours<'t>(
        &self,
        pool: &[Traced],
        known: impl Iterator<Item = &'t Trace>,
    ) -> Result<Vec<Traced>, HuntError> {
        let mut seen: HashSet<_> = known.flat_map(Trace::features).collect();
        let mut candidates: Vec<&Traced> =
            pool.iter().filter(|one| one.input.source.script.lines().count() <= MOST_TOUR_LINES).collect();
        let mut tours = Vec::new();
        while tours.len() < MOST_TOURS {
            let gains = candidates
                .iter()
                .map(|one| one.trace.features().filter(|feature| !seen.contains(feature)).count());
            let Some((best, LEAST_TOUR_GAIN..)) = gains.enumerate().max_by_key(|&(_, gain)| gain) else {
                break;
            };
            let tour = candidates.remove(best);
            if self.is_sound(tour)? {
                seen.extend(tour.trace.features());
                tours.push(tour.clone());
            }
        }
        Ok(tours)
    }
}
