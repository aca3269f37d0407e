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
        likeness: Vec<(usize, MistakeMatch)>,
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
    fn likeness(&self, mistake: usize) -> Option<MistakeMatch> {
        let Self::Wrong { likeness, .. } = self else { return None };
        likeness.iter().find(|(other, _)| *other == mistake).map(|&(_, likeness)| likeness)
    }

    /// Whether the run first goes wrong just as the mistake does.
    pub fn shows(&self, mistake: usize) -> bool {
        matches!(self.likeness(mistake), Some(MistakeMatch::Exact | MistakeMatch::AtFirst))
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
pub fn suspects(clues: &[RunEvidence], mistakes: usize, fails: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let is_suspect = |&mistake: &usize| {
        let is_cleared =
            |(run, clue): (usize, &RunEvidence)| matches!(clue, RunEvidence::Right) && fails(run, mistake);
        clues.iter().any(|clue| clue.shows(mistake))
            && count(clues, mistake, MistakeMatch::Unlike) == 0
            && !clues.iter().enumerate().any(is_cleared)
    };
    (0..mistakes).filter(is_suspect).collect()
}

/// Those of the suspects whose own faults never appear where none of them explains it. Otherwise the
/// bug may be a wider one. Faults with other codes count against none of them.
pub fn sufficient(clues: &[RunEvidence], suspects: &[usize]) -> Vec<usize> {
    let faults = || clues.iter().flat_map(RunEvidence::faults);
    let is_unexplained =
        |fault: &&SeenFault| !suspects.iter().any(|mistake| fault.explained_by.contains(mistake));
    let unexplained: BTreeSet<&String> = faults().filter(is_unexplained).map(|fault| &fault.cause).collect();
    let clear = clear_faults(clues);
    let suffices = |mistake: &&usize| {
        !faults().any(|fault| fault.explained_by.contains(mistake) && unexplained.contains(&fault.cause))
            && clear.iter().any(|fault| fault.explained_by.contains(mistake))
    };
    suspects.iter().filter(suffices).copied().collect()
}

/// The faults that are no symptom of another that the program has.
fn clear_faults(clues: &[RunEvidence]) -> Vec<&SeenFault> {
    let faults = || clues.iter().flat_map(RunEvidence::faults);
    let seen: BTreeSet<&String> = faults().map(|fault| &fault.cause).collect();
    faults().filter(|fault| !fault.may_be.iter().any(|cause| seen.contains(cause))).collect()
}

/// Those of the suspects that can be named. Two that `are_related` share a name, so they are no rivals.
pub fn convict(
    clues: &[RunEvidence],
    suspects: &[usize],
    are_related: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let explained = |mistake: usize| -> BTreeSet<usize> {
        let faults = clues.iter().flat_map(RunEvidence::faults).enumerate();
        faults.filter(|(_, fault)| fault.explained_by.contains(&mistake)).map(|(place, _)| place).collect()
    };
    let has_no_rival = |&mistake: &usize| {
        let own = explained(mistake);
        !suspects.iter().any(|&other| !are_related(mistake, other) && explained(other).is_superset(&own))
    };
    sufficient(clues, suspects).into_iter().filter(has_no_rival).collect()
}

/// Whether the runs that were made to test a suspicion bear it out. `all` holds those and the rest.
///
/// A bug can begin as a mistake does and then go its own way, as rows that never arrive begin like
/// rows that arrive late. So runs that part from the mistake must be the fewer, or have another bug to
/// blame. Runs in which some other fault takes the mistake's place must be the fewer too.
pub fn is_confirmed(all: &[RunEvidence], tests: &[RunEvidence], mistake: usize) -> bool {
    let [whole, parting, masked] = [MistakeMatch::Exact, MistakeMatch::AtFirst, MistakeMatch::Masked]
        .map(|likeness| count(tests, mistake, likeness));
    let has_another_bug =
        all.iter().flat_map(RunEvidence::faults).any(|fault| !fault.explained_by.contains(&mistake));
    let parts_too_often = if has_another_bug { parting > 2 * whole } else { parting > whole / 4 };
    whole > 0 && !parts_too_often && masked <= whole + parting
}

/// The mistakes that are proved by faults for which none of the `named` accounts. They are the names
/// for bugs that match no form in the catalogue.
pub fn proved(clues: &[RunEvidence], named: &[usize]) -> BTreeSet<usize> {
    let faults = || clues.iter().flat_map(RunEvidence::faults);
    let is_explained = |fault: &&SeenFault| named.iter().any(|mistake| fault.explained_by.contains(mistake));
    let explained: BTreeSet<&String> = faults().filter(is_explained).map(|fault| &fault.cause).collect();
    clear_faults(clues)
        .into_iter()
        .filter(|fault| !explained.contains(&fault.cause))
        .flat_map(|fault| fault.proves.clone())
        .collect()
}

fn count(clues: &[RunEvidence], mistake: usize, likeness: MistakeMatch) -> usize {
    clues.iter().filter(|clue| clue.likeness(mistake) == Some(likeness)).count()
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

    fn wrong(cause: &str, likeness: &[(usize, MistakeMatch)]) -> RunEvidence {
        let shown = likeness.iter().filter(|(_, likeness)| matches!(likeness, Exact | AtFirst));
        let shown: Vec<usize> = shown.map(|(mistake, _)| *mistake).collect();
        RunEvidence::Wrong { faults: vec![fault(cause, &shown)], likeness: likeness.into() }
    }

    /// Mistake 2 fails every case that the program gets right, and 3 is a relation of 0.
    fn named(clues: &[RunEvidence]) -> Vec<usize> {
        convict(clues, &suspects(clues, 4, |_, mistake| mistake == 2), |one, other| one % 3 == other % 3)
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
        let run = RunEvidence::Wrong { faults, likeness: vec![(0, Exact), (1, Exact)] };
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
        assert_eq!(found.map(|runs| is_confirmed(&runs, &runs, 0)), [true, false, false, true, false]);
        let masked = [whole.clone(), wrong("storm", &[(0, Masked)]), wrong("storm", &[(0, Masked)])];
        assert!(!is_confirmed(&masked, &masked, 0));
        assert!(!is_confirmed(&[whole], &[RunEvidence::Nothing], 0));
    }

    #[test]
    fn a_fault_proves_a_mistake_only_where_no_closer_name_is_given() {
        let faults = vec![SeenFault { proves: vec![1], ..fault("edge", &[0]) }];
        let clues = [RunEvidence::Wrong { faults, likeness: Vec::new() }];
        assert_eq!([proved(&clues, &[]), proved(&clues, &[0])], [[1].into(), [].into()]);
    }

    #[test]
    fn a_symptom_of_another_fault_names_nothing() {
        let faults =
            vec![SeenFault { may_be: ["row".into()].into(), proves: vec![1], ..fault("blast", &[0]) }];
        let clues = [RunEvidence::Wrong { faults, likeness: vec![(0, Exact)] }, wrong("row", &[])];
        assert_eq!((named(&clues[..1]), proved(&clues[..1], &[])), (vec![0], [1].into()));
        assert_eq!((named(&clues), proved(&clues, &[])), (vec![], [].into()));
    }

    #[test]
    fn any_doubt_means_silence() {
        let shown = wrong("blast", &[(0, Exact)]);
        for clues in [
            vec![shown.clone(), wrong("storm", &[(0, Unlike)])],
            vec![shown, wrong("blast", &[])],
            vec![wrong("blast", &[(2, Exact)]), RunEvidence::Right],
            vec![wrong("blast", &[(0, Exact), (1, Exact)])],
        ] {
            assert_eq!(named(&clues), [0; 0], "{clues:?}");
        }
    }

    #[test]
    fn a_wider_mistake_stands_for_a_narrower_one_and_relations_are_no_rivals() {
        assert_eq!(named(&[wrong("blast", &[(0, Exact), (1, Exact)]), wrong("blast", &[(1, Exact)])]), [1]);
        assert_eq!(named(&[wrong("blast", &[(0, Exact), (3, Exact)])]), [0, 3]);
    }
}
