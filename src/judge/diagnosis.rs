//! Deciding, from many runs, which known mistakes a program has.
//!
//! A wrong diagnosis is worse than none, so every doubt counts against naming one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Likeness;

const WHOLE_FOR_EACH_PARTING: usize = 2;

/// What one run tells. Mistakes go by their place in the catalogue.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Clue {
    /// Its output was right, which rules out every mistake that fails this case.
    Right,
    Wrong {
        /// Failures of one rule share one of these.
        causes: Vec<String>,
        /// For each mistake that fails this case.
        likeness: Vec<(usize, Likeness)>,
    },
    /// It did not run, or could not be read.
    #[default]
    Nothing,
    /// The machine failed, so the run might have told anything.
    Lost,
}

impl Clue {
    fn likeness(&self, mistake: usize) -> Option<Likeness> {
        let Self::Wrong { likeness, .. } = self else { return None };
        likeness.iter().find(|(other, _)| *other == mistake).map(|&(_, likeness)| likeness)
    }

    /// Whether the run first goes wrong just as the mistake does.
    pub fn shows(&self, mistake: usize) -> bool {
        matches!(self.likeness(mistake), Some(Likeness::Exact | Likeness::AtFirst))
    }

    fn causes(&self) -> &[String] {
        if let Self::Wrong { causes, .. } = self { causes } else { &[] }
    }
}

/// The mistakes that reproduce some run whole, and that no run contradicts.
/// `fails(run, mistake)` says whether the mistake would fail that run's case.
pub fn suspects(clues: &[Clue], mistakes: usize, fails: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let is_suspect = |&mistake: &usize| {
        let any = |likeness| clues.iter().any(|clue| clue.likeness(mistake) == Some(likeness));
        let is_cleared = |(run, clue): (usize, &Clue)| matches!(clue, Clue::Right) && fails(run, mistake);
        any(Likeness::Exact) && !any(Likeness::Unlike) && !clues.iter().enumerate().any(is_cleared)
    };
    (0..mistakes).filter(is_suspect).collect()
}

/// Those of the suspects whose rules are broken in no way that none of them explains. Otherwise the
/// bug may be a wider one.
pub fn sufficient(clues: &[Clue], suspects: &[usize]) -> Vec<usize> {
    let is_unexplained = |clue: &&Clue| !suspects.iter().any(|&mistake| clue.shows(mistake));
    let unexplained: BTreeSet<&String> = clues.iter().filter(is_unexplained).flat_map(Clue::causes).collect();
    let suffices = |&&mistake: &&usize| {
        !clues
            .iter()
            .filter(|clue| clue.shows(mistake))
            .flat_map(Clue::causes)
            .any(|cause| unexplained.contains(cause))
    };
    suspects.iter().filter(suffices).copied().collect()
}

/// Those of the suspects that can be named.
pub fn convict(clues: &[Clue], suspects: &[usize]) -> Vec<usize> {
    let shown = |mistake: usize| -> BTreeSet<usize> {
        (0..clues.len()).filter(|&run| clues[run].shows(mistake)).collect()
    };
    let has_no_rival = |&mistake: &usize| {
        let own = shown(mistake);
        !suspects.iter().any(|&other| other != mistake && shown(other).is_superset(&own))
    };
    sufficient(clues, suspects).into_iter().filter(has_no_rival).collect()
}

/// Whether the runs that were made to test a suspicion bear it out. `all` holds those and the rest.
///
/// A bug can begin as a mistake does and then go its own way, as rows that never arrive begin like
/// rows that arrive late. So runs that part from the mistake must be few, and have another bug to blame.
pub fn is_confirmed(all: &[Clue], tests: &[Clue], mistake: usize) -> bool {
    let count = |clues: &[Clue], likeness| {
        clues.iter().filter(|clue| clue.likeness(mistake) == Some(likeness)).count()
    };
    let (whole, parting) = (count(tests, Likeness::Exact), count(tests, Likeness::AtFirst));
    let has_another_bug = all.iter().any(|clue| !clue.causes().is_empty() && !clue.shows(mistake));
    whole >= 1.max(WHOLE_FOR_EACH_PARTING * parting)
        && (has_another_bug || count(all, Likeness::AtFirst) == 0)
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;

    fn wrong(cause: &str, likeness: &[(usize, Likeness)]) -> Clue {
        Clue::Wrong { causes: vec![cause.into()], likeness: likeness.into() }
    }

    /// Mistake 2 fails every case that the program gets right.
    fn named(clues: &[Clue]) -> Vec<usize> {
        convict(clues, &suspects(clues, 3, |_, mistake| mistake == 2))
    }

    #[test]
    fn a_mistake_is_named_beside_failures_of_other_rules() {
        assert_eq!(named(&[wrong("blast", &[(0, Exact)]), wrong("storm", &[(0, Untold)]), Clue::Right]), [0]);
        assert_eq!(named(&[wrong("blast", &[(0, Exact)]), wrong("storm", &[(1, Exact)])]), [0, 1]);
    }

    #[test]
    fn runs_that_part_from_a_mistake_must_be_few_and_have_another_bug_to_blame() {
        let (whole, parting, other) =
            (wrong("sky", &[(0, Exact)]), wrong("sky", &[(0, AtFirst)]), wrong("storm", &[]));
        let runs = |wholes, others| {
            [vec![whole.clone(); wholes], vec![parting.clone()], vec![other.clone(); others]].concat()
        };
        let found = [runs(2, 1), runs(1, 1), runs(9, 0)].map(|runs| is_confirmed(&runs, &runs, 0));
        assert_eq!(found, [true, false, false]);
        assert!(!is_confirmed(&[whole], &[Clue::Nothing], 0));
    }

    #[test]
    fn any_doubt_means_silence() {
        let shown = wrong("blast", &[(0, Exact)]);
        for clues in [
            vec![wrong("blast", &[(0, AtFirst)])],
            vec![shown.clone(), wrong("storm", &[(0, Unlike)])],
            vec![shown, wrong("blast", &[])],
            vec![wrong("blast", &[(2, Exact)]), Clue::Right],
            vec![wrong("blast", &[(0, Exact), (1, Exact)])],
        ] {
            assert_eq!(named(&clues), [0; 0], "{clues:?}");
        }
    }

    #[test]
    fn a_wider_mistake_stands_for_a_narrower_one() {
        assert_eq!(named(&[wrong("blast", &[(0, Exact), (1, Exact)]), wrong("blast", &[(1, Exact)])]), [1]);
    }
}
