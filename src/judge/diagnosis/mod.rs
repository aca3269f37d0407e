//! Deciding, from many runs, which known mistakes a program has.
//!
//! A wrong diagnosis is worse than none, so every doubt counts against naming one.

pub mod matching;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::MistakeMatch;

/// What one run tells. Mistakes go by their place in the catalogue.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum RunEvidence {
    /// Its output was right, which rules out every mistake that fails this case.
    Right,
    Wrong {
        faults: Vec<SeenFault>,
        /// For each mistake that fails this case.
        mistake_match: Vec<(usize, MistakeMatch)>,
    },
    /// It did not run, or could not be read.
    #[default]
    Nothing,
    /// The machine failed, so the run might have told anything.
    Lost,
}

/// One of the faults that a run shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeenFault {
    /// The same fault has the same cause in every run.
    pub cause: String,
    /// The causes that it may be a symptom of.
    pub may_be: Box<[String]>,
    /// The mistakes that account for it in this run.
    pub explained_by: Vec<usize>,
    /// The mistakes whose hints are true of any program with this fault.
    pub proves: Vec<usize>,
}

impl RunEvidence {
    fn mistake_match(&self, mistake: usize) -> Option<MistakeMatch> {
        let Self::Wrong { mistake_match, .. } = self else { return None };
        mistake_match.iter().find(|(other, _)| *other == mistake).map(|&(_, mistake_match)| mistake_match)
    }

    /// Whether the run first goes wrong just as the mistake does.
    pub fn shows(&self, mistake: usize) -> bool {
        matches!(self.mistake_match(mistake), Some(MistakeMatch::Exact | MistakeMatch::AtFirst))
    }

    /// Whether it has a fault that the mistake accounts for, or that proves it.
    pub fn points_to(&self, mistake: usize) -> bool {
        self.shows(mistake) || self.faults().iter().any(|fault| fault.proves.contains(&mistake))
    }

    fn faults(&self) -> &[SeenFault] {
        if let Self::Wrong { faults, .. } = self { faults } else { &[] }
    }
}

/// The mistakes that some run shows, and that no run contradicts.
/// `fails(run, mistake)` says whether the mistake would fail that run's case.
pub fn candidates(runs: &[RunEvidence], mistakes: usize, fails: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let is_candidate = |&mistake: &usize| {
        let is_cleared =
            |(index, run): (usize, &RunEvidence)| matches!(run, RunEvidence::Right) && fails(index, mistake);
        runs.iter().any(|run| run.shows(mistake))
            && count(runs, mistake, MistakeMatch::Unlike) == 0
            && !runs.iter().enumerate().any(is_cleared)
    };
    (0..mistakes).filter(is_candidate).collect()
}

/// Those of the candidates whose own faults never appear where none of them explains it. Otherwise the
/// bug may be a wider one. Faults with other codes count against none of them.
pub fn sufficient(runs: &[RunEvidence], candidates: &[usize]) -> Vec<usize> {
    let faults = || runs.iter().flat_map(RunEvidence::faults);
    let is_unexplained =
        |fault: &&SeenFault| !candidates.iter().any(|mistake| fault.explained_by.contains(mistake));
    let unexplained: BTreeSet<&String> = faults().filter(is_unexplained).map(|fault| &fault.cause).collect();
    let clear = clear_faults(runs);
    let suffices = |mistake: &&usize| {
        !faults().any(|fault| fault.explained_by.contains(mistake) && unexplained.contains(&fault.cause))
            && clear.iter().any(|fault| fault.explained_by.contains(mistake))
    };
    candidates.iter().filter(suffices).copied().collect()
}

/// The faults that are no symptom of another that the program has.
fn clear_faults(runs: &[RunEvidence]) -> Vec<&SeenFault> {
    let faults = || runs.iter().flat_map(RunEvidence::faults);
    let seen: BTreeSet<&String> = faults().map(|fault| &fault.cause).collect();
    faults().filter(|fault| !fault.may_be.iter().any(|cause| seen.contains(cause))).collect()
}

/// Those of the candidates that can be named. Two that `are_related` share a name, so they are no rivals.
pub fn confirm(
    runs: &[RunEvidence],
    candidates: &[usize],
    are_related: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let explained = |mistake: usize| -> BTreeSet<usize> {
        let faults = runs.iter().flat_map(RunEvidence::faults).enumerate();
        faults.filter(|(_, fault)| fault.explained_by.contains(&mistake)).map(|(place, _)| place).collect()
    };
    let has_no_rival = |&mistake: &usize| {
        let own = explained(mistake);
        !candidates.iter().any(|&other| !are_related(mistake, other) && explained(other).is_superset(&own))
    };
    sufficient(runs, candidates).into_iter().filter(has_no_rival).collect()
}

/// Whether the runs that were made to test a candidate confirm it. `all` holds those and the rest.
///
/// A bug can begin as a mistake does and then go its own way, as rows that never arrive begin like
/// rows that arrive late. So runs that part from the mistake must be the fewer, or have another bug to
/// blame. Runs in which some other fault takes the mistake's place must be the fewer too.
pub fn probes_agree(all: &[RunEvidence], tests: &[RunEvidence], mistake: usize) -> bool {
    let [whole, parting, masked] = [MistakeMatch::Exact, MistakeMatch::AtFirst, MistakeMatch::Masked]
        .map(|mistake_match| count(tests, mistake, mistake_match));
    let has_another_bug =
        all.iter().flat_map(RunEvidence::faults).any(|fault| !fault.explained_by.contains(&mistake));
    let parts_too_often = if has_another_bug { parting > 2 * whole } else { parting > whole / 4 };
    whole > 0 && !parts_too_often && masked <= whole + parting
}

/// The mistakes that are proved by faults for which none of the `named` accounts. They are the names
/// for bugs that match no form in the catalogue.
pub fn proved(runs: &[RunEvidence], named: &[usize]) -> BTreeSet<usize> {
    let faults = || runs.iter().flat_map(RunEvidence::faults);
    let is_explained = |fault: &&SeenFault| named.iter().any(|mistake| fault.explained_by.contains(mistake));
    let explained: BTreeSet<&String> = faults().filter(is_explained).map(|fault| &fault.cause).collect();
    clear_faults(runs)
        .into_iter()
        .filter(|fault| !explained.contains(&fault.cause))
        .flat_map(|fault| fault.proves.clone())
        .collect()
}

fn count(runs: &[RunEvidence], mistake: usize, mistake_match: MistakeMatch) -> usize {
    runs.iter().filter(|run| run.mistake_match(mistake) == Some(mistake_match)).count()
}

#[cfg(test)]
mod tests {
    use super::MistakeMatch::*;
    use super::*;

    fn fault(cause: &str, explained_by: &[usize]) -> SeenFault {
        SeenFault {
            cause: cause.into(),
            may_be: [].into(),
            explained_by: explained_by.into(),
            proves: Vec::new(),
        }
    }

    fn wrong(cause: &str, mistake_match: &[(usize, MistakeMatch)]) -> RunEvidence {
        let shown =
            mistake_match.iter().filter(|(_, mistake_match)| matches!(mistake_match, Exact | AtFirst));
        let shown: Vec<usize> = shown.map(|(mistake, _)| *mistake).collect();
        RunEvidence::Wrong { faults: vec![fault(cause, &shown)], mistake_match: mistake_match.into() }
    }

    /// Mistake 2 fails every case that the program gets right, and 3 is a relation of 0.
    fn named(runs: &[RunEvidence]) -> Vec<usize> {
        confirm(runs, &candidates(runs, 4, |_, mistake| mistake == 2), |one, other| one % 3 == other % 3)
    }

    #[test]
    fn a_mistake_is_named_beside_failures_of_other_rules() {
        assert_eq!(
            named(&[wrong("blast", &[(0, Exact)]), wrong("storm", &[(0, Untold)]), RunEvidence::Right]),
            [0]
        );
        assert_eq!(named(&[wrong("blast", &[(0, Exact)]), wrong("storm", &[(0, Masked)])]), [0]);
        assert_eq!(named(&[wrong("blast", &[(0, Exact)]), wrong("storm", &[(1, Exact)])]), [0, 1]);
    }

    #[test]
    fn each_fault_of_one_run_can_have_its_own_name() {
        let faults = vec![fault("blast", &[0]), fault("storm", &[1]), fault("prompt", &[])];
        let run = RunEvidence::Wrong { faults, mistake_match: vec![(0, Exact), (1, Exact)] };
        assert_eq!(named(&[run, wrong("prompt", &[])]), [0, 1]);
    }

    #[test]
    fn runs_that_part_from_a_mistake_must_be_few_or_have_another_bug_to_blame() {
        let (whole, parting, other) =
            (wrong("sky", &[(0, Exact)]), wrong("sky", &[(0, AtFirst)]), wrong("storm", &[]));
        let runs = |wholes, partings, others| {
            [vec![whole.clone(); wholes], vec![parting.clone(); partings], vec![other.clone(); others]]
                .concat()
        };
        let found = [runs(1, 2, 1), runs(1, 3, 1), runs(0, 1, 1), runs(9, 1, 0), runs(3, 1, 0)];
        assert_eq!(found.map(|runs| probes_agree(&runs, &runs, 0)), [true, false, false, true, false]);
        let masked = [whole.clone(), wrong("storm", &[(0, Masked)]), wrong("storm", &[(0, Masked)])];
        assert!(!probes_agree(&masked, &masked, 0));
        assert!(!probes_agree(&[whole], &[RunEvidence::Nothing], 0));
    }

    #[test]
    fn a_fault_proves_a_mistake_only_where_no_closer_name_is_given() {
        let faults = vec![SeenFault { proves: vec![1], ..fault("edge", &[0]) }];
        let runs = [RunEvidence::Wrong { faults, mistake_match: Vec::new() }];
        assert_eq!([proved(&runs, &[]), proved(&runs, &[0])], [[1].into(), [].into()]);
    }

    #[test]
    fn a_symptom_of_another_fault_names_nothing() {
        let faults =
            vec![SeenFault { may_be: ["row".into()].into(), proves: vec![1], ..fault("blast", &[0]) }];
        let runs = [RunEvidence::Wrong { faults, mistake_match: vec![(0, Exact)] }, wrong("row", &[])];
        assert_eq!((named(&runs[..1]), proved(&runs[..1], &[])), (vec![0], [1].into()));
        assert_eq!((named(&runs), proved(&runs, &[])), (vec![], [].into()));
    }

    #[test]
    fn any_doubt_means_silence() {
        let shown = wrong("blast", &[(0, Exact)]);
        for runs in [
            vec![shown.clone(), wrong("storm", &[(0, Unlike)])],
            vec![shown, wrong("blast", &[])],
            vec![wrong("blast", &[(2, Exact)]), RunEvidence::Right],
            vec![wrong("blast", &[(0, Exact), (1, Exact)])],
        ] {
            assert_eq!(named(&runs), [0; 0], "{runs:?}");
        }
    }

    #[test]
    fn a_wider_mistake_stands_for_a_narrower_one_and_relations_are_no_rivals() {
        assert_eq!(named(&[wrong("blast", &[(0, Exact), (1, Exact)]), wrong("blast", &[(1, Exact)])]), [1]);
        assert_eq!(named(&[wrong("blast", &[(0, Exact), (3, Exact)])]), [0, 3]);
    }
}
