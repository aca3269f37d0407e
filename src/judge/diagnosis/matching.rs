//! Comparing one run of a program with one known mistake.

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};

use crate::base::run_outcome::Ending;
use crate::engine::Source;
use crate::engine::examine::Examination;
use crate::engine::mistake::Mistake;
use crate::engine::referee::{Charge, Referee, RefereeResult, Violation, Violations};
use crate::judge::Expectation;
use crate::judge::compare::Gap;

/// What a program did in a case that it failed.
pub enum ObservedFailure {
    /// With its examination, if the game classifies faults.
    Printed(Vec<u8>, Ending, Option<Box<Examination>>),
    Violated(Violations),
}

impl ObservedFailure {
    /// The violation behind the failure at this place, if there is one.
    pub fn violation(&self, place: usize) -> Option<&Violation> {
        match self {
            Self::Printed(_, _, examination) => Some(&examination.as_ref()?.findings.get(place)?.violation),
            Self::Violated(violations) => violations.iter().nth(place),
        }
    }
}

/// How a known mistake fails a case.
pub enum PredictedFailure {
    /// All that it prints, and the lines of its first wrong step, which are none if it just stops.
    Prints(Vec<u8>, Range<usize>),
    /// The same, in a game that classifies faults.
    Shows(Box<Examination>),
    Violates(Violations),
}

/// What a run says about a mistake that fails the same case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MistakeMatch {
    /// The mistake accounts for all of it.
    Exact,
    /// It goes wrong just as the mistake does, and later in some other way too.
    AtFirst,
    /// It went wrong before the mistake could show.
    Untold,
    /// Just where the mistake shows, it has a fault of another kind.
    Masked,
    /// Where the mistake shows, it was right, or had that kind of fault in another form.
    Unlike,
}

/// How much of a run a mistake accounts for.
pub struct Resemblance {
    pub mistake_match: MistakeMatch,
    /// The places, among the run's failures, of those that the mistake makes.
    pub explains: Vec<usize>,
}

/// A game's case, as a known mistake meets it.
pub struct MistakeProbe<'a> {
    pub expectation: Expectation<'a>,
    pub source: &'a Source,
    pub referee: Option<Referee>,
}

impl MistakeProbe<'_> {
    /// `None` if a program with this mistake would pass.
    pub fn predict(&self, mistake: &Mistake) -> Option<PredictedFailure> {
        if let Some(referee) = &self.referee {
            return match mistake.mutant.run_refereed(referee, self.source)? {
                RefereeResult::Pass => None,
                RefereeResult::Violations(violations) => Some(PredictedFailure::Violates(violations)),
                RefereeResult::Unreadable(first) => Some(PredictedFailure::Violates(Violations {
                    first,
                    others: Vec::new(),
                    held: Vec::new(),
                })),
            };
        }
        let Expectation { compare, output, .. } = &self.expectation;
        let (text, step_ends) = self.printed_by(mistake, self.source);
        let agreed = compare.first_mismatch(output, &text)?.agreed;
        if let Some(examination) = self.examine(mistake, &text) {
            return Some(PredictedFailure::Shows(examination.into()));
        }
        let mut lines = 0..0;
        for step in step_ends.windows(2) {
            lines = lines.end..lines.end + compare.lines(&text[step[0]..step[1]]).count();
            if agreed < lines.end {
                return Some(PredictedFailure::Prints(text, lines));
            }
        }
        Some(PredictedFailure::Prints(text, agreed..agreed))
    }

    /// All that a program with this mistake prints, and where each of its steps ends, from 0.
    fn printed_by(&self, mistake: &Mistake, source: &Source) -> (Vec<u8>, Vec<usize>) {
        let (mut text, mut step_ends) = (Vec::new(), vec![0]);
        mistake.mutant.print(source, &mut |step| {
            text.extend(step.bytes());
            step_ends.push(text.len());
            let is_too_long = text.len() as u64 > self.expectation.limits.output;
            if is_too_long { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (text, step_ends)
    }

    /// Examines a mistake's output just as a program's is, second run and all.
    fn examine(&self, mistake: &Mistake, text: &[u8]) -> Option<Examination> {
        let first = self.expectation.examine(text, Ending::Exited(0), None)?;
        let Some(script) = first.question.clone() else { return Some(first) };
        let (answer, _) = self.printed_by(mistake, &Source { script, ..self.source.clone() });
        self.expectation.examine(text, Ending::Exited(0), Some(&answer))
    }

    /// Whether it is up to a program's own draws if this case shows the mistake.
    pub fn leaves_to_luck(&self, mistake: &Mistake) -> bool {
        self.referee.is_some() && mistake.mutant.depends_on_luck()
    }

    /// What a run says about such a mistake. Only a violation that matches it says anything.
    pub fn lucky_resemblance(&self, mistake: &Mistake, observed: &ObservedFailure) -> Option<Resemblance> {
        let ObservedFailure::Violated(violations) = observed else { return None };
        let explains = places(violations.iter(), |violation| {
            mistake.mutant.matches_violation(self.source, violation, violation)
        });
        (!explains.is_empty()).then_some(Resemblance { mistake_match: MistakeMatch::Exact, explains })
    }

    pub fn resemblance(
        &self,
        mistake: &Mistake,
        predicted: &PredictedFailure,
        observed: &ObservedFailure,
    ) -> Resemblance {
        match (predicted, observed) {
            (PredictedFailure::Prints(text, wrong), ObservedFailure::Printed(stdout, ending, _)) => {
                let mistake_match = self.match_of_text(text, wrong, stdout, *ending);
                let is_shown = matches!(mistake_match, MistakeMatch::Exact | MistakeMatch::AtFirst);
                Resemblance { mistake_match, explains: Vec::from_iter(is_shown.then_some(0)) }
            }
            (PredictedFailure::Shows(own), ObservedFailure::Printed(_, ending, Some(students))) => {
                self.resemblance_of_steps(mistake, own, students, *ending)
            }
            (PredictedFailure::Violates(own), ObservedFailure::Violated(students)) => {
                let is_committed = |violation: &Violation| {
                    own.iter().any(|own| mistake.mutant.matches_violation(self.source, own, violation))
                };
                let explains = places(students.iter(), is_committed);
                let mistake_match = if explains.is_empty() {
                    match_without_shared_violation(own, students)
                } else {
                    MistakeMatch::Exact
                };
                Resemblance { mistake_match, explains }
            }
            _ => Resemblance { mistake_match: MistakeMatch::Untold, explains: Vec::new() },
        }
    }

    /// Goes by the first wrong step, and takes no notice of faults in the form of the output.
    fn resemblance_of_steps(
        &self,
        mistake: &Mistake,
        own: &Examination,
        students: &Examination,
        ending: Ending,
    ) -> Resemblance {
        let untold = Resemblance { mistake_match: MistakeMatch::Untold, explains: Vec::new() };
        let Some(own_fault) = own.findings.first().map(|finding| &finding.violation) else { return untold };
        let faults = || students.findings.iter().map(|finding| &finding.violation);
        let is_committed = |fault: &Violation| {
            own.findings
                .iter()
                .any(|own| mistake.mutant.matches_violation(self.source, &own.violation, fault))
        };
        let mut explains = places(faults(), is_committed);
        // A program that dies prints no board either, but that is another bug.
        if students.stops_short && !matches!(ending, Ending::Exited(_)) {
            explains.retain(|place| place + 1 < students.findings.len());
        }
        let first_fault = students.findings.iter().find(|finding| !finding.is_about_form);
        let mistake_match = match first_fault.map(|finding| &finding.violation) {
            _ if !explains.is_empty() && students.boards.starts_with(&own.boards) => MistakeMatch::Exact,
            _ if !explains.is_empty() => MistakeMatch::AtFirst,
            Some(fault) if fault.step < own_fault.step => MistakeMatch::Untold,
            Some(fault) if fault.step == own_fault.step && !fault.fault.is_same(&own_fault.fault) => {
                MistakeMatch::Masked
            }
            _ => MistakeMatch::Unlike,
        };
        Resemblance { mistake_match, explains }
    }

    fn match_of_text(
        &self,
        text: &[u8],
        wrong: &Range<usize>,
        stdout: &[u8],
        ending: Ending,
    ) -> MistakeMatch {
        let died = matches!(ending, Ending::Signalled(_));
        let was_cut_off = matches!(ending, Ending::Exceeded(_));
        match self.expectation.compare.first_mismatch(text, stdout) {
            None if wrong.is_empty() && (died || was_cut_off) => MistakeMatch::Untold,
            None => MistakeMatch::Exact,
            Some(parting) if parting.agreed < wrong.start => MistakeMatch::Untold,
            Some(parting) if wrong.is_empty() || parting.agreed < wrong.end => MistakeMatch::Unlike,
            // Failing to stop at the end of the input is no matter of the rules.
            Some(parting) if parting.gap == Gap::Extra && was_cut_off => MistakeMatch::Exact,
            Some(_) => MistakeMatch::AtFirst,
        }
    }
}

/// For a run that has none of the mistake's own violations.
fn match_without_shared_violation(own: &Violations, students: &Violations) -> MistakeMatch {
    let is_held = |own: &Violation| match &own.charge {
        Charge::Behaviours(names) => names.iter().all(|name| students.held.contains(&name.as_str())),
        Charge::Case | Charge::Nothing => false,
    };
    let has_another_form = |own: &Violation| {
        students.iter().any(|violation| violation.step == own.step && violation.fault.is_same(&own.fault))
    };
    if own.iter().all(is_held) || own.iter().any(has_another_form) {
        return MistakeMatch::Unlike;
    }
    let earliest = |violations: &Violations| violations.iter().map(|violation| violation.step).min();
    match earliest(students).cmp(&earliest(own)) {
        Ordering::Less => MistakeMatch::Untold,
        Ordering::Equal => MistakeMatch::Masked,
        Ordering::Greater => MistakeMatch::Unlike,
    }
}

fn places<'a>(
    all: impl Iterator<Item = &'a Violation>,
    is_wanted: impl Fn(&Violation) -> bool,
) -> Vec<usize> {
    all.enumerate().filter(|(_, violation)| is_wanted(violation)).map(|(place, _)| place).collect()
}
