//! Finding the mistakes that a suite misses. This file tries a game's known mistakes, and no program runs: each
//! mistake stands in for one. `reference` is for mistakes that are planted in staff's own program.

mod counterexample;
mod fix;
mod reference;
mod wrong;

pub use counterexample::generated_cases;
pub use fix::{add_case, add_found_case};
use rayon::prelude::*;
pub use reference::{
    Destination, Planted, ProgramId, Programs, ReferenceAudit, ReferenceCode, SearchResult, Stage,
    StageProgress, Survival, Suspect, Trace, Traced, search,
};
pub use wrong::WrongOutcome;

use crate::engine::mistake::Mistake;
use crate::suite::{Case, Suite};

pub struct Audit<'a> {
    /// Each mistake, with the cases that take points from it.
    pub catches: Vec<(&'static Mistake, Vec<&'a Case>)>,
    /// Cases without which each group would still catch all that it does.
    pub idle: Vec<&'a Case>,
}

pub fn audit<'a>(suite: &'a Suite, mistakes: &[&'static Mistake]) -> Audit<'a> {
    let cases: Vec<&Case> =
        suite.cases.iter().filter(|case| suite.has_points(case) && case.mistake_probe().is_some()).collect();
    let caught: Vec<Vec<bool>> =
        cases.par_iter().map(|case| mistakes.iter().map(|mistake| case.catches(mistake)).collect()).collect();
    let catchers = |mistake: usize| cases.iter().zip(&caught).filter(move |(_, caught)| caught[mistake]);
    let catches = mistakes.iter().enumerate();
    let catches =
        catches.map(|(index, &mistake)| (mistake, catchers(index).map(|(&case, _)| case).collect()));

    // The weakest go first, and of two alike the longer, so that those that are kept are few and short.
    let mut order: Vec<usize> = (0..cases.len()).filter(|&case| !cases[case].is_generated()).collect();
    let mut is_kept = vec![false; cases.len()];
    order.iter().for_each(|&case| is_kept[case] = true);
    let strength = |case: usize| caught[case].iter().filter(|&&caught| caught).count();
    order.sort_by_key(|&case| (strength(case), std::cmp::Reverse(cases[case].run.input.len())));
    for &case in &order {
        let is_peer =
            |&other: &usize| other != case && is_kept[other] && cases[other].group() == cases[case].group();
        let peers: Vec<usize> = (0..cases.len()).filter(is_peer).collect();
        let alone_catches =
            |mistake: usize| caught[case][mistake] && !peers.iter().any(|&peer| caught[peer][mistake]);
        is_kept[case] = peers.is_empty() || (0..mistakes.len()).any(alone_catches);
    }
    let idle = cases.iter().zip(is_kept).filter(|(case, is_kept)| !is_kept && !case.is_generated());
    Audit { idle: idle.map(|(&case, _)| case).collect(), catches: catches.collect() }
}
