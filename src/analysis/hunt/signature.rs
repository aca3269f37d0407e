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
    pub kind: FailureKind,
    shape: FailureShape,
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
        match (&self.shape, &simpler.shape) {
            _ if simpler.kind.is_ending != self.kind.is_ending => {
                simpler.kind.is_ending && self.kind.verdict == simpler.kind.verdict
            }
            (FailureShape::Board(own), FailureShape::Board(other)) => !own.is_disjoint(other),
            (FailureShape::Refereed, _) => is_shorter,
            (own, other) => is_shorter || (own == other && self.kind.verdict == simpler.kind.verdict),
        }
    }
}

impl Run {
    /// `None` for a pass, and for a run that says nothing about the program.
    pub(super) fn failure_kind(&self) -> Option<FailureKind> {
        let failure = self.judgement.failure.as_ref().filter(|failure| !failure.verdict.withholds_mark())?;
        let mut kind = FailureKind {
            verdict: self.judgement.verdict,
            is_ending: self.judgement.output_right,
            cause: String::new(),
        };
        // The words for a limit give its size, which a hunt varies.
        kind.cause = match (kind.is_limit(), self.judgement.step) {
            (false, _) => failure.cause.clone(),
            (true, Some(step)) if !self.case.is_refereed() => self
                .replay_steps([step].into())
                .first()
                .map_or("", |replay_step| replay_step.caption.rule)
                .into(),
            (true, Some(_)) => self.case.rule().to_owned(),
            (true, None) => String::new(),
        };
        Some(kind)
    }

    pub(super) fn signature(&self) -> Option<FailureSignature> {
        let (kind, script_lines) =
            (self.failure_kind()?, self.case.run.input.iter().filter(|&&byte| byte == b'\n').count());
        let shape = self.judgement.failure.as_ref()?.evidence.iter().find_map(|evidence| match evidence {
            Evidence::Boards { expected, actual } => Some(FailureShape::Board(wrong_cells(expected, actual))),
            Evidence::Diff(_) => Some(FailureShape::Text),
            _ => None,
        });
        let shape = if self.case.is_refereed() {
            FailureShape::Refereed
        } else {
            shape.unwrap_or(FailureShape::Other)
        };
        Some(FailureSignature { kind, shape, script_lines })
    }

    /// Whether what is wrong is text that is no board.
    pub(super) fn has_wrong_text(&self) -> bool {
        self.signature().is_some_and(|signature| signature.shape == FailureShape::Text)
    }

    /// The inputs up to the last step before the failure that leaves the board as it was, if that
    /// step is unlike the one before it. A shrunk script keeps such a step only because the program
    /// goes wrong there unseen, whichever later step then shows it.
    pub(super) fn quiet_lead(&self) -> Option<Vec<String>> {
        let failing = self.judgement.step.filter(|_| !self.case.is_refereed())?;
        let replayed = self.replay_steps((0..failing).collect());
        let is_quiet = |pair: &[ReplayStep]| {
            pair[0].frame == pair[1].frame && pair[0].caption.rule != pair[1].caption.rule
        };
        let last = replayed.windows(2).rposition(is_quiet)? + 1;
        Some(replayed[1..=last].iter().map(|replay_step| replay_step.input.clone()).collect())
    }

    /// Whether a referee had left the script by the step that fails.
    pub(super) fn was_steered(&self) -> bool {
        let step = self.judgement.step.filter(|&step| step > 0 && self.case.is_refereed());
        step.zip(self.judgement.failure.as_ref()).is_some_and(|(step, failure)| {
            let scripted =
                self.replay_steps([step].into()).into_iter().find(|replay_step| replay_step.step == step);
            !failure.event.is_empty()
                && scripted.is_none_or(|replay_step| clip(&replay_step.input, 40) != *failure.event)
        })
    }

    fn replay_steps(&self, steps: BTreeSet<usize>) -> Vec<ReplayStep> {
        self.case.script().map(|script| script.replay_steps(&steps)).unwrap_or_default()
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
