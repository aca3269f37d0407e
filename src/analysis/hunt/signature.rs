//! What a failure looks like, and when two failures look like the work of one bug.

use std::collections::BTreeSet;

use super::Run;
use crate::base::text::clip;
use crate::engine::{Frame, ReplayStep};
use crate::judge::{Evidence, Verdict};

/// What must stay the same while a script shrinks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FailureKind {
    pub verdict: Verdict,
    /// Only the way in which the program ended is at fault.
    pub is_ending: bool,
    cause: String,
}

impl FailureKind {
    /// Whether each run that has it goes on until a limit ends it.
    pub fn is_limit(&self) -> bool {
        matches!(self.verdict, Verdict::Timeout | Verdict::MemoryLimit | Verdict::OutputLimit)
    }

    pub fn is_slow(&self) -> bool {
        self.is_limit() && self.verdict != Verdict::OutputLimit
    }
}

/// A failure in a little more detail.
pub struct FailureSignature {
    pub symptom: FailureKind,
    look: FailureShape,
    script_lines: usize,
}

#[derive(PartialEq)]
enum FailureShape {
    /// The row and column of each wrong cell.
    Board(BTreeSet<(usize, usize)>),
    Text,
    Refereed,
    Other,
}

impl FailureSignature {
    /// Whether `simpler`, which fails under another rule, is likely to be the same bug with less in the way.
    pub fn is_explained_by(&self, simpler: &Self) -> bool {
        let is_shorter = simpler.script_lines < self.script_lines;
        match (&self.look, &simpler.look) {
            _ if simpler.symptom.is_ending != self.symptom.is_ending => {
                simpler.symptom.is_ending && self.symptom.verdict == simpler.symptom.verdict
            }
            (FailureShape::Board(own), FailureShape::Board(other)) => !own.is_disjoint(other),
            (FailureShape::Refereed, _) => is_shorter,
            (own, other) => is_shorter || (own == other && self.symptom.verdict == simpler.symptom.verdict),
        }
    }
}

impl Run {
    /// `None` for a pass, and for a run that says nothing about the program.
    pub(super) fn symptom(&self) -> Option<FailureKind> {
        let failure = self.judgement.failure.as_ref().filter(|failure| !failure.verdict.withholds_mark())?;
        let mut symptom = FailureKind {
            verdict: self.judgement.verdict,
            is_ending: self.judgement.output_right,
            cause: String::new(),
        };
        // The words for a limit give its size, which a hunt varies.
        symptom.cause = match (symptom.is_limit(), self.judgement.step) {
            (false, _) => failure.cause.clone(),
            (true, Some(step)) if !self.case.is_refereed() => {
                self.stills([step].into()).first().map_or("", |still| still.caption.rule).into()
            }
            (true, Some(_)) => self.case.rule().to_owned(),
            (true, None) => String::new(),
        };
        Some(symptom)
    }

    pub(super) fn sighting(&self) -> Option<FailureSignature> {
        let (symptom, script_lines) =
            (self.symptom()?, self.case.run.input.iter().filter(|&&byte| byte == b'\n').count());
        let look = self.judgement.failure.as_ref()?.evidence.iter().find_map(|evidence| match evidence {
            Evidence::Boards { expected, actual } => Some(FailureShape::Board(wrong_cells(expected, actual))),
            Evidence::Diff(_) => Some(FailureShape::Text),
            _ => None,
        });
        let look = if self.case.is_refereed() {
            FailureShape::Refereed
        } else {
            look.unwrap_or(FailureShape::Other)
        };
        Some(FailureSignature { symptom, look, script_lines })
    }

    /// Whether what is wrong is text that is no board.
    pub(super) fn has_wrong_text(&self) -> bool {
        self.sighting().is_some_and(|sighting| sighting.look == FailureShape::Text)
    }

    /// The inputs up to the last step before the failure that leaves the board as it was, if that
    /// step is unlike the one before it. A shrunk script keeps such a step only because the program
    /// goes wrong there unseen, whichever later step then shows it.
    pub(super) fn quiet_lead(&self) -> Option<Vec<String>> {
        let failing = self.judgement.step.filter(|_| !self.case.is_refereed())?;
        let stills = self.stills((0..failing).collect());
        let is_quiet = |pair: &[ReplayStep]| {
            pair[0].frame == pair[1].frame && pair[0].caption.rule != pair[1].caption.rule
        };
        let last = stills.windows(2).rposition(is_quiet)? + 1;
        Some(stills[1..=last].iter().map(|still| still.input.clone()).collect())
    }

    /// Whether a referee had left the script by the step that fails.
    pub(super) fn was_steered(&self) -> bool {
        let step = self.judgement.step.filter(|&step| step > 0 && self.case.is_refereed());
        step.zip(self.judgement.failure.as_ref()).is_some_and(|(step, failure)| {
            let scripted = self.stills([step].into()).into_iter().find(|still| still.step == step);
            !failure.event.is_empty() && scripted.is_none_or(|still| clip(&still.input, 40) != *failure.event)
        })
    }

    fn stills(&self, steps: BTreeSet<usize>) -> Vec<ReplayStep> {
        self.case.script().map(|recording| recording.stills(&steps)).unwrap_or_default()
    }
}

/// The notes count as one more row.
fn wrong_cells(expected: &Frame, actual: &Frame) -> BTreeSet<(usize, usize)> {
    let mut cells = BTreeSet::new();
    for (row, (want, got)) in expected.rows().zip(actual.rows()).enumerate() {
        let differs = |&column: &usize| want.chars().nth(column) != got.chars().nth(column);
        cells.extend((0..want.len().max(got.len())).filter(differs).map(|column| (row, column)));
    }
    cells.extend((expected.notes != actual.notes).then_some((usize::MAX, 0)));
    cells
}
