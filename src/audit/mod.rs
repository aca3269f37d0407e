//! Trying a game's known mistakes on a suite. No program runs: each mistake stands in for one.

mod witness;

use rayon::prelude::*;
pub use witness::{simplest_witness, specimens};

use crate::engine::AnyGame;
use crate::engine::mistake::Mistake;
use crate::engine::scripts::{Generator, Topic};
use crate::judge::Trial;
use crate::suite::{Case, Oracle, Suite};

impl Case {
    /// `None` unless it is judged by a game's rules.
    pub fn trial(&self) -> Option<Trial<'_>> {
        let source = self.source.as_ref().filter(|_| self.follows_engine || self.referee.is_some())?;
        Some(Trial { expectation: self.expectation(), source, referee: self.referee.as_ref() })
    }

    pub fn catches(&self, mistake: &Mistake) -> bool {
        self.trial().is_some_and(|trial| trial.departure(mistake).is_some())
    }
}

impl Suite {
    /// What its game's scripts can be about.
    pub fn topics(&self) -> Vec<Topic> {
        self.generator().map(|generator| (generator.topics)(self.options())).unwrap_or_default()
    }

    pub fn generator(&self) -> Option<Generator> {
        self.game()?.generator
    }

    pub fn game(&self) -> Option<&AnyGame> {
        if let Oracle::Game(game) = &self.oracle { Some(game) } else { None }
    }

    /// Those of its game's known mistakes that its options leave room for.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let Some(game) = self.game() else { return Vec::new() };
        let topics = self.topics();
        (game.mistakes)()
            .iter()
            .filter(|mistake| topics.iter().any(|topic| topic.name == mistake.topic))
            .filter(|mistake| mistake.flaw.applies(self.options()))
            .filter(|mistake| self.is_refereed() || !mistake.flaw.needs_referee())
            .collect()
    }

    fn is_refereed(&self) -> bool {
        self.cases.iter().any(|case| case.referee.is_some())
    }

    /// Whether failing it can cost anything.
    fn has_points(&self, case: &Case) -> bool {
        let group = self.scheme.groups.iter().find(|group| group.name == case.group());
        !case.weight.is_zero() && group.is_some_and(|group| !group.points.is_zero())
    }
}

pub struct Audit<'a> {
    /// Each mistake, with the cases that take points from it.
    pub catches: Vec<(&'static Mistake, Vec<&'a Case>)>,
    /// Cases without which each group would still catch all that it does.
    pub idle: Vec<&'a Case>,
}

pub fn audit<'a>(suite: &'a Suite, mistakes: &[&'static Mistake]) -> Audit<'a> {
    let cases: Vec<&Case> =
        suite.cases.iter().filter(|case| suite.has_points(case) && case.trial().is_some()).collect();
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
    order.sort_by_key(|&case| (strength(case), std::cmp::Reverse(cases[case].input.len())));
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
