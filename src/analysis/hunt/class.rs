//! Hunting in a whole class, for the few inputs that expose the bugs which the suite misses.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::differences::{Bug, Comparison, Wanted};
use super::inputs::{Input, InputStream};
use super::programs::Program;
use super::symptom::Symptom;
use super::{Finding, HuntError, Probe};
use crate::engine::Source;
use crate::engine::generator::Scope;
use crate::judge::Verdict;
use crate::suite::Case;

const MISSED: Wanted = Wanted { bugs: 3, repeats: 1 };
/// The bugs that the suite shows are shrunk too, so that they are known when the stream shows them again.
const CAUGHT: Wanted = Wanted { bugs: 3, repeats: 2 };
/// The most inputs that the whole class is tried on, and the most that are reported.
const MOST_CANDIDATES: usize = 60;
const MOST_FINDS: usize = 20;

/// The programs of a class. One is built only while it is in use.
pub trait Class: Sync {
    fn size(&self) -> usize;
    fn with_program(
        &self,
        index: usize,
        use_it: &mut dyn FnMut(&dyn Program) -> Result<(), HuntError>,
    ) -> Result<(), HuntError>;
}

/// What became of one program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    PassesSuite,
    FailsSome,
    /// It fails most of the suite, so its bugs hide any that the suite misses.
    FailsMost,
    NotRun,
}

impl Standing {
    pub fn was_hunted(self) -> bool {
        matches!(self, Self::PassesSuite | Self::FailsSome)
    }
}

pub struct ClassFinding {
    /// As it shows in the first of `missed`.
    pub finding: Finding,
    /// The programs, by index, in which it exposes a bug that the suite misses.
    pub missed: Vec<usize>,
    /// The others that fail it. The suite takes points from each of them already.
    pub others: Vec<usize>,
    /// How many programs agree on another answer, if that is most of those that were tried.
    pub agreeing: Option<usize>,
}

pub struct ClassResult {
    /// Those that expose the most come first.
    pub findings: Vec<ClassFinding>,
    pub standings: Vec<Standing>,
    /// How many missed bugs no finding exposes, since there were too many.
    pub left_out: usize,
}

/// How a program fails an input, and its own answer to it.
type Failed = Option<(Symptom, Option<u64>)>;

impl InputStream<'_> {
    /// It advances by as many inputs as were made, for each program.
    pub fn hunt_class(&self, class: &dyn Class) -> Result<ClassResult, HuntError> {
        let own = self.own_inputs();
        let hunted = for_each(class, |_| true, |program| self.missed_bugs(program, &own))?;
        let standings: Vec<Standing> =
            hunted.iter().map(|one| one.as_ref().map_or(Standing::NotRun, |one| one.0)).collect();
        let is_tried = |index: usize| standings[index].was_hunted();
        let tried = (0..class.size()).filter(|&index| is_tried(index)).count();
        self.answers.advance((class.size() - tried) * self.made);

        let bugs = hunted
            .into_iter()
            .enumerate()
            .flat_map(|(index, one)| one.into_iter().flat_map(|one| one.1).map(move |bug| (index, bug)));
        let bugs: Vec<(usize, Bug)> = bugs.collect();
        let candidates = candidates(&bugs);
        let failed = for_each(
            class,
            |index| is_tried(index) && !candidates.is_empty(),
            |program| {
                let failed = |&candidate: &usize| {
                    let case = &bugs[candidate].1.input.case;
                    let mismatch = program.try_case(case, case.run.limits)?;
                    Ok(mismatch.map(|mismatch| (Symptom::of(case, &mismatch), mismatch.own_answer(case))))
                };
                candidates.iter().map(failed).collect::<Result<Vec<Failed>, HuntError>>()
            },
        )?;
        let failure =
            |program: usize, column: usize| failed[program].as_ref().and_then(|row| row[column].as_ref());
        let exposes = |column: usize, (program, bug): &(usize, Bug)| {
            let is_only_bug = standings[*program] == Standing::PassesSuite
                && bugs.iter().filter(|(other, _)| other == program).count() == 1;
            bug.input.source == bugs[candidates[column]].1.input.source
                || failure(*program, column)
                    .is_some_and(|(symptom, _)| is_only_bug || *symptom == bug.symptom)
        };
        let exposed: Vec<Vec<usize>> = (0..candidates.len())
            .map(|column| (0..bugs.len()).filter(|&bug| exposes(column, &bugs[bug])).collect())
            .collect();
        let (chosen, left_out) =
            cover(&exposed, |column| bugs[candidates[column]].1.input.size(), bugs.len());

        let owners: Vec<usize> = bugs.iter().map(|(program, _)| *program).collect();
        let mut bugs: Vec<Option<Bug>> = bugs.into_iter().map(|(_, bug)| Some(bug)).collect();
        let finding = |column: usize| {
            let owner = owners[candidates[column]];
            let failing =
                (0..class.size()).filter(|&program| failure(program, column).is_some() && program != owner);
            let is_missed = |&program: &usize| {
                standings[program] == Standing::PassesSuite
                    || exposed[column].iter().any(|&bug| owners[bug] == program)
            };
            let (mut missed, others): (Vec<usize>, Vec<usize>) = failing.partition(is_missed);
            missed.insert(0, owner);
            let mut votes = BTreeMap::<u64, usize>::new();
            (0..class.size())
                .filter_map(|program| failure(program, column)?.1)
                .for_each(|answer| *votes.entry(answer).or_default() += 1);
            let agreeing = votes.into_values().max().filter(|&most| most > 1 && 2 * most > tried);
            Some(ClassFinding {
                finding: bugs[candidates[column]].take()?.into_finding(),
                missed,
                others,
                agreeing,
            })
        };
        Ok(ClassResult { findings: chosen.into_iter().filter_map(finding).collect(), standings, left_out })
    }

    /// Each of the suite's cases that has an input, with that input if it can be shrunk.
    fn own_inputs(&self) -> Vec<(usize, Option<Input>)> {
        let others = self.suite.topics().into_iter().map(|topic| topic.name).collect();
        let scope = Scope { focus: String::new(), others, options: self.suite.options().clone() };
        let cases = self
            .suite
            .cases
            .iter()
            .enumerate()
            .filter(|(_, case)| case.is_transcript() || case.game.is_some());
        let input = |case: &Case| {
            let (source, scope) =
                (self.suite.source_of(case)?, Scope { focus: case.rule().into(), ..scope.clone() });
            let probe = Probe { rule: scope.focus.clone(), source };
            let case = Arc::new(self.answers.answer(&probe).ok()?.ok()?);
            Some(Input { scope, source: probe.source, case })
        };
        cases.collect::<Vec<_>>().into_par_iter().map(|(index, case)| (index, input(case))).collect()
    }

    fn missed_bugs(
        &self,
        program: &dyn Program,
        own: &[(usize, Option<Input>)],
    ) -> Result<(Standing, Vec<Bug>), HuntError> {
        let (mut failed, mut inputs) = (0, Vec::new());
        for (index, input) in own {
            let case = &self.suite.cases[*index];
            if program.try_case(case, case.run.limits)?.is_some() {
                failed += 1;
                inputs.extend(input.clone());
            }
            if 2 * failed > own.len() {
                return Ok((Standing::FailsMost, Vec::new()));
            }
        }
        let mut comparison = Comparison::new(self, program)?;
        let caught = comparison.failures(&inputs)?;
        comparison.sort(caught.clone(), CAUGHT, &mut 0)?;
        let known = comparison.bugs.len();
        // A caught bug may come again in a guise that is not known, so less is sought where there is one.
        comparison.search(if failed == 0 { MISSED } else { Wanted::FIRST })?;
        let mut missed = comparison.bugs.split_off(known);
        missed
            .retain(|bug| !caught.iter().any(|(_, symptom)| symptom.is_telling() && *symptom == bug.symptom));
        Ok((if failed == 0 { Standing::PassesSuite } else { Standing::FailsSome }, missed))
    }
}

/// `None` for a program that is not wanted or cannot be run. One student's fault stops no other's hunt.
fn for_each<T: Send>(
    class: &dyn Class,
    is_wanted: impl Fn(usize) -> bool + Sync,
    work: impl Fn(&dyn Program) -> Result<T, HuntError> + Sync,
) -> Result<Vec<Option<T>>, HuntError> {
    let one = |index: usize| {
        let mut result = None;
        if !is_wanted(index) {
            return Ok(None);
        }
        match class.with_program(index, &mut |program| work(program).map(|done| result = Some(done))) {
            Err(HuntError::NotRun(failure)) if failure.verdict != Verdict::HarnessError => Ok(None),
            ended => ended.map(|()| result),
        }
    };
    (0..class.size()).into_par_iter().map(one).collect()
}

/// A bug for each different input: first the smallest of each symptom, commonest first, and then the rest.
fn candidates(bugs: &[(usize, Bug)]) -> Vec<usize> {
    let mut distinct = IndexMap::<&Source, usize>::new();
    bugs.iter()
        .enumerate()
        .for_each(|(index, (_, bug))| _ = distinct.entry(&bug.input.source).or_insert(index));
    let mut candidates: Vec<usize> = distinct.into_values().collect();
    candidates.sort_by_key(|&index| bugs[index].1.input.size());
    let by_size = candidates.clone();
    candidates.sort_by_cached_key(|&index| {
        let is_alike = |other: &Bug| other.symptom == bugs[index].1.symptom;
        let smaller =
            by_size.iter().take_while(|&&other| other != index).filter(|&&other| is_alike(&bugs[other].1));
        (smaller.count(), std::cmp::Reverse(bugs.iter().filter(|(_, other)| is_alike(other)).count()))
    });
    candidates.truncate(MOST_CANDIDATES);
    candidates
}

/// Few of the sets that together hold all of so many things, and how many things they lack.
/// Each is the one that adds the most, and of those the smallest.
fn cover(sets: &[Vec<usize>], size: impl Fn(usize) -> usize, things: usize) -> (Vec<usize>, usize) {
    let (mut chosen, mut is_held) = (Vec::new(), vec![false; things]);
    while chosen.len() < MOST_FINDS {
        let adds = |set: usize| sets[set].iter().filter(|&&thing| !is_held[thing]).count();
        let useful = (0..sets.len()).filter(|&set| adds(set) > 0);
        let Some(best) = useful.min_by_key(|&set| (std::cmp::Reverse(adds(set)), size(set))) else { break };
        sets[best].iter().for_each(|&thing| is_held[thing] = true);
        chosen.push(best);
    }
    (chosen, is_held.iter().filter(|is_held| !**is_held).count())
}
