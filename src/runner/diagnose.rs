//! Naming a program's known mistakes: from its cases, and then from more scripts that test each candidate.

use std::sync::{Arc, OnceLock};

use super::Interrupted;
use crate::analysis::audit::generated_cases;
use crate::engine::mistake::Mistake;
use crate::engine::referee::Violation;
use crate::judge::diagnosis::{
    RunEvidence, SeenFault, candidates, confirm, probes_agree, proved, sufficient,
};
use crate::judge::{Judgement, PredictedFailure, Resemblance, Verdict};
use crate::marks::results::Diagnosis;
use crate::suite::{Case, Suite};

/// The scripts that test a candidate.
#[derive(Clone, Copy)]
struct ProbeCounts {
    /// How many must catch the mistake, and how many must not, which tell it from a wider bug.
    catching: usize,
    others: usize,
    /// How many are looked at, once any catches it.
    search: usize,
}

const BY_TRANSCRIPT: ProbeCounts = ProbeCounts { catching: 16, others: 24, search: 1000 };
const BY_REFEREE: ProbeCounts = ProbeCounts { catching: 4, others: 2, search: 40 };

/// What is known about a suite's mistakes. It is found out when first needed, once for a whole class.
pub struct Catalogue<'a> {
    suite: &'a Suite,
    /// Each is followed by its relations.
    mistakes: Vec<&'static Mistake>,
    probe_cases_by_mistake: Vec<OnceLock<Vec<(Case, CaseInfo)>>>,
}

/// What is known about one case.
pub struct CaseInfo {
    key: OnceLock<String>,
    predictions: Vec<OnceLock<Option<PredictedFailure>>>,
}

pub type KeyedCase<'a> = (&'a Case, &'a CaseInfo);

/// What a case's judgement is stored under. Only a run with a cache pays for it.
pub fn key_of<'a>((case, info): KeyedCase<'a>) -> &'a str {
    info.key.get_or_init(|| case.fingerprint())
}

impl<'a> Catalogue<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        let mistakes: Vec<_> = suite.mistakes().into_iter().flat_map(Mistake::family).collect();
        Self { suite, probe_cases_by_mistake: mistakes.iter().map(|_| OnceLock::new()).collect(), mistakes }
    }

    pub fn blank_info(&self) -> CaseInfo {
        CaseInfo {
            key: OnceLock::new(),
            predictions: self.mistakes.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    fn predict<'d>(&self, (case, info): KeyedCase<'d>, mistake: usize) -> Option<&'d PredictedFailure> {
        info.predictions[mistake]
            .get_or_init(|| case.mistake_probe()?.predict(self.mistakes[mistake]))
            .as_ref()
    }

    fn surely_fails(&self, keyed: KeyedCase, mistake: usize) -> bool {
        !keyed.0.mistake_probe().is_some_and(|probe| probe.leaves_to_luck(self.mistakes[mistake]))
            && self.predict(keyed, mistake).is_some()
    }

    /// No one pass clears a mistake that is left to luck, but it must show in most cases that catch it.
    fn shows_often_enough(&self, cases: &[KeyedCase], evidence: &[RunEvidence], mistake: usize) -> bool {
        let is_likely =
            |keyed: KeyedCase| !self.surely_fails(keyed, mistake) && self.predict(keyed, mistake).is_some();
        let likely = cases
            .iter()
            .zip(evidence)
            .filter(|(keyed, _)| is_likely(**keyed))
            .map(|(_, run_evidence)| run_evidence);
        let passed = likely.clone().filter(|run_evidence| matches!(run_evidence, RunEvidence::Right)).count();
        passed == 0 || likely.filter(|run_evidence| run_evidence.shows(mistake)).count() > passed
    }

    fn proved_by(&self, violation: &Violation) -> Vec<usize> {
        (0..self.mistakes.len()).filter(|&mistake| self.mistakes[mistake].is_proved_by(violation)).collect()
    }

    pub fn run_evidence(&self, keyed: KeyedCase, judgement: &Judgement) -> RunEvidence {
        let Some(probe) = keyed.0.mistake_probe() else { return RunEvidence::Nothing };
        match (&judgement.observed, &judgement.failure) {
            _ if judgement.verdict == Verdict::HarnessError => RunEvidence::Lost,
            _ if judgement.output_right => RunEvidence::Right,
            (Some(observed), Some(failure)) if !failure.verdict.withholds_mark() => {
                let resemblance = |(index, mistake): (usize, &&Mistake)| {
                    if probe.leaves_to_luck(mistake) {
                        return Some((index, probe.lucky_resemblance(mistake, observed)?));
                    }
                    Some((index, probe.resemblance(mistake, self.predict(keyed, index)?, observed)))
                };
                let found: Vec<(usize, Resemblance)> =
                    self.mistakes.iter().enumerate().filter_map(resemblance).collect();
                let others = judgement.other_failures.iter().map(|(_, other)| other);
                let faults = [failure].into_iter().chain(others).enumerate().map(|(place, failure)| {
                    let explainers = found.iter().filter(|(_, found)| found.explains.contains(&place));
                    let explained_by = explainers.map(|(mistake, _)| *mistake).collect();
                    let proves = observed.violation(place).map(|violation| self.proved_by(violation));
                    SeenFault {
                        cause: failure.cause.clone(),
                        may_be: failure.may_be.clone(),
                        explained_by,
                        proves: proves.unwrap_or_default(),
                    }
                });
                let mistake_match = found.iter().map(|(mistake, found)| (*mistake, found.mistake_match));
                RunEvidence::Wrong { faults: faults.collect(), mistake_match: mistake_match.collect() }
            }
            _ => RunEvidence::Nothing,
        }
    }

    /// `evidence` is that of `cases`, and `run` gets that of further ones. A program that `is_slow` gets fewer.
    /// `None` if the machine failed on one of those, which might have ruled out a candidate.
    pub fn diagnose(
        &self,
        cases: &[KeyedCase],
        mut evidence: Vec<RunEvidence>,
        is_slow: bool,
        run: impl FnOnce(&[KeyedCase]) -> Result<Vec<RunEvidence>, Interrupted>,
    ) -> Result<Option<Vec<Diagnosis>>, Interrupted> {
        let Some(mut named) = self.confirmed_mistakes(cases, &mut evidence, is_slow, run)? else {
            return Ok(None);
        };
        let own = &evidence[..cases.len()];
        named.extend(proved(own, &named));
        named.retain(|&mistake| !self.mistakes[mistake].is_absence);
        named.sort_unstable();
        let diagnosis = |family: &[usize]| Diagnosis {
            mistake: self.mistakes[family[0]].name.into(),
            hint: self.mistakes[family[0]].hint.into(),
            cases: (cases.iter().zip(own))
                .filter(|(_, run_evidence)| family.iter().any(|&mistake| run_evidence.points_to(mistake)))
                .map(|((case, _), _)| Arc::clone(&case.id))
                .collect(),
        };
        Ok(Some(named.chunk_by(|&one, &other| self.are_related(one, other)).map(diagnosis).collect()))
    }

    fn are_related(&self, one: usize, other: usize) -> bool {
        self.mistakes[one].name == self.mistakes[other].name
    }

    /// The mistakes that the program matches in its cases and in further ones, whose evidence is added.
    fn confirmed_mistakes(
        &self,
        cases: &[KeyedCase],
        evidence: &mut Vec<RunEvidence>,
        is_slow: bool,
        run: impl FnOnce(&[KeyedCase]) -> Result<Vec<RunEvidence>, Interrupted>,
    ) -> Result<Option<Vec<usize>>, Interrupted> {
        let find_candidates = |cases: &[KeyedCase], evidence: &[RunEvidence]| {
            candidates(evidence, self.mistakes.len(), |run, mistake| self.surely_fails(cases[run], mistake))
        };
        let first = find_candidates(cases, evidence);
        // More runs can settle a rivalry, but never explain a failure that is already unexplained.
        let mut tested = sufficient(evidence, &first);
        tested.retain(|&mistake| !self.mistakes[mistake].is_absence);
        if tested.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let most = if is_slow { BY_REFEREE.catching } else { usize::MAX };
        let probes = first.iter().flat_map(|&mistake| self.probe_cases(mistake).iter().take(most));
        let further: Vec<KeyedCase> = probes.map(|(case, info)| (case, info)).collect();
        evidence.extend(run(&further)?);
        let of_probes = &evidence[cases.len()..];
        if of_probes.iter().any(|run_evidence| matches!(run_evidence, RunEvidence::Lost)) {
            return Ok(None);
        }
        let all = [cases, &further].concat();
        let mut left = find_candidates(&all, evidence);
        left.retain(|&mistake| first.contains(&mistake) && self.shows_often_enough(&all, evidence, mistake));
        let mut named = confirm(evidence, &left, |one, other| self.are_related(one, other));
        named.retain(|&mistake| probes_agree(evidence, of_probes, mistake));
        Ok(Some(named))
    }

    /// Those that catch the mistake come first.
    fn probe_cases(&self, mistake: usize) -> &[(Case, CaseInfo)] {
        self.probe_cases_by_mistake[mistake].get_or_init(|| {
            let (mut catching, mut others) = (Vec::new(), Vec::new());
            for (index, case) in generated_cases(self.suite, self.mistakes[mistake]).enumerate() {
                let wanted = if case.is_refereed() { BY_REFEREE } else { BY_TRANSCRIPT };
                let info = self.blank_info();
                match self.predict((&case, &info), mistake) {
                    Some(_) => catching.push((case, info)),
                    None if others.len() < wanted.others => others.push((case, info)),
                    None => {}
                }
                if catching.len() >= if index < wanted.search { wanted.catching } else { 1 } {
                    break;
                }
            }
            catching.into_iter().chain(others).collect()
        })
    }
}
